#include "nodes.h"

#include "../tree/edits.h"
#include "../tree/reach.h"
#include "hits.h"
#include "sweep.h"
#include "turns.h"

static void settle_nodes(tch_dispatcher *d) {
    if (tchi_tree_settle(&d->scene)) {
        roster_disorder(d);
    }
}

/* Has the index follow the tree: now, or when the event ends. */
static void tree_changed(tch_dispatcher *d) {
    if (is_busy(d)) {
        d->settle_nodes = settle_nodes;
        d->chores |= CHORE_SETTLE;
    } else if (d->scene.first_pending) {
        settle_nodes(d);
    }
}

/* ---- Nodes ---- */

static const node_code code_for_nodes = {tchi_lodge, tchi_contents_changed, tchi_drawn_before,
                                         tchi_point_in, tchi_obstacle};

tch_status tch_node_create(tch_dispatcher *dispatcher, const tch_node_desc *desc, tch_node *out) {
    CAPTURED(dispatcher, node_create(dispatcher, desc, out));
    tch_node_desc given = desc ? *desc : (tch_node_desc){0};
    uint32_t parent = find_node(dispatcher, given.parent), index = ROOT;
    box clip;
    if (given.parent.bits && !parent) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (!box_from_bounds(&clip, given.clip) ||
        (given.transform && !transform_is_finite(given.transform))) {
        return TCH_ERROR_INVALID;
    }
    if (TCH_SMALL) {
        dispatcher->scene.code = &code_for_nodes;
        dispatcher->hits_in_tree = tchi_hits_in_tree;
    }
    tch_status status = dispatcher->gate & GATE_DESTROYING
                            ? TCH_ERROR_BUSY
                            : tchi_node_create(&dispatcher->scene, parent, &given, &index);
    if (status == TCH_OK) {
        *out = node_handle(dispatcher, index);
        tree_changed(dispatcher);
    }
    return status;
}

/* A change of the top modal may shut anyone out. */
static void modal_changed(tch_dispatcher *d, uint32_t top_before) {
    if (d->scene.modal && d->scene.modal != top_before) {
        d->packed_limit = 0;
        tchi_suspect(d, ROOT);
    }
    tree_changed(d);
}

/* The dispatcher is busy. */
static void destroy_subtree(tch_dispatcher *d, uint32_t top) {
    tree *scene = &d->scene;
    for (uint32_t index = top; index; index = forest_next(&scene->nodes, top, index)) {
        for (uint32_t id = node_at(scene, index)->first_seat; id;
             id = handler_at(d, id)->seat.next) {
            if (!has_flag(handler_at(d, id), HANDLER_REMOVED)) {
                tchi_remove_later(d, handler_at(d, id));
            }
        }
    }
    uint32_t modal = scene->modal;
    tchi_node_destroy(scene, top);
    modal_changed(d, modal);
}

static void destroy_and_sweep(tch_dispatcher *d, uint64_t top, uint64_t unused) {
    (void)unused;
    destroy_subtree(d, (uint32_t)top);
    end_event(d);
    tchi_sweep(d);
    d->chores |= CHORE_SETTLE; /* so that the call ends by giving memory back */
}

tch_status tch_node_destroy(tch_dispatcher *dispatcher, tch_node handle) {
    CAPTURED(dispatcher, node_destroy(dispatcher, handle));
    uint32_t index = find_node(dispatcher, handle);
    if (!index) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (!is_busy(dispatcher)) {
        return tchi_act(dispatcher, TURN_FREE, destroy_and_sweep, index, 0);
    }
    destroy_subtree(dispatcher, index);
    tchi_ask_for_sweep(dispatcher);
    return TCH_OK;
}

bool tch_node_exists(const tch_dispatcher *dispatcher, tch_node handle) {
    return find_node(dispatcher, handle) != ROOT;
}

tch_status tch_node_set_parent(tch_dispatcher *dispatcher, tch_node handle, tch_node parent) {
    CAPTURED(dispatcher, node_set_parent(dispatcher, handle, parent));
    uint32_t index = find_node(dispatcher, handle), above = find_node(dispatcher, parent);
    if (!index || (parent.bits && !above)) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (!tchi_node_set_parent(&dispatcher->scene, index, above)) {
        return TCH_ERROR_INVALID;
    }
    tree_changed(dispatcher);
    dispatcher->sweep.adoptions++;
    /* From a callback, one sweep for many moves is cheaper than asking about each parent. */
    if (is_busy(dispatcher) ||
        (dispatcher->down && shuts_out_children(&dispatcher->scene, above))) {
        tchi_suspect(dispatcher, index);
    }
    tchi_ask_for_sweep(dispatcher);
    return TCH_OK;
}

tch_status tch_node_set_z(tch_dispatcher *dispatcher, tch_node handle, int32_t z) {
    CAPTURED(dispatcher, node_set_z(dispatcher, handle, z));
    uint32_t index = find_node(dispatcher, handle);
    if (index && z != node_at(&dispatcher->scene, index)->wanted.z) {
        tchi_node_restack(&dispatcher->scene, index, z);
        tree_changed(dispatcher);
    }
    return index ? TCH_OK : TCH_ERROR_NOT_FOUND;
}

tch_status tch_node_raise(tch_dispatcher *dispatcher, tch_node handle) {
    CAPTURED(dispatcher, node_raise(dispatcher, handle));
    uint32_t index = find_node(dispatcher, handle);
    if (index) {
        tchi_node_restack(&dispatcher->scene, index, node_at(&dispatcher->scene, index)->wanted.z);
        tree_changed(dispatcher);
    }
    return index ? TCH_OK : TCH_ERROR_NOT_FOUND;
}

tch_status tch_node_set_clip(tch_dispatcher *dispatcher, tch_node handle, const tch_rect *clip) {
    CAPTURED(dispatcher, node_set_clip(dispatcher, handle, clip));
    uint32_t index = find_node(dispatcher, handle);
    box converted;
    if (!index || !box_from_bounds(&converted, clip)) {
        return index ? TCH_ERROR_INVALID : TCH_ERROR_NOT_FOUND;
    }
    tchi_node_set_clip(&dispatcher->scene, index, converted);
    tree_changed(dispatcher);
    return TCH_OK;
}

void tchi_set_visible(tch_dispatcher *d, uint32_t index, bool visible) {
    if (!visible && !(node_at(&d->scene, index)->flags & NODE_HIDDEN)) {
        tchi_suspect(d, index);
    }
    tchi_node_set_hidden(&d->scene, index, !visible);
    tree_changed(d);
}

tch_status tch_node_set_visible(tch_dispatcher *dispatcher, tch_node handle, bool visible) {
    CAPTURED(dispatcher, node_set_visible(dispatcher, handle, visible));
    uint32_t index = find_node(dispatcher, handle);
    if (!index) {
        return TCH_ERROR_NOT_FOUND;
    }
    tchi_set_visible(dispatcher, index, visible);
    if (!visible) {
        tchi_ask_for_sweep(dispatcher);
    }
    return TCH_OK;
}

tch_status tch_node_set_transform(tch_dispatcher *dispatcher, tch_node handle,
                                  const tch_transform *transform) {
    uint32_t index = find_node(dispatcher, handle);
    if (UNLIKELY(!index || (transform && !transform_is_finite(transform)))) {
        CAPTURED(dispatcher, node_set_transform(dispatcher, handle, transform));
        return index ? TCH_ERROR_INVALID : TCH_ERROR_NOT_FOUND;
    }
    if (!is_busy_or_captured(dispatcher)) {
        return tchi_node_set_transform(&dispatcher->scene, index, transform);
    }
    CAPTURED(dispatcher, node_set_transform(dispatcher, handle, transform));
    tree_changed(dispatcher);
    return tchi_node_defer_transform(&dispatcher->scene, index, transform);
}

/* ---- Modals ---- */

static tch_status change_modal(tch_dispatcher *d, uint32_t index, void (*edit)(tree *, uint32_t)) {
    uint32_t top = d->scene.modal;
    edit(&d->scene, index);
    modal_changed(d, top);
    tchi_ask_for_sweep(d);
    return TCH_OK;
}

tch_status tch_modal_open(tch_dispatcher *dispatcher, tch_node handle) {
    CAPTURED(dispatcher, modal_open(dispatcher, handle));
    uint32_t index = find_node(dispatcher, handle);
    return index ? change_modal(dispatcher, index, tchi_modal_open) : TCH_ERROR_NOT_FOUND;
}

tch_status tch_modal_close(tch_dispatcher *dispatcher, tch_node handle) {
    CAPTURED(dispatcher, modal_close(dispatcher, handle));
    uint32_t index = find_node(dispatcher, handle);
    return index && (node_at(&dispatcher->scene, index)->flags & NODE_MODAL)
               ? change_modal(dispatcher, index, tchi_modal_close)
               : TCH_ERROR_NOT_FOUND;
}

tch_node tch_modal_top(const tch_dispatcher *dispatcher) {
    return node_handle(dispatcher, dispatcher->scene.modal);
}

/* ---- Handlers on nodes ---- */

tch_status tchi_read_route(const tch_dispatcher *d, registration *wanted, tch_route route) {
    if (wanted->callbacks.standard && (route.intercept || route.hold)) {
        return TCH_ERROR_INVALID;
    }
    wanted->node = find_node(d, route.node);
    wanted->flags |= (route.intercept ? (uint32_t)SEAT_INTERCEPT : 0) |
                     (route.hold ? (uint32_t)HANDLER_HOLD : 0) |
                     (route.overlay ? (uint32_t)SEAT_OVERLAY : 0);
    return route.node.bits && !wanted->node ? TCH_ERROR_NOT_FOUND : TCH_OK;
}

void tchi_added_on_node(tch_dispatcher *d, const registration *added) {
    tchi_node_grew(&d->scene, added->node, added->bounds);
    tree_changed(d);
}

static tch_status add_routed(tch_dispatcher *d, registration *wanted, bool valid, tch_route route,
                             tch_handle *out) {
    tch_status status = tchi_read_route(d, wanted, route);
    if (status == TCH_OK) {
        status = valid ? tchi_add(d, wanted, out) : TCH_ERROR_INVALID;
    }
    if (status == TCH_OK) {
        tchi_added_on_node(d, wanted);
    }
    return status;
}

tch_status tch_add_targeted_on(tch_dispatcher *dispatcher, const tch_targeted_desc *desc,
                               tch_route route, tch_handle *out) {
    CAPTURED(dispatcher, add_targeted_on(dispatcher, desc, route, out));
    registration wanted;
    bool valid = read_targeted(&wanted, desc);
    return add_routed(dispatcher, &wanted, valid, route, out);
}

tch_status tch_add_standard_on(tch_dispatcher *dispatcher, const tch_standard_desc *desc,
                               tch_route route, tch_handle *out) {
    CAPTURED(dispatcher, add_standard_on(dispatcher, desc, route, out));
    registration wanted;
    read_standard(&wanted, desc);
    return add_routed(dispatcher, &wanted, true, route, out);
}
