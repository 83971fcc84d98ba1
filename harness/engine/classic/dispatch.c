/* The classic engine's events: every one walks the arrays. */
#include "engine/classic/classic.h"
#include "engine/engines.h"

/* Input from a callback nests, so endless feeding would overflow the stack. */
enum { MAX_DEPTH = 64 };

/* Without short circuits: the first comparison alone is a coin toss for the predictor. */
static bool holds(tch_rect bounds, tch_point point) {
    return (bounds.x <= point.x) & (point.x < bounds.x + bounds.w) & (bounds.y <= point.y) &
           (point.y < bounds.y + bounds.h);
}

/* Claims are on touches, so new touches do not inherit those left on their slots. */
static void forget_claims(classic *engine, uint64_t slots) {
    entries *list = &engine->sorted[KIND_TARGETED];
    for (; slots; slots &= slots - 1) {
        unsigned slot = lowest_slot(slots);
        for (size_t i = 0; engine->claim_count[slot] && i < list->count; i++) {
            engine->claim_count[slot] -= list->items[i].claims >> slot & 1;
            list->items[i].claims &= ~(UINT64_C(1) << slot);
        }
    }
}

/* The callback may have moved the entry from `index`, or removed it. */
static void record_claim(classic *engine, size_t index, const void *delegate, unsigned slot) {
    entries *list = &engine->sorted[KIND_TARGETED];
    entry *item = index < list->count && list->items[index].delegate == delegate
                      ? &list->items[index]
                      : entries_find(list, delegate);
    if (item && !(item->claims >> slot & 1)) {
        item->claims |= UINT64_C(1) << slot;
        engine->claim_count[slot]++;
    }
}

/* The two walks return true if the touch was swallowed. */
static bool offer(classic *engine, const tch_touch *touch) {
    const entries *list = &engine->sorted[KIND_TARGETED];
    for (size_t i = 0; i < list->count; i++) {
        const handler *target = &engine->pool[list->items[i].handler];
        if (target->bounded && !holds(target->bounds, touch->point)) {
            continue;
        }
        void *delegate = target->delegate;
        bool swallow = target->swallow;
        if (target->began(delegate, touch)) {
            record_claim(engine, i, delegate, touch->slot);
            if (swallow) {
                return true;
            }
        }
    }
    return false;
}

static bool tell_claimers(classic *engine, tch_phase phase, const tch_touch *touch) {
    uint64_t claim = UINT64_C(1) << touch->slot;
    const entries *list = &engine->sorted[KIND_TARGETED];
    for (size_t i = 0; i < list->count; i++) {
        entry *item = &list->items[i];
        if (__builtin_expect(!(item->claims & claim), 1)) {
            continue;
        }
        if (phase != TCH_MOVED) {
            item->claims &= ~claim;
            engine->claim_count[touch->slot]--;
        }
        const handler *target = &engine->pool[item->handler];
        bool swallow = target->swallow;
        if (target->later[phase - TCH_MOVED]) {
            target->later[phase - TCH_MOVED](item->delegate, touch);
        }
        if (swallow) {
            return true;
        }
    }
    return false;
}

static void broadcast(classic *engine, tch_phase phase, const tch_touch *const *touches,
                      size_t count) {
    const entries *list = &engine->sorted[KIND_STANDARD];
    for (size_t i = 0; i < list->count; i++) {
        tch_touches_fn callback = engine->pool[list->items[i].handler].standard[phase];
        if (callback) {
            callback(list->items[i].delegate, touches, count);
        }
    }
}

static void dispatch(classic *engine, tch_phase phase, uint64_t slots) {
    if (!slots || engine->disabled) {
        return;
    }
    uint64_t outer_slots = engine->view.in_event;
    engine->view.in_event |= slots;
    engine->depth++;
    engine->locked = true;

    const tch_touch *left[TCH_MAX_TOUCHES];
    size_t count = 0;
    for (; slots; slots &= slots - 1) {
        const tch_touch *touch = &engine->view.touches[lowest_slot(slots)];
        if (!(phase == TCH_BEGAN ? offer(engine, touch) : tell_claimers(engine, phase, touch))) {
            left[count++] = touch;
        }
    }
    if (count) {
        broadcast(engine, phase, left, count);
    }

    engine->locked = false;
    engine->depth--;
    engine->view.in_event = outer_slots;
    if (engine->to_add.count || engine->to_remove.count || engine->to_remove_all) {
        classic_apply_waiting(engine);
    }
}

static tch_status input(void *self, tch_phase phase, const tch_contact *contacts, size_t count,
                        uint64_t time) {
    classic *engine = self;
    if ((unsigned)phase > TCH_CANCELLED) {
        return TCH_ERROR_INVALID;
    }
    if (count > TCH_MAX_CONTACTS || engine->depth == MAX_DEPTH) {
        return TCH_ERROR_LIMIT;
    }
    uint64_t slots = 0;
    if (phase == TCH_BEGAN) {
        slots = fingers_begin(&engine->view, contacts, count, time);
        forget_claims(engine, slots);
    } else {
        slots = fingers_update(&engine->view, phase != TCH_MOVED, contacts, count, time);
    }
    dispatch(engine, phase, slots);
    return TCH_OK;
}

static tch_status cancel_all(void *self) {
    classic *engine = self;
    if (engine->depth == MAX_DEPTH) {
        return TCH_ERROR_LIMIT;
    }
    dispatch(engine, TCH_CANCELLED, fingers_lift_all(&engine->view));
    return TCH_OK;
}

static tch_status set_viewport(void *self, tch_point origin, tch_point scale) {
    return fingers_set_viewport(&((classic *)self)->view, origin, scale);
}

static tch_status set_enabled(void *self, bool enabled) {
    ((classic *)self)->disabled = !enabled;
    return TCH_OK;
}

const tch_engine engine_classic = {
    .version = TCH_ENGINE_VERSION,
    .name = "classic",
    .features =
        TCH_ENGINE_BOUNDS | TCH_ENGINE_WIDE_IDS | TCH_ENGINE_INSTANCES | TCH_ENGINE_ALLOCATOR,
    .reset = classic_reset,
    .destroy = classic_destroy,
    .add_targeted = classic_add_targeted,
    .remove = classic_remove,
    .input = input,
    .add_standard = classic_add_standard,
    .remove_all = classic_remove_all,
    .set_priority = classic_set_priority,
    .set_bounds = classic_set_bounds,
    .set_viewport = set_viewport,
    .set_enabled = set_enabled,
    .cancel_all = cancel_all,
};
