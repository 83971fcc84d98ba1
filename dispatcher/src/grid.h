/* The spatial index: a few uniform grids, called levels, whose cells share one hash table. A level
 * is made for the first box that suits no other, with cells a little larger than that box. So
 * nothing depends on the size of the world, and nothing is ever rebuilt. */
#ifndef TCH_GRID_H
#define TCH_GRID_H

#include "order_list.h"

enum {
    MAX_LEVELS = 64,
    CELL_STEP_BITS = 8, /* a cell is 256 steps a side, so that a box in it fits four bytes */
};

/* Level 0 has scale 0, and so one cell: it takes whatever no other level can. */
typedef struct level {
    tch_point scale; /* steps for each unit of length */
    uint32_t handlers;
} level;

typedef struct cell {
    uint64_t key; /* 0: a free entry */
    order_list list;
} cell;

typedef struct grid {
    uint64_t levels_used;
    cell *cells; /* open addressing, at most half full */
    size_t cell_mask, cell_count;
    uint32_t hash_shift;
    tch_point first_size; /* the first level is made to suit boxes up to this size */
    node_pool pool;
    level levels[MAX_LEVELS];
} grid;

/* Chooses the size of the first level from a sample of the `total` boxes that are to come. */
enum { GRID_SAMPLE = 16 };
void tch_grid_plan(grid *space, const box *sample, uint32_t count, uint32_t total);

/* The box must not be empty. False, with nothing changed, if memory ran out. */
bool tch_grid_insert(grid *space, handler *handlers, uint32_t index, const box *bounds);
void tch_grid_erase(grid *space, const handler *handlers, uint32_t index, const box *bounds);
void tch_grid_free(grid *space);

/* Never decreases as the coordinate grows, which is all that makes the index exact: a box's steps
 * hold the steps of all its points. The coordinate must be finite. */
INLINE uint32_t grid_step(float coordinate, float scale) {
    const float limit = 0x1p30F;
    float scaled = coordinate * scale;
    scaled = scaled > -limit ? scaled : -limit;
    scaled = scaled < limit ? scaled : limit;
    return (uint32_t)(int32_t)scaled + (UINT32_C(1) << 30);
}

INLINE int8_t step_in_cell(uint32_t step) {
    return (int8_t)((int)(step & 0xff) + INT8_MIN);
}

INLINE uint64_t cell_key(uint32_t level_index, uint32_t column, uint32_t row) {
    return (uint64_t)(level_index + 1) << 48 | (uint64_t)row << 24 | column;
}

/* The factor's fields give columns and rows the two steps of the R2 sequence, which spreads any
 * block of cells almost evenly. */
INLINE size_t cell_home(const grid *space, uint64_t key) {
    return (size_t)(key * UINT64_C(0xc13fa991e10d9e37) >> space->hash_shift);
}

/* The cell with this key, or else the free entry where it would go. */
INLINE cell *grid_cell(const grid *space, uint64_t key) {
    size_t at = cell_home(space, key);
    while (UNLIKELY(space->cells[at].key != key) && space->cells[at].key != 0) {
        at = (at + 1) & space->cell_mask;
    }
    return &space->cells[at];
}

#endif
