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
    bool first_is_taken;
    struct source {
        order_key key;
        uint32_t head;
        cursor rest;
    } sources[MAX_LEVELS + 1];
} search;

void tch_search_begin(tch_dispatcher *d, search *found, tch_point point, bool with_unbounded);

/* NO_HANDLER at the end. */
uint32_t tch_search_next(tch_dispatcher *d, search *found);

/* False if the list is empty. */
INLINE bool cursor_open(cursor *at, const order_list *list, int8_t x, int8_t y) {
    if (!list->first) {
        return false;
    }
    *at = (cursor){list->first, lanes_holding(&list->first->boxes, x, y), x, y};
    return true;
}

INLINE bool cursor_open_cell(cursor *at, const grid *space, uint32_t level_index, tch_point point) {
    tch_point scale = space->levels[level_index].scale;
    uint32_t x = grid_step(point.x, scale.x), y = grid_step(point.y, scale.y);
    uint64_t key = cell_key(level_index, x >> CELL_STEP_BITS, y >> CELL_STEP_BITS);
    return cursor_open(at, &grid_cell(space, key)->list, step_in_cell(x), step_in_cell(y));
}

INLINE uint32_t cursor_next(cursor *at, const tch_dispatcher *d, tch_point point) {
    for (;;) {
        while (UNLIKELY(at->lanes == 0)) {
            at->in = at->in->next;
            if (!at->in) {
                return NO_HANDLER;
            }
            at->lanes = lanes_holding(&at->in->boxes, at->x, at->y);
        }
        uint32_t index = at->in->handlers[lowest_bit(at->lanes)];
        at->lanes &= at->lanes - 1;
        /* The small box is rounded outwards, so the real one has the last word. */
        if (LIKELY(box_holds(&d->table.boxes[index], point))) {
            return index;
        }
    }
}

#endif
