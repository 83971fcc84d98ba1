#include "standard.h"

#include "cancel.h"
#include "index_heap.h"

enum { ENTRY_BYTES = sizeof(bound_call) + 3 * sizeof(uint32_t) };

/* The arguments of a call, kept while handler after handler hears the same touches. */
typedef struct touch_list {
    uint64_t slots;
    size_t count;
    const tch_touch *touches[TCH_MAX_TOUCHES];
} touch_list;

bool tch_standard_reserve(tch_dispatcher *d) {
    standard_set *set = &d->standard;
    /* The slack pays for closing the holes when the order fills up. */
    uint32_t needed = set->members + 1 + set->members / 4;
    if (needed <= set->capacity) {
        return true;
    }
    standard_set grown = *set;
    grown.capacity = needed + needed / 2;
    grown.moved_calls = tch_heap_allocate(&d->memory, grown.capacity, ENTRY_BYTES);
    if (!grown.moved_calls) {
        return false;
    }
    grown.order = (uint32_t *)(grown.moved_calls + grown.capacity);
    grown.spare_order = grown.order + grown.capacity;
    grown.listeners = grown.spare_order + grown.capacity;
    if (set->moved_calls) {
        memcpy(grown.moved_calls, set->moved_calls, set->listener_count * sizeof(bound_call));
        memcpy(grown.order, set->order, set->length * sizeof *set->order);
        memcpy(grown.listeners, set->listeners, set->listener_count * sizeof *set->listeners);
    }
    tch_standard_free(d);
    *set = grown;
    d->packed_limit = 0;
    return true;
}

void tch_standard_free(tch_dispatcher *d) {
    tch_heap_free(&d->memory, d->standard.moved_calls, d->standard.capacity, ENTRY_BYTES);
}

static void close_holes(tch_dispatcher *d) {
    standard_set *set = &d->standard;
    uint32_t kept = 0, sorted = 0;
    for (uint32_t at = 0; at < set->length; at++) {
        uint32_t index = set->order[at];
        if (index != NO_HANDLER) {
            handler_at(d, index)->position = kept;
            set->order[kept++] = index;
            sorted += at < set->sorted;
        }
    }
    set->length = kept;
    set->sorted = sorted;
}

void tch_standard_enter(tch_dispatcher *d, uint32_t index) {
    standard_set *set = &d->standard;
    if (set->length == set->capacity) {
        close_holes(d);
    }
    handler_at(d, index)->position = set->length;
    d->table.tags[index].place = PLACE_STANDARD;
    set->order[set->length++] = index;
    set->disordered = true;
}

void tch_standard_reorder(tch_dispatcher *d) {
    d->standard.sorted = 0;
    d->standard.disordered = true;
    d->standard.listeners_known = false;
}

INLINE bool standard_before(const tch_dispatcher *d, uint32_t a, uint32_t b) {
    return d->router ? d->router->standard_before(d, a, b) : goes_before(d, a, b);
}

void tch_standard_sort(tch_dispatcher *d) {
    standard_set *set = &d->standard;
    if (!set->disordered) {
        return;
    }
    close_holes(d);
    uint32_t *old = set->order, *newcomers = old + set->sorted;
    uint32_t next_old = 0, newcomer_count = set->length - set->sorted;
    index_heap_make(d, standard_before, newcomers, newcomer_count);
    for (uint32_t at = 0; at < set->length; at++) {
        bool newcomer_first = newcomer_count > 0 && (next_old == set->sorted ||
                                                     standard_before(d, *newcomers, old[next_old]));
        uint32_t index = newcomer_first
                             ? index_heap_take(d, standard_before, newcomers, &newcomer_count)
                             : old[next_old++];
        set->spare_order[at] = index;
        handler_at(d, index)->position = at;
    }
    set->order = set->spare_order;
    set->spare_order = old;
    set->sorted = set->length;
    set->disordered = false;
}

static NOINLINE void find_listeners(tch_dispatcher *d) {
    standard_set *set = &d->standard;
    tch_standard_sort(d);
    uint64_t heard_by_all = UINT64_MAX;
    uint32_t count = 0;
    for (uint32_t at = 0; at < set->length; at++) {
        const handler *listener = handler_at(d, set->order[at]);
        if (listener->hears) {
            heard_by_all &= listener->hears;
            set->listeners[count] = set->order[at];
            set->moved_calls[count++] =
                (bound_call){listener->callbacks->on[TCH_MOVED], listener->delegate};
        }
    }
    set->heard_by_all = heard_by_all;
    set->listener_count = count;
    set->listeners_known = true;
}

INLINE void list_touches(const tch_dispatcher *d, touch_list *list, uint64_t slots) {
    list->slots = slots;
    for (list->count = 0; slots; slots &= slots - 1) {
        list->touches[list->count++] = &d->fingers[lowest_bit(slots)].touch;
    }
}

INLINE void call(tch_dispatcher *d, const handler *called, tch_phase phase, touch_list *list,
                 uint64_t slots) {
    if (UNLIKELY(slots != list->slots)) {
        list_touches(d, list, slots);
    }
    ((tch_touches_fn)called->callbacks->on[phase])(called->delegate, list->touches, list->count);
    after_callback(d);
}

void tch_standard_begin(tch_dispatcher *d, uint64_t touches) {
    standard_set *set = &d->standard;
    tch_standard_sort(d);
    set->heard |= touches;
    set->listeners_known = false;
    touch_list list;
    list_touches(d, &list, touches);
    for (uint32_t at = 0; at < set->length; at++) {
        uint32_t index = set->order[at];
        /* A callback may steal a touch at any point of the walk. */
        uint64_t heard =
            handler_at(d, index)->flags & HANDLER_REMOVED ? 0 : touches & ~d->swallowed;
        if (UNLIKELY(d->routing) && heard) {
            heard = d->router->filter(d, index, heard);
        }
        if (heard) {
            handler_at(d, index)->hears |= heard;
            call(d, handler_at(d, index), TCH_BEGAN, &list, heard);
        }
    }
}

/* Returns how many listeners were called before a callback removed or stole something. */
INLINE size_t move_packed(tch_dispatcher *d, const touch_list *list) {
    const bound_call *calls = d->standard.moved_calls;
    size_t at = 0, count = list->count;
    for (d->packed_limit = d->standard.listener_count; at < d->packed_limit; at++) {
        ((tch_touches_fn)calls[at].function)(calls[at].delegate, list->touches, count);
    }
    after_callback(d);
    return at;
}

void tch_standard_tell(tch_dispatcher *d, tch_phase phase, uint64_t touches) {
    standard_set *set = &d->standard;
    if (UNLIKELY(!set->listeners_known)) {
        find_listeners(d);
    }
    touch_list list;
    list_touches(d, &list, touches);
    size_t at = phase == TCH_MOVED && !(touches & ~set->heard_by_all) ? move_packed(d, &list) : 0;
    uint64_t finished = phase == TCH_MOVED ? 0 : touches;
    for (; at < set->listener_count; at++) {
        handler *listener = handler_at(d, set->listeners[at]);
        uint64_t heard = listener->hears & touches;
        if (heard) {
            listener->hears &= ~finished;
            call(d, listener, phase, &list, heard);
        }
    }
    set->heard &= ~finished;
}
