/* Gestures that own their fingers for a while: pans, pinches and long presses. All of these decide,
 * and leave notices. */
#ifndef TCHI_DRAGS_H
#define TCHI_DRAGS_H

#include "arena.h"

void tchi_win(arena *a, recogniser *winner, uint64_t slots);

/* Each returns whether a gesture has taken the finger. */
bool tchi_try_to_catch(arena *a, contest *landed);
bool tchi_try_pinches(arena *a, contest *moved);
/* For a finger that is `caught`, and whose catcher is still its winner. */
bool tchi_try_to_escape(arena *a, contest *caught);

/* For an undecided finger that is `travel` from its start, which is more than the slop. */
void tchi_try_pans(arena *a, contest *moved, fine_point travel);

void tchi_lift_from_winner(arena *a, contest *lifted);

/* Its fingers are nobody's from now on. Returns the notice of that, which it does not post. */
notice tchi_disown(arena *a, recogniser *running, tch_phase phase);

#endif
