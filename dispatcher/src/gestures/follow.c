#include "follow.h"

#include "../dispatch/events.h"
#include "../dispatch/turns.h"
#include "drags.h"
#include "lineups.h"
#include "notices.h"
#include "taps.h"
#include "timers.h"

/* ---- Landing ---- */

void tchi_open_contests(arena *a, uint64_t slots) {
    for (; slots; slots &= slots - 1) {
        contest *touch = first_of(a, slots);
        const tch_touch *now = &finger_of(a, touch)->touch;
        touch->point = touch->told = touch->anchor = now->point;
        touch->decided = touch->dragged = touch->caught = touch->strayed = touch->uncontested =
            false;
        history_start(&touch->past, &a->beat, (tch_sample){now->point, now->time});
    }
}

void tchi_after_began(tch_dispatcher *d, uint64_t slots) {
    arena *a = arena_of(d);
    for (; slots; slots &= slots - 1) {
        contest *landed = first_of(a, slots);
        a->time = finger_of(a, landed)->touch.time;
        landed->uncontested = finger_of(a, landed)->claim_count == landed->length;
        if (landed->length > 0 && !tchi_try_to_catch(a, landed)) {
            tchi_cast_roles(a, landed);
        }
        tell_if_any(a);
    }
}

/* ---- Moving ---- */

static bool strays_in_time(const arena *a, const contest *touch, tch_point start,
                           tch_sample sample) {
    return sample.time < touch->deadline && is_longer(way(start, sample.point), a->slop);
}

/* Before the timers fire, since these samples may be older than a deadline. So may the last one,
 * if another finger of a coalesced event has moved later, at `time`. */
static void take_skipped(arena *a, contest *touch, const tch_touch *now, uint64_t time) {
    tch_point last = touch->point;
    for (uint32_t at = 0; at < now->skipped_count; last = now->skipped[at++].point) {
        tch_sample sample = now->skipped[at];
        if (!same_point(sample.point, last)) {
            history_add(&touch->past, &a->beat, sample);
        }
        touch->strayed |= strays_in_time(a, touch, now->start, sample);
    }
    if (now->time < time) {
        touch->strayed |= strays_in_time(a, touch, now->start, (tch_sample){now->point, now->time});
    }
}

/* Returns whether the finger has moved. */
static bool take_point(arena *a, contest *touch, const tch_touch *now) {
    tch_point last = now->skipped_count ? now->skipped[now->skipped_count - 1].point : touch->point;
    bool is_new = !same_point(now->point, last);
    if (is_new) {
        history_add(&touch->past, &a->beat, (tch_sample){now->point, now->time});
    }
    touch->point = now->point;
    return is_new || now->skipped_count;
}

INLINE void decide_if_strayed(arena *a, contest *moved, tch_point start) {
    if (is_longer(way(start, moved->point), a->slop) && !moved->decided && moved->length) {
        if (has_roles(moved)) {
            tchi_drop_roles(a, moved);
        }
        tchi_try_pans(a, moved, way(start, moved->point));
    }
}

/* All fingers have their points before any is judged, so a pinch sees an event whole. */
static void follow_moves(arena *a, uint64_t slots) {
    const tch_dispatcher *d = a->dispatcher;
    uint64_t moved = 0;
    for (uint64_t left = slots; left; left &= left - 1) {
        uint32_t slot = lowest_bit(left);
        moved |= take_point(a, &a->contests[slot], &d->fingers[slot].touch) ? bit(slot) : 0;
    }
    while (moved) {
        contest *touch = first_of(a, moved);
        moved &= moved - 1;
        if (touch->strayed) {
            tchi_drop_roles(a, touch);
        }
        if (!tchi_try_pinches(a, touch)) {
            if (!touch->winner) {
                decide_if_strayed(a, touch, finger_of(a, touch)->touch.start);
            } else if (!touch->caught || !tchi_try_to_escape(a, touch)) {
                tchi_tell_motion(a, touch->winner, TCH_MOVED);
            }
        }
        tell_if_any(a);
        if (touch->winner && touch->winner->kind == TCH_PINCH) {
            moved &= ~touch->winner->owned; /* it has heard of them all, and gives way to nobody */
        }
    }
}

/* What follow_moves comes to when no other finger is down, and this one is not `caught`. */
INLINE void follow_lone_move(arena *a, contest *moved, const tch_touch *now) {
    moved->point = now->point;
    history_add(&moved->past, &a->beat, (tch_sample){now->point, now->time});
    a->time = now->time;
    recogniser *winner = moved->winner;
    if (winner) {
        tch_gesture gesture;
        look_into(a, winner);
        describe(a, winner, TCH_MOVED, fine(moved->point), way(moved->told, moved->point),
                 &gesture);
        moved->told = moved->point;
        call_moving(a, winner, &gesture);
    } else {
        decide_if_strayed(a, moved, now->start);
    }
    tell_if_any(a);
}

INLINE void deliver_move(tch_dispatcher *d, finger *held, uint64_t slots) {
    arena *a = arena_of(d);
    contest *touch = &a->contests[held->touch.slot];
    if (UNLIKELY(held->touch.time >= a->quiet_until || d->down != slots || touch->caught)) {
        tchi_before_event(d, TCH_MOVED, slots);
    } else if (LIKELY(!same_point(held->touch.point, touch->point))) {
        follow_lone_move(a, touch, &held->touch);
    }
    if (UNLIKELY(!touch->uncontested)) {
        tell_claimers(d, held, TCH_MOVED);
    }
    finish_update(d, TCH_MOVED, slots);
}

void tchi_deliver_move(tch_dispatcher *d, finger *held) {
    deliver_move(d, held, bit(held->touch.slot));
}

tch_status tchi_follow_one(tch_dispatcher *d, const tch_contact *contact, uint64_t time) {
    uint64_t seen = 0;
    finger *held = take_update(d, &d->view, TCH_MOVED, contact, time, d->down, &seen);
    if (LIKELY(held)) {
        d->gate = GATE_TIMED | GATE_BUSY;
        deliver_move(d, held, seen);
        end_call(d);
    }
    return TCH_OK;
}

/* ---- Any event ---- */

static void follow_lifts(arena *a, uint64_t slots, uint64_t time) {
    for (; slots; slots &= slots - 1) {
        contest *lifted = first_of(a, slots);
        a->time = time;
        if (lifted->winner) {
            tchi_lift_from_winner(a, lifted);
        } else {
            tchi_lift_at_rest(a, lifted);
        }
        tchi_clear_line(a, lifted);
        tell_if_any(a);
    }
}

void tchi_before_event(tch_dispatcher *d, tch_phase phase, uint64_t slots) {
    arena *a = arena_of(d);
    uint64_t time = 0;
    for (uint64_t left = slots; left; left &= left - 1) {
        const tch_touch *now = &d->fingers[lowest_bit(left)].touch;
        time = now->time > time ? now->time : time;
    }
    for (uint64_t left = slots; left; left &= left - 1) {
        take_skipped(a, first_of(a, left), &d->fingers[lowest_bit(left)].touch, time);
    }
    if (phase == TCH_BEGAN) {
        tchi_open_contests(a, slots);
    }
    pass_time(a, time);
    if (phase != TCH_BEGAN) {
        follow_moves(a, slots);
    }
    if (phase == TCH_ENDED) {
        follow_lifts(a, slots, time);
    }
}

/* Watchers hear of an event before the arena does, so a history may lack that event's samples. */
static void add_if_unseen(history *past, const tempo *beat, tch_sample sample) {
    const tch_sample *latest = history_latest(past);
    if (sample.time > latest->time && !same_point(sample.point, latest->point)) {
        history_add(past, beat, sample);
    }
}

tch_point tch_velocity(const tch_touch *touch) {
    const arena *a = arena_of(touch->dispatcher);
    if (!a || tch_is_hover(touch)) {
        return (tch_point){0, 0};
    }
    const tch_touch *held = &a->dispatcher->fingers[touch->slot].touch; /* `touch` may be local */
    if (held->time == held->start_time && same_point(held->point, held->start)) {
        return (tch_point){0, 0}; /* the history may still be that of the slot's last touch */
    }
    history past = a->contests[touch->slot].past;
    for (uint32_t at = 0; at < held->skipped_count; at++) {
        add_if_unseen(&past, &a->beat, held->skipped[at]);
    }
    add_if_unseen(&past, &a->beat, (tch_sample){held->point, held->time});
    uint64_t now = touch->time > a->advanced ? touch->time : a->advanced;
    return finite_or_zero(tchi_history_velocity(&past, &a->beat, now));
}
