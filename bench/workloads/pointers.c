/* A mouse and a finger over watchers, and a pen with pressure. */
#include "workloads/workload.h"

enum { DEVICE = 7, SAMPLE_US = 125 };

static inline void send_pointer(scene *s, uint32_t action, const tch_contact *contact,
                                const tch_detail *detail, uint64_t time) {
    s->engine->input_pointers(s->self,
                              &(tch_pointer_event){action, 1, contact, detail, DEVICE, time});
}

static inline tch_contact next_point(scene *s) {
    tch_point at = s->points[scene_advance(s)];
    return (tch_contact){0, at.x, at.y};
}

static bool open_watchers(scene *s, uint32_t options) {
    bool is_sound = open_targeted(s);
    for (uint32_t i = 0; is_sound && i < s->count; i++) {
        s->widgets[i].claims = false;
        is_sound =
            scene_accepts(s, s->engine->watch(s->self, s->handles[i], options, widget_crossed));
    }
    return is_sound;
}

/* ---- A mouse that hovers ---- */

static const tch_detail mouse = {.kind = TCH_MOUSE};

static bool open_buttons(scene *s) {
    return open_watchers(s, TCH_WATCH_HOVERS);
}

static uint64_t run_hover(scene *s, uint64_t iterations) {
    s->expected += iterations;
    uint64_t start = stopwatch_start();
    for (uint64_t i = 0; i < iterations; i++) {
        tch_contact at = next_point(s);
        send_pointer(s, TCH_HOVERED, &at, &mouse, i * SAMPLE_US);
    }
    uint64_t ns = stopwatch_stop(start);
    send_pointer(s, TCH_GONE, &(tch_contact){0}, NULL, iterations * SAMPLE_US);
    return ns;
}

static void hover_once(scene *s) {
    tch_contact at = next_point(s);
    send_pointer(s, TCH_HOVERED, &at, &mouse, 0);
    send_pointer(s, TCH_GONE, &at, NULL, 0);
}

static void check_hovers(scene *s) {
    scene_check_touches(s, hover_once, 1);
}

/* ---- A finger that slides across keys ---- */

static bool open_keys(scene *s) {
    return open_watchers(s, TCH_WATCH_TOUCHES);
}

static uint64_t run_slide(scene *s, uint64_t iterations) {
    tch_contact at = next_point(s);
    scene_input(s, TCH_BEGAN, &at, 1);
    uint64_t start = stopwatch_start();
    for (uint64_t i = 0; i < iterations; i++) {
        at = next_point(s);
        scene_input(s, TCH_MOVED, &at, 1);
    }
    uint64_t ns = stopwatch_stop(start);
    scene_input(s, TCH_ENDED, &at, 1);
    s->expected += iterations + 2; /* the first key also hears began */
    return ns;
}

/* ---- A pen that draws ---- */

static uint64_t time_pen_stroke(scene *s, uint64_t moves) {
    tch_contact down = next_point(s), path[FRAMES];
    tch_detail details[FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        path[i] = s->inputs->frames[i].contacts[0];
        path[i].id = down.id;
        details[i] = (tch_detail){(float)(i + 1) / (float)FRAMES, TCH_BUTTON_PRIMARY, TCH_PEN};
    }
    send_pointer(s, TCH_BEGAN, &down, details, 0);
    uint64_t start = stopwatch_start();
    for (uint64_t i = 0; i < moves; i++) {
        send_pointer(s, TCH_MOVED, &path[i % FRAMES], &details[i % FRAMES], i * SAMPLE_US);
    }
    uint64_t ns = stopwatch_stop(start);
    send_pointer(s, TCH_ENDED, &path[(moves - 1) % FRAMES], details, moves * SAMPLE_US);
    s->expected += moves + 2;
    return ns;
}

static uint64_t run_pen(scene *s, uint64_t iterations) {
    return time_in_strokes(s, iterations, time_pen_stroke);
}

const method method_hover = {"event", open_buttons, run_hover, .leave = check_hovers,
                             .holds_scene = true};
const method method_slide = {"event", open_keys, run_slide, .holds_scene = true};
const method method_pen = {"event", open_targeted, run_pen, .holds_scene = true};
