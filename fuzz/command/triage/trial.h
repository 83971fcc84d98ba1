/* The workers on which one thread runs scenarios: the engine's and, with --against, the old
 * build's. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "command/workers/worker.h"
#include "support/rng.h"

typedef struct trial {
    worker *now, *old; /* `old` may be NULL */
    /* Another process of the old build, which shows at once if its processes disagree. */
    worker *second_old;
    uint32_t deeds; /* of every run */
    double timeout_seconds;
    task terms; /* of every run, but for its text */
    rng random;
} trial;

/* Runs one scenario on one of them. *made is zero unless it is done. */
fate trial_run(trial *self, worker *on, const char *script, uint32_t deeds, outcome *made);

/* worker_renew, worker_settle and worker_forget, for both builds. */
void trial_renew(trial *self, bool whole_stacks);
void trial_settle(trial *self);
void trial_forget(trial *self);

#endif
