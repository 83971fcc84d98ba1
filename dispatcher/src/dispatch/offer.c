#include "offer.h"

#include "recorder.h"

/* Fewer handlers gain nothing from being packed. */
enum { LEAST_PACKED = 4, PACKED_BYTES = sizeof(bound_call) + sizeof(handler *) };

INLINE void offer_hits(tch_dispatcher *d, finger *offered, hit_search *search) {
    for (handler *asked; (asked = hits_next(search));) {
        d->packed.walked++;
        if (is_on_shape(d, asked, search->point) && offer_to(d, offered, asked)) {
            return;
        }
    }
}

static bool can_be_packed(tch_dispatcher *d, const handler *asked) {
    return !asked->seat.node && !has_flag(asked, HANDLER_SHAPED) &&
           box_of(&d->scene, asked->id)->edge[0] < -FLT_MAX;
}

static bool reserve_packed(tch_dispatcher *d, uint32_t count) {
    packed_offer *packed = &d->packed;
    if (count > packed->capacity) {
        packed->calls =
            tchi_grow(&d->memory, packed->calls, &packed->capacity, 0, count, PACKED_BYTES);
    }
    if (count > packed->capacity) {
        return false;
    }
    packed->handlers = (handler **)(packed->calls + packed->capacity);
    return true;
}

/* Walks since the last change have paid for this one. No change waits, and no modal is open. */
static NOINLINE void try_to_pack(tch_dispatcher *d) {
    packed_offer *packed = &d->packed;
    packed->walked = 0;
    for (uint32_t id = 0; (id = tchi_pool_next(handler_pool(&d->scene), id));) {
        const handler *candidate = handler_at(d, id);
        if (!has_flag(candidate, HANDLER_STANDARD) && !can_be_packed(d, candidate)) {
            return;
        }
    }
    if (reserve_packed(d, d->stats.targeted)) {
        hit_search search = hits_from(d, &d->offer_finds, (tch_point){0, 0}, MAYBE_SEVERAL);
        for (handler *asked; (asked = tchi_hits_next(&search)); packed->count++) {
            packed->handlers[packed->count] = asked;
            packed->calls[packed->count] =
                (bound_call){asked->callbacks->on[TCH_BEGAN], asked->delegate};
        }
    }
}

INLINE void pack_if_due(tch_dispatcher *d) {
    if (!TCH_SMALL && UNLIKELY(d->packed.walked >= d->stats.targeted) &&
        d->stats.targeted >= LEAST_PACKED && !d->packed.count && !d->chores && !d->scene.modal &&
        !has_recorder(d)) {
        try_to_pack(d);
    }
}

void tchi_offer_after(tch_dispatcher *d, finger *offered, uint32_t last) {
    pack_if_due(d); /* for the next offer */
    hit_search search = hits_from(d, &d->offer_finds, offered->touch.point, MAYBE_SEVERAL);
    hits_resume(&search, last);
    offer_hits(d, offered, &search);
}

/* The packed calls know nothing of removals and modals. */
INLINE bool packed_calls_serve(const tch_dispatcher *d) {
    return !d->first_removed && !d->scene.modal;
}

static NOINLINE void offer_packed(tch_dispatcher *d, finger *offered) {
    const bound_call *calls = d->packed.calls;
    for (size_t at = 0; at < d->packed.count;) {
        bool claimed;
        d->packed_limit = d->packed.count;
        d->called = NULL;
        do {
            claimed = ((tch_claim_fn)calls[at].function)(calls[at].delegate, &offered->touch);
        } while (++at, LIKELY(!claimed) && LIKELY(at < d->packed_limit));
        handler *asked = d->packed.handlers[at - 1];
        if (take_answer(d, offered, asked, claimed)) {
            return;
        }
        if (!packed_calls_serve(d)) {
            tchi_offer_after(d, offered, asked->id);
            return;
        }
    }
}

void tchi_offer_all(tch_dispatcher *d, finger *offered, uint32_t glanced) {
    pack_if_due(d);
    if (!TCH_SMALL && d->packed.count && packed_calls_serve(d)) {
        offer_packed(d, offered);
    } else {
        hit_search search = hits_from(d, &d->offer_finds, offered->touch.point, glanced);
        offer_hits(d, offered, &search);
    }
}

void tchi_offer_free(tch_dispatcher *d) {
    tchi_free(&d->memory, d->packed.calls, d->packed.capacity, PACKED_BYTES);
    d->packed = (packed_offer){0};
    tchi_finds_free(&d->memory, &d->offer_finds);
}
