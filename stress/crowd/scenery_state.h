/* What the parts of the scenery share. */
#ifndef STRESS_SCENERY_STATE_H
#define STRESS_SCENERY_STATE_H

#include "crowd/scenery.h"

enum { MAX_MODALS = 3 };

/* Nodes 1 to PANELS are the panels, and each later node is a child of one of them in turn. */
typedef struct node {
    int32_t z;
    uint64_t age; /* crowd.newest when it last became the latest of its siblings */
    bool is_transformed;
    tch_transform transform;
} node;

/* Updated before each call, whose callbacks may ask for the next. */
struct scenery {
    node *nodes; /* [0] is no node */
    uint32_t node_count;
    uint32_t hidden;
    uint32_t modals[MAX_MODALS], modal_count; /* in no order */
    uint32_t scenes[SCENES], depth; /* the stack, and above it the scenes that are not on it */
    bool in_transition;
};

static inline uint32_t first_layer(const crowd *cast) {
    return cast->config.handlers + SCROLLERS;
}

static inline bool can_do(const crowd *cast, op_code code) {
    return !call_lacks(cast->engine.engine, &(call){.code = code});
}

static inline int32_t random_z(crowd *cast) {
    return can_do(cast, OP_Z) ? (int32_t)rng_below(&cast->random, 3) - 1 : 0;
}

#endif
