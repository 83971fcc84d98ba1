/* Who hears an event, and in what order: the rules `order`, `claim`, `swallow` and `paired`. */
#include "checker/exact/gestures/gestures.h"
#include "checker/exact/model.h"

void model_event_start(model *c, tch_phase phase, uint64_t slots, rule cause) {
    if (slots) {
        c->events++;
        c->event = (event){.slots = slots, .slots_left = slots, .phase = phase, .cause = cause};
    }
}

void model_event_start_for_victims(model *c,
                                   bool (*is_victim)(const model *, const handler *, const void *),
                                   const void *context, rule cause) {
    for (uint64_t slots = c->down; slots; slots &= slots - 1) {
        const handler_list *claimers = &c->touches[first_slot(slots)].claimers;
        for (size_t i = 0; i < claimers->count; i++) {
            claimers->items[i]->victim = is_victim(c, claimers->items[i], context);
        }
    }
    for (size_t i = 0; c->down && i < c->standard.entries.count; i++) {
        handler *h = (handler *)c->standard.entries.items[i];
        h->victim = is_victim(c, h, context);
    }
    model_event_start(c, TCH_CANCELLED, c->down, cause);
    c->event.audience = FOR_VICTIMS;
}

/* In the dialect of late removal a removed handler's turn is optional: it counts if it is taken. */
static bool may_be_called(const model *c, const handler *h, uint64_t slots) {
    const sighting *seen = c->seen;
    return !h->removed ||
           ((c->dialect & TCH_DIALECT_LATE_REMOVAL) && seen && seen->type == TOUCH_CALLBACK &&
            seen->delegate == h->delegate && seen->kind == h->kind &&
            seen->phase == c->event.phase && seen->count > 0 &&
            seen->touches[0]->slot < TCH_MAX_TOUCHES && (slots & slot_bit(seen->touches[0]->slot)));
}

static bool offer_is_open(const model *c, uint32_t slot) {
    return !((c->swallowed | c->hushed) & slot_bit(slot)) && !c->touches[slot].thief;
}

void search_under_point(model *c, tch_point point) {
    c->offer_group.count = 0;
    spaces_search(c, point);
}

/* The index knows nothing of the tree, so equals on nodes come out of it together, to be sorted. */
handler *next_under_point(model *c) {
    if (c->offer_position < c->offer_group.count) {
        return c->offer_group.items[c->offer_position++];
    }
    const index_entry *next = index_peek(&c->targeted);
    if (!next || !next->on_node) {
        return (handler *)index_take(&c->targeted);
    }
    c->offer_group.count = 0;
    int64_t rank = next->rank;
    do {
        *ARRAY_PUSH(c->offer_group) = (handler *)index_take(&c->targeted);
        next = index_peek(&c->targeted);
    } while (next && next->on_node && next->rank == rank);
    model_sort_handlers(c, &c->offer_group);
    c->offer_position = 1;
    return c->offer_group.items[0];
}

/* One with a shape comes twice: first as e->questioned, and then if its shape holds the point. */
static handler *next_offered(model *c, event *e, uint32_t slot) {
    tch_point point = c->touches[slot].now.point;
    if (!e->offering) {
        e->offering = true;
        search_under_point(c, point);
    }
    handler *h = e->questioned;
    e->questioned = NULL;
    if (h && !c->shape_said_no && is_on_shape(c, h, point)) {
        return h;
    }
    while (offer_is_open(c, slot) && (h = next_under_point(c)) != NULL) {
        if (may_be_called(c, h, slot_bit(slot)) && is_reachable(c, h, point)) {
            c->shape_said_no = false;
            e->questioned = h->has_shape && !h->removed ? h : NULL;
            if (e->questioned || is_on_shape(c, h, point)) {
                return h;
            }
        }
    }
    return NULL;
}

/* Recognisers do not rob one another. */
static bool is_spared(const handler *h, const handler *thief) {
    return h == thief || (h->is_gesture && thief->is_gesture);
}

/* The touches of a later phase that this handler is to hear. */
static uint64_t slots_heard(const model *c, const event *e, const handler *h, uint64_t slots) {
    if ((e->audience == FOR_VICTIMS && !h->victim) ||
        (e->audience == FOR_ALL_BUT_THIEF && is_spared(h, c->touches[first_slot(slots)].thief))) {
        return 0;
    }
    return may_be_called(c, h, slots) ? slots & h->holds : 0;
}

static bool has_callback(const handler *h, tch_phase phase) {
    return h->phases >> phase & 1;
}

static handler *next_claimer(model *c, event *e, uint32_t slot) {
    const handler_list *claimers = &c->touches[slot].claimers;
    while (e->position < claimers->count) {
        handler *h = claimers->items[e->position++];
        if (!slots_heard(c, e, h, slot_bit(slot))) {
            continue;
        }
        if (has_callback(h, e->phase)) {
            return h;
        }
        if (e->phase != TCH_MOVED) {
            h->holds &= ~slot_bit(slot);
        }
    }
    return NULL;
}

static uint64_t take_standard_turn(model *c, const event *e, handler *h) {
    if (e->phase != TCH_BEGAN) {
        uint64_t slots = slots_heard(c, e, h, e->slots);
        h->holds &= e->phase == TCH_MOVED ? UINT64_MAX : ~slots;
        return slots;
    }
    uint64_t slots = 0;
    for (uint64_t left = may_be_called(c, h, e->slots) ? e->slots : 0; left; left &= left - 1) {
        uint32_t slot = first_slot(left);
        bool hears = offer_is_open(c, slot) && is_reachable(c, h, c->touches[slot].now.point);
        slots |= hears ? slot_bit(slot) : 0;
    }
    h->holds |= slots;
    return slots;
}

/* False if the handler's turn makes no callback. */
static bool expect(model *c, const event *e, handler *h, uint64_t slots) {
    if (h->is_gesture && !e->questioned) {
        return gesture_hears(c, h, e->phase, first_slot(slots));
    }
    c->expected = (expectation){.type = e->questioned ? SHAPE_QUESTION : TOUCH_CALLBACK,
                                .cause = e->cause,
                                .handler = h,
                                .phase = e->phase,
                                .slots = slots,
                                .at_rest = e->audience != FOR_ALL};
    return true;
}

/* A cancel for one handler takes no walk over the others. */
static bool expect_chosen(model *c, event *e) {
    handler *h = e->chosen;
    while (e->slots_left) {
        uint64_t turn =
            h->kind == KIND_TARGETED ? slot_bit(first_slot(e->slots_left)) : e->slots_left;
        uint64_t slots = slots_heard(c, e, h, turn);
        e->slots_left &= ~turn;
        if (slots && has_callback(h, e->phase)) {
            h->holds &= h->kind == KIND_TARGETED ? UINT64_MAX : ~slots;
            if (expect(c, e, h, slots)) {
                return true;
            }
        }
        h->holds &= ~slots;
    }
    e->slots = 0;
    return false;
}

bool event_expect(model *c, event *e) {
    if (e->audience == FOR_ONE) {
        return expect_chosen(c, e);
    }
    for (; e->slots_left; e->slots_left &= e->slots_left - 1) {
        uint32_t slot = first_slot(e->slots_left);
        for (handler *h;
             (h = e->phase == TCH_BEGAN ? next_offered(c, e, slot) : next_claimer(c, e, slot));) {
            if (expect(c, e, h, slot_bit(slot))) {
                return true;
            }
        }
        e->position = 0;
        e->offering = false;
    }
    if (e->slots & ~c->swallowed) {
        const handler_list *standard = standard_handlers(c);
        while (e->position < standard->count) {
            handler *h = standard->items[e->position++];
            uint64_t slots = take_standard_turn(c, e, h);
            if (slots && has_callback(h, e->phase)) {
                return expect(c, e, h, slots);
            }
        }
    }
    e->slots = 0;
    return false;
}

void event_callback_returned(model *c, bool claimed) {
    handler *h = c->expected.handler;
    uint64_t slot = c->expected.slots;
    if (h->kind == KIND_STANDARD) {
        return;
    }
    if (c->expected.phase == TCH_BEGAN && claimed) {
        *ARRAY_PUSH(c->touches[first_slot(slot)].claimers) = h;
        h->holds |= slot;
        c->swallowed |= h->swallow ? slot : 0;
    } else if (c->expected.phase >= TCH_ENDED) {
        h->holds &= ~slot;
    }
}
