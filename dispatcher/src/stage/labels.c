/* Numbers the front-to-back walk, with gaps, so that a subtree that moves can take new labels
 * without disturbing the rest. A handler's tie is its label, then its age on its node. */
#include "../index_heap.h"
#include "order.h"

enum {
    AGE_BITS = 25, /* more than a node's handlers */
    LABEL_BITS = 36,
    /* A subtree takes this small a share of its gap, so that thousands can follow it there. */
    GAP_SHARE = 1 << 14,
    /* Its three, and one more that widens the gap at its parent's front, where most arrive. */
    LABELS_PER_NODE = 4,
    LEAST_SPREAD = 1 << 6, /* a smaller stride would soon need spreading again */
};
_Static_assert(UINT64_C(1) << (LABEL_BITS + AGE_BITS) < TIE_RANKS, "labels must fit in ties");
_Static_assert(1 << AGE_BITS > TCH_MAX_HANDLERS, "ages must fit in ties");

static bool is_behind(const tch_dispatcher *d, uint32_t a, uint32_t b) {
    return stands_before(node_at(stage_of(d), b)->drawn, node_at(stage_of(d), a)->drawn);
}

/* From the back to the front. Returns how many there are. */
static uint32_t sort_children(tch_dispatcher *d, uint32_t parent) {
    stage *s = stage_of(d);
    uint32_t *children = s->scratch.at;
    uint32_t count = 0;
    bool sorted = true;
    for (uint32_t at = kin_at(&s->tree, parent)->first; at; at = kin_at(&s->tree, at)->next) {
        sorted = sorted && (count == 0 || is_behind(d, children[count - 1], at));
        children[count++] = at;
    }
    if (sorted) {
        return count;
    }
    index_heap_make(d, is_behind, children, count);
    for (uint32_t left = count; left > 0;) {
        uint32_t child = index_heap_take(d, is_behind, children, &left);
        tch_forest_unlink(&s->tree, child);
        tch_forest_link(&s->tree, child, parent, kin_at(&s->tree, parent)->last);
    }
    return count;
}

static void rekey_handlers(tch_dispatcher *d, uint32_t index) {
    const stage *s = stage_of(d);
    uint32_t count = 0;
    for (uint32_t at = node_at(s, index)->first_handler; at; at = s->seats.at[at].next) {
        count += is_in_effect(d, at);
    }
    uint32_t age = s->labels.at[index].ties_left = (1U << AGE_BITS) - count;
    for (uint32_t at = node_at(s, index)->first_handler; at; at = s->seats.at[at].next) {
        /* Standard handlers are sorted by comparison, whatever their ties. */
        if (is_in_effect(d, at) && !(handler_at(d, at)->flags & HANDLER_STANDARD)) {
            tch_set_tie(d, at, label_of(s, handler_at(d, at)) << AGE_BITS | age++);
        }
    }
}

uint64_t tch_label_next_tie(const stage *s, const handler *of) {
    uint32_t *left = &s->labels.at[of->node].ties_left;
    return *left > 0 ? label_of(s, of) << AGE_BITS | --*left : 0;
}

/* Opens a node at *value, and returns its front child. */
static uint32_t open_node(tch_dispatcher *d, uint32_t index, uint64_t *value, uint64_t stride) {
    stage *s = stage_of(d);
    s->labels.at[index] = (label){.open = *value};
    *value += stride * sort_children(d, index);
    return kin_at(&s->tree, index)->last;
}

static void label_subtree(tch_dispatcher *d, uint32_t top, uint64_t value, uint64_t stride,
                          bool rekey) {
    stage *s = stage_of(d);
    uint32_t index = top, child = open_node(d, top, &value, stride);
    for (;;) {
        label *labels = &s->labels.at[index];
        if (!labels->own && (!child || node_at(s, child)->drawn.z < 0)) {
            labels->own = value += stride;
        }
        if (child) {
            index = child;
            value += stride;
            child = open_node(d, index, &value, stride);
            continue;
        }
        labels->close = value += stride;
        if (rekey) {
            rekey_handlers(d, index);
        }
        if (index == top) {
            return;
        }
        child = kin_at(&s->tree, index)->previous;
        index = parent_of(s, index);
    }
}

void tch_label_all(tch_dispatcher *d, bool rekey) {
    uint64_t labels = LABELS_PER_NODE * ((uint64_t)stage_of(d)->tree.count + 1);
    label_subtree(d, ROOT, 0, (UINT64_C(1) << LABEL_BITS) / labels, rekey);
}

uint32_t tch_subtree_weight(const stage *s, uint32_t top, uint32_t limit) {
    uint32_t weight = 0, at = top;
    do {
        uint32_t seated = node_at(s, at)->first_handler;
        for (weight++; seated && weight <= limit; weight++) {
            seated = s->seats.at[seated].next;
        }
        at = tch_forest_next(&s->tree, top, at);
    } while (at && weight <= limit);
    return weight;
}

static bool pay_for(stage *s, uint32_t top, uint32_t *weight) {
    s->credit = s->credit < s->tree.count ? s->credit : s->tree.count;
    *weight = tch_subtree_weight(s, top, (uint32_t)s->credit);
    bool affordable = *weight <= s->credit;
    s->credit -= affordable ? *weight : 0;
    return affordable;
}

/* Moves the node to its place among its sorted siblings. False if that is too far to look. */
static bool sort_in(tch_dispatcher *d, uint32_t index) {
    stage *s = stage_of(d);
    uint32_t parent = parent_of(s, index);
    tch_forest_unlink(&s->tree, index);
    uint32_t behind = kin_at(&s->tree, parent)->last;
    for (; s->credit > 0 && behind && is_behind(d, index, behind); s->credit--) {
        behind = kin_at(&s->tree, behind)->previous;
    }
    tch_forest_link(&s->tree, index, parent, behind);
    return !behind || is_behind(d, behind, index);
}

static bool on_same_side(const stage *s, uint32_t sibling, uint32_t index) {
    return sibling && (node_at(s, sibling)->drawn.z < 0) == (node_at(s, index)->drawn.z < 0);
}

/* Labels a subtree at the back of the gap between its neighbours, if it fits. */
static bool fit_in_gap(tch_dispatcher *d, uint32_t index, uint32_t weight) {
    const stage *s = stage_of(d);
    const kin *links = kin_at(&s->tree, index);
    const label *labels = s->labels.at, *parent = &labels[links->parent];
    bool negative = node_at(s, index)->drawn.z < 0;
    uint64_t low = negative ? parent->own : parent->open;
    uint64_t high = negative ? parent->close : parent->own;
    low = on_same_side(s, links->next, index) ? labels[links->next].close : low;
    high = on_same_side(s, links->previous, index) ? labels[links->previous].open : high;

    uint64_t needed = LABELS_PER_NODE * (uint64_t)weight;
    if (high - low <= needed) {
        return false;
    }
    uint64_t stride = (high - low) / GAP_SHARE / needed;
    stride += stride == 0;
    label_subtree(d, index, high - needed * stride, stride, true);
    return true;
}

/* Spreads the labels of the nearest ancestor that has room to spare. */
static bool spread_above(tch_dispatcher *d, uint32_t index) {
    stage *s = stage_of(d);
    uint32_t weight;
    while ((index = parent_of(s, index)) != ROOT && pay_for(s, index, &weight)) {
        label range = s->labels.at[index];
        uint64_t stride = (range.close - range.open) / LABELS_PER_NODE / weight;
        if (stride >= LEAST_SPREAD) {
            label_subtree(d, index, range.open, stride, true);
            s->labels.at[index].close = range.close;
            return true;
        }
    }
    return false;
}

void tch_label_place(tch_dispatcher *d, uint32_t index, bool may_rekey) {
    stage *s = stage_of(d);
    uint32_t weight;
    bool placed = pay_for(s, index, &weight) && sort_in(d, index) &&
                  (fit_in_gap(d, index, weight) || (may_rekey && spread_above(d, index)));
    s->order = placed ? ORDER_KEYED : ORDER_COMPARED;
}
