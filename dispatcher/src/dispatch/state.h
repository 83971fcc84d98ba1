/* A dispatcher's state. While it is busy, the structures that events walk do not change: a removal
 * only marks its handler, a change to a node only leaves it pending, and everything else waits. */
#ifndef TCHI_STATE_H
#define TCHI_STATE_H

#include "../space/find.h"
#include "handler.h"

#include <touchstone/pointers.h>

/* A turn's signs are folded into the scale. */
typedef struct viewport {
    tch_point origin, scale;
    bool swaps_axes;
    bool is_set; /* until it is, input needs no division */
} viewport;

typedef struct finger {
    tch_touch touch;
    handler **claims; /* in the order of claiming; NULL where one has ended */
    uint32_t claim_count, flip_count;
    const handler *thief;
    uint32_t defender; /* where a claim with `hold` was last found */
    uint32_t claim_capacity, flip_capacity;
    tch_handle *flips; /* handlers whose `hold` is, for this touch, not that of their route */
} finger;

/* An entry of a began event that has yet to get a slot. */
typedef struct arrival {
    uint64_t id;
    tch_point point;
    tch_detail detail;
} arrival;

/* How events reach the watchers (watchers.h). */
typedef struct watch_hooks {
    void (*cross)(tch_dispatcher *d, tch_phase phase, uint64_t slots);  /* opens an event */
    void (*end_hovers)(tch_dispatcher *d), (*sweep)(tch_dispatcher *d); /* whole events */
    void (*dismiss)(tch_dispatcher *d,
                    tch_handle watcher); /* a whole event: all pointers leave it */
    void (*close)(tch_dispatcher *d);
} watch_hooks;

/* Chains of handlers, by delegate. */
typedef struct delegate_table {
    union {
        uint32_t *buckets;
        uint32_t only_bucket; /* in the small build */
    };
    uint32_t shift, room;
} delegate_table;

/* The standard handlers. */
typedef struct roster {
    uint64_t heard;        /* touches that some may hear */
    uint64_t heard_by_all; /* touches for which moved_calls serves */
    uint32_t count;        /* registered, waiting adds included */
    uint32_t members;      /* those, and the ones removed in this event */
    uint32_t capacity;     /* of each array */
    uint32_t length;
    uint32_t *order; /* newcomers are appended, and leavers leave holes */
    bool disordered;
    /* Those who hear any touch, in order, and their moved callbacks. */
    bool listeners_known;
    uint32_t listener_count; /* while they are not known, no fewer than they are */
    uint32_t *listeners;
    bound_call *moved_calls;
} roster;

/* Where no handler has bounds, a node or a shape, every offer is the same. */
typedef struct packed_offer {
    uint32_t count;  /* 0 while there is none */
    uint32_t walked; /* handlers that have been offered a touch since the last change */
    uint32_t capacity;
    bound_call *calls;
    handler **handlers;
} packed_offer;

/* The claims of all touches, hashed by handler and slot. */
typedef struct claim_index {
    ARRAY(uint32_t) entries; /* none while it is out of date */
    uint64_t events;         /* their count when it was filled */
} claim_index;

/* What the next sweep must look at. */
enum { MOST_SUSPECTS = 4 };
typedef struct sweep_plan {
    uint64_t suspects[MOST_SUSPECTS]; /* the handles of nodes */
    uint32_t suspect_count;           /* if there are more, everyone is suspect */
    uint64_t adoptions;               /* changes of parent */
    ARRAY(uint32_t) victims;
} sweep_plan;

enum gate {
    GATE_BUSY = 1 << 0,
    GATE_DESTROYING = 1 << 1,
    GATE_IN_SHAPE_HOOK = 1 << 2,
    GATE_SWITCHED_OFF = 1 << 3, /* by the host */
    GATE_PAUSED = 1 << 4,       /* by a transition */
    GATE_POINTERS = 1 << 5,     /* all input goes by dispatch_pointers */
    GATE_TIMED = 1 << 6,        /* there is a referee */
    GATE_CAPTURED = 1 << 15,    /* calls go by the recorder */
    GATE_DISABLED = GATE_SWITCHED_OFF | GATE_PAUSED,
};

enum chore {
    CHORE_SETTLE = 1 << 0,  /* changes or removals wait for the end of the event */
    CHORE_WAITING = 1 << 1, /* input waits, or was refused */
};

struct hit_search;

enum { SLOT_HINT_BITS = TCH_SMALL ? 1 : 8 };

struct tch_dispatcher {
    uint32_t gate;   /* zero when input can be dispatched at once */
    uint32_t chores; /* zero when an event leaves nothing to do */
    /* Loops over packed calls read their end from here, and zeroing it sends them a careful way. */
    uint32_t packed_limit;
    viewport view;

    /* Sets of slots. */
    uint64_t down;
    uint64_t swallowed;
    uint64_t stolen; /* their victims have yet to be told */
    uint64_t ready;  /* the low slots, whose claim lists have room for every possible claimer */

    const handler *called; /* whose touch callback runs; perhaps NULL if it is on no node */
    tree scene;
    roster standard;
    packed_offer packed;
    tch_stats stats;

    uint32_t max_touches;
    uint32_t passing;    /* targeted handlers that do not swallow */
    uint32_t claim_room; /* the least capacity of a ready slot; always above `passing` */

    ARRAY(struct deferred_change) changes;
    handler *first_removed;  /* in this event */
    handler *first_released; /* forgotten by all but their delegates */

    struct {
        ARRAY(struct waiting_call) calls;
        ARRAY(tch_contact) contacts;
        uint32_t arriving; /* began contacts that are accepted and may have no slot yet */
        uint32_t counted;  /* towards TCH_MAX_WAITING */
        tch_status refusal;
        /* At most one sweep waits, before this call. It is kept apart so that it needs no memory.
         */
        uint32_t sweep_turn;
        void (*sweep)(tch_dispatcher *d);
        uint64_t era; /* from 1; it ends with each outermost call that has CHORE_WAITING */
    } waiting;

    delegate_table delegates;
    callback_table callbacks;
    finds offer_finds, query_finds; /* a callback may pick in mid-offer */
    claim_index claim_index;
    sweep_plan sweep;
    tch_touch cancelled; /* as a handler that loses it sees it */
    lender memory;

    /* Set by the first call that needs them, so that a program links only the parts that it calls.
     */
    void (*settle_nodes)(tch_dispatcher *d);
    handler *(*hits_in_tree)(struct hit_search *search); /* only in the small build */
    void (*tell_victims)(tch_dispatcher *d);
    void (*close_director)(tch_dispatcher *d);
    struct director *director;
    void (*dispatch_pointers)(tch_dispatcher *d, const viewport *port,
                              const tch_pointer_event *event);
    watch_hooks *watching;
    struct recorder *recorder;
    struct referee *referee;

    uint8_t slot_hints[1 << SLOT_HINT_BITS]; /* by a hash of the id */
    finger fingers[];                        /* max_touches of them, and as many SCRATCH_BYTES */
};

/* An event's arrays have an entry for each slot, which would be too much for a small stack. */
enum { SCRATCH_BYTES = sizeof(arrival) + sizeof(const tch_touch *) };

INLINE arrival *arrivals_of(tch_dispatcher *d) {
    return (arrival *)(d->fingers + d->max_touches);
}

/* For the argument of a standard handler's callback. */
INLINE const tch_touch **touch_list_of(tch_dispatcher *d) {
    return (const tch_touch **)(arrivals_of(d) + d->max_touches);
}

INLINE bool is_busy(const tch_dispatcher *d) {
    return d->gate & GATE_BUSY;
}

INLINE handler *handler_at(const tch_dispatcher *d, uint32_t id) {
    return &((handler_page *)pool_page(&d->scene.store.pools[0], id))->handlers[place_in_page(id)];
}

INLINE tch_handle handle_of(handler *named) {
    return (tch_handle){handle_bits(named->id, &tag_of(named)->head)};
}

/* NULL unless the handle is registered. */
INLINE handler *find_handler(const tch_dispatcher *d, tch_handle handle) {
    handler_page *page = pool_page_for(&d->scene.store.pools[0], handle.bits);
    uint32_t place = place_in_page((uint32_t)handle.bits);
    return page && handle_names(handle.bits, &page->items.tags[place].head) ? &page->handlers[place]
                                                                            : NULL;
}

INLINE void drop_skipped(tch_touch *touch) {
    touch->skipped = NULL;
    touch->skipped_pressures = NULL;
    touch->skipped_count = 0;
}

/* Adds that must not fail: one for each layer. Every kind of room leaves space for them. */
INLINE uint32_t promised_adds(const tch_dispatcher *d) {
    return d->scene.store.pools[0].promised;
}

/* Call when a targeted handler comes, goes or changes. */
INLINE void unpack_offer(tch_dispatcher *d) {
    d->packed.count = d->packed.walked = 0;
}

#endif
