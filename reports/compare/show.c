/* A comparison, with the worst first, on a terminal or on a page. */
#include "compare/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PASSES_SHOWN = 10 };

static const struct {
    const char *word;
    tone tone;
} outcomes[OUTCOME_COUNT] = {
    [OUTCOME_BETTER] = {"better", TONE_GOOD}, [OUTCOME_NEW] = {"new", TONE_PLAIN},
    [OUTCOME_SAME] = {"same", TONE_PLAIN},    [OUTCOME_UNJUDGED] = {"not judged", TONE_WARNING},
    [OUTCOME_WORSE] = {"WORSE", TONE_BAD},
};

static double badness(const change *c) {
    double ratio = c->unit == UNIT_RATE ? c->before / c->after : c->after / c->before;
    return !isnan(ratio) ? ratio : c->outcome == OUTCOME_WORSE ? INFINITY : 1;
}

static int worst_first(const void *left, const void *right) {
    const change *a = left, *b = right;
    if (a->outcome != b->outcome) {
        return (int)b->outcome - (int)a->outcome;
    }
    int order = (badness(b) > badness(a)) - (badness(b) < badness(a));
    return order ? order : strcmp(a->name, b->name);
}

static void sort_changes(comparison *self) {
    if (self->changes.count > 0) {
        qsort(self->changes.items, self->changes.count, sizeof(change), worst_first);
    }
}

static quantity percent_change(double ratio) {
    quantity shown = {""};
    if (isfinite(ratio) && ratio < 10) {
        snprintf(shown.text, sizeof shown.text, "%+.1f%%", 100 * (ratio - 1));
    }
    return isfinite(ratio) && ratio >= 10 ? quantity_of(ratio, UNIT_RATIO) : shown;
}

static void add_figure(table *grid, double value, double other, unit in) {
    table_text(grid, "%s",
               isnan(value)        ? ""
               : in == UNIT_NUMBER ? quantity_beside(value, other).text
                                   : SHOW(value, in));
}

static const char *measure_of(const change *c) {
    return strcmp(c->measure, c->name) == 0 ? "" : c->measure;
}

/* The change comes before the figures, so that a phone shows it. */
static table tabulate_changes(const change *changes, size_t count) {
    table grid = table_with("Name|>Change|Verdict|>Old|>New|Measure|Note");
    for (size_t i = 0; i < count; i++) {
        const change *c = &changes[i];
        table_text(&grid, "%s", c->name);
        table_text(&grid, "%s", percent_change(c->after / c->before).text);
        table_tone(&grid, outcomes[c->outcome].tone);
        table_text(&grid, "%s", outcomes[c->outcome].word);
        table_tone(&grid, outcomes[c->outcome].tone);
        add_figure(&grid, c->before, c->before, c->unit);
        add_figure(&grid, c->after, c->before, c->unit);
        table_text(&grid, "%s", measure_of(c));
        if (c->why || isnan(c->low)) {
            table_text(&grid, "%s", c->why ? c->why : "");
        } else {
            table_text(&grid, "between %s and %s", percent_change(c->low).text,
                       percent_change(c->high).text);
        }
    }
    return grid;
}

static table tabulate_culprits(const comparison *self) {
    table grid = table_with("Function|>Change|>Old|>New|Measure|Benchmark");
    for (size_t i = 0; i < self->culprits.count; i++) {
        const culprit *c = &self->culprits.items[i];
        table_text(&grid, "%s", c->function);
        table_text(&grid, "%+.2f", c->after - c->before);
        table_tone(&grid, c->after > c->before ? TONE_BAD : TONE_GOOD);
        table_text(&grid, "%.2f", c->before);
        table_text(&grid, "%.2f", c->after);
        table_text(&grid, "%s", c->measure);
        table_text(&grid, "%s", c->benchmark);
    }
    return grid;
}

/* Of sorted changes, of which there is at least one. */
static const char *summarise(comparison *self) {
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < self->changes.count; i++) {
        counts[self->changes.items[i].outcome]++;
    }
    const change *worst = self->changes.items;
    const char *detail =
        worst->outcome != OUTCOME_WORSE ? ""
        : isnan(worst->after)
            ? KEEP(self, " Worst is %s: %s", worst->name, worst->why ? worst->why : "")
            : KEEP(self, " Worst is %s%s%s: %s", worst->name, measure_of(worst)[0] ? ", in " : "",
                   measure_of(worst),
                   worst->before > 0 ? percent_change(worst->after / worst->before).text
                                     : "up from none");
    return KEEP(self, "%zu worse, %zu not judged, %zu the same, %zu better, %zu new.%s%s",
                counts[OUTCOME_WORSE], counts[OUTCOME_UNJUDGED], counts[OUTCOME_SAME],
                counts[OUTCOME_BETTER], counts[OUTCOME_NEW], detail, *detail ? "." : "");
}

static void print_table(table grid, FILE *out) {
    if (table_rows(&grid) > 0) {
        table_write_terminal(&grid, out);
        fputc('\n', out);
    }
    table_free(&grid);
}

static void print_line(const char *text, FILE *out) {
    write_terminal(out, text);
    fputc('\n', out);
}

void comparison_print(comparison *self, FILE *out) {
    sort_changes(self);
    print_table(tabulate_changes(self->changes.items, self->changes.count), out);
    print_table(tabulate_culprits(self), out);
    for (size_t i = 0; i < self->remarks.count; i++) {
        print_line(self->remarks.items[i].text, out);
    }
    if (self->changes.count > 0) {
        print_line(summarise(self), out);
    }
}

static bool share_chart(const change *a, const change *b) {
    return a->chart && b->chart && strcmp(a->chart, b->chart) == 0 &&
           strcmp(a->measure, b->measure) == 0;
}

static void chart_both_runs(const comparison *self, const change *first, page *report) {
    const change *end = ARRAY_END(self->changes);
    bool has_sizes = false;
    for (const change *c = first; c < end; c++) {
        has_sizes |= share_chart(c, first) && c->handlers != first->handlers && !isnan(c->handlers);
    }
    chart plot = {has_sizes ? CHART_LOG_LOG : CHART_BARS, has_sizes ? "Handlers" : "Run",
                  first->measure, UNIT_COUNT, .y_unit = first->unit};
    for (const change *c = first; c < end; c++) {
        if (has_sizes && share_chart(c, first)) {
            chart_add(&plot, "old", c->handlers, c->before);
            chart_add(&plot, "new", c->handlers, c->after);
        }
    }
    if (!has_sizes) {
        chart_add_labelled(&plot, first->measure, 0, "old", first->before);
        chart_add_labelled(&plot, first->measure, 1, "new", first->after);
    }
    char *note = isfinite(first->after / first->before)
                     ? memory_format("%s: %s", first->name,
                                     percent_change(first->after / first->before).text)
                     : memory_format("%s", first->name);
    page_chart(report, memory_format("%s", first->chart), note, &plot);
    free(note);
}

/* Of sorted changes. A long list of those that pass would push the charts out of sight. */
static void show_changes(const comparison *self, page *report) {
    const change *all = self->changes.items;
    size_t shown = 0, count = self->changes.count;
    while (shown < count && all[shown].outcome >= OUTCOME_UNJUDGED) {
        shown++;
    }
    shown = shown == 0 || count - shown <= MOST_PASSES_SHOWN ? count : shown;
    table grid = tabulate_changes(all, shown);
    page_table(report, &grid, EVERYWHERE);
    if (shown < count) {
        grid = tabulate_changes(all + shown, count - shown);
        page_folded_table(report, memory_format("The other %zu figures, which pass", count - shown),
                          &grid, EVERYWHERE);
    }
}

void comparison_show(comparison *self, page *report) {
    sort_changes(self);
    page_enter(report, SECTION_CHANGES);
    if (self->changes.count > 0) {
        outcome worst = self->changes.items->outcome;
        bool passes = self->worst < OUTCOME_UNJUDGED;
        page_verdict(report,
                     passes                     ? TONE_GOOD
                     : worst < OUTCOME_UNJUDGED ? TONE_PLAIN
                                                : outcomes[worst].tone,
                     "%s", summarise(self));
    }
    for (const remark *r = self->remarks.items; r < ARRAY_END(self->remarks); r++) {
        if (r->outcome >= OUTCOME_UNJUDGED) {
            page_finding_with(
                report, outcomes[r->outcome].tone,
                memory_format("%s", r->outcome == OUTCOME_WORSE ? "A new fault" : "Not judged"),
                r->text, NULL, r->command);
            page_verdict(report, outcomes[r->outcome].tone, "%s", r->text);
        }
    }
    show_changes(self, report);
    for (size_t i = 0; i < self->remarks.count; i++) {
        if (self->remarks.items[i].outcome < OUTCOME_UNJUDGED) {
            page_note(report, "%s", self->remarks.items[i].text);
        }
    }
    page_enter(report, SECTION_FUNCTIONS);
    table culprits = tabulate_culprits(self);
    page_table(report, &culprits, EVERYWHERE);
    page_enter(report, SECTION_BOTH_RUNS);
    for (size_t i = 0; i < self->changes.count; i++) {
        const change *c = &self->changes.items[i];
        bool is_first = c->chart && (c->before > 0 || c->after > 0);
        for (const change *earlier = self->changes.items; is_first && earlier < c; earlier++) {
            is_first = !share_chart(earlier, c);
        }
        if (is_first) {
            chart_both_runs(self, c, report);
        }
    }
}
