#include "replay/slots.h"

enum { UNNAMED = 0, SLOT_ZERO = 1 };

static bool is_occupied(const slot *one) {
    return one->state == SLOT_JOINED || one->state == SLOT_TRACKED;
}

/* Whether the current slot, of which nothing is known yet, is the one that had no name. */
static bool continues_unnamed(const slots *all, evdev_event event) {
    const slot *unnamed = &all->items[UNNAMED];
    if (!is_occupied(unnamed)) {
        return unnamed->state == SLOT_EMPTY && all->current == SLOT_ZERO;
    }
    if (event.code == ABS_MT_TRACKING_ID && event.value >= 0) {
        return unnamed->state == SLOT_TRACKED && event.value == unnamed->tracking_id;
    }
    /* The first slot to be named is the one turned to. Only edited files name slot 0 needlessly. */
    return all->current != all->first_named ||
           (all->current == SLOT_ZERO && unnamed->state == SLOT_TRACKED);
}

static void set_tracking_id(slot *one, int32_t id) {
    if (id >= 0 && one->state == SLOT_TRACKED && id == one->tracking_id) {
        return;
    }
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
    if (event.code == ABS_MT_TRACKING_ID) {
        set_tracking_id(one, event.value);
        all->id_in_frame = true;
    } else if (event.code == ABS_MT_DISTANCE) {
        one->distant = event.value > 0;
    } else if (event.code == ABS_MT_POSITION_X || event.code == ABS_MT_POSITION_Y) {
        position_set(&one->finger.at, event.code == ABS_MT_POSITION_X, event.value);
        if (one->state == SLOT_UNSEEN) {
            one->state = SLOT_JOINED;
            one->finger.joined = true;
        }
    }
    return true;
}

/* Some drivers keep a tracking id, or send none, and lift and land by BTN_TOUCH alone. */
static void follow_button(const slots *all, slot *one, button_state touch) {
    if (touch == BUTTON_DOWN) {
        one->released = one->released && all->id_in_frame && one != &all->items[all->current];
        one->finger.joined = false;
    } else if (!all->id_in_frame) {
        one->released = true;
    } else if (one->state == SLOT_JOINED) {
        one->state = SLOT_EMPTY;
    }
}

void slots_end_frame(slots *all, device_common *common, finger_list *down) {
    down->count = 0;
    for (uint32_t i = 0; i <= all->last_named; i++) {
        slot *one = &all->items[i];
        if (common->touch_changed) {
            follow_button(all, one, common->touch);
        }
        if (!is_occupied(one) || one->distant || one->released) {
            one->finger.key = 0;
            continue;
        }
        if (!one->finger.key) {
            one->finger.key = ++common->last_key;
        }
        down->items[down->count++] = one->finger;
    }
    all->id_in_frame = false;
}

void slots_forget(slots *all) {
    for (uint32_t i = 0; i <= all->last_named; i++) {
        all->items[i] = (slot){0};
    }
    all->current = all->first_named = all->last_named = UNNAMED;
    all->id_in_frame = false;
}
