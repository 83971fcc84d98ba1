/* A stream of touch events for the touch thread: the simulator, or a looped recording. A source
 * only says when each event is due; it never waits. One thread at a time may use it. */
#ifndef SOURCE_SOURCE_H
#define SOURCE_SOURCE_H

#include <touchstone/pointers.h>

/* Points lie on this screen, with the origin at a corner. */
enum { SOURCE_WIDTH = 1920, SOURCE_HEIGHT = 1080 };

typedef struct source_event {
    uint64_t due_ns; /* since the stream's start; it never decreases */
    bool cancel_all; /* if set, `input` means nothing */
    /* Its arrays are the source's, valid until its next call. Ids fit an int, and the time is for
     * the sender to set. */
    tch_pointer_event input;
} source_event;

/* The first member of each kind of source. Two sources made alike give the same stream. */
typedef struct source {
    void (*next)(struct source *self, source_event *event); /* the stream has no end */
    void (*destroy)(struct source *self);
} source;

#endif
