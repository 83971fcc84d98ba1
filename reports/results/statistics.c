#include "results/statistics.h"

#include <math.h>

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
