/* What it means for a scenario to fail, and whether another fails in that way. Each is tried in a
 * process of its own. */
#ifndef SHRINK_FAILURE_H
#define SHRINK_FAILURE_H

#include "scenario/runner.h"

/* With neither `shows` nor `test`, it is a broken rule, or the engine's crash, exit or hang. */
typedef struct failure {
    const char *engine;
    char *const *shows;   /* texts that the trace has, in this order; it ends in NULL */
    const char *test;     /* a shell command that fails */
    uint64_t deadline_ns; /* of the shrinking */

    char *description; /* of what failure_find found; failures are the same if theirs are */
    size_t trials;

    /* The rest is private. */
    struct trial_report *report;
    char *candidate_path;
    rule broken;
} failure;

/* Prints why and returns false if the text does not fail. */
bool failure_find(failure *self, const char *name, const char *text);

/* For shrink_tests. */
bool failure_recurs(void *self, const char *candidate);

void failure_free(failure *self);

#endif
