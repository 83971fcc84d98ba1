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

/* For whole degrees of freedom the distribution is a finite series in cos²(angle). */
double student_tail(double t, size_t freedom) {
    double angle = atan(t / sqrt((double)freedom));
    double cosine = cos(angle);
    size_t odd = freedom % 2;
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t k = 2 + odd; k <= freedom; k += 2) {
        sum += term;
        term *= cosine * cosine * (double)(k - 1) / (double)k;
    }
    double within = odd ? (angle + sin(angle) * sum) * M_2_PI : sin(angle) * sum;
    return fmax(0, (1 - within) / 2);
}

double student_critical(double chance, size_t freedom) {
    double low = 0;
    double high = 1e9;
    for (int step = 0; step < 50; step++) {
        double middle = (low + high) / 2;
        *(student_tail(middle, freedom) > chance ? &low : &high) = middle;
    }
    return high;
}

double holm_threshold(double *p, size_t count, double alpha) {
    sort_ascending(p, count);
    double threshold = -1;
    for (size_t i = 0; i < count && p[i] <= alpha / (double)(count - i); i++) {
        threshold = p[i];
    }
    return threshold;
}
