/* Routing by what is on screen: draw order, transforms, clipping, modals, stealing and picking. The
 * exact rules are in docs/routing.md. A program that never calls these functions does not link
 * them.
 *
 * Threads    As <touchstone/touchstone.h>.
 * Callbacks  A callback may call anything here. Changes hold at once, except that the order of
 *            handlers and the spaces of nodes are fixed for the length of an event, and that the
 *            cancels which hiding and modals cause wait their turn like input.
 * Spaces     A node's clip, its handlers' bounds and its children lie in the node's own space.
 *            Touches, and the points given to tch_pick and tch_explain, are in the dispatcher's.
 * Ownership  Nodes belong to their dispatcher and go with it.
 * Errors     A call that fails changes nothing. A stale node, or another dispatcher's, gives
 *            NOT_FOUND, as does a null one where null has no stated meaning.
 */
#ifndef TOUCHSTONE_STAGE_H
#define TOUCHSTONE_STAGE_H

#include <touchstone/touchstone.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TCH_MAX_NODES = (1 << 24) - 1 }; /* in one dispatcher, at any depth */

/* ---- Nodes ---- */

/* Zero is null. Like a handler's handle, it is never issued twice. */
typedef struct tch_node {
    uint64_t bits;
} tch_node;

/* To the parent's space: x' = a*x + c*y + tx, y' = b*x + d*y + ty. */
typedef struct tch_transform {
    float a, b, c, d, tx, ty;
} tch_transform;

typedef struct tch_node_desc {
    tch_node parent;      /* null: the top level */
    int32_t z;            /* higher is in front; negative is behind the parent */
    const tch_rect *clip; /* no touch begins outside it, here or below; NULL: no clip */
    bool hidden;
    const tch_transform *transform; /* NULL: the identity */
} tch_node_desc;

/* The node starts in front of its siblings of the same z. `desc` is optional; *out is left alone on
 * failure. Errors: NOT_FOUND (parent), INVALID (a clip or transform that is not finite),
 * NO_MEMORY, LIMIT, BUSY (during tch_destroy). */
TCH_API tch_status tch_node_create(tch_dispatcher *dispatcher, const tch_node_desc *desc,
                                   tch_node *out);

/* Destroys the node and all below it, closes their modals, and removes their handlers as tch_remove
 * does. Hide the node first if they should get cancelled. */
TCH_API tch_status tch_node_destroy(tch_dispatcher *dispatcher, tch_node node);

TCH_API bool tch_node_exists(const tch_dispatcher *dispatcher, tch_node node);

/* A different parent (null: the top level) puts the node in front of its new siblings of the same
 * z. Error: INVALID (`parent` is the node, or is below it). */
TCH_API tch_status tch_node_set_parent(tch_dispatcher *dispatcher, tch_node node, tch_node parent);

/* A different z puts the node in front of its siblings of that z. */
TCH_API tch_status tch_node_set_z(tch_dispatcher *dispatcher, tch_node node, int32_t z);

/* Puts the node in front of its siblings of the same z. */
TCH_API tch_status tch_node_raise(tch_dispatcher *dispatcher, tch_node node);

/* NULL removes the clip. Touches that have begun are not affected. Error: INVALID (not finite). */
TCH_API tch_status tch_node_set_clip(tch_dispatcher *dispatcher, tch_node node,
                                     const tch_rect *clip);

/* Hiding cancels the touches of the handlers on and below the node. */
TCH_API tch_status tch_node_set_visible(tch_dispatcher *dispatcher, tch_node node, bool visible);

/* ---- Spaces ---- */

/* NULL is the identity. One that cannot be inverted is accepted, and nothing under it is hit. The
 * cost does not depend on the subtree, and touches that have begun go on. From a callback it
 * applies when the event ends. Errors: INVALID (not finite), NO_MEMORY. */
TCH_API tch_status tch_node_set_transform(tch_dispatcher *dispatcher, tch_node node,
                                          const tch_transform *transform);

/* From the dispatcher's space to the node's, and back. A null node has the dispatcher's space.
 * Error: INVALID (the point or the result is not finite); *out is then left alone. */
TCH_API tch_status tch_node_to_local(tch_dispatcher *dispatcher, tch_node node, tch_point point,
                                     tch_point *out);
TCH_API tch_status tch_node_from_local(tch_dispatcher *dispatcher, tch_node node, tch_point point,
                                       tch_point *out);

/* In a touch callback: copies one of its touches, with `point`, `previous` and `start` in the space
 * of the handler that is being called, and no skipped samples. False if any of the three has no
 * place there, as under a scale of 0; all three are then (0, 0). */
TCH_API bool tch_touch_local(const tch_touch *touch, tch_touch *local);

/* ---- Modals ---- */

/* Puts the node on top of the modal stack, even if it is open already. Only handlers on or below
 * the top modal, and overlays, hear touches; the others' are cancelled. */
TCH_API tch_status tch_modal_open(tch_dispatcher *dispatcher, tch_node node);

/* Modals may close in any order. Error: NOT_FOUND (also if the node is not open). */
TCH_API tch_status tch_modal_close(tch_dispatcher *dispatcher, tch_node node);

/* Null when no modal is open. */
TCH_API tch_node tch_modal_top(const tch_dispatcher *dispatcher);

/* ---- Handlers on nodes ---- */

/* Where a handler is, and how touches reach it. It cannot change after the add. */
typedef struct tch_route {
    tch_node node;  /* null: on no node */
    bool intercept; /* goes before the handlers on and below its node that have its priority */
    bool hold;      /* nobody can steal a touch that it has claimed */
    bool overlay;   /* no modal blocks it */
} tch_route;

/* As tch_add_targeted and tch_add_standard; the handle works with every function that takes one.
 * Further errors: NOT_FOUND (node), INVALID (intercept or hold on a standard handler). */
TCH_API tch_status tch_add_targeted_on(tch_dispatcher *dispatcher, const tch_targeted_desc *desc,
                                       tch_route route, tch_handle *out);
TCH_API tch_status tch_add_standard_on(tch_dispatcher *dispatcher, const tch_standard_desc *desc,
                                       tch_route route, tch_handle *out);

/* Takes the touch in `slot` for `thief` alone. Everyone else who hears it gets cancelled when the
 * current callback returns, or before this call does if there is none. The thief needs no node.
 * Errors: NOT_FOUND (the thief does not hold the touch: its began has not returned true, or it has
 * been robbed), BUSY (another claimer has `hold`). */
TCH_API tch_status tch_steal(tch_dispatcher *dispatcher, tch_handle thief, uint32_t slot);

/* Gives a targeted handler `hold`, or takes it away, for the touch in `slot` alone. It counts while
 * the handler has claimed that touch, so its began may call this too.
 * Errors: NOT_FOUND (also a standard handler, a recogniser, or a slot that is not down), NO_MEMORY.
 */
TCH_API tch_status tch_set_hold(tch_dispatcher *dispatcher, tch_handle handle, uint32_t slot,
                                bool hold);

/* ---- What is under this point? ---- */

typedef struct tch_hit {
    tch_handle handle;
    void *delegate;
    tch_node node;   /* null: on no node */
    tch_point point; /* in the handler's own space */
} tch_hit;

/* Finds the targeted handlers that a touch at `point` would be offered if none swallowed it, front
 * first, even while dispatch is off. It stops at `capacity` hits and stores their number in *count.
 * It calls shape hooks only, needs no node, and costs what a tap does.
 * Errors: INVALID (not finite), BUSY (from a shape hook); *count is then 0. */
TCH_API tch_status tch_pick(tch_dispatcher *dispatcher, tch_point point, tch_hit *hits,
                            size_t capacity, size_t *count);

/* ---- Why did my button not get this touch? ---- */

/* The first that applies, with COLLAPSED tried before OUTSIDE, and OFF_SHAPE before BEHIND. */
typedef enum tch_reach {
    TCH_REACH_DISABLED, /* dispatch is off */
    TCH_REACH_HIDDEN,   /* by `node` */
    TCH_REACH_BLOCKED,  /* by the modal `node` */
    TCH_REACH_OUTSIDE,  /* the point is outside the handler's bounds */
    TCH_REACH_CLIPPED,  /* by `node` */
    TCH_REACH_BEHIND,   /* offered, unless `swallower` or a later swallowing handler claims first */
    TCH_REACH_OFFERED,
    TCH_REACH_COLLAPSED, /* the transform of `node` leaves the point no place in its space */
    TCH_REACH_OFF_SHAPE, /* the handler's shape hook says no */
} tch_reach;

/* One word, static, never NULL. */
TCH_API const char *tch_reach_string(tch_reach reach);

typedef struct tch_verdict {
    tch_handle handle;
    void *delegate;
    bool standard;
    tch_reach reach;
    tch_node node;        /* the cause, nearest to the handler; else null */
    tch_handle swallower; /* with TCH_REACH_BEHIND; else null */
} tch_verdict;

/* Says what a touch beginning at `point` would mean to each handler in effect, in the order of the
 * offer: targeted, then standard. Calls shape hooks only, and needs no node. Stores the number of
 * handlers in *count and the first `capacity` verdicts in `verdicts` (optional if that is 0).
 * Errors: INVALID (not finite), NO_MEMORY, BUSY (from a shape hook). */
TCH_API tch_status tch_explain(tch_dispatcher *dispatcher, tch_point point, tch_verdict *verdicts,
                               size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
