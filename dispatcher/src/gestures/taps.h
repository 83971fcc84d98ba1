/* Fingers at rest: taps, double taps, and the roles that lead to them and to long presses. */
#ifndef TCHI_TAPS_H
#define TCHI_TAPS_H

#include "arena.h"

/* These decide, and leave notices. */
void tchi_cast_roles(arena *a, contest *landed);
void tchi_drop_role(arena *a, contest *touch, tch_gesture_kind role);
void tchi_drop_roles(arena *a, contest *touch);
void tchi_lift_at_rest(arena *a, contest *lifted);
/* No second tap has come. */
void tchi_free_first_tap(arena *a, first_tap *waiting);

/* Takes a recogniser out of the first taps that wait, and leaves no notice. If `only_second` is not
 * NULL, it only stops being the double tap of the first tap which that finger follows. */
void tchi_forget_first_taps(arena *a, const recogniser *of, const contest *only_second);

INLINE bool has_roles(const contest *touch) {
    return touch->roles[TCH_TAP] || touch->roles[TCH_DOUBLE_TAP] || touch->roles[TCH_LONG_PRESS];
}

#endif
