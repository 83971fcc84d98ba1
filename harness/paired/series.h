/* One figure of two builds, measured in rounds until the verdict is sure. Each round has new
 * processes, so rounds are independent even of the luck of addresses. */
#ifndef PAIRED_SERIES_H
#define PAIRED_SERIES_H

#include "support/memory.h"

#include <json-c/json.h>
#include <stdbool.h>
#include <stdint.h>

enum { FIRST_ROUNDS = 7 };
enum { NEW, OLD, SIDES }; /* the two builds, in their order among a command's engines */

/* The defaults of --tolerance and --patience, and the least margin that noise allows. */
#define USUAL_TOLERANCE_PERCENT 2.5
#define USUAL_PATIENCE_SECONDS 120
#define LEAST_MARGIN 0.025

typedef enum series_verdict {
    SERIES_UNCLEAR,
    SERIES_SAME,
    SERIES_BETTER,
    SERIES_WORSE
} series_verdict;

/* Fill in the first two fields, as shares, and zero the rest. A change of `tolerance + margin` is
 * caught 19 times in 20, and one of `tolerance - margin` next to never. */
typedef struct series {
    double tolerance, margin;
    ARRAY(double) olds, log_ratios;
    series_verdict verdict;
} series;

/* Adds a round, in which NEW's figure was `ratio` times OLD's. */
void series_add(series *self, double old, double ratio);
void series_free(series *self);

/* Adds `rounds` and `verdict` and, if there was a round, `old`, `new`, `ratio` and `tolerance`.
 * With enough rounds for a verdict, `low` and `high` are the ratio's 95% interval. */
void series_put_json(series *self, json_object *row);

/* Whether a run goes on to another round. `doubts_began_ns` starts as 0. */
bool series_has_time(size_t rounds, uint64_t *doubts_began_ns, double seconds_for_doubts);

#endif
