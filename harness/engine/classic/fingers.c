#include "engine/classic/fingers.h"

#include <math.h>

static bool is_finite(tch_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static tch_point convert(const fingers *view, tch_contact contact) {
    return (tch_point){(contact.x - view->origin.x) / view->scale.x,
                       (contact.y - view->origin.y) / view->scale.y};
}

static tch_touch *find(fingers *view, uint64_t among, uint64_t id) {
    for (; among; among &= among - 1) {
        tch_touch *touch = &view->touches[lowest_slot(among)];
        if (touch->id == id) {
            return touch;
        }
    }
    return NULL;
}

static bool is_repeat(const tch_contact *contacts, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (contacts[i].id == contacts[index].id) {
            return true;
        }
    }
    return false;
}

void fingers_init(fingers *view, uint32_t max_touches) {
    *view = (fingers){.usable = UINT64_MAX >> (max_touches ? TCH_MAX_TOUCHES - max_touches : 0),
                      .scale = {1, 1}};
}

tch_status fingers_set_viewport(fingers *view, tch_point origin, tch_point scale) {
    if (!is_finite(origin) || !is_finite(scale) || scale.x == 0 || scale.y == 0) {
        return TCH_ERROR_INVALID;
    }
    view->origin = origin;
    view->scale = scale;
    return TCH_OK;
}

uint64_t fingers_begin(fingers *view, const tch_contact *contacts, size_t count, uint64_t time) {
    uint64_t slots = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t vacant = view->usable & ~(view->down | view->in_event | slots);
        tch_point point = convert(view, contacts[i]);
        if (vacant && is_finite(point) && !is_repeat(contacts, i) &&
            !find(view, view->down, contacts[i].id)) {
            tch_touch *touch = &view->touches[lowest_slot(vacant)];
            touch->id = contacts[i].id;
            touch->time = time;
            touch->point = touch->previous = touch->start = point;
            touch->slot = lowest_slot(vacant);
            slots |= UINT64_C(1) << touch->slot;
        }
    }
    view->down |= slots;
    return slots;
}

uint64_t fingers_update(fingers *view, bool lift, const tch_contact *contacts, size_t count,
                        uint64_t time) {
    uint64_t slots = 0;
    uint64_t unseen = view->down;
    for (size_t i = 0; i < count; i++) {
        tch_touch *touch = find(view, unseen, contacts[i].id);
        if (!touch) {
            continue;
        }
        unseen &= ~(UINT64_C(1) << touch->slot);
        tch_point point = convert(view, contacts[i]);
        if (is_finite(point) || lift) {
            touch->previous = touch->point;
            touch->point = is_finite(point) ? point : touch->point;
            touch->time = time;
            slots |= UINT64_C(1) << touch->slot;
        }
    }
    if (lift) {
        view->down &= ~slots;
    }
    return slots;
}

uint64_t fingers_lift_all(fingers *view) {
    uint64_t slots = view->down;
    for (; view->down; view->down &= view->down - 1) {
        tch_touch *touch = &view->touches[lowest_slot(view->down)];
        touch->previous = touch->point;
    }
    return slots;
}
