/* Telling recognisers what has been decided. */
#ifndef TCHI_NOTICES_H
#define TCHI_NOTICES_H

#include "../dispatch/cancel.h"
#include "arena.h"

INLINE void post(arena *a, notice news) {
    a->notices[a->notice_count++] = news;
}

/* Cancels the plain handlers that have lost a touch, and then tells every notice. */
void tchi_tell_notices(arena *a);

/* Each makes one callback at most. */
void tchi_tell_press(recogniser *r);
void tchi_tell_end(arena *a, notice news);

/* Began, or moved if any of its fingers has. */
void tchi_tell_motion(arena *a, recogniser *r, tch_phase phase);

/* The rare parts of the two that follow. */
void tchi_look_into(arena *a, const recogniser *r);
void tchi_zero_unless_finite(tch_gesture *gesture);

/* Points a->inward at a recogniser's space. */
INLINE void look_into(arena *a, const recogniser *r) {
    if (UNLIKELY(a->inward_for.bits != r->handle.bits ||
                 a->inward_epoch != a->dispatcher->scene.epoch)) {
        tchi_look_into(a, r);
    }
}

/* Follows look_into. The point and the delta are on the screen. */
INLINE void describe(const arena *a, const recogniser *r, tch_phase phase, fine_point point,
                     fine_point delta, tch_gesture *gesture) {
    tch_point at = rounded(vector_to_local(&a->inward, minus(point, a->inward.origin)));
    tch_point by = rounded(vector_to_local(&a->inward, delta));
    *gesture = (tch_gesture){.kind = r->kind,
                             .phase = phase,
                             .point = at,
                             .delta = by,
                             .scale = 1,
                             .time = a->time,
                             .handle = r->handle,
                             .dispatcher = a->dispatcher};
    if (r->kind == TCH_PAN_X) {
        gesture->delta.y = 0;
    } else if (r->kind == TCH_PAN_Y) {
        gesture->delta.x = 0;
    }
    if (UNLIKELY(!box_is_finite((box){{at.x, at.y, by.x, by.y}}))) {
        tchi_zero_unless_finite(gesture);
    }
}

INLINE void call_moving(arena *a, recogniser *r, const tch_gesture *gesture) {
    a->moving = r;
    r->recognised(r->context, gesture);
    a->moving = NULL;
}

INLINE void tell_if_any(arena *a) {
    if (UNLIKELY(a->notice_count | a->dispatcher->stolen)) {
        tchi_tell_notices(a);
    }
}

#endif
