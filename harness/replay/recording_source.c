#include "replay/recording_source.h"

#include "replay/scenario_events.h"
#include "replay/tape.h"
#include "support/status.h"

#include <stdlib.h>

enum { NS_PER_US = 1000 };

typedef struct looped {
    source source;
    tape tape;
    size_t next;
    double ns_per_us;
    uint64_t lap_start_us, lap_us;
} looped;

static bool keep_whole(void *context, const recording_event *event) {
    tape_append(context, event);
    return true;
}

static bool keep_points(void *context, const recording_event *event) {
    if (!recording_is_hover(event)) {
        recording_event plain = *event;
        plain.pointers.details = NULL;
        plain.pointers.device = 0;
        tape_append(context, &plain);
    }
    return true;
}

static float to_screen(float raw, recording_axis axis, int size) {
    double share = ((double)raw - axis.low) / ((double)axis.high - axis.low + 1);
    double pixel = share * size;
    return (float)(pixel < 0 ? 0 : pixel > size - 1 ? size - 1 : pixel);
}

static void scale_to_screen(tape *kept, const recording *found) {
    tch_contact *contact = kept->contacts.items;
    for (size_t i = 0; i < kept->events.count; i++) {
        const recording_event *event = &kept->events.items[i];
        const recording_device *from = &found->devices[event->device];
        for (uint32_t j = 0; j < event->pointers.count; j++, contact++) {
            contact->x = to_screen(contact->x, from->x, SOURCE_WIDTH);
            contact->y = to_screen(contact->y, from->y, SOURCE_HEIGHT);
        }
    }
}

static void next_event(source *self, source_event *out) {
    looped *loop = (looped *)self;
    if (loop->next == loop->tape.events.count) {
        loop->next = 0;
        loop->lap_start_us += loop->lap_us;
    }
    const tch_pointer_event *event = &loop->tape.events.items[loop->next++].pointers;
    double due_ns = (double)(loop->lap_start_us + event->time) * loop->ns_per_us;
    *out = (source_event){.due_ns = due_ns < (double)INT64_MAX ? (uint64_t)due_ns : INT64_MAX,
                          .input = *event};
}

static void destroy(source *self) {
    tape_free(&((looped *)self)->tape);
    free(self);
}

static bool read_touches(lines *in, const recording_options *options, recording *found) {
    scenario script = {0};
    bool whole = scenario_comes_next(in) ? scenario_events_read(in, options, found, &script)
                                         : recording_read(in, options, found);
    scenario_free(&script);
    return whole;
}

source *recording_source_open(const char *path, double speed, bool has_pointers) {
    looped *loop = memory_zeroed(1, sizeof *loop);
    *loop = (looped){.source = {next_event, destroy}, .ns_per_us = (double)NS_PER_US / speed};
    recording_options options = {.event = has_pointers ? keep_whole : keep_points,
                                 .context = &loop->tape};
    recording found;
    lines in;
    if (!lines_open(&in, path) || !read_touches(&in, &options, &found) || !found.contacts) {
        in.error ? fail("%s", in.error) : fail("%s: no touch, only palms or hovers", in.name);
        lines_close(&in);
        destroy(&loop->source);
        return NULL;
    }
    lines_close(&in);
    tape_close(&loop->tape);
    scale_to_screen(&loop->tape, &found);
    loop->lap_us = found.duration_us + RECORDING_FRAME_US;
    return &loop->source;
}
