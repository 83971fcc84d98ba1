/* Stress runs and soaks. Runs under the same load share a chart. */
#include "sections/sections.h"

#include "results/extent.h"
#include "results/faults.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const quantiles[] = {"p50", "p99", "p999", "max"};

static char *describe_load(node run) {
    double rate = node_amount(run, "rate_hz");
    const char *source = node_text(run, "source");
    char *pace = strcmp(source, "simulator") != 0 ? memory_format("from %s", source)
                 : rate > 0                       ? memory_format("%s Hz", COUNT(rate))
                                                  : memory_format("unthrottled");
    char *load =
        memory_format("%s%s, %s handlers, %s", run.file->kind == RESULT_SOAK ? "soak, " : "",
                      node_text(run, "profile"), COUNT(node_amount(run, "handlers")), pace);
    free(pace);
    return load;
}

static void add_curve(chart *plot, const char *series, node curve) {
    for (size_t i = 0; i < node_length(curve); i++) {
        node point = node_at(curve, i);
        double percentile = node_amount(point, "percentile");
        char *label = percentile >= 100 ? memory_format("max") : memory_format("p%g", percentile);
        if (percentile >= 50) {
            chart_add_labelled(plot, series, percentile, label, node_amount(point, "ns"));
        }
        free(label);
    }
}

static bool is_under_floor(node run) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(quantiles); i++) {
        found |= node_quantile(run, "floor_ns", quantiles[i]) >
                 node_quantile(run, "latency_ns", quantiles[i]);
    }
    return found;
}

static const char high_floor[] =
    "Where a floor is above the latency, the machine stalled more in the "
    "floor's turns than in the engine's.";

static const char full_queue[] = "The producer keeps the queue full, so the latency is mostly the "
                                 "queue's length. The figure that counts is samples a second.";

static bool is_unthrottled(node run) {
    return node_amount(run, node_has(run, "speed") ? "speed" : "rate_hz") == 0;
}

static void add_run_to_chart(chart *plot, result_file *file) {
    char *series = memory_format("%s%s", node_text(file->root, "engine"), file->label);
    char *floor_series =
        plot->series.count ? memory_format("floor, beside %s", series) : memory_format("floor");
    add_curve(plot, series, node_list_or_empty(file->root, "latency_curve"));
    add_curve(plot, floor_series, node_list_or_empty(file->root, "floor_curve"));
    free(floor_series);
    free(series);
}

static void chart_latencies(page *report, const file_list *files) {
    char **loads = memory_zeroed(files->count, sizeof *loads);
    for (size_t i = 0; i < files->count; i++) {
        loads[i] = describe_load(files->items[i]->root);
    }
    for (size_t first = 0; first < files->count; first++) {
        if (!loads[first]) {
            continue;
        }
        chart plot = {.shape = CHART_STEPS,
                      .x_title = "Percentile",
                      .y_title = "Latency",
                      .y_unit = UNIT_TIME};
        add_run_to_chart(&plot, files->items[first]);
        bool has_high_floor = is_under_floor(files->items[first]->root);
        for (size_t i = first + 1; i < files->count; i++) {
            if (loads[i] && strcmp(loads[i], loads[first]) == 0) {
                add_run_to_chart(&plot, files->items[i]);
                has_high_floor |= is_under_floor(files->items[i]->root);
                free(loads[i]);
                loads[i] = NULL;
            }
        }
        const char *note = has_high_floor ? high_floor : "";
        page_chart(report, loads[first],
                   is_unthrottled(files->items[first]->root) ? full_queue : note, &plot);
    }
    free(loads);
}

static void start_row(table *grid, node run) {
    table_text(grid, "%s%s", node_text(run, "engine"), run.file->label);
    table_take(grid, describe_load(run));
}

static void add_latency_row(table *grid, node run) {
    start_row(grid, run);
    for (size_t i = 0; i < COUNT_OF(quantiles); i++) {
        table_text(grid, "%s (%s)", TIME(node_amount(node_object(run, "latency_ns"), quantiles[i])),
                   TIME(node_quantile(run, "floor_ns", quantiles[i])));
    }
    table_value(grid, node_amount(run, "dropped"), UNIT_COUNT);
    table_value(grid, node_amount(run, "violations"), UNIT_COUNT);
}

static void add_breakdown_row(table *grid, node run) {
    static const char *const stages[] = {"lateness_ns", "queue_wait_ns", "dispatch_ns"};
    start_row(grid, run);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        table_text(grid, "%s / %s", TIME(node_quantile(run, stages[i], "p50")),
                   TIME(node_quantile(run, stages[i], "p99")));
    }
}

static void add_counts(table *grid, node run, const char *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        table_value(grid, node_amount_or_nan(run, keys[i]), UNIT_COUNT);
    }
}

static void add_counts_row(table *grid, node run) {
    static const char *const counts[] = {"produced",  "delivered", "coalesced", "dropped",
                                         "callbacks", "changes",   "stuck"};
    start_row(grid, run);
    table_value(grid, node_amount_or_nan(run, "samples_per_second"), UNIT_RATE);
    add_counts(grid, run, counts, COUNT_OF(counts));
}

static void tabulate_scenes(page *report, const file_list *files) {
    static const char *const counts[] = {"scene_changes", "modals",   "reorders", "transforms",
                                         "steals",        "gestures", "stuck",    "violations"};
    table grid = table_with("Engine|Load|>Scene changes|>Modals|>Reorders|>Transforms|>Steals|"
                            ">Gestures|>Stuck|>Violations");
    for (size_t i = 0; i < files->count; i++) {
        node run = files->items[i]->root;
        if (node_amount_or_nan(run, "scene_changes") > 0 ||
            node_amount_or_nan(run, "reorders") > 0) {
            start_row(&grid, run);
            add_counts(&grid, run, counts, COUNT_OF(counts));
        }
    }
    page_enter(report, SECTION_ROUTING);
    if (table_rows(&grid) > 0) {
        page_heading(report, "Changes made under stress");
    }
    page_table(report, &grid, EVERYWHERE);
}

static void tabulate_handlers(page *report, const file_list *files) {
    table grid = table_with("Handler|>Longest callback|>Mean|>Callbacks|Engine|Load");
    for (size_t i = 0; i < files->count; i++) {
        node run = files->items[i]->root;
        node handlers = node_list_or_empty(run, "slowest_handlers");
        for (size_t j = 0; j < node_length(handlers); j++) {
            node handler = node_at(handlers, j);
            table_text(&grid, "%s", node_text(handler, "name"));
            table_value(&grid, node_amount(handler, "max_ns"), UNIT_TIME);
            table_value(&grid, node_amount(handler, "mean_ns"), UNIT_TIME);
            table_value(&grid, node_amount(handler, "callbacks"), UNIT_COUNT);
            start_row(&grid, run);
        }
    }
    if (table_rows(&grid) > 0) {
        page_heading(report, "The slowest handlers");
        page_note(report, "A callback's time includes the calls that it makes on the engine, and "
                          "any stall of the machine.");
    }
    page_table(report, &grid, EVERYWHERE);
}

static void tabulate_runs(page *report, const file_list *files) {
    bool has_high_floor = false;
    table latencies = table_with("Engine|Load|>p50 (floor)|>p99 (floor)|>p99.9 (floor)|"
                                 ">Max (floor)|>Dropped|>Violations");
    table breakdown = table_with("Engine|Load|>Producer late|>In the queue|>Dispatch");
    table counts = table_with("Engine|Load|>Samples|>Produced|>Delivered|>Coalesced|>Dropped|"
                              ">Callbacks|>Handler changes|>Stuck");
    for (size_t i = 0; i < files->count; i++) {
        add_latency_row(&latencies, files->items[i]->root);
        add_breakdown_row(&breakdown, files->items[i]->root);
        add_counts_row(&counts, files->items[i]->root);
        has_high_floor |= is_under_floor(files->items[i]->root);
    }
    page_table(report, &latencies, EVERYWHERE);
    if (has_high_floor) {
        page_note(report, "%s", high_floor);
    }
    page_folded_table(report, memory_format("Where the time went, at p50 / p99"), &breakdown,
                      ON_PAGE);
    page_folded_table(report, memory_format("Where the samples went"), &counts, ON_PAGE);
}

static void judge_run(page *report, result_file *file, const char *load) {
    node run = file->root;
    double dropped = node_amount(run, "dropped");
    const char *engine = node_text(run, "engine");
    if (node_has(run, "violation")) {
        page_heading(report, "Findings in %s%s (%s)", engine, file->label, load);
    }
    report_faults(report, file, engine,
                  memory_format("%s s of stress%s (%s; %s samples, %s dropped)",
                                SHOW(node_amount(run, "seconds"), UNIT_NUMBER), file->label, load,
                                COUNT(node_amount(run, "produced")), COUNT(dropped)));
    bool is_meant = strcmp(node_text(run, "profile"), "overflow") == 0;
    if (dropped > 0 && !run_fell_behind(run) && !is_meant && !run.file->of_rival &&
        !engine_is_baseline(engine)) {
        page_verdict(report, TONE_WARNING,
                     "%s dropped samples (%s), with a queue that holds under a second of input.",
                     engine, load);
    }
}

static void chart_memory(page *report, node run, const char *load) {
    chart plot = {.shape = CHART_LINEAR,
                  .x_title = "Seconds",
                  .x_unit = UNIT_NUMBER,
                  .y_title = "Memory",
                  .y_unit = UNIT_BYTES};
    node samples = node_list(run, "memory");
    for (size_t i = 0; i < node_length(samples); i++) {
        node sample = node_at(samples, i);
        double seconds = node_amount(sample, "seconds");
        chart_add(&plot, "the process", seconds, node_amount(sample, "resident_bytes"));
        chart_add(&plot, "the engine", seconds, node_amount_or_nan(sample, "engine_bytes"));
    }
    page_enter(report, SECTION_MEMORY);
    if (node_has(run, "memory_growth_bytes")) {
        page_note(report, "%s (%s): resident memory changed by %s over the second half of %s s.",
                  node_text(run, "engine"), load,
                  SHOW(node_number(run, "memory_growth_bytes"), UNIT_BYTES),
                  SHOW(node_amount(run, "seconds"), UNIT_NUMBER));
    }
    page_chart(report, memory_format("%s%s: %s", node_text(run, "engine"), run.file->label, load),
               "", &plot);
}

static bool is_usual_load(node run) {
    return run.file->kind == RESULT_STRESS && strcmp(node_text(run, "profile"), "changing") == 0;
}

/* Of the first run of an engine under test, unless a later one has the usual load. */
static void add_headline(page *report, const file_list *files) {
    node run = {0};
    for (size_t i = files->count; i-- > 0;) {
        node other = files->items[i]->root;
        if (!other.file->of_rival && !engine_is_baseline(node_text(other, "engine")) &&
            (!run.json || is_usual_load(other) || !is_usual_load(run))) {
            run = other;
        }
    }
    if (run.json) {
        double median = node_quantile(run, "latency_ns", "p50");
        double floor_ns = node_quantile(run, "floor_ns", "p50");
        page_headline(
            report, TIME(median), "median latency for %s%s (%s); the machine's floor is %s%s",
            node_text(run, "engine"), run.file->label, node_text(run, "profile"), TIME(floor_ns),
            floor_ns > median ? ", as the machine was busier in the floor's turns" : "");
    }
}

void report_stress(page *report, const file_list *files) {
    label_runs(files);
    page_enter(report, SECTION_LATENCY);
    chart_latencies(report, files);
    tabulate_runs(report, files);
    tabulate_handlers(report, files);
    tabulate_scenes(report, files);
    add_headline(report, files);
    for (size_t i = 0; i < files->count; i++) {
        node run = files->items[i]->root;
        char *load = describe_load(run);
        page_enter(report, SECTION_LATENCY);
        judge_run(report, files->items[i], load);
        if (files->items[i]->kind == RESULT_SOAK) {
            chart_memory(report, run, load);
        }
        free(load);
    }
}
