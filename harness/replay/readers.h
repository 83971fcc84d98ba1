/* The readers of the two text formats. Each turns text into entries, and keeps no state. */
#ifndef REPLAY_READERS_H
#define REPLAY_READERS_H

#include "replay/evdev.h"

#include <stddef.h>

#define NO_TIME UINT64_MAX

typedef struct span {
    const char *start;
    size_t length;
} span;

typedef enum entry_kind {
    ENTRY_UNKNOWN,
    ENTRY_NOTHING,      /* understood, and of no use */
    ENTRY_EVENT,        /* `event` and `time_us`; `text` is the device's path, or empty */
    ENTRY_ADD_DEVICE,   /* `text` is the path of the device that the next entries describe */
    ENTRY_DEVICE_NAME,  /* `text` is that device's name */
    ENTRY_NAMED_DEVICE, /* `text` is the name of the pathless device that all next entries are of */
    ENTRY_RANGE,        /* the axis `event.code` runs from `low` to `high` */
    ENTRY_REMOVE_DEVICE /* `text` is its path */
} entry_kind;

typedef struct entry {
    evdev_event event;
    uint64_t time_us;
    span text;
    int32_t low, high;
    const char *rest; /* where another event may follow on the line, or NULL */
} entry;

/* `line` starts with no blank, ends in a NUL and is not empty. `found` is zero at the call. */
entry_kind evemu_read(const char *line, entry *found);
entry_kind getevent_read(const char *line, entry *found);

#endif
