/* Times from two separate runs. Those differ by luck alone, so this is a coarse net: a change that
 * is neither small nor beyond doubt is left unjudged, for `bench --against` to settle. */
#include "compare/compare.h"

#include "results/faults.h"
#include "support/sorting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_REPETITIONS = 3, FEWEST_FOR_A_TAIL = 1000 };

static const double usual_tolerance = 0.2;
/* As ratios. */
static const double beyond_luck = 1.5, gross = 2.5, largest_drift = 2;
static const double doubtful_tail = 10, gross_tail = 100;

typedef struct times {
    double median, least, most;
    size_t count;
} times;

typedef struct runs {
    node before, after; /* their repetitions, by name */
    node rows;          /* NEW's summary, by workload */
    double drift;       /* how the floors changed */
} runs;

static double limit_of(const comparison *self) {
    return 1 + (isnan(self->tolerance) ? usual_tolerance : self->tolerance);
}

static bool is_repetition(node row) {
    return strcmp(node_text(row, "run_type"), "iteration") == 0 &&
           !node_flag(row, "error_occurred");
}

static node repetitions_of(result_file *file) {
    return node_index(node_filter(node_list(file->root, "benchmarks"), is_repetition), "run_name");
}

static times times_of(node by_name, node row) {
    node repetitions = node_matches(by_name, node_text(row, "name"));
    size_t count = node_length(repetitions);
    if (count == 0) {
        return (times){NAN, NAN, NAN, 0};
    }
    double *values = memory_zeroed(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        node repetition = node_at(repetitions, i);
        if (strcmp(node_text(repetition, "time_unit"), "ns") != 0) {
            node_reject(repetition, "time_unit", "must be \"ns\"");
        }
        values[i] = node_amount(repetition, "real_time");
    }
    double median = median_of(values, count);
    times found = {median, values[0], values[count - 1], count};
    free(values);
    return found;
}

static double ratio_of(const runs *both, node row) {
    return times_of(both->after, row).median / times_of(both->before, row).median;
}

static double drift_of(const runs *both, node summary) {
    ARRAY(double) ratios = {0};
    for (size_t i = 0; i < node_length(summary); i++) {
        node row = node_at(summary, i);
        if (strcmp(node_text(row, "role"), "floor") == 0 && isfinite(ratio_of(both, row))) {
            *ARRAY_PUSH(ratios) = ratio_of(both, row);
        }
    }
    double drift = ratios.count ? median_of(ratios.items, ratios.count) : NAN;
    free(ratios.items);
    return drift;
}

/* Luck strikes one size at a time. */
static bool is_slower_at_most_sizes(const runs *both, node now, double limit) {
    node rows =
        node_matches(node_index(node_matches(both->rows, node_text(now, "workload")), "engine"),
                     node_text(now, "engine"));
    size_t slower = 0;
    for (size_t i = 0; i < node_length(rows); i++) {
        slower += ratio_of(both, node_at(rows, i)) > limit;
    }
    return slower >= 3 && 2 * slower > node_length(rows);
}

/* A virtual machine's cores may share a cache in one run and not in the next. */
static bool cores_moved(node old, node now) {
    double ratio = node_amount_or_nan(now, "core_round_trip_ns") /
                   node_amount_or_nan(old, "core_round_trip_ns");
    return ratio > 2 || ratio < 0.5;
}

static void judge_times(change *found, times old, times now, double limit, double drift,
                        bool is_confirmed) {
    /* A floor has luck too, so one that is a little faster accuses nobody. */
    double excuse = fmax(drift, 1);
    double ratio = now.median / old.median;
    double at_most = ratio / (drift * beyond_luck < 1 ? drift : excuse);
    bool is_apart = now.least > old.most * excuse;
    if (at_most <= limit) {
        found->outcome =
            at_most * limit < 1 && now.most < old.least ? OUTCOME_BETTER : OUTCOME_SAME;
    } else if (ratio / excuse > limit &&
               (ratio / excuse > gross ||
                (is_apart && (is_confirmed || ratio / excuse > beyond_luck)))) {
        found->outcome = OUTCOME_WORSE;
    } else {
        found->outcome = OUTCOME_UNJUDGED;
        found->why = "this may be luck";
    }
}

static void judge_tail(comparison *self, node old, node now) {
    node before = node_object_or_empty(old, "latency"),
         after = node_object_or_empty(now, "latency");
    change found =
        change_of(node_text(now, "name"), "p99", UNIT_TIME, node_amount_or_nan(before, "p99_ns"),
                  node_amount_or_nan(after, "p99_ns"));
    double ratio = found.after / found.before;
    if (ratio > doubtful_tail) {
        bool is_sure =
            ratio > gross_tail && node_amount(after, "samples") >= (double)FEWEST_FOR_A_TAIL;
        found.outcome = is_sure ? OUTCOME_WORSE : OUTCOME_UNJUDGED;
        found.why = is_sure ? NULL : "this may be the machine's stalls";
        comparison_add(self, found);
    }
}

static void judge_benchmark(comparison *self, node old, node now, const void *context) {
    const runs *both = context;
    times before = times_of(both->before, old), after = times_of(both->after, now);
    change found = benchmark_change(now, "time", UNIT_TIME, before.median, after.median);
    double limit = limit_of(self);
    judge_times(&found, before, after, limit, both->drift,
                is_slower_at_most_sizes(both, now, limit * fmax(both->drift, 1)));
    const char *doubt = node_was_cold(old) || node_was_cold(now) ? "never got warm"
                        : before.count < FEWEST_REPETITIONS || after.count < FEWEST_REPETITIONS
                            ? "fewer than three repetitions"
                            : NULL;
    /* The worse a regression, the sooner it meets a time limit, so that excuses no gross one. */
    if (doubt && !(found.outcome == OUTCOME_WORSE && after.least > gross * before.most)) {
        found.outcome = OUTCOME_UNJUDGED;
        found.why = doubt;
    } else if (cores_moved(old, now)) {
        found.outcome = OUTCOME_UNJUDGED;
        found.why = "its two cores were not as close as in the other run";
    }
    comparison_add(self, found);
    /* Two timed runs make different numbers of changes to a scene, so these differ a little. */
    judge_growth(self, old, now, "bytes_per_handler", "bytes a handler", limit - 1, 0);
    judge_growth(self, old, now, "allocations_per_iteration", "allocations", limit - 1, 0.01);
    judge_tail(self, old, now);
}

void compare_timings(comparison *self, result_file *before, result_file *after) {
    node summary = node_list(after->root, "summary");
    runs both = {repetitions_of(before), repetitions_of(after), node_index(summary, "workload"), 1};
    double drift = drift_of(&both, summary);
    if (isnan(drift)) {
        REMARK(self, OUTCOME_UNJUDGED,
               "The results share no floor, which would show the machine's speed.");
    } else if (drift > largest_drift || drift * largest_drift < 1) {
        REMARK(self, OUTCOME_UNJUDGED,
               "The floor's time changed by %+.0f%%: the machines are too unlike.",
               100 * (drift - 1));
    } else {
        REMARK(self, OUTCOME_SAME,
               "Verdicts allow for %+.1f%% in the floor, and pass up to %+.3g%% more.",
               100 * (drift - 1), 100 * (limit_of(self) - 1));
    }
    both.drift = isnan(drift) ? 1 : drift;
    pair_benchmarks(self, before, after, judge_benchmark, &both);
    REMARK(self, OUTCOME_SAME,
           "Separate runs show only large changes. 'bench --against' and 'bench --count' show "
           "small ones.");
}

static times process_times(node row) {
    return (times){1e9 * node_amount(row, "median"), 1e9 * node_amount(row, "min"),
                   1e9 * node_amount(row, "max"), node_length(node_list(row, "times"))};
}

void compare_processes(comparison *self, result_file *before, result_file *after) {
    node olds = node_index(node_list(before->root, "results"), "command");
    node news = node_list(after->root, "results");
    for (size_t i = 0; i < node_length(news); i++) {
        const char *command = node_text(node_at(news, i), "command");
        if (node_ever_failed(node_at(news, i))) {
            REMARK(self, OUTCOME_UNJUDGED, "%s failed while it was timed.", command);
        } else if (node_has(olds, command) && !strstr(command, "run/" BASELINE_ENGINE "/")) {
            times old = process_times(node_first_match(olds, command));
            times now = process_times(node_at(news, i));
            change found = change_of(command, "time", UNIT_TIME, old.median, now.median);
            found.chart = command;
            judge_times(&found, old, now, fmax(limit_of(self), beyond_luck), 1, false);
            comparison_add(self, found);
        }
    }
}
