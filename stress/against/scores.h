/* The verdicts of `stress --against`, from the figures that the two builds give. */
#ifndef STRESS_AGAINST_SCORES_H
#define STRESS_AGAINST_SCORES_H

#include "paired/series.h"

enum { LATENCY_P50, DISPATCH_P50, DISPATCH_P99, LATENCY_P99, DROPPED, MEASURES, MEDIANS = 2 };

/* Of one build, in a turn or in a whole round. */
typedef struct figures {
    double of[MEASURES], produced;
} figures;

typedef struct scores {
    series changes[MEASURES];
    double shown[MEASURES][SIDES];      /* the lowest p99 of latency, and all drops */
    ARRAY(double) turn_ratios[MEDIANS]; /* in the present round */
} scores;

/* `tolerance` is that of the medians, as a share. */
scores scores_begin(double tolerance);
void scores_free(scores *self);

/* Only the medians of a turn count, and only if both builds delivered something. */
void scores_add_turn(scores *self, const figures *now, const figures *old);
void scores_add_round(scores *self, const figures *now, const figures *old);

/* Whether another round could change the verdict. */
bool scores_are_in_doubt(const scores *self);

/* Appends a row for each measure. */
void scores_put_json(scores *self, json_object *rows);

#endif
