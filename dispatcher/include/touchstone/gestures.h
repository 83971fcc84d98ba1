/* Time, velocity and gesture recognisers. The exact rules are in docs/gestures.md. A program that
 * never calls these functions does not link them.
 *
 * Threads    As <touchstone/touchstone.h>.
 * Callbacks  A recogniser's callbacks are callbacks like any other: they never nest, and may call
 *            anything but tch_destroy. tch_advance then waits its turn like input.
 * Time       The library reads no clock. Give input and tch_advance the times of one clock of
 *            yours, in microseconds unless tch_set_timing says otherwise.
 * Ownership  Descriptors are copied during the call. A context stays yours; the release hook says
 *            when the recogniser is done with it.
 * Errors     A call that fails changes nothing.
 */
#ifndef TOUCHSTONE_GESTURES_H
#define TOUCHSTONE_GESTURES_H

#include <touchstone/stage.h>

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TCH_MAX_RIVALS = 32 }; /* recognisers that compete for one touch: the innermost ones */

#define TCH_NEVER UINT64_MAX

/* ---- Time ---- */

/* Zero selects the default that is in brackets. Distances are in the dispatcher's space, and the
 * two delays may be up to an hour. */
typedef struct tch_timing {
    uint64_t ticks_per_second; /* of your clock, from 10^3 to 10^12 (10^6) */
    float slop;                /* how far a finger may stray and still be at rest (10) */
    float double_tap_slop;     /* how far apart the taps of a double tap may land (4 slops) */
    uint32_t long_press_ms;    /* from the landing to a long press (500) */
    uint32_t double_tap_ms;    /* from the first lift to the second landing (300) */
} tch_timing;

/* Also starts the tracking of velocity, as the first recogniser does. `timing` is optional. Timers
 * that are running keep their deadlines. Errors: INVALID (out of range; a distance that is negative
 * or not finite), NO_MEMORY. */
TCH_API tch_status tch_set_timing(tch_dispatcher *dispatcher, const tch_timing *timing);

/* Fires the timers that are due by `time`. A began, moved or ended event does the same for its own
 * time, so feed the input that you have first. Errors: as tch_cancel_all. */
TCH_API tch_status tch_advance(tch_dispatcher *dispatcher, uint64_t time);

/* When tch_advance next has work, or TCH_NEVER. You can sleep until then, or until input comes. */
TCH_API uint64_t tch_next_deadline(const tch_dispatcher *dispatcher);

/* Of a touch that is down or is just ending, in the dispatcher's units a second. It is zero once
 * the finger has rested for 40 ms, and while velocity is not tracked. */
TCH_API tch_point tch_velocity(const tch_touch *touch);

/* ---- Recognisers ---- */

typedef enum tch_gesture_kind {
    TCH_TAP,
    TCH_DOUBLE_TAP,
    TCH_LONG_PRESS,
    TCH_PAN,
    TCH_PAN_X, /* along that axis of its node */
    TCH_PAN_Y,
    TCH_PINCH,
} tch_gesture_kind;

/* Valid until the callback returns. Points and vectors are in the space of the recogniser's node,
 * and are zero where that is collapsed. Changes are since the previous callback or, in began, since
 * the fingers landed. */
typedef struct tch_gesture {
    tch_gesture_kind kind;
    /* A tap or double tap is one TCH_ENDED. The others begin, move, and end or are cancelled. */
    tch_phase phase;
    tch_point point;    /* the middle of its fingers */
    tch_point delta;    /* of `point`; a finger that joins or lifts adds nothing */
    float scale;        /* of a pinch, about `point`; otherwise 1 */
    float rotation;     /* of a pinch, in radians from the x axis towards the y axis; otherwise 0 */
    tch_point velocity; /* when a pan or pinch ends, in units a second; otherwise zero */
    uint64_t time;      /* of the event, or the deadline of the timer */
    tch_handle handle;
    tch_dispatcher *dispatcher;
} tch_gesture;

typedef void (*tch_gesture_fn)(void *context, const tch_gesture *gesture);
typedef void (*tch_pressed_fn)(void *context, bool pressed);

typedef struct tch_gesture_desc {
    tch_gesture_kind kind;
    tch_gesture_fn recognised; /* the only field that is required */
    void *context;             /* any value; recognisers may share one */
    tch_node node;             /* null: on no node */
    const tch_rect *bounds;    /* where a finger must land; NULL: every point */
    tch_shape_fn shape;        /* gets the context; NULL: all of the bounds */
    tch_release_fn release;    /* runs once it is removed and no event is in progress */
    bool overlay;              /* no modal blocks it */

    /* For a tap. */
    bool exclusive;         /* cannot be pressed while another exclusive tap is */
    bool patient;           /* may be held for any time, unless a long press wins */
    tch_pressed_fn pressed; /* true and false by turns; false comes before the tap */
} tch_gesture_desc;

/* A recogniser is a targeted handler that intercepts, has priority 0 and swallows nothing. Its
 * handle works with tch_remove, tch_set_bounds, tch_set_priority and tch_cancel_handler, and
 * tch_pick gives its context as the delegate. But tch_remove_delegate does not find it by that
 * context. `out` is optional. Errors: INVALID (kind; no callback; bounds that are not finite),
 * NOT_FOUND (node), NO_MEMORY, LIMIT, BUSY (during tch_destroy). */
TCH_API tch_status tch_add_gesture(tch_dispatcher *dispatcher, const tch_gesture_desc *desc,
                                   tch_handle *out);

/* Says that a pan's content is moving by itself, after a fling. A finger that lands on it then
 * begins the pan at once, which ends the coasting, and does not tap. If it then goes across the
 * pan's axis, a pan that goes that way takes over. Errors: NOT_FOUND, INVALID (not a pan). */
TCH_API tch_status tch_set_coasting(tch_dispatcher *dispatcher, tch_handle pan, bool coasting);

/* In a pan's began or moved callback: `unused` is the part of the delta that it has no room for. If
 * a pan further out goes that way, this one ends, and that one begins with `unused` and gets the
 * rest of the drag. Returns whether it did; never for a zero vector. */
TCH_API bool tch_hand_on(const tch_gesture *gesture, tch_point unused);

/* Given the transform of the recogniser's node, returns the one that keeps the node under the
 * fingers. It needs the C maths library. */
static inline tch_transform tch_follow(tch_transform was, const tch_gesture *gesture) {
    float c = gesture->scale * cosf(gesture->rotation);
    float s = gesture->scale * sinf(gesture->rotation);
    tch_point to = gesture->point, from = {to.x - gesture->delta.x, to.y - gesture->delta.y};
    float x = to.x - (c * from.x - s * from.y), y = to.y - (s * from.x + c * from.y);
    tch_transform moved = {was.a * c + was.c * s,          was.b * c + was.d * s,
                           was.c * c - was.a * s,          was.d * c - was.b * s,
                           was.a * x + was.c * y + was.tx, was.b * x + was.d * y + was.ty};
    return moved;
}

#ifdef __cplusplus
}
#endif

#endif
