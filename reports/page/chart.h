/* A chart's data. The page holds it once, as a table, from which its script draws. */
#ifndef REPORTS_CHART_H
#define REPORTS_CHART_H

#include "page/table.h"

typedef enum chart_shape {
    CHART_LOG_LOG, /* lines over a logarithmic x and y */
    CHART_LINEAR,  /* lines over a linear x, and a y from zero */
    CHART_STEPS,   /* lines over evenly spaced labels, and a logarithmic y */
    CHART_BARS,    /* a bar for each label, from zero */
} chart_shape;

typedef struct chart_point {
    size_t series;
    double x, y;
    char *label;
} chart_point;

typedef struct chart {
    chart_shape shape;
    const char *x_title, *y_title;
    unit x_unit, y_unit;
    ARRAY(char *) series;
    ARRAY(chart_point) points;
} chart;

/* A series has one point at each x. One that is not finite is left out. */
void chart_add(chart *plot, const char *series, double x, double y);

/* For the shapes with labels, which are shown in the order of their `place`. */
void chart_add_labelled(chart *plot, const char *series, double place, const char *label, double y);

/* `name`, followed by `source` if a series has that name already. Free it. */
char *chart_series_name(const chart *plot, const char *name, const char *source);

/* Writes a <figure>, and frees the data. A chart with no point writes nothing. */
void chart_finish(chart *plot, FILE *out, const char *title, const char *note);

#endif
