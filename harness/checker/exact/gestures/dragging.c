/* Gestures that run: the rules `pan` and `pinch`. */
#include "checker/exact/gestures/contests.h"

void take_fingers(model *c, handler *winner, uint64_t slots) {
    tch_phase phase = is_running(c, winner) ? TCH_MOVED : TCH_BEGAN;
    EACH_CONTEST(t, c) {
        if (slots & slot_bit(t->slot)) {
            rest_end(c, t);
            rob(c, t->slot, winner);
            t->winner = winner;
            t->decided = true;
            t->dragged = winner->gesture.kind != TCH_LONG_PRESS;
            t->stopped_fling = false;
        }
    }
    winner->gesture.coasting = false;
    announce(c, (news){winner, .phase = phase});
}

news give_up_fingers(model *c, handler *h, tch_phase phase) {
    vector sum = {0, 0};
    double count = 0;
    EACH_CONTEST(t, c) {
        if (t->winner == h) {
            sum = (vector){sum.x + t->told.x, sum.y + t->told.y};
            count++;
            t->winner = NULL;
        }
    }
    return (news){h, .phase = phase, .point = {(float)(sum.x / count), (float)(sum.y / count)}};
}

/* Those on `h` that are `owner`'s; for NULL, those that anyone may still win. */
static uint64_t fingers_on(const model *c, const handler *h, const handler *owner) {
    uint64_t slots = 0;
    EACH_CONTEST(t, c) {
        if (stands_in(t, h) &&
            (owner ? t->winner == owner : !t->decided && !is_defended(c, t->slot, NULL))) {
            slots |= slot_bit(t->slot);
        }
    }
    return slots;
}

bool drag_catch(model *c, contest *t) {
    EACH_CONTEST(other, c) {
        for (size_t i = 0; i < t->line.count; i++) {
            if (t->line.items[i]->gesture.kind == TCH_PINCH && stands_in(other, t->line.items[i])) {
                other->anchor = other->point;
            }
        }
    }
    for (size_t i = 0; i < t->line.count && !is_defended(c, t->slot, NULL); i++) {
        handler *h = t->line.items[i];
        if (h->gesture.kind >= TCH_PAN && (h->gesture.coasting || is_running(c, h))) {
            bool was_running = is_running(c, h);
            take_fingers(c, h, slot_bit(t->slot));
            t->stopped_fling = !was_running;
            return true;
        }
    }
    return false;
}

static bool is_beyond_slop(const model *c, vector v) {
    return squared(v) > c->referee->slop * c->referee->slop;
}

static bool pinch_wins(model *c, const contest *t, handler *pinch) {
    handler *pan = t->winner;
    uint64_t slots = fingers_on(c, pinch, pan);
    vector own = between(t->anchor, t->point);
    bool has_spread = false;
    EACH_CONTEST(other, c) {
        vector theirs = between(other->anchor, other->point);
        has_spread |= (slots & slot_bit(other->slot)) &&
                      is_beyond_slop(c, (vector){own.x - theirs.x, own.y - theirs.y});
    }
    if (!has_spread || !(slots & slot_bit(t->slot))) {
        return false;
    }
    if (pan) {
        announce(c, give_up_fingers(c, pan, TCH_CANCELLED));
    }
    EACH_CONTEST(other, c) {
        other->told = !pan && (slots & slot_bit(other->slot)) ? other->anchor : other->told;
    }
    take_fingers(c, pinch, slots);
    return true;
}

static double along_squared(const handler *pan, vector v) {
    if (pan->gesture.kind == TCH_PAN) {
        return squared(v);
    }
    bool is_x = pan->gesture.kind == TCH_PAN_X;
    vector axis = to_screen(pan, (vector){is_x, !is_x});
    double product = v.x * axis.x + v.y * axis.y;
    return product * product / squared(axis);
}

static bool goes_along(const handler *pan, vector v) {
    return 2 * along_squared(pan, v) >= squared(v);
}

static handler *first_pan_along(const contest *t, size_t from, vector v) {
    for (size_t i = from; i < t->line.count; i++) {
        if (is_a_pan(t->line.items[i]) && goes_along(t->line.items[i], v)) {
            return t->line.items[i];
        }
    }
    return NULL;
}

static void leave_the_slop(model *c, contest *t) {
    vector travel = between(t->start, t->point);
    const handler *favourite = first_pan_along(t, 0, travel);
    rest_end(c, t);
    if (is_defended(c, t->slot, NULL)) {
        t->told = t->anchor = t->point;
        return;
    }
    for (size_t i = 0; i < t->line.count; i++) {
        handler *h = t->line.items[i];
        if ((favourite ? h == favourite : is_a_pan(h)) &&
            along_squared(h, travel) > c->referee->slop * c->referee->slop) {
            take_fingers(c, h, fingers_on(c, h, NULL));
            return;
        }
    }
}

/* The pan that a finger which stopped a fling goes to as it leaves the slop, or NULL. */
static handler *pan_after_fling(const model *c, contest *t) {
    vector travel = between(t->start, t->point);
    if (!t->winner || !t->stopped_fling || !is_beyond_slop(c, travel)) {
        return NULL;
    }
    t->stopped_fling = false;
    bool is_alone = fingers_on(c, t->winner, t->winner) == slot_bit(t->slot);
    return is_alone && !goes_along(t->winner, travel) ? first_pan_along(t, 0, travel) : NULL;
}

void drag_move(model *c, contest *t) {
    for (size_t i = 0; i < t->line.count && (!t->winner || is_a_pan(t->winner)); i++) {
        if (t->line.items[i]->gesture.kind == TCH_PINCH && pinch_wins(c, t, t->line.items[i])) {
            return;
        }
    }
    handler *heir = pan_after_fling(c, t);
    if (heir) {
        announce(c, give_up_fingers(c, t->winner, TCH_ENDED));
        t->told = t->start;
        take_fingers(c, heir, slot_bit(t->slot));
    } else if (t->winner) {
        announce(c, (news){t->winner, .phase = TCH_MOVED});
    } else if (!t->decided && t->line.count && is_beyond_slop(c, between(t->start, t->point))) {
        leave_the_slop(c, t);
    }
}

void drag_lift(model *c, contest *t) {
    handler *h = t->winner;
    EACH_CONTEST(own, c) {
        if (own->winner == h && own->last_moved > h->gesture.last_moved) {
            h->gesture.last_moved = own->last_moved;
        }
    }
    t->winner = NULL;
    if (!is_running(c, h)) {
        /* Its velocity may date from an earlier lift, by up to a pause. */
        bool may_fling = h->gesture.kind != TCH_LONG_PRESS &&
                         (c->referee->time < h->gesture.last_moved ||
                          c->referee->time - h->gesture.last_moved < 2 * c->referee->pause);
        announce(c, (news){h, .may_fling = may_fling, .phase = TCH_ENDED, .point = t->point});
    }
}

handler *heir_of_caller(model *c, tch_point unused, tch_point *rest) {
    const handler *giver = c->expected.handler;
    if (c->expected.type != GESTURE_CALLBACK || c->expected.hook > TCH_MOVED || giver->removed ||
        !is_a_pan(giver)) {
        return NULL;
    }
    vector x = to_screen(giver, (vector){1, 0}), y = to_screen(giver, (vector){0, 1});
    *rest = (tch_point){(float)(x.x * unused.x + y.x * unused.y),
                        (float)(x.y * unused.x + y.y * unused.y)};
    EACH_CONTEST(t, c) {
        if (t->winner == giver && point_is_finite(*rest) && (rest->x != 0 || rest->y != 0)) {
            return first_pan_along(t, place_of(t, giver) + 1, (vector){rest->x, rest->y});
        }
    }
    return NULL;
}

void hand_on(model *c, tch_point unused) {
    tch_point rest = {0, 0};
    handler *giver = c->expected.handler, *heir = heir_of_caller(c, unused, &rest);
    uint64_t slots = fingers_on(c, heir, giver);
    announce(c, give_up_fingers(c, giver, TCH_ENDED));
    EACH_CONTEST(t, c) {
        vector back = between(rest, t->point);
        tch_point from = {(float)back.x, (float)back.y};
        if (slots & slot_bit(t->slot)) {
            t->told = point_is_finite(from) ? from : (tch_point){0, 0};
        }
    }
    take_fingers(c, heir, slots);
}
