/* Work that the old result has and the new one lacks. Less work finds fewer faults. */
#include "compare/compare.h"

#include "results/faults.h"

#include <string.h>

static bool same_value(node before, node after, const char *key) {
    if (json_object_is_type(json_object_object_get(before.json, key), json_type_string)) {
        return strcmp(basename(node_text(before, key)), basename(node_text(after, key))) == 0;
    }
    return !node_has(before, key) || node_amount(before, key) == node_amount_or_nan(after, key);
}

static void note_changed_settings(comparison *self, node before, node after) {
    static const char *const keys[] = {"profile", "source", "handlers", "rate_hz",
                                       "fingers", "pairs",  "speed"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!same_value(before, after, keys[i])) {
            REMARK(self, OUTCOME_UNJUDGED, "NEW lacks OLD's load: its %s differs.", keys[i]);
        }
    }
    if (node_flag(before, "coalesce") != node_flag(after, "coalesce") &&
        node_has(before, "coalesce")) {
        REMARK(self, OUTCOME_UNJUDGED, "NEW lacks OLD's load: only one of them coalesced moves.");
    }
}

static void note_new_waivers(comparison *self, node before, node after) {
    node old = node_list_or_empty(before, "allowed");
    node now = node_list_or_empty(after, "allowed");
    for (size_t i = 0; i < node_length(now); i++) {
        bool is_known = false;
        for (size_t j = 0; j < node_length(old); j++) {
            is_known |= strcmp(node_text_at(now, i), node_text_at(old, j)) == 0;
        }
        if (!is_known) {
            REMARK(self, OUTCOME_UNJUDGED, "NEW waives the rule %s, which OLD judged.",
                   node_text_at(now, i));
        }
    }
}

static void note_lost_sizes(comparison *self, node before, node after) {
    node old = node_filter(node_list(before, "results"), node_was_measured);
    node by_engine = node_index(node_list(after, "results"), "engine");
    for (size_t i = 0; i < node_length(old); i++) {
        const char *engine = node_text(node_at(old, i), "engine");
        double handlers = node_amount(node_at(old, i), "handlers");
        node rows = node_matches(by_engine, engine);
        bool is_kept = false;
        for (size_t j = 0; j < node_length(rows); j++) {
            /* Whether the baseline's largest set-up fits its time is a matter of luck. */
            is_kept |= node_amount(node_at(rows, j), "handlers") == handlers &&
                       (node_was_measured(node_at(rows, j)) || engine_is_baseline(engine));
        }
        if (!is_kept) {
            REMARK(self, OUTCOME_UNJUDGED, "NEW lacks %s with %.0f handlers.", engine, handlers);
        }
    }
}

static void note_lost_commands(comparison *self, node before, node after) {
    node old = node_list(before, "results");
    node by_command = node_index(node_list(after, "results"), "command");
    for (size_t i = 0; i < node_length(old); i++) {
        const char *command = node_text(node_at(old, i), "command");
        if (!node_has(by_command, command)) {
            REMARK(self, OUTCOME_UNJUDGED, "NEW lacks the command %s.", command);
        }
    }
}

static void note_fall(comparison *self, node before, node after, const char *key, double share) {
    double old = node_amount_or_nan(before, key), now = node_amount_or_nan(after, key);
    if (now < share * old) {
        REMARK(self, OUTCOME_UNJUDGED, "NEW has %.9g %s, where OLD has %.9g.", now, key, old);
    }
}

static bool is_instrumented(node run) {
    return node_flag(node_object_or_empty(run, "coverage"), "instrumented");
}

void compare_work(comparison *self, result_file *before, result_file *after) {
    node old = before->root, now = after->root;
    note_changed_settings(self, old, now);
    note_new_waivers(self, old, now);
    note_fall(self, old, now, "queue_capacity", 1); /* a short queue may drop its input */
    if (strcmp(node_text_or_empty(old, "rules"), "exact") == 0 &&
        strcmp(node_text_or_empty(now, "rules"), "exact") != 0) {
        REMARK(self, OUTCOME_UNJUDGED, "NEW was not judged by the exact rules, and OLD was.");
    }
    if (after->kind == RESULT_SWEEP) {
        note_lost_sizes(self, old, now);
    } else if (after->kind == RESULT_HYPERFINE) {
        note_lost_commands(self, old, now);
    } else if (after->kind == RESULT_REPLAY) {
        note_fall(self, old, now, "samples", 1);
    } else {
        note_fall(self, old, now, "seconds", 0.5);
    }
    if (is_instrumented(old) && !is_instrumented(now)) {
        REMARK(self, OUTCOME_UNJUDGED, "NEW's engine was not instrumented, and OLD's was.");
    }
}
