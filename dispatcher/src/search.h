/* The targeted handlers whose bounds hold a point, one at a time and in key order. It merges one
 * cell of each level, the unbounded list and the scanned handlers, and does no work for handlers
 * that are never asked for. A dispatcher has one search at a time, made while it is busy. Removed
 * handlers may be among the results. */
#ifndef TCH_SEARCH_H
#define TCH_SEARCH_H

#include "state.h"

/* A place in one order list. */
typedef struct cursor {
    const leaf *in;
    uint32_t lanes; /* of this leaf, still to be tried */
    int8_t x, y;
} cursor;

typedef struct search {
    tch_point point;
    uint32_t source_count, hit_count;
    bool least_hit_is_last, hits_are_heap;
    uint32_t taken; /* the source whose head was last returned; source_count or more if none */
    order_key heads[MAX_LEVELS + 1];
    cursor sources[MAX_LEVELS + 1];
} search;

/* Puts the scanned handlers that hold the point in d->table.hits, and returns how many. */
uint32_t tch_scan(const tch_dispatcher *d, tch_point point);

/* Starts a search from the result of tch_scan. */
void tch_search_merge(tch_dispatcher *d, search *found, tch_point point, uint32_t hit_count,
                      bool with_unbounded);

/* Whether one level's cell has every handler under the point, so that nothing needs merging. */
INLINE bool one_cell_has_all(const tch_dispatcher *d, uint32_t hit_count) {
    uint64_t levels = d->space.levels_used;
    return levels && !((levels & (levels - 1)) | hit_count | d->unbounded.count);
}

/* NO_HANDLER at the end. */
uint32_t tch_search_next(tch_dispatcher *d, search *found);

/* The list of one level's cell under the point. The cursor has yet to enter its first leaf, which
 * is NULL if the list is empty. */
INLINE const order_list *cursor_at_cell(cursor *at, const grid *space, uint32_t level_index,
                                        tch_point point) {
    tch_point scale = space->levels[level_index].scale;
    uint32_t x = grid_step(point.x, scale.x), y = grid_step(point.y, scale.y);
    uint64_t key = cell_key(level_index, x >> CELL_STEP_BITS, y >> CELL_STEP_BITS);
    const order_list *list = &grid_cell(space, key)->list;
    *at = (cursor){list->first, 0, step_in_cell(x), step_in_cell(y)};
    return list;
}

INLINE void cursor_enter(cursor *at, const leaf *entered) {
    prefetch(entered->handlers);
    at->in = entered;
    at->lanes = lanes_holding(&entered->boxes, at->x, at->y, true);
}

/* Goes on to a leaf with a lane to try. False at the end of the list. */
INLINE bool cursor_seek(cursor *at) {
    while (UNLIKELY(at->lanes == 0)) {
        if (!at->in->next) {
            return false;
        }
        cursor_enter(at, at->in->next);
    }
    return true;
}

/* Small boxes are rounded outwards, so a hit needs the handler's own box to confirm it, unless its
 * lane is among these. */
INLINE uint32_t cursor_sure_lanes(const cursor *at) {
    return lanes_holding(&at->in->boxes, at->x, at->y, false);
}
INLINE uint32_t cursor_take(cursor *at) {
    uint32_t index = at->in->handlers[lowest_bit(at->lanes)];
    at->lanes &= at->lanes - 1;
    return index;
}

#endif
