#include "page/chart.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t place_of(const chart *plot, const char *series) {
    size_t i = 0;
    while (i < plot->series.count && strcmp(plot->series.items[i], series) != 0) {
        i++;
    }
    return i;
}

char *chart_series_name(const chart *plot, const char *name, const char *source) {
    return place_of(plot, name) < plot->series.count ? memory_format("%s (%s)", name, source)
                                                     : memory_format("%s", name);
}

static size_t series_named(chart *plot, const char *series) {
    size_t place = place_of(plot, series);
    if (place == plot->series.count) {
        *ARRAY_PUSH(plot->series) = memory_format("%s", series);
    }
    return place;
}

void chart_add_labelled(chart *plot, const char *series, double place, const char *label,
                        double y) {
    if (isfinite(place) && isfinite(y)) {
        *ARRAY_PUSH(plot->points) =
            (chart_point){series_named(plot, series), place, y, memory_format("%s", label)};
    }
}

void chart_add(chart *plot, const char *series, double x, double y) {
    chart_add_labelled(plot, series, x, SHOW(x, plot->x_unit), y);
}

static int by_x(const void *left, const void *right) {
    double a = ((const chart_point *)left)->x;
    double b = ((const chart_point *)right)->x;
    return (a > b) - (a < b);
}

/* A row for each x, and a column for each series. */
static table tabulate(chart *plot) {
    table grid = {0};
    table_column(&grid, plot->x_title, plot->shape == CHART_LOG_LOG || plot->shape == CHART_LINEAR);
    for (size_t i = 0; i < plot->series.count; i++) {
        table_column(&grid, plot->series.items[i], true);
    }
    const chart_point *points = plot->points.items;
    qsort(plot->points.items, plot->points.count, sizeof *points, by_x);
    for (size_t first = 0, end = 0; first < plot->points.count; first = end) {
        while (end < plot->points.count && points[end].x == points[first].x) {
            end++;
        }
        table_text(&grid, "%s", points[first].label);
        grid.cells.items[grid.cells.count - 1].value = points[first].x;
        for (size_t series = 0; series < plot->series.count; series++) {
            double y = NAN;
            for (size_t i = first; i < end; i++) {
                y = points[i].series == series ? points[i].y : y;
            }
            table_value(&grid, y, plot->y_unit);
        }
    }
    return grid;
}

static void write_figure(chart *plot, FILE *out, const char *title, const char *note) {
    static const char *const shapes[] = {"log-log", "linear", "steps", "bars"};
    static const char *const units[] = {"count", "number", "time", "bytes",
                                        "rate",  "ratio",  "share"};
    fprintf(out, "<figure data-shape=\"%s\" data-x-unit=\"%s\" data-y-unit=\"%s\" data-y-title=\"",
            shapes[plot->shape], units[plot->x_unit], units[plot->y_unit]);
    write_html(out, plot->y_title);
    fputs("\" data-title=\"", out);
    write_html(out, title);
    fputs("\"><figcaption>", out);
    write_element(out, "h4", title);
    write_element(out, "p", note);
    fputs("</figcaption>\n<details open><summary>Table</summary>", out);
    table grid = tabulate(plot);
    table_write_html(&grid, out);
    table_free(&grid);
    fputs("</details></figure>\n", out);
}

void chart_finish(chart *plot, FILE *out, const char *title, const char *note) {
    if (plot->points.count > 0) {
        write_figure(plot, out, title, note);
    }
    for (size_t i = 0; i < plot->points.count; i++) {
        free(plot->points.items[i].label);
    }
    for (size_t i = 0; i < plot->series.count; i++) {
        free(plot->series.items[i]);
    }
    free(plot->points.items);
    free(plot->series.items);
}
