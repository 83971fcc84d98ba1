/* For the queue's target: events made from a few bytes, and a dispatcher that hashes what it hears.
 */
#ifndef FUZZ_QUEUE_STORY_H
#define FUZZ_QUEUE_STORY_H

#include "targets/target.h"

#include <math.h>
#include <string.h>
#include <touchstone/pointers.h>

typedef struct recipe {
    uint32_t action, count;
    uint8_t pattern; /* gives the ids, and which points are not finite */
    bool of_pointers, has_details;
    uint64_t device, time;
} recipe;

static inline bool is_of_hovers(const recipe *source) {
    return source->action == TCH_HOVERED || source->action == TCH_GONE;
}

/* Two devices have no more hovers than a dispatcher holds, so their order in an event is moot. */
static inline tch_contact contact_of(const recipe *source, uint32_t at) {
    uint32_t first = source->pattern & 7;
    uint32_t stride = (source->pattern >> 3) & 3; /* 0 repeats an id */
    uint64_t id = (source->pattern & 0x20 ? source->time << 32 : 0) | (first + at * stride);
    bool broken = source->pattern >> 6 == 3 && at % 2 == 0;
    return (tch_contact){is_of_hovers(source) ? id % (TCH_MAX_HOVERS / 2) : id,
                         broken ? NAN : (float)source->time, (float)at};
}

/* Some pressures are out of range, and buttons and kind change now and then. */
static inline tch_detail detail_of(const recipe *source, uint32_t at) {
    return (tch_detail){(float)((source->time + at) % 7) / 4 - 0.25F,
                        (uint16_t)(source->time / 5 % 2), (uint16_t)(source->time / 7 % 2)};
}

typedef struct event {
    tch_pointer_event whole;
    tch_contact contacts[TCH_MAX_CONTACTS + 1];
    tch_detail details[TCH_MAX_CONTACTS + 1];
} event;

/* `left_out` is optional. */
static inline void make_event(event *made, const recipe *source, const bool *left_out) {
    made->whole = (tch_pointer_event){source->action, 0,
                                      made->contacts, source->has_details ? made->details : NULL,
                                      source->device, source->time};
    for (uint32_t at = 0; at < source->count; at++) {
        made->contacts[made->whole.count] = contact_of(source, at);
        made->details[made->whole.count] = detail_of(source, at);
        made->whole.count += !left_out || !left_out[at];
    }
}

typedef struct story {
    uint64_t touches;                /* a hash of all but their moves, in order */
    uint64_t hovers;                 /* of each crossing, and its place among the touches */
    uint64_t paths[TCH_MAX_TOUCHES]; /* of each slot's samples */
} story;

typedef struct listener {
    tch_dispatcher *dispatcher;
    story heard;
    bool misses_samples; /* as it does behind a sink, when the queue coalesces */
    void (*react)(void *context);
    void *context;
} listener;

static inline void mix(uint64_t *hash, uint64_t value, tch_point point) {
    uint64_t bits;
    memcpy(&bits, &point, sizeof bits);
    *hash = ((*hash ^ value) * UINT64_C(0x100000001b3) ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline void mix_sample(uint64_t *hash, const tch_touch *touch, tch_sample sample,
                              float pressure) {
    mix(hash, sample.time, sample.point);
    mix(hash, touch->device ^ (touch->buttons * 4U + touch->kind), (tch_point){pressure, 0});
}

static inline void mix_move(uint64_t *path, const tch_touch *touch) {
    for (uint32_t at = 0; at < touch->skipped_count; at++) {
        mix_sample(path, touch, touch->skipped[at],
                   touch->skipped_pressures ? touch->skipped_pressures[at] : touch->pressure);
    }
    mix_sample(path, touch, (tch_sample){touch->point, touch->time}, touch->pressure);
}

static inline void hear(listener *self, tch_phase phase, const tch_touch *const *touches,
                        size_t count) {
    for (size_t at = 0; at < count; at++) {
        const tch_touch *touch = touches[at];
        uint64_t *path = &self->heard.paths[touch->slot];
        if (phase != TCH_MOVED) {
            REQUIRE(touch->skipped_count == 0);
            mix(&self->heard.touches, touch->id * 4 + phase, touch->point);
            mix(&self->heard.touches, count, touch->previous);
            mix_sample(path, touch,
                       (tch_sample){touch->start, phase == TCH_CANCELLED ? 0 : touch->time},
                       touch->pressure);
        } else if (!self->misses_samples) {
            mix_move(path, touch);
        }
    }
    if (self->react) {
        self->react(self->context);
    }
}

#define HEARER(name, phase) \
    static inline void name(void *self, const tch_touch *const *touches, size_t count) { \
        hear(self, phase, touches, count); \
    }
HEARER(hear_began, TCH_BEGAN)
HEARER(hear_moved, TCH_MOVED)
HEARER(hear_ended, TCH_ENDED)
HEARER(hear_cancelled, TCH_CANCELLED)

static inline bool decline(void *heard, const tch_touch *touch) {
    (void)heard, (void)touch;
    return false;
}

static inline void hear_crossing(void *delegate, tch_crossing crossing, const tch_touch *hover) {
    story *heard = delegate;
    uint64_t hash = heard->touches ^ (hover->id * 4 + crossing);
    mix_sample(&hash, hover, (tch_sample){hover->point, hover->time}, hover->pressure);
    heard->hovers += hash;
}

static inline uint64_t hash_of_touches(const listener *self) {
    tch_touch down[TCH_MAX_TOUCHES];
    uint64_t hash = 0;
    for (size_t left = tch_get_touches(self->dispatcher, down, TCH_MAX_TOUCHES); left-- > 0;) {
        mix(&hash, down[left].id ^ down[left].device, down[left].point);
    }
    return hash;
}

static inline void start_listening(listener *self) {
    tch_standard_desc touches = {self,       hear_began,     hear_moved,
                                 hear_ended, hear_cancelled, .priority = 0};
    tch_targeted_desc hovers = {&self->heard, decline, .priority = 0};
    tch_handle watcher;
    REQUIRE(tch_create(NULL, &self->dispatcher) == TCH_OK);
    REQUIRE(tch_add_standard(self->dispatcher, &touches, NULL) == TCH_OK);
    REQUIRE(tch_add_targeted(self->dispatcher, &hovers, &watcher) == TCH_OK);
    REQUIRE(tch_watch(self->dispatcher, watcher, TCH_WATCH_HOVERS, hear_crossing) == TCH_OK);
}

#endif
