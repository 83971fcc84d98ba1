/* Keeps the dispatch target running, and passes what it finds to the findings. */
#ifndef FUZZ_SEARCH_H
#define FUZZ_SEARCH_H

#include "command/findings.h"
#include "support/memory.h"

typedef struct search_plan {
    char *program; /* the dispatch target */
    char *corpus;  /* a directory, which grows */
    char *seeds;   /* another, only read; optional */
    double seconds;
    uint32_t seed;
} search_plan;

typedef struct search_point {
    double seconds;
    uint64_t executions, edges;
} search_point;

typedef struct search_result {
    search_point end;
    uint64_t cut_short;
    ARRAY(search_point) timeline;
} search_result;

/* False, after printing why, if the target could not run. The caller frees the timeline. */
bool search_run(const search_plan *plan, findings *found, search_result *result);

static inline double search_cut_short_share(const search_result *result) {
    return result->cut_short ? (double)result->cut_short / (double)result->end.executions : 0;
}

static inline double search_rate(const search_result *result) {
    return result->end.seconds > 0 ? (double)result->end.executions / result->end.seconds : 0;
}

#endif
