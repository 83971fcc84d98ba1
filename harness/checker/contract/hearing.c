/* Who may hear a touch, with which points, and what they are owed. A callback is blamed once, on
 * the first thing that is wrong with it. */
#include "calls/table.h"
#include "checker/contract/state.h"

static bool knows_fingers(const contract *c) {
    return (c->traits & TCH_TRAIT_NUMBERED_FINGERS) || !(c->traits & TCH_TRAIT_NO_IDS);
}

static uint64_t key_of(const contract *c, const tch_touch *touch) {
    if (c->traits & (TCH_TRAIT_NUMBERED_FINGERS | TCH_TRAIT_NO_IDS)) {
        return touch->slot;
    }
    return finger_key(c, c->has_pointers ? touch->device : 0, touch->id);
}

/* Whether this round fed the point to the finger. Points mostly come in order, so the search starts
 * where the last one ended. */
static bool was_fed(const contract *c, const finger *f, tch_point point, size_t *position) {
    size_t count = f->named_in == c->round ? f->fed.count : 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = (*position + i) % count;
        if (is_near(c, point, f->fed.items[at])) {
            *position = at;
            return true;
        }
    }
    return false;
}

static bool has_been_at(const contract *c, const finger *f, tch_point point) {
    bool was_resting = f->began_in != c->round || f->reborn;
    return (was_resting && is_near(c, point, f->rest)) || was_fed(c, f, point, &(size_t){0});
}

/* ---- Which finger is meant ---- */

static finger *first_named(const contract *c, bool doubtful) {
    for (size_t i = 0; i < c->named.count; i++) {
        if (c->named.items[i]->doubtful == doubtful) {
            return c->named.items[i];
        }
    }
    return NULL;
}

static bool is_any_doubtful(const contract *c) {
    const finger *f = LIST_FIRST(&c->fingers);
    while (f && !f->doubtful) {
        f = LIST_NEXT(f, among_all);
    }
    return f;
}

/* With no id there is only the point to go by, and fingers that share it cannot be told apart. */
static finger *finger_meant(const contract *c, const tch_touch *touch) {
    if (knows_fingers(c)) {
        return finger_with_id(c, key_of(c, touch));
    }
    finger *found = NULL;
    for (size_t i = 0; i < c->named.count; i++) {
        finger *f = c->named.items[i];
        if (was_fed(c, f, touch->point, &(size_t){0}) ||
            (!f->fed.count && has_been_at(c, f, touch->point))) {
            if (found) {
                found->doubtful = f->doubtful = true;
            }
            found = found ? found : f;
        }
    }
    return found ? found : first_named(c, true);
}

/* A slot may pass to a new finger before the old one's end is heard, so a key can have two holds.
 */
static hold *hold_meant(const contract *c, const member *m, const tch_touch *touch) {
    uint64_t key = key_of(c, touch);
    hold *best = NULL;
    int best_fit = -1;
    hold *h = NULL;
    LIST_FOREACH(h, &m->holds, among_holder) {
        if (h->key == key) {
            int fit = 4 * !h->closed + (h->held->named_in == c->round);
            bool may_be_here =
                !knows_fingers(c) && (h->held->doubtful || has_been_at(c, h->held, touch->point));
            fit += 2 * may_be_here;
            best = fit > best_fit ? h : best;
            best_fit = fit > best_fit ? fit : best_fit;
        }
    }
    return best;
}

/* ---- Began ---- */

/* Whether the finger has a target already, from which each of its events bubbles afresh. */
static bool may_overhear(const contract *c, const member *m, const finger *f) {
    const uint32_t needed = TCH_TRAIT_BUBBLING | TCH_TRAIT_BROADCAST;
    if ((c->traits & needed) != needed || m->kind != KIND_TARGETED || !m->node) {
        return false;
    }
    const hold *h = LIST_FIRST(&f->holds);
    while (h && (h->overheard || h->holder == m || h->holder->kind != KIND_TARGETED)) {
        h = LIST_NEXT(h, among_held);
    }
    return h;
}

static hold *open_hold(contract *c, member *m, finger *f, const tch_touch *touch) {
    hold *h = memory_zeroed(1, sizeof *h);
    *h = (hold){m,
                f,
                key_of(c, touch),
                .swallows = m->swallow && !(m->registered && is_open(c, m->grace)),
                .orphaned = !m->registered,
                .owes_nothing = !m->registered || is_open(c, m->grace),
                .overheard = may_overhear(c, m, f),
                .start = touch->point,
                .last = touch->point,
                .opened_in = c->round,
                .upsets = c->upsets};
    LIST_INSERT_HEAD(&m->holds, h, among_holder);
    LIST_INSERT_HEAD(&f->holds, h, among_held);
    return h;
}

static bool is_being_decided(const contract *c, const hold *h) {
    bool found = false;
    for (size_t i = 0; i < c->callbacks.count; i++) {
        found |= c->callbacks.items[i] == h;
    }
    return found;
}

/* Clears the way for a new hold, and says whether the handler held the finger still. */
static bool drop_earlier_holds(const contract *c, const member *m, const finger *f) {
    bool was_holding = false;
    for (hold *next = NULL, *h = LIST_FIRST(&m->holds); h; h = next) {
        next = LIST_NEXT(h, among_holder);
        if (h->held != f || (f->doubtful && !h->closed && !knows_fingers(c))) {
            continue;
        }
        was_holding |= !h->closed && !h->owes_nothing && (m->phases & 1 << TCH_CANCELLED) &&
                       (!f->reborn || (m->phases & 1 << TCH_ENDED));
        h->closed = true;
        if (!is_being_decided(c, h)) {
            hold_free(h);
        }
    }
    return was_holding;
}

/* The new hold may be filed under the wrong finger, and be forgotten with it. What comes for its
 * slot would then be put down to whichever finger had that slot before. */
static void doubt_earlier_users(const member *m, uint64_t slot) {
    hold *h = NULL;
    LIST_FOREACH(h, &m->holds, among_holder) {
        h->held->doubtful |= h->key == slot;
    }
}

static hold *hear_began(contract *c, member *m, const tch_touch *touch) {
    finger *f = finger_meant(c, touch);
    if (!f && (knows_fingers(c) || !c->named.count)) {
        report(c, RULE_STRAY, m, "heard began at %g,%g of a finger that is not down",
               AT(touch->point));
        m->in_arrears = true;
        c->misoffered_in = c->round;
        return NULL;
    }
    if (!f) {
        report(c, RULE_POINTS, m, "heard began at %g,%g, where no finger began", AT(touch->point));
        f = first_named(c, false);
        f->doubtful = true;
    }
    bool was_holding = drop_earlier_holds(c, m, f);
    if (f->doubtful && !knows_fingers(c)) {
        doubt_earlier_users(m, key_of(c, touch));
    }
    if (f->doubtful) {
        judge_offer(c, m, f, (tch_point){NAN, NAN});
    } else if (was_holding) {
        report(c, RULE_PAIRED, m, "heard began at %g,%g of a touch that it holds already",
               AT(touch->point));
    } else if (!has_been_at(c, f, touch->point)) {
        report(c, RULE_POINTS, m, "heard began at %g,%g, but the finger is at %g,%g",
               AT(touch->point), AT(latest_point(c, f)));
        f->doubtful = true;
    } else {
        judge_offer(c, m, f, touch->point);
    }
    return open_hold(c, m, f, touch);
}

/* ---- The later phases ---- */

/* Nothing has happened that any design would answer with a cancel. */
static bool is_plain_tap(const contract *c, const hold *h) {
    return h->held->lifts == 1 << TCH_ENDED && !h->held->has_moved && c->finger_count == 1 &&
           h->upsets == c->upsets;
}

static bool judge_phase(contract *c, const hold *h, tch_phase phase, tch_point point) {
    uint8_t lifts = h->held->named_in == c->round ? h->held->lifts : 0;
    /* Nothing but a want of room explains this: the handler is alone, and no finger has moved. */
    if (phase == TCH_CANCELLED && !lifts && !h->closed &&
        h->holder->delegate == c->probe.delegate) {
        report(c, RULE_FINGERS, h->holder,
               "lost the finger at %g,%g, though only %zu of %u were down", AT(h->start),
               c->finger_count, c->finger_limit);
        return false;
    }
    const char *why = h->closed                      ? "after the touch's end"
                      : phase == TCH_ENDED && !lifts ? "while the finger is still down"
                      : phase == TCH_ENDED && !(lifts & 1 << TCH_ENDED)
                          ? "for a finger that was cancelled"
                      : phase == TCH_CANCELLED && lifts && is_plain_tap(c, h) ? "for a plain tap"
                                                                              : NULL;
    if (why) {
        report(c, RULE_PAIRED, h->holder, "heard %s at %g,%g %s", hook_words[phase], AT(point),
               why);
    }
    return !why;
}

static void judge_points(contract *c, hold *h, tch_phase phase, const tch_touch *touch) {
    const finger *f = h->held;
    const char *word = hook_words[phase];
    bool is_new = !is_near(c, touch->point, h->last);
    if (!was_fed(c, f, touch->point, &h->fed_position) &&
        (phase == TCH_ENDED || (is_new && !has_been_at(c, f, touch->point)))) {
        report(c, RULE_POINTS, h->holder, "heard %s at %g,%g, but the finger is at %g,%g", word,
               AT(touch->point), AT(latest_point(c, f)));
        h->caught_up_in = c->round;
    } else if (c->traits & TCH_TRAIT_NO_HISTORY) {
        return;
    } else if (!is_near(c, touch->start, h->start) && !is_near(c, touch->start, f->start) &&
               (h->holder->phases & 1 << TCH_BEGAN)) {
        report(c, RULE_POINTS, h->holder,
               "heard %s with the start %g,%g, but the touch began at %g,%g", word,
               AT(touch->start), AT(h->start));
    } else if (phase == TCH_MOVED && is_new && !is_near(c, touch->previous, h->last) &&
               c->off_in < h->opened_in &&
               (c->nested_in == c->round ? !has_been_at(c, f, touch->previous)
                                         : !is_near(c, touch->previous, f->rest))) {
        report(c, RULE_POINTS, h->holder, "heard moved from %g,%g, but the finger was at %g,%g",
               AT(touch->previous), AT(f->rest));
    }
}

static void hear_unheld(contract *c, member *m, tch_phase phase, const tch_touch *touch) {
    finger *f = finger_meant(c, touch);
    bool may_have_begun = !(m->phases & 1 << TCH_BEGAN) && (f || !knows_fingers(c));
    bool is_free = knows_fingers(c) ? f && f->doubtful : is_any_doubtful(c);
    if (!may_have_begun && !is_free && !m->in_arrears) {
        report(c, RULE_STRAY, m, "heard %s at %g,%g of a touch that it did not %s",
               hook_words[phase], AT(touch->point),
               m->kind == KIND_TARGETED ? "take" : "hear begin");
    }
}

static bool had_to_miss(const contract *c, const member *m, const finger *f) {
    if (m->kind == KIND_TARGETED) {
        return may_overhear(c, m, f) && c->reshaped_in >= f->began_in;
    }
    return !f->was_swallowed && (m->changed_in >= f->began_in || c->off_in >= f->began_in);
}

/* A handler that gets a broadcast may tune in to a touch whose began it had to miss.
 * From then on it holds that touch like any other. */
static hold *tune_in(contract *c, member *m, hold *h, const tch_touch *touch) {
    /* Input from a callback may have passed the slot on to the finger of `h`. */
    bool is_sure = h && (knows_fingers(c) || c->nested_in != c->round);
    finger *f = is_sure ? h->held : finger_meant(c, touch);
    bool heard_it = h && h->held == f && !(h->closed && f->reborn);
    if (f && !heard_it && had_to_miss(c, m, f)) {
        return f->doubtful ? NULL : open_hold(c, m, f, touch);
    }
    if (h && (m->kind == KIND_STANDARD || h->overheard)) {
        h->orphaned &= !m->registered;
    }
    return h;
}

static void report_removed(contract *c, const member *m, unsigned hook, tch_point point) {
    report(c, m->destroyed ? RULE_DESTROYED : RULE_REMOVED, m, "heard %s at %g,%g after %s%s",
           hook_words[hook], AT(point), m->destroyed ? "its node was destroyed" : "its removal",
           m->registered ? ", for a touch that it took before" : "");
    c->misoffered_in = c->round;
}

bool judge_presence(contract *c, const member *m, unsigned hook, tch_point point) {
    bool is_present = m->registered || is_open(c, m->grace);
    if (!is_present) {
        report_removed(c, m, hook, point);
    }
    return is_present;
}

hold *judge_hearing(contract *c, member *m, tch_phase phase, const tch_touch *touch) {
    if (!judge_presence(c, m, phase, touch->point)) {
        return NULL;
    }
    if (phase == TCH_BEGAN) {
        return hear_began(c, m, touch);
    }
    hold *h = hold_meant(c, m, touch);
    if ((c->traits & TCH_TRAIT_BROADCAST) && (m->phases & 1 << TCH_BEGAN)) {
        h = tune_in(c, m, h, touch);
    }
    if (!h || (h->closed && !knows_fingers(c) && first_named(c, true))) {
        hear_unheld(c, m, phase, touch);
        return NULL;
    }
    bool is_sure = knows_fingers(c) || !h->held->doubtful; /* that it is this hold's touch */
    if (h->orphaned && is_sure && !is_open(c, m->grace) && (m->phases & 1 << TCH_BEGAN)) {
        report_removed(c, m, phase, touch->point);
    } else if (!h->held->doubtful && !h->orphaned && judge_phase(c, h, phase, touch->point)) {
        judge_points(c, h, phase, touch);
    }
    /* After an end that came too soon, the true one is no further fault. */
    bool too_soon = phase == TCH_ENDED && h->held->down && !h->held->reborn;
    h->closed |= phase > TCH_MOVED && !too_soon;
    h->owes_nothing |= too_soon;
    h->last = touch->point;
    h->heard_in = c->round;
    h->caught_up_in =
        is_near(c, touch->point, latest_point(c, h->held)) ? c->round : h->caught_up_in;
    return NULL;
}

/* ---- At the end of a round ---- */

static void judge_debt(contract *c, hold *h) {
    const finger *f = h->held;
    member *m = h->holder;
    tch_point point = latest_point(c, f);
    if (!f->down || (f->reborn && h->opened_in != c->round)) {
        if ((m->phases & f->lifts) == f->lifts) {
            report(c, RULE_PAIRED, m,
                   "took the touch that began at %g,%g, but heard no end when it was %s",
                   AT(h->start), f->lifts & 1 << TCH_ENDED ? "lifted" : "cancelled");
            m->in_arrears = true;
        }
        h->closed = true;
    } else if (f->reborn) {
        /* It may have had an earlier life's end, with no callback to show it. */
        h->owes_nothing = (m->phases & f->lifts) != f->lifts;
    } else if ((m->phases & 1 << TCH_MOVED) && h->opened_in != c->round && c->off_in != c->round &&
               h->caught_up_in != c->round && !is_near(c, point, f->rest)) {
        if (h->heard_in == c->round && c->nested_in != c->round) {
            report(c, RULE_POINTS, m, "heard moved at %g,%g, but the finger is at %g,%g",
                   AT(h->last), AT(point));
        } else {
            report(c, RULE_PAIRED, m,
                   "holds the touch that began at %g,%g, but did not hear it move to %g,%g",
                   AT(h->start), AT(point));
        }
    }
}

void judge_debts(contract *c, const finger *f) {
    hold *h = NULL;
    LIST_FOREACH(h, &f->holds, among_held) {
        /* With no callback for it, a cancel may have come unseen, as when the finger slid off. */
        bool may_be_over = !(h->holder->phases & 1 << TCH_CANCELLED) &&
                           (h->upsets != c->upsets || c->off_in >= h->opened_in || f->has_moved);
        bool may_be_cut_off = h->overheard && c->reshaped_in >= h->opened_in;
        if (!h->closed && !h->owes_nothing && !may_be_over && !may_be_cut_off) {
            judge_debt(c, h);
        }
    }
}
