/* One run: each pair's stream into its engine and into an empty consumer, turn and turn about, so
 * that both meet the same noise. The engines' logs are judged between the turns. */
#ifndef STRESS_LOAD_RUN_H
#define STRESS_LOAD_RUN_H

#include "runs/subject.h"
#include "system/footprint.h"

/* Totals over all pairs. */
typedef struct load_result {
    double seconds;
    bool interrupted;
    uint32_t queue_capacity;
    tch_queue_stats counts;
    verdict judged; /* with the first finding of each rule */
    uint64_t violations;
    timings measured;
    histogram floor;
    footprint memory;       /* of a soak */
    ARRAY(tracer *) traces; /* one for each pair, if the run traces */
} load_result;

/* NULL if the run could not start; it has then printed why. */
load_result *load_run(const settings *run);
void load_result_free(load_result *result);

bool counts_add_up(const tch_queue_stats *counts);

/* No violation, no stuck finger, counts that add up, and flat memory in a soak. */
bool load_result_is_well(const load_result *result);

#endif
