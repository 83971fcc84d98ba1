/* The seam through which gestures/ takes part in events. A dispatcher has a referee, and
 * GATE_TIMED, from the first call that needs them, so that other programs neither link nor run that
 * part. */
#ifndef TCHI_REFEREE_H
#define TCHI_REFEREE_H

#include "state.h"

typedef struct referee {
    /* The touches of a began, moved or ended event are up to date, and no handler has heard it. */
    void (*before_event)(tch_dispatcher *d, tch_phase phase, uint64_t slots);
    void (*after_began)(tch_dispatcher *d, uint64_t slots);

    /* Short ways, which the small build lacks. The first is the rest of a moved event of one
     * sample, once the watchers have heard it. */
    void (*deliver_move)(tch_dispatcher *d, finger *held);
    /* tch_input for one moved contact, when the gate has GATE_TIMED alone. */
    tch_status (*move_one)(tch_dispatcher *d, const tch_contact *contact, uint64_t time);

    /* These make no callback. The first is for a recogniser that is being removed. The others stop
     * the timers that outlive touches: of one recogniser or (NULL) of all, and of those shut out.
     */
    void (*withdraw)(tch_dispatcher *d, const handler *removed);
    void (*stop_timers)(tch_dispatcher *d, const handler *of);
    void (*sweep_timers)(tch_dispatcher *d);

    size_t bytes; /* of the block that starts with this */
} referee;

#endif
