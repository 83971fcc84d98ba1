/* A recording as the touch thread's source. */
#ifndef REPLAY_RECORDING_SOURCE_H
#define REPLAY_RECORDING_SOURCE_H

#include "source/source.h"

/* Decodes the whole file first, so that no reading falls in a timed run, and then loops it for
 * ever, with each device's range scaled to the screen. Fingers that are down at the end are
 * cancelled. `speed` is above 0, and 1 is the recording's own pace. Without `has_pointers` it
 * gives only the ids and points of touches. On failure it prints why and returns NULL. */
source *recording_source_open(const char *path, double speed, bool has_pointers);

#endif
