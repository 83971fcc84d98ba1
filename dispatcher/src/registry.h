/* The life of a registration: add, remove and release. */
#ifndef TCH_REGISTRY_H
#define TCH_REGISTRY_H

#include "state.h"

/* Applies the deferred changes, frees removed handlers and runs release hooks. */
void tch_settle(tch_dispatcher *d);

INLINE void end_event(tch_dispatcher *d) {
    if (UNLIKELY(d->chores & CHORE_SETTLE)) {
        tch_settle(d);
    }
}

#endif
