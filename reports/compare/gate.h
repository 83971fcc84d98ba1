/* Decides which benchmarks really got slower between two runs on a noisy machine. */
#ifndef REPORTS_GATE_H
#define REPORTS_GATE_H

#include "support/memory.h"

#include <stdbool.h>

enum { GATE_MIN_REPETITIONS = 3 };

typedef ARRAY(double) sample_list;

typedef enum gate_role {
    GATE_SUBJECT, /* is judged */
    GATE_FLOOR,   /* runs none of the code under test, so its change is the machine's */
} gate_role;

typedef enum gate_outcome { GATE_SAME, GATE_SLOWER, GATE_FASTER } gate_outcome;

typedef struct gate_case {
    const char *name;
    gate_role role;
    sample_list before, after; /* at least GATE_MIN_REPETITIONS times each, all above zero */

    /* What gate_judge finds. Changes are ratios of time, net of the machine's. */
    double before_ns, after_ns;
    double change;
    double resolution; /* the smallest change that would have counted as slower */
    gate_outcome outcome;
} gate_case;

/* At least one case is a floor. A change counts if it is significant and beyond `tolerance` (0.1
 * for 10%). Sorts the samples. Returns how the machine's speed changed, as a ratio of time. */
double gate_judge(gate_case *cases, size_t count, double tolerance);

#endif
