/* Where targeted handlers are kept. A new or changed one joins the scanned list, which costs
 * nothing and cannot fail. Each began event sweeps part of that list, and moves the handlers that
 * have stayed still since the last pass into the index. So what keeps moving is never indexed, and
 * no single touch pays for indexing everything. Handlers without bounds are indexed at once, memory
 * allowing, since a scan would find them all and have to sort them. */
#ifndef TCH_PLACEMENT_H
#define TCH_PLACEMENT_H

#include "state.h"

#include <float.h>

/* Indexing a handler is a waste if it leaves soon. In a scene of fewer boxes than this, each leaver
 * pauses the sweep for as long as it takes to scan that many, so a restless one is just scanned. */
enum { LEAVER_DEBT = 320 };

void tch_placement_sweep(tch_dispatcher *d);
bool tch_placement_list_unbounded(tch_dispatcher *d, uint32_t index);
void tch_placement_unindex(tch_dispatcher *d, uint32_t index);

/* Tries to pack the unbounded handlers' began callbacks. Not during an offer. */
void tch_placement_pack(tch_dispatcher *d);
void tch_placement_free(tch_dispatcher *d);

INLINE bool is_scanned(uint32_t where) {
    return where <= PLACE_SCANNED_STILL;
}

INLINE bool is_unbounded(const box *bounds) {
    return bounds->edge[0] < -FLT_MAX;
}

INLINE void placement_enter(tch_dispatcher *d, uint32_t index) {
    if (is_unbounded(&d->table.boxes[index]) && tch_placement_list_unbounded(d, index)) {
        d->table.tags[index].place = PLACE_EVERYWHERE;
        return;
    }
    handler_at(d, index)->position = d->scanned_count;
    d->table.scanned[d->scanned_count++] = index;
    d->table.tags[index].place = PLACE_SCANNED_FRESH;
}

INLINE void placement_unscan(tch_dispatcher *d, uint32_t index) {
    uint32_t position = handler_at(d, index)->position;
    uint32_t last = d->table.scanned[--d->scanned_count];
    d->table.scanned[position] = last;
    handler_at(d, last)->position = position;
}

/* Must come before any change to the handler's key or box. */
INLINE void placement_leave(tch_dispatcher *d, uint32_t index) {
    d->sweep_debt += LEAVER_DEBT;
    if (is_scanned(d->table.tags[index].place)) {
        placement_unscan(d, index);
    } else {
        tch_placement_unindex(d, index);
    }
}

#endif
