/* Changes to handlers, which apply at once or, from a callback, when the event ends. */
#ifndef TCH_CHANGES_H
#define TCH_CHANGES_H

#include "placement.h"
#include "router.h"
#include "standard.h"

#include <math.h>

typedef struct change {
    enum { CHANGE_ADD, CHANGE_PRIORITY, CHANGE_BOUNDS } kind;
    uint32_t index;
    union {
        int32_t priority;
        box bounds;
    };
} change;

/* Makes room for defer_change. */
bool tch_grow_changes(tch_dispatcher *d);
void tch_apply_changes(tch_dispatcher *d);

INLINE bool reserve_change(tch_dispatcher *d) {
    return d->change_count < d->change_capacity || tch_grow_changes(d);
}

INLINE void defer_change(tch_dispatcher *d, change deferred) {
    d->changes[d->change_count++] = deferred;
    d->chores |= CHORE_SETTLE;
}

/* False if the bounds are not finite. */
INLINE bool box_from_bounds(box *converted, const tch_rect *bounds) {
    if (bounds) {
        return box_from_rect(converted, bounds);
    }
    *converted = (box){{-INFINITY, -INFINITY, INFINITY, INFINITY}};
    return true;
}

INLINE void enter_dispatch(tch_dispatcher *d, uint32_t index, bool standard) {
    if (standard) {
        tch_standard_enter(d, index);
    } else {
        placement_enter(d, index);
    }
}

INLINE void leave_dispatch(tch_dispatcher *d, uint32_t index) {
    if (d->table.tags[index].place == PLACE_STANDARD) {
        standard_leave(d, index);
    } else {
        placement_leave(d, index);
    }
}

INLINE uint64_t newest_tie(tch_dispatcher *d, uint32_t index) {
    d->clock++;
    return UNLIKELY(handler_at(d, index)->node) ? d->router->tie(d, index) : UINT64_MAX - d->clock;
}

INLINE void take_effect(tch_dispatcher *d, uint32_t index, bool standard) {
    handler *added = handler_at(d, index);
    added->tie = newest_tie(d, index);
    if (!standard) {
        added->since = d->clock;
    }
    enter_dispatch(d, index, standard);
}

#endif
