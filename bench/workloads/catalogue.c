#include "queues/queues.h"
#include "scene/layouts.h"
#include "support/memory.h"
#include "workloads/workload.h"

const workload workloads[] = {
    {"tap", &method_tap, layout_tiles, WORKLOAD_PLAIN, 0},
    {"tap-tree", &method_tap_tree, layout_tiles, WORKLOAD_PLAIN, 0},
    {"tap-scatter", &method_tap, layout_scatter, WORKLOAD_PLAIN, 0},
    {"tap-stack", &method_tap, layout_stack, WORKLOAD_PLAIN, 0},
    {"tap-miss", &method_tap, layout_gutters, WORKLOAD_PLAIN, 0},
    {"tap-decline", &method_tap, layout_decliners, WORKLOAD_PLAIN, 0},
    {"tap-unbounded", &method_tap, layout_unbounded_tiles, WORKLOAD_WITH_FLOOR, 0},
    {"tap-clustered", &method_tap, layout_clusters, WORKLOAD_EXTRA, 0},
    {"tap-rows", &method_tap, layout_rows, WORKLOAD_EXTRA, 0},
    {"tap-sparse", &method_tap, layout_sparse, WORKLOAD_EXTRA, 0},
    {"tap-equal", &method_tap, layout_equal_tiles, WORKLOAD_EXTRA, 0},
    {"tap-through", &method_tap, layout_see_through, WORKLOAD_EXTRA, 0},
    {"drag", &method_drag, layout_tiles, WORKLOAD_PLAIN, 0},
    {"drag10", &method_drag10, layout_tiles, WORKLOAD_PLAIN, 0},
    {"broadcast", &method_broadcast, layout_tiles, WORKLOAD_WITH_FLOOR, 0},
    {"churn", &method_churn, layout_tiles, WORKLOAD_PLAIN, 0},
    {"churn-in-callback", &method_churn_in_callback, layout_tiles, WORKLOAD_PLAIN, 0},
    {"churn-unbounded", &method_churn, layout_unbounded_stack, WORKLOAD_PLAIN, 0},
    {"churn-stack", &method_churn, layout_stack, WORKLOAD_EXTRA, 0},
    {"churn-scatter", &method_churn, layout_scatter, WORKLOAD_EXTRA, 0},
    {"build", &method_build, layout_tiles, WORKLOAD_PLAIN, 0},
    {"moving", &method_moving, layout_tiles, WORKLOAD_PLAIN, 0},
    {"moving-tenth", &method_moving_tenth, layout_tiles, WORKLOAD_EXTRA, 0},
    {"worst-tap", &method_worst_moved, layout_tiles, WORKLOAD_PLAIN, 0},
    {"worst-tap-added", &method_worst_added, layout_tiles, WORKLOAD_PLAIN, 0},
    {"worst-tap-unbounded", &method_worst_added, layout_unbounded_tiles, WORKLOAD_EXTRA, 0},
    {"tap-tree-stack", &method_tap_tree, layout_stack, WORKLOAD_EXTRA, 0},
    {"raise-tap", &method_raise, layout_tiles, WORKLOAD_PLAIN, 0},
    {"raise-tap-stack", &method_raise, layout_stack, WORKLOAD_EXTRA, 0},
    {"modal", &method_modal, layout_tiles, WORKLOAD_PLAIN, 0},
    {"modal-tap", &method_modal_tap, layout_tiles, WORKLOAD_EXTRA, 0},
    {"pipeline", &method_pipeline, layout_tiles, WORKLOAD_PLAIN, 0},
    {"queue-single", &method_queue_single, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS},
    {"queue-frame", &method_queue_frame, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS},
    {"queue-round-trip", &method_round_trip, NULL, WORKLOAD_QUEUE, QUEUE_RECORDS},
    {"scenario", &method_scenario, NULL, WORKLOAD_SCRIPT, 0},
    {"scenario-input", &method_scenario_input, NULL, WORKLOAD_SCRIPT, 0},
};

const size_t workload_count = COUNT_OF(workloads);
