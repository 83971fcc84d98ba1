/* The speed goals of a benchmark result, as `touchstone bench` judged them. */
#include "sections/sections.h"

#include "support/sorting.h"

#include <stdlib.h>
#include <string.h>

/* A goal is met only if its figures say so too. */
static tone tone_of(node goal) {
    const char *verdict = node_text(goal, "verdict");
    if (strcmp(verdict, "met") != 0) {
        return strcmp(verdict, "missed") == 0 ? TONE_WARNING : TONE_PLAIN;
    }
    double excess = node_amount(goal, "value") - node_amount(goal, "limit");
    bool is_ceiling = strcmp(node_text(goal, "bound"), "max") == 0;
    return (is_ceiling ? excess <= 0 : excess >= 0) ? TONE_GOOD : TONE_WARNING;
}

static quantity value_of(node goal) {
    return quantity_beside(node_amount_or_nan(goal, "value"), node_amount(goal, "limit"));
}

static void add_standing(table *grid, node goal) {
    static const char *const signs[2][2] = {{"<", "≥"}, {">", "≤"}};
    tone outcome = tone_of(goal);
    bool ceiling = strcmp(node_text(goal, "bound"), "max") == 0;
    if (outcome == TONE_PLAIN) {
        table_text(grid, "a figure is missing");
        return;
    }
    table_text(grid, "%s %s %s", value_of(goal).text, signs[ceiling][outcome == TONE_GOOD],
               SHOW(node_amount(goal, "limit"), UNIT_NUMBER));
    table_tone(grid, outcome);
}

typedef ARRAY(double) size_list;

static size_list sizes_of(node goals) {
    size_list sizes = {0};
    node by_size = node_group(goals, "n", NULL);
    for (size_t i = 0; i < node_length(by_size); i++) {
        *ARRAY_PUSH(sizes) = node_amount(node_at(node_group_at(by_size, i), 0), "n");
    }
    sort_ascending(sizes.items, sizes.count);
    return sizes;
}

static void add_matrix_row(table *grid, node goals, const size_list *sizes) {
    table_text(grid, "%s", node_text(node_at(goals, 0), "workload"));
    table_text(grid, "%s", node_text(node_at(goals, 0), "unit"));
    for (size_t column = 0; column < sizes->count; column++) {
        size_t i = 0;
        while (i < node_length(goals) &&
               node_amount(node_at(goals, i), "n") != sizes->items[column]) {
            i++;
        }
        if (i < node_length(goals)) {
            add_standing(grid, node_at(goals, i));
        } else {
            table_text(grid, "%s", "");
        }
    }
}

/* At a glance: a row for each workload and unit, and a column for each size. */
static void add_matrix(page *report, node goals) {
    size_list sizes = sizes_of(goals);
    table grid = table_with("Workload|Unit");
    for (size_t i = 0; i < sizes.count; i++) {
        char *title = memory_format("N = %s", COUNT(sizes.items[i]));
        table_column(&grid, title, true);
        free(title);
    }
    node rows = node_group(goals, "workload", "unit");
    for (size_t i = 0; i < node_length(rows); i++) {
        add_matrix_row(&grid, node_group_at(rows, i), &sizes);
    }
    page_table(report, &grid, ON_PAGE);
    free(sizes.items);
}

/* First, and narrow enough for a phone. */
static void add_misses(page *report, node goals) {
    table grid = table_with("Missed|>Measured|Goal");
    for (size_t i = 0; i < node_length(goals); i++) {
        node goal = node_at(goals, i);
        if (tone_of(goal) == TONE_WARNING) {
            table_text(&grid, "%s", node_text(goal, "name"));
            table_text(&grid, "%s", value_of(goal).text);
            table_tone(&grid, TONE_WARNING);
            table_text(&grid, "%s", node_text(goal, "goal"));
        }
    }
    page_table(report, &grid, ON_PAGE);
}

static void add_details(page *report, node goals, node rows_by_name) {
    table grid = table_with("Benchmark|>Median|>Fastest|>Slowest|>Spread|>Measured|Goal|Verdict");
    for (size_t i = 0; i < node_length(goals); i++) {
        node goal = node_at(goals, i);
        node row = node_first_match(rows_by_name, node_text(goal, "name"));
        table_text(&grid, "%s", node_text(goal, "name"));
        table_value(&grid, node_amount_or_nan(row, "median_ns"), UNIT_TIME);
        table_value(&grid, node_amount_or_nan(row, "min_ns"), UNIT_TIME);
        table_value(&grid, node_amount_or_nan(row, "max_ns"), UNIT_TIME);
        table_value(&grid, node_amount_or_nan(row, "spread"), UNIT_SHARE);
        table_text(&grid, "%s", value_of(goal).text);
        table_text(&grid, "%s", node_text(goal, "goal"));
        table_text(&grid, "%s",
                   tone_of(goal) == TONE_WARNING ? "missed" : node_text(goal, "verdict"));
        table_tone(&grid, tone_of(goal));
    }
    page_folded_table(report, memory_format("Every goal, with its times and spread"), &grid,
                      EVERYWHERE);
}

/* How many times over (or under) its limit a goal's figure is. */
static double shortfall(node goal) {
    double ratio = node_amount(goal, "value") / node_amount(goal, "limit");
    return strcmp(node_text(goal, "bound"), "max") == 0 ? ratio : 1 / ratio;
}

/* A miss is a warning only in a run that asked for the goals. */
static void judge(page *report, node goals, bool were_asked_for, const char *label) {
    size_t counts[TONE_COUNT] = {0};
    node worst = {0};
    for (size_t i = 0; i < node_length(goals); i++) {
        node goal = node_at(goals, i);
        counts[tone_of(goal)]++;
        if (tone_of(goal) == TONE_WARNING && (!worst.json || shortfall(goal) > shortfall(worst))) {
            worst = goal;
        }
    }
    const char *engine = node_text(node_at(goals, 0), "engine");
    size_t judged = counts[TONE_GOOD] + counts[TONE_WARNING];
    if (worst.json) {
        page_verdict(report, were_asked_for ? TONE_WARNING : TONE_PLAIN,
                     "%s met %zu of %zu speed goals%s. Furthest off is %s: %s, for a goal of %s.",
                     engine, counts[TONE_GOOD], judged, label, node_text(worst, "name"),
                     value_of(worst).text, node_text(worst, "goal"));
    } else if (judged > 0) {
        page_verdict(report, TONE_GOOD, "%s met %zu of %zu speed goals%s.", engine, judged, judged,
                     label);
    }
    if (counts[TONE_PLAIN] > 0) {
        page_verdict(report, were_asked_for ? TONE_WARNING : TONE_PLAIN,
                     "%s has no figure for %zu more speed goal%s%s.", engine, counts[TONE_PLAIN],
                     PLURAL(counts[TONE_PLAIN]), label);
    }
}

void report_goals(page *report, result_file *file, const char *label) {
    node rows_by_name = node_index(node_list(file->root, "summary"), "name");
    page_enter(report, SECTION_GOALS);
    node engines = node_group(node_list(file->root, "goals"), "engine", NULL);
    for (size_t i = 0; i < node_length(engines); i++) {
        node goals = node_group_at(engines, i);
        page_heading(report, "%s%s", node_text(node_at(goals, 0), "engine"), label);
        bool were_asked_for = node_flag(file->root, "for_goals");
        if (!were_asked_for) {
            page_note(report,
                      "These are the goals of the release that ran this. A call is one indirect "
                      "call in a bare loop, which took %s. A ratio is the median of the rounds' "
                      "ratios, so it can differ from the ratio of the medians in the charts.",
                      TIME(node_amount_or_nan(file->origin, "call_ns")));
        }
        add_misses(report, goals);
        add_matrix(report, goals);
        add_details(report, goals, rows_by_name);
        judge(report, goals, were_asked_for, label);
    }
}
