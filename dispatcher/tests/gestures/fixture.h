/* A dispatcher with a clock, and recognisers that keep count of what they are told. Conflicts are
 * tested as scenarios, in harness/scenario/tests/gestures. */
#ifndef TESTS_GESTURES_FIXTURE_H
#define TESTS_GESTURES_FIXTURE_H

#include "../common.h"

#include <touchstone/gestures.h>
#include <touchstone/queue.h>

#define MS UINT64_C(1000)
#define assert_near(got, wanted, margin) \
    assert_float_equal((float)(got), (float)(wanted), (float)(margin))

static const tch_node no_node = {0};

typedef struct listener {
    int calls[4]; /* by phase */
    int releases;
    tch_gesture last;
    tch_handle handle;
} listener;

static inline void hear(void *context, const tch_gesture *gesture) {
    listener *self = context;
    self->calls[gesture->phase]++;
    self->last = *gesture;
}

static inline void count_release(void *context) {
    ((listener *)context)->releases++;
}

static inline tch_dispatcher *new_dispatcher(void) {
    tch_dispatcher *d = NULL;
    assert_ok(tch_create(NULL, &d));
    return d;
}

static inline tch_status add_listener(tch_dispatcher *d, listener *self, tch_gesture_kind kind,
                                      tch_node node) {
    tch_gesture_desc desc = {kind, hear, self, node, .release = count_release};
    return tch_add_gesture(d, &desc, &self->handle);
}

static inline void send_at(tch_dispatcher *d, tch_phase phase, uint64_t id, double x, double y,
                           uint64_t time) {
    assert_ok(tch_input(d, phase, &(tch_contact){id, (float)x, (float)y}, 1, time));
}

static inline uint32_t next_random(uint32_t *seed, uint32_t limit) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

#endif
