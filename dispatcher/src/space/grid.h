/* The index of a large space: a few uniform grids, called levels, whose cells share one hash table.
 * A level is made for the first box that suits no other, with cells a little larger than that box.
 * So nothing depends on the size of the world, and nothing is ever rebuilt. */
#ifndef TCHI_GRID_H
#define TCHI_GRID_H

#include "pile.h"

enum {
    CELL_STEP_BITS = 8, /* a cell is 256 steps a side, so that a box in it fits four bytes */
    CELLS_ACROSS = 1 << 24,
    MOST_LEVELS = 64,
    CELL_HAS_ONE = 0,
    CELL_HAS_PILE = 1 << 30,
};

/* Level 0 has scale 0, and so one cell: it takes whatever no other level can. */
typedef struct level {
    tch_point scale; /* steps for each unit of length */
    uint32_t items;
} level;

/* A cell has one item, one leaf in no order, or a pile. */
typedef struct cell {
    uint64_t key;  /* 0: a free entry, which has one NO_ITEM */
    uint32_t leaf; /* or CELL_HAS_ONE, or CELL_HAS_PILE plus the front leaf */
    union {
        uint32_t item;
        uint32_t used_lanes;
        uint32_t pile;
    };
} cell;

/* Zero is empty. */
typedef struct grid {
    cell *cells; /* open addressing, at most half full */
    uint32_t cell_mask, hash_shift;
    uint32_t count;      /* of items */
    uint16_t sole_level; /* this and its scale count if has_one_level */
    bool has_one_level;
    tch_point sole_scale;
    uint64_t levels_used;
    ARRAY(level) levels;
    uint32_t cell_count;
    uint32_t latest;      /* the level that the last box went to */
    tch_point usual_size; /* set by the owner: a level is made for this, if that suits the box */
} grid;

tch_point tchi_usual_size(const box *boxes, uint32_t count);
bool tchi_suit_one_level(const box *boxes, uint32_t count);

/* The item's box is not empty. False, with the same items in the grid, if memory ran out. */
bool tchi_grid_insert(item_store *store, grid *index, uint32_t id);

/* The item has the key and box that it was inserted with. */
void tchi_grid_erase(item_store *store, grid *index, uint32_t id);

/* Gives back the part of the table that so few items cannot need. */
void tchi_grid_shrink(item_store *store, grid *index, uint32_t items);

/* Leaves and piles are not freed one by one: the grid is empty, or the store goes too. */
void tchi_grid_free(item_store *store, grid *index);

/* All that makes the index exact is that a box's steps hold the steps of all its points. */
INLINE uint32_t cell_of(int32_t step) {
    return ((uint32_t)step + STEP_LIMIT) >> CELL_STEP_BITS;
}

INLINE int8_t step_in_cell(int32_t step) {
    return (int8_t)((int)((uint32_t)step & 0xff) + INT8_MIN);
}

INLINE uint64_t cell_key(uint32_t level_index, uint32_t column, uint32_t row) {
    return ((uint64_t)(level_index + 1) * CELLS_ACROSS + row) * CELLS_ACROSS + column;
}

/* The factor's fields give columns and rows the two steps of the R2 sequence, which spreads any
 * block of cells almost evenly. */
INLINE size_t cell_home(const grid *index, uint64_t key) {
    return (size_t)(key * UINT64_C(0xc13fa991e10d9e37) >> index->hash_shift);
}

/* The cell with this key, or else the free entry where it would go. */
INLINE cell *grid_cell(const grid *index, uint64_t key) {
    size_t at = cell_home(index, key);
    while (UNLIKELY(index->cells[at].key != key) && index->cells[at].key != 0) {
        at = (at + 1) & index->cell_mask;
    }
    return &index->cells[at];
}

/* One level's cell under the point, and the point's place in it. */
INLINE const cell *grid_cell_under(const grid *index, uint32_t level_index, tch_point scale,
                                   tch_point point, small_point *small) {
    edge_steps steps = steps_of(box_at(point.x, point.y), scale);
    int32_t x = steps.edge[0], y = steps.edge[1];
    *small = (small_point){step_in_cell(x), step_in_cell(y)};
    return grid_cell(index, cell_key(level_index, cell_of(x), cell_of(y)));
}

INLINE bool cell_has_leaf(const cell *in) {
    return in->leaf - 1 < CELL_HAS_PILE - 1;
}

INLINE bool cell_has_pile(const cell *in) {
    return in->leaf >= CELL_HAS_PILE;
}

INLINE uint32_t cell_front_leaf(const cell *in) {
    return in->leaf - CELL_HAS_PILE;
}

/* For a cell that has one item: that item if it holds the point. */
INLINE uint32_t cell_sole_hit(const item_store *store, const cell *in, tch_point point) {
    return in->item && box_holds(&item_at(store, in->item)->bounds, point) ? in->item : NO_ITEM;
}

#endif
