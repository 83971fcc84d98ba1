/* The arena's part in each event: see dispatch/referee.h. */
#ifndef TCHI_FOLLOW_H
#define TCHI_FOLLOW_H

#include "arena.h"

void tchi_before_event(tch_dispatcher *d, tch_phase phase, uint64_t slots);
void tchi_after_began(tch_dispatcher *d, uint64_t slots);
void tchi_deliver_move(tch_dispatcher *d, finger *held);
tch_status tchi_follow_one(tch_dispatcher *d, const tch_contact *contact, uint64_t time);

/* Starts to follow touches from where they are. */
void tchi_open_contests(arena *a, uint64_t slots);

#endif
