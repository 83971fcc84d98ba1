/* One stream's way from its touch thread, through a queue, to a consumer, and the time that each
 * part of the way takes. A lane with no consumer measures the floor. */
#ifndef STRESS_LANE_H
#define STRESS_LANE_H

#include "histogram/histogram.h"
#include "lane/touch_thread.h"

/* How often the consumer drains. Zero is without a break. */
typedef struct cadence {
    uint64_t frame_ns;
    uint64_t longest_stall_ns; /* now and then a frame takes up to this much longer */
} cadence;

/* In stream time. */
typedef struct event_times {
    uint32_t action; /* as in a tch_pointer_event */
    size_t samples;
    uint64_t lateness_ns, wait_ns, taken_ns, done_ns;
} event_times;

typedef struct lane_config {
    pacing pace;
    cadence drains;
    uint32_t queue_capacity;
    bool coalesce;
    int producer_core;
    uint64_t seed;                                          /* of the stalls */
    void (*watch)(void *context, const event_times *times); /* optional: told of each event */
    void *watch_context;
} lane_config;

/* Each delivered sample counts once in each. Latency is the sum of the other three. */
typedef struct timings {
    histogram latency, lateness, queue_wait, dispatch;
} timings;

typedef struct consumer {
    void (*event)(void *context, const tch_pointer_event *event); /* timed in stream time */
    void (*cancel_all)(void *context);
    void *context;
} consumer;

typedef struct lane lane;

/* Takes `stream` over. `to` is optional. Times are added to `measured`, which must outlive
 * the lane. */
lane *lane_create(const lane_config *config, source *stream, const consumer *to, timings *measured);
void lane_destroy(lane *self);

/* Consumes on the calling thread until stream time reaches `until_ns`, or the stream is over. */
void lane_run(lane *self, uint64_t until_ns);

/* For the consumer's untimed work in the middle of lane_run: stream time stops in between. */
void lane_pause(lane *self);
void lane_resume(lane *self);

uint64_t lane_now_ns(const lane *self); /* stream time, during lane_run */
bool lane_is_over(const lane *self);
uint64_t lane_elapsed_ns(const lane *self);
uint64_t lane_moves_delivered(const lane *self);

/* What a consumer had not reached by the end of its grace counts as dropped. */
tch_queue_stats lane_counts(const lane *self);

#endif
