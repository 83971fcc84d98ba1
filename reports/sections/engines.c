/* The engines of a timed result, side by side at one size. */
#include "sections/sections.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_HANDLERS = 10000 };

static bool is_dispatcher(node row) {
    const char *role = node_text(row, "role");
    return (strcmp(role, "engine") == 0 || strcmp(role, "classic") == 0 ||
            strcmp(role, "rival") == 0) &&
           !text_starts(node_text(row, "workload"), "queue-");
}

static double size_to_show(node rows) {
    double best = NAN;
    for (size_t i = 0; i < node_length(rows); i++) {
        double size = node_amount(node_at(rows, i), "n");
        best = fabs(log(best / (double)USUAL_HANDLERS)) <= fabs(log(size / (double)USUAL_HANDLERS))
                   ? best
                   : size;
    }
    return best;
}

/* `cells` has a row for each engine, which may be absent. Returns whether it shows a cold one. */
static bool add_row(table *grid, const char *workload, const node *cells, size_t count) {
    double fastest = NAN;
    size_t measured = 0;
    bool has_cold = false;
    for (size_t i = 0; i < count; i++) {
        fastest = fmin(fastest, node_amount_or_nan(cells[i], "median_ns"));
        measured += node_has(cells[i], "median_ns");
        has_cold |= node_has(cells[i], "median_ns") && node_was_cold(cells[i]);
    }
    if (measured < 2) {
        return false;
    }
    table_text(grid, "%s", workload);
    for (size_t i = 0; i < count; i++) {
        double ns = node_amount_or_nan(cells[i], "median_ns");
        if (isnan(ns)) {
            table_text(grid, "%s", !cells[i].json ? "not run" : benchmark_absence(cells[i]));
        } else if (ns == fastest) {
            table_text(grid, "%s%s", TIME(ns), node_was_cold(cells[i]) ? ", never warm" : "");
            table_tone(grid, TONE_GOOD);
        } else {
            table_text(grid, "%s (%s)%s", TIME(ns), SHOW(ns / fastest, UNIT_RATIO),
                       node_was_cold(cells[i]) ? ", never warm" : "");
        }
    }
    return has_cold;
}

void report_engines(page *report, node summary, const char *label) {
    node rows = node_filter(summary, is_dispatcher);
    node engines = node_group(rows, "engine", NULL), workloads = node_group(rows, "workload", NULL);
    double size = size_to_show(rows);
    size_t count = node_length(engines);
    table grid = table_with("Workload");
    for (size_t i = 0; i < count; i++) {
        table_column(&grid, node_text(node_at(node_group_at(engines, i), 0), "engine"), true);
    }
    bool any_is_cold = false;
    node *cells = memory_zeroed(count + 1, sizeof *cells);
    for (size_t w = 0; w < node_length(workloads); w++) {
        node of_workload = node_group_at(workloads, w);
        node by_engine = node_index(of_workload, "engine");
        for (size_t i = 0; i < count; i++) {
            node own = node_matches(by_engine, grid.cells.items[1 + i].text);
            cells[i] = (node){summary.file, NULL};
            for (size_t j = 0; j < node_length(own); j++) {
                cells[i] = node_amount(node_at(own, j), "n") == size ? node_at(own, j) : cells[i];
            }
        }
        any_is_cold |= add_row(&grid, node_text(node_at(of_workload, 0), "workload"), cells, count);
    }
    free(cells);
    page_enter(report, SECTION_ENGINES);
    if (table_rows(&grid) > 0) {
        page_heading(report, "%s handlers%s", COUNT(size), label);
    }
    page_table(report, &grid, EVERYWHERE);
    if (any_is_cold) {
        page_note(report, "Never warm: the warm-up ran out of time, so the figure may be high.");
    }
}
