#include "drags.h"

#include "../dispatch/holds.h"
#include "notices.h"
#include "taps.h"

/* ---- Winning and losing ---- */

void tchi_win(arena *a, recogniser *winner, uint64_t slots) {
    for (uint64_t left = slots; left; left &= left - 1) {
        contest *won = first_of(a, left);
        tchi_drop_roles(a, won);
        if (!won->decided) {
            take_from_others(a->dispatcher, finger_of(a, won), winner->handler);
        }
        won->winner = winner;
        won->decided = won->uncontested = true;
        won->dragged = winner->kind != TCH_LONG_PRESS;
        won->caught = false;
    }
    post(a, (notice){.to = winner, .phase = winner->owned ? TCH_MOVED : TCH_BEGAN});
    winner->owned |= slots;
    winner->coasting = winner->has_fling = false;
}

notice tchi_disown(arena *a, recogniser *running, tch_phase phase) {
    fine_point sum = {0, 0};
    double share = 1.0 / count_bits(running->owned);
    for (; running->owned; running->owned &= running->owned - 1) {
        contest *lost = first_of(a, running->owned);
        sum = plus(sum, fine(lost->told));
        lost->winner = NULL;
    }
    return (notice){.to = running, .phase = phase, .point = rounded(times(sum, share))};
}

static bool is_free(arena *a, const contest *touch) {
    return !touch->decided && !tchi_is_defended(finger_of(a, touch), NULL);
}

/* The fingers that a recogniser follows and that `owner` has won or, for NULL, that are free. */
static uint64_t fingers_for(arena *a, const recogniser *r, const recogniser *owner) {
    uint64_t slots = owner ? r->following & owner->owned : 0;
    for (uint64_t left = owner ? 0 : r->following; left; left &= left - 1) {
        slots |= is_free(a, first_of(a, left)) ? bit(lowest_bit(left)) : 0;
    }
    return slots;
}

bool tchi_try_to_catch(arena *a, contest *landed) {
    recogniser *catcher = NULL;
    for (uint32_t at = landed->length; at-- > 0;) {
        recogniser *r = landed->line[at];
        for (uint64_t left = r->kind == TCH_PINCH ? r->following : 0; left; left &= left - 1) {
            first_of(a, left)->anchor = first_of(a, left)->point;
        }
        catcher = r->kind >= TCH_PAN && (r->owned || r->coasting) ? r : catcher;
    }
    if (!catcher || !is_free(a, landed)) {
        return false;
    }
    bool was_running = catcher->owned;
    tchi_win(a, catcher, bit(slot_of(a, landed)));
    landed->caught = !was_running;
    return true;
}

/* Fingers that lift together share one velocity, so the end of a pinch is no fling. */
void tchi_lift_from_winner(arena *a, contest *lifted) {
    recogniser *r = lifted->winner;
    if (r->kind != TCH_LONG_PRESS && (!r->has_fling || a->time - r->fling_time >= a->beat.pause)) {
        fine_point sum = {0, 0};
        for (uint64_t left = r->owned; left; left &= left - 1) {
            sum = plus(sum, tchi_history_velocity(&first_of(a, left)->past, &a->beat, a->time));
        }
        r->fling = finite_or_zero(times(sum, 1.0 / count_bits(r->owned)));
        r->fling_time = a->time;
        r->has_fling = true;
    }
    lifted->winner = NULL;
    r->owned &= ~bit(slot_of(a, lifted));
    if (!r->owned) {
        post(a,
             (notice){.to = r, .phase = TCH_ENDED, .point = lifted->point, .velocity = r->fling});
    }
}

/* ---- Pinches ---- */

static bool has_spread(arena *a, const contest *moved, uint64_t slots) {
    for (; slots; slots &= slots - 1) {
        const contest *other = first_of(a, slots);
        if (is_longer(minus(way(moved->anchor, moved->point), way(other->anchor, other->point)),
                      a->slop)) {
            return true;
        }
    }
    return false;
}

bool tchi_try_pinches(arena *a, contest *moved) {
    recogniser *pan = moved->winner;
    for (uint32_t at = 0; at < moved->length && (!pan || is_pan(pan)); at++) {
        recogniser *r = moved->line[at];
        uint64_t slots = r->kind == TCH_PINCH ? fingers_for(a, r, pan) : 0;
        if (!(slots & bit(slot_of(a, moved))) || !has_spread(a, moved, slots)) {
            continue;
        }
        if (pan) {
            post(a, tchi_disown(a, pan, TCH_CANCELLED));
        }
        for (uint64_t left = pan ? 0 : slots; left; left &= left - 1) {
            first_of(a, left)->told = first_of(a, left)->anchor;
        }
        tchi_win(a, r, slots);
        return true;
    }
    return false;
}

/* ---- Pans ---- */

/* The square of how far a vector on the screen goes the way of a pan. */
static double reach_squared(const recogniser *pan, fine_point vector) {
    if (pan->kind == TCH_PAN) {
        return dot(vector, vector);
    }
    frame own = frame_of(pan);
    fine_point axis = pan->kind == TCH_PAN_X ? own.x : own.y;
    return dot(vector, axis) * dot(vector, axis) / dot(axis, axis);
}

/* Whether the vector goes at least as much along the pan's way as across it. */
static bool suits(const recogniser *pan, fine_point vector) {
    return 2 * reach_squared(pan, vector) >= dot(vector, vector);
}

/* The first pan from line[from] on that suits the vector. */
static recogniser *favourite(const contest *touch, uint32_t from, fine_point vector) {
    for (uint32_t at = from; at < touch->length; at++) {
        recogniser *r = touch->line[at];
        if (is_pan(r) && suits(r, vector)) {
            return r;
        }
    }
    return NULL;
}

void tchi_try_pans(arena *a, contest *moved, fine_point travel) {
    if (!is_free(a, moved)) {
        moved->told = moved->anchor = moved->point; /* so that nothing jumps if `hold` is dropped */
        return;
    }
    const recogniser *awaited = favourite(moved, 0, travel);
    for (uint32_t at = 0; at < moved->length; at++) {
        recogniser *r = moved->line[at];
        if (is_pan(r) && (!awaited || r == awaited) &&
            reach_squared(r, travel) > a->slop * a->slop) {
            tchi_win(a, r, fingers_for(a, r, NULL));
            return;
        }
    }
}

bool tchi_try_to_escape(arena *a, contest *caught) {
    tch_point start = finger_of(a, caught)->touch.start;
    fine_point travel = way(start, caught->point);
    if (!is_longer(travel, a->slop)) {
        return false;
    }
    caught->caught = false;
    recogniser *catcher = caught->winner;
    uint64_t slots = bit(slot_of(a, caught));
    recogniser *heir =
        catcher->owned == slots && !suits(catcher, travel) ? favourite(caught, 0, travel) : NULL;
    if (heir) {
        post(a, tchi_disown(a, catcher, TCH_ENDED));
        caught->told = start;
        tchi_win(a, heir, slots);
    }
    return heir;
}

bool tch_hand_on(const tch_gesture *gesture, tch_point unused) {
    CAPTURED(gesture->dispatcher, hand_on(gesture, unused));
    arena *a = arena_of(gesture->dispatcher);
    recogniser *giver = a->moving;
    if (!giver || !giver->owned || !is_pan(giver)) {
        return false;
    }
    frame own = frame_of(giver);
    fine_point rest = fine(finite_or_zero(vector_to_screen(&own, fine(unused))));
    const contest *leader = first_of(a, giver->owned);
    uint32_t place = 0;
    while (leader->line[place] != giver) {
        place++;
    }
    recogniser *heir = is_longer(rest, 0) ? favourite(leader, place + 1, rest) : NULL;
    if (!heir) {
        return false;
    }
    uint64_t slots = fingers_for(a, heir, giver);
    post(a, tchi_disown(a, giver, TCH_ENDED));
    for (uint64_t left = slots; left; left &= left - 1) {
        contest *passed = first_of(a, left);
        passed->told = finite_or_zero(minus(fine(passed->point), rest));
    }
    tchi_win(a, heir, slots);
    return true;
}
