#include "grid.h"

/* Cells this many boxes wide meet at most 4 x 4 equal tiles: one leaf. */
static const float cell_in_boxes = 2.75F;
/* The most cells that a box may meet, on average over its positions. */
static const float max_copies = 4.5F;
/* A level is too coarse for a box if a cell tiled with its like would list more than this. */
static const float max_crowd = 40.0F;

enum { CELL_STEPS = 1 << CELL_STEP_BITS, FIRST_CELLS = 16 };

/* The cells of one level that a box meets, and one of them. */
typedef struct span {
    edge_steps steps;
    uint32_t level, column, row;
} span;

/* At scale 0 an infinite edge would have no step, so there every box is the origin. */
INLINE span span_of(const grid *index, uint32_t level_index, box bounds) {
    edge_steps steps = LIKELY(level_index) ? steps_of(bounds, index->levels.at[level_index].scale)
                                           : (edge_steps){{0}};
    return (span){steps, level_index, cell_of(steps.edge[0]), cell_of(steps.edge[1])};
}

/* Goes to the next cell, row by row. False at the end. */
INLINE bool next_cell(span *at) {
    bool row_done = at->column == cell_of(at->steps.edge[2]);
    at->row += row_done;
    at->column = row_done ? cell_of(at->steps.edge[0]) : at->column + 1;
    return at->row <= cell_of(at->steps.edge[3]);
}

INLINE uint64_t span_key(const span *at) {
    return cell_key(at->level, at->column, at->row);
}

INLINE int32_t middle_step(uint32_t column_or_row) {
    return (int32_t)((int64_t)column_or_row * CELL_STEPS + CELL_STEPS / 2 - STEP_LIMIT);
}

INLINE small_box box_in_cell(const edge_steps *steps, uint32_t column, uint32_t row) {
    return small_box_of(*steps, middle_step(column), middle_step(row));
}

/* ---- Levels ---- */

/* How many boxes of a size would meet a cell that they tile, and how many cells each would meet. */
typedef struct level_fit {
    float copies, share;
} level_fit;

INLINE level_fit fit_of(const level *in, tch_point size) {
    float across = size.x * in->scale.x * (1.0F / (float)CELL_STEPS);
    float down = size.y * in->scale.y * (1.0F / (float)CELL_STEPS);
    return (level_fit){(1 + across) * (1 + down), across * down};
}

INLINE bool fits_well(level_fit fit) {
    return (fit.copies <= max_copies) & (fit.copies <= max_crowd * fit.share);
}

static bool is_crowded(const grid *index, uint32_t level_index, box bounds) {
    span at = span_of(index, level_index, bounds);
    const cell *in = grid_cell(index, span_key(&at));
    return cell_has_pile(in) || (in->leaf && in->used_lanes == ALL_LANES);
}

INLINE float steps_for(float length) {
    float scale = length > 0 ? (float)CELL_STEPS / cell_in_boxes / length : FLT_MAX;
    return scale < FLT_MAX ? scale : FLT_MAX;
}

INLINE level level_for(tch_point size) {
    return (level){{steps_for(size.x), steps_for(size.y)}, 0};
}

/* Every level costs each search a look, so a coarse level with room is better than a new one. */
static NOINLINE uint32_t choose_level(item_store *store, grid *index, box bounds, tch_point size) {
    if (!point_is_finite(size)) {
        return 0;
    }
    uint32_t best = 0;
    float least_crowd = INFINITY;
    for (uint64_t left = index->levels_used & ~bit(0); left; left &= left - 1) {
        level_fit fit = fit_of(&index->levels.at[lowest_bit(left)], size);
        float crowd = fit.copies / (fit.share + FLT_MIN);
        bool better = (fit.copies <= max_copies) & (crowd < least_crowd);
        best = better ? lowest_bit(left) : best;
        least_crowd = better ? crowd : least_crowd;
    }
    uint64_t unused = ~(index->levels_used | bit(0));
    if (least_crowd <= max_crowd || !unused || (best && !is_crowded(index, best, bounds))) {
        return best;
    }
    uint32_t made = lowest_bit(unused);
    if (!ARRAY_RESERVE(store->memory, index->levels, made + 1)) {
        return best;
    }
    index->levels.count += made == index->levels.count;
    level usual = level_for(index->usual_size);
    index->levels.at[made] = fits_well(fit_of(&usual, size)) ? usual : level_for(size);
    return made;
}

/* The median length of a sample of the boxes, along one axis. */
static float usual_length(const box *boxes, uint32_t count, int axis) {
    enum { SAMPLE = 15 };
    float sorted[SAMPLE] = {0};
    uint32_t taken = 0;
    for (; taken < SAMPLE && taken < count; taken++) {
        const box *next = &boxes[count - 1 - taken];
        float length = next->edge[axis + 2] - next->edge[axis];
        uint32_t at = taken;
        for (; at > 0 && sorted[at - 1] > length; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = length;
    }
    return sorted[taken / 2];
}

tch_point tchi_usual_size(const box *boxes, uint32_t count) {
    return (tch_point){usual_length(boxes, count, 0), usual_length(boxes, count, 1)};
}

bool tchi_suit_one_level(const box *boxes, uint32_t count) {
    tch_point usual_size = tchi_usual_size(boxes, count);
    level usual = level_for(usual_size);
    for (uint32_t at = 0; at < count; at++) {
        tch_point size = box_size(boxes[at]);
        bool both_endless = !point_is_finite(size) && !point_is_finite(usual_size); /* level 0 */
        if (!both_endless && !fits_well(fit_of(&usual, size))) {
            return false;
        }
    }
    return true;
}

static NOINLINE void toggle_level(grid *index, uint32_t toggled) {
    uint64_t used = index->levels_used ^= bit(toggled);
    index->has_one_level = used && !(used & (used - 1));
    index->sole_level = used ? (uint16_t)lowest_bit(used) : 0;
    index->sole_scale = index->levels.at[index->sole_level].scale;
}

/* ---- The table of cells ---- */

static NOINLINE bool resize_cells(item_store *store, grid *index, uint32_t size) {
    cell *old = index->cells, *cells = tchi_allocate_zeroed(store->memory, size, sizeof *cells);
    uint32_t old_size = old ? index->cell_mask + 1 : 0;
    if (!cells) {
        return false;
    }
    index->cells = cells;
    index->cell_mask = size - 1;
    index->hash_shift = 64 - lowest_bit(size);
    for (uint32_t at = 0; at < old_size; at++) {
        if (old[at].key) {
            *grid_cell(index, old[at].key) = old[at];
        }
    }
    tchi_free(store->memory, old, old_size, sizeof *old);
    return true;
}

static NOINLINE bool open_grid(item_store *store, grid *index) {
    if (!ARRAY_RESERVE(store->memory, index->levels, 1)) {
        return false;
    }
    index->levels.at[0] = (level){{0, 0}, 0};
    index->levels.count = 1;
    return resize_cells(store, index, FIRST_CELLS);
}

/* Moves later entries back into the hole, so that no probe ends early. */
static NOINLINE void free_cell(grid *index, const cell *emptied) {
    size_t mask = index->cell_mask, hole = (size_t)(emptied - index->cells);
    for (size_t at = (hole + 1) & mask; index->cells[at].key; at = (at + 1) & mask) {
        size_t home = cell_home(index, index->cells[at].key);
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            index->cells[hole] = index->cells[at];
            hole = at;
        }
    }
    index->cells[hole] = (cell){0};
    index->cell_count--;
}

void tchi_grid_shrink(item_store *store, grid *index, uint32_t items) {
    uint32_t smaller = (index->cell_mask + 1) / 4;
    if (smaller >= FIRST_CELLS && smaller / 4 > items && smaller / 4 > index->cell_count) {
        resize_cells(store, index, smaller);
    }
}

void tchi_grid_free(item_store *store, grid *index) {
    tchi_free(store->memory, index->cells, index->cell_mask + 1, sizeof *index->cells);
    ARRAY_FREE(store->memory, index->levels);
}

/* ---- One cell ---- */

INLINE void add_to_leaf(item_store *store, cell *in, uint32_t id, small_box small) {
    uint32_t lane = lowest_bit(~in->used_lanes);
    in->used_lanes |= 1U << lane;
    set_lane(leaf_at(store, in->leaf), lane, id, small);
}

static bool give_leaf(item_store *store, const grid *index, cell *in) {
    uint32_t first = in->item;
    in->leaf = new_leaf(store);
    if (!in->leaf) {
        return false;
    }
    span whole = span_of(index, tag_at(store, first)->level, item_at(store, first)->bounds);
    uint32_t column = in->key % CELLS_ACROSS, row = in->key / CELLS_ACROSS % CELLS_ACROSS;
    in->used_lanes = 0;
    add_to_leaf(store, in, first, box_in_cell(&whole.steps, column, row));
    return true;
}

/* For a cell without a leaf that has room. */
static NOINLINE bool grow_cell(item_store *store, grid *index, cell *in, uint64_t key, uint32_t id,
                               small_box small) {
    if (!in->key) {
        if (2 * index->cell_count >= index->cell_mask &&
            !resize_cells(store, index, 2 * (index->cell_mask + 1))) {
            return false;
        }
        *grid_cell(index, key) = (cell){key, CELL_HAS_ONE, {id}};
        index->cell_count++;
        return true;
    }
    if (in->leaf == CELL_HAS_ONE) {
        if (!give_leaf(store, index, in)) {
            return false;
        }
        add_to_leaf(store, in, id, small);
        return true;
    }
    if (!cell_has_pile(in)) {
        uint32_t pile = tchi_pile_start(store, in->leaf);
        if (!pile) {
            return false;
        }
        in->pile = pile;
    }
    bool inserted = tchi_pile_insert(store, &in->pile, id, small);
    in->leaf = CELL_HAS_PILE + tchi_pile_front_leaf(store, in->pile);
    return inserted;
}

static NOINLINE void erase_from_pile(item_store *store, cell *in, uint32_t id) {
    uint32_t last = tchi_pile_erase(store, &in->pile, id);
    if (last) {
        in->leaf = last;
        in->used_lanes = ALL_LANES ^ lanes_equal(leaf_at(store, last)->items, NO_ITEM);
    } else {
        in->leaf = CELL_HAS_PILE + tchi_pile_front_leaf(store, in->pile);
    }
}

INLINE void erase_from_cell(item_store *store, grid *index, cell *in, uint32_t id) {
    if (LIKELY(cell_has_leaf(in))) {
        leaf *from = leaf_at(store, in->leaf);
        uint32_t lanes = lanes_equal(from->items, id);
        clear_lane(from, lowest_bit(lanes));
        in->used_lanes ^= lanes;
        if (LIKELY(in->used_lanes)) {
            return;
        }
        pool_give_back(&store->leaves, in->leaf);
    } else if (cell_has_pile(in)) {
        erase_from_pile(store, in, id);
        return;
    }
    free_cell(index, in);
}

/* ---- All of an item's cells ---- */

static NOINLINE void undo_insert(item_store *store, grid *index, uint32_t id, uint32_t level_index,
                                 uint64_t failed) {
    span at = span_of(index, level_index, item_at(store, id)->bounds);
    for (; span_key(&at) != failed; next_cell(&at)) {
        erase_from_cell(store, index, grid_cell(index, span_key(&at)), id);
    }
}

bool tchi_grid_insert(item_store *store, grid *index, uint32_t id) {
    if (UNLIKELY(!index->cells) && !open_grid(store, index)) {
        return false;
    }
    box bounds = item_at(store, id)->bounds;
    tch_point size = box_size(bounds);
    uint32_t chosen = index->latest;
    if (UNLIKELY(!fits_well(fit_of(&index->levels.at[chosen], size)))) {
        chosen = choose_level(store, index, bounds, size);
    }
    span at = span_of(index, chosen, bounds);
    do {
        cell *in = grid_cell(index, span_key(&at));
        small_box small = box_in_cell(&at.steps, at.column, at.row);
        if (LIKELY(cell_has_leaf(in) && in->used_lanes != ALL_LANES)) {
            add_to_leaf(store, in, id, small);
        } else if (!grow_cell(store, index, in, span_key(&at), id, small)) {
            undo_insert(store, index, id, chosen, span_key(&at));
            return false;
        }
    } while (next_cell(&at));
    tag_at(store, id)->level = (uint8_t)chosen;
    index->latest = chosen;
    index->count++;
    if (UNLIKELY(index->levels.at[chosen].items++ == 0)) {
        toggle_level(index, chosen);
    }
    return true;
}

void tchi_grid_erase(item_store *store, grid *index, uint32_t id) {
    span at = span_of(index, tag_at(store, id)->level, item_at(store, id)->bounds);
    do {
        erase_from_cell(store, index, grid_cell(index, span_key(&at)), id);
    } while (next_cell(&at));
    index->count--;
    if (UNLIKELY(--index->levels.at[at.level].items == 0)) {
        toggle_level(index, at.level);
        index->latest = 0;
    }
}
