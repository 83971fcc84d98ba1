/* The items of a cell that has more than a leaf holds: a B+tree in key order, whose branches know
 * the exact bounds of what lies below them. So the front item of a deep pile is found at once, and
 * a pile beside the point is passed over whole. */
#ifndef TCHI_PILE_H
#define TCHI_PILE_H

#include "leaf.h"

/* Items with one key are kept in the order of their ids. */
typedef struct pile_key {
    order_key key;
    uint32_t id;
} pile_key;

/* Children go from the back to the front, so the newest item is appended. */
typedef struct branch {
    uint32_t parent;
    uint32_t count;
    uint32_t height; /* 0: the children are leaves */
    uint32_t children[LANES];
    box bounds[LANES];     /* spare ones are empty */
    pile_key least[LANES]; /* that each child may hold; the first child's means nothing */
} branch;

enum { BRANCH_PAGE_BITS = 2 };

/* Leaves that are read together are fetched together, and cost one hard branch between them. */
enum { CURSOR_LEAVES = 4 };

/* Where a search is in a pile. It has some leaves at hand, with LANES bits for each. */
typedef struct pile_cursor {
    uint64_t lanes;  /* the hits that are yet to be given, with the front one highest */
    uint64_t unsure; /* those that need a look at the item's own box */
    const uint32_t *items[CURSOR_LEAVES];
    uint32_t peeked; /* the lane that pile_peek last gave */
    tch_point point;
    small_point small;
    uint32_t root, front_leaf; /* the root is 0 if nothing is left but what is at hand */
    uint32_t children;         /* of `through`, still to be tried */
    const branch *through;     /* NULL while it is in the front leaf */
} pile_cursor;

/* Makes a pile of a full leaf. Returns its root, or 0 if memory ran out. */
uint32_t tchi_pile_start(item_store *store, uint32_t full_leaf);

/* False, with the same items in it, if memory ran out. */
bool tchi_pile_insert(item_store *store, uint32_t *root, uint32_t id, small_box small);

/* The item has the key and box that it was inserted with. If only one leaf is left, the pile is
 * freed and that leaf returned; otherwise the result is 0. */
uint32_t tchi_pile_erase(item_store *store, uint32_t *root, uint32_t id);

uint32_t tchi_pile_front_leaf(const item_store *store, uint32_t root);

/* Goes on to the next leaves that may have hits. False at the end. */
bool tchi_pile_seek(const item_store *store, pile_cursor *at);

/* The leaf lies behind those in higher slots. */
INLINE void read_leaf(pile_cursor *at, uint32_t slot, const leaf *in) {
    small_point small = at->small;
    uint64_t likely = lanes_holding(&in->boxes, small.x, small.y, true);
    uint64_t sure = lanes_holding(&in->boxes, small.x, small.y, false);
    prefetch(in->items);
    at->items[slot] = in->items;
    at->lanes |= likely << slot * LANES;
    at->unsure |= (likely ^ sure) << slot * LANES;
}

/* A search starts in the front leaf, which is often all that it needs. */
INLINE void pile_open(const item_store *store, pile_cursor *at, uint32_t root, uint32_t front_leaf,
                      small_point small, tch_point point) {
    at->point = point;
    at->small = small;
    at->root = root;
    at->front_leaf = front_leaf;
    at->through = NULL;
    at->lanes = at->unsure = 0;
    read_leaf(at, 0, leaf_at(store, front_leaf));
}

/* Up to LANES items that are in order serve as a pile too. `hits` has a bit for each. */
INLINE void pile_open_array(pile_cursor *at, const uint32_t *items, uint32_t hits) {
    at->root = 0;
    at->lanes = hits;
    at->unsure = 0;
    at->items[0] = items;
}

INLINE uint32_t item_in_lane(const pile_cursor *at, uint32_t lane) {
    return at->items[lane / LANES][lane % LANES];
}

/* Passes the item that pile_peek gave. */
INLINE void pile_pass(pile_cursor *at) {
    at->lanes ^= bit(at->peeked);
}

/* The item that pile_next will give. */
INLINE uint32_t pile_peek(const item_store *store, pile_cursor *at) {
    for (; at->lanes || (at->root && tchi_pile_seek(store, at)); pile_pass(at)) {
        uint32_t lane = at->peeked = highest_bit(at->lanes), id = item_in_lane(at, lane);
        if (LIKELY(!(at->unsure >> lane & 1)) ||
            box_holds(&item_at(store, id)->bounds, at->point)) {
            return id;
        }
    }
    return NO_ITEM;
}

/* The item that may come after the one that pile_peek gave, or NO_ITEM if none is at hand. */
INLINE uint32_t pile_item_behind(const pile_cursor *at) {
    uint64_t rest = at->lanes ^ bit(at->peeked);
    return rest ? item_in_lane(at, highest_bit(rest)) : NO_ITEM;
}

/* The items that hold the point, from the front. NO_ITEM at the end. */
INLINE uint32_t pile_next(const item_store *store, pile_cursor *at) {
    uint32_t id = pile_peek(store, at);
    if (id) {
        pile_pass(at);
    }
    return id;
}

#endif
