/* One registration, and the order of registrations. Handlers are known by their index in one
 * array. The array moves when it grows, so no pointer into it survives a callback. */
#ifndef TCH_HANDLER_H
#define TCH_HANDLER_H

#include "platform.h"

/* Index 0 is no handler: it is removed, and sorts after all others. */
enum { NO_HANDLER = 0 };

#define NEVER UINT64_MAX

typedef void (*any_fn)(void);

/* The callbacks, by phase, that many handlers share. An absent one is a function that returns. */
typedef struct callback_set {
    any_fn on[4];
    any_fn given[4];
    struct callback_set *next;
    uint32_t users;
    bool standard;
} callback_set;

enum handler_flag {
    HANDLER_STANDARD = 1 << 0,
    HANDLER_SWALLOW = 1 << 1,
    HANDLER_REMOVED = 1 << 2,
    HANDLER_UNCHAINED = 1 << 3, /* not known by its delegate: a layer's, or removed and replaced */
    HANDLER_HOLD = 1 << 4,      /* its claims cannot be stolen */
    HANDLER_ROUTER_FLAG = 1 << 8, /* this bit and those above it are the router's */
};

/* Ordinary handlers count their ties down from the top, newest first. Those below TIE_RANKS are
 * the router's to give out, and so go ahead of the rest. */
#define TIE_RANKS (UINT64_C(1) << 62)

typedef struct order_key {
    uint64_t tie;
    int32_t priority;
} order_key;

typedef struct handler {
    void *delegate;
    callback_set *callbacks;
    union {
        /* Targeted: the clock when it took effect, or NEVER once removed. A claim is good if it is
         * younger, so stale claims need no clearing. */
        uint64_t since;
        uint64_t hears; /* standard: a bit for each touch */
    };
    uint64_t tie;
    int32_t priority;
    uint16_t flags;
    uint8_t level;     /* of the grid, while there */
    uint32_t position; /* in the scanned list or the standard order, while there */
    uint32_t node;     /* the router's; 0 if it has none */
    uint32_t next_in_bucket;
    uint32_t next_spare; /* in the list of removed handlers, or of free indices */
    tch_release_fn release;
} handler;

/* Where events find a handler. */
typedef enum place {
    PLACE_SCANNED_FRESH, /* in the scanned list, and changed since the sweep last passed */
    PLACE_SCANNED_STILL,
    PLACE_GRID,
    PLACE_EVERYWHERE, /* no bounds */
    PLACE_NOWHERE,    /* empty bounds */
    PLACE_STANDARD,
    PLACE_WAITING, /* added in this event */
} place;

/* Apart from the handler, so that moving many bounds touches little memory. */
typedef struct handler_tag {
    uint32_t generation; /* odd while registered */
    uint32_t place;
} handler_tag;

INLINE bool is_registered(handler_tag tag) {
    return tag.generation & 1;
}

INLINE order_key key_of(const handler *of) {
    return (order_key){of->tie, of->priority};
}

INLINE bool key_before(order_key a, order_key b) {
    return (int64_t)a.priority - b.priority - (a.tie < b.tie) < 0;
}

/* A callback with its delegate. A packed array of these is the fastest way to call many. */
typedef struct bound_call {
    any_fn function;
    void *delegate;
} bound_call;

#endif
