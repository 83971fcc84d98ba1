#include "order.h"

#include "../index_heap.h"
#include "../standard.h"
#include "views.h"

/* Runs this short are as cheap to compare as to look up. */
enum { FREE_RUN = 4 };
/* Re-keying and re-indexing a handler costs about this many comparisons. */
enum { KEY_PRICE = 16 };
/* What each level of a heap sort costs each handler, in those comparisons. */
enum { SORT_PRICE = 3 };

/* Each node that this event has moved trades its parent for its other one. */
static void swap_parents(stage *s) {
    for (uint32_t at = s->first_restacked; at; at = node_at(s, at)->next_restacked) {
        node_data *own = node_at(s, at);
        if (own->moved) {
            uint32_t parent = own->other_parent;
            own->other_parent = parent_of(s, at);
            tch_forest_unlink(&s->tree, at);
            tch_forest_link(&s->tree, at, parent, kin_at(&s->tree, parent)->last);
        }
    }
}

/* Labels the tree as it was when the event started. */
static NOINLINE void pin(stage *s) {
    swap_parents(s);
    tch_label_all(s->owner, false);
    swap_parents(s);
    s->order = ORDER_PINNED;
}

static bool sibling_before(const stage *s, uint32_t a, uint32_t b) {
    return stands_before(node_at(s, a)->drawn, node_at(s, b)->drawn);
}

/* For different nodes of equal depth. */
static bool cousin_before(const stage *s, uint32_t a, uint32_t b) {
    const view *views = s->views.at;
    while (parent_of(s, a) != parent_of(s, b)) {
        bool leap = views[a].jump != views[b].jump;
        a = leap ? views[a].jump : parent_of(s, a);
        b = leap ? views[b].jump : parent_of(s, b);
    }
    return sibling_before(s, a, b);
}

static bool deeper_before(stage *s, const handler *deep, const handler *shallow) {
    uint32_t branch = tch_ancestor_at(s, deep->node, view_of(s, shallow->node)->depth + 1U);
    if (parent_of(s, branch) != shallow->node) {
        return cousin_before(s, parent_of(s, branch), shallow->node);
    }
    return !(shallow->flags & HANDLER_INTERCEPT) && node_at(s, branch)->drawn.z >= 0;
}

/* For handlers on different nodes. */
static bool position_before(stage *s, const handler *a, const handler *b) {
    if (s->order != ORDER_COMPARED) {
        if (s->order == ORDER_MOVED) {
            pin(s);
        }
        return label_of(s, a) < label_of(s, b);
    }
    if (parent_of(s, a->node) == parent_of(s, b->node)) {
        return sibling_before(s, a->node, b->node);
    }
    uint32_t depth_a = view_of(s, a->node)->depth, depth_b = view_of(s, b->node)->depth;
    if (depth_a == depth_b) {
        return cousin_before(s, a->node, b->node);
    }
    return depth_a > depth_b ? deeper_before(s, a, b) : !deeper_before(s, b, a);
}

bool tch_seated_before(const tch_dispatcher *d, uint32_t a, uint32_t b) {
    stage *s = stage_of(d);
    const handler *first = handler_at(d, a), *second = handler_at(d, b);
    if (first->node != second->node) {
        return position_before(s, first, second);
    }
    if ((first->flags ^ second->flags) & HANDLER_INTERCEPT) {
        return first->flags & HANDLER_INTERCEPT;
    }
    return s->seats.at[a].stamp > s->seats.at[b].stamp;
}

bool tch_drawn_before(const tch_dispatcher *d, uint32_t a, uint32_t b) {
    const handler *first = handler_at(d, a), *second = handler_at(d, b);
    if ((first->flags | second->flags) & HANDLER_REMOVED) {
        return !(second->flags & HANDLER_REMOVED);
    }
    return first->priority != second->priority || !first->node || !second->node
               ? goes_before(d, a, b)
               : tch_seated_before(d, a, b);
}

static bool seated_after(const tch_dispatcher *d, uint32_t a, uint32_t b) {
    return tch_seated_before(d, b, a);
}

void tch_order_sort_run(tch_dispatcher *d) {
    stage *s = stage_of(d);
    uint32_t *run = s->run.at, levels = 0;
    for (uint32_t left = s->unsorted; left > 1; left /= 2) {
        levels++;
    }
    tch_order_charge(d, s->unsorted, SORT_PRICE * levels);
    index_heap_make(d, seated_after, run, s->unsorted);
    while (s->unsorted > 0) {
        uint32_t last = index_heap_take(d, seated_after, run, &s->unsorted);
        run[s->unsorted] = last;
    }
}

void tch_order_before_destroy(tch_dispatcher *d) {
    if (stage_of(d)->order == ORDER_MOVED) {
        pin(stage_of(d));
    }
    tch_order_sort_run(d);
}

/* The standard handlers of a small subtree rejoin their order, which spares sorting them all. */
static void move_standard(tch_dispatcher *d, uint32_t top) {
    const stage *s = stage_of(d);
    if (tch_subtree_weight(s, top, s->standard_count) > s->standard_count) {
        tch_standard_reorder(d);
        return;
    }
    for (uint32_t index = top; index; index = tch_forest_next(&s->tree, top, index)) {
        for (uint32_t at = node_at(s, index)->first_handler; at; at = s->seats.at[at].next) {
            if (d->table.tags[at].place == PLACE_STANDARD) {
                standard_leave(d, at);
                tch_standard_enter(d, at);
            }
        }
    }
}

static void draw_as_wanted(tch_dispatcher *d, uint32_t index) {
    stage *s = stage_of(d);
    node_at(s, index)->drawn = node_at(s, index)->wanted;
    if (s->order == ORDER_KEYED) {
        tch_label_place(d, index, true);
    }
    if (s->standard_count > 1) {
        move_standard(d, index);
    }
}

/* Whether the sorted siblings show that the node is where it is wanted already. */
static bool stays_put(const stage *s, uint32_t index) {
    const node_data *moved = node_at(s, index);
    uint32_t in_front = kin_at(&s->tree, index)->next;
    return s->order == ORDER_KEYED && moved->drawn.z == moved->wanted.z &&
           (!in_front || stands_before(node_at(s, in_front)->drawn, moved->wanted));
}

static void apply_restack(tch_dispatcher *d, uint32_t index) {
    stage *s = stage_of(d);
    if (stays_put(s, index)) {
        node_at(s, index)->drawn = node_at(s, index)->wanted;
    } else {
        draw_as_wanted(d, index);
    }
}

void tch_order_restack(tch_dispatcher *d, uint32_t index, int32_t z) {
    stage *s = stage_of(d);
    node_data *moved = node_at(s, index);
    moved->wanted = (standing){++s->stamps, z};
    if (!is_busy(d)) {
        apply_restack(d, index);
    } else if (!moved->restacked) {
        moved->restacked = true;
        moved->next_restacked = s->first_restacked;
        s->first_restacked = index;
        d->chores |= CHORE_SETTLE;
    }
}

void tch_order_reparent(tch_dispatcher *d, uint32_t index, uint32_t parent) {
    stage *s = stage_of(d);
    if (is_busy(d)) {
        node_data *own = node_at(s, index);
        own->other_parent = own->moved ? own->other_parent : parent_of(s, index);
        own->moved = true;
        s->order =
            s->order == ORDER_COMPARED || s->order == ORDER_MOVED ? ORDER_MOVED : ORDER_PINNED;
    }
    tch_forest_unlink(&s->tree, index);
    tch_forest_link(&s->tree, index, parent, kin_at(&s->tree, parent)->last);
    tch_view_expire(s, index);
    if (is_busy(d)) {
        tch_order_restack(d, index, node_at(s, index)->wanted.z);
    } else {
        node_at(s, index)->wanted.stamp = ++s->stamps;
        draw_as_wanted(d, index);
    }
}

static bool keys_are_paid_for(const tch_dispatcher *d) {
    const stage *s = stage_of(d);
    return s->debt > KEY_PRICE * ((uint64_t)s->tree.count + d->stats.targeted);
}

void tch_order_charge(tch_dispatcher *d, uint32_t run_length, uint32_t each) {
    stage *s = stage_of(d);
    if (run_length > FREE_RUN) {
        s->debt += (uint64_t)run_length * each;
        if (keys_are_paid_for(d)) {
            s->earning = run_length / 4;
            d->chores |= CHORE_SETTLE;
        }
    }
}

void tch_order_settle(tch_dispatcher *d) {
    stage *s = stage_of(d);
    if (s->order != ORDER_KEYED) {
        s->order = ORDER_COMPARED;
    }
    while (s->first_restacked) {
        uint32_t index = s->first_restacked;
        s->first_restacked = node_at(s, index)->next_restacked;
        node_at(s, index)->restacked = node_at(s, index)->moved = false;
        if (forest_has(&s->tree, index)) {
            apply_restack(d, index);
        }
    }
    if (s->tree.count > 0 && keys_are_paid_for(d)) {
        tch_label_all(d, true);
        s->order = ORDER_KEYED;
        s->credit = s->earning;
        s->debt = 0;
    }
}
