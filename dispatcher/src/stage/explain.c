/* Who would be offered a touch, and why the others would not. */
#include "../index_heap.h"
#include "order.h"
#include "views.h"

const char *tch_reach_string(tch_reach reach) {
    static const char *const words[] = {
        [TCH_REACH_DISABLED] = "disabled", [TCH_REACH_HIDDEN] = "hidden",
        [TCH_REACH_BLOCKED] = "blocked",   [TCH_REACH_OUTSIDE] = "outside",
        [TCH_REACH_CLIPPED] = "clipped",   [TCH_REACH_BEHIND] = "behind",
        [TCH_REACH_OFFERED] = "offered",
    };
    return (size_t)reach < sizeof words / sizeof words[0] ? words[reach] : "unknown";
}

static bool is_standard(const tch_dispatcher *d, uint32_t index) {
    return handler_at(d, index)->flags & HANDLER_STANDARD;
}

static bool listed_before(const tch_dispatcher *d, uint32_t a, uint32_t b) {
    return is_standard(d, a) != is_standard(d, b) ? is_standard(d, b) : tch_drawn_before(d, a, b);
}

/* For each node, the nearest at or above it that hides it, and that clips the point away. */
typedef struct culprits {
    tch_node hides, clips;
} culprits;

static void find_culprits(const stage *s, tch_point point, culprits *found) {
    found[ROOT] = (culprits){{0}, {0}};
    uint32_t first = s && s->tree.count ? kin_at(&s->tree, ROOT)->first : ROOT;
    for (uint32_t at = first; at; at = tch_forest_next(&s->tree, ROOT, at)) {
        const node_data *own = node_at(s, at);
        culprits above = found[parent_of(s, at)];
        found[at] = (culprits){own->hidden ? node_handle(s, at) : above.hides,
                               box_holds(&own->clip, point) ? above.clips : node_handle(s, at)};
    }
}

static tch_verdict judge(const tch_dispatcher *d, uint32_t index, tch_point point,
                         const culprits *by_node, tch_handle swallower) {
    stage *s = stage_of(d);
    const handler *judged = handler_at(d, index);
    culprits blamed = by_node[judged->node];
    tch_verdict verdict = {.handle = handle_of(d, index),
                           .delegate = judged->delegate,
                           .standard = is_standard(d, index)};
    if (d->gate & GATE_DISABLED) {
        verdict.reach = TCH_REACH_DISABLED;
    } else if (blamed.hides.bits) {
        verdict.reach = TCH_REACH_HIDDEN;
        verdict.node = blamed.hides;
    } else if (s && is_blocked(s, judged)) {
        verdict.reach = TCH_REACH_BLOCKED;
        verdict.node = node_handle(s, s->modal);
    } else if (!verdict.standard && !box_holds(&d->table.boxes[index], point)) {
        verdict.reach = TCH_REACH_OUTSIDE;
    } else if (blamed.clips.bits) {
        verdict.reach = TCH_REACH_CLIPPED;
        verdict.node = blamed.clips;
    } else {
        verdict.reach = swallower.bits ? TCH_REACH_BEHIND : TCH_REACH_OFFERED;
        verdict.swallower = swallower;
    }
    return verdict;
}

/* `queue` has room for every handler. Returns how many are in effect. */
static size_t list_verdicts(const tch_dispatcher *d, tch_point point, const culprits *by_node,
                            uint32_t *queue, tch_verdict *verdicts, size_t capacity) {
    uint32_t count = 0;
    for (uint32_t index = 1; index < d->table.used; index++) {
        if (is_in_effect(d, index)) {
            queue[count++] = index;
        }
    }
    index_heap_make(d, listed_before, queue, count);
    tch_handle swallower = {0};
    for (uint32_t at = 0, left = count; at < count && at < capacity; at++) {
        uint32_t index = index_heap_take(d, listed_before, queue, &left);
        verdicts[at] = judge(d, index, point, by_node, swallower);
        if (verdicts[at].reach == TCH_REACH_OFFERED &&
            (handler_at(d, index)->flags & HANDLER_SWALLOW)) {
            swallower = verdicts[at].handle;
        }
    }
    return count;
}

tch_status tch_explain(tch_dispatcher *dispatcher, tch_point point, tch_verdict *verdicts,
                       size_t capacity, size_t *count) {
    if (!point_is_finite(point)) {
        return TCH_ERROR_INVALID;
    }
    const stage *s = stage_of(dispatcher); /* asking makes none */
    size_t nodes = s ? s->tree.highest + 1 : 1;
    size_t bytes = nodes * sizeof(culprits) + dispatcher->table.used * sizeof(uint32_t);
    culprits *by_node = tch_heap_allocate(&dispatcher->memory, bytes, 1);
    if (!by_node) {
        return TCH_ERROR_NO_MEMORY;
    }
    find_culprits(s, point, by_node);
    uint32_t *queue = (uint32_t *)(by_node + nodes);
    *count = list_verdicts(dispatcher, point, by_node, queue, verdicts, capacity);
    tch_heap_free(&dispatcher->memory, by_node, bytes, 1);
    return TCH_OK;
}
