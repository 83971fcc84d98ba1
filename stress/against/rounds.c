/* A round starts a process for each build, and has them take turns until both runs are over. */
#include "against/against.h"

#include "against/orders.h"
#include "cli/errand.h"
#include "cli/json_put.h"
#include "support/status.h"

#include <stdlib.h>

typedef struct contest {
    const against_options *options;
    scores scored;
    json_object *findings;
    const char *absent_key; /* why the rounds ended early, if they did */
    char *absent_why;
} contest;

static void note_fault(contest *self, const answer *reply) {
    json_object *row = push_row(self->findings);
    put_text(row, "rule", reply->rule);
    put_text(row, "message", reply->message);
    if (reply->scenario[0]) {
        put_text(row, "file", reply->scenario);
        put_text(row, "reproduce", reply->reproduce);
    }
}

typedef struct runner {
    errand process;
    answer last;
} runner;

/* OLD's broken rules are no reason to stop, as NEW may be their mend. */
static bool give_turn(contest *self, runner *side, order asked) {
    static const char *const keys[SIDES][2] = {{"new_skipped", "new_error"},
                                               {"old_error", "old_error"}};
    if (side->last.is_over) {
        return true;
    }
    errand *process = &side->process;
    bool has_answer = errand_ask(process, &asked, sizeof asked, &side->last, sizeof side->last);
    if (!has_answer || (side->last.is_over && !side->last.has_run)) {
        self->absent_key = interrupted() ? "new_skipped" : keys[asked.side][process->by_engine];
        self->absent_why = memory_format(
            "%s", has_answer ? "the run did not start, or delivered nothing" : process->ending);
    } else if (asked.side == NEW && side->last.rule[0]) {
        note_fault(self, &side->last);
    }
    return !self->absent_key && json_object_array_length(self->findings) == 0;
}

static bool take_turns(contest *self, size_t number, runner *sides) {
    for (size_t turn = number; !sides[NEW].last.is_over || !sides[OLD].last.is_over; turn++) {
        for (size_t i = 0; i < SIDES; i++) {
            size_t side = (turn + i) % SIDES;
            if (!give_turn(self, &sides[side], (order){side, self->options->runs->seed + number})) {
                return false;
            }
        }
        if (!sides[NEW].last.is_over && !sides[OLD].last.is_over) {
            scores_add_turn(&self->scored, &sides[NEW].last.measured, &sides[OLD].last.measured);
        }
    }
    scores_add_round(&self->scored, &sides[NEW].last.measured, &sides[OLD].last.measured);
    return true;
}

static bool run_round(contest *self, size_t number) {
    runner sides[SIDES] = {0};
    for (size_t i = 0; i < SIDES; i++) {
        errand_start(&sides[i].process, NULL, self->options->argc, self->options->argv);
    }
    bool is_whole = take_turns(self, number, sides);
    for (size_t i = 0; i < SIDES; i++) {
        errand_stop(&sides[i].process);
    }
    return is_whole;
}

void against_run(const against_options *options, json_object *result) {
    contest both = {options, scores_begin(options->tolerance),
                    .findings = put_child(result, "findings", json_object_new_array())};
    uint64_t doubts_began_ns = 0;
    for (size_t round = 0; series_has_time(round, &doubts_began_ns, options->seconds_for_doubts);
         round++) {
        progress("round %zu", round + 1);
        if (!run_round(&both, round) || !scores_are_in_doubt(&both.scored)) {
            break;
        }
    }
    progress_clear();
    put_text(result, "new", options->runs[NEW].engine_argument);
    put_text(result, "old", options->runs[OLD].engine_argument);
    put_flag(result, "interrupted", interrupted());
    json_object *rows = put_child(result, "changes", json_object_new_array());
    scores_put_json(&both.scored, rows);
    for (size_t i = 0; both.absent_key && i < json_object_array_length(rows); i++) {
        put_text(json_object_array_get_idx(rows, i), both.absent_key, both.absent_why);
    }
    scores_free(&both.scored);
    free(both.absent_why);
}
