#include "replay/tracker.h"

#include "replay/readers.h"

_Static_assert(EVDEV_MAX_SLOTS + 1 <= TCH_MAX_CONTACTS, "a device's fingers fit one event");

enum { UNTIMED_FRAME_US = 1000000 / 120, REORDERING_US = 100000 };
#define LONGEST_PAUSE_US UINT64_C(3600000000)

/* Devices' stamps interleave a little out of order; a longer step back is a clock that was set, or
 * the seam between two recordings. */
static void advance_clock(tracker *all, uint64_t time_us) {
    recording *found = all->found;
    uint64_t step = 0;
    if (time_us == NO_TIME) {
        step = UNTIMED_FRAME_US;
    } else if (time_us >= all->file_us || all->file_us - time_us > REORDERING_US) {
        step = found->timed && time_us > all->file_us ? time_us - all->file_us : 0;
        all->file_us = time_us;
        found->timed = true;
    }
    if (found->frames++) {
        found->duration_us += step < LONGEST_PAUSE_US ? step : LONGEST_PAUSE_US;
    }
}

static void widen(recording_axis *axis, int32_t value) {
    axis->low = value < axis->low ? value : axis->low;
    axis->high = value > axis->high ? value : axis->high;
}

static void add_to_batch(tracker *all, const tracked_list *list, const tracked *one) {
    const position *at = &one->finger.at;
    widen(&all->found->devices[list->device].x, at->x);
    widen(&all->found->devices[list->device].y, at->y);
    all->batch[all->batch_count++] = (tch_contact){one->id, (float)at->x, (float)at->y};
}

static void send_batch(tracker *all, const tracked_list *list, tch_phase phase) {
    if (all->batch_count && !all->stopped) {
        recording_event event = {.phase = phase,
                                 .count = all->batch_count,
                                 .contacts = all->batch,
                                 .time_us = all->found->duration_us,
                                 .line = all->in->number,
                                 .device = list->device};
        all->found->samples += event.count;
        all->stopped = !all->options->event(all->options->context, &event);
    }
    all->batch_count = 0;
}

static void begin(tracker *all, const tracked_list *list, tracked *one) {
    recording *found = all->found;
    if (!found->contacts) {
        found->first_x = one->finger.at.x;
        found->first_y = one->finger.at.y;
    }
    one->id = (uint32_t)(found->contacts++ % INT32_MAX) + 1;
    if (++all->down > found->max_simultaneous) {
        found->max_simultaneous = all->down;
    }
    found->joined += one->finger.joined;
    found->unplaced += !position_known(&one->finger.at);
    found->devices[list->device].contacts++;
    found->devices[list->device].protocol = list->protocol;
    add_to_batch(all, list, one);
}

/* A finger that leaves before its position is known still begins, so that no touch is lost. */
static void finish(tracker *all, const tracked_list *list, tracked *gone, uint32_t count,
                   tch_phase phase) {
    for (uint32_t i = 0; i < count; i++) {
        if (!gone[i].id) {
            begin(all, list, &gone[i]);
        }
    }
    send_batch(all, list, TCH_BEGAN);
    for (uint32_t i = 0; i < count; i++) {
        add_to_batch(all, list, &gone[i]);
    }
    send_batch(all, list, phase);
    all->down -= count;
}

/* Fingers mostly keep their order, so the search starts at `hint`. */
static const finger *find_key(const finger_list *down, uint64_t key, uint32_t hint) {
    for (uint32_t i = 0; i < down->count; i++) {
        const finger *candidate = &down->items[(hint + i) % down->count];
        if (candidate->key == key) {
            return candidate;
        }
    }
    return NULL;
}

/* Leaves in the list the fingers that stay, and for each of them its index in `down`. */
static void end_missing(tracker *all, tracked_list *list, const finger_list *down,
                        uint32_t *indices) {
    tracked gone[TCH_MAX_CONTACTS];
    uint32_t gone_count = 0, kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const finger *now = find_key(down, list->items[i].finger.key, kept);
        if (now) {
            indices[kept] = (uint32_t)(now - down->items);
            list->items[kept++] = list->items[i];
        } else {
            gone[gone_count++] = list->items[i];
        }
    }
    list->count = kept;
    finish(all, list, gone, gone_count, TCH_ENDED);
}

static void move_and_add(tracker *all, tracked_list *list, const finger_list *down,
                         const uint32_t *indices) {
    bool known[TCH_MAX_CONTACTS] = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        tracked *one = &list->items[i];
        position before = one->finger.at;
        one->finger = down->items[indices[i]];
        known[indices[i]] = true;
        if (one->id && (one->finger.at.x != before.x || one->finger.at.y != before.y)) {
            add_to_batch(all, list, one);
        }
    }
    send_batch(all, list, TCH_MOVED);
    for (uint32_t i = 0; i < down->count; i++) {
        if (!known[i]) {
            list->items[list->count++] = (tracked){.finger = down->items[i]};
        }
    }
}

void tracker_frame(tracker *all, tracked_list *list, const finger_list *down, uint64_t time_us) {
    if (!list->count && !down->count) {
        return;
    }
    advance_clock(all, time_us);
    uint32_t indices[TCH_MAX_CONTACTS];
    end_missing(all, list, down, indices);
    move_and_add(all, list, down, indices);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->items[i].id && position_known(&list->items[i].finger.at)) {
            begin(all, list, &list->items[i]);
        }
    }
    send_batch(all, list, TCH_BEGAN);
}

void tracker_cancel(tracker *all, tracked_list *list) {
    finish(all, list, list->items, list->count, TCH_CANCELLED);
    list->count = 0;
}

void tracker_drop_waiting(tracked_list *list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].id) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}
