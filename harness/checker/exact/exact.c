/* Follows the nesting of calls and callbacks, and compares each with the model. */
#include "checker/exact/gestures/gestures.h"
#include "checker/exact/model.h"

#include "engine/engines.h"

#include <stdlib.h>

model *exact_create(const checker_config *config, fault_list *faults) {
    model *c = memory_zeroed(1, sizeof *c);
    const tch_engine *engine = config->engine;
    uint32_t limit = engine_touch_limit(engine, config->max_touches);
    c->config = *config;
    c->faults = faults;
    c->fault = faults->items;
    c->features = engine->features;
    c->traits = engine->traits;
    c->exact_statuses = engine->features & TCH_ENGINE_STATUSES;
    c->dialect = engine->dialect;
    c->usable = limit < TCH_MAX_TOUCHES ? slot_bit(limit) - 1 : UINT64_MAX;
    c->viewport = (call){OP_VIEWPORT, .reals = {0, 0, 1, 1}};
    return c;
}

void exact_destroy(model *c) {
    changes_apply(c); /* some free nodes */
    nodes_free(c);
    gestures_free(c);
    for (size_t i = 0; i < c->delegates.count; i++) {
        for (handler_kind kind = 0; kind < KIND_COUNT; kind++) {
            free(c->delegates.items[i].handlers[kind]);
            free(c->delegates.items[i].layer_handlers[kind]);
        }
        free(c->delegates.items[i].recogniser);
        free(c->delegates.items[i].layer);
    }
    for (size_t i = 0; i < TCH_MAX_TOUCHES && c->touches[i].began_event; i++) {
        free(c->touches[i].claimers.items);
        free(c->touches[i].crossed.items);
        free(c->touches[i].hold_setters.items);
    }
    crossings_free(c);
    index_free(&c->targeted);
    void *arrays[] = {c->delegates.items,      c->changes.items,  c->standard.entries.items,
                      c->standard_order.items, c->contacts.items, c->offer_group.items,
                      c->plan.items,           c->waiting.items,  c->scenes.items,
                      c->late_layers.items,    c->details.items,  c->samples.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    free(c);
}

/* ---- Calls ---- */

static void open_a_call(model *c, const call *made) {
    c->depth++;
    if (c->faults->count) {
        return;
    }
    open_call *open = c->in_callback ? &c->inner : &c->outer;
    c->calls += !c->in_callback;
    c->has_pointers |= call_has_pointers(made) || made->code == OP_WATCH;
    open->made = *made;
    open->applied = false;
    open->refusals = call_refusals(c, made);
    if (call_is_input(made) && !open->refusals) {
        input_convert(c, made);
    } else if (made->code == OP_WAIT) {
        gesture_judge_deadline(c, made);
    }
}

static void apply_once(model *c, open_call *open) {
    if (!open->applied && !open->refusals) {
        open->applied = true;
        call_apply(c, &open->made);
    }
}

static bool may_lack_memory(model *c, const call *made) {
    if (!c->allocations_fail) {
        return false;
    }
    op_code code = made->code;
    bool must_be_kept = (code >= OP_PRIORITY && code <= OP_NO_RECT) || call_waits(c, made);
    return !c->exact_statuses || (c->in_callback && must_be_kept) || call_adds(made) ||
           code == OP_NODE || code == OP_TRANSFORM || code == OP_BEGAN || code == OP_HOVER ||
           code == OP_WATCH || code == OP_TIMING || code == OP_TAKE_HOLD || code == OP_DROP_HOLD;
}

static bool status_is_right(model *c, const open_call *open, tch_status status) {
    if ((open->refusals && !c->exact_statuses) || open->made.code == OP_INDEX_NOW) {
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
static void judge_waiting(model *c, open_call *open, tch_status status) {
    bool refused = status == TCH_ERROR_LIMIT || status == TCH_ERROR_NO_MEMORY;
    c->counted += !open->refusals && call_counts(c, &open->made);
    if (c->exact_statuses ? c->overflowed || c->counted > TCH_MAX_WAITING : refused) {
        c->overflowed |= !open->refusals;
        open->refusals |= 1U << TCH_ERROR_LIMIT | 1U << TCH_ERROR_NO_MEMORY;
    }
    c->overflowed |= status == TCH_ERROR_NO_MEMORY && !open->refusals;
}

/* The status of a bulk call belongs to its first entry that is refused, or else to its last. */
static tch_status own_status(model *c, const open_call *open, tch_status shared) {
    bool more = open->made.given & WITH_MORE;
    bool is_own = !c->bulk_status_used && (open->refusals || !more);
    c->bulk_status_used = more && (c->bulk_status_used || is_own);
    return is_own ? shared : open->refusals ? first_slot(open->refusals) : TCH_OK;
}

static void close_call(model *c, tch_status status) {
    c->depth--;
    if (c->faults->count) {
        if (c->depth == 0) {
            blame_reconsider(c, NULL);
        }
        return;
    }
    open_call *open = c->in_callback ? &c->inner : &c->outer;
    status = own_status(c, open, status);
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
    if (open->refusals && open->made.code == OP_VIEWPORT) {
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

/* ---- Callbacks ---- */

bool details_match(const model *c, const tch_touch *got, const tch_touch *wanted) {
    return !c->has_pointers ||
           (got->device == wanted->device && got->kind == wanted->kind &&
            got->pressure == wanted->pressure && got->buttons == wanted->buttons);
}

__attribute__((always_inline)) static inline bool
touch_matches(const model *c, const tch_touch *got, tch_touch wanted) {
    bool history_matches =
        (c->traits & TCH_TRAIT_NO_HISTORY) ||
        (same_point(got->start, wanted.start) && same_point(got->previous, wanted.previous));
    return got->slot == wanted.slot && same_id(c, got->id, wanted.id) &&
           same_point(got->point, wanted.point) && history_matches &&
           (!got->time || !wanted.time || got->time == wanted.time) &&
           details_match(c, got, &wanted);
}

static bool touches_match(const model *c, const tch_touch *const *touches, size_t count) {
    if (c->expected.pointer) {
        return touch_matches(c, touches[0], *c->expected.pointer);
    }
    uint64_t slots = c->expected.slots;
    for (size_t i = 0; i < count; i++, slots &= slots - 1) {
        if (!slots || !touch_matches(c, touches[i], expected_touch(c, first_slot(slots)))) {
            return false;
        }
    }
    return !slots;
}

static bool take_release(model *c, uint32_t number) {
    delegate *d = delegate_at(c, number);
    bool due = release_is_due(d);
    if (due) {
        d->has_release_hook = false;
        c->releases_due--;
    }
    return due;
}

static bool take_gesture_release(model *c, uint32_t number) {
    bool due = delegate_at(c, number)->gesture_releases_due > 0;
    delegate_at(c, number)->gesture_releases_due -= due;
    c->gesture_releases_due -= due;
    return due;
}

static bool hook_matches(const expectation *wanted, const sighting *seen) {
    bool same = wanted->delegate == seen->delegate && wanted->hook == seen->hook;
    for (size_t i = 0; same && seen->sample && i < COUNT_OF(wanted->sample); i++) {
        same = wanted->sample[i] == seen->sample[i];
    }
    return same;
}

static bool accept(model *c, const sighting *seen) {
    const expectation *wanted = &c->expected;
    if (seen->type == LAYER_HOOK && seen->hook == HOOK_RELEASE) {
        return wanted->type == RELEASE_HOOK && layer_take_release(c, seen->delegate);
    }
    if (seen->type == GESTURE_CALLBACK && seen->hook == HOOK_RELEASE) {
        return wanted->type == RELEASE_HOOK && take_gesture_release(c, seen->delegate);
    }
    if (seen->type != wanted->type) {
        return false;
    }
    if (seen->type == GESTURE_CALLBACK) {
        return gesture_matches(c, seen);
    }
    if (seen->type == TOUCH_CALLBACK) {
        return wanted->handler->delegate == seen->delegate && wanted->handler->kind == seen->kind &&
               wanted->phase == seen->phase && touches_match(c, seen->touches, seen->count);
    }
    if (seen->type == CROSSING_CALLBACK) {
        return wanted->handler->delegate == seen->delegate && wanted->hook == seen->hook &&
               touches_match(c, seen->touches, seen->count);
    }
    return seen->type == RELEASE_HOOK ? take_release(c, seen->delegate)
                                      : hook_matches(wanted, seen);
}

static void enter(model *c, const sighting *seen) {
    if (c->faults->count) {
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

static void reread(model *c, const sighting *seen) {
    if (!c->faults->count && !touches_match(c, seen->touches, seen->count)) {
        fault_begin(c, RULE_SERIAL);
        fault_say_mismatch(c, seen);
        fault_say(c, ": a touch changed while the callback was reading it");
        blame_suspect(c, 0);
    }
}

static void leave(model *c, bool claimed) {
    if (c->faults->count) {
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

static sighting sighting_of(const journal_entry *entry) {
    entry_head head = entry->head;
    bool of_touches = head.hook < HOOK_RELEASE;
    return (sighting){head.of_gesture               ? GESTURE_CALLBACK
                      : of_touches                  ? TOUCH_CALLBACK
                      : hook_is_crossing(head.hook) ? CROSSING_CALLBACK
                      : head.of_layer               ? LAYER_HOOK
                                                    : RELEASE_HOOK,
                      head.value,
                      head.standard,
                      of_touches ? head.hook : TCH_BEGAN,
                      entry->touches,
                      head.count,
                      head.hook,
                      entry->sample,
                      entry->gesture};
}

void exact_read(model *c, const journal_entry *entry) {
    switch ((entry_type)entry->head.type) {
    case ENTRY_CALL:
        open_a_call(c, entry->made);
        break;
    case ENTRY_RETURN:
        close_call(c, entry->head.value);
        break;
    case ENTRY_CALLBACK:
    case ENTRY_REREAD:
        (entry->head.type == ENTRY_CALLBACK ? enter
                                            : reread)(c, (const sighting[]){sighting_of(entry)});
        break;
    case ENTRY_LEAVE:
        leave(c, entry->head.value);
        break;
    case ENTRY_VERDICTS:
        judge_verdicts(c, entry);
        break;
    case ENTRY_QUESTION:
        if (!c->faults->count) {
            if (c->depth > 0) {
                apply_once(c, &c->outer);
            }
            judge_question(c, entry);
        }
        break;
    case ENTRY_ANSWER:
        if (!c->faults->count) {
            judge_answer(c, entry);
        }
        break;
    case ENTRY_LEAK:
        break;
    }
}
