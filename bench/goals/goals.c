#include "goals/goals.h"

#include "goals/list.h"

#include <math.h>
#include <string.h>

static bool has_word(const char *words, const char *wanted) {
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == strlen(wanted) && strncmp(words, wanted, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool applies(const suite *s, const goal *g, const benchmark *b) {
    return s->for_goals && b->subject->engine == &engine_touchstone &&
           s->counts == (g->yardstick == INSTRUCTIONS) && b->scene.count >= g->from &&
           b->scene.count <= g->to && has_word(g->workloads, b->scene.workload->name);
}

static bool is_ratio(const goal *g) {
    return g->yardstick == TIMES_AS_LONG || g->yardstick == TIMES_AS_FAST;
}

static bool is_reference(const goal *g, const benchmark *b, const benchmark *other) {
    if (!is_ratio(g) ||
        !benchmark_is(other, g->workload ? g->workload : b->scene.workload->name, b->scene.count)) {
        return false;
    }
    const char *wanted = g->subject ? g->subject : b->subject->name;
    return strcmp(wanted, BEST_PEER) == 0 ? other->subject->role == ROLE_PEER
                                          : strcmp(wanted, other->subject->name) == 0;
}

bool goals_apply_to(const suite *s, const benchmark *b) {
    for (const goal *g = goal_list; g < goal_list + goal_count; g++) {
        if (applies(s, g, b)) {
            return true;
        }
    }
    return false;
}

bool goals_refer_to(const suite *s, const benchmark *b, const benchmark *other) {
    for (const goal *g = goal_list; g < goal_list + goal_count; g++) {
        if (is_reference(g, b, other) && applies(s, g, b)) {
            return true;
        }
    }
    return false;
}

static double ratio_to_fastest(const suite *s, const goal *g, const benchmark *b) {
    double highest = NAN;
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        if (is_reference(g, b, &s->benchmarks.items[i])) {
            highest = fmax(highest, benchmark_ratio(b, &s->benchmarks.items[i]));
        }
    }
    return highest;
}

static double value_of(const suite *s, const goal *g, const benchmark *b) {
    switch (g->yardstick) {
    case TIMES_AS_LONG:
        return ratio_to_fastest(s, g, b);
    case TIMES_AS_FAST:
        return 1 / ratio_to_fastest(s, g, b);
    case INSTRUCTIONS:
        return b->instructions;
    case MICROSECONDS:
        return benchmark_median(b) / 1000;
    case BYTES:
        return b->bytes_per_handler;
    default:
        return benchmark_allocations(b);
    }
}

static judgement judge(const suite *s, const goal *g, const benchmark *b) {
    static const char *const units[] = {[INSTRUCTIONS] = "instructions",
                                        [MICROSECONDS] = "microseconds",
                                        [BYTES] = "bytes a handler",
                                        [ALLOCATIONS] = "allocations an iteration"};
    judgement j = {.of = b,
                   .value = scene_is_sound(&b->scene) ? value_of(s, g, b) : NAN,
                   .limit = g->limit,
                   .at_least = g->yardstick == TIMES_AS_FAST};
    if (is_ratio(g)) {
        snprintf(j.unit, sizeof j.unit, "x %s%s%s", g->subject ? g->subject : "",
                 g->subject && g->workload ? "'s " : "", g->workload ? g->workload : "");
    } else {
        snprintf(j.unit, sizeof j.unit, "%s", units[g->yardstick]);
    }
    snprintf(j.goal, sizeof j.goal, "at %s %g%s%s", j.at_least ? "least" : "most", j.limit,
             is_ratio(g) ? "" : " ", j.unit);
    bool is_met = j.at_least ? j.value >= j.limit : j.value <= j.limit;
    j.verdict = isnan(j.value) ? VERDICT_UNKNOWN : is_met ? VERDICT_MET : VERDICT_MISSED;
    return j;
}

judgements goals_judge(const suite *s) {
    judgements all = {0};
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        for (const goal *g = goal_list; g < goal_list + goal_count; g++) {
            if (applies(s, g, &s->benchmarks.items[i])) {
                *ARRAY_PUSH(all) = judge(s, g, &s->benchmarks.items[i]);
            }
        }
    }
    return all;
}
