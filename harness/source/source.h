/* A stream of touch events for the touch thread: the simulator, or a looped recording. A source
 * only says when each event is due; it never waits. One thread at a time may use it. */
#ifndef SOURCE_SOURCE_H
#define SOURCE_SOURCE_H

#include <touchstone/touchstone.h>

/* Points lie on this screen, with the origin at a corner. */
enum { SOURCE_WIDTH = 1920, SOURCE_HEIGHT = 1080 };

typedef struct source_event {
    uint64_t due_ns; /* since the stream's start; it never decreases */
    bool cancel_all; /* if set, the fields below mean nothing */
    tch_phase phase;
    uint32_t count;              /* 1 to TCH_MAX_CONTACTS */
    const tch_contact *contacts; /* the source's, valid until its next call; ids fit an int */
} source_event;

/* The first member of each kind of source. Two sources made alike give the same stream. */
typedef struct source {
    /* The stream has no end: false means that it failed, and has printed why. */
    bool (*next)(struct source *self, source_event *event);
    void (*destroy)(struct source *self);
} source;

#endif
