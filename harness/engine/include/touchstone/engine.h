/* The interface through which the touchstone tool drives a dispatcher. To test your own, build a
 * shared library that defines `touchstone_engine`, and pass its path to --engine. It needs only
 * the types of the library's headers, not the library. The manual is docs/engines.md.
 *
 * Threads    One thread at a time calls an instance. Callbacks call back into it.
 * Ownership  Arguments are valid during the call only, so copy what you need. A delegate is valid
 *            until its release hook runs or the instance is destroyed.
 * Errors     Return TCH_OK where your dispatcher reports nothing. Unless you declare
 *            TCH_ENGINE_STATUSES, you never get the handle of a handler or node that is gone, nor a
 *            parent that would make a cycle. No exception may leave a member.
 */
#ifndef TOUCHSTONE_ENGINE_H
#define TOUCHSTONE_ENGINE_H

#include <touchstone/gestures.h>
#include <touchstone/layers.h>
#include <touchstone/pointers.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TCH_ENGINE_VERSION = 2 };

/* What the dispatcher does itself. The tool works within what is missing. */
enum tch_engine_feature {
    TCH_ENGINE_BOUNDS = 1 << 0,    /* honours desc->bounds, and can change them */
    TCH_ENGINE_RELEASE = 1 << 1,   /* runs release hooks */
    TCH_ENGINE_WIDE_IDS = 1 << 2,  /* keeps all 64 bits of an id; otherwise ids fit an int */
    TCH_ENGINE_INSTANCES = 1 << 3, /* is no singleton: instances may live side by side */
    TCH_ENGINE_ALLOCATOR = 1 << 4, /* takes its memory from config->allocator */
    TCH_ENGINE_STATUSES = 1 << 5, /* refuses stale handles and bad calls just as the library does */
    TCH_ENGINE_SHAPES = 1 << 6,   /* asks desc->shape */
};

/* Where it differs from the rules on purpose. */
enum tch_engine_dialect {
    TCH_DIALECT_OLDEST_FIRST = 1 << 0, /* among equal priorities */
    TCH_DIALECT_HIGH_FIRST = 1 << 1,   /* a higher priority goes first */
    TCH_DIALECT_LATE_REMOVAL = 1 << 2, /* a removed handler may still be called in that event */
};

/* What its design is. The tool fits every call to these, and expects nothing that they rule out. */
enum tch_engine_trait {
    TCH_TRAIT_ONE_TARGET = 1 << 0,     /* every targeted handler swallows */
    TCH_TRAIT_CANNOT_DECLINE = 1 << 1, /* every began returns true */
    TCH_TRAIT_NO_PRIORITIES = 1 << 2,  /* every priority is 0 */
    /* Handlers on the target's node and its ancestors may hear its touch, wherever that is. */
    TCH_TRAIT_BUBBLING = 1 << 3,
    /* A handler that holds a finger may be offered further ones, wherever they land. */
    TCH_TRAIT_GROUPS_FINGERS = 1 << 4,
    /* Coordinates are whole numbers within TCH_INTEGER_RANGE of 0, no rectangle is empty, and a
     * handler without bounds gets that whole range. */
    TCH_TRAIT_INTEGERS = 1 << 5,
    TCH_TRAIT_NO_NESTED_INPUT = 1 << 6, /* input from a callback comes after the outermost call */
    /* No id begins while it is down, moves or lifts while it is up, or stands twice in an event.
     * Numbers are finite, and sizes are not negative. */
    TCH_TRAIT_NO_MALFORMED_INPUT = 1 << 7,
    TCH_TRAIT_NO_CANCEL = 1 << 8, /* a cancelled finger comes as ended */
    /* As NO_MALFORMED_INPUT, and the tool gives out the slots: a contact's id is the lowest number
     * below max_touches that was free at its began. Give it back as touch->slot. */
    TCH_TRAIT_NUMBERED_FINGERS = 1 << 9,
    TCH_TRAIT_NO_IDS = 1 << 10,     /* callbacks get a slot, but no touch->id */
    TCH_TRAIT_NO_HISTORY = 1 << 11, /* callbacks get no touch->previous or touch->start */
    /* Transforms neither scale nor turn. With INTEGERS, any transform's offsets are whole. */
    TCH_TRAIT_ONLY_OFFSETS = 1 << 12,
    /* With INTEGERS: coordinates run from 0 to below TCH_SCREEN_SIZE instead. */
    TCH_TRAIT_ON_SCREEN = 1 << 13,
    /* A standard handler hears the rest of an unswallowed touch that began before it listened.
     * With BUBBLING, each event bubbles through the tree as it is then. */
    TCH_TRAIT_BROADCAST = 1 << 14,
};

enum { TCH_INTEGER_RANGE = 1 << 20, TCH_SCREEN_SIZE = 32767 };

/* What it is judged by, unless --rules says otherwise. */
typedef enum tch_rules {
    TCH_RULES_EXACT,    /* the library's: each callback is the one that the library would make */
    TCH_RULES_CONTRACT, /* those that any sound design keeps */
} tch_rules;

typedef struct tch_engine {
    uint32_t version; /* TCH_ENGINE_VERSION */
    const char *name;
    uint32_t features, dialect;
    uint32_t max_touches; /* a fixed limit; 0 if config->max_touches is honoured */

    /* Returns a dispatcher with no handler, node or touch, or NULL on failure. A singleton clears
     * itself here and returns itself. The result is `self` below. */
    void *(*reset)(const tch_config *config);
    void (*destroy)(void *self); /* optional for a singleton, which is then reset instead */

    /* Later calls on a handler get its delegate, or whatever its add stored in *handle, or both.
     * desc->bounds may be NULL, which holds every point. */
    tch_status (*add_targeted)(void *self, const tch_targeted_desc *desc, tch_handle *handle);
    tch_status (*remove)(void *self, void *delegate);
    tch_status (*input)(void *self, tch_phase phase, const tch_contact *contacts, size_t count,
                        uint64_t time);

    /* The rest is optional, and each member does what the library's function of its name does. */
    tch_status (*add_standard)(void *self, const tch_standard_desc *desc, tch_handle *handle);
    void (*remove_all)(void *self);
    tch_status (*set_priority)(void *self, void *delegate, tch_handle handle, int32_t priority);
    tch_status (*set_bounds)(void *self, void *const *delegates, const tch_handle *handles,
                             const tch_rect *bounds, size_t count);
    tch_status (*set_viewport)(void *self, tch_point origin, tch_point scale);
    tch_status (*set_enabled)(void *self, bool enabled);
    tch_status (*cancel_all)(void *self);

    uint32_t traits;
    tch_rules rules;

    /* These can stand in for `remove` and `set_bounds`. An engine without `remove` need not know
     * its delegates: it never gets a duplicate add. NULL bounds hold every point. */
    tch_status (*remove_handler)(void *self, tch_handle handle);
    tch_status (*set_handler_bounds)(void *self, tch_handle handle, const tch_rect *bounds);
    tch_status (*cancel_handler)(void *self, tch_handle handle);

    /* Nodes need the next three. Store anything but 0 in *node. A clip is given only to an engine
     * with node_set_clip, and a z other than 0 only to one with node_set_z. Destroying a node
     * removes the nodes and handlers below it. The two adds can stand in for the plain ones. */
    tch_status (*node_create)(void *self, const tch_node_desc *desc, tch_node *node);
    tch_status (*node_destroy)(void *self, tch_node node);
    tch_status (*add_targeted_on)(void *self, const tch_targeted_desc *desc, tch_route route,
                                  tch_handle *handle);
    tch_status (*add_standard_on)(void *self, const tch_standard_desc *desc, tch_route route,
                                  tch_handle *handle);
    tch_status (*node_set_parent)(void *self, tch_node node, tch_node parent);
    tch_status (*node_set_z)(void *self, tch_node node, int32_t z);
    tch_status (*node_raise)(void *self, tch_node node);
    tch_status (*node_set_clip)(void *self, tch_node node, const tch_rect *clip);
    tch_status (*node_set_visible)(void *self, tch_node node, bool visible);

    /* A route has `overlay` only with modal_open, and `intercept` or `hold` only with steal. */
    tch_status (*modal_open)(void *self, tch_node node);
    tch_status (*modal_close)(void *self, tch_node node);
    tch_status (*steal)(void *self, tch_handle thief, uint32_t slot);
    tch_status (*explain)(void *self, tch_point point, tch_verdict *verdicts, size_t capacity,
                          size_t *count);
    tch_status (*index_now)(void *self);

    /* Layers need the next two, and TCH_ENGINE_STATUSES. */
    tch_status (*layer_create)(void *self, const tch_layer_desc *desc, tch_layer *layer);
    tch_handle (*layer_handler)(void *self, tch_layer layer);
    tch_status (*layer_destroy)(void *self, tch_layer layer);
    tch_status (*layer_set_touch)(void *self, tch_layer layer, bool enabled);
    tch_status (*layer_set_accelerometer)(void *self, tch_layer layer, bool enabled);
    tch_status (*scene_replace)(void *self, tch_layer scene, tch_change change);
    tch_status (*scene_push)(void *self, tch_layer scene, tch_change change);
    tch_status (*scene_pop)(void *self, tch_change change);
    tch_status (*scene_end_transition)(void *self);
    tch_status (*accelerate)(void *self, tch_acceleration sample);

    /* Only an engine with node_set_transform is given a transform, here or in node_create. It and
     * pick need TCH_ENGINE_BOUNDS. */
    tch_status (*node_set_transform)(void *self, tch_node node, const tch_transform *transform);
    tch_status (*node_to_local)(void *self, tch_node node, tch_point point, tch_point *out);
    tch_status (*node_from_local)(void *self, tch_node node, tch_point point, tch_point *out);
    bool (*touch_local)(void *self, const tch_touch *touch, tch_touch *local);

    tch_status (*pick)(void *self, tch_point point, tch_hit *hits, size_t capacity, size_t *count);
    tch_status (*set_viewport_turned)(void *self, tch_point origin, tch_point scale, tch_turn turn);

    /* With input_pointers, fill in each touch's device and details. `watch` needs the feature
     * BOUNDS. None of the three is used with NO_MALFORMED_INPUT, NUMBERED_FINGERS or NO_IDS. */
    tch_status (*input_pointers)(void *self, const tch_pointer_event *event);
    tch_status (*watch)(void *self, tch_handle handle, uint32_t options, tch_crossing_fn crossed);
    tch_status (*refresh_pointers)(void *self);

    /* These are judged by the exact rules alone. */
    void (*swallow)(void *self, const tch_touch *touch);
    tch_status (*set_hold)(void *self, tch_handle handle, uint32_t slot, bool hold);

    /* Gestures need the next three, remove_handler, and the features BOUNDS, RELEASE and STATUSES.
     * Times are microseconds. */
    tch_status (*add_gesture)(void *self, const tch_gesture_desc *desc, tch_handle *handle);
    tch_status (*advance)(void *self, uint64_t time);
    uint64_t (*next_deadline)(void *self);
    tch_status (*set_timing)(void *self, const tch_timing *timing);
    tch_status (*set_coasting)(void *self, tch_handle pan, bool coasting);
    bool (*hand_on)(void *self, const tch_gesture *gesture, tch_point unused);

    /* Delivers these moves, of one contact each, as one event, just as a coalescing queue does.
     * It is never called from a callback, nor with traits or the contract's rules. */
    tch_status (*input_coalesced)(void *self, const tch_pointer_event *moves, size_t count);
} tch_engine;

TCH_API extern const tch_engine touchstone_engine;

/* ---- For adapters ---- */

/* Calls the handler's callback for `phase`, if it has one, and returns whether a began claimed.
 * `desc` is not read after the call, so the callback may destroy it. */
static inline bool tch_deliver(const tch_targeted_desc *desc, tch_phase phase, tch_touch touch) {
    if (phase == TCH_BEGAN) {
        return desc->began(desc->delegate, &touch);
    }
    tch_touch_fn callback = phase == TCH_MOVED   ? desc->moved
                            : phase == TCH_ENDED ? desc->ended
                                                 : desc->cancelled;
    if (callback) {
        callback(desc->delegate, &touch);
    }
    return false;
}

/* The same for a standard handler and up to TCH_MAX_TOUCHES touches. None makes no call. */
static inline void tch_deliver_all(const tch_standard_desc *desc, tch_phase phase,
                                   const tch_touch *touches, size_t count) {
    const tch_touches_fn callbacks[] = {desc->began, desc->moved, desc->ended, desc->cancelled};
    const tch_touch *pointers[TCH_MAX_TOUCHES];
    size_t used = 0;
    for (; used < count && used < TCH_MAX_TOUCHES; used++) {
        pointers[used] = &touches[used];
    }
    if (callbacks[phase] && used > 0) {
        callbacks[phase](desc->delegate, pointers, used);
    }
}

/* A touch for an engine that knows no more than a slot and a point. */
static inline tch_touch tch_touch_at(uint32_t slot, float x, float y) {
    tch_touch touch = {0, 0, {x, y}, {x, y}, {x, y}, slot, 0, NULL, NULL, 0, 0, 0, 0, NULL, 0};
    return touch;
}

/* To keep a pointer in the `bits` of a handle or a node, and to get it back. */
static inline uint64_t tch_bits_of(const void *pointer) {
    return (uintptr_t)pointer;
}

static inline void *tch_pointer_in(uint64_t bits) {
    return (void *)(uintptr_t)bits; /* NOLINT(performance-no-int-to-ptr) */
}

#ifdef __cplusplus
}
#endif

#endif
