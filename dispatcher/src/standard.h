/* Standard handlers. Any event that reaches them calls them all, so their order is mended then, and
 * adding or removing one is a single store. */
#ifndef TCH_STANDARD_H
#define TCH_STANDARD_H

#include "state.h"

/* Makes room for one more. False if memory ran out. */
bool tch_standard_reserve(tch_dispatcher *d);
void tch_standard_enter(tch_dispatcher *d, uint32_t index);
void tch_standard_free(tch_dispatcher *d);

INLINE void standard_leave(tch_dispatcher *d, uint32_t index) {
    d->standard.order[handler_at(d, index)->position] = NO_HANDLER;
    d->standard.disordered = true;
    d->standard.listeners_known = false;
}

/* Leaves d->standard.order sorted, with no holes. It changes nothing during a walk. */
void tch_standard_sort(tch_dispatcher *d);

/* The standard handlers' part of an event for these touches. */
void tch_standard_begin(tch_dispatcher *d, uint64_t touches);
void tch_standard_tell(tch_dispatcher *d, tch_phase phase, uint64_t touches);

#endif
