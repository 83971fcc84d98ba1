#include "registry.h"

#include "callbacks.h"
#include "changes.h"
#include "table.h"
#include "targeted.h"
#include "waiting.h"

/* What both kinds of descriptor come to. */
typedef struct request {
    void *delegate;
    any_fn callbacks[4];
    tch_release_fn release;
    int32_t priority;
    routing route;
    box bounds;
} request;

INLINE bool is_passing(uint32_t flags) {
    return !(flags & (HANDLER_STANDARD | HANDLER_SWALLOW));
}

INLINE bool is_live(const tch_dispatcher *d, uint32_t index) {
    return !(handler_at(d, index)->flags & HANDLER_REMOVED);
}

/* Gets all the memory that the handler can ever need, so that nothing later can fail. */
INLINE tch_status make_room(tch_dispatcher *d, const request *wanted, bool standard) {
    if (UNLIKELY(d->stats.targeted + d->standard.count == TCH_MAX_HANDLERS)) {
        return TCH_ERROR_LIMIT;
    }
    if (UNLIKELY(d->router) && !d->router->make_room(d)) {
        return TCH_ERROR_NO_MEMORY;
    }
    if (UNLIKELY(d->table.first_free == NO_HANDLER)) {
        tch_status status = tch_table_reserve(&d->table, &d->memory);
        if (status != TCH_OK) {
            return status;
        }
    }
    const callback_set *latest = d->callbacks.latest;
    if (UNLIKELY(!latest || !callbacks_match(latest, wanted->callbacks, standard))) {
        const any_fn *given = wanted->callbacks;
        /* A copy, so that the request can stay in registers. */
        any_fn copy[4] = {given[0], given[1], given[2], given[3]};
        if (!tch_callbacks_select(&d->callbacks, &d->memory, copy, standard)) {
            return TCH_ERROR_NO_MEMORY;
        }
    }
    bool has_room = standard ? tch_standard_reserve(d)
                             : !is_passing(wanted->route.flags) || d->passing + 1 < d->claim_room ||
                                   tch_grow_claims(d);
    return has_room && (!is_busy(d) || reserve_change(d)) ? TCH_OK : TCH_ERROR_NO_MEMORY;
}

/* A delegate's handlers all carry its one release hook, and the last to go runs it. Returns it. */
static tch_release_fn take_over_delegate(tch_dispatcher *d, uint32_t removed, uint32_t sibling,
                                         tch_release_fn release) {
    release = release ? release : handler_at(d, sibling ? sibling : removed)->release;
    if (sibling != NO_HANDLER) {
        handler_at(d, sibling)->release = release;
    }
    if (removed != NO_HANDLER) {
        table_unchain(&d->table, removed);
        handler_at(d, removed)->flags |= HANDLER_UNCHAINED;
    }
    return release;
}

INLINE tch_status add(tch_dispatcher *d, const request *wanted, bool standard, tch_handle *out) {
    if (UNLIKELY(d->gate & GATE_DESTROYING)) {
        return TCH_ERROR_BUSY;
    }
    bool chained = LIKELY(!(wanted->route.flags & HANDLER_UNCHAINED));
    handler_pair known = chained ? table_find(&d->table, wanted->delegate) : (handler_pair){0};
    uint32_t same_kind = standard ? known.standard : known.targeted;
    if (UNLIKELY(same_kind != NO_HANDLER && is_live(d, same_kind))) {
        return TCH_ERROR_DUPLICATE;
    }
    tch_status status = make_room(d, wanted, standard);
    if (UNLIKELY(status != TCH_OK)) {
        return status;
    }
    tch_release_fn release = wanted->release;
    if (UNLIKELY(known.targeted | known.standard)) {
        release =
            take_over_delegate(d, same_kind, standard ? known.targeted : known.standard, release);
    }

    uint32_t index = table_take(&d->table);
    handler *added = handler_at(d, index);
    added->delegate = wanted->delegate;
    added->callbacks = d->callbacks.latest;
    added->callbacks->users++;
    added->priority = wanted->priority;
    added->flags = wanted->route.flags;
    added->node = wanted->route.node;
    added->release = release;
    if (chained) {
        table_chain(&d->table, index);
    }
    if (standard) {
        added->hears = 0;
        d->standard.count++;
        d->standard.members++;
    } else {
        d->table.boxes[index] = wanted->bounds;
        d->stats.targeted++;
        d->passing += is_passing(wanted->route.flags);
    }
    if (is_busy(d)) {
        added->since = standard ? 0 : NEVER;
        defer_change(d, (change){.kind = CHANGE_ADD, .index = index});
    } else {
        take_effect(d, index, standard);
    }
    if (out) {
        *out = handle_of(d, index);
    }
    return TCH_OK;
}

#define REQUEST_FROM(desc, given_route) \
    { \
        .delegate = (desc)->delegate, \
        .callbacks = {(any_fn)(desc)->began, (any_fn)(desc)->moved, (any_fn)(desc)->ended, \
                      (any_fn)(desc)->cancelled}, \
        .release = (desc)->release, .priority = (desc)->priority, .route = (given_route), \
    }

tch_status tch_add_routed_targeted(tch_dispatcher *d, const tch_targeted_desc *desc, routing route,
                                   tch_handle *out) {
    route.flags |= desc->swallow ? HANDLER_SWALLOW : 0;
    request wanted = REQUEST_FROM(desc, route);
    if (UNLIKELY(!desc->began || !box_from_bounds(&wanted.bounds, desc->bounds))) {
        return TCH_ERROR_INVALID;
    }
    return add(d, &wanted, false, out);
}

tch_status tch_add_routed_standard(tch_dispatcher *d, const tch_standard_desc *desc, routing route,
                                   tch_handle *out) {
    route.flags |= HANDLER_STANDARD;
    request wanted = REQUEST_FROM(desc, route);
    return add(d, &wanted, true, out);
}

tch_status tch_add_targeted(tch_dispatcher *dispatcher, const tch_targeted_desc *desc,
                            tch_handle *out) {
    return tch_add_routed_targeted(dispatcher, desc, (routing){0}, out);
}

tch_status tch_add_standard(tch_dispatcher *dispatcher, const tch_standard_desc *desc,
                            tch_handle *out) {
    return tch_add_routed_standard(dispatcher, desc, (routing){0}, out);
}

/* From here on the handler is not called, and its handle is stale. */
INLINE void silence(tch_dispatcher *d, uint32_t index) {
    handler *removed = handler_at(d, index);
    removed->flags |= HANDLER_REMOVED;
    d->table.tags[index].generation++;
    if (removed->flags & HANDLER_STANDARD) {
        removed->hears = 0;
        d->standard.count--;
        d->standard.heard_by_all = 0;
    } else {
        removed->since = NEVER;
        d->stats.targeted--;
        d->passing -= is_passing(removed->flags);
    }
}

/* Frees a silenced handler's index. No event may be in progress. */
INLINE void forget(tch_dispatcher *d, uint32_t index) {
    handler *removed = handler_at(d, index);
    if (UNLIKELY(d->router) && removed->node) {
        d->router->forget(d, index);
    }
    leave_dispatch(d, index);
    d->standard.members -= removed->flags & HANDLER_STANDARD;
    d->table.tags[index].place = PLACE_WAITING;
    if (!(removed->flags & HANDLER_UNCHAINED)) {
        table_unchain(&d->table, index);
    }
    removed->flags |= HANDLER_UNCHAINED;
    callbacks_leave(&d->callbacks, &d->memory, removed->callbacks);
    table_give_back(&d->table, index);
}

INLINE void remove_later(tch_dispatcher *d, uint32_t index) {
    silence(d, index);
    handler_at(d, index)->next_spare = d->first_removed;
    d->first_removed = index;
    d->chores |= CHORE_SETTLE;
    d->packed_limit = 0;
}

static NOINLINE void finish_removals(tch_dispatcher *d) {
    if (!is_busy(d)) {
        d->gate |= GATE_BUSY;
        end_call(d);
    }
}

INLINE void remove_one(tch_dispatcher *d, uint32_t index) {
    if (is_busy(d) || handler_at(d, index)->release || handler_at(d, index)->node) {
        remove_later(d, index);
        finish_removals(d);
    } else {
        silence(d, index);
        forget(d, index);
    }
}

/* Returns when a release hook has run, or no removed handler is left. */
static void forget_until_release(tch_dispatcher *d) {
    while (d->first_removed != NO_HANDLER) {
        uint32_t index = d->first_removed;
        const handler *removed = handler_at(d, index);
        d->first_removed = removed->next_spare;
        void *delegate = removed->delegate;
        tch_release_fn release = removed->flags & HANDLER_UNCHAINED ? NULL : removed->release;
        forget(d, index);
        if (release) {
            handler_pair left = table_find(&d->table, delegate);
            if (left.targeted == NO_HANDLER && left.standard == NO_HANDLER) {
                release(delegate);
                after_callback(d);
                return;
            }
        }
    }
}

void tch_settle(tch_dispatcher *d) {
    do {
        d->chores &= ~(uint32_t)CHORE_SETTLE;
        tch_apply_changes(d);
        if (d->router) {
            d->router->settle(d);
        }
        forget_until_release(d);
    } while (d->first_removed != NO_HANDLER || (d->chores & CHORE_SETTLE));
}

tch_status tch_remove(tch_dispatcher *dispatcher, tch_handle handle) {
    uint32_t index = index_of(dispatcher, handle);
    if (index == NO_HANDLER) {
        return TCH_ERROR_NOT_FOUND;
    }
    remove_one(dispatcher, index);
    return TCH_OK;
}

tch_status tch_remove_delegate(tch_dispatcher *dispatcher, const void *delegate) {
    handler_pair known = table_find(&dispatcher->table, delegate);
    bool targeted = is_live(dispatcher, known.targeted);
    bool standard = is_live(dispatcher, known.standard);
    if (!targeted && !standard) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (UNLIKELY(targeted && standard)) {
        remove_later(dispatcher, known.standard);
        remove_later(dispatcher, known.targeted);
        finish_removals(dispatcher);
    } else {
        remove_one(dispatcher, targeted ? known.targeted : known.standard);
    }
    return TCH_OK;
}

void tch_remove_all(tch_dispatcher *dispatcher) {
    /* Backwards, so that they are forgotten and released in the order of their indices. */
    for (uint32_t index = dispatcher->table.used - 1;
         dispatcher->stats.targeted + dispatcher->standard.count > 0; index--) {
        if (is_registered(dispatcher->table.tags[index])) {
            remove_later(dispatcher, index);
        }
    }
    finish_removals(dispatcher);
}

bool tch_is_registered(const tch_dispatcher *dispatcher, tch_handle handle) {
    return index_of(dispatcher, handle) != NO_HANDLER;
}
