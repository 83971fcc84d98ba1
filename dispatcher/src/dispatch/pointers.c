#include "pointers.h"

#include "events.h"
#include "input.h"
#include "watchers.h"

/* ---- Hovers ---- */

/* Returns TCH_MAX_HOVERS if the pointer does not hover. */
static uint32_t find_hover(const watchers *all, uint64_t device, uint64_t id) {
    for (uint64_t left = all->hovering; left; left &= left - 1) {
        const tch_touch *hover = &all->hovers[lowest_bit(left)];
        if (hover->id == id && hover->device == device) {
            return lowest_bit(left);
        }
    }
    return TCH_MAX_HOVERS;
}

/* Returns the hover that the entry has moved or started, as a set. */
INLINE uint64_t take_hover(tch_dispatcher *d, const tch_pointer_event *event, uint32_t at,
                           tch_point point) {
    watchers *all = watchers_of(d);
    uint32_t index = find_hover(all, event->device, event->contacts[at].id);
    if (index == TCH_MAX_HOVERS) {
        index = lowest_bit(~all->hovering);
        if (index == TCH_MAX_HOVERS) {
            d->stats.ignored_no_slot++;
            return 0;
        }
        all->hovering |= bit(index);
        all->hovers[index] = (tch_touch){.id = event->contacts[at].id,
                                         .point = point,
                                         .start = point,
                                         .slot = TCH_MAX_TOUCHES + index,
                                         .dispatcher = d,
                                         .device = event->device,
                                         .start_time = event->time};
    }
    update_touch(&all->hovers[index], point, event->time);
    take_detail(&all->hovers[index], event->details, at);
    return bit(index);
}

INLINE void move_hovers(tch_dispatcher *d, const viewport *port, const tch_pointer_event *event,
                        uint32_t count) {
    uint64_t moved = 0;
    for (uint32_t at = 0; at < count; at++) {
        tch_point point = convert(port, event->contacts[at].x, event->contacts[at].y);
        if (repeats_earlier(event->contacts, at)) {
            d->stats.ignored_repeated_id++;
        } else if (!point_is_finite(point)) {
            d->stats.ignored_not_finite++;
        } else {
            moved |= take_hover(d, event, at, point);
        }
    }
    tchi_move_hovers(d, moved);
}

/* Those that a TCH_GONE lists, or that a TCH_LIVE does not. They get its time. */
static uint64_t ending_hovers(tch_dispatcher *d, const tch_pointer_event *event) {
    watchers *all = watchers_of(d);
    uint64_t ending = 0;
    for (uint64_t left = all ? all->hovering : 0; left; left &= left - 1) {
        tch_touch *hover = &all->hovers[lowest_bit(left)];
        if (hover->device == event->device &&
            lists_id(event, hover->id) == (event->action == TCH_GONE)) {
            hover->time = event->time;
            ending |= bit(lowest_bit(left));
        }
    }
    return ending;
}

/* ---- Touches ---- */

static void update_touches(tch_dispatcher *d, const viewport *port,
                           const tch_pointer_event *event) {
    tch_phase phase = (tch_phase)event->action;
    uint64_t own = slots_of_device(d, event->device), seen = 0, slots = 0;
    for (uint32_t at = 0; at < event->count; at++) {
        finger *held = take_update(d, port, phase, &event->contacts[at], event->time, own, &seen);
        if (held) {
            take_detail(&held->touch, event->details, at);
            slots |= bit(held->touch.slot);
        }
    }
    tchi_deliver(d, phase, slots);
}

/* What update_touches comes to for the commonest event of all. */
INLINE void move_touch(tch_dispatcher *d, const viewport *port, const tch_pointer_event *event) {
    uint64_t seen = 0;
    finger *held = take_update(d, port, TCH_MOVED, event->contacts, event->time,
                               slots_of_device(d, event->device), &seen);
    if (UNLIKELY(!held)) {
        return;
    }
    take_detail(&held->touch, event->details, 0);
    if (d->watching) {
        d->watching->cross(d, TCH_MOVED, seen);
    }
    if (d->referee) {
        d->referee->deliver_move(d, held);
    } else {
        tell_claimers(d, held, TCH_MOVED);
        finish_update(d, TCH_MOVED, seen);
    }
}

static void cancel_unlisted(tch_dispatcher *d, const tch_pointer_event *event) {
    uint64_t lost = 0;
    for (uint64_t left = slots_of_device(d, event->device); left; left &= left - 1) {
        tch_touch *touch = &d->fingers[lowest_bit(left)].touch;
        if (!lists_id(event, touch->id)) {
            touch->time = event->time;
            lost |= bit(touch->slot);
        }
    }
    d->stats.recovered += count_bits(lost);
    tchi_cancel_touches(d, lost);
}

/* ---- Events ---- */

INLINE bool is_single(const tch_pointer_event *event, uint32_t action) {
    return !TCH_SMALL && event->action == action && event->count == 1;
}

static NOINLINE void dispatch_any_pointers(tch_dispatcher *d, const viewport *port,
                                           const tch_pointer_event *event) {
    if (UNLIKELY(d->gate & GATE_DISABLED)) {
        d->stats.ignored_disabled += event->count;
    } else if (event->action == TCH_BEGAN) {
        tchi_dispatch_began(d, port, event);
    } else if (event->action <= TCH_CANCELLED) {
        update_touches(d, port, event);
    } else if (event->action == TCH_HOVERED) {
        move_hovers(d, port, event, event->count);
    } else {
        uint64_t ending = ending_hovers(d, event);
        if (event->action == TCH_LIVE) {
            cancel_unlisted(d, event);
        }
        tchi_end_hovers(d, ending);
    }
}

static void dispatch_pointers(tch_dispatcher *d, const viewport *port,
                              const tch_pointer_event *event) {
    if (is_single(event, TCH_MOVED) && !(d->gate & GATE_DISABLED)) {
        move_touch(d, port, event);
    } else {
        dispatch_any_pointers(d, port, event);
    }
}

void tchi_use_pointers(tch_dispatcher *d) {
    d->gate |= GATE_POINTERS;
    d->dispatch_pointers = dispatch_pointers;
}

static NOINLINE tch_status input_any_pointers(tch_dispatcher *d, const tch_pointer_event *event) {
    tch_status status = check_pointer_event(event);
    if (UNLIKELY(status != TCH_OK || is_empty_event(event))) {
        d->stats.ignored_refused += status == TCH_ERROR_LIMIT ? event->count : 0;
        return status;
    }
    tchi_use_pointers(d);
    if (UNLIKELY(event->action == TCH_HOVERED && !d->watching)) {
        CAPTURED(d, input_pointers(d, event));
        if (!tchi_start_watching(d)) {
            return tchi_refuse_input(d, event->count);
        }
    }
    if (UNLIKELY(is_busy_or_captured(d))) {
        CAPTURED(d, input_pointers(d, event));
        return tchi_wait_input(d, event);
    }
    if (event->action == TCH_BEGAN && !tchi_ready_slots(d, count_bits(d->down) + event->count)) {
        return tchi_refuse_input(d, event->count);
    }
    d->gate |= GATE_BUSY;
    tch_pointer_event copy = *event; /* a callback may change the caller's */
    dispatch_pointers(d, &d->view, &copy);
    end_call(d);
    return TCH_OK;
}

static NOINLINE tch_status input_one_move(tch_dispatcher *d, const tch_pointer_event *event) {
    d->gate |= GATE_BUSY;
    move_touch(d, &d->view, event);
    return end_call(d);
}

static NOINLINE tch_status input_one_hover(tch_dispatcher *d, const tch_pointer_event *event) {
    d->gate |= GATE_BUSY;
    move_hovers(d, &d->view, event, 1);
    return end_call(d);
}

tch_status tch_input_pointers(tch_dispatcher *dispatcher, const tch_pointer_event *event) {
    if (LIKELY((dispatcher->gate & ~(uint32_t)GATE_TIMED) == GATE_POINTERS)) {
        if (is_single(event, TCH_MOVED)) {
            return input_one_move(dispatcher, event);
        }
        if (is_single(event, TCH_HOVERED) && dispatcher->watching) {
            return input_one_hover(dispatcher, event);
        }
    }
    return input_any_pointers(dispatcher, event);
}

tch_status tch_cancel_missing(tch_dispatcher *dispatcher, uint64_t device, const tch_contact *live,
                              size_t count, uint64_t time) {
    uint32_t narrow = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
    return tch_input_pointers(dispatcher,
                              &(tch_pointer_event){TCH_LIVE, narrow, live, NULL, device, time});
}

tch_status tch_watch(tch_dispatcher *dispatcher, tch_handle handle, uint32_t options,
                     tch_crossing_fn crossed) {
    CAPTURED(dispatcher, watch(dispatcher, handle, options, crossed));
    enum { ALL_OPTIONS = TCH_WATCH_HOVERS | TCH_WATCH_TOUCHES | TCH_SEE_THROUGH };
    tch_dispatcher *d = dispatcher;
    handler *watcher = find_handler(d, handle);
    if (!watcher) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (has_flag(watcher, HANDLER_STANDARD) || !options || options > ALL_OPTIONS ||
        (!crossed && options != TCH_SEE_THROUGH)) {
        return TCH_ERROR_INVALID;
    }
    if (has_flag(watcher, ALL_OPTIONS * HANDLER_WATCHES_HOVERS)) {
        return TCH_ERROR_DUPLICATE;
    }
    tchi_use_pointers(d);
    if ((!d->watching && !tchi_start_watching(d)) ||
        !ARRAY_RESERVE(&d->memory, watchers_of(d)->callbacks, watcher->id + 1)) {
        return TCH_ERROR_NO_MEMORY;
    }
    watchers *all = watchers_of(d);
    all->callbacks.count = all->callbacks.capacity;
    all->callbacks.at[watcher->id] = crossed;
    all->wanted |= options * HANDLER_WATCHES_HOVERS;
    watcher->seat.flags |= options * HANDLER_WATCHES_HOVERS;
    return TCH_OK;
}
