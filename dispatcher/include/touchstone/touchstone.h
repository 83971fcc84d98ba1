/* libtouchstone: a touch dispatcher. A targeted handler is offered each new touch, and hears the
 * rest of those that it claims. A standard handler hears every touch that no targeted one swallows.
 * A delegate is your pointer, which their callbacks get. The exact rules are in docs/rules.md.
 *
 * Threads    One thread at a time may use a dispatcher. Dispatchers share nothing. To feed one
 *            from another thread, see <touchstone/queue.h>.
 * Callbacks  A callback or release hook may call anything here but tch_destroy. A removal holds at
 *            once. Adds and changes of priority or bounds apply when the event ends. Input,
 *            cancels and the dispatch switch wait until the current input is finished. A callback
 *            must return: no longjmp or exception may cross the library.
 * Ownership  Descriptors and arrays are copied during the call. Delegates stay yours; the release
 *            hook says when the dispatcher is done with one.
 * Errors     A call that fails changes nothing, unless its comment says otherwise. Pointers must
 *            be valid; only those marked optional may be NULL. Comments name a status without its
 *            prefix, so INVALID is TCH_ERROR_INVALID.
 */
#ifndef TOUCHSTONE_TOUCHSTONE_H
#define TOUCHSTONE_TOUCHSTONE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* On Windows, define TCH_BUILD_DLL to build the library as a DLL, and TCH_USE_DLL to link one. */
#ifndef TCH_API
#if defined(_WIN32) && defined(TCH_BUILD_DLL)
#define TCH_API __declspec(dllexport)
#elif defined(_WIN32) && defined(TCH_USE_DLL)
#define TCH_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TCH_API __attribute__((visibility("default")))
#else
#define TCH_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TCH_MAX_TOUCHES = 64,       /* fingers down at once */
    TCH_MAX_CONTACTS = 256,     /* entries in one event */
    TCH_MAX_WAITING = 4096,     /* inputs that callbacks may feed during one outermost call */
    TCH_MAX_HANDLERS = 1 << 24, /* handlers in one dispatcher */
};

typedef enum tch_status {
    TCH_OK = 0,
    TCH_ERROR_INVALID,   /* an argument breaks the function's contract */
    TCH_ERROR_NO_MEMORY, /* the allocator refused */
    TCH_ERROR_DUPLICATE, /* such a handler, watcher or capture exists; the scene is on the stack */
    TCH_ERROR_NOT_FOUND, /* a stale, foreign or null handle; nothing there to act on */
    TCH_ERROR_BUSY,      /* not allowed from a callback, during tch_destroy, or against a hold */
    TCH_ERROR_LIMIT,     /* one of the TCH_MAX_ limits */
    TCH_ERROR_FULL,      /* the queue has no room; a capture's write failed */
} tch_status;

/* A static description that covers every cause of the status, never NULL. */
TCH_API const char *tch_status_string(tch_status status);

typedef struct tch_dispatcher tch_dispatcher;

/* Names one registration in one dispatcher. Zero is null. A handle is never issued twice, so after
 * removal it always gives NOT_FOUND. Another dispatcher refuses it too, except with a chance of 1
 * in 2^31 (see docs/api.md). Its bits differ from run to run. */
typedef struct tch_handle {
    uint64_t bits;
} tch_handle;

typedef struct tch_point {
    float x, y;
} tch_point;

/* Holds a point when x <= px < x + w and y <= py < y + h, in float arithmetic. */
typedef struct tch_rect {
    float x, y, w, h;
} tch_rect;

typedef enum tch_phase { TCH_BEGAN, TCH_MOVED, TCH_ENDED, TCH_CANCELLED } tch_phase;

/* One finger's entry in an event, as the platform reports it. */
typedef struct tch_contact {
    uint64_t id;
    float x, y;
} tch_contact;

typedef struct tch_sample {
    tch_point point;
    uint64_t time;
} tch_sample;

/* One finger, from down to up. Valid, and unchanging, until the callback returns. */
typedef struct tch_touch {
    uint64_t id;   /* the platform's */
    uint64_t time; /* of the latest input, in the caller's unit */
    tch_point point, previous, start;
    uint32_t slot; /* below max_touches, and fixed for the touch's life */
    /* In a moved callback from a coalescing queue: the samples before `point`, oldest first. */
    uint32_t skipped_count;
    const tch_sample *skipped;
    tch_dispatcher *dispatcher;
    /* From <touchstone/pointers.h>; tch_input alone leaves them zero. */
    uint64_t device;
    float pressure;
    uint16_t buttons, kind;
    const float *skipped_pressures; /* beside `skipped`; NULL if those had no details */
    uint64_t start_time;            /* of its began */
} tch_touch;

static inline tch_point tch_delta(const tch_touch *touch) {
    tch_point delta = {touch->point.x - touch->previous.x, touch->point.y - touch->previous.y};
    return delta;
}

/* ---- Dispatchers ---- */

/* Give both hooks or neither. `allocate` returns memory aligned as malloc's is, or NULL. */
typedef struct tch_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*deallocate)(void *context, void *memory, size_t size);
    void *context;
} tch_allocator;

typedef struct tch_config {
    uint32_t max_touches;    /* 0: TCH_MAX_TOUCHES */
    tch_allocator allocator; /* zero: malloc and free, or INVALID under TCH_NO_MALLOC */
} tch_config;

/* `config` is optional. Errors: INVALID, NO_MEMORY; *out is then NULL. */
TCH_API tch_status tch_create(const tch_config *config, tch_dispatcher **out);

/* Removes every handler and runs the release hooks. NULL is accepted. Error: BUSY. */
TCH_API tch_status tch_destroy(tch_dispatcher *dispatcher);

/* Later input becomes (raw - origin) / scale. So `origin` is the raw point that becomes (0, 0):
 * with a negative scale, the viewport's far edge. Error: INVALID (not finite, or a zero scale). */
TCH_API tch_status tch_set_viewport(tch_dispatcher *dispatcher, tch_point origin, tch_point scale);

/* How far the picture is turned on the panel, from the raw x axis towards the raw y axis. */
typedef enum tch_turn { TCH_TURN_0, TCH_TURN_90, TCH_TURN_180, TCH_TURN_270 } tch_turn;

/* For a rotated panel. With (u, v) = (raw - origin) / scale, later input becomes (u, v), (v, -u),
 * (-u, -v) or (-v, u). tch_set_viewport is this with TCH_TURN_0. Error: INVALID (also `turn`). */
TCH_API tch_status tch_set_viewport_turned(tch_dispatcher *dispatcher, tch_point origin,
                                           tch_point scale, tch_turn turn);

/* ---- Handlers ---- */

/* Returns true to claim the touch, and so hear the rest of it. */
typedef bool (*tch_claim_fn)(void *delegate, const tch_touch *touch);
typedef void (*tch_touch_fn)(void *delegate, const tch_touch *touch);
/* Gets the event's touches that this handler hears, at least one, in slot order. */
typedef void (*tch_touches_fn)(void *delegate, const tch_touch *const *touches, size_t count);
/* Runs once the delegate has no handler and no event is in progress, so it may free the delegate.
 * A delegate has one such hook, which is the one that its latest successful add gave. */
typedef void (*tch_release_fn)(void *delegate);

/* Says whether a point within the handler's bounds, and in the same space, is on its shape. Unlike
 * a callback, it must not change the dispatcher. It may read it and convert points. */
typedef bool (*tch_shape_fn)(void *delegate, tch_point point);

typedef struct tch_targeted_desc {
    void *delegate;     /* identifies the handler's owner; any value, NULL too */
    tch_claim_fn began; /* the only field that is required */
    tch_touch_fn moved, ended, cancelled;
    tch_release_fn release;
    const tch_rect *bounds; /* NULL: every point */
    int32_t priority;       /* lower goes first; among equals, the newest */
    bool swallow;           /* a claim hides the touch from all later handlers */
    tch_shape_fn shape;     /* NULL: all of the bounds */
} tch_targeted_desc;

typedef struct tch_standard_desc {
    void *delegate;
    tch_touches_fn began, moved, ended, cancelled;
    tch_release_fn release;
    int32_t priority;
} tch_standard_desc;

/* `out` is optional, and is left alone on failure. Errors: INVALID (no began, or bounds that are
 * not finite), DUPLICATE, NO_MEMORY, LIMIT, BUSY (during tch_destroy). */
TCH_API tch_status tch_add_targeted(tch_dispatcher *dispatcher, const tch_targeted_desc *desc,
                                    tch_handle *out);
TCH_API tch_status tch_add_standard(tch_dispatcher *dispatcher, const tch_standard_desc *desc,
                                    tch_handle *out);

/* A removed handler is never called again, not even with cancelled. These cannot fail for lack of
 * memory. Error: NOT_FOUND. */
TCH_API tch_status tch_remove(tch_dispatcher *dispatcher, tch_handle handle);
TCH_API tch_status tch_remove_delegate(tch_dispatcher *dispatcher, const void *delegate);
TCH_API void tch_remove_all(tch_dispatcher *dispatcher);

/* True from a successful add, even one that still waits, until removal. */
TCH_API bool tch_is_registered(const tch_dispatcher *dispatcher, tch_handle handle);

/* A different priority makes the handler the newest of its new equals.
 * Errors: NOT_FOUND, NO_MEMORY (only from a callback). */
TCH_API tch_status tch_set_priority(tch_dispatcher *dispatcher, tch_handle handle,
                                    int32_t priority);

/* NULL `bounds` hold every point. The handler keeps the touches that it has claimed.
 * Errors: NOT_FOUND, INVALID (a standard handler; not finite), NO_MEMORY (only from a callback). */
TCH_API tch_status tch_set_bounds(tch_dispatcher *dispatcher, tch_handle handle,
                                  const tch_rect *bounds);

/* tch_set_bounds for each pair, only faster. Entries that fail are skipped, the others apply, and
 * the first error is returned. */
TCH_API tch_status tch_set_bounds_many(tch_dispatcher *dispatcher, const tch_handle *handles,
                                       const tch_rect *bounds, size_t count);

/* A handler that keeps moving leaves the spatial index, and returns some time after it stops. This
 * puts them all back at once. It affects only speed, and you need never call it.
 * Errors: BUSY (from a callback), NO_MEMORY (some stay out). */
TCH_API tch_status tch_index_now(tch_dispatcher *dispatcher);

/* ---- Input ----
 *
 * From a callback these four calls wait their turn: they run, in order, when the current input is
 * finished. When one cannot wait (LIMIT after TCH_MAX_WAITING of them, or NO_MEMORY), it and all
 * later ones are refused until the outermost call returns. Those accepted still run, and then all
 * touches are cancelled, so none sticks. tch_cancel_handler does not count towards the limit.
 * During tch_destroy they give BUSY. */

/* Dispatches one event. `time` is from any clock of yours; gestures expect microseconds. Entries
 * that the rules ignore, such as a move of an unknown id, are only counted in tch_stats.
 * Errors: INVALID (phase), LIMIT (over TCH_MAX_CONTACTS), NO_MEMORY (began only). */
TCH_API tch_status tch_input(tch_dispatcher *dispatcher, tch_phase phase,
                             const tch_contact *contacts, size_t count, uint64_t time);

/* Cancels all touches in one event, each at its last point. */
TCH_API tch_status tch_cancel_all(tch_dispatcher *dispatcher);

/* This handler alone gets cancelled for the touches that it hears, and no more of them. What it
 * swallowed stays swallowed. Error: NOT_FOUND. */
TCH_API tch_status tch_cancel_handler(tch_dispatcher *dispatcher, tch_handle handle);

/* Switching off cancels all touches, then ignores input until dispatch is on again. */
TCH_API tch_status tch_set_enabled(tch_dispatcher *dispatcher, bool enabled);

/* ---- Touches ---- */

/* Returns how many touches are down, and copies the first `capacity` in slot order, without skipped
 * samples. A touch is down until its last event is over. `touches` is optional if `capacity` is 0.
 */
TCH_API size_t tch_get_touches(const tch_dispatcher *dispatcher, tch_touch *touches,
                               size_t capacity);

/* In a began callback: swallows this one touch, whether or not the handler then claims it. Once
 * the touch's began event is over, it has no effect. */
TCH_API void tch_swallow(const tch_touch *touch);

/* ---- Statistics ---- */

typedef struct tch_stats {
    uint64_t events;    /* dispatched, with at least one touch */
    uint64_t recovered; /* touches cancelled because their id began again, or was missing */
    /* Contacts ignored, by cause. */
    uint64_t ignored_unknown_id, ignored_repeated_id, ignored_no_slot, ignored_not_finite;
    uint64_t ignored_disabled;
    uint64_t ignored_refused; /* their event got LIMIT or NO_MEMORY */
    uint32_t touches;         /* down now */
    uint32_t targeted;        /* registered now, waiting adds included */
    uint32_t standard;
    uint32_t scanned; /* handlers and subtrees that have left an index, as they keep moving */
    size_t bytes;     /* held from the allocator */
} tch_stats;

TCH_API tch_stats tch_get_stats(const tch_dispatcher *dispatcher);

#ifdef __cplusplus
}
#endif

#endif
