/* A move that a coalescing queue delivered, put together from the `sample` calls before it. */
#include "calls/executor.h"

#include <stdlib.h>

typedef struct raw_move {
    tch_contact contact;
    tch_detail detail;
    uint64_t time;
} raw_move;

typedef ARRAY(raw_move) move_list;

static bool counts(const call *moved, uint32_t at) {
    tch_contact entry = moved->contacts[at];
    for (uint32_t earlier = 0; earlier < at; earlier++) {
        if (moved->contacts[earlier].id == entry.id) {
            return false;
        }
    }
    return isfinite(entry.x) && isfinite(entry.y);
}

/* An entry takes the place and the time of a last sample that is at its point. */
static void add_finger(move_list *run, const executor *x, const call *moved, uint32_t at) {
    raw_move entry = {moved->contacts[at], .time = moved->time};
    entry.detail = moved->details ? moved->details[at] : (tch_detail){0};
    size_t first = run->count;
    for (size_t i = 0; i < x->samples.count; i++) {
        const call *sample = &x->samples.items[i];
        if (sample->device == entry.contact.id) {
            raw_move *next = ARRAY_PUSH(*run);
            *next = (raw_move){
                {entry.contact.id, sample->reals[0], sample->reals[1]}, entry.detail, sample->time};
            next->detail.pressure = sample->given & WITH_PRESSURE ? sample->reals[2] : 0;
        }
    }
    const raw_move *last = run->count > first ? &run->items[run->count - 1] : NULL;
    if (last && last->contact.x == entry.contact.x && last->contact.y == entry.contact.y) {
        entry.time = last->time;
        run->count--;
    }
    *ARRAY_PUSH(*run) = entry;
}

static bool can_coalesce(const executor *x, const call *input) {
    return input->code == OP_MOVED && x->engine->input_coalesced && !x->engine->traits &&
           x->engine->rules == TCH_RULES_EXACT &&
           (!call_has_pointers(input) || input->contact_count <= TCH_MAX_POINTERS);
}

/* The journal gets each finger's every move as a `sample`, and then the event. */
static tch_status send_run(executor *x, const call *moved, const move_list *run) {
    tch_pointer_event *events = memory_zeroed(run->count, sizeof *events);
    for (size_t i = 0; i < run->count; i++) {
        const raw_move *one = &run->items[i];
        events[i] = (tch_pointer_event){TCH_MOVED,     1,
                                        &one->contact, moved->details ? &one->detail : NULL,
                                        moved->device, one->time};
        journal_add_call(&x->log, &(call){OP_SAMPLE, .reals = {one->contact.x, one->contact.y},
                                          .device = one->contact.id, .time = one->time});
        journal_add_value(&x->log, ENTRY_RETURN, TCH_OK);
    }
    x->has_pointers |= call_has_pointers(moved);
    journal_add_call(&x->log, moved);
    tch_status status = x->engine->input_coalesced(x->self, events, run->count);
    journal_add_value(&x->log, ENTRY_RETURN, status);
    free(events);
    return status;
}

tch_status executor_input_with_samples(executor *x, const call *input) {
    move_list run = {0};
    for (uint32_t at = 0; can_coalesce(x, input) && at < input->contact_count; at++) {
        if (counts(input, at)) {
            add_finger(&run, x, input, at);
        }
    }
    x->samples.count = 0;
    tch_status status = run.count ? send_run(x, input, &run) : executor_call(x, input);
    free(run.items);
    return status;
}
