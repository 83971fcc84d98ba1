/* Input to a scene that does not change. */
#include "workloads/workload.h"

enum { STROKES = 64 }; /* in one run of a drag */

bool open_targeted(scene *s) {
    return scene_create(s, s->workload->layout) && scene_populate(s);
}

bool open_for_ten_fingers(scene *s) {
    if (s->engine->max_touches && s->engine->max_touches < FINGERS) {
        return scene_skip(s, "the engine holds fewer than ten touches");
    }
    return open_targeted(s);
}

uint64_t run_taps(scene *s, uint64_t iterations) {
    return time_taps(s, iterations, NULL);
}

static uint64_t time_moves(scene *s, size_t fingers, uint64_t moves) {
    const frame *frames = s->inputs->frames;
    uint64_t start = stopwatch_start();
    for (uint64_t i = 0; i < moves; i++) {
        scene_input(s, TCH_MOVED, frames[i % FRAMES].contacts, fingers);
    }
    return stopwatch_stop(start);
}

uint64_t time_in_strokes(scene *s, uint64_t moves,
                         uint64_t (*time_stroke)(scene *s, uint64_t moves)) {
    uint64_t ns = 0;
    for (uint64_t strokes = moves < STROKES ? moves : STROKES; strokes > 0; strokes--) {
        uint64_t length = moves / strokes;
        ns += time_stroke(s, length);
        moves -= length;
    }
    return ns;
}

/* Only the moves are timed. */
static uint64_t time_drag(scene *s, size_t fingers, uint64_t moves) {
    frame down = scene_next_frame(s);
    scene_input(s, TCH_BEGAN, down.contacts, fingers);
    uint64_t ns = time_moves(s, fingers, moves);
    /* Where they are, or an engine might rightly add a move. */
    scene_input(s, TCH_ENDED, s->inputs->frames[(moves - 1) % FRAMES].contacts, fingers);
    s->expected += (moves + 2) * fingers;
    return ns;
}

static uint64_t time_one_finger(scene *s, uint64_t moves) {
    return time_drag(s, 1, moves);
}

static uint64_t time_ten_fingers(scene *s, uint64_t moves) {
    return time_drag(s, FINGERS, moves);
}

static uint64_t run_drag(scene *s, uint64_t iterations) {
    return time_in_strokes(s, iterations, time_one_finger);
}

static uint64_t run_drag10(scene *s, uint64_t iterations) {
    return time_in_strokes(s, iterations, time_ten_fingers);
}

static bool open_broadcast(scene *s) {
    if (!engine_has_standard(s->engine)) {
        return scene_skip(s, "the engine has no standard handlers");
    }
    if (!scene_create(s, s->workload->layout)) {
        return false;
    }
    tch_standard_desc desc = {.began = widget_touched_by_all,
                              .moved = widget_touched_by_all,
                              .ended = widget_touched_by_all,
                              .cancelled = widget_touched_by_all};
    uint64_t start = clock_now_ns();
    for (uint32_t i = 0; i < s->count; i++) {
        desc.delegate = &s->widgets[i];
        desc.priority = scene_dialect_priority(s, &s->widgets[i]);
        if (!scene_accepts(s, engine_add_standard(s->engine, s->self, &desc, &s->handles[i])) ||
            !scene_is_on_time(s, start, i + 1)) {
            return false;
        }
    }
    return true;
}

static void press(scene *s) {
    scene_input(s, TCH_BEGAN, s->inputs->frames[0].contacts, 1);
    s->expected += s->count;
}

static void lift(scene *s) {
    scene_input(s, TCH_ENDED, s->inputs->frames[0].contacts, 1);
    s->expected += s->count;
}

static uint64_t run_broadcast(scene *s, uint64_t iterations) {
    s->expected += iterations * s->count;
    return time_moves(s, 1, iterations);
}

const method method_tap = {
    "tap", open_targeted, run_taps, .taps = true, .holds_scene = true,
};
const method method_drag = {
    "event", open_targeted, run_drag, .seldom_begins = true, .holds_scene = true,
};
const method method_drag10 = {
    "event", open_for_ten_fingers, run_drag10, .seldom_begins = true, .holds_scene = true,
};
const method method_broadcast = {
    "event", open_broadcast, run_broadcast, .enter = press, .leave = lift, .holds_scene = true,
};
