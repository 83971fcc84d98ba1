/* The speed and memory goals, and whether a run meets them. They apply to the library and to
 * plug-ins, never to a baseline. */
#ifndef BENCH_GOALS_H
#define BENCH_GOALS_H

#include "suite.h"

enum { MAX_GOALS = 3 }; /* for one benchmark */

typedef enum verdict { VERDICT_MET, VERDICT_MISSED, VERDICT_UNKNOWN } verdict;
extern const char *const verdict_names[];

typedef struct judgement {
    char goal[64]; /* "at most 45 calls" */
    const char *unit;
    double value; /* NaN if it or its reference was not measured */
    double limit;
    bool at_least;
    verdict verdict;
} judgement;

/* Returns how many goals `b` has. */
size_t goals_judge(const suite *s, const benchmark *b, judgement out[MAX_GOALS]);

/* Whether a goal of `b` is relative to `other`. */
bool goals_refer_to(const benchmark *b, const benchmark *other);

#endif
