#ifndef REPORTS_STATISTICS_H
#define REPORTS_STATISTICS_H

#include <stddef.h>

void sort_ascending(double *values, size_t count);

/* Sorts `values`, of which there is at least one. */
double median_of(double *values, size_t count);

/* The chance that Student's t, with `freedom` degrees of freedom (at least 1), exceeds `t`. */
double student_tail(double t, size_t freedom);

/* The t whose tail is `chance`, which is below a half. */
double student_critical(double chance, size_t freedom);

/* Holm's correction. Returns the p-value up to which those of `p` are significant, such that the
 * chance of any false alarm among them is at most `alpha`. Sorts `p`. */
double holm_threshold(double *p, size_t count, double alpha);

#endif
