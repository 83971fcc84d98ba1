/* Moves that recognisers follow. Each tile is a tap, in a list with a pan, in a space of its own.
 */
#include "scene/tree.h"
#include "support/memory.h"
#include "workloads/workload.h"

enum { SAMPLE_US = 125, SHAKE = 6, OFFSET = 64, NESTED_DEPTH = 3 };

typedef struct scroller {
    tch_node window, rows;
} scroller;

static bool add_node(scene *s, tch_node parent, float offset, tch_node *made) {
    tch_transform shift = translation(0, offset);
    return scene_accepts(
        s, s->engine->node_create(s->self, &(tch_node_desc){parent, .transform = &shift}, made));
}

static bool add_recogniser(scene *s, tch_gesture_desc desc) {
    return scene_accepts(s, s->engine->add_gesture(s->self, &desc, &(tch_handle){0}));
}

/* `depth` lists, one inside another. The innermost has the tiles, and is the scene's state. */
static bool open_lists(scene *s, int depth, tch_gesture_fn panned, bool needs_scene) {
    bool is_sound = scene_create(s, s->workload->layout);
    scroller *list = s->state = memory_zeroed(1, sizeof *list);
    s->tap_callbacks = 1;
    for (int level = 0; is_sound && level < depth; level++) {
        void *context = needs_scene ? (void *)s : s->widgets;
        is_sound =
            add_node(s, list->rows, OFFSET, &list->window) &&
            add_node(s, list->window, -OFFSET, &list->rows) &&
            add_recogniser(s, (tch_gesture_desc){TCH_PAN, panned, context, .node = list->window});
    }
    uint64_t start = clock_now_ns();
    for (uint32_t i = 0; is_sound && i < s->count; i++) {
        /* Patient, so that it goes on following however many moves a stroke has. */
        tch_gesture_desc tap = {TCH_TAP,    widget_recognised,   &s->widgets[i],
                                list->rows, &s->widgets[i].tile, .patient = true};
        is_sound = scene_accepts(s, s->engine->add_gesture(s->self, &tap, &s->handles[i])) &&
                   scene_is_on_time(s, start, i + 1);
    }
    return is_sound;
}

static bool open_list(scene *s) {
    return open_lists(s, 1, widget_recognised, false);
}

static bool open_nested_lists(scene *s) {
    return open_lists(s, NESTED_DEPTH, widget_recognised, false);
}

static void scroll_rows(void *context, const tch_gesture *pan) {
    scene *s = context;
    tch_transform shift = translation(0, pan->point.y - (float)SCREEN_HEIGHT / 2);
    s->engine->node_set_transform(s->self, ((scroller *)s->state)->rows, &shift);
    s->widgets->calls++;
}

static bool open_scrolling_list(scene *s) {
    return open_lists(s, 1, scroll_rows, true);
}

static bool open_map(scene *s) {
    return open_list(s) &&
           add_recogniser(s, (tch_gesture_desc){TCH_PINCH, widget_recognised, s->widgets,
                                                .node = ((scroller *)s->state)->window});
}

/* ---- Strokes. As in `drag`, only moves are timed. ---- */

/* `path` has `fingers` contacts for each of FRAMES. The stroke ends where it is. */
static inline uint64_t time_path(scene *s, const tch_contact *path, size_t fingers,
                                 uint64_t moves) {
    uint64_t start = stopwatch_start();
    for (uint64_t i = 0; i < moves; i++) {
        s->engine->input(s->self, TCH_MOVED, &path[i % FRAMES * fingers], fingers, i * SAMPLE_US);
    }
    uint64_t ns = stopwatch_stop(start);
    s->engine->input(s->self, TCH_ENDED, &path[(moves - 1) % FRAMES * fingers], fingers,
                     moves * SAMPLE_US);
    return ns;
}

/* The finger goes all over the screen. */
static uint64_t time_pan(scene *s, uint64_t moves) {
    tch_contact down = scene_next_contact(s), path[FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        path[i] = s->inputs->frames[i].contacts[0];
        path[i].id = down.id;
    }
    s->engine->input(s->self, TCH_BEGAN, &down, 1, 0);
    s->engine->input(s->self, TCH_MOVED, &(tch_contact){down.id, -OFFSET, 0}, 1, 0);
    s->expected += moves + 2;
    return time_path(s, path, 1, moves);
}

/* It shakes in one place. */
static uint64_t time_press(scene *s, uint64_t moves) {
    tch_contact down = scene_next_contact(s), path[FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        tch_contact far = s->inputs->frames[i].contacts[0];
        path[i] = (tch_contact){down.id, down.x + far.x * (float)SHAKE / (float)SCREEN_WIDTH,
                                down.y + far.y * (float)SHAKE / (float)SCREEN_HEIGHT};
    }
    s->engine->input(s->self, TCH_BEGAN, &down, 1, 0);
    s->expected += 1;
    return time_path(s, path, 1, moves);
}

/* Two fingers circle a point, and close and spread as they do. */
static uint64_t time_pinch(scene *s, uint64_t moves) {
    tch_contact middle = scene_next_contact(s), path[2 * FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        float angle = 2 * (float)M_PI * (float)i / (float)FRAMES, radius = 200 + 50 * sinf(angle);
        float x = radius * cosf(angle), y = radius * sinf(angle);
        path[2 * i] = (tch_contact){0, middle.x + x, middle.y + y};
        path[2 * i + 1] = (tch_contact){1, middle.x - x, middle.y - y};
    }
    s->engine->input(s->self, TCH_BEGAN, &path[FRAMES], 2, 0);
    s->engine->input(s->self, TCH_MOVED, &path[2 * FRAMES - 2], 2, 0);
    s->expected += moves + 2;
    return time_path(s, path, 2, moves);
}

static uint64_t run_pan(scene *s, uint64_t iterations) {
    return time_in_strokes(s, iterations, time_pan);
}

static uint64_t run_press(scene *s, uint64_t iterations) {
    return time_in_strokes(s, iterations, time_press);
}

static uint64_t run_pinch(scene *s, uint64_t iterations) {
    return time_in_strokes(s, iterations, time_pinch);
}

const method method_pan = {"event", open_list, run_pan, .holds_scene = true};
const method method_nested_pan = {"event", open_nested_lists, run_pan, .holds_scene = true};
const method method_scrolling_pan = {"event", open_scrolling_list, run_pan, .holds_scene = true};
const method method_press = {"event", open_list, run_press, .holds_scene = true};
const method method_pinch = {"event", open_map, run_pinch, .holds_scene = true};
