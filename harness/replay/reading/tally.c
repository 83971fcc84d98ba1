#include "replay/reading/tally.h"

#include "replay/formats/entry.h"

enum { REORDERING_US = 100000 };
#define LONGEST_PAUSE_US UINT64_C(3600000000)

static const char *const protocol_names[] = {
    [PROTOCOL_SINGLE] = "single", [PROTOCOL_A] = "A", [PROTOCOL_B] = "B"};

/* Devices' stamps interleave a little out of order; a longer step back is a clock that was set, or
 * the seam between two recordings. */
static void advance_clock(void *context) {
    tally *all = context;
    recording *found = all->found;
    uint64_t step = 0;
    if (all->time_us == NO_TIME) {
        step = RECORDING_FRAME_US;
    } else if (all->time_us >= all->file_us || all->file_us - all->time_us > REORDERING_US) {
        step = found->timed && all->time_us > all->file_us ? all->time_us - all->file_us : 0;
        all->file_us = all->time_us;
        found->timed = true;
    }
    if (found->frames++) {
        found->duration_us += step < LONGEST_PAUSE_US ? step : LONGEST_PAUSE_US;
    }
}

static void count_began(tally *all, recording_device *from, const tch_pointer_event *event) {
    recording *found = all->found;
    if (!found->contacts) {
        found->first_x = recording_raw(event->contacts[0].x);
        found->first_y = recording_raw(event->contacts[0].y);
    }
    found->contacts += event->count;
    from->contacts += event->count;
    for (uint32_t i = 0; i < event->count; i++) {
        from->pen_contacts += event->details[i].kind != TCH_FINGER;
    }
    all->down += event->count;
    if (all->down > found->max_simultaneous) {
        found->max_simultaneous = all->down;
    }
}

static void take_event(void *context, const tch_pointer_event *event) {
    tally *all = context;
    recording *found = all->found;
    recording_device *from = &found->devices[all->device];
    if (!from->protocol) {
        from->number = all->numbered++;
    }
    if (!from->protocol || event->action == TCH_BEGAN) {
        from->protocol = protocol_names[all->decoder->device.protocol];
    }
    for (uint32_t i = 0; i < event->count; i++) {
        recording_widen(&from->x, event->contacts[i].x);
        recording_widen(&from->y, event->contacts[i].y);
    }
    if (event->action == TCH_BEGAN) {
        count_began(all, from, event);
    } else if (event->action == TCH_ENDED || event->action == TCH_CANCELLED) {
        all->down -= event->count;
    }
    if (!all->stopped) {
        recording_event placed = {*event, all->line, all->device};
        placed.pointers.device = from->number;
        placed.pointers.time = found->duration_us;
        found->samples += event->count;
        all->stopped = !all->options->event(all->options->context, &placed);
    }
}

evdev_sink tally_sink(tally *all) {
    return (evdev_sink){advance_clock, take_event, all, &all->counts};
}

void tally_close(tally *all) {
    recording *found = all->found;
    found->joined = all->counts.joined;
    found->unplaced = all->counts.unplaced;
    found->gaps = all->counts.gaps;
    found->palms = all->counts.palms;
    found->hover_frames = all->counts.hover_frames;
}
