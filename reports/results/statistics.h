#ifndef REPORTS_STATISTICS_H
#define REPORTS_STATISTICS_H

#include "support/sorting.h"

/* The chance that Student's t with three degrees of freedom exceeds `t`. */
double heavy_tail(double t);

/* Holm's correction. Returns the p-value up to which those of `p` are significant, such that the
 * chance of any false alarm among them is at most `alpha`. Sorts `p`. */
double holm_threshold(double *p, size_t count, double alpha);

#endif
