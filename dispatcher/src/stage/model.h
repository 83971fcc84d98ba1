/* The routing module's state, made on first use and owned by its dispatcher.
 *
 * No change to a node does work for the nodes below it. What a node inherits is worked out when a
 * touch needs it (views.c), and ties are settled by comparing the few handlers under the point
 * (order.c). Only where many are stacked does the whole tree get labels, which become the core's
 * keys (labels.c). */
#ifndef TCH_STAGE_MODEL_H
#define TCH_STAGE_MODEL_H

#include "../router.h"
#include "forest.h"

#include <touchstone/stage.h>

enum route_flag {
    HANDLER_INTERCEPT = HANDLER_ROUTER_FLAG,
    HANDLER_OVERLAY = HANDLER_ROUTER_FLAG << 1,
    HANDLER_SWEPT = HANDLER_ROUTER_FLAG << 2, /* a victim of the sweep in progress */
};

/* Among siblings, the greater is in front. */
typedef struct standing {
    uint64_t stamp;
    int32_t z;
} standing;

typedef struct node_data {
    standing drawn; /* what the order goes by: `wanted`, as of the start of the event */
    standing wanted;
    uint32_t first_handler; /* they are listed newest first */
    uint32_t next_restacked;
    uint32_t modal_below, modal_above;
    uint32_t other_parent; /* if `moved`: its parent when the event started */
    bool moved;
    bool restacked; /* it is in that list, even if destroyed since */
    bool modal, hidden;
    box clip;
} node_data;

/* What a node inherits. It is good while its epoch is the stage's, and then so is its parent's. */
typedef struct view {
    box window; /* all the clips; empty if hidden */
    uint64_t epoch;
    uint32_t jump; /* an ancestor, so spaced that any other is found in logarithmic time */
    unsigned depth : 31, hidden : 1;
} view;

/* Most nodes have one of a few windows, those of the lists and panels that they are in. Two bytes
 * that name it stay in the processor's cache when the views of a large tree would not. */
typedef struct window_name {
    uint8_t epoch; /* its low byte; never 0 in a good name */
    uint8_t slot;
} window_name;

enum { WINDOW_SLOT_BITS = 6 };

typedef struct shared_windows {
    uint64_t taken; /* in this epoch */
    box at[1 << WINDOW_SLOT_BITS];
} shared_windows;

/* Points of the front-to-back walk: before a node's subtree, at its ordinary handlers, and after.
 */
typedef struct label {
    uint64_t open, own, close;
    uint32_t ties_left;
} label;

/* A handler's place in its node's list. */
typedef struct seat {
    uint64_t stamp; /* greater is newer */
    uint32_t previous, next;
} seat;

typedef enum order_mode {
    ORDER_COMPARED, /* neither labels nor the core's keys follow the tree */
    ORDER_KEYED,    /* both do, and every list of children is sorted */
    ORDER_MOVED,    /* a callback has changed a parent, so the next comparison must pin the order */
    ORDER_PINNED,   /* labels keep the order that this event started with */
} order_mode;

typedef struct stage {
    router hooks;
    ARRAY(window_name) window_names;
    ARRAY(view) views;
    uint64_t epoch;
    uint32_t modal; /* the top one */
    order_mode order;
    ARRAY(uint32_t) run; /* the handlers of one priority under the point */
    uint32_t unsorted;   /* the run's length, while it may yet need sorting */

    tch_dispatcher *owner;
    forest tree;
    ARRAY(node_data) nodes;
    ARRAY(label) labels;
    ARRAY(uint32_t) scratch; /* one entry for each node, used between callbacks only */
    ARRAY(seat) seats;
    uint64_t stamps;
    uint32_t first_restacked; /* nodes whose `drawn` waits for the end of the event */
    uint32_t standard_count;  /* handlers on nodes */
    uint64_t debt;            /* comparisons that keys would have saved */
    uint64_t credit;          /* nodes and handlers that the keys have paid to relabel */
    uint32_t earning;         /* credit for each keyed offer */
    bool sweep_waits;

    struct director *director;
    void (*close_director)(tch_dispatcher *d);
    uint32_t promised; /* adds that must not fail: one for each layer */
    bool keeping_promise;

    shared_windows windows;
} stage;

/* NULL before first use. */
INLINE stage *stage_of(const tch_dispatcher *d) {
    return (stage *)d->router;
}

INLINE node_data *node_at(const stage *s, uint32_t index) {
    return &s->nodes.at[index];
}

INLINE uint32_t parent_of(const stage *s, uint32_t index) {
    return kin_at(&s->tree, index)->parent;
}

/* ROOT for a null or stale node. */
INLINE uint32_t find_node(const tch_dispatcher *d, tch_node handle) {
    return d->router ? forest_find(&stage_of(d)->tree, handle.bits) : ROOT;
}

INLINE tch_node node_handle(const stage *s, uint32_t index) {
    return (tch_node){forest_handle(&s->tree, index)};
}

INLINE bool is_in_effect(const tch_dispatcher *d, uint32_t index) {
    return !(handler_at(d, index)->flags & HANDLER_REMOVED) &&
           d->table.tags[index].place != PLACE_WAITING;
}

/* ---- stage.c ---- */

/* Makes sure that the dispatcher has a stage. Errors: NO_MEMORY, BUSY. */
tch_status tch_stage_open(tch_dispatcher *d);

/* The errors that a route alone can cause. */
tch_status tch_route_check(const tch_dispatcher *d, tch_route route, bool standard);

/* One descriptor is NULL. `flags` join those of the route. */
tch_status tch_stage_add(tch_dispatcher *d, const tch_targeted_desc *targeted,
                         const tch_standard_desc *standard, tch_route route, uint16_t flags,
                         tch_handle *out);

/* Removes a node's handlers. The dispatcher must be busy. */
void tch_stage_clear_node(tch_dispatcher *d, uint32_t index);

/* ---- room.c ---- */

/* Makes room for one add, and for those that are promised. */
bool tch_stage_make_room(tch_dispatcher *d);

/* Makes sure that an add with these callbacks will find memory, whatever is added before it. NULL
 * if memory ran out. The result is for tch_stage_withdraw. */
callback_set *tch_stage_promise(tch_dispatcher *d, const any_fn callbacks[4], bool standard);
void tch_stage_withdraw(tch_dispatcher *d, callback_set *promise);

/* Brackets a promised add, which then applies at once. In an action, between events. */
void tch_stage_keep_promise(tch_dispatcher *d, bool keeping);

/* ---- modals.c ---- */

void tch_modal_unstack(stage *s, uint32_t index);

/* Cancels the touches of hidden and blocked handlers: when its turn comes, or as an action. */
void tch_ask_for_sweep(tch_dispatcher *d);
void tch_sweep(tch_dispatcher *d);

/* Asks for a sweep after a change that can shut out only the handlers under `top`. */
void tch_ask_for_sweep_under(tch_dispatcher *d, uint32_t top);

/* ---- offer.c ---- */

void tch_stage_offer(tch_dispatcher *d, finger *offered);
uint64_t tch_stage_filter(tch_dispatcher *d, uint32_t index, uint64_t touches);

#endif
