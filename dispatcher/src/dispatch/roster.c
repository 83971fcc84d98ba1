#include "roster.h"

#include "../base/sort.h"
#include "../tree/order.h"
#include "recorder.h"

enum { ROSTER_ENTRY_BYTES = sizeof(bound_call) + 3 * sizeof(uint32_t), KEPT_ROSTER = 64 };

static void close_holes(tch_dispatcher *d) {
    roster *set = &d->standard;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < set->length; at++) {
        if (set->order[at]) {
            tag_at(&d->scene.store, set->order[at])->head.link = kept;
            set->order[kept++] = set->order[at];
        }
    }
    set->length = kept;
}

static bool resize_roster(tch_dispatcher *d, uint32_t capacity) {
    roster *set = &d->standard, resized = *set;
    resized.capacity = capacity;
    resized.moved_calls = tchi_allocate(&d->memory, capacity, ROSTER_ENTRY_BYTES);
    if (!resized.moved_calls) {
        return false;
    }
    resized.order = (uint32_t *)(resized.moved_calls + capacity);
    resized.listeners = resized.order + capacity; /* and the sort's spare room follows */
    if (set->moved_calls) {
        memcpy(resized.moved_calls, set->moved_calls, set->listener_count * sizeof(bound_call));
        memcpy(resized.order, set->order, set->length * sizeof *set->order);
        memcpy(resized.listeners, set->listeners, set->listener_count * sizeof *set->listeners);
    }
    tchi_roster_free(d);
    *set = resized;
    d->packed_limit = 0;
    return true;
}

/* The slack pays for closing the holes when the order fills up. */
static uint32_t roster_room_needed(const tch_dispatcher *d) {
    uint32_t members = d->standard.members + promised_adds(d);
    return members + 1 + members / 4;
}

bool tchi_roster_reserve(tch_dispatcher *d) {
    uint32_t needed = roster_room_needed(d);
    return needed <= d->standard.capacity || resize_roster(d, needed + needed / 2);
}

void tchi_roster_shrink(tch_dispatcher *d) {
    uint32_t room = 2 * roster_room_needed(d) + KEPT_ROSTER;
    if (room < d->standard.capacity / 2) {
        tchi_roster_find_listeners(d);
        resize_roster(d, room);
    }
}

void tchi_roster_free(tch_dispatcher *d) {
    tchi_free(&d->memory, d->standard.moved_calls, d->standard.capacity, ROSTER_ENTRY_BYTES);
}

void tchi_roster_enter(tch_dispatcher *d, handler *entering) {
    roster *set = &d->standard;
    if (set->length == set->capacity) {
        close_holes(d);
    }
    tag_of(entering)->head.link = set->length;
    set->order[set->length++] = entering->id;
    set->disordered = true;
}

void tchi_roster_sort(tch_dispatcher *d) {
    roster *set = &d->standard;
    if (set->disordered && set->length > 0) {
        close_holes(d);
        tchi_sort(set->order, set->listeners + set->capacity, set->length, tchi_goes_before,
                  &d->scene);
        close_holes(d); /* which tells each its place */
    }
    set->disordered = false;
}

/* A processor runs on past the end of a loop before it knows better. If it meets another address
 * there, some take the call for one with many targets ever after, which makes it half as slow
 * again.
 */
static void pad_moved_calls(roster *set) {
    enum { OVERRUN = 8 };
    uint32_t count = set->listener_count;
    for (uint32_t at = count; at > 0 && at < count + OVERRUN && at < set->capacity; at++) {
        set->moved_calls[at] = set->moved_calls[at - 1];
    }
}

OWN_FRAME void list_listeners(tch_dispatcher *d) {
    roster *set = &d->standard;
    uint64_t heard_by_all = has_recorder(d) ? 0 : UINT64_MAX;
    uint32_t count = 0;
    for (uint32_t at = 0; at < set->length; at++) {
        const handler *listener = handler_at(d, set->order[at]);
        if (listener->hears) {
            /* Packed calls do not say who is called, which one on a node may ask. */
            heard_by_all &= listener->seat.node ? 0 : listener->hears;
            set->listeners[count] = listener->id;
            set->moved_calls[count++] =
                (bound_call){listener->callbacks->on[TCH_MOVED], listener->delegate};
        }
    }
    set->heard_by_all = heard_by_all;
    set->listener_count = count;
    set->listeners_known = true;
    if (!TCH_SMALL) {
        pad_moved_calls(set);
    }
}

void tchi_roster_find_listeners(tch_dispatcher *d) {
    tchi_roster_sort(d);
    list_listeners(d);
}
