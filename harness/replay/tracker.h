/* Turns each frame's fingers into touch events, and keeps the recording's figures. */
#ifndef REPLAY_TRACKER_H
#define REPLAY_TRACKER_H

#include "replay/evdev.h"
#include "replay/recording.h"

typedef struct tracked {
    finger finger;
    uint32_t id; /* 0 while its began waits for a position */
} tracked;

/* One device's fingers. Zero, with `device` set, is the start. */
typedef struct tracked_list {
    uint32_t device;
    const char *protocol;
    uint32_t count;
    tracked items[TCH_MAX_CONTACTS];
} tracked_list;

/* Zero, with the three pointers set, is the start. */
typedef struct tracker {
    const recording_options *options;
    recording *found;
    const lines *in;
    uint64_t file_us; /* the latest timestamp */
    uint32_t down;    /* begun, on all devices */
    bool stopped;     /* by the callback */
    uint32_t batch_count;
    tch_contact batch[TCH_MAX_CONTACTS];
} tracker;

/* Sends ended, moved and began, in that order. `time_us` may be NO_TIME. */
void tracker_frame(tracker *all, tracked_list *list, const finger_list *down, uint64_t time_us);

void tracker_cancel(tracker *all, tracked_list *list);

/* Drops the fingers of which nothing has been sent. */
void tracker_drop_waiting(tracked_list *list);

#endif
