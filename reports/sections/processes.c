#include "sections/sections.h"

#include <stdlib.h>

static void report_one(page *report, node results, const char *label) {
    static const char *const figures[] = {"median", "mean", "stddev", "min", "max"};
    chart plot = {.shape = CHART_BARS,
                  .x_title = "Command",
                  .y_title = "Median wall time",
                  .y_unit = UNIT_TIME};
    table grid = table_with("Command|>Median|>Mean|>Deviation|>Fastest|>Slowest|>Runs");
    for (size_t i = 0; i < node_length(results); i++) {
        node result = node_at(results, i);
        const char *command = node_text(result, "command");
        chart_add_labelled(&plot, plot.y_title, (double)i, command,
                           1e9 * node_amount(result, "median"));
        table_text(&grid, "%s", command);
        for (size_t j = 0; j < COUNT_OF(figures); j++) {
            table_value(&grid, 1e9 * node_amount_or_nan(result, figures[j]), UNIT_TIME);
        }
        table_value(&grid, (double)node_length(node_list(result, "times")), UNIT_COUNT);
        if (node_ever_failed(result)) {
            page_verdict(report, TONE_WARNING, "%s failed while it was timed%s.", command, label);
        }
    }
    page_chart(report, memory_format("Commands%s", label), "Less is better.", &plot);
    page_table(report, &grid, EVERYWHERE);
}

void report_processes(page *report, const file_list *files) {
    page_enter(report, SECTION_PROCESSES);
    for (size_t i = 0; i < files->count; i++) {
        char *label = label_among(files, files->items[i]);
        report_one(report, node_list(files->items[i]->root, "results"), label);
        free(label);
    }
}
