#include "lane/lane.h"

#include "guard/guard.h"
#include "lane/stamp.h"
#include "support/memory.h"
#include "support/rng.h"
#include "support/status.h"
#include "system/footprint.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    FRAMES_PER_STALL = 30,
    /* A consumer idle for this long starts to yield, in case its producer is waiting behind it. */
    PATIENCE_NS = 1000000,
};

struct lane {
    consumer consumer;
    cadence drains;
    timings *measured;
    void (*watch)(void *context, const event_times *times);
    void *watch_context;
    rng random;
    uint64_t next_frame_ns, last_stall_end_ns;
    uint64_t last_done_ns; /* when the previous event was done */
    bool drain_begun;      /* that event was in this drain */
    uint64_t give_up_ns, elapsed_ns;
    bool given_up, over;
    uint64_t moves, abandoned, abandoned_moves;
    char apart[CACHE_LINE_PAIR];
    touch_thread producer;
};

static void *allocate_resident(void *context, size_t size) {
    (void)context;
    return memory_resident(size);
}

static void deallocate(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

lane *lane_create(const lane_config *config, source *stream, const consumer *to,
                  timings *measured) {
    lane *self = memory_zeroed(1, sizeof *self);
    self->consumer = to ? *to : (consumer){0};
    self->drains = config->drains;
    self->measured = measured;
    self->watch = config->watch;
    self->watch_context = config->watch_context;
    self->random.state = config->seed;
    self->give_up_ns = config->pace.duration_ns + config->pace.grace_ns;
    self->producer.stream = stream;
    self->producer.pace = config->pace;
    self->producer.core = config->producer_core;
    tch_queue_config queue = {.capacity = config->queue_capacity,
                              .coalesce = config->coalesce,
                              .allocator = {allocate_resident, deallocate, NULL}};
    tch_status status = tch_queue_create(&queue, &self->producer.queue);
    if (status != TCH_OK) {
        exit(fail("cannot create the queue: %s", tch_status_string(status)));
    }
    return self;
}

void lane_destroy(lane *self) {
    touch_thread_close(&self->producer);
    self->producer.stream->destroy(self->producer.stream);
    tch_queue_destroy(self->producer.queue);
    free(self);
}

void lane_pause(lane *self) {
    touch_thread_pause(&self->producer);
}

void lane_resume(lane *self) {
    touch_thread_resume(&self->producer);
}

static void take_cancel_all(void *context) {
    lane *self = context;
    if (self->consumer.cancel_all) {
        self->consumer.cancel_all(self->consumer.context);
    }
    self->drain_begun = false;
}

/* A backlog can take an overloaded engine minutes, so the run ends without it. */
static void give_up_if_overdue(lane *self, uint64_t now_ns) {
    guard_step();
    if (interrupted()) {
        uint64_t end_ns = now_ns + MIN(self->producer.pace.grace_ns, NS_PER_SECOND);
        self->give_up_ns = MIN(end_ns, self->give_up_ns);
    }
    if (now_ns >= self->give_up_ns) {
        self->given_up = true;
        take_cancel_all(self);
    }
}

static void record_times(timings *measured, const event_times *at) {
    uint64_t dispatch_ns = at->done_ns - at->taken_ns;
    histogram_add(&measured->lateness, at->lateness_ns, at->samples);
    histogram_add(&measured->queue_wait, at->wait_ns, at->samples);
    histogram_add(&measured->dispatch, dispatch_ns, at->samples);
    histogram_add(&measured->latency, at->lateness_ns + at->wait_ns + dispatch_ns, at->samples);
}

/* The event comes with its stamp for a time. */
static void take(lane *self, tch_pointer_event *event) {
    uint32_t moves = event->action == TCH_MOVED || event->action == TCH_HOVERED ? event->count : 0;
    if (self->given_up) {
        self->abandoned += event->count;
        self->abandoned_moves += moves;
        return;
    }
    uint64_t stamp = event->time;
    event->time = self->drain_begun ? self->last_done_ns : touch_thread_now(&self->producer);
    if (self->consumer.event) {
        self->consumer.event(self->consumer.context, event);
    }
    self->last_done_ns = touch_thread_now(&self->producer);
    self->drain_begun = true;

    event_times times = {event->action,         event->count,
                         stamp_lateness(stamp), stamp_age(stamp, event->time),
                         event->time,           self->last_done_ns};
    if (times.samples > 0) { /* a live list may be empty */
        record_times(self->measured, &times);
    }
    self->moves += moves;
    if (self->watch) {
        self->watch(self->watch_context, &times);
    }
    give_up_if_overdue(self, times.done_ns);
}

static void take_event(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                       uint64_t stamp) {
    take(context, &(tch_pointer_event){phase, (uint32_t)count, contacts, .time = stamp});
}

static void take_pointers(void *context, const tch_pointer_event *stamped) {
    tch_pointer_event event = *stamped;
    take(context, &event);
}

static size_t drain(lane *self) {
    bool finished = atomic_load_explicit(&self->producer.finished, memory_order_acquire);
    size_t count = 0;
    self->drain_begun = false;
    tch_queue_consume(self->producer.queue,
                      &(tch_sink){take_event, take_cancel_all, self, take_pointers}, &count);
    self->over = finished;
    return count;
}

/* The first stall is the longest, so that even a short run meets it. */
static void schedule_frame(lane *self, uint64_t now_ns) {
    uint64_t frame_ns = self->drains.frame_ns;
    uint64_t stall_ns = 0;
    if (now_ns >= self->last_stall_end_ns + FRAMES_PER_STALL * frame_ns) {
        float part = self->last_stall_end_ns ? rng_between(&self->random, 0, 1) : 1;
        stall_ns = (uint64_t)((double)self->drains.longest_stall_ns * part * part);
        self->last_stall_end_ns = now_ns + stall_ns;
    }
    self->next_frame_ns = ((now_ns + stall_ns) / frame_ns + 1) * frame_ns;
}

static void run_frame(lane *self, uint64_t now_ns, uint64_t until_ns) {
    if (now_ns < self->next_frame_ns) {
        uint64_t wake_ns = self->next_frame_ns < until_ns ? self->next_frame_ns : until_ns;
        sleep_until(self->producer.origin_ns + wake_ns);
        return;
    }
    drain(self);
    schedule_frame(self, now_ns);
}

void lane_run(lane *self, uint64_t until_ns) {
    if (self->over) {
        return;
    }
    lane_resume(self);
    for (uint64_t now_ns = 0; !self->over && now_ns < until_ns;) {
        if (self->drains.frame_ns) {
            run_frame(self, touch_thread_now(&self->producer), until_ns);
        } else if (drain(self) && self->drain_begun) {
            now_ns = self->last_done_ns;
            continue;
        } else if (self->producer.pace.shares_core || now_ns > self->last_done_ns + PATIENCE_NS) {
            sched_yield();
        }
        now_ns = touch_thread_now(&self->producer);
    }
    self->elapsed_ns = touch_thread_pause(&self->producer);
}

uint64_t lane_now_ns(const lane *self) {
    return touch_thread_now(&self->producer);
}

bool lane_is_over(const lane *self) {
    return self->over;
}

uint64_t lane_elapsed_ns(const lane *self) {
    return self->elapsed_ns;
}

uint64_t lane_moves_delivered(const lane *self) {
    return self->moves;
}

tch_queue_stats lane_counts(const lane *self) {
    tch_queue_stats counts = tch_queue_get_stats(self->producer.queue);
    counts.delivered -= self->abandoned;
    counts.dropped += self->abandoned;
    counts.shed += self->abandoned_moves;
    return counts;
}
