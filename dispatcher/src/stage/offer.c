/* Began, in draw order and only for the handlers that it can reach. */
#include "../targeted.h"
#include "order.h"
#include "views.h"

INLINE bool reaches(tch_dispatcher *d, uint32_t index, const tch_touch *touch) {
    return is_reachable(stage_of(d), handler_at(d, index), touch->point);
}

/* Offers to the stage's run. Most offers end at the front handler within reach, so no other is put
 * in order until that one has let the touch pass. */
static NOINLINE bool offer_run(tch_dispatcher *d, finger *offered, uint32_t length) {
    stage *s = stage_of(d);
    tch_order_charge(d, length, 1);
    uint32_t front = NO_HANDLER, count = 0;
    for (uint32_t at = 0; at < length; at++) {
        uint32_t index = s->run.at[at];
        if (!(handler_at(d, index)->flags & HANDLER_REMOVED)) {
            s->run.at[count++] = index;
            if (reaches(d, index, &offered->touch) &&
                (!front || tch_seated_before(d, index, front))) {
                front = index;
            }
        }
    }
    s->unsorted = count;
    if (!front || offer_if(d, offered, front, reaches)) {
        s->unsorted = 0;
        return front != NO_HANDLER;
    }
    tch_order_sort_run(d);
    /* Those ahead of the front one were out of reach at their turn. */
    bool behind = false;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t index = s->run.at[at];
        if (behind && offer_if(d, offered, index, reaches)) {
            return true;
        }
        behind |= index == front;
    }
    return false;
}

/* The handlers under the point, in key order: from one cell if that has them all, else merged. */
typedef struct hits {
    cursor cell;
    search *merged;
} hits;

INLINE uint32_t next_hit(tch_dispatcher *d, hits *from, tch_point point) {
    if (from->merged) {
        return tch_search_next(d, from->merged);
    }
    while (cursor_seek(&from->cell)) {
        bool sure = cursor_sure_lanes(&from->cell) >> lowest_bit(from->cell.lanes) & 1;
        uint32_t index = cursor_take(&from->cell);
        if (LIKELY(sure || box_holds(&d->table.boxes[index], point))) {
            return index;
        }
    }
    return NO_HANDLER;
}

/* The node of a removed handler may be gone, but its tie still shows that it had one. */
INLINE bool ties_on_node(const tch_dispatcher *d, uint32_t index, int32_t priority) {
    const handler *other = handler_at(d, index);
    return index != NO_HANDLER && other->priority == priority && other->tie < TIE_RANKS;
}

INLINE void offer_hits(tch_dispatcher *d, finger *offered, hits from) {
    stage *s = stage_of(d);
    tch_point point = offered->touch.point;
    /* Keys that are right now stay so for this offer, whatever its callbacks do. */
    bool keyed = s->order == ORDER_KEYED;
    if (keyed) {
        s->credit += s->earning;
    }
    for (uint32_t index = next_hit(d, &from, point), next; index != NO_HANDLER; index = next) {
        if (keyed || !handler_at(d, index)->node) {
            if (offer_if(d, offered, index, reaches)) {
                return;
            }
            next = next_hit(d, &from, point);
            continue;
        }
        int32_t priority = handler_at(d, index)->priority;
        uint32_t count = 1;
        s->run.at[0] = index;
        while (ties_on_node(d, next = next_hit(d, &from, point), priority)) {
            s->run.at[count++] = next;
        }
        if (count == 1 ? offer_if(d, offered, index, reaches) : offer_run(d, offered, count)) {
            return;
        }
    }
}

static NOINLINE void offer_merged(tch_dispatcher *d, finger *offered, uint32_t hit_count) {
    search found;
    tch_search_merge(d, &found, offered->touch.point, hit_count, true);
    offer_hits(d, offered, (hits){.merged = &found});
}

static NOINLINE void offer_cell(tch_dispatcher *d, finger *offered, cursor at) {
    offer_hits(d, offered, (hits){.cell = at});
}

void tch_stage_offer(tch_dispatcher *d, finger *offered) {
    tch_point point = offered->touch.point;
    uint32_t hit_count = d->scanned_count > 0 ? tch_scan(d, point) : 0;
    if (!one_cell_has_all(d, hit_count)) {
        offer_merged(d, offered, hit_count);
        return;
    }
    cursor at;
    cursor_at_cell(&at, &d->space, lowest_bit(d->space.levels_used), point);
    if (!at.in) {
        return;
    }
    cursor_enter(&at, at.in);
    /* A lone hit needs no ordering. */
    hits rest = {.cell = at};
    uint32_t first = next_hit(d, &rest, point);
    if (first == NO_HANDLER) {
        return;
    }
    if (LIKELY(next_hit(d, &rest, point) == NO_HANDLER)) {
        offer_if(d, offered, first, reaches);
    } else {
        offer_cell(d, offered, at);
    }
}

uint64_t tch_stage_filter(tch_dispatcher *d, uint32_t index, uint64_t touches) {
    for (uint64_t left = touches; left; left &= left - 1) {
        uint32_t slot = lowest_bit(left);
        if (!is_reachable(stage_of(d), handler_at(d, index), d->fingers[slot].touch.point)) {
            touches &= ~bit(slot);
        }
    }
    return touches;
}
