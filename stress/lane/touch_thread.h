/* The producer: pushes a source's events into a queue, each at its absolute deadline, and stamped.
 *
 * It runs on stream time, a clock that stands still while the thread is paused. So the consumer can
 * do untimed work, and find the queue and the schedule just as it left them. All calls here are the
 * consumer's. */
#ifndef STRESS_TOUCH_THREAD_H
#define STRESS_TOUCH_THREAD_H

#include "lane/held.h"
#include "source/source.h"
#include "support/clock.h"
#include "system/cores.h"
#include "system/worker.h"

#include <stdatomic.h>
#include <touchstone/queue.h>

typedef struct pacing {
    uint64_t duration_ns; /* events due from then on are not sent */
    uint64_t grace_ns;    /* how much longer a thread that has fallen behind may go on */
    bool unthrottled;     /* ignore the schedule, and retry when the queue is full */
    bool shares_core;     /* there are more threads than cores, so never spin */
} pacing;

typedef enum thread_state { THREAD_PAUSED, THREAD_READY, THREAD_RUNNING } thread_state;

/* Fill in the first four fields and zero the rest. It starts out paused. */
typedef struct touch_thread {
    source *stream;
    tch_queue *queue;
    pacing pace;
    int core;

    worker thread;
    uint64_t origin_ns; /* the real time at which stream time would have been zero */
    int consumer_core;
    _Atomic thread_state state;
    atomic_bool finished; /* set once the last finger is lifted */

    char apart[CACHE_LINE_PAIR]; /* the rest is the producer's while it runs */
    uint64_t now_ns;
    bool has_event, ending;
    source_event event;
    held down;
} touch_thread;

void touch_thread_resume(touch_thread *producer);

/* Stops stream time, and returns it. */
uint64_t touch_thread_pause(touch_thread *producer);

/* It must be paused. The stream and the queue stay the caller's. */
void touch_thread_close(touch_thread *producer);

static inline uint64_t touch_thread_now(const touch_thread *producer) {
    return clock_now_ns() - producer->origin_ns;
}

#endif
