#ifndef SUPPORT_SORTING_H
#define SUPPORT_SORTING_H

#include <stddef.h>

/* For qsort: of two doubles. */
int ascending(const void *left, const void *right);

void sort_ascending(double *values, size_t count);

/* These sort `values`, of which there is at least one. `share` is from 0 to 1. */
double quantile_of(double *values, size_t count, double share);
double median_of(double *values, size_t count);

#endif
