#include "suite/suite.h"

#include "cli/json_put.h"
#include "support/sorting.h"

#include <math.h>
#include <string.h>

static bool has_figures(const benchmark *b) {
    return b->sample_count > 0 && !b->scene.error;
}

static double quantile(const double values[MAX_REPETITIONS], int count, double share) {
    double sorted[MAX_REPETITIONS];
    memcpy(sorted, values, sizeof sorted);
    return quantile_of(sorted, (size_t)count, share);
}

double benchmark_quantile(const benchmark *b, double share) {
    return has_figures(b) ? quantile(b->samples_ns, b->sample_count, share) : NAN;
}

double benchmark_core_trip_ns(const benchmark *b) {
    bool has_two_threads = has_figures(b) && b->core_trips_ns[0] > 0;
    return has_two_threads ? quantile(b->core_trips_ns, b->sample_count, 0.5) : NAN;
}

json_object *benchmark_push_json(json_object *array, const benchmark *b) {
    json_object *entry = push_row(array);
    put_text(entry, "name", b->name);
    put_text(entry, "workload", b->scene.workload->name);
    put_text(entry, "engine", b->subject->name);
    put_count(entry, "n", b->scene.count);
    return entry;
}

double benchmark_median(const benchmark *b) {
    return benchmark_quantile(b, 0.5);
}

double benchmark_ratio(const benchmark *b, const benchmark *other) {
    if (isnan(benchmark_core_trip_ns(b)) || isnan(benchmark_core_trip_ns(other))) {
        return benchmark_median(b) / benchmark_median(other);
    }
    double ratios[MAX_REPETITIONS] = {0};
    int count = 0;
    for (int round = 0; round < b->sample_count && round < other->sample_count; round++) {
        if (fabs(log2(b->core_trips_ns[round] / other->core_trips_ns[round])) < 1) {
            ratios[count++] = b->samples_ns[round] / other->samples_ns[round];
        }
    }
    return count > 0 ? quantile(ratios, count, 0.5) : NAN;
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

bool suite_outgrows_rival(const suite *s, const benchmark *b) {
    const double longest_ns = 5e9;
    const benchmark *nearest = NULL;
    for (const benchmark *other = s->benchmarks.items; other < ARRAY_END(s->benchmarks); other++) {
        if (other->subject == b->subject && other->scene.workload == b->scene.workload &&
            other->first_ns > 0 && other->scene.count < b->scene.count &&
            (!nearest || other->scene.count > nearest->scene.count)) {
            nearest = other;
        }
    }
    return b->subject->role == ROLE_RIVAL && nearest &&
           nearest->first_ns * pow((double)b->scene.count / nearest->scene.count, 2) > longest_ns;
}

double suite_call_ns(const suite *s) {
    return benchmark_median(s->unit) / (double)UNIT_HANDLERS;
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

bool benchmark_put_standing(json_object *entry, const benchmark *b) {
    static const char *const roles[] = {"engine", "classic", "empty", "floor",
                                        "index",  "peer",    "rival"};
    put_text(entry, "role", roles[b->subject->role]);
    if (b->scene.error) {
        put_text(entry, "error", b->scene.error);
    } else if (!benchmark_was_measured(b)) {
        put_text(entry, "skipped", b->scene.skipped ? b->scene.skipped : "interrupted");
    }
    return !b->scene.error && benchmark_was_measured(b);
}

bool benchmark_was_measured(const benchmark *b) {
    return b->sample_count > 0 || !isnan(b->instructions);
}

void benchmark_print_absence(const benchmark *b, FILE *out) {
    fprintf(out, "  %s: %s", b->scene.error ? "ERROR" : "skipped",
            b->scene.error ? b->scene.error : b->scene.skipped);
}

int suite_name_width(const suite *s) {
    size_t widest = 0;
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        size_t length = strlen(s->benchmarks.items[i].name);
        widest = length > widest ? length : widest;
    }
    return (int)widest;
}

benchmark *suite_find(const suite *s, const char *workload_name, uint32_t count) {
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        benchmark *b = &s->benchmarks.items[i];
        if (b->subject == s->subjects.items && benchmark_is(b, workload_name, count)) {
            return b;
        }
    }
    return NULL;
}
