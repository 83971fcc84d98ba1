/* What the checker is told of routing and layers, besides the calls in checker.h.
 *
 * It cannot see a failure that no status reports, so keep allocations from failing during a call
 * that asks for a sweep or a catch-up from a callback. */
#ifndef CHECKER_ROUTING_H
#define CHECKER_ROUTING_H

#include "checker/checker.h"

#include <touchstone/stage.h>

typedef enum layer_hook {
    LAYER_ENTER,
    LAYER_ENTER_FINISHED,
    LAYER_EXIT,
    LAYER_ACCELERATED,
    LAYER_RELEASE,
    LAYER_HOOK_COUNT,
} layer_hook;

enum { ALL_LAYER_HOOKS = (1 << LAYER_HOOK_COUNT) - 1 };

/* On entering a layer's hook; leave it with checker_callback_return. `sample` has x, y and z for
 * LAYER_ACCELERATED, and is otherwise NULL. */
void checker_layer_hook(checker *c, uint32_t who, layer_hook hook, const float *sample);

/* A tch_verdict in the checker's numbers. */
typedef struct checker_verdict {
    uint32_t delegate;
    handler_kind kind;
    tch_reach reach;
    uint32_t cause; /* the node; with TCH_REACH_BEHIND the swallower's delegate; else 0 */
} checker_verdict;

/* After a tch_explain that succeeded, with all its verdicts. */
void checker_explained(checker *c, tch_point point, const checker_verdict *verdicts, size_t count);

#endif
