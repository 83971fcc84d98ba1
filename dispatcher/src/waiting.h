/* Input that callbacks feed. It waits, so that callbacks never nest. */
#ifndef TCH_WAITING_H
#define TCH_WAITING_H

#include "registry.h"

tch_status tch_wait_input(tch_dispatcher *d, tch_phase phase, const tch_contact *contacts,
                          size_t count, uint64_t time);
void tch_finish_chores(tch_dispatcher *d);
void tch_waiting_free(tch_dispatcher *d);

/* Ends the last event of an outermost call, and runs what waits. */
INLINE void end_call(tch_dispatcher *d) {
    if (UNLIKELY(d->chores)) {
        tch_finish_chores(d);
    }
    d->gate &= ~(uint32_t)GATE_BUSY;
}

#endif
