#include "results/statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_ascending(double *values, size_t count) {
    if (count > 1) {
        qsort(values, count, sizeof *values, ascending);
    }
}

double median_of(double *values, size_t count) {
    sort_ascending(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double heavy_tail(double t) {
    double angle = atan(t / sqrt(3));
    return fmax(0, 0.5 - (angle + sin(angle) * cos(angle)) * M_1_PI);
}

double holm_threshold(double *p, size_t count, double alpha) {
    sort_ascending(p, count);
    double threshold = -1;
    for (size_t i = 0; i < count && p[i] <= alpha / (double)(count - i); i++) {
        threshold = p[i];
    }
    return threshold;
}
