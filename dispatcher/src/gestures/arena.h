/* The state of all recognisers, and of each touch that they compete for.
 *
 * A recogniser is a handler that claims every touch, and so is reached, swept, robbed and removed
 * as handlers are. But it decides nothing itself. The arena decides, one finger or timer at a time
 * and with no callback running, and leaves notices. Only then are those told. */
#ifndef TCHI_ARENA_H
#define TCHI_ARENA_H

#include "../dispatch/recorder.h"
#include "../dispatch/referee.h"
#include "history.h"
#include "plane.h"

#include <touchstone/gestures.h>

/* Its handler's delegate. */
typedef struct recogniser {
    void *context; /* first, for owner_of */
    tch_gesture_fn recognised;
    tch_pressed_fn show_pressed;
    tch_shape_fn shape;
    tch_release_fn release;
    tch_dispatcher *dispatcher;
    handler *handler; /* NULL once it is removed */
    tch_handle handle;

    uint64_t following; /* the touches in whose lines it stands */
    uint64_t owned;     /* those that it has won; it is running while there are any */
    tch_gesture_kind kind;
    bool exclusive, patient, coasting;
    bool pressed, shown_pressed;
    bool has_fling;
    tch_point fling; /* on the screen, from when its fingers started to lift */
    uint64_t fling_time;
} recogniser;

/* What a finger at rest may turn out to be, by tch_gesture_kind. */
enum { ROLE_COUNT = TCH_LONG_PRESS + 1 };

/* One touch. */
typedef struct contest {
    tch_point point;  /* as far as the arena has followed it */
    tch_point told;   /* from where its winner's next change is measured */
    tch_point anchor; /* from where a pinch is measured */
    recogniser *winner;
    bool decided;     /* it has had a winner */
    bool dragged;     /* which was a pan or a pinch */
    bool caught;      /* by a pan that was coasting, and it has yet to leave the slop */
    bool strayed;     /* a sample left the slop before the deadline */
    bool uncontested; /* only recognisers have claims on it */
    uint32_t length;
    uint64_t deadline; /* for a long press */
    recogniser *roles[ROLE_COUNT];
    history past;
    recogniser
        *line[TCH_MAX_RIVALS]; /* inner before outer, and otherwise as they were offered it */
} contest;

/* A tap that may be the first of two. Either recogniser may be NULL, but not both. */
typedef struct first_tap {
    recogniser *tap, *double_tap;
    tch_point point;
    uint64_t deadline;
    const contest *second; /* while that is down, the deadline does not count */
} first_tap;

enum { MOST_FIRST_TAPS = 8 };

typedef struct notice {
    recogniser *to;
    bool of_press; /* the rest is for gestures */
    tch_phase phase;
    tch_point point, velocity; /* of an end or a cancel, on the screen */
} notice;

typedef struct arena {
    referee seam;
    tch_dispatcher *dispatcher;
    uint64_t time;        /* of the event or timer that is being decided */
    uint64_t advanced;    /* the latest that tch_advance was given */
    uint64_t quiet_until; /* no timer is due before this */
    recogniser *moving;   /* whose began or moved callback runs */

    /* Into the space of the recogniser that was told last, while the tree stays in this epoch. */
    inverse_frame inward;
    tch_handle inward_for;
    uint64_t inward_epoch;

    tempo beat;
    double slop, double_tap_slop;
    uint64_t long_press, double_tap_gap;

    uint32_t first_tap_count;
    first_tap first_taps[MOST_FIRST_TAPS]; /* oldest first */

    uint32_t notices_told, notice_count;
    /* These follow in the same block. As a flexible array, GCC finds a contest anew at each use. */
    contest *contests; /* by slot */
    notice *notices;
} arena;

/* One decision can unpress a button for each finger, free each first tap, cancel and begin. */
INLINE size_t most_notices(uint32_t max_touches) {
    return (size_t)max_touches + MOST_FIRST_TAPS + 2;
}

INLINE arena *arena_of(const tch_dispatcher *d) {
    return (arena *)d->referee;
}

INLINE uint32_t slot_of(const arena *a, const contest *touch) {
    return (uint32_t)(touch - a->contests);
}

INLINE finger *finger_of(const arena *a, const contest *touch) {
    return &a->dispatcher->fingers[slot_of(a, touch)];
}

INLINE contest *first_of(arena *a, uint64_t slots) {
    return &a->contests[lowest_bit(slots)];
}

INLINE bool is_pan(const recogniser *r) {
    return r->kind >= TCH_PAN && r->kind <= TCH_PAN_Y;
}

INLINE frame frame_of(const recogniser *r) {
    const tree *scene = &r->dispatcher->scene;
    return frame_of_space(scene, home_of_node(scene, r->handler->seat.node));
}

#endif
