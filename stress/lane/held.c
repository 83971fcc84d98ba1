#include "lane/held.h"

static bool is_alike(held_pointer a, held_pointer b) {
    return a.device == b.device && a.hovers == b.hovers;
}

static void forget_missing(held *self, const tch_pointer_event *live) {
    for (size_t at = self->count; at-- > 0;) {
        bool stays = self->pointers[at].device != live->device;
        for (size_t i = 0; i < live->count; i++) {
            stays |= self->pointers[at].contact.id == live->contacts[i].id;
        }
        if (!stays) {
            self->pointers[at] = self->pointers[--self->count];
        }
    }
}

static void follow_pointer(held *self, held_pointer one, bool arrives) {
    size_t at = 0;
    while (at < self->count && !(self->pointers[at].contact.id == one.contact.id &&
                                 is_alike(self->pointers[at], one))) {
        at++;
    }
    if (!arrives && at < self->count) {
        self->pointers[at] = self->pointers[--self->count];
    } else if (arrives && at == self->count && at < TCH_MAX_CONTACTS) {
        self->pointers[self->count++] = one;
    }
}

void held_follow(held *self, const tch_pointer_event *event) {
    uint32_t action = event->action;
    if (action == TCH_LIVE) {
        forget_missing(self, event);
        return;
    }
    for (size_t i = 0; action != TCH_MOVED && i < event->count; i++) {
        follow_pointer(self,
                       (held_pointer){event->contacts[i], event->device, action >= TCH_HOVERED},
                       action == TCH_BEGAN || action == TCH_HOVERED);
    }
}

tch_pointer_event held_lift(held *self, tch_phase phase) {
    held_pointer first = self->pointers[0];
    tch_pointer_event event = {first.hovers ? (uint32_t)TCH_GONE : (uint32_t)phase,
                               .contacts = self->lifted, .device = first.device};
    for (size_t i = 0; i < self->count; i++) {
        if (is_alike(self->pointers[i], first)) {
            self->lifted[event.count++] = self->pointers[i].contact;
        }
    }
    return event;
}
