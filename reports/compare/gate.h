/* Decides which benchmarks really got slower between two runs on a noisy machine. docs/reports.md
 * explains the test. */
#ifndef REPORTS_GATE_H
#define REPORTS_GATE_H

#include "support/memory.h"

#include <stdbool.h>

enum { GATE_MIN_REPETITIONS = 3 };

typedef ARRAY(double) sample_list;

typedef enum gate_role {
    GATE_SUBJECT, /* is judged */
    GATE_FLOOR,   /* runs none of the code under test, so its change is the machine's */
    GATE_PEER,    /* the same, but only for its own workload, where it replaces the floors */
} gate_role;

typedef enum gate_outcome {
    GATE_SAME,
    GATE_SUSPECT, /* would count as slower if it were the only benchmark */
    GATE_SLOWER,
    GATE_FASTER
} gate_outcome;

typedef struct gate_case {
    const char *name, *workload, *engine;
    gate_role role;
    bool shares_luck; /* with the other sizes of its workload, so their agreement proves nothing */
    sample_list before, after; /* at least GATE_MIN_REPETITIONS times each, all above zero */

    /* What gate_judge finds. */
    double before_ns, after_ns;
    double change; /* the logarithm of the ratio of times; for a subject, net of the machine's */
    double noise;  /* the scale of the error in `change` */
    gate_outcome outcome;
} gate_case;

/* Both are ratios of time. */
typedef struct gate_summary {
    double machine;    /* how the floors changed */
    double resolution; /* the least slowdown of a typical workload that would have counted */
} gate_summary;

/* `cases` hold at least one subject and one floor. A change counts if it is significant, and beyond
 * `tolerance` (0.1 for 10%). Sorts the samples. */
gate_summary gate_judge(gate_case *cases, size_t count, double tolerance);

#endif
