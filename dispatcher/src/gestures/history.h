/* A finger's recent samples, and the velocity that they give. */
#ifndef TCHI_HISTORY_H
#define TCHI_HISTORY_H

#include "../base/geometry.h"

enum {
    HISTORY_SAMPLES = 16,
    SAMPLE_SPACING_MS = 4, /* so the ring spans the window, however fast the panel is */
    WINDOW_MS = 60,
    PAUSE_MS = 40,
};

/* The spans above, in the caller's ticks. */
typedef struct tempo {
    uint64_t ticks_per_second, spacing, window, pause;
} tempo;

/* Each place in the ring keeps the last sample of one spacing. */
typedef struct history {
    uint64_t opened; /* when the latest place got its first sample */
    uint32_t latest; /* counts places, so it is also how many lie before that one */
    tch_sample ring[HISTORY_SAMPLES];
} history;

INLINE uint64_t ticks_in(uint64_t ticks_per_second, uint32_t ms) {
    return ticks_per_second * ms / 1000;
}

INLINE bool same_point(tch_point a, tch_point b) {
    return a.x == b.x && a.y == b.y;
}

INLINE void history_start(history *past, const tempo *beat, tch_sample first) {
    past->opened = first.time - beat->spacing;
    past->latest = 0;
    past->ring[0] = first;
}

INLINE const tch_sample *history_latest(const history *past) {
    return &past->ring[past->latest % HISTORY_SAMPLES];
}

/* Give it only samples that have moved: a lift mostly repeats the last point, and is no slowing. */
INLINE void history_add(history *past, const tempo *beat, tch_sample sample) {
    if (sample.time - past->opened >= beat->spacing) {
        past->opened = sample.time;
        past->latest++;
    }
    past->ring[past->latest % HISTORY_SAMPLES] = sample;
}

/* In units a second. */
fine_point tchi_history_velocity(const history *past, const tempo *beat, uint64_t now);

#endif
