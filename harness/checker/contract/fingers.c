/* The fingers that were fed in, and which of them an engine is free to treat as it likes. */
#include "checker/contract/state.h"

#include "support/rng.h"

#include <stdlib.h>

static uint64_t id_as_kept(const contract *c, uint64_t id) {
    return c->features & TCH_ENGINE_WIDE_IDS ? id : (uint64_t)(int64_t)(int32_t)id;
}

uint64_t finger_key(const contract *c, uint64_t device, uint64_t id) {
    return id_as_kept(c, device ? id ^ rng_next(&(rng){device}) : id);
}

bool call_names_key(const contract *c, const call *input, uint64_t key) {
    bool named = false;
    for (uint32_t i = 0; i < input->contact_count; i++) {
        named |= finger_key(c, input->device, input->contacts[i].id) == key;
    }
    return named;
}

finger *finger_with_id(const contract *c, uint64_t id) {
    id = id_as_kept(c, id);
    finger *f = LIST_FIRST(&c->buckets[id % FINGER_BUCKETS]);
    while (f && f->id != id) {
        f = LIST_NEXT(f, among_bucket);
    }
    return f;
}

static finger *add_finger(contract *c, uint64_t id) {
    finger *f = memory_zeroed(1, sizeof *f);
    f->id = id_as_kept(c, id);
    LIST_INSERT_HEAD(&c->fingers, f, among_all);
    LIST_INSERT_HEAD(&c->buckets[f->id % FINGER_BUCKETS], f, among_bucket);
    c->finger_count++;
    return f;
}

void hold_free(hold *h) {
    LIST_REMOVE(h, among_holder);
    LIST_REMOVE(h, among_held);
    h->held->swallower = h->held->swallower == h ? NULL : h->held->swallower;
    free(h);
}

static void forget(contract *c, finger *f) {
    for (hold *next = NULL, *h = LIST_FIRST(&f->holds); h; h = next) {
        next = LIST_NEXT(h, among_held);
        hold_free(h);
    }
    LIST_REMOVE(f, among_all);
    LIST_REMOVE(f, among_bucket);
    c->finger_count--;
    free(f->fed.items);
    free(f);
}

static void name_finger(contract *c, finger *f) {
    if (f->named_in != c->round) {
        f->named_in = c->round;
        f->fed.count = f->lifts = 0;
        f->reborn = f->offered = false;
        f->swallower = NULL;
        *ARRAY_PUSH(c->named) = f;
    }
}

/* Input from a callback may run before or after the rest of the event that it interrupts. That
 * decides what it means if it begins a finger of that event, or names one that may be yet to come.
 */
static bool races_its_event(const contract *c, const finger *f, tch_phase phase) {
    return is_open(c, f->in_flight) && (phase == TCH_BEGAN || f->in_company);
}

static void put_in_flight(const contract *c, finger *f, bool in_company) {
    if (!is_open(c, f->in_flight)) {
        f->in_flight = current_call(c);
        f->in_company = in_company;
    }
}

/* The engine may still have a doubtful finger down until it has had a plain end. */
static void lift(const contract *c, finger *f, tch_phase phase) {
    f->lifts |= (uint8_t)(1 << phase);
    f->down &= f->doubtful && c->calls.count > 1;
}

static void feed(contract *c, const call *input, tch_contact contact) {
    tch_phase phase = (tch_phase)input->code;
    uint64_t key = finger_key(c, input->device, contact.id);
    finger *f = finger_with_id(c, key);
    f = f ? f : add_finger(c, key);
    f->device = input->device;
    name_finger(c, f);
    tch_point point = viewport_convert(&c->viewport, (tch_point){contact.x, contact.y});
    bool is_finite = isfinite(point.x) && isfinite(point.y);
    bool is_sound = is_finite && f->named_by != c->serials;
    f->doubtful |= !is_sound || f->down == (phase == TCH_BEGAN) || races_its_event(c, f, phase) ||
                   c->turned_in == c->round;
    f->rest = !f->named_by && is_finite ? point : f->rest; /* a new one was nowhere else */
    f->named_by = c->serials;
    put_in_flight(c, f, input->contact_count > 1);
    if (is_finite) {
        *ARRAY_PUSH(f->fed) = point;
    }
    if (phase == TCH_BEGAN) {
        f->reborn = f->lifts;
        f->began_in = c->round;
        f->was_swallowed = false;
        f->start = point;
    }
    f->has_moved |= is_sound && !is_near(c, point, f->start);
    if (phase <= TCH_MOVED) {
        f->down = true;
    } else if (is_sound) {
        lift(c, f, phase);
    }
    c->upsets += f->doubtful || c->finger_count > c->finger_limit;
    c->calm &= phase == TCH_BEGAN && !f->doubtful;
    c->last_id = f->id;
}

static void doubt_all_named(contract *c) {
    for (size_t i = 0; i < c->named.count; i++) {
        c->named.items[i]->doubtful = true;
    }
}

void fingers_called(contract *c, const call *made) {
    c->calm &= c->calls.count == 1;
    c->off_in = c->off ? c->round : c->off_in;
    c->has_pointers |= call_has_pointers(made);
    if (made->code <= OP_CANCELLED) {
        for (uint32_t i = 0; i < made->contact_count; i++) {
            feed(c, made, made->contacts[i]);
        }
    } else if (made->code == OP_CANCEL_ALL || made->code == OP_LIVE) {
        finger *f = NULL;
        LIST_FOREACH(f, &c->fingers, among_all) {
            if (made->code == OP_LIVE &&
                (f->device != made->device || call_names_key(c, made, f->id))) {
                continue;
            }
            name_finger(c, f);
            f->doubtful |= races_its_event(c, f, TCH_CANCELLED);
            put_in_flight(c, f, c->finger_count > 1);
            lift(c, f, TCH_CANCELLED);
        }
    } else if (made->code == OP_DISPATCH) {
        c->off = !made->choice;
        c->off_in = c->round;
        c->calm = false;
    } else if (made->code == OP_FAIL_ALLOCATION) {
        c->failing = made->number > 0;
    }
}

/* Plain input that no design has cause to refuse is judged whatever its status. Otherwise an engine
 * that refused it all would owe nothing, and pass. */
static bool may_refuse(const contract *c, const call *made) {
    bool has_cause = c->nested_in == c->round || c->failing || c->off || call_has_pointers(made) ||
                     c->finger_count > c->finger_limit;
    for (size_t i = 0; i < c->named.count; i++) {
        has_cause |= c->named.items[i]->doubtful;
    }
    return has_cause;
}

void fingers_returned(contract *c, const call *made, bool accepted) {
    if (made->code == OP_VIEWPORT && accepted) {
        c->viewport = *made;
        c->converts = true;
        c->turned_in = c->round;
        doubt_all_named(c);
    } else if (!accepted && (call_is_input(made) || made->code == OP_CANCEL_ALL) &&
               may_refuse(c, made)) {
        doubt_all_named(c);
        for (size_t i = 0; i < c->named.count; i++) {
            c->named.items[i]->down = true;
        }
        c->calm = false;
    } else if (!accepted && made->code == OP_DISPATCH) {
        c->off = true;
    }
}

void fingers_rest(contract *c) {
    bool must_reach = c->calm && !c->off && !c->failing && !c->modals &&
                      c->finger_count <= c->finger_limit && c->misoffered_in != c->round &&
                      c->calls.items->made.code == OP_BEGAN;
    for (size_t i = 0; i < c->named.count; i++) {
        const finger *f = c->named.items[i];
        if (!f->doubtful) {
            judge_debts(c, f);
        }
        if (!f->doubtful && must_reach) {
            judge_reach(c, f);
        }
    }
    for (size_t i = 0; i < c->named.count; i++) {
        finger *f = c->named.items[i];
        f->rest = latest_point(c, f);
        if (!f->down) {
            forget(c, f);
        }
    }
    c->named.count = 0;
}

void fingers_free(contract *c) {
    for (finger *next = NULL, *f = LIST_FIRST(&c->fingers); f; f = next) {
        next = LIST_NEXT(f, among_all);
        forget(c, f);
    }
    free(c->named.items);
}
