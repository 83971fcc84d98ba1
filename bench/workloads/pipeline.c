/* Ten fingers, from a push on the partner thread, through our queue, to an engine's callbacks. */
#include "queues/queues.h"
#include "support/memory.h"
#include "workloads/partner.h"
#include "workloads/workload.h"

enum { STROKE_EVENTS = 128 }; /* began, moves and ended: half a second at 240 Hz */

typedef struct pipeline {
    const library_queue *calls;
    tch_queue *queue;
    partner *partner;
    uint64_t events;
} pipeline;

static bool open_pipeline(scene *s) {
    pipeline *p = s->state = memory_zeroed(1, sizeof *p);
    p->calls = (s->queue ? s->queue : &queue_touchstone)->library;
    return open_for_ten_fingers(s) && scene_accepts(s, p->calls->create(NULL, &p->queue));
}

static void close_pipeline(scene *s) {
    pipeline *p = s->state;
    p->calls->destroy(p->queue);
}

/* While the partner lives, the scene's cursor is its alone. */
static void produce(void *context, uint64_t first, uint64_t end) {
    scene *s = context;
    tch_queue *queue = ((pipeline *)s->state)->queue;
    const library_queue *calls = ((pipeline *)s->state)->calls;
    const frame *frames = s->inputs->frames;
    for (uint64_t time = first; time < end; time++) {
        if (time % STROKE_EVENTS == 0) {
            frame down = scene_next_frame(s);
            calls->push(queue, TCH_BEGAN, down.contacts, FINGERS, time);
        } else {
            bool lifts = (time + 1) % STROKE_EVENTS == 0; /* where the last move left them */
            calls->push(queue, lifts ? TCH_ENDED : TCH_MOVED,
                        frames[(time - lifts) % FRAMES].contacts, FINGERS, time);
        }
    }
}

static void dispatch(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                     uint64_t time) {
    const scene *s = context;
    s->engine->input(s->self, phase, contacts, count, time);
}

static uint64_t run_pipeline(scene *s, uint64_t iterations) {
    pipeline *p = s->state;
    uint64_t events = iterations / FINGERS;
    p->events += events;
    s->expected += iterations;
    uint64_t start = stopwatch_start();
    partner_order(p->partner, p->events);
    p->calls->consume(p->queue, &(tch_sink){.event = dispatch, .context = s}, events);
    return stopwatch_stop(start);
}

static void enter_pipeline(scene *s) {
    pipeline *p = s->state;
    p->events = 0;
    p->partner = partner_start(produce, s, &s->core_trip_ns);
}

static void leave_pipeline(scene *s) {
    pipeline *p = s->state;
    partner_stop(p->partner);
    if (p->events % STROKE_EVENTS != 0) {
        const frame *last = &s->inputs->frames[p->events % FRAMES];
        scene_input(s, TCH_MOVED, last->contacts, FINGERS);
        scene_input(s, TCH_ENDED, last->contacts, FINGERS);
        s->expected += 2 * FINGERS;
    }
}

static uint64_t samples_an_event(const scene *s) {
    (void)s;
    return FINGERS;
}

const method method_pipeline = {
    "sample",
    open_pipeline,
    run_pipeline,
    .batch = samples_an_event,
    .enter = enter_pipeline,
    .leave = leave_pipeline,
    .close = close_pipeline,
    .has_two_threads = true,
    .seldom_begins = true,
    .holds_scene = true,
};
