/* Input while a capture runs. Each event has a new time of sixteen digits, as a real clock gives.
 */
#include "support/memory.h"
#include "workloads/workload.h"

#include <stdio.h>
#include <touchstone/capture.h>

enum { KEPT_BYTES = 1 << 20, STROKE_EVENTS = 64, FRAME_US = 8333 };

typedef struct capturing {
    uint64_t time;
    FILE *file;
} capturing;

static bool write_to_file(void *file, const char *text, size_t size) {
    return fwrite(text, 1, size, file) == size;
}

static bool open_capture(scene *s, bool streams) {
    capturing *state = s->state = memory_zeroed(1, sizeof *state);
    *state = (capturing){UINT64_C(1700000000000000), streams ? fopen("/dev/null", "we") : NULL};
    /* A snapshot may take a quarter of it. */
    size_t keep = KEPT_BYTES + (size_t)s->count * 400;
    tch_capture_config config = {state->file ? write_to_file : NULL, streams ? 0 : keep,
                                 .context = state->file};
    return open_targeted(s) && scene_accepts(s, tch_capture_start(s->self, &config));
}

static bool open_kept(scene *s) {
    return open_capture(s, false);
}

static bool open_streamed(scene *s) {
    return open_capture(s, true);
}

static void close_capture(scene *s) {
    const capturing *state = s->state;
    if (state->file) {
        tch_capture_stop(s->self);
        fclose(state->file);
    }
}

static void feed(scene *s, tch_phase phase, const tch_contact *contact) {
    capturing *state = s->state;
    s->engine->input(s->self, phase, contact, 1, state->time += FRAME_US);
}

static uint64_t run_captured_taps(scene *s, uint64_t iterations) {
    s->expected += iterations * s->tap_callbacks;
    uint64_t start = stopwatch_start();
    for (uint64_t i = 0; i < iterations; i++) {
        tch_contact contact = scene_next_contact(s);
        feed(s, TCH_BEGAN, &contact);
        feed(s, TCH_ENDED, &contact);
    }
    return stopwatch_stop(start);
}

static uint64_t run_strokes(scene *s, uint64_t iterations) {
    const frame *frames = s->inputs->frames;
    s->expected += iterations;
    uint64_t start = stopwatch_start();
    for (uint64_t done = 0; done < iterations; done += STROKE_EVENTS) {
        frame down = scene_next_frame(s);
        feed(s, TCH_BEGAN, down.contacts);
        for (uint64_t i = 1; i < STROKE_EVENTS; i++) {
            feed(s, i + 1 < STROKE_EVENTS ? TCH_MOVED : TCH_ENDED,
                 frames[(done + i) % FRAMES].contacts);
        }
    }
    return stopwatch_stop(start);
}

static uint64_t events_in_stroke(const scene *s) {
    (void)s;
    return STROKE_EVENTS;
}

const method method_captured_tap = {
    "tap", open_kept, run_captured_taps, .close = close_capture, .holds_scene = true,
};
const method method_captured_drag = {
    "event",
    open_kept,
    run_strokes,
    .batch = events_in_stroke,
    .close = close_capture,
    .seldom_begins = true,
    .holds_scene = true,
};
const method method_streamed_drag = {
    "event",
    open_streamed,
    run_strokes,
    .batch = events_in_stroke,
    .close = close_capture,
    .seldom_begins = true,
    .holds_scene = true,
};
