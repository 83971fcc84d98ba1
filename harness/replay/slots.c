#include "replay/slots.h"

#include <stdlib.h>

enum { UNNAMED = 0, SLOT_ZERO = 1 };

/* How far a finger may move between two reports. Units are unknown, so its place is the scale. */
enum { REACH_DIVISOR = 32, LEAST_REACH = 16 };

static bool is_occupied(const slot *one) {
    return one->state == SLOT_JOINED || one->state == SLOT_TRACKED;
}

static bool has_tracking_id(const slot *one, int32_t id) {
    return one->state == SLOT_TRACKED && one->tracking_id == id;
}

/* Whether the current slot, of which nothing is known yet, is surely the one that had no name. */
static bool continues_unnamed(const slots *all, evdev_event event) {
    const slot *unnamed = &all->items[UNNAMED];
    bool is_id = event.code == ABS_MT_TRACKING_ID;
    if (!is_occupied(unnamed)) {
        return is_id && event.value >= 0 && all->current == SLOT_ZERO &&
               all->first_named != SLOT_ZERO;
    }
    if (is_id && event.value >= 0) {
        return has_tracking_id(unnamed, event.value);
    }
    if (all->current == all->first_named) { /* it was turned to, unless the file is edited */
        return is_id && all->current == SLOT_ZERO && unnamed->state == SLOT_TRACKED;
    }
    return is_id || !all->mid_gesture;
}

static void set_tracking_id(slot *one, int32_t id) {
    one->state = id < 0 ? SLOT_EMPTY : SLOT_TRACKED;
    one->tracking_id = id;
    one->released = false;
    one->finger.key = 0;
    one->finger.joined = false;
}

static bool select_slot(slots *all, int32_t number) {
    if (number < 0 || number >= EVDEV_MAX_SLOTS) {
        return false;
    }
    all->current = (uint32_t)number + 1;
    if (!all->first_named) {
        all->first_named = all->current;
    }
    if (all->current > all->last_named) {
        all->last_named = all->current;
    }
    return true;
}

bool slots_take(slots *all, evdev_event event) {
    if (event.code == ABS_MT_SLOT) {
        return select_slot(all, event.value);
    }
    slot *one = &all->items[all->current];
    if (one->state == SLOT_UNSEEN && all->current != UNNAMED && continues_unnamed(all, event)) {
        *one = all->items[UNNAMED];
        all->items[UNNAMED] = (slot){0};
    }
    if (event.code == ABS_MT_TRACKING_ID && !has_tracking_id(one, event.value)) {
        set_tracking_id(one, event.value);
        all->id_changed = true;
    } else if (event.code == ABS_MT_DISTANCE) {
        one->distant = event.value > 0;
    } else if (event.code == ABS_MT_POSITION_X || event.code == ABS_MT_POSITION_Y) {
        position_set(&one->finger.at, event.code == ABS_MT_POSITION_X, event.value);
        if (one->state == SLOT_UNSEEN) {
            one->state = SLOT_JOINED;
            one->finger.joined = all->mid_gesture = true;
        }
    }
    return true;
}

/* Some drivers keep a tracking id, or send none, and lift and land by BTN_TOUCH alone. */
static void follow_button(const slots *all, slot *one, button_state touch) {
    if (touch == BUTTON_DOWN) {
        one->released = one->released && all->id_changed && one != &all->items[all->current];
        one->finger.joined = false;
    } else if (!all->id_changed) {
        one->released = true;
    } else if (one->state == SLOT_JOINED) {
        one->state = SLOT_EMPTY;
    }
}

static int64_t separation(const position *known, const position *partial) {
    return (partial->has_x ? llabs((int64_t)known->x - partial->x) : 0) +
           (partial->has_y ? llabs((int64_t)known->y - partial->y) : 0);
}

/* Among several fingers that were already down, only its place tells which had no name. */
static void find_unnamed_by_place(slots *all) {
    slot *unnamed = &all->items[UNNAMED];
    const position *last = &unnamed->finger.at;
    int64_t reach = (llabs(last->x) + llabs(last->y)) / REACH_DIVISOR + LEAST_REACH;
    slot *nearest = NULL;
    bool others_down = false;
    for (slot *one = &all->items[SLOT_ZERO]; one <= &all->items[all->last_named]; one++) {
        others_down |= is_occupied(one);
        if (one->state == SLOT_JOINED && !one->finger.key &&
            separation(last, &one->finger.at) < reach) {
            reach = separation(last, &one->finger.at);
            nearest = one;
        }
    }
    if (nearest) {
        position now = nearest->finger.at;
        *nearest = *unnamed;
        nearest->finger.at.x = now.has_x ? now.x : last->x;
        nearest->finger.at.y = now.has_y ? now.y : last->y;
    }
    /* If it is never found, it lifts with the last of the others, so that it cannot stick. */
    if (nearest || (all->id_changed && !others_down)) {
        *unnamed = (slot){0};
    }
}

static bool is_down(const slot *one) {
    bool present = one->state == SLOT_TRACKED ||
                   (one->state == SLOT_JOINED && position_known(&one->finger.at));
    return present && !one->distant && !one->released;
}

void slots_end_frame(slots *all, device_common *common, finger_list *down) {
    const slot *unnamed = &all->items[UNNAMED];
    if (all->mid_gesture && all->first_named && is_occupied(unnamed) &&
        position_known(&unnamed->finger.at)) {
        find_unnamed_by_place(all);
    }
    down->count = 0;
    for (uint32_t i = 0; i <= all->last_named; i++) {
        slot *one = &all->items[i];
        if (common->touch_changed) {
            follow_button(all, one, common->touch);
        }
        if (!is_down(one)) {
            one->finger.key = 0;
            continue;
        }
        if (!one->finger.key) {
            one->finger.key = ++common->last_key;
        }
        down->items[down->count++] = one->finger;
    }
    all->id_changed = false;
}

void slots_adopt(slots *all, const finger *pointer) {
    if (!all->first_named && all->items[UNNAMED].state == SLOT_UNSEEN) {
        all->items[UNNAMED] = (slot){.state = SLOT_JOINED, .finger = *pointer};
    }
}

void slots_forget(slots *all) {
    for (uint32_t i = 0; i <= all->last_named; i++) {
        all->items[i] = (slot){0};
    }
    all->current = all->first_named = all->last_named = UNNAMED;
    all->id_changed = all->mid_gesture = false;
}
