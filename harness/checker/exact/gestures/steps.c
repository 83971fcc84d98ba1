/* The place of gestures in an event: timers, moves and lifts before its handlers, and landings
 * after them. Each step is told before the next is taken. */
#include "checker/exact/gestures/contests.h"

static bool expect_press(model *c, handler *h) {
    bool is_pressed = false;
    EACH_CONTEST(t, c) {
        is_pressed |= t->role[TCH_TAP] == h;
    }
    if (!h->gesture.shows_presses || is_pressed == h->gesture.shown_pressed) {
        return false;
    }
    h->gesture.shown_pressed = is_pressed;
    c->expected = (expectation){.type = GESTURE_CALLBACK,
                                .cause = RULE_TAP,
                                .handler = h,
                                .delegate = h->delegate,
                                .hook = is_pressed ? HOOK_PRESSED : HOOK_UNPRESSED};
    return true;
}

static bool expect_news(model *c) {
    referee *r = c->referee;
    while (r->news_told < r->news.count) {
        news next = r->news.items[r->news_told++];
        if (!next.to->registered || next.to->registration != next.registration) {
            continue;
        }
        if (!next.of_press && next.phase >= TCH_ENDED) {
            expect_end(c, next, r->time);
            return true;
        }
        if (next.of_press ? expect_press(c, next.to) : expect_motion(c, next.to, next.phase)) {
            return true;
        }
    }
    r->news_told = r->news.count = 0;
    return false;
}

bool gesture_hears(model *c, handler *h, tch_phase phase, uint32_t slot) {
    contest *t = contest_in(c, slot);
    if (phase == TCH_BEGAN) {
        *ARRAY_PUSH(c->touches[slot].claimers) = h;
        h->holds |= slot_bit(slot);
        line_join(t, h);
        return false;
    }
    bool was_pressed = t->role[TCH_TAP] == h;
    h->holds &= ~slot_bit(slot);
    line_leave(c, t, h);
    if (t->winner == h) {
        expect_end(c, give_up_fingers(c, h, TCH_CANCELLED), 0);
        c->expected.cause = RULE_GESTURE_END;
        return true;
    }
    return was_pressed && expect_press(c, h);
}

/* Before the timers. The finger's last sample counts only if another finger has moved since. */
static void take_samples(model *c, contest *t) {
    const referee *r = c->referee;
    const tch_touch *now = &c->touches[t->slot].now;
    size_t later = 0;
    for (size_t left = c->samples.count; left > 0; left--) {
        finger_sample sample = c->samples.items[left - 1];
        if (sample.id == now->id) {
            t->strayed |= (later++ || sample.time < r->event_time) && sample.time < t->deadline &&
                          squared(between(now->start, sample.point)) > r->slop * r->slop;
            t->last_sampled = sample.time > t->last_sampled ? sample.time : t->last_sampled;
        }
    }
    t->has_skipped = later > 1;
}

void gesture_event_start(model *c, tch_phase phase, uint64_t slots, uint64_t time) {
    referee *r = c->referee;
    if (!r) {
        return;
    }
    r->step = STEP_TIMERS;
    r->phase = phase;
    r->slots = slots;
    r->event_time = time;
    for (uint64_t left = slots; left; left &= left - 1) {
        take_samples(c, contest_in(c, first_slot(left)));
    }
    for (; phase == TCH_BEGAN && slots; slots &= slots - 1) {
        contest *t = contest_in(c, first_slot(slots));
        t->start = t->point = t->told = t->anchor = c->touches[t->slot].now.point;
        t->decided = t->dragged = t->strayed = false;
        t->last_sampled = 0;
        t->last_moved = time;
    }
}

static uint64_t take_points(model *c) {
    uint64_t moved = 0;
    for (uint64_t left = c->referee->slots; left; left &= left - 1) {
        contest *t = contest_in(c, first_slot(left));
        if (t->has_skipped || !same_point(t->point, c->touches[t->slot].now.point)) {
            t->point = c->touches[t->slot].now.point;
            t->last_moved = t->last_sampled > c->referee->time ? t->last_sampled : c->referee->time;
            moved |= slot_bit(t->slot);
        }
    }
    return moved;
}

static void take_finger_step(model *c, contest *t) {
    if (c->referee->step == STEP_MOVES) {
        if (t->strayed) {
            rest_end(c, t);
        }
        drag_move(c, t);
    } else if (c->referee->step == STEP_LIFTS) {
        (t->winner ? drag_lift : rest_lift)(c, t);
        t->line.count = 0;
    } else if (t->line.count && !drag_catch(c, t)) {
        rest_begin(c, t);
    }
}

static void take_step(model *c) {
    referee *r = c->referee;
    if (r->step == STEP_TIMERS && next_deadline(c) <= r->event_time &&
        next_deadline(c) != TCH_NEVER) {
        fire_next_timer(c);
    } else if (r->step == STEP_TIMERS) {
        r->time = r->event_time;
        r->step = r->phase == TCH_BEGAN ? STEP_LANDINGS : STEP_MOVES;
        r->slots_left = r->phase == TCH_BEGAN ? r->slots : take_points(c);
    } else if (r->slots_left) {
        take_finger_step(c, contest_in(c, first_slot(r->slots_left)));
        r->slots_left &= r->slots_left - 1;
    } else {
        r->step = r->step == STEP_MOVES && r->phase == TCH_ENDED ? STEP_LIFTS : STEP_NONE;
        r->slots_left = r->step == STEP_LIFTS ? r->slots : 0;
    }
}

static bool expect_until(model *c, step stop) {
    for (;;) {
        if (steal_expect(c) || expect_news(c)) {
            return true;
        }
        if (c->referee->step == STEP_NONE || c->referee->step == stop) {
            return false;
        }
        take_step(c);
    }
}

bool gesture_expect_before(model *c) {
    return expect_until(c, STEP_LANDINGS);
}

bool gesture_expect_after(model *c) {
    return expect_until(c, STEP_NONE);
}
