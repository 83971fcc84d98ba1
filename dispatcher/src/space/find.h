/* The items of a space that hold a point. */
#ifndef TCHI_FIND_H
#define TCHI_FIND_H

#include "space.h"

#define NO_FIND UINT32_MAX

/* One look into one space, as the searcher names it. */
typedef struct opening {
    uint32_t number, precedence;
} opening;

/* A pile gives only its front items at first. One of them has the cursor that leads to the rest. */
typedef struct find {
    uint32_t id;
    uint32_t cursor; /* its place plus one, or 0 */
    opening from;
    const order_key *key;
    uint32_t child, sibling; /* the searcher's */
} find;

/* Zero is empty. */
typedef struct finds {
    ARRAY(find) list;
    ARRAY(pile_cursor) cursors;
    bool incomplete; /* memory ran out */
} finds;

/* The parts of space_find. */
void tchi_find_in_grid(const item_store *store, const grid *index, tch_point point, opening from,
                       finds *found);
void tchi_find_loose(const item_store *store, const space *in, tch_point point, opening from,
                     finds *found);

/* Appends the next items of a find's pile for as long as they have its key. */
void tchi_find_equals(const item_store *store, finds *found, uint32_t at);

/* The front one of several, which have a bit each. NO_ITEM if its key may be shared. */
uint32_t tchi_front_among(const item_store *store, const uint32_t *ids, uint32_t bits);

bool tchi_finds_grow(const item_store *store, finds *found, uint32_t more);
void tchi_finds_free(lender *memory, finds *freed);

INLINE void finds_clear(finds *found) {
    found->list.count = found->cursors.count = 0;
    found->incomplete = false;
}

INLINE pile_cursor *cursor_at(const finds *found, uint32_t cursor) {
    return &found->cursors.at[cursor - 1];
}

INLINE bool finds_reserve(const item_store *store, finds *found, uint32_t more) {
    return LIKELY(found->list.count + more <= found->list.capacity) ||
           tchi_finds_grow(store, found, more);
}

INLINE void set_find(const item_store *store, find *added, uint32_t id, opening from) {
    added->key = &item_at(store, id)->key;
    added->id = id;
    added->cursor = 0;
    added->from = from;
}

/* NULL if memory ran out. */
INLINE find *finds_add(const item_store *store, finds *found, uint32_t id, opening from) {
    if (!finds_reserve(store, found, 1)) {
        return NULL;
    }
    find *added = &found->list.at[found->list.count++];
    set_find(store, added, id, from);
    return added;
}

/* Appends to the list, in no order. */
INLINE void space_find(const item_store *store, const space *in, tch_point point, opening from,
                       finds *found) {
    if (is_large(in)) {
        tchi_find_in_grid(store, &in->large->index, point, from, found);
    }
    if (!TCH_SMALL && in->loose_count) {
        tchi_find_loose(store, in, point, from, found);
    }
    for (uint32_t id = in->first_chained, next; id; id = next) {
        next = tag_at(store, id)->head.link;
        if (box_holds(&item_at(store, id)->bounds, point)) {
            finds_add(store, found, id, from);
        }
    }
}

INLINE uint32_t loose_in_lanes(const space *in, uint32_t first) {
    uint32_t left = in->loose_count - first;
    return left < LANES ? (left + 3) / 4 * 4 : LANES;
}

/* A flag above every id. */
#define MAYBE_SEVERAL UINT32_C(0x80000000)

/* For the front item of those that are in order. */
INLINE uint32_t glance_at_front(const item *front, uint32_t id) {
    return front->key.minor & KEY_SHARED ? MAYBE_SEVERAL : id | MAYBE_SEVERAL;
}

INLINE uint32_t glance_at_pile(const item_store *store, const leaf *front, small_point small,
                               tch_point point) {
    uint32_t lanes = lanes_holding(&front->boxes, small.x, small.y, true);
    if (!lanes) {
        return MAYBE_SEVERAL;
    }
    uint32_t id = front->items[highest_bit(lanes)];
    const item *first = item_at(store, id);
    return box_holds(&first->bounds, point) ? glance_at_front(first, id) : MAYBE_SEVERAL;
}

INLINE bool are_several(uint32_t bits) {
    return bits & (bits - 1);
}

INLINE uint32_t sole_among(const uint32_t *ids, uint32_t bits) {
    return bits ? ids[lowest_bit(bits)] : NO_ITEM;
}

/* The array is put in order only once items are seen to overlap, as that slows each change. */
INLINE uint32_t glance_at_array(const item_store *store, space *in, tch_point point) {
    uint32_t hits = boxes_holding(in->loose, loose_in_lanes(in, 0), point);
    if (LIKELY(!are_several(hits))) {
        return sole_among(loose_ids(in), hits);
    }
    if (UNLIKELY(!in->is_in_order)) {
        tchi_space_keep_in_order(store, in);
        return MAYBE_SEVERAL;
    }
    uint32_t id = loose_ids(in)[highest_bit(hits)];
    return glance_at_front(item_at(store, id), id);
}

/* Mostly one look shows the front item at a point. Returns that item or NO_ITEM, with MAYBE_SEVERAL
 * added unless it is plain that there is no other. */
INLINE uint32_t space_glance(const item_store *store, space *in, tch_point point) {
    if (in->large) {
        const grid *index = &in->large->index;
        if (UNLIKELY(!index->has_one_level | (in->count != index->count))) {
            return MAYBE_SEVERAL;
        }
        small_point small;
        const cell *under =
            grid_cell_under(index, index->sole_level, index->sole_scale, point, &small);
        if (UNLIKELY(!cell_has_leaf(under))) {
            return cell_has_pile(under)
                       ? glance_at_pile(store, leaf_at(store, cell_front_leaf(under)), small, point)
                       : cell_sole_hit(store, under, point);
        }
        const leaf *among = leaf_at(store, under->leaf);
        uint32_t hits = leaf_hits(store, among, small, point);
        return UNLIKELY(are_several(hits))
                   ? tchi_front_among(store, among->items, hits) | MAYBE_SEVERAL
                   : sole_among(among->items, hits);
    }
    if (in->first_chained) {
        return in->count > 1                                                  ? MAYBE_SEVERAL
               : box_holds(&item_at(store, in->first_chained)->bounds, point) ? in->first_chained
                                                                              : NO_ITEM;
    }
    if (in->loose_count - 1 >= LANES) {
        return in->loose_count ? MAYBE_SEVERAL : NO_ITEM;
    }
    return glance_at_array(store, in, point);
}

#endif
