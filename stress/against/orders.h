/* What a round asks of the process that runs one build, and what it hears back. */
#ifndef STRESS_AGAINST_ORDERS_H
#define STRESS_AGAINST_ORDERS_H

#include "against/scores.h"

#include <limits.h>

typedef struct order {
    uint64_t side, seed;
} order;

/* The first order starts a run, and each further one gives it a turn. Until the run is over, an
 * answer has only the medians of the last turn, which are 0 if it delivered nothing. */
typedef struct answer {
    bool is_over, has_run;
    figures measured;
    char rule[64], message[1024], scenario[PATH_MAX], reproduce[2 * PATH_MAX]; /* of a fault */
} answer;

#endif
