/* The whole search. It replays the known and the earlier findings, and then the seeds; in the time
 * that is left, each job runs the stored corpus and then mutations. */
#ifndef FUZZ_SEARCH_H
#define FUZZ_SEARCH_H

#include "command/findings/findings.h"
#include "command/search/inputs.h"

typedef struct search_plan {
    const char *program; /* the sanitized twin */
    const char *corpus;  /* a folder, which grows */
    const input *scene;  /* may be NULL */
    input_list seeds;
    bool checks, fails_fast;
    double seconds, timeout_seconds;
    uint64_t executions; /* after the seeds; 0: as many as there is time for */
    uint32_t seed, jobs;
} search_plan;

typedef struct search_point {
    double seconds;
    uint64_t executions, edges;
} search_point;

typedef struct engine_facts {
    char name[256];
    tch_rules rules;
    bool instrumented;
} engine_facts;

typedef struct search_result {
    engine_facts engine, against;
    search_point end;
    uint64_t judged, cut_short, unsteady, unexamined, callbacks; /* as in a tally */
    size_t corpus_inputs;
    bool left_unjudged; /* a known finding or the scene, as has been printed */
    ARRAY(search_point) timeline;
} search_result;

typedef struct search search;

/* Loads the engines, and fills in their facts. NULL, after printing why, if one cannot be loaded.
 * The arguments must outlive the search, and the caller frees the timeline. */
search *search_open(const search_plan *plan, findings *found, search_result *result);
void search_run(search *self, FILE *log);
void search_close(search *self);

static inline double search_share(const search_result *result, uint64_t executions) {
    return executions ? (double)executions / (double)result->end.executions : 0;
}

static inline double search_rate(const search_result *result) {
    return result->end.seconds > 0 ? (double)result->end.executions / result->end.seconds : 0;
}

#endif
