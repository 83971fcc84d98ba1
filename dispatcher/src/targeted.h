/* Calling targeted handlers: the offer of a new touch, and its later phases to the claimers. */
#ifndef TCH_TARGETED_H
#define TCH_TARGETED_H

#include "cancel.h"
#include "search.h"

/* Claim lists get their room when a handler is added or more fingers are about to be down than ever
 * before, so an offer cannot run out of memory half-way. Both return false if it is refused. */
bool tch_grow_claims(tch_dispatcher *d);
bool tch_ready_slots(tch_dispatcher *d, size_t count);
void tch_claims_free(tch_dispatcher *d);

void tch_offer_by_search(tch_dispatcher *d, finger *offered, uint32_t hit_count);
void tch_offer_rest_of_cell(tch_dispatcher *d, finger *offered, const order_list *list, cursor at);

INLINE bool claim_is_good(const tch_dispatcher *d, const finger *held, uint32_t index) {
    /* A standard handler that took over the index keeps other bits in `since`. */
    const handler *claimer = handler_at(d, index);
    return claimer->since <= held->began_at && !(claimer->flags & HANDLER_STANDARD);
}

/* Takes a handler's answer to began. Returns true if the offer is over. */
INLINE bool take_answer(tch_dispatcher *d, finger *offered, uint32_t index, bool claimed) {
    bool over = false;
    if (claimed) {
        offered->claims[offered->claim_count++] = index;
        if (handler_at(d, index)->flags & HANDLER_SWALLOW) {
            d->swallowed |= bit(offered->touch.slot);
            over = true;
        }
    }
    if (UNLIKELY(d->stolen)) {
        tch_tell_victims(d);
        over = d->swallowed & bit(offered->touch.slot);
    }
    return over;
}

typedef bool (*reach_fn)(tch_dispatcher *d, uint32_t index, const tch_touch *touch);

/* Offers began to one handler, unless it is removed or out of reach. Returns true if the offer is
 * over. */
INLINE bool offer_if(tch_dispatcher *d, finger *offered, uint32_t index, reach_fn reaches) {
    const handler *asked = handler_at(d, index);
    if (UNLIKELY(asked->flags & HANDLER_REMOVED) || !reaches(d, index, &offered->touch)) {
        return false;
    }
    tch_claim_fn began = (tch_claim_fn)asked->callbacks->on[TCH_BEGAN];
    return take_answer(d, offered, index, began(asked->delegate, &offered->touch));
}

/* Routing that begins in mid-offer has its say in the rest of it. */
INLINE bool passes_router(tch_dispatcher *d, uint32_t index, const tch_touch *touch) {
    return LIKELY(!d->routing) || d->router->filter(d, index, bit(touch->slot));
}

INLINE bool offer(tch_dispatcher *d, finger *offered, uint32_t index) {
    return offer_if(d, offered, index, passes_router);
}

INLINE bool offer_if_held(tch_dispatcher *d, finger *offered, uint32_t index, bool sure) {
    return (LIKELY(sure) || box_holds(&d->table.boxes[index], offered->touch.point)) &&
           offer(d, offered, index);
}

INLINE void offer_in_cell(tch_dispatcher *d, finger *offered, uint32_t level_index,
                          tch_point point) {
    cursor at;
    const order_list *list = cursor_at_cell(&at, &d->space, level_index, point);
    if (!at.in) {
        return;
    }
    cursor_enter(&at, at.in);
    if (cursor_seek(&at)) {
        bool sure = cursor_sure_lanes(&at) >> lowest_bit(at.lanes) & 1;
        if (UNLIKELY(!offer_if_held(d, offered, cursor_take(&at), sure))) {
            tch_offer_rest_of_cell(d, offered, list, at);
        }
    }
}

/* There is often just one cell or one hit, and so nothing to merge. */
INLINE void offer_touch(tch_dispatcher *d, finger *offered, tch_point point) {
    if (UNLIKELY(d->routing)) {
        d->router->offer(d, offered);
        return;
    }
    uint32_t hit_count = d->scanned_count > 0 ? tch_scan(d, point) : 0;
    uint64_t levels = d->space.levels_used;
    if (LIKELY(one_cell_has_all(d, hit_count))) {
        offer_in_cell(d, offered, lowest_bit(levels), point);
    } else if (hit_count == 1 && !(levels | d->unbounded.count)) {
        offer(d, offered, d->table.hits[0]);
    } else {
        tch_offer_by_search(d, offered, hit_count);
    }
}

INLINE void tell_claimers(tch_dispatcher *d, finger *held, tch_phase phase) {
    for (uint32_t at = 0; at < held->claim_count; at++) {
        uint32_t index = held->claims[at];
        if (LIKELY(claim_is_good(d, held, index))) {
            const handler *claimer = handler_at(d, index);
            ((tch_touch_fn)claimer->callbacks->on[phase])(claimer->delegate, &held->touch);
            if (phase != TCH_MOVED) {
                held->claims[at] = NO_HANDLER;
            }
            after_callback(d);
        }
    }
}

#endif
