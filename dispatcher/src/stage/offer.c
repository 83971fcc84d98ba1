/* Began, in draw order and only for the handlers that it can reach. */
#include "../index_heap.h"
#include "../targeted.h"
#include "order.h"
#include "views.h"

/* Returns true if the offer is over. */
INLINE bool offer_if_reachable(tch_dispatcher *d, finger *offered, uint32_t index) {
    const handler *asked = handler_at(d, index);
    if (UNLIKELY(asked->flags & HANDLER_REMOVED) ||
        !is_reachable(stage_of(d), asked, offered->touch.point)) {
        return false;
    }
    tch_claim_fn began = (tch_claim_fn)asked->callbacks->on[TCH_BEGAN];
    return take_answer(d, offered, index, began(asked->delegate, &offered->touch));
}

static bool drawn_after(const tch_dispatcher *d, uint32_t a, uint32_t b) {
    return tch_drawn_before(d, b, a);
}

/* Offers to the stage's run. Most offers end at the first, so the rest is sorted only after that,
 * but then whole, since a callback may destroy the nodes that comparisons read. */
static NOINLINE bool offer_run(tch_dispatcher *d, finger *offered, uint32_t count) {
    stage *s = stage_of(d);
    tch_order_charge(d, count);
    uint32_t *run = s->run.at;
    uint32_t front = 0;
    for (uint32_t at = 1; at < count; at++) {
        front = tch_drawn_before(d, run[at], run[front]) ? at : front;
    }
    uint32_t first = run[front];
    run[front] = run[--count];
    if (offer_if_reachable(d, offered, first)) {
        return true;
    }
    run = s->run.at; /* an add may have moved it */
    index_heap_make(d, drawn_after, run, count);
    for (uint32_t left = count; left > 1;) {
        uint32_t last = index_heap_take(d, drawn_after, run, &left);
        run[left] = last;
    }
    for (uint32_t at = 0; at < count; at++) {
        if (offer_if_reachable(d, offered, s->run.at[at])) {
            return true;
        }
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
            if (offer_if_reachable(d, offered, index)) {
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
        if (count == 1 ? offer_if_reachable(d, offered, index) : offer_run(d, offered, count)) {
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
    uint64_t levels = d->space.levels_used;
    if (!levels || (levels & (levels - 1)) | hit_count | d->unbounded.count) {
        offer_merged(d, offered, hit_count);
        return;
    }
    cursor at;
    cursor_at_cell(&at, &d->space, lowest_bit(levels), point);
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
        offer_if_reachable(d, offered, first);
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
