#include "targeted.h"

#include "placement.h"

/* Shorter lists gain nothing from being packed. */
enum { LEAST_PACKED = 4 };

static bool reserve_claims(tch_dispatcher *d, finger *held, uint32_t room) {
    if (held->claim_capacity >= room) {
        return true;
    }
    uint32_t *grown =
        tch_heap_grow(&d->memory, held->claims, &held->claim_capacity, room, sizeof *grown);
    held->claims = grown ? grown : held->claims;
    return grown != NULL;
}

bool tch_grow_claims(tch_dispatcher *d) {
    uint32_t room = d->claim_room + d->claim_room / 2 + 4;
    for (uint64_t left = d->ready; left; left &= left - 1) {
        if (!reserve_claims(d, &d->fingers[lowest_bit(left)], room)) {
            return false;
        }
    }
    d->claim_room = room;
    return true;
}

bool tch_ready_slots(tch_dispatcher *d, size_t count) {
    count = count < d->max_touches ? count : d->max_touches;
    while (count > 0 && !(d->ready & bit((uint32_t)count - 1))) {
        uint32_t slot = lowest_bit(~d->ready);
        if (!reserve_claims(d, &d->fingers[slot], d->claim_room)) {
            return false;
        }
        d->ready |= bit(slot);
    }
    return true;
}

void tch_claims_free(tch_dispatcher *d) {
    for (finger *held = d->fingers; held < d->fingers + TCH_MAX_TOUCHES; held++) {
        tch_heap_free(&d->memory, held->claims, held->claim_capacity, sizeof *held->claims);
    }
}

/* Offers to the packed unbounded handlers in [at, end). Returns true if the offer is over. */
static bool offer_packed(tch_dispatcher *d, finger *offered, size_t at, uint32_t end) {
    const bound_call *calls = d->unbounded.calls;
    /* The packed calls know nothing of this event's removals, or of routing that it began. */
    while (at < end && d->first_removed == NO_HANDLER && !d->routing) {
        bool claimed;
        d->packed_limit = end;
        do {
            claimed = ((tch_claim_fn)calls[at].function)(calls[at].delegate, &offered->touch);
        } while (++at, LIKELY(!claimed) && LIKELY(at < d->packed_limit));
        if (take_answer(d, offered, d->unbounded.indices[at - 1], claimed)) {
            return true;
        }
    }
    for (; at < end; at++) {
        if (offer(d, offered, d->unbounded.indices[at])) {
            return true;
        }
    }
    return false;
}

/* How many packed handlers go before this one; at least `low`. */
static uint32_t packed_before(const tch_dispatcher *d, uint32_t index, uint32_t low) {
    uint32_t high = d->unbounded.packed_count;
    while (low < high && index != NO_HANDLER) {
        uint32_t middle = low + (high - low) / 2;
        if (goes_before(d, d->unbounded.indices[middle], index)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return high;
}

static void offer_around_packed(tch_dispatcher *d, finger *offered, uint32_t hit_count) {
    if (!(hit_count | d->space.levels_used)) {
        offer_packed(d, offered, 0, d->unbounded.packed_count);
        return;
    }
    search bounded;
    tch_search_merge(d, &bounded, offered->touch.point, hit_count, false);
    for (uint32_t done = 0;;) {
        uint32_t index = tch_search_next(d, &bounded);
        uint32_t end = packed_before(d, index, done);
        if (offer_packed(d, offered, done, end) || index == NO_HANDLER ||
            offer(d, offered, index)) {
            return;
        }
        done = end;
    }
}

enum { GROUP = 64 / LANES, BATCH = 32 };

/* Appends the handlers that hold the point in up to GROUP leaves from at->in, and moves on. In a
 * deep pile the hits are spread thinly, and one loop for several leaves is guessed wrongly less
 * often than one for each. */
INLINE uint32_t *gather_group(const tch_dispatcher *d, cursor *at, tch_point point, uint32_t *out) {
    const leaf *group[GROUP];
    uint64_t lanes = 0, sure = 0;
    for (uint32_t member = 0; member < GROUP && at->in; member++, at->in = at->in->next) {
        group[member] = at->in;
        lanes |= (uint64_t)lanes_holding(&at->in->boxes, at->x, at->y, true) << (member * LANES);
        sure |= (uint64_t)cursor_sure_lanes(at) << (member * LANES);
    }
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_bit(lanes), index = group[lane / LANES]->handlers[lane % LANES];
        prefetch(handler_at(d, index));
        if (LIKELY(sure & bit(lane)) || box_holds(&d->table.boxes[index], point)) {
            *out++ = index;
        }
    }
    return out;
}

void tch_offer_rest_of_cell(tch_dispatcher *d, finger *offered, const order_list *list, cursor at) {
    for (uint32_t sure = cursor_sure_lanes(&at); at.lanes;) {
        bool is_sure = sure >> lowest_bit(at.lanes) & 1;
        if (offer_if_held(d, offered, cursor_take(&at), is_sure)) {
            return;
        }
    }
    at.in = at.in->next;
    if (at.in) {
        tch_order_list_prefetch(list);
    }
    while (at.in) {
        /* Gathering first lets the handlers' cache misses overlap. */
        uint32_t batch[BATCH + GROUP * LANES], *end = batch;
        while (at.in && end < batch + BATCH) {
            end = gather_group(d, &at, offered->touch.point, end);
        }
        for (const uint32_t *next = batch; next < end; next++) {
            if (offer(d, offered, *next)) {
                return;
            }
        }
    }
}

static void offer_unbounded(tch_dispatcher *d, finger *offered) {
    for (const leaf *in = d->unbounded.list.first; in; in = in->next) {
        prefetch(in->next);
        for (uint32_t lane = 0; lane < in->count; lane++) {
            d->unbounded.walked++;
            if (offer(d, offered, in->handlers[lane])) {
                return;
            }
        }
    }
}

void tch_offer_by_search(tch_dispatcher *d, finger *offered, uint32_t hit_count) {
    everywhere *unbounded = &d->unbounded;
    if (unbounded->count >= LEAST_PACKED && unbounded->walked >= unbounded->count) {
        tch_placement_pack(d);
    }
    if (unbounded->packed_count > 0) {
        offer_around_packed(d, offered, hit_count);
        return;
    }
    if (!(hit_count | d->space.levels_used)) {
        offer_unbounded(d, offered);
        return;
    }
    search found;
    tch_search_merge(d, &found, offered->touch.point, hit_count, true);
    uint32_t index;
    do {
        index = tch_search_next(d, &found);
        unbounded->walked++;
    } while (index != NO_HANDLER && !offer(d, offered, index));
}
