#include "support/sorting.h"

#include <math.h>
#include <stdlib.h>

int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_ascending(double *values, size_t count) {
    if (count > 1) {
        qsort(values, count, sizeof *values, ascending);
    }
}

double quantile_of(double *values, size_t count, double share) {
    sort_ascending(values, count);
    double rank = share * (double)(count - 1);
    double below = values[(size_t)floor(rank)];
    double above = values[(size_t)ceil(rank)];
    return below == above ? below : below + (above - below) * (rank - floor(rank));
}

double median_of(double *values, size_t count) {
    return quantile_of(values, count, 0.5);
}
