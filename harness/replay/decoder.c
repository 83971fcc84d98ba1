#include "replay/decoder.h"

#include "replay/device.h"
#include "replay/tracker.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct input {
    recording_device *about;
    bool selected, has_mt_range;
    device device;
    tracked_list fingers;
} input;

struct decoder {
    lines *in;
    recording *found;
    tracker tracker;
    input *inputs[RECORDING_MAX_DEVICES];
    input *recent;    /* of the last event that had a path */
    input *pathless;  /* of events that have none */
    input *described; /* by the header lines that come next */
    finger_list down;
};

static const char *const protocol_names[] = {
    [PROTOCOL_SINGLE] = "single", [PROTOCOL_A] = "A", [PROTOCOL_B] = "B"};

static size_t kept_length(span text) {
    return text.length < RECORDING_TEXT_SIZE ? text.length : RECORDING_TEXT_SIZE - 1;
}

void span_copy(char to[RECORDING_TEXT_SIZE], span text) {
    memcpy(to, text.start, kept_length(text));
    to[kept_length(text)] = '\0';
}

static bool span_equals(span text, const char *kept) {
    return strncmp(kept, text.start, kept_length(text)) == 0 && !kept[kept_length(text)];
}

static void update_selection(const decoder *state, input *one) {
    const char *wanted = state->tracker.options->device;
    const char *slash = strrchr(one->about->path, '/');
    one->selected = !wanted || strcmp(wanted, one->about->name) == 0 ||
                    strcmp(wanted, one->about->path) == 0 ||
                    (slash && strcmp(wanted, slash + 1) == 0);
}

/* A device is known by its path, or by its name if it has no path. NULL past the limit. */
static input *find_input(decoder *state, span text, bool is_path) {
    recording *found = state->found;
    for (uint32_t i = 0; i < found->device_count; i++) {
        const recording_device *about = &found->devices[i];
        if (is_path ? span_equals(text, about->path)
                    : !about->path[0] && span_equals(text, about->name)) {
            return state->inputs[i];
        }
    }
    if (found->device_count == RECORDING_MAX_DEVICES) {
        lines_fail(state->in, "the recording has more than %d devices", RECORDING_MAX_DEVICES);
        return NULL;
    }
    input *added = memory_zeroed(1, sizeof *added);
    added->fingers.device = found->device_count;
    added->about = &found->devices[found->device_count];
    state->inputs[found->device_count++] = added;
    span_copy(is_path ? added->about->path : added->about->name, text);
    update_selection(state, added);
    return added;
}

static input *input_of_event(decoder *state, span path) {
    if (!path.length) {
        if (!state->pathless) {
            state->pathless = find_input(state, (span){"", 0}, false);
        }
        return state->pathless;
    }
    if (!state->recent || !span_equals(path, state->recent->about->path)) {
        state->recent = find_input(state, path, true);
    }
    return state->recent;
}

static void take_event(decoder *state, input *from, const entry *next) {
    touch_protocol before = from->device.protocol;
    switch (device_take(&from->device, next->event, &state->down)) {
    case DEVICE_PENDING:
        break;
    case DEVICE_FRAME:
        if (from->device.protocol != before) {
            /* A BTN_TOUCH that came a frame ahead of its finger was no touch of its own. */
            tracker_drop_waiting(&from->fingers);
        }
        from->fingers.protocol = protocol_names[from->device.protocol];
        tracker_frame(&state->tracker, &from->fingers, &state->down, next->time_us);
        break;
    case DEVICE_GAP:
        state->found->gaps++;
        tracker_cancel(&state->tracker, &from->fingers);
        break;
    case DEVICE_BAD_SLOT:
        lines_fail(state->in, "ABS_MT_SLOT must be from 0 to %d, not %d", EVDEV_MAX_SLOTS - 1,
                   next->event.value);
        break;
    case DEVICE_TOO_MANY_PACKETS:
        lines_fail(state->in, "a protocol A frame has more than %d fingers", EVDEV_MAX_PACKETS);
        break;
    }
}

static void take_range(input *of, const entry *range) {
    uint16_t code = range->event.code;
    bool multi = code == ABS_MT_POSITION_X || code == ABS_MT_POSITION_Y;
    bool single = code == ABS_X || code == ABS_Y;
    if ((multi || (single && !of->has_mt_range)) && range->low < range->high &&
        !of->about->contacts) {
        bool is_x = code == ABS_MT_POSITION_X || code == ABS_X;
        *(is_x ? &of->about->x : &of->about->y) = (recording_axis){range->low, range->high};
        of->has_mt_range = multi;
    }
}

static void take_description(decoder *state, entry_kind kind, const entry *next) {
    if (kind == ENTRY_NAMED_DEVICE) {
        state->described = state->pathless = find_input(state, next->text, false);
    } else if (kind == ENTRY_ADD_DEVICE || kind == ENTRY_REMOVE_DEVICE) {
        state->described = find_input(state, next->text, true);
    }
    input *described = state->described;
    if (!described) {
        return;
    }
    if (kind == ENTRY_DEVICE_NAME) {
        span_copy(described->about->name, next->text);
        update_selection(state, described);
    } else if (kind == ENTRY_RANGE) {
        take_range(described, next);
    } else if (kind == ENTRY_REMOVE_DEVICE) {
        device_forget(&described->device);
        tracker_cancel(&state->tracker, &described->fingers);
    }
}

bool decoder_take(decoder *state, entry_kind kind, const entry *next) {
    if (kind == ENTRY_EVENT) {
        input *from = input_of_event(state, next->text);
        if (from && from->selected) {
            take_event(state, from, next);
        }
    } else {
        take_description(state, kind, next);
    }
    return !state->in->error && !state->tracker.stopped;
}

decoder *decoder_create(lines *in, const recording_options *options, recording *found) {
    decoder *state = memory_zeroed(1, sizeof *state);
    state->in = in;
    state->found = found;
    state->tracker = (tracker){.options = options, .found = found, .in = in};
    return state;
}

void decoder_finish(decoder *state) {
    for (uint32_t i = 0; i < state->found->device_count; i++) {
        state->found->down_at_end += state->inputs[i]->fingers.count;
        if (!state->in->error) {
            tracker_cancel(&state->tracker, &state->inputs[i]->fingers);
        }
        free(state->inputs[i]);
    }
    free(state);
}
