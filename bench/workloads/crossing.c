/* Events that cross between two threads through a bare queue. The partner produces. */
#include "queues/queues.h"
#include "support/memory.h"
#include "workloads/partner.h"
#include "workloads/workload.h"

typedef struct crossing {
    const queue_ops *ops;
    const frame *frames;
    size_t contacts; /* an event */
    void *inward, *outward;
    partner *partner;
    tally seen;
} crossing;

static bool open_crossing(scene *s, const queue_ops *ops, size_t contacts) {
    crossing *c = s->state = memory_zeroed(1, sizeof *c);
    *c = (crossing){.ops = ops, .frames = s->inputs->frames, .contacts = contacts};
    c->inward = ops->create();
    c->outward = ops->create();
    return (c->inward && c->outward) || scene_fail(s, "cannot create the queue");
}

static bool open_singles(scene *s) {
    return open_crossing(s, &s->queue->singles, 1);
}

static bool open_frames(scene *s) {
    return open_crossing(s, &s->queue->frames, FINGERS);
}

static void close_crossing(scene *s) {
    crossing *c = s->state;
    c->ops->destroy(c->inward);
    c->ops->destroy(c->outward);
}

static void produce(void *context, uint64_t first, uint64_t end) {
    const crossing *c = context;
    c->ops->send(c->inward, c->frames, first, end);
}

static void echo(void *context, uint64_t first, uint64_t end) {
    const crossing *c = context;
    for (tally seen = {.events = first}; seen.events < end;) {
        c->ops->receive(c->outward, &seen, seen.events + 1);
        c->ops->send(c->inward, c->frames, seen.events - 1, seen.events);
    }
}

static void enter_with(scene *s, partner_job *job) {
    crossing *c = s->state;
    c->seen = (tally){0};
    c->partner = partner_start(job, c);
}

static void enter_stream(scene *s) {
    enter_with(s, produce);
}

static void enter_round_trips(scene *s) {
    enter_with(s, echo);
}

static void leave_crossing(scene *s) {
    crossing *c = s->state;
    partner_stop(c->partner);
    uint64_t id_sum = 0;
    for (size_t i = 0; i < c->contacts; i++) {
        id_sum += c->frames[0].contacts[i].id;
    }
    if (c->seen.disorder || c->seen.id_sum != id_sum * c->seen.events) {
        scene_fail(s, "the queue lost, changed or reordered events");
    }
}

static uint64_t contacts_an_event(const scene *s) {
    return ((const crossing *)s->state)->contacts;
}

/* Both runs count on the stack, away from the cache lines that the partner reads. */
static uint64_t run_stream(scene *s, uint64_t iterations) {
    crossing *c = s->state;
    tally seen = c->seen;
    uint64_t end = seen.events + iterations / c->contacts;
    uint64_t start = clock_now_ns();
    partner_order(c->partner, end);
    c->ops->receive(c->inward, &seen, end);
    uint64_t ns = clock_now_ns() - start;
    c->seen = seen;
    return ns;
}

static uint64_t run_round_trips(scene *s, uint64_t iterations) {
    crossing *c = s->state;
    tally seen = c->seen;
    uint64_t end = seen.events + iterations;
    partner_order(c->partner, end);
    uint64_t start = clock_now_ns();
    while (seen.events < end) {
        c->ops->send(c->outward, c->frames, seen.events, seen.events + 1);
        c->ops->receive(c->inward, &seen, seen.events + 1);
    }
    uint64_t ns = clock_now_ns() - start;
    c->seen = seen;
    return ns;
}

const method method_queue_single = {
    "record",
    open_singles,
    run_stream,
    .enter = enter_stream,
    .leave = leave_crossing,
    .close = close_crossing,
};
const method method_queue_frame = {
    "record",
    open_frames,
    run_stream,
    .batch = contacts_an_event,
    .enter = enter_stream,
    .leave = leave_crossing,
    .close = close_crossing,
};
const method method_round_trip = {
    "round trip",
    open_singles,
    run_round_trips,
    .enter = enter_round_trips,
    .leave = leave_crossing,
    .close = close_crossing,
};
