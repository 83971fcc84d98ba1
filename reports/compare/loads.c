/* Latencies and rates from two separate runs under load. The distance between a machine's cores can
 * change them severalfold, so this is a coarser net still; `stress --against` is the fine one. */
#include "compare/compare.h"

#include "results/faults.h"

#include <math.h>
#include <string.h>

typedef struct bounds {
    double doubtful, gross; /* as ratios */
} bounds;

static const bounds of_medians = {2, 5}, of_dispatch_tails = {5, 20},
                    of_latency_tails = {10, INFINITY};

static void judge_ratio(const comparison *self, change *found, double ratio, bounds limits) {
    if (ratio > fmax(limits.doubtful, 1 + self->tolerance)) {
        found->outcome = ratio > limits.gross ? OUTCOME_WORSE : OUTCOME_UNJUDGED;
        found->why =
            ratio > limits.gross ? NULL : "this may be the machine; try 'stress --against'";
    }
}

static change percentile_change(comparison *self, node old, node now, const char *key,
                                const char *which, bounds limits) {
    const char *engine = node_text(now, "engine");
    const char *measure = KEEP(self, "%.*s %s", (int)(strchr(key, '_') - key), key, which);
    change found = change_of(engine, measure, UNIT_TIME, node_quantile(old, key, which),
                             node_quantile(now, key, which));
    found.chart = KEEP(self, "%s, %s", engine, measure);
    judge_ratio(self, &found, found.after / found.before, limits);
    if (isnan(found.before + found.after)) {
        found.outcome = OUTCOME_UNJUDGED;
        found.why = "a result lacks this figure";
    }
    return found;
}

void compare_latencies(comparison *self, result_file *before, result_file *after) {
    node old = before->root, now = after->root;
    if (engine_is_baseline(node_text(now, "engine"))) {
        return;
    }
    comparison_add(self, percentile_change(self, old, now, "latency_ns", "p50", of_medians));
    comparison_add(self, percentile_change(self, old, now, "dispatch_ns", "p50", of_medians));
    comparison_add(self,
                   percentile_change(self, old, now, "dispatch_ns", "p99", of_dispatch_tails));
    change tail = percentile_change(self, old, now, "latency_ns", "p99", of_latency_tails);
    double floor_ns = node_quantile(now, "floor_ns", "p99");
    if (tail.outcome != OUTCOME_SAME && tail.after < of_latency_tails.doubtful * floor_ns) {
        tail.outcome = OUTCOME_SAME;
        tail.why = KEEP(self, "the machine stalled: the floor's p99 is %s", TIME(floor_ns));
    }
    comparison_add(self, tail);
}

void compare_sweeps(comparison *self, result_file *before, result_file *after) {
    node olds =
        node_index(node_filter(node_list(before->root, "results"), node_was_measured), "engine");
    node news = node_filter(node_list(after->root, "results"), node_was_measured);
    for (size_t i = 0; i < node_length(news); i++) {
        node now = node_at(news, i);
        const char *engine = node_text(now, "engine");
        double handlers = node_amount(now, "handlers");
        node rows = node_matches(olds, engine);
        for (size_t j = 0; !engine_is_baseline(engine) && j < node_length(rows); j++) {
            node old = node_at(rows, j);
            if (node_amount(old, "handlers") == handlers) {
                change found =
                    change_of(KEEP(self, "%s, %s handlers", engine, COUNT(handlers)), "samples",
                              UNIT_RATE, node_amount(old, "sustained_samples_per_second"),
                              node_amount(now, "sustained_samples_per_second"));
                found.chart = engine;
                found.handlers = handlers;
                judge_ratio(self, &found, found.before / found.after, of_medians);
                comparison_add(self, found);
            }
        }
    }
}
