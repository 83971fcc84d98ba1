/* One core's share of the search: a worker for each build, which take turns at a batch. */
#ifndef FUZZ_JOB_H
#define FUZZ_JOB_H

#include "command/search/corpus.h"
#include "command/search/hazards.h"
#include "command/triage/triage.h"

#include <stdatomic.h>

typedef struct tally {
    _Atomic uint64_t executions;
    _Atomic uint64_t judged;               /* to their end */
    _Atomic uint64_t cut_short;            /* by a death, or by a fault that ends the judging */
    _Atomic uint64_t unsteady, unexamined; /* as in a judgement */
    _Atomic uint64_t callbacks;            /* in those that were judged */
} tally;

/* What all jobs share. */
typedef struct job_setting {
    build builds[SIDE_COUNT]; /* the old one's engine may be NULL */
    corpus *kept;
    findings *found;
    tally *counts;
    bool checks, is_repeatable;
    double timeout_seconds;
    uint64_t start_ns;

    /* These are set before job_take_scene. */
    build staged_builds[SIDE_COUNT];
    uint64_t scene_ns, scene_work;
} job_setting;

typedef struct attempt {
    char *text; /* the job takes it over */
    uint64_t work_limit;
    member parent;
    bool is_stored;
    bool stands_alone; /* it is no start for the inputs that follow a scene */

    /* The job fills these in. */
    member kept;
    bool leaves_standing;
    fate fates[SIDE_COUNT];
    outcome outcomes[SIDE_COUNT];
    symptom *death;
    uint64_t ns;
} attempt;

typedef struct crew {
    worker sides[SIDE_COUNT], second_old;
} crew;

typedef struct job {
    const job_setting *setting;
    station stations[SIDE_COUNT];
    crew whole, staged;
    crew *searching; /* one of those */
    pace clock;
    rng random;
    triage judge;
    hazards known;
    attempt batch[BATCH_MAX];
    uint32_t count;
    size_t bytes;
    uint64_t added;      /* ever */
    double forgot_at_ns; /* of useful time */
} job;

job *job_create(const job_setting *setting, uint64_t seed);
void job_destroy(job *self);

/* From now on each attempt runs after the scene. */
void job_take_scene(job *self);

/* False once the batch is full. It holds about as much as runs in a fiftieth of a second. */
bool job_has_room(const job *self);
void job_add(job *self, attempt added);

/* Runs and judges the batch, and empties it. What it learned of each attempt stays in `batch` until
 * the next add. An attempt that the engine has not finished by the deadline is dropped; 0 is none.
 */
void job_run(job *self, uint64_t deadline_ns);

#endif
