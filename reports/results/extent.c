#include "results/extent.h"

#include "results/faults.h"
#include "support/quantity.h"

#include <math.h>
#include <string.h>

enum { SMALLEST_USUAL_QUEUE = 1024 };

/* Both are NAN if the result is from before events were counted. */
typedef struct extent {
    double judged, total;
} extent;

static extent extent_of(node run) {
    if (run.file->kind == RESULT_FUZZ) {
        double inputs = node_amount(run, "executions");
        double cut_short = fmax(node_amount_or_nan(run, "cut_short"),
                                floor(inputs * node_amount(run, "cut_short_share")));
        return (extent){fmin(fmax(0, inputs - cut_short), node_amount_or_nan(run, "judged")),
                        inputs};
    }
    return (extent){node_amount_or_nan(run, "judged_events"), node_amount_or_nan(run, "events")};
}

static bool is_of(node run, const char *engine) {
    return !engine || strcmp(node_text(run, "engine"), engine) == 0;
}

char *extent_describe(result_file *file, const char *engine) {
    extent sum = {0};
    bool stopped = false;
    node runs = result_runs(file);
    for (size_t i = 0; i < node_length(runs); i++) {
        node run = node_at(runs, i);
        if (is_of(run, engine)) {
            sum.judged += extent_of(run).judged;
            sum.total += extent_of(run).total;
            stopped |= node_has(run, "waived") || node_amount_or_nan(run, "violations") > 0;
        }
    }
    if (isnan(sum.judged + sum.total)) {
        return memory_format("judged %s", stopped ? "up to the first fault" : "every event");
    }
    return memory_format("judged %s of %s %s", COUNT(sum.judged), COUNT(sum.total),
                         file->kind == RESULT_FUZZ ? "inputs to their end" : "events");
}

static const char *run_shortfall(node run) {
    extent found = extent_of(run);
    if (found.total == 0 || node_amount_or_nan(run, "delivered") == 0 ||
        node_amount_or_nan(run, "samples") == 0) {
        return "no input reached the engine";
    }
    bool is_load = run.file->kind == RESULT_STRESS || run.file->kind == RESULT_SOAK;
    if (is_load && node_amount_or_nan(run, "callbacks") == 0) {
        return "no handler heard any input";
    }
    if (run.file->kind == RESULT_SOAK && !node_has(run, "memory_flat")) {
        return "it was too short to judge its memory";
    }
    if (2 * found.judged < found.total) {
        return "most of its input was not judged";
    }
    bool is_unknown = isnan(found.judged) && node_has(run, "waived");
    return is_unknown ? "it does not say how much was judged before a waived fault" : NULL;
}

/* A fault explains why the judging ended, and so does being the baseline. */
static bool is_excused(node run) {
    return engine_is_baseline(node_text(run, "engine")) ||
           node_amount_or_nan(run, "violations") > 0 ||
           node_length(node_list_or_empty(run, "findings")) > 0;
}

static const char *bench_shortfall(node summary) {
    size_t planned = 0, skipped = 0;
    for (size_t i = 0; i < node_length(summary); i++) {
        node row = node_at(summary, i);
        bool is_subject = strcmp(node_text(row, "role"), "engine") == 0;
        planned += is_subject;
        skipped += is_subject && node_has(row, "skipped");
    }
    bool is_empty = node_length(summary) == 0 || (planned && skipped == planned);
    return is_empty ? "nothing was measured" : NULL;
}

const char *extent_shortfall(result_file *file, const char *engine) {
    if (node_flag(file->origin, "interrupted")) {
        return "its run was interrupted";
    }
    if (file->kind == RESULT_FUZZ && node_has(file->root, "no_verdict")) {
        return node_text(file->root, "no_verdict");
    }
    if (file->kind == RESULT_HYPERFINE || file->kind == RESULT_PAIRED) {
        return NULL;
    }
    if (!result_has_runs(file)) {
        return bench_shortfall(node_list(file->root, "summary"));
    }
    const char *found = NULL;
    bool is_measured = false;
    node runs = result_runs(file);
    runs = file->kind == RESULT_SWEEP ? node_filter(runs, node_was_measured) : runs;
    for (size_t i = 0; !found && i < node_length(runs); i++) {
        node run = node_at(runs, i);
        is_measured |= is_of(run, engine);
        found = is_of(run, engine) && !is_excused(run) ? run_shortfall(run) : NULL;
    }
    return is_measured ? found : "nothing was measured";
}

bool run_fell_behind(node run) {
    double samples_per_second = node_amount(run, "rate_hz") * node_amount_or_nan(run, "fingers");
    bool queue_is_short =
        node_amount_or_nan(run, "queue_capacity") < fmax(samples_per_second, SMALLEST_USUAL_QUEUE);
    return node_amount(run, "dropped") > 0 && !queue_is_short;
}
