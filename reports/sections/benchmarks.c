/* A chart for each workload of a benchmark result, and the table of all its figures. */
#include "sections/sections.h"
#include "sections/workloads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEATURED_WORKLOADS = 4, HEADLINE_HANDLERS = 10000 };

static const double noisy_spread = 0.1;

static bool has_one_size(node rows) {
    for (size_t i = 1; i < node_length(rows); i++) {
        if (node_amount(node_at(rows, i), "n") != node_amount(node_at(rows, 0), "n")) {
            return false;
        }
    }
    return true;
}

const char *benchmark_absence(node row) {
    return node_text(row, node_has(row, "error") ? "error" : "skipped");
}

static bool is_below_floor(node row, node rows) {
    for (size_t i = 0; strcmp(node_text(row, "role"), "engine") == 0 && i < node_length(rows);
         i++) {
        node other = node_at(rows, i);
        if (strcmp(node_text(other, "role"), "floor") == 0 &&
            node_amount(other, "n") == node_amount(row, "n") &&
            node_amount_or_nan(other, "median_ns") > node_amount_or_nan(row, "median_ns")) {
            return true;
        }
    }
    return false;
}

/* Why a row has no figure, "" if it never got warm, or NULL. */
static const char *oddity_of(node row) {
    return !node_was_measured(row) ? benchmark_absence(row) : node_was_cold(row) ? "" : NULL;
}

static bool share_oddity(node a, node b) {
    return oddity_of(a) && oddity_of(b) && strcmp(oddity_of(a), oddity_of(b)) == 0 &&
           strcmp(node_text(a, "engine"), node_text(b, "engine")) == 0;
}

/* The sizes that share the oddity of row `first`, or NULL if an earlier row has it. Free it. */
static char *odd_sizes(node rows, size_t first) {
    char *sizes = NULL;
    for (size_t i = 0; i < node_length(rows); i++) {
        if (share_oddity(node_at(rows, i), node_at(rows, first))) {
            if (i < first) {
                return NULL;
            }
            char *longer = memory_format("%s%s%s", sizes ? sizes : "", sizes ? " and " : "",
                                         COUNT(node_amount(node_at(rows, i), "n")));
            free(sizes);
            sizes = longer;
        }
    }
    return sizes;
}

/* What a reader of the chart would wonder at. `rows` has those without figures too. */
static void explain_oddities(FILE *out, node rows) {
    bool has_high_floor = false;
    for (size_t i = 0; i < node_length(rows); i++) {
        node row = node_at(rows, i);
        const char *engine = node_text(row, "engine");
        char *sizes = odd_sizes(rows, i);
        if (sizes && !node_was_measured(row)) {
            fprintf(out, " %s has no figure at %s: %s.", engine, sizes, benchmark_absence(row));
        } else if (sizes) {
            fprintf(out,
                    " %s was too slow at %s to get warm in the time allowed, so it may read high.",
                    engine, sizes);
        }
        free(sizes);
        has_high_floor |= is_below_floor(row, rows);
    }
    if (has_high_floor) {
        fputs(" The floor is a plain loop and no true limit, so a loop that suits the processor "
              "better can beat it.",
              out);
    }
}

static void describe(FILE *out, const workload_summary *about, node rows) {
    double nearest = NAN;
    double furthest = NAN;
    for (size_t i = 0; i < node_length(rows); i++) {
        double trip = node_amount_or_nan(node_at(rows, i), "core_round_trip_ns");
        nearest = fmin(nearest, trip);
        furthest = fmax(furthest, trip);
    }
    fprintf(out, "%s%s", about->variant, about->description);
    if (!isnan(nearest)) {
        fprintf(out, " A bare round trip between the cores took %s to %s.", TIME(nearest),
                TIME(furthest));
    }
    explain_oddities(out, rows);
    fflush(out);
}

static void chart_workload(page *report, const workload_summary *about, node all,
                           const char *label) {
    node rows = node_filter(all, node_was_measured);
    const char *iteration = node_text(node_at(rows, 0), "iteration");
    bool queue = about->home == SECTION_QUEUES;
    bool as_rate = queue && strcmp(iteration, "record") == 0;
    bool bars = has_one_size(rows);
    bool as_bytes = about->is_of_memory;
    char *y_title = as_bytes
                        ? memory_format("Memory for each handler")
                        : memory_format(as_rate ? "Throughput, in %ss" : "Time per %s", iteration);
    chart plot = {.shape = bars ? CHART_BARS : CHART_LOG_LOG,
                  .x_title = !bars   ? "Handlers"
                             : queue ? "Queue"
                                     : "Engine",
                  .y_title = y_title,
                  .y_unit = as_bytes  ? UNIT_BYTES
                            : as_rate ? UNIT_RATE
                                      : UNIT_TIME};
    for (size_t i = 0; i < node_length(rows); i++) {
        node row = node_at(rows, i);
        const char *engine = node_text(row, "engine");
        double ns = node_amount(row, "median_ns");
        double y = as_bytes  ? node_amount_or_nan(row, "bytes_per_handler")
                   : as_rate ? 1e9 / ns
                             : ns;
        if (bars) {
            chart_add_labelled(&plot, y_title, (double)i, engine, y);
        } else {
            chart_add(&plot, engine, node_amount(row, "n"), y);
        }
    }
    double size = node_amount(node_at(rows, 0), "n");
    char *title = bars ? memory_format("%s, N = %s%s", about->name, COUNT(size), label)
                       : memory_format("%s%s", about->name, label);
    text_buffer note;
    text_buffer_open(&note);
    describe(note.out, about, all);
    page_chart(report, title, note.text, &plot);
    text_buffer_free(&note);
    free(y_title);
}

/* For the first engine under test. */
static void add_headline(page *report, const char *workload, node rows, const char *label) {
    for (size_t i = 0; i < node_length(rows); i++) {
        node row = node_at(rows, i);
        if (node_amount(row, "n") == (double)HEADLINE_HANDLERS && node_has(row, "speedup") &&
            strcmp(node_text(row, "role"), "engine") == 0) {
            double ns = node_amount(row, "median_ns");
            page_headline(report, TIME(ns), "a %s for %s at %s handlers; classic takes %s%s",
                          workload, node_text(row, "engine"), COUNT(HEADLINE_HANDLERS),
                          TIME(ns * node_amount(row, "speedup")), label);
            return;
        }
    }
}

static bool is_no_floor(node row) {
    return strcmp(node_text(row, "role"), "floor") != 0;
}

static void chart_workloads(page *report, node summary, const char *label) {
    node groups = node_group(summary, "workload", NULL);
    bool few = node_length(groups) <= FEATURED_WORKLOADS;
    for (size_t i = 0; i < node_length(groups); i++) {
        node rows = node_group_at(groups, i);
        /* Every run times the floor that is its unit, even without the rest of that workload. */
        node contenders = node_filter(rows, is_no_floor);
        if (node_length(node_filter(contenders, node_was_measured)) == 0) {
            continue;
        }
        workload_summary about = workload_summary_of(node_text(node_at(rows, 0), "workload"));
        page_enter(report, few && about.home == SECTION_WORKLOADS ? SECTION_COST : about.home);
        /* A queue's floor crosses no thread, so its bar would dwarf the others. */
        chart_workload(report, &about, about.home == SECTION_QUEUES ? contenders : rows, label);
        if (strcmp(about.name, "tap") == 0 || strcmp(about.name, "drag") == 0) {
            add_headline(report, about.name, node_filter(rows, node_was_measured), label);
        }
    }
}

static void add_figures(table *figures, node row) {
    node latency = node_object_or_empty(row, "latency");
    table_text(figures, "%s%s", node_text(row, "name"), node_was_cold(row) ? " (not warm)" : "");
    table_value(figures, node_amount(row, "median_ns"), UNIT_TIME);
    table_value(figures, node_amount_or_nan(row, "spread"), UNIT_SHARE);
    table_value(figures, node_amount_or_nan(row, "speedup"), UNIT_RATIO);
    table_value(figures, node_amount_or_nan(latency, "p50_ns"), UNIT_TIME);
    table_value(figures, node_amount_or_nan(latency, "p99_ns"), UNIT_TIME);
    table_value(figures, node_amount_or_nan(latency, "max_ns"), UNIT_TIME);
    table_value(figures, node_amount_or_nan(row, "bytes_per_handler"), UNIT_BYTES);
    table_value(figures, node_amount_or_nan(row, "allocations_per_iteration"), UNIT_NUMBER);
}

void report_absences(page *report, node summary, const char *label) {
    table unmeasured = table_with("Benchmark|Why not");
    for (size_t i = 0; i < node_length(summary); i++) {
        node row = node_at(summary, i);
        if (!node_was_measured(row)) {
            table_text(&unmeasured, "%s", node_text(row, "name"));
            table_text(&unmeasured, "%s", benchmark_absence(row));
        }
        if (node_has(row, "error")) {
            page_finding(report, TONE_BAD, memory_format("%s%s", node_text(row, "name"), label),
                         node_text(row, "error"));
            page_verdict(report, TONE_BAD, "%s failed%s: %s", node_text(row, "name"), label,
                         node_text(row, "error"));
        }
    }
    page_verdict(report, TONE_PLAIN, "%zu of %zu benchmarks were measured%s.",
                 node_length(summary) - table_rows(&unmeasured), node_length(summary), label);
    page_folded_table(report, memory_format("Not measured%s", label), &unmeasured, ON_PAGE);
}

static void tabulate_benchmarks(page *report, node summary, const char *label) {
    table figures = table_with("Benchmark|>Median|>Spread|>Against classic|>p50|>p99|>Max|"
                               ">Memory a handler|>Allocations");
    node rows = node_filter(summary, node_was_measured);
    for (size_t i = 0; i < node_length(rows); i++) {
        add_figures(&figures, node_at(rows, i));
    }
    page_enter(report, SECTION_COST);
    report_absences(report, summary, label);
    page_folded_table(
        report,
        memory_format("Every benchmark's figures%s. A dash is one that does not apply: memory "
                      "needs allocator hooks, and percentiles need events that repeat.",
                      label),
        &figures, ON_PAGE);
}

static void warn_of_noise(page *report, node summary, const char *label) {
    node rows = node_filter(summary, node_was_measured);
    size_t noisy = 0;
    for (size_t i = 0; i < node_length(rows); i++) {
        noisy += node_amount_or_nan(node_at(rows, i), "spread") > noisy_spread;
    }
    if (2 * noisy > node_length(rows)) {
        page_verdict(report, TONE_WARNING,
                     "The machine was noisy%s: most benchmarks have a spread over %s.", label,
                     SHOW(noisy_spread, UNIT_SHARE));
    }
}

void report_benchmarks(page *report, const file_list *files) {
    for (size_t i = 0; i < files->count; i++) {
        char *label = label_among(files, files->items[i]);
        node summary = node_list(files->items[i]->root, "summary");
        report_engines(report, summary, label);
        chart_workloads(report, summary, label);
        tabulate_benchmarks(report, summary, label);
        warn_of_noise(report, summary, label);
        report_goals(report, files->items[i], label);
        free(label);
    }
}
