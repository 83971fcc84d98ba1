/* The benchmarks of one run, and what was measured of each. */
#ifndef BENCH_SUITE_H
#define BENCH_SUITE_H

#include "guard/guard.h"
#include "support/memory.h"
#include "workloads/workload.h"

#include <json-c/json.h>
#include <regex.h>
#include <stdio.h>

enum { MAX_REPETITIONS = 9, UNIT_HANDLERS = 1000 };

typedef enum role {
    ROLE_ENGINE,
    ROLE_CLASSIC,
    ROLE_EMPTY,
    ROLE_FLOOR,
    ROLE_INDEX,
    ROLE_PEER,
    ROLE_RIVAL
} role;

/* The middle part of a benchmark's name. */
typedef struct subject {
    char *name;
    role role;
    const tch_engine *engine;
    const struct queue_kind *queue;
    const struct index_peer *index;
    inputs *fitted; /* NULL if the suite's own will do */
} subject;

/* How much time a run gives to each benchmark. */
typedef struct pace {
    int repetitions;
    uint64_t repetition_ns;
    uint64_t warm_iterations; /* at least, unless they would pass the limit */
    uint64_t warm_limit_ns;
    uint64_t setup_limit_ns;
    uint64_t patience_ns; /* once its repetitions have taken this long, the rest are left out */
} pace;

extern const pace pace_full, pace_quick, pace_counted;

typedef struct latency {
    uint64_t samples, p50_ns, p99_ns, max_ns;
} latency;

/* A figure that was not measured is NaN. */
typedef struct benchmark {
    char *name;
    const subject *subject;
    scene scene; /* says which workload and N, and any error or reason for a skip */
    bool selected;

    guard_site site;
    bool is_open, is_ready;
    bool is_cold; /* its warm-up was cut short */
    int visits;
    uint64_t iterations; /* in each repetition */
    uint64_t spent_ns;
    double first_ns;    /* of the warm-up's first batch */
    double allocations; /* in all repetitions */

    double samples_ns[MAX_REPETITIONS]; /* an iteration, in each round */
    double core_trips_ns[MAX_REPETITIONS];
    int sample_count;
    double bytes_per_handler;
    double instructions; /* an iteration */
    latency latency;
} benchmark;

typedef struct suite {
    const pace *pace;
    inputs *inputs;
    ARRAY(subject) subjects;
    ARRAY(benchmark) benchmarks; /* in table order */
    benchmark *unit;             /* broadcast/floor/1000 */
    uint64_t clock_ns;           /* what a reading of the clock adds to a time */
    size_t visits;
    bool for_goals, counts;
} suite;

typedef struct suite_options {
    const pace *pace;
    uint64_t seed;
    const tch_engine *const *engines;
    size_t engine_count;
    const tch_engine *const *rivals; /* timed for comparison, on the main workloads only */
    size_t rival_count;
    const uint32_t *sizes;
    size_t size_count;
    const char *filter;            /* optional */
    const struct scenario *script; /* optional; its one size is its number of events */
    bool for_goals;                /* only what the library's goals need */
    bool counts;                   /* instructions, in place of time */
} suite_options;

static inline const method *method_of(const benchmark *b) {
    return b->scene.workload->method;
}

/* ---- plan.c ---- */

/* Chooses the benchmarks that the options name, those that their goals refer to, and the unit. On
 * failure it prints why. Call suite_free either way. */
bool suite_plan(suite *s, const suite_options *options);
void suite_free(suite *s);

/* NULL matches everything. On failure it prints why; otherwise call regfree. */
bool suite_compile_filter(regex_t *pattern, const char *filter);

/* ---- timed/measure.c ---- */

/* Runs the suite, or as much as comes before an interrupt. Returns Google Benchmark's JSON, for the
 * caller to free. */
char *suite_measure(suite *s);

/* ---- figures.c ---- */

double benchmark_quantile(const benchmark *b, double share);
double benchmark_median(const benchmark *b);
double benchmark_spread(const benchmark *b);      /* interquartile range over median */
double benchmark_allocations(const benchmark *b); /* an iteration */

/* The median round trip between its two threads' cores. NaN if it has one thread. */
double benchmark_core_trip_ns(const benchmark *b);

/* How many times as long as `other` it takes. A host can move two threads' cores apart in mid-run,
 * so those are compared round by round, where their distances were within a factor of two. */
double benchmark_ratio(const benchmark *b, const benchmark *other);

/* Appends an object that names the benchmark, and returns it. */
json_object *benchmark_push_json(json_object *array, const benchmark *b);
/* Adds its role. Returns whether it has figures, and adds why not. */
bool benchmark_put_standing(json_object *entry, const benchmark *b);
bool benchmark_was_measured(const benchmark *b);
void benchmark_print_absence(const benchmark *b, FILE *out);

int suite_name_width(const suite *s);
/* Of the first engine; NULL if there is none. */
benchmark *suite_find(const suite *s, const char *workload_name, uint32_t count);

/* Whether `b` has this workload and N. */
bool benchmark_is(const benchmark *b, const char *workload_name, uint32_t count);

/* A toolkit may build its index at the first tap, in a time that grows with the square of N. True
 * if `b` is a rival's, and a smaller N shows that such a tap could be taken for a hang. */
bool suite_outgrows_rival(const suite *s, const benchmark *b);

double suite_call_ns(const suite *s);
double suite_calls(const suite *s, const benchmark *b);
double suite_speedup(const suite *s, const benchmark *b); /* over classic */

#endif
