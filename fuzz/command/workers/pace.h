/* The clock by which one job shares out its time. A run that must repeat exactly cannot use the
 * real one, so there each thing that a worker does adds a fixed amount instead. */
#ifndef FUZZ_PACE_H
#define FUZZ_PACE_H

#include "support/clock.h"

#include <stdbool.h>

typedef struct pace {
    bool is_nominal;
    uint64_t nominal_ns;
} pace;

static inline uint64_t pace_now_ns(const pace *clock) {
    return clock->is_nominal ? clock->nominal_ns : clock_now_ns();
}

#endif
