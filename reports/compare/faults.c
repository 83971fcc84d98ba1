/* A rule that an engine breaks now, and did not before, is a regression. What a search finds is
 * partly luck, so there the earlier run cannot say that a fault is new. */
#include "compare/compare.h"

#include "results/reproduce.h"

#include <stdlib.h>

static void note_listed(comparison *self, node run, const char *key, const char *label) {
    node listed = node_list_or_empty(run, key);
    for (size_t i = 0; i < node_length(listed); i++) {
        REMARK(self, OUTCOME_SAME, "%s in %s: %s.", label, node_text(run, "engine"),
               node_text(node_at(listed, i), "name"));
    }
}

static void note_unmatched(comparison *self, const result_file *file, const fault *now,
                           bool may_be_luck) {
    if (may_be_luck) {
        REMARK(self, OUTCOME_UNJUDGED,
               "Fault that OLD did not meet in %s: %s. %s. OLD's search may have missed it by "
               "chance. To settle that, run 'touchstone fuzz --engine NEW --against OLD' on the "
               "two builds.",
               now->engine, now->rule, now->explanation);
    } else {
        REMARK(self, OUTCOME_WORSE, "NEW FAULT in %s: %s. %s", now->engine, now->rule,
               now->explanation);
    }
    self->remarks.items[self->remarks.count - 1].command =
        comparison_keep(self, command_to_reproduce(file, now));
}

void compare_faults(comparison *self, result_file *before, result_file *after) {
    bool is_search = after->kind == RESULT_FUZZ && !after->unfinished;
    fault_list olds = {0}, news = {0};
    if (before && !result_is_gate(after)) {
        faults_read(before, &olds);
    }
    faults_read(after, &news);
    if (is_search) {
        note_listed(self, after->root, "known", "Known fault");
        note_listed(self, after->root, "fixed", "Fixed");
    }
    for (size_t i = 0; i < news.count; i++) {
        const fault *now = &news.items[i];
        if (fault_is_among(now, news.items, i)) {
            continue;
        }
        if (fault_is_among(now, olds.items, olds.count) || engine_is_baseline(now->engine)) {
            REMARK(self, OUTCOME_SAME, "Known fault in %s: %s.", now->engine, now->rule);
        } else {
            note_unmatched(self, after, now, is_search && olds.count > 0);
        }
    }
    for (size_t i = 0; i < olds.count; i++) {
        const fault *then = &olds.items[i];
        if (!fault_is_among(then, news.items, news.count) && !fault_is_among(then, olds.items, i)) {
            REMARK(self, OUTCOME_SAME, "No longer seen in %s: %s.", then->engine, then->rule);
        }
    }
    free(olds.items);
    free(news.items);
}
