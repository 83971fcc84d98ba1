/* Pens, mice, several devices, and enter and leave. The exact rules are in docs/pointers.md. A
 * program that never calls these functions does not link them.
 *
 * Threads, callbacks, ownership and errors are as in <touchstone/touchstone.h>.
 */
#ifndef TOUCHSTONE_POINTERS_H
#define TOUCHSTONE_POINTERS_H

#include <touchstone/touchstone.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TCH_MAX_POINTERS = 128, /* entries in one tch_pointer_event */
    TCH_MAX_HOVERS = 8,     /* pointers that hover at once; further ones are ignored */
    TCH_MAX_CROSSED = 16,   /* watchers that one pointer is in at once; the front ones count */
};

/* ---- Input ---- */

typedef enum tch_kind { TCH_FINGER, TCH_PEN, TCH_ERASER, TCH_MOUSE } tch_kind;

/* A pen's tip is primary, and its barrel has the next two. Higher bits are yours. */
enum tch_button {
    TCH_BUTTON_PRIMARY = 1 << 0,
    TCH_BUTTON_SECONDARY = 1 << 1,
    TCH_BUTTON_MIDDLE = 1 << 2,
    TCH_BUTTON_BACK = 1 << 3,
    TCH_BUTTON_FORWARD = 1 << 4,
};

/* What a tch_contact has no room for. Each entry's detail replaces that of its touch. */
typedef struct tch_detail {
    float pressure;   /* clamped to 0..1; 0 where it is not measured, and for NaN */
    uint16_t buttons; /* a set of tch_button */
    uint16_t kind;    /* a tch_kind */
} tch_detail;

/* What a pointer event can say besides the four phases. */
enum {
    TCH_HOVERED = TCH_CANCELLED + 1, /* these pointers are here, whether or not they are down */
    TCH_GONE,                        /* they hover no more; only the ids count */
    TCH_LIVE,                        /* see tch_cancel_missing; only the ids count */
};

/* A pointer is known by its device and its id together. tch_input is device 0, with no details. */
typedef struct tch_pointer_event {
    uint32_t action; /* a tch_phase, TCH_HOVERED, TCH_GONE or TCH_LIVE */
    uint32_t count;
    const tch_contact *contacts;
    const tch_detail *details; /* optional: one for each contact */
    uint64_t device;           /* any number */
    uint64_t time;
} tch_pointer_event;

/* As tch_input, also from a callback.
 * Errors: INVALID (action), LIMIT (over TCH_MAX_POINTERS), NO_MEMORY (began and hovered only). */
TCH_API tch_status tch_input_pointers(tch_dispatcher *dispatcher, const tch_pointer_event *event);

/* Takes the platform's list of the device's live pointers, of which only the ids count. The
 * device's other touches get one cancelled event, and its other hovers end. So an empty list, for
 * which `live` is optional, says that the device is gone. This is a TCH_LIVE event. */
TCH_API tch_status tch_cancel_missing(tch_dispatcher *dispatcher, uint64_t device,
                                      const tch_contact *live, size_t count, uint64_t time);

/* ---- Enter and leave ---- */

/* For each pointer: ENTERED, any number of INSIDE, then one of LEFT and DROPPED. Only your removal
 * of the watcher cuts this short. DROPPED is for a touch that is lifted over the watcher. */
typedef enum tch_crossing { TCH_ENTERED, TCH_INSIDE, TCH_LEFT, TCH_DROPPED } tch_crossing;

/* A touch callback like any other. A hover's slot is TCH_MAX_TOUCHES plus a number that is below
 * TCH_MAX_HOVERS. */
typedef void (*tch_crossing_fn)(void *delegate, tch_crossing crossing, const tch_touch *pointer);

static inline bool tch_is_hover(const tch_touch *pointer) {
    return pointer->slot >= TCH_MAX_TOUCHES;
}

enum tch_watch_option {
    TCH_WATCH_HOVERS = 1 << 0,
    TCH_WATCH_TOUCHES = 1 << 1, /* wherever they began, and whoever has claimed them */
    TCH_SEE_THROUGH = 1 << 2,   /* it hides no watcher from a touch, as befits what is dragged */
};

/* Makes a targeted handler a watcher, at once and for the rest of its registration. A pointer is in
 * the watchers that tch_pick finds at its point, as far as the first handler that swallows.
 * `crossed` is optional if the only option is TCH_SEE_THROUGH.
 * Errors: NOT_FOUND, INVALID (a standard handler; no option, or an unknown one; no callback),
 * DUPLICATE (it is a watcher already), NO_MEMORY. */
TCH_API tch_status tch_watch(tch_dispatcher *dispatcher, tch_handle handle, uint32_t options,
                             tch_crossing_fn crossed);

/* Call after the scene has moved under pointers that may be at rest, such as once a frame. They
 * enter and leave as if they had moved, with no INSIDE. From a callback it waits like input. */
TCH_API tch_status tch_refresh_pointers(tch_dispatcher *dispatcher);

#ifdef __cplusplus
}
#endif

#endif
