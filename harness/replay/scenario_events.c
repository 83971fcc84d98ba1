#include "replay/scenario_events.h"

#include "engine/engines.h"
#include "scenario/reader.h"
#include "scenario/runner.h"
#include "support/status.h"

#include <inttypes.h>
#include <sys/param.h>

enum { MOST_PEEKED = 1 << 16 };

/* It waits for no more of a pipe than it must. */
bool scenario_comes_next(lines *in) {
    for (size_t size = 0, wanted = 1; wanted <= MOST_PEEKED; wanted = size + 1) {
        const unsigned char *start = lines_peek(in, wanted, &size);
        lines ahead;
        lines_open_memory(&ahead, in->name, start, size);
        reader *source = reader_create(&ahead);
        bool has_command = reader_next(source) != NULL, is_capture = reader_is_capture(source);
        bool is_sure = is_capture || ((has_command || ahead.error) && !ahead.lacks_ending);
        reader_destroy(source);
        lines_close(&ahead);
        if (is_sure || size < wanted) {
            return has_command || is_capture;
        }
    }
    return false;
}

typedef struct finger_down {
    uint64_t device, id;
    tch_contact given; /* under an id of its own, which fits an int */
    tch_detail detail;
} finger_down;

typedef struct listener {
    const recording_options *options;
    recording *found;
    finger_down down[TCH_MAX_TOUCHES];
    uint32_t down_count, depth; /* of callbacks */
    uint64_t first_time, line;
    double us_per_tick;
    bool is_stopped;
} listener;

static void give(listener *self, op_code phase, const finger_down *fingers, uint32_t count) {
    tch_contact contacts[TCH_MAX_CONTACTS];
    tch_detail details[TCH_MAX_CONTACTS];
    for (uint32_t i = 0; i < count; i++) {
        contacts[i] = fingers[i].given;
        details[i] = fingers[i].detail;
    }
    recording_event event = {
        {phase, count, contacts, details, 0, self->found->duration_us}, self->line, 0};
    self->found->samples += count;
    self->is_stopped |=
        count && !self->is_stopped && !self->options->event(self->options->context, &event);
}

static void cancel_fingers(listener *self) {
    give(self, OP_CANCELLED, self->down, self->down_count);
    self->down_count = 0;
}

static finger_down *land(listener *self, uint64_t device, tch_contact contact) {
    recording *found = self->found;
    if (found->contacts == 0) {
        found->first_x = recording_raw(contact.x);
        found->first_y = recording_raw(contact.y);
    }
    finger_down *landed = &self->down[self->down_count++];
    *landed = (finger_down){device, contact.id, .given.id = ++found->contacts % INT32_MAX};
    found->max_simultaneous = MAX(found->max_simultaneous, self->down_count);
    return landed;
}

/* NULL for an entry that a well-formed stream would not have. */
static finger_down *take_contact(listener *self, const call *input, uint32_t i) {
    tch_contact contact = input->contacts[i];
    finger_down *one = self->down, *end = one + self->down_count;
    while (one < end && (one->id != contact.id || one->device != input->device)) {
        one++;
    }
    for (uint32_t earlier = 0; earlier < i; earlier++) {
        if (input->contacts[earlier].id == contact.id) {
            return NULL;
        }
    }
    if (!isfinite(contact.x) || !isfinite(contact.y)) {
        return one < end && input->code > OP_MOVED ? one : NULL;
    }
    if (input->code == OP_BEGAN && one < end) {
        give(self, OP_CANCELLED, one, 1);
        *one = self->down[--self->down_count];
    }
    if (input->code == OP_BEGAN ? self->down_count == TCH_MAX_TOUCHES : one == end) {
        return NULL;
    }
    one = input->code == OP_BEGAN ? land(self, input->device, contact) : one;
    one->given = (tch_contact){one->given.id, contact.x, contact.y};
    one->detail = input->details ? input->details[i] : (tch_detail){0};
    recording_widen(&self->found->devices->x, contact.x);
    recording_widen(&self->found->devices->y, contact.y);
    return one;
}

static void take_input(listener *self, const call *input) {
    recording *found = self->found;
    self->first_time = found->frames++ ? self->first_time : input->time;
    double since = input->time > self->first_time ? (double)(input->time - self->first_time) : 0;
    uint64_t us = found->timed ? (uint64_t)MIN(since * self->us_per_tick, 0x1p62)
                               : (found->frames - 1) * RECORDING_FRAME_US;
    found->duration_us = MAX(found->duration_us, us);
    finger_down taken[TCH_MAX_CONTACTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < input->contact_count; i++) {
        finger_down *one = take_contact(self, input, i);
        if (one) {
            taken[count++] = *one;
            *one = input->code > OP_MOVED ? self->down[--self->down_count] : *one;
        }
    }
    give(self, input->code, taken, count);
}

static void observe(void *context, const journal_entry *entry, const char *name) {
    (void)name;
    listener *self = context;
    self->depth +=
        (uint32_t)((entry->head.type == ENTRY_CALLBACK) - (entry->head.type == ENTRY_LEAVE));
    if (entry->head.type != ENTRY_CALL || self->depth > 0) {
        return;
    }
    if (entry->made->code <= OP_CANCELLED) {
        take_input(self, entry->made);
    } else if (entry->made->code == OP_CANCEL_ALL) {
        cancel_fingers(self);
    } else if (entry->made->code == OP_TIMING) {
        uint64_t rate = call_timing(entry->made).ticks_per_second;
        self->us_per_tick = rate ? 1e6 / (double)rate : 1;
    }
    self->found->hover_frames += entry->made->code == OP_HOVER;
}

static void note_line(void *context, bool running, uint32_t line) {
    listener *self = context;
    self->line = running && line ? line : self->line;
}

bool scenario_events_read(lines *in, const recording_options *options, recording *found,
                          scenario *script) {
    *found = (recording){.format = "scenario"};
    if (options->device) {
        in->error = memory_format("%s: a scenario has no named devices to choose from", in->name);
    }
    if (in->error || !scenario_load(script, in)) {
        return false;
    }
    listener self = {options, found, .us_per_tick = 1};
    for (size_t i = 0; i < script->calls.count; i++) {
        found->timed |=
            script->calls.items[i].code == OP_CLOCK || script->calls.items[i].code == OP_WAIT;
    }
    /* The library runs it, which gives `tap`, `repeat` and the times their meaning. */
    run_result result = run_scenario(&(runner_config){&engine_touchstone, .watch = note_line,
                                                      .observe = observe, .watch_context = &self},
                                     script);
    found->down_at_end = self.down_count;
    cancel_fingers(&self);
    if (!result.whole && !interrupted()) {
        in->error = memory_format("%s:%" PRIu32 ": %s", in->name, result.line, result.message);
    } else if (!found->contacts && !found->hover_frames) {
        in->error = memory_format("%s: the scenario has no touch", in->name);
    }
    return !in->error;
}
