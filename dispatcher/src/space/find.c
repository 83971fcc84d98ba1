#include "find.h"

bool tchi_finds_grow(const item_store *store, finds *found, uint32_t more) {
    found->incomplete |= !ARRAY_RESERVE(store->memory, found->list, found->list.count + more);
    return !found->incomplete;
}

/* Adds some of up to LANES ids, which have a bit each. */
INLINE void find_among(const item_store *store, const uint32_t *ids, uint32_t bits, opening from,
                       finds *found) {
    if (bits && finds_reserve(store, found, LANES)) {
        find *added = &found->list.at[found->list.count];
        for (; bits; bits &= bits - 1) {
            set_find(store, added++, ids[lowest_bit(bits)], from);
        }
        found->list.count = (uint32_t)(added - found->list.at);
    }
}

void tchi_find_equals(const item_store *store, finds *found, uint32_t at) {
    const find first = found->list.at[at];
    pile_cursor *cursor = cursor_at(found, first.cursor);
    for (uint32_t id;
         (id = pile_peek(store, cursor)) && keys_are_equal(item_at(store, id)->key, *first.key);) {
        finds_add(store, found, pile_next(store, cursor), first.from);
    }
}

/* For the next pile. NULL if memory ran out. */
INLINE pile_cursor *spare_cursor(const item_store *store, finds *found) {
    if (!ARRAY_RESERVE(store->memory, found->cursors, found->cursors.count + 1)) {
        found->incomplete = true;
        return NULL;
    }
    return &found->cursors.at[found->cursors.count];
}

/* The spare cursor has been opened. */
INLINE void find_in_pile(const item_store *store, pile_cursor *opened, opening from, finds *found) {
    uint32_t id = pile_next(store, opened);
    find *added = id ? finds_add(store, found, id, from) : NULL;
    if (added) {
        added->cursor = ++found->cursors.count;
        if (added->key->minor & KEY_SHARED) {
            tchi_find_equals(store, found, found->list.count - 1);
        }
    }
}

INLINE void find_in_cell(const item_store *store, const cell *under, small_point small,
                         tch_point point, opening from, finds *found) {
    if (cell_has_leaf(under)) {
        const leaf *among = leaf_at(store, under->leaf);
        find_among(store, among->items, leaf_hits(store, among, small, point), from, found);
    } else if (cell_has_pile(under)) {
        pile_cursor *cursor = spare_cursor(store, found);
        if (cursor) {
            pile_open(store, cursor, under->pile, cell_front_leaf(under), small, point);
            find_in_pile(store, cursor, from, found);
        }
    } else if (cell_sole_hit(store, under, point)) {
        finds_add(store, found, under->item, from);
    }
}

/* Looks up all the cells first, so that their leaves are fetched together. */
static NOINLINE void find_in_levels(const item_store *store, const grid *index, tch_point point,
                                    opening from, finds *found) {
    const cell *cells[MOST_LEVELS];
    small_point smalls[MOST_LEVELS];
    uint32_t count = 0;
    for (uint64_t levels = index->levels_used; levels; levels &= levels - 1, count++) {
        uint32_t used = lowest_bit(levels);
        cells[count] =
            grid_cell_under(index, used, index->levels.at[used].scale, point, &smalls[count]);
        /* A cell without a leaf names leaf 0, which saves a branch that is hard to predict. */
        if (store->leaves.page_count) {
            prefetch_leaf(leaf_at(store, cells[count]->leaf % CELL_HAS_PILE));
        }
    }
    for (uint32_t at = 0; at < count; at++) {
        find_in_cell(store, cells[at], smalls[at], point, from, found);
    }
}

void tchi_find_in_grid(const item_store *store, const grid *index, tch_point point, opening from,
                       finds *found) {
    if (!index->has_one_level) {
        find_in_levels(store, index, point, from, found);
        return;
    }
    small_point small;
    const cell *under = grid_cell_under(index, index->sole_level, index->sole_scale, point, &small);
    find_in_cell(store, under, small, point, from, found);
}

void tchi_find_loose(const item_store *store, const space *in, tch_point point, opening from,
                     finds *found) {
    uint32_t first = 0;
    for (; in->loose_count - first > LANES; first += LANES) {
        uint32_t hits = boxes_holding(in->loose + first, LANES, point);
        find_among(store, loose_ids(in) + first, hits, from, found);
    }
    uint32_t hits = boxes_holding(in->loose + first, loose_in_lanes(in, first), point);
    pile_cursor *cursor = in->is_in_order && are_several(hits) ? spare_cursor(store, found) : NULL;
    if (cursor) {
        pile_open_array(cursor, loose_ids(in), hits);
        find_in_pile(store, cursor, from, found);
    } else {
        find_among(store, loose_ids(in) + first, hits, from, found);
    }
}

uint32_t tchi_front_among(const item_store *store, const uint32_t *ids, uint32_t bits) {
    uint32_t front = NO_ITEM;
    order_key greatest = {0, 0};
    for (; bits; bits &= bits - 1) {
        uint32_t id = ids[lowest_bit(bits)];
        front = raise_key(&greatest, item_at(store, id)->key) ? id : front;
    }
    return greatest.minor & KEY_SHARED ? NO_ITEM : front;
}

void tchi_finds_free(lender *memory, finds *freed) {
    ARRAY_FREE(memory, freed->list);
    ARRAY_FREE(memory, freed->cursors);
}
