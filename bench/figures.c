#include "suite.h"

#include <math.h>
#include <string.h>

static bool has_figures(const benchmark *b) {
    return b && b->sample_count > 0 && !b->scene.error;
}

double benchmark_quantile(const benchmark *b, double share) {
    if (!has_figures(b)) {
        return NAN;
    }
    double rank = share * (b->sample_count - 1);
    double below = b->samples_ns[(int)floor(rank)];
    return below + (b->samples_ns[(int)ceil(rank)] - below) * (rank - floor(rank));
}

double benchmark_median(const benchmark *b) {
    return benchmark_quantile(b, 0.5);
}

double benchmark_spread(const benchmark *b) {
    if (b->sample_count < 2) {
        return NAN;
    }
    return (benchmark_quantile(b, 0.75) - benchmark_quantile(b, 0.25)) / benchmark_median(b);
}

double benchmark_allocations(const benchmark *b) {
    return has_figures(b) ? b->allocations / ((double)b->iterations * b->sample_count) : NAN;
}

bool benchmark_is(const benchmark *b, const char *workload_name, uint32_t count) {
    return b->scene.count == count && strcmp(b->scene.workload->name, workload_name) == 0;
}

double suite_call_ns(const suite *s) {
    return benchmark_median(s->unit) / UNIT_HANDLERS;
}

double suite_calls(const suite *s, const benchmark *b) {
    return benchmark_median(b) / suite_call_ns(s);
}

double suite_speedup(const suite *s, const benchmark *b) {
    for (size_t i = 0; b->subject->role == ROLE_ENGINE && i < s->benchmarks.count; i++) {
        const benchmark *other = &s->benchmarks.items[i];
        if (other->subject->role == ROLE_CLASSIC &&
            benchmark_is(other, b->scene.workload->name, b->scene.count)) {
            return benchmark_median(other) / benchmark_median(b);
        }
    }
    return NAN;
}
