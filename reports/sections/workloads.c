#include "sections/workloads.h"

#include "support/text.h"

#include <string.h>

static const struct {
    const char *name;
    section home;
    const char *description;
} workloads[] = {
    {"tap", SECTION_COST, "Began and ended at a random point, on equal tiles."},
    {"drag", SECTION_COST, "One move of a claimed touch."},
    {"churn", SECTION_COST, "Remove a handler, add it with a new priority, and tap."},
    {"broadcast", SECTION_COST, "One move that every standard handler hears."},
    {"tap-tree", SECTION_ROUTING, "A tap on nested boxes that overlap and clip."},
    {"first-tap", SECTION_COST, "The median of a new scene's first 21 taps."},
    {"scroll", SECTION_ROUTING, "Scroll a list of all the handlers, and tap."},
    {"camera", SECTION_ROUTING, "Pan, zoom and turn a map of all the handlers, and tap."},
    {"carousels", SECTION_ROUTING, "As scroll, where each row of ten has its own transform."},
    {"sprites", SECTION_ROUTING, "Move 100 sprites, each with its own transform, and tap."},
    {"hidden-pages", SECTION_ROUTING, "A tap through hidden pages of 100 to the back one."},
    {"windows", SECTION_ROUTING, "Raise one of many overlapping, clipped windows, and tap."},
    {"raise-tap", SECTION_ROUTING, "Bring one node to the front, and tap."},
    {"modal", SECTION_ROUTING, "Open and close a modal while a finger is down."},
    {"modal-tap", SECTION_ROUTING, "Open a modal, tap, and close it."},
    {"tap-tree-stack", SECTION_ROUTING, "As tap-tree, with every rectangle the same."},
    {"raise-tap-stack", SECTION_ROUTING, "As raise-tap, with every rectangle the same."},
    {"queue-single", SECTION_QUEUES, "Records pushed one at a time. More is better."},
    {"queue-frame", SECTION_QUEUES, "Records pushed ten at a time. More is better."},
    {"queue-round-trip", SECTION_QUEUES, "One record there and back. Less is better."},
    {"queue-drain", SECTION_QUEUES, "Taking 16 records that are waiting. Less is better."},
    {"queue-drain10", SECTION_QUEUES, "Taking 16 events of ten records. Less is better."},
    {"tap-scatter", SECTION_WORKLOADS, "A tap on overlapping rectangles of mixed sizes."},
    {"tap-stack", SECTION_WORKLOADS, "A tap where every handler has the same rectangle."},
    {"tap-miss", SECTION_WORKLOADS, "A tap with no handler under it."},
    {"tap-decline", SECTION_WORKLOADS, "A tap on 32 handlers, of which only the last claims it."},
    {"tap-unbounded", SECTION_WORKLOADS, "No bounds are given: each callback tests its own tile."},
    {"tap-clustered", SECTION_WORKLOADS, "A tap on handlers that are bunched in clusters."},
    {"tap-rows", SECTION_WORKLOADS, "A tap on long, thin rows."},
    {"tap-sparse", SECTION_WORKLOADS, "A tap in a huge world that is mostly empty."},
    {"tap-equal", SECTION_WORKLOADS, "A tap on tiles of equal priority."},
    {"drag10", SECTION_WORKLOADS, "One move of ten claimed touches."},
    {"pan", SECTION_WORKLOADS, "One move of a finger that a pan has won from a tap."},
    {"press", SECTION_WORKLOADS, "One move within the slop, which a pan and a tap follow."},
    {"pinch", SECTION_WORKLOADS, "One move of the two fingers of a pinch."},
    {"pan-nested", SECTION_WORKLOADS, "As pan, in the innermost of three lists."},
    {"pan-scrolling", SECTION_WORKLOADS, "As pan, and its callback moves the list's rows."},
    {"pen", SECTION_WORKLOADS, "One move of a claimed pen, with pressure."},
    {"hover", SECTION_WORKLOADS, "A mouse hovers from one watcher to another."},
    {"slide", SECTION_WORKLOADS, "A finger slides from one watcher to another."},
    {"churn-in-callback", SECTION_WORKLOADS, "As churn, from inside the tap's callback."},
    {"churn-unbounded", SECTION_WORKLOADS, "As churn, with no bounds."},
    {"load", SECTION_WORKLOADS, "A handler's share of building and indexing a new scene."},
    {"beside-pile", SECTION_WORKLOADS, "A tap next to a pile of all the handlers."},
    {"moving", SECTION_WORKLOADS, "Move every handler's bounds, then tap."},
    {"moving-tenth", SECTION_WORKLOADS, "Move a tenth of the handlers, then tap."},
    {"worst-tap", SECTION_WORKLOADS, "The slowest of 1,000 taps after every handler moved."},
    {"worst-tap-added", SECTION_WORKLOADS, "The slowest of 1,000 taps after a bulk add."},
    {"pipeline", SECTION_WORKLOADS, "From a push on one thread to its callback on another."},
    {"tap-through", SECTION_WORKLOADS, "A tap that four handlers claim and none swallows."},
    {"churn-stack", SECTION_WORKLOADS, "As churn, with every rectangle the same."},
    {"churn-scatter", SECTION_WORKLOADS, "As churn, on overlapping rectangles of mixed sizes."},
    {"worst-first-tap", SECTION_WORKLOADS,
     "The slowest input call in a new scene's first 1,000 taps."},
    {"worst-tap-unbounded", SECTION_WORKLOADS, "As worst-tap-added, with no bounds."},
    {"sprites-random", SECTION_WORKLOADS, "As sprites, but another 100 move in each frame."},
    {"load-nodes", SECTION_WORKLOADS, "As load, with a node for each handler."},
    {"memory", SECTION_WORKLOADS, "The most that a handler takes while a scene of tiles grows."},
    {"memory-nodes", SECTION_WORKLOADS, "As memory, with a node for each handler."},
    {"captured-tap", SECTION_WORKLOADS, "A tap while a capture is kept in memory."},
    {"captured-drag", SECTION_WORKLOADS, "One event of a stroke while a capture is kept."},
    {"captured-drag-to-file", SECTION_WORKLOADS, "As captured-drag, but written to a file."},
    {"scenario", SECTION_WORKLOADS, "One event of the scenario, with its share of the set-up."},
    {"scenario-input", SECTION_WORKLOADS, "One event of the scenario, once its scene is built."},
};

/* A name with one of these before it is that workload, measured in another way. */
static const struct {
    const char *prefix, *words;
} variants[] = {
    {"pick-", "With a pick in place of each tap: "},
    {"worst-", "The slowest input call in a new scene's first 1,000 frames. A frame: "},
    {"first-", "The median of a new scene's first 21 frames. A frame: "},
};

static workload_summary listed(const char *name) {
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        if (strcmp(workloads[i].name, name) == 0) {
            return (workload_summary){name, workloads[i].home, "", workloads[i].description,
                                      text_starts(name, "memory")};
        }
    }
    return (workload_summary){name, SECTION_WORKLOADS, "", "", false};
}

workload_summary workload_summary_of(const char *name) {
    workload_summary found = listed(name);
    for (size_t i = 0; !*found.description && i < COUNT_OF(variants); i++) {
        if (text_starts(name, variants[i].prefix)) {
            found.description = listed(name + strlen(variants[i].prefix)).description;
            found.variant = *found.description ? variants[i].words : "";
        }
    }
    return found;
}
