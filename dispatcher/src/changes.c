#include "changes.h"

static void set_key(tch_dispatcher *d, uint32_t index, order_key key) {
    handler *changed = handler_at(d, index);
    leave_dispatch(d, index);
    changed->priority = key.priority;
    changed->tie = key.tie;
    enter_dispatch(d, index, changed->flags & HANDLER_STANDARD);
}

void tch_set_tie(tch_dispatcher *d, uint32_t index, uint64_t tie) {
    if (handler_at(d, index)->tie != tie) {
        set_key(d, index, (order_key){tie, handler_at(d, index)->priority});
    }
}

static void apply_priority(tch_dispatcher *d, uint32_t index, int32_t priority) {
    if (handler_at(d, index)->priority != priority) {
        set_key(d, index, (order_key){newest_tie(d, index), priority});
    }
}

/* Layout code often sets the same bounds every frame; such handlers still count as still. */
INLINE void apply_bounds(tch_dispatcher *d, uint32_t index, box bounds) {
    if (box_equals(&d->table.boxes[index], &bounds)) {
        return;
    }
    if (is_scanned(d->table.tags[index].place) && !is_unbounded(&bounds)) {
        d->table.tags[index].place = PLACE_SCANNED_FRESH;
        d->table.boxes[index] = bounds;
    } else {
        placement_leave(d, index);
        d->table.boxes[index] = bounds;
        placement_enter(d, index);
    }
}

bool tch_grow_changes(tch_dispatcher *d) {
    change *grown = tch_heap_grow(&d->memory, d->changes, &d->change_capacity,
                                  (size_t)d->change_count + 1, sizeof *grown);
    d->changes = grown ? grown : d->changes;
    return grown != NULL;
}

void tch_apply_changes(tch_dispatcher *d) {
    for (const change *next = d->changes; d->change_count > 0; d->change_count--, next++) {
        if (!is_registered(d->table.tags[next->index])) {
            continue;
        }
        if (next->kind == CHANGE_BOUNDS) {
            apply_bounds(d, next->index, next->bounds);
        } else if (next->kind == CHANGE_ADD) {
            take_effect(d, next->index, handler_at(d, next->index)->flags & HANDLER_STANDARD);
        } else {
            apply_priority(d, next->index, next->priority);
        }
    }
}

static tch_status try_to_defer(tch_dispatcher *d, change deferred) {
    if (!reserve_change(d)) {
        return TCH_ERROR_NO_MEMORY;
    }
    defer_change(d, deferred);
    return TCH_OK;
}

tch_status tch_set_priority(tch_dispatcher *dispatcher, tch_handle handle, int32_t priority) {
    uint32_t index = index_of(dispatcher, handle);
    if (index == NO_HANDLER) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (is_busy(dispatcher)) {
        return try_to_defer(dispatcher, (change){CHANGE_PRIORITY, index, {.priority = priority}});
    }
    apply_priority(dispatcher, index, priority);
    return TCH_OK;
}

tch_status tch_set_bounds(tch_dispatcher *dispatcher, tch_handle handle, const tch_rect *bounds) {
    uint32_t index = index_of(dispatcher, handle);
    if (index == NO_HANDLER) {
        return TCH_ERROR_NOT_FOUND;
    }
    box converted;
    if (!box_from_bounds(&converted, bounds) ||
        (!is_scanned(dispatcher->table.tags[index].place) &&
         (handler_at(dispatcher, index)->flags & HANDLER_STANDARD))) {
        return TCH_ERROR_INVALID;
    }
    if (is_busy(dispatcher)) {
        return try_to_defer(dispatcher, (change){CHANGE_BOUNDS, index, {.bounds = converted}});
    }
    apply_bounds(dispatcher, index, converted);
    return TCH_OK;
}

/* Takes entries for as long as they are valid and their handlers scanned, which needs no more than
 * a few stores, into `log` if there is one. Returns how many. */
INLINE size_t move_scanned(const handler_table *table, const tch_handle *handles,
                           const tch_rect *bounds, size_t count, change *log) {
    handler_tag *tags = table->tags;
    box *boxes = table->boxes;
    uint32_t used = table->used;
    size_t at = 0;
    for (; at < count; at++) {
        uint32_t index = (uint32_t)handles[at].bits;
        box converted;
        if (UNLIKELY(index >= used || tags[index].generation != handles[at].bits >> 32 ||
                     !is_scanned(tags[index].place) || (log && !is_registered(tags[index])) ||
                     !box_from_rect(&converted, &bounds[at]))) {
            break;
        }
        if (log) {
            log[at] = (change){CHANGE_BOUNDS, index, {.bounds = converted}};
        } else {
            tags[index].place =
                box_equals(&boxes[index], &converted) ? tags[index].place : PLACE_SCANNED_FRESH;
            boxes[index] = converted;
        }
    }
    return at;
}

static size_t defer_scanned(tch_dispatcher *d, const tch_handle *handles, const tch_rect *bounds,
                            size_t count) {
    size_t room = d->change_capacity - d->change_count;
    if (room == 0) {
        return 0;
    }
    count = move_scanned(&d->table, handles, bounds, count < room ? count : room,
                         d->changes + d->change_count);
    d->change_count += (uint32_t)count;
    d->chores |= CHORE_SETTLE;
    return count;
}

tch_status tch_set_bounds_many(tch_dispatcher *dispatcher, const tch_handle *handles,
                               const tch_rect *bounds, size_t count) {
    tch_status first_error = TCH_OK;
    for (size_t at = 0; at < count; at++) {
        at += is_busy(dispatcher)
                  ? defer_scanned(dispatcher, handles + at, bounds + at, count - at)
                  : move_scanned(&dispatcher->table, handles + at, bounds + at, count - at, NULL);
        tch_status status =
            at < count ? tch_set_bounds(dispatcher, handles[at], &bounds[at]) : TCH_OK;
        first_error = first_error ? first_error : status;
    }
    return first_error;
}
