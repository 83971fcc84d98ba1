/* Where the nodes and layers are, at first and now. */
#include "crowd/scenery_state.h"
#include "source/source.h"

#include <stdlib.h>

enum { TILES_PER_NODE = 16, TILES_PER_WATCHER = 4, PANEL_WIDTH = SOURCE_WIDTH / PANELS };

/* Wider than its column, so that it overlaps its neighbours. */
static tch_rect panel_rect(uint32_t panel) {
    return (tch_rect){((float)panel - 0.125F) * (float)PANEL_WIDTH, 0, 1.25F * (float)PANEL_WIDTH,
                      SOURCE_HEIGHT};
}

/* Those of the wanted options that the engine has the means for. */
static uint32_t possible(const crowd *cast, uint32_t wanted) {
    return wanted & ~(uint32_t)((can_do(cast, OP_STEAL) ? 0 : WITH_INTERCEPT | WITH_HOLD) |
                                (can_do(cast, OP_MODAL) ? 0 : WITH_OVERLAY) |
                                (can_do(cast, OP_Z) ? 0 : WITH_Z));
}

static void place_tile(crowd *cast, call *add) {
    uint32_t generations = cast->scenery->node_count / PANELS;
    add->node_number = 1 + (uint32_t)add->rect.x / PANEL_WIDTH;
    add->node_number += PANELS * rng_below(&cast->random, generations);
    add->given |= WITH_NODE | (rng_one_in(&cast->random, 8) ? WITH_HOLD : 0);
    add->given |= rng_one_in(&cast->random, 32) ? WITH_OVERLAY : 0;
    add->given = possible(cast, add->given);
}

/* One is on each panel, and one on its first child. */
static call plan_scroller(uint32_t nth) {
    return (call){OP_TARGETED, WITH_RECT | WITH_NODE | WITH_INTERCEPT,
                  .rect = panel_rect(nth % PANELS), .node_number = 1 + nth};
}

/* A scene has a standard handler, and its children a half of the screen each. No other handler has
 * their priorities, so a description need not know how new they are. */
static call plan_layer(const crowd *cast, uint32_t nth) {
    call add = {OP_LAYER, WITH_TOUCH | WITH_PRIORITY, .number = INT32_MIN + (int32_t)nth};
    uint32_t child = nth % LAYERS_PER_SCENE;
    if (child) {
        float half = (float)SOURCE_HEIGHT / 2.0F;
        add.given |= WITH_PARENT | WITH_TARGETED | WITH_RECT;
        add.parent_number = first_layer(cast) + nth - child;
        add.rect = (tch_rect){0, (float)(child - 1) * half, SOURCE_WIDTH, half};
    }
    return add;
}

/* Every other panel has six, so that the rest keep their touches. A pan and a pinch are on the
 * panel, and the others on its first child. */
static call plan_recogniser(uint32_t nth) {
    static const tch_gesture_kind kinds[] = {TCH_PAN, TCH_PINCH,      TCH_PAN_Y,
                                             TCH_TAP, TCH_DOUBLE_TAP, TCH_LONG_PRESS};
    uint32_t panel = 2 * (nth / COUNT_OF(kinds)), place = nth % COUNT_OF(kinds);
    call add = {OP_GESTURE, WITH_RECT | WITH_NODE | WITH_PRESSED | WITH_EXCLUSIVE,
                .choice = kinds[place], .rect = panel_rect(panel),
                .node_number = 1 + panel + (place < 2 ? 0 : PANELS)};
    add.rect.h /= add.choice == TCH_PINCH || add.choice == TCH_DOUBLE_TAP ? 2 : 1;
    return add;
}

void scenery_plan(crowd *cast) {
    scenery *self = cast->scenery = memory_zeroed(1, sizeof *self);
    self->node_count = PANELS * (2 + cast->config.handlers / TILES_PER_NODE / PANELS);
    self->nodes = memory_zeroed(self->node_count + 1, sizeof(node));
    for (uint32_t i = 1; i <= self->node_count; i++) {
        self->nodes[i] = (node){.z = random_z(cast), .age = ++cast->newest};
    }
    for (uint32_t i = 0; i < cast->config.handlers; i++) {
        if (cast->handlers[i].add.code == OP_TARGETED) {
            place_tile(cast, &cast->handlers[i].add);
        }
    }
    for (uint32_t i = 0; i < SCENERY_HANDLERS; i++) {
        handler *extra = &cast->handlers[cast->config.handlers + i];
        bool is_recogniser = i >= SCROLLERS + LAYERS;
        extra->add = i < SCROLLERS   ? plan_scroller(i)
                     : is_recogniser ? plan_recogniser(i - SCROLLERS - LAYERS)
                                     : plan_layer(cast, i - SCROLLERS);
        extra->add.given = possible(cast, extra->add.given);
        extra->add.delegate = cast->config.handlers + i;
        /* A layer registers itself. */
        extra->age =
            i < SCROLLERS || (is_recogniser && can_do(cast, OP_GESTURE)) ? ++cast->newest : 0;
    }
    for (uint32_t i = 0; i < SCENES; i++) {
        self->scenes[i] = first_layer(cast) + i * LAYERS_PER_SCENE;
    }
    self->depth = 1;
}

void scenery_free(scenery *self) {
    if (self) {
        free(self->nodes);
        free(self);
    }
}

bool scenery_is_at_rest(const scenery *self) {
    return !self->hidden && !self->modal_count && !self->in_transition;
}

bool scenery_watch(const crowd *cast, const call *add, call *watch) {
    uint32_t number = add->delegate;
    *watch = (call){OP_WATCH, .delegate = number,
                    .choice = 1 + number / TILES_PER_WATCHER % (2 * TCH_SEE_THROUGH - 1)};
    return add->code == OP_TARGETED && number % TILES_PER_WATCHER == 0 && can_do(cast, OP_WATCH);
}

static int panels_then_oldest_first(const void *a, const void *b, void *context) {
    const node *nodes = context;
    const call *left = a;
    const call *right = b;
    int order = (left->node_number > PANELS) - (right->node_number > PANELS);
    return order ? order : nodes[left->node_number].age < nodes[right->node_number].age ? -1 : 1;
}

void scenery_describe_nodes(const crowd *cast, call_list *out) {
    const scenery *self = cast->scenery;
    for (uint32_t i = 1; i <= self->node_count; i++) {
        uint32_t panel = (i - 1) % PANELS;
        *ARRAY_PUSH(*out) = (call){OP_NODE,
                                   possible(cast, WITH_Z) | (i > PANELS              ? WITH_PARENT
                                                             : can_do(cast, OP_CLIP) ? WITH_RECT
                                                                                     : 0),
                                   .number = self->nodes[i].z,
                                   .rect = panel_rect(panel),
                                   .transform = self->nodes[i].transform,
                                   .node_number = i,
                                   .parent_number = i > PANELS ? panel + 1 : 0};
        out->items[out->count - 1].given |= self->nodes[i].is_transformed ? WITH_TRANSFORM : 0;
    }
    qsort_r(out->items + out->count - self->node_count, self->node_count, sizeof(call),
            panels_then_oldest_first, self->nodes);
}

void scenery_describe_layers(const crowd *cast, call_list *out) {
    if (!can_do(cast, OP_LAYER)) {
        return;
    }
    for (uint32_t i = 0; i < LAYERS; i++) {
        *ARRAY_PUSH(*out) = cast->handlers[first_layer(cast) + i].add;
    }
    for (uint32_t i = 0; i < cast->scenery->depth; i++) {
        *ARRAY_PUSH(*out) = (call){OP_PUSH_SCENE, .delegate = cast->scenery->scenes[i]};
    }
}
