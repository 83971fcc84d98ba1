/* The draw order of handlers, and how it follows changes to the tree. */
#ifndef TCH_STAGE_ORDER_H
#define TCH_STAGE_ORDER_H

#include "model.h"

INLINE bool stands_before(standing a, standing b) {
    return a.z != b.z ? a.z > b.z : a.stamp > b.stamp;
}

/* ---- order.c ---- */

/* For handlers in effect, or removed: those go first, as their nodes may be gone. */
bool tch_drawn_before(const tch_dispatcher *d, uint32_t a, uint32_t b);

/* For handlers of one priority, on nodes that exist. */
bool tch_seated_before(const tch_dispatcher *d, uint32_t a, uint32_t b);

/* Sorts the run of the offer in progress, if that is still to do. */
void tch_order_sort_run(tch_dispatcher *d);

/* Works out what this event may yet need of the order, while the nodes are there to read. */
void tch_order_before_destroy(tch_dispatcher *d);

/* Makes the node the latest of its siblings with this z: now, or when the event ends. */
void tch_order_restack(tch_dispatcher *d, uint32_t index, int32_t z);
void tch_order_reparent(tch_dispatcher *d, uint32_t index, uint32_t parent);

/* Notes a run of handlers that cost `each` comparisons apiece. */
void tch_order_charge(tch_dispatcher *d, uint32_t run_length, uint32_t each);
void tch_order_settle(tch_dispatcher *d);

/* ---- labels.c ---- */

/* Labels every node. With `rekey`, which is not allowed in an event, the core's keys follow. */
void tch_label_all(tch_dispatcher *d, bool rekey);

/* Under ORDER_KEYED, labels a new or restacked subtree, or leaves that mode if that is too dear.
 * Without `may_rekey` the subtree must have no handlers, and no other is relabelled. */
void tch_label_place(tch_dispatcher *d, uint32_t index, bool may_rekey);

/* Under ORDER_KEYED, the tie for the newest handler of a node; 0 if they have run out. */
uint64_t tch_label_next_tie(const stage *s, const handler *of);

/* The subtree's nodes and handlers, counted only until they exceed `limit`. */
uint32_t tch_subtree_weight(const stage *s, uint32_t top, uint32_t limit);

INLINE uint64_t label_of(const stage *s, const handler *of) {
    const label *labels = &s->labels.at[of->node];
    return of->flags & HANDLER_INTERCEPT ? labels->open : labels->own;
}

#endif
