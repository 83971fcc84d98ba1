#include "calls/table.h"
#include "engine/engines.h"
#include "queues/queues.h"
#include "scene/layouts.h"
#include "scene/screens.h"
#include "support/memory.h"
#include "workloads/workload.h"

enum { MEMORY_HANDLERS = 16000 };

/* A screen's frames, the same with picks, the slowest input call among them, and the first few. */
/* clang-format off */
#define SCREEN(name, layout, needs) \
    {name, &method_frame, layout, WORKLOAD_PLAIN, 0, needs}, \
    {"pick-" name, &method_pick, layout, WORKLOAD_PLAIN, 0, (needs) | NEEDS_PICK}, \
    {"worst-" name, &method_slowest, layout, WORKLOAD_PLAIN, 0, needs}, \
    {"first-" name, &method_first_tap, layout, WORKLOAD_EXTRA, 0, needs}
/* clang-format on */

const workload workloads[] = {
    {"tap", &method_tap, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"tap-scatter", &method_tap, layout_scatter, WORKLOAD_PLAIN, 0, 0},
    {"tap-stack", &method_tap, layout_stack, WORKLOAD_PLAIN, 0, 0},
    {"tap-miss", &method_tap, layout_gutters, WORKLOAD_PLAIN, 0, 0},
    {"tap-decline", &method_tap, layout_decliners, WORKLOAD_PLAIN, 0, 0},
    {"tap-unbounded", &method_tap, layout_unbounded_tiles, WORKLOAD_WITH_FLOOR, 0, 0},
    {"tap-clustered", &method_tap, layout_clusters, WORKLOAD_EXTRA, 0, 0},
    {"tap-rows", &method_tap, layout_rows, WORKLOAD_EXTRA, 0, 0},
    {"tap-sparse", &method_tap, layout_sparse, WORKLOAD_EXTRA, 0, 0},
    {"tap-equal", &method_tap, layout_equal_tiles, WORKLOAD_EXTRA, 0, 0},
    {"tap-through", &method_tap, layout_see_through, WORKLOAD_EXTRA, 0, 0},
    {"drag", &method_drag, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"drag10", &method_drag10, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"pan", &method_pan, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_GESTURES | NEEDS_TRANSFORMS},
    {"press", &method_press, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_GESTURES | NEEDS_TRANSFORMS},
    {"pinch", &method_pinch, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_GESTURES | NEEDS_TRANSFORMS},
    {"pan-nested", &method_nested_pan, layout_tiles, WORKLOAD_EXTRA, 0,
     NEEDS_GESTURES | NEEDS_TRANSFORMS},
    {"pan-scrolling", &method_scrolling_pan, layout_tiles, WORKLOAD_EXTRA, 0,
     NEEDS_GESTURES | NEEDS_TRANSFORMS},
    {"pen", &method_pen, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_POINTERS},
    {"hover", &method_hover, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_POINTERS | NEEDS_WATCHERS},
    {"slide", &method_slide, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_WATCHERS},
    {"captured-tap", &method_captured_tap, layout_tiles, WORKLOAD_EXTRA, 0, NEEDS_LIBRARY},
    {"captured-drag", &method_captured_drag, layout_tiles, WORKLOAD_EXTRA, 0, NEEDS_LIBRARY},
    {"captured-drag-to-file", &method_streamed_drag, layout_tiles, WORKLOAD_EXTRA, 0,
     NEEDS_LIBRARY},
    {"broadcast", &method_broadcast, layout_tiles, WORKLOAD_WITH_FLOOR, 0, 0},
    {"churn", &method_churn, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"churn-in-callback", &method_churn_in_callback, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"churn-unbounded", &method_churn, layout_unbounded_stack, WORKLOAD_PLAIN, 0, 0},
    {"churn-stack", &method_churn, layout_stack, WORKLOAD_EXTRA, 0, 0},
    {"churn-scatter", &method_churn, layout_scatter, WORKLOAD_EXTRA, 0, 0},
    {"moving", &method_moving, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"moving-tenth", &method_moving_tenth, layout_tiles, WORKLOAD_EXTRA, 0, 0},
    {"worst-tap", &method_worst_moved, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"worst-tap-added", &method_worst_added, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"worst-tap-unbounded", &method_worst_added, layout_unbounded_tiles, WORKLOAD_EXTRA, 0, 0},
    {"first-tap", &method_first_tap, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"pick-first-tap", &method_first_pick, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_PICK},
    {"pick-tap", &method_pick, layout_tiles, WORKLOAD_PLAIN, 0, NEEDS_PICK},
    {"worst-first-tap", &method_slowest, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"load", &method_load, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"load-nodes", &method_load, screen_nested, WORKLOAD_EXTRA, 0, NEEDS_NODES},
    SCREEN("scroll", screen_scroll, NEEDS_TRANSFORMS),
    SCREEN("camera", screen_camera, NEEDS_TRANSFORMS),
    SCREEN("carousels", screen_carousels, NEEDS_TRANSFORMS),
    SCREEN("sprites", screen_sprites, NEEDS_TRANSFORMS),
    {"sprites-random", &method_frame, screen_random_sprites, WORKLOAD_EXTRA, 0, NEEDS_TRANSFORMS},
    SCREEN("hidden-pages", screen_hidden_pages, NEEDS_NODES),
    SCREEN("beside-pile", layout_beside_pile, 0),
    SCREEN("windows", screen_windows, NEEDS_NODES),
    {"tap-tree", &method_tap, screen_nested, WORKLOAD_PLAIN, 0, NEEDS_NODES},
    {"tap-tree-stack", &method_tap, screen_nested_stack, WORKLOAD_EXTRA, 0, NEEDS_NODES},
    {"raise-tap", &method_raise, screen_nested, WORKLOAD_PLAIN, 0, NEEDS_NODES},
    {"raise-tap-stack", &method_raise, screen_nested_stack, WORKLOAD_EXTRA, 0, NEEDS_NODES},
    {"modal", &method_modal, screen_nested, WORKLOAD_PLAIN, 0, NEEDS_NODES},
    {"modal-tap", &method_modal_tap, screen_nested, WORKLOAD_EXTRA, 0, NEEDS_NODES},
    {"memory", &method_memory, layout_tiles, WORKLOAD_PLAIN, MEMORY_HANDLERS, 0},
    {"memory-nodes", &method_memory, screen_nested, WORKLOAD_PLAIN, MEMORY_HANDLERS, NEEDS_NODES},
    {"pipeline", &method_pipeline, layout_tiles, WORKLOAD_PLAIN, 0, 0},
    {"queue-single", &method_queue_single, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS, 0},
    {"queue-frame", &method_queue_frame, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS, 0},
    {"queue-drain", &method_drain_singles, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS, 0},
    {"queue-drain10", &method_drain_frames, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS, 0},
    {"queue-round-trip", &method_round_trip, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS, 0},
    {"scenario", &method_scenario, NULL, WORKLOAD_SCRIPT, 0, 0},
    {"scenario-input", &method_scenario_input, NULL, WORKLOAD_SCRIPT, 0, 0},
};

const size_t workload_count = COUNT_OF(workloads);

bool workload_suits(const workload *w, const tch_engine *engine) {
    unsigned has =
        (engine->node_create ? NEEDS_NODES : 0) |
        (engine->node_set_transform ? NEEDS_TRANSFORMS : 0) | (engine->pick ? NEEDS_PICK : 0) |
        (engine->add_gesture ? NEEDS_GESTURES : 0) |
        (call_lacks(engine, &(call){.code = OP_HOVER}) ? 0 : NEEDS_POINTERS) |
        (call_lacks(engine, &(call){.code = OP_WATCH}) ? 0 : NEEDS_WATCHERS) |
        (engine->input == engine_touchstone.input && engine->reset == engine_touchstone.reset
             ? NEEDS_LIBRARY
             : 0);
    return (w->needs & ~has) == 0;
}
