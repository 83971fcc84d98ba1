/* What a benchmark does. catalogue.c names the workloads; each method is a way to drive a scene. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "scene/scene.h"
#include "workloads/stopwatch.h"

typedef struct method {
    const char *iteration; /* what one is: "tap", "event" */

    /* Builds the scene, or says through scene_skip or scene_fail why not. */
    bool (*open)(scene *s);
    /* Returns the nanoseconds that count, and adds the callbacks due to s->expected. */
    uint64_t (*run)(scene *s, uint64_t iterations);

    /* The rest is optional. */
    uint64_t (*batch)(const scene *s); /* `run` takes only multiples of this; otherwise of 1 */
    uint64_t (*step)(scene *s);        /* times one event, where one batch is many */
    uint64_t (*steps)(const scene *s); /* how many of those leave the scene as it was */
    void (*enter)(scene *s);           /* around a series of runs, untimed */
    void (*leave)(scene *s);
    void (*close)(scene *s); /* ends what s->state holds, before that is freed */

    bool taps;          /* scene_check_routing applies */
    bool seldom_begins; /* its own runs would leave a lazy index unbuilt, so taps warm it first */
    bool holds_scene;   /* all handlers are in place between runs, so their bytes can be read */
    bool runs_once;     /* a run gives one figure, such as its slowest event, and is one batch */
    bool times_stalls;  /* that figure is the slowest of many, which no count can give */
    bool has_two_threads;
} method;

typedef enum workload_kind {
    WORKLOAD_PLAIN,
    WORKLOAD_WITH_FLOOR,
    WORKLOAD_EXTRA,  /* runs only when a filter matches it */
    WORKLOAD_QUEUE,  /* runs on queues instead of engines */
    WORKLOAD_SCRIPT, /* runs instead of all the others when there is a scenario */
} workload_kind;

/* A workload is not planned for an engine that lacks what it needs. */
enum {
    NEEDS_NODES = 1 << 0,
    NEEDS_TRANSFORMS = 1 << 1,
    NEEDS_PICK = 1 << 2,
    NEEDS_GESTURES = 1 << 3,
    NEEDS_LIBRARY = 1 << 4, /* linked into the tool, and not as a plug-in */
    NEEDS_POINTERS = 1 << 5,
    NEEDS_WATCHERS = 1 << 6,
};

typedef struct workload {
    const char *name;
    const method *method;
    layout_fn *layout;
    workload_kind kind;
    uint32_t only_count; /* its one N; 0: every N */
    unsigned needs;
} workload;

extern const workload workloads[];
extern const size_t workload_count;

bool workload_suits(const workload *w, const tch_engine *engine);

extern const method method_tap, method_drag, method_drag10, method_broadcast;
extern const method method_pan, method_nested_pan, method_scrolling_pan, method_press, method_pinch;
extern const method method_hover, method_slide, method_pen;
extern const method method_churn, method_churn_in_callback;
extern const method method_pick, method_first_pick;
extern const method method_first_tap, method_slowest, method_load, method_memory;
extern const method method_moving, method_moving_tenth, method_worst_moved, method_worst_added;
extern const method method_pipeline, method_queue_single, method_queue_frame, method_round_trip;
extern const method method_drain_singles, method_drain_frames;
extern const method method_frame, method_raise, method_modal, method_modal_tap;
extern const method method_captured_tap, method_captured_drag, method_streamed_drag;
extern const method method_scenario, method_scenario_input;

/* The usual `open`: every widget of the workload's layout becomes a targeted handler. */
bool open_targeted(scene *s);
/* The same, for an engine that can hold ten fingers. */
bool open_for_ten_fingers(scene *s);
uint64_t run_taps(scene *s, uint64_t iterations);
/* Shares the moves among many strokes, because an engine's cost can depend on which tile claims. */
uint64_t time_in_strokes(scene *s, uint64_t moves,
                         uint64_t (*time_stroke)(scene *s, uint64_t moves));
/* Builds the scene anew, and gives the median of its first frames. `touch` makes `calls` calls. */
uint64_t time_first_frames(scene *s, void (*touch)(scene *s), uint32_t calls);

/* Times `iterations` of `change` followed by a tap. Inlined, so that both are direct code. */
__attribute__((always_inline)) static inline uint64_t time_taps(scene *s, uint64_t iterations,
                                                                void (*change)(scene *s)) {
    s->expected += iterations * s->tap_callbacks;
    uint64_t start = stopwatch_start();
    for (uint64_t i = 0; i < iterations; i++) {
        if (change) {
            change(s);
        }
        scene_tap(s);
    }
    return stopwatch_stop(start);
}

#endif
