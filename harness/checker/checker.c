/* Follows the nesting of calls and callbacks, and compares each with the model. */
#include "checker/model.h"

#include <stdlib.h>

checker *checker_create(const checker_config *config) {
    checker *c = memory_zeroed(1, sizeof *c);
    const tch_engine *engine = config->engine;
    uint32_t limit = engine && engine->max_touches ? engine->max_touches : config->max_touches;
    c->config = *config;
    c->features = engine ? engine->features : UINT32_MAX;
    c->dialect = engine ? engine->dialect : 0;
    c->usable = limit && limit < TCH_MAX_TOUCHES ? slot_bit(limit) - 1 : UINT64_MAX;
    c->scale = (tch_point){1, 1};
    return c;
}

void checker_destroy(checker *c) {
    if (!c) {
        return;
    }
    changes_apply(c); /* some free nodes */
    nodes_free(c);
    for (size_t i = 0; i < c->delegates.count; i++) {
        for (handler_kind kind = 0; kind < KIND_COUNT; kind++) {
            free(c->delegates.items[i].handlers[kind]);
            free(c->delegates.items[i].layer_handlers[kind]);
        }
        free(c->delegates.items[i].layer);
    }
    for (size_t i = 0; i < TCH_MAX_TOUCHES && c->touches[i].began_event; i++) {
        free(c->touches[i].claimers.items);
    }
    index_free(&c->targeted);
    void *arrays[] = {c->delegates.items,      c->changes.items,  c->standard.entries.items,
                      c->standard_order.items, c->contacts.items, c->offer_group.items,
                      c->plan.items,           c->waiting.items,  c->scenes.items,
                      c->late_layers.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    free(c);
}

const checker_fault *checker_first_fault(const checker *c) {
    return c->faulted ? &c->fault : NULL;
}

/* ---- Calls ---- */

void checker_call(checker *c, const call *made) {
    c->depth++;
    if (c->faulted) {
        return;
    }
    open_call *open = c->in_callback ? &c->inner : &c->outer;
    c->calls += !c->in_callback;
    open->made = *made;
    if (made->bounds) {
        open->bounds = *made->bounds;
        open->made.bounds = &open->bounds;
    }
    open->applied = false;
    open->refusals = call_refusals(c, made);
    if (made->type == CALL_INPUT && !open->refusals) {
        input_convert(c, made);
    }
}

static void apply_once(checker *c, open_call *open) {
    if (!open->applied && !open->refusals) {
        open->applied = true;
        call_apply(c, &open->made);
    }
}

static bool may_lack_memory(checker *c, const call *made) {
    call_type type = made->type;
    bool must_be_kept = type == CALL_SET_PRIORITY || type == CALL_SET_BOUNDS || call_waits(c, made);
    return !c->config.exact_statuses || (c->in_callback && must_be_kept) || type == CALL_ADD ||
           type == CALL_NODE_CREATE || type == CALL_LAYER_CREATE ||
           (type == CALL_INPUT && made->phase == TCH_BEGAN);
}

static bool status_is_right(checker *c, const open_call *open, tch_status status) {
    if (open->refusals && !c->config.exact_statuses) {
        return true;
    }
    if (status == TCH_ERROR_NO_MEMORY && !open->applied && may_lack_memory(c, &open->made)) {
        return true;
    }
    if (open->refusals) {
        return status <= TCH_ERROR_FULL && (open->refusals >> status & 1);
    }
    return status == TCH_OK;
}

/* Another engine's waiting limit is its own, so there any refusal for want of room is believed. */
static void judge_waiting(checker *c, open_call *open, tch_status status) {
    bool refused = status == TCH_ERROR_LIMIT || status == TCH_ERROR_NO_MEMORY;
    if (c->config.exact_statuses ? !can_wait(c) : refused) {
        c->overflowed |= !open->refusals;
        open->refusals |= 1U << TCH_ERROR_LIMIT | 1U << TCH_ERROR_NO_MEMORY;
    }
    c->overflowed |= status == TCH_ERROR_NO_MEMORY && !open->refusals;
}

void checker_return(checker *c, tch_status status) {
    c->depth--;
    if (c->faulted) {
        if (c->depth == 0) {
            blame_reconsider(c, NULL);
        }
        return;
    }
    open_call *open = c->in_callback ? &c->inner : &c->outer;
    if (c->in_callback && call_waits(c, &open->made)) {
        judge_waiting(c, open, status);
    }
    if (!status_is_right(c, open, status)) {
        blame_status(c, open, status);
        return;
    }
    if (status == TCH_OK) {
        apply_once(c, open);
    }
    if (open->refusals && open->made.type == CALL_SET_VIEWPORT) {
        c->to_ignore |= rule_bit(RULE_POINTS);
    }
    if (!c->in_callback) {
        model_advance(c, NULL);
        if (c->expected.type != NO_CALLBACK) {
            blame_callback(c, &(sighting){.type = NO_CALLBACK});
        }
        model_rest(c);
    }
}

void checker_called(checker *c, const call *made, tch_status status) {
    checker_call(c, made);
    checker_return(c, status);
}

void checker_called_bounds_many(checker *c, const uint32_t *delegates, const tch_rect *bounds,
                                size_t count, tch_status status) {
    /* The status belongs to the first entry that is refused, or else to the last. */
    bool status_used = false;
    for (size_t i = 0; i < count && !c->faulted; i++) {
        call made = {.type = CALL_SET_BOUNDS, .delegate = delegates[i], .bounds = &bounds[i]};
        bool refused = call_refusals(c, &made);
        if (!status_used && (refused || i + 1 == count)) {
            status_used = true;
            checker_called(c, &made, status);
        } else if (!refused) {
            checker_called(c, &made, TCH_OK);
        }
    }
}

/* ---- Callbacks ---- */

static bool touches_match(const checker *c, const tch_touch *const *touches, size_t count) {
    uint64_t slots = c->expected.slots;
    for (size_t i = 0; i < count; i++, slots &= slots - 1) {
        if (!slots) {
            return false;
        }
        const tch_touch *got = touches[i];
        tch_touch wanted = expected_touch(c, first_slot(slots));
        if (got->slot != wanted.slot || !same_id(c, got->id, wanted.id) ||
            !same_point(got->point, wanted.point) || !same_point(got->start, wanted.start) ||
            !same_point(got->previous, wanted.previous) ||
            (got->time && wanted.time && got->time != wanted.time)) {
            return false;
        }
    }
    return !slots;
}

static bool take_release(checker *c, uint32_t number) {
    delegate *d = delegate_at(c, number);
    bool due = release_is_due(d);
    if (due) {
        d->has_release_hook = false;
        c->releases_due--;
    }
    return due;
}

static bool hook_matches(const expectation *wanted, const sighting *seen) {
    bool same = wanted->delegate == seen->delegate && wanted->hook == seen->hook;
    for (size_t i = 0; same && seen->sample && i < COUNT_OF(wanted->sample); i++) {
        same = wanted->sample[i] == seen->sample[i];
    }
    return same;
}

static bool accept(checker *c, const sighting *seen) {
    const expectation *wanted = &c->expected;
    if (seen->type == LAYER_HOOK && seen->hook == LAYER_RELEASE) {
        return wanted->type == RELEASE_HOOK && layer_take_release(c, seen->delegate);
    }
    if (seen->type != wanted->type) {
        return false;
    }
    if (seen->type == TOUCH_CALLBACK) {
        return wanted->handler->delegate == seen->delegate && wanted->handler->kind == seen->kind &&
               wanted->phase == seen->phase && touches_match(c, seen->touches, seen->count);
    }
    return seen->type == RELEASE_HOOK ? take_release(c, seen->delegate)
                                      : hook_matches(wanted, seen);
}

static void enter(checker *c, const sighting *seen) {
    if (c->faulted) {
        blame_reconsider(c, seen);
    } else if (c->in_callback) {
        blame_nesting(c, seen);
    } else {
        if (c->depth > 0) {
            apply_once(c, &c->outer);
        }
        model_advance(c, seen);
        if (!accept(c, seen)) {
            blame_callback(c, seen);
        }
        c->in_callback = true;
    }
}

void checker_callback(checker *c, uint32_t who, handler_kind kind, tch_phase phase,
                      const tch_touch *const *touches, size_t count) {
    enter(c, &(sighting){.type = TOUCH_CALLBACK,
                         .delegate = who,
                         .kind = kind,
                         .phase = phase,
                         .touches = touches,
                         .count = count});
}

void checker_release(checker *c, uint32_t who) {
    enter(c, &(sighting){.type = RELEASE_HOOK, .delegate = who});
}

void checker_layer_hook(checker *c, uint32_t who, layer_hook hook, const float *sample) {
    enter(c, &(sighting){.type = LAYER_HOOK, .delegate = who, .hook = hook, .sample = sample});
}

void checker_callback_touches(checker *c, const tch_touch *const *touches, size_t count) {
    if (c->faulted || touches_match(c, touches, count)) {
        return;
    }
    const handler *h = c->expected.handler;
    fault_begin(c, RULE_SERIAL);
    fault_say_mismatch(c, &(sighting){.type = TOUCH_CALLBACK,
                                      .delegate = h->delegate,
                                      .kind = h->kind,
                                      .phase = c->expected.phase,
                                      .touches = touches,
                                      .count = count});
    fault_say(c, ": a touch changed while the callback was reading it");
    blame_suspect(c, 0);
}

void checker_callback_return(checker *c, bool claimed) {
    if (c->faulted) {
        c->turn_missed.late |= claimed && c->turn_missed.claim_swallows;
        return;
    }
    c->in_callback = false;
    if (c->expected.cause == RULE_RECOVER && c->recovery_unproven == c->calls) {
        c->recovery_unproven = 0;
    } else if (c->expected.cause == RULE_SERIAL && c->waiting_unproven == c->calls) {
        c->waiting_unproven = 0;
    }
    if (c->expected.type == TOUCH_CALLBACK) {
        event_callback_returned(c, claimed);
    }
}
