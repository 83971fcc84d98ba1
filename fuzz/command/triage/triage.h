/* Turns what the search meets into findings: each is shrunk, and confirmed in new processes. */
#ifndef FUZZ_TRIAGE_H
#define FUZZ_TRIAGE_H

#include "command/findings/findings.h"

/* What may come to nothing, and so could use up the search's time. */
typedef enum doubt {
    DOUBT_ORDER,
    DOUBT_CALLBACKS,
    DOUBT_DEATH,
    DOUBT_RULE,
    DOUBT_GROWTH,
    DOUBT_COUNT,
} doubt;

enum { GROWTHS_REMEMBERED = 8191 };

/* One thread's. Fill in the first five fields and zero the rest. */
typedef struct triage {
    trial whole;  /* runs a scenario as it stands */
    trial search; /* where the scripts were met: the same, or after the scene */
    findings *found;
    uint64_t start_ns;         /* of the run */
    uint64_t paced_start_ns;   /* of the job, by its pace, as are the other times */
    uint64_t scene_ns;         /* that the scene takes */
    bool insists;              /* on looking into every doubt */
    uint64_t fruitful_ns;      /* spent on findings */
    uint64_t all_fruitless_ns; /* and on doubts that were none */

    uint64_t fruitless_ns[DOUBT_COUNT];
    bool rests[DOUBT_COUNT];
    bool growth_examined[GROWTHS_REMEMBERED];
    unsigned shared_growths;
} triage;

typedef enum judgement {
    JUDGED,
    UNSTEADY, /* the builds differed, and were shown not to do so steadily */
    /* A doubt was left for lack of time. Until there is a new finding, only growth of the heap is.
     */
    UNEXAMINED,
} judgement;

/* `old` is NULL without --against. */
judgement triage_outcome(triage *self, const char *script, const outcome *now, const outcome *old);

void triage_death(triage *self, const char *script, const symptom *death);

#endif
