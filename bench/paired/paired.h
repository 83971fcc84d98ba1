/* `bench --against`: two builds, each in a process of its own, take turns with the same input. */
#ifndef BENCH_PAIRED_H
#define BENCH_PAIRED_H

#include "paired/series.h"
#include "suite/suite.h"

/* One workload at one size. */
typedef struct match {
    benchmark *sides[SIDES]; /* NULL for a build that cannot run it */
    series times;            /* of the usual turn */
    series totals; /* processor time of all turns: coarser, but it has the costs that most escape */
} match;

static inline const benchmark *match_benchmark(const match *m) {
    return m->sides[m->sides[NEW] ? NEW : OLD];
}

bool match_is_sound(const match *m);
bool match_doubts_totals(const match *m);

typedef struct contest {
    suite suites[SIDES];
    ARRAY(match) matches;
    size_t left_out; /* noisy benchmarks that no filter asked for */
    bool was_cut_short;
} contest;

/* `wanted` has the two engines. Prints why on failure. Call contest_free either way. */
bool contest_plan(contest *self, const suite_options *wanted, double tolerance);
void contest_free(contest *self);

/* Adds what the plan and the rounds have found to a described result. */
void contest_put_json(contest *self, json_object *result);

/* ---- rounds.c ---- */

void contest_run(contest *self, double seconds_for_doubts, int argc, const char **argv);

#endif
