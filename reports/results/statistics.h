#ifndef REPORTS_STATISTICS_H
#define REPORTS_STATISTICS_H

#include <stddef.h>

void sort_ascending(double *values, size_t count);

/* Sorts `values`, of which there is at least one. */
double median_of(double *values, size_t count);

/* The chance that Student's t with three degrees of freedom exceeds `t`. */
double heavy_tail(double t);

/* Holm's correction. Returns the p-value up to which those of `p` are significant, such that the
 * chance of any false alarm among them is at most `alpha`. Sorts `p`. */
double holm_threshold(double *p, size_t count, double alpha);

#endif
