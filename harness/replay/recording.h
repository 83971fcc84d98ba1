/* Streams a recording of kernel input events as touch events; docs/replay.md has the formats.
 * Nothing here prints, and recordings that are read side by side share nothing. */
#ifndef REPLAY_RECORDING_H
#define REPLAY_RECORDING_H

#include "support/lines.h"

#include <touchstone/pointers.h>

enum {
    RECORDING_MAX_DEVICES = 128,
    RECORDING_SKIPPED_KEPT = 5,
    RECORDING_TEXT_SIZE = 100,          /* longer names and lines are cut */
    RECORDING_FRAME_US = 1000000 / 120, /* where a file has no timestamps */
};

/* Events are well formed: an id begins once, may move, and then ends or is cancelled, at the latest
 * when the file ends. A device's hover has the id 0, and is gone by then too. Ids fit an int and
 * are not shared between devices, points are raw device units, and time never decreases. */
typedef struct recording_event {
    /* Its arrays are valid during the call. Its device is recording_device.number, and its time is
     * in microseconds since the first event. */
    tch_pointer_event pointers;
    uint64_t line;   /* where its frame ends */
    uint32_t device; /* an index into recording.devices */
} recording_event;

static inline bool recording_is_hover(const recording_event *event) {
    return event->pointers.action > TCH_CANCELLED;
}

typedef struct recording_options {
    const char *device; /* a path, its last part or a name; NULL: every touch device */
    bool (*event)(void *context, const recording_event *event); /* false stops the reading */
    void *context;
} recording_options;

typedef struct recording_axis {
    int32_t low, high;
} recording_axis;

/* A point in device units. A float may lie beyond what an int32_t holds. */
static inline int32_t recording_raw(float value) {
    return value <= (float)INT32_MIN  ? INT32_MIN
           : value < (float)INT32_MAX ? (int32_t)value
                                      : INT32_MAX;
}

static inline void recording_widen(recording_axis *axis, float value) {
    int32_t raw = recording_raw(value);
    axis->low = raw < axis->low ? raw : axis->low;
    axis->high = raw > axis->high ? raw : axis->high;
}

typedef struct recording_device {
    char path[RECORDING_TEXT_SIZE], name[RECORDING_TEXT_SIZE]; /* either may be empty */
    const char *protocol; /* "A", "B" or "single"; NULL if it had no event */
    uint32_t number;      /* from 0, in the order of their first events */
    uint64_t contacts, pen_contacts;
    recording_axis x, y; /* the declared range, or else from 0, widened to hold every point */
} recording_device;

typedef struct recording_skipped {
    uint64_t line;
    char text[RECORDING_TEXT_SIZE];
} recording_skipped;

/* What has been read so far. The callback may look at it. */
typedef struct recording {
    const char *format; /* "evemu", "evtest", "getevent", "libinput", "raw" or "scenario" */
    bool timed;         /* false: the file has no timestamps, so frames come at 120 Hz */
    uint64_t duration_us, frames;
    uint64_t contacts, samples;
    uint32_t max_simultaneous, down_at_end;
    int32_t first_x, first_y;
    uint64_t joined;   /* contacts that were down before the recording, or a gap in it, began */
    uint64_t unplaced; /* contacts that never gave x or y, for which 0 stands */
    uint64_t gaps;     /* SYN_DROPPED events */
    uint64_t palms, hover_frames;
    uint64_t skipped_count; /* lines with text that was not understood */
    recording_skipped skipped[RECORDING_SKIPPED_KEPT];
    uint32_t device_count;
    recording_device devices[RECORDING_MAX_DEVICES];
} recording;

/* Reads `in` to its end, or until the callback stops it. False, with the cause in in->error: the
 * file cannot be read, is in no known format, has no touch, palm or hover, or passes a limit.
 * Events may have come before a failure, and then fingers may be left down. */
bool recording_read(lines *in, const recording_options *options, recording *found);

#endif
