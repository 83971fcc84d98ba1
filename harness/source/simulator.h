/* A seeded touch panel. In each scan every finger gives one sample: it lands, moves or lifts. The
 * samples of one phase form one event. Gestures last a number of scans, so the rate changes only
 * when events are due. */
#ifndef SOURCE_SIMULATOR_H
#define SOURCE_SIMULATOR_H

#include "source/source.h"

typedef struct simulator_config {
    uint64_t seed;
    double rate_hz;   /* scans a second; 0: everything is due at once */
    uint32_t fingers; /* 1 to TCH_MAX_TOUCHES */
    bool hostile;     /* also lose ends, repeat ids within an event, and cancel all in storms */
} simulator_config;

source *simulator_create(const simulator_config *config);

#endif
