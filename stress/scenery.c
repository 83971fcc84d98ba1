#include "scenery.h"

#include "checker/routing.h"
#include "source/source.h"

#include <stdlib.h>

enum { TILES_PER_NODE = 16, MAX_MODALS = 3, PANEL_WIDTH = SOURCE_WIDTH / PANELS };

/* Odds are one in so many. */
enum {
    STEAL_ODDS = 32,     /* of a scroller's moved callbacks */
    REORDER_ODDS = 64,   /* of callbacks */
    UPHEAVAL_ODDS = 512, /* of callbacks and of events: a modal, a hidden node or a scene change */
    RECOVERY_ODDS = 8,   /* of events: the host undoes one of those */
};

/* Nodes 1 to PANELS are the panels, and each later node is a child of one of them in turn. */
typedef struct node {
    tch_node id;
    int32_t z;
    uint64_t age; /* crowd.newest when it last became the latest of its siblings */
} node;

/* Updated before each call, whose callbacks may ask for the next. */
struct scenery {
    node *nodes; /* [0] is no node */
    uint32_t node_count;
    uint32_t hidden;
    uint32_t modals[MAX_MODALS], modal_count; /* in no order */
    tch_layer layers[LAYERS];
    uint32_t scenes[SCENES], depth; /* the stack, and above it the scenes that are not on it */
    bool in_transition;
};

static uint32_t first_layer(const crowd *cast) {
    return cast->config.handlers + SCROLLERS;
}

/* ---- Layout ---- */

static int32_t random_z(crowd *cast) {
    return (int32_t)rng_below(&cast->random, 3) - 1;
}

/* Wider than its column, so that it overlaps its neighbours. */
static tch_rect panel_rect(uint32_t panel) {
    return (tch_rect){((float)panel - 0.125F) * PANEL_WIDTH, 0, 1.25F * PANEL_WIDTH, SOURCE_HEIGHT};
}

static void place_tile(crowd *cast, change *add) {
    uint32_t generations = cast->scenery->node_count / PANELS;
    add->node = 1 + (uint32_t)add->rect.x / PANEL_WIDTH;
    add->node += PANELS * rng_below(&cast->random, generations);
    add->given |= WITH_NODE | (rng_one_in(&cast->random, 8) ? WITH_HOLD : 0);
    add->given |= rng_one_in(&cast->random, 32) ? WITH_OVERLAY : 0;
}

/* One is on each panel, and one on its first child. */
static change plan_scroller(uint32_t nth) {
    return (change){OP_TARGETED, WITH_RECT | WITH_NODE | WITH_INTERCEPT,
                    .rect = panel_rect(nth % PANELS), .node = 1 + nth};
}

/* A scene has a standard handler, and its children a half of the screen each. No other handler has
 * their priorities, so a description need not know how new they are. */
static change plan_layer(const crowd *cast, uint32_t nth) {
    change add = {OP_LAYER, WITH_TOUCH | WITH_PRIORITY, .number = INT32_MIN + (int32_t)nth};
    uint32_t child = nth % LAYERS_PER_SCENE;
    if (child) {
        float half = SOURCE_HEIGHT / 2.0F;
        add.given |= WITH_PARENT | WITH_TARGETED | WITH_RECT;
        add.parent = first_layer(cast) + nth - child;
        add.rect = (tch_rect){0, (float)(child - 1) * half, SOURCE_WIDTH, half};
    }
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
        if (change_is_targeted(&cast->handlers[i].add)) {
            place_tile(cast, &cast->handlers[i].add);
        }
    }
    for (uint32_t i = 0; i < SCENERY_HANDLERS; i++) {
        handler *extra = &cast->handlers[cast->config.handlers + i];
        extra->owner = cast;
        extra->add = i < SCROLLERS ? plan_scroller(i) : plan_layer(cast, i - SCROLLERS);
        extra->add.subject = cast->config.handlers + i;
        extra->age = i < SCROLLERS ? ++cast->newest : 0; /* a layer registers itself */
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

static int panels_then_oldest_first(const void *a, const void *b, void *context) {
    const node *nodes = context;
    const change *left = a;
    const change *right = b;
    int order = (left->node > PANELS) - (right->node > PANELS);
    return order ? order : nodes[left->node].age < nodes[right->node].age ? -1 : 1;
}

void scenery_describe_nodes(const crowd *cast, change_list *out) {
    const scenery *self = cast->scenery;
    for (uint32_t i = 1; i <= self->node_count; i++) {
        uint32_t panel = (i - 1) % PANELS;
        *ARRAY_PUSH(*out) = (change){OP_NODE,
                                     WITH_Z | (i > PANELS ? WITH_PARENT : WITH_RECT),
                                     .number = self->nodes[i].z,
                                     .rect = panel_rect(panel),
                                     .node = i,
                                     .parent = panel + 1};
    }
    qsort_r(out->items + out->count - self->node_count, self->node_count, sizeof(change),
            panels_then_oldest_first, self->nodes);
}

void scenery_describe_layers(const crowd *cast, change_list *out) {
    for (uint32_t i = 0; i < LAYERS; i++) {
        *ARRAY_PUSH(*out) = cast->handlers[first_layer(cast) + i].add;
    }
    for (uint32_t i = 0; i < cast->scenery->depth; i++) {
        *ARRAY_PUSH(*out) = (change){OP_PUSH_SCENE, .subject = cast->scenery->scenes[i]};
    }
}

/* ---- Calls on the library ---- */

static void log_hook(const handler *layer, layer_hook which) {
    journal_add(&layer->owner->log,
                (entry){ENTRY_LAYER_HOOK, (uint8_t)which, 0, layer->add.subject});
    journal_mark(&layer->owner->log, ENTRY_LEAVE, false);
}

static void entered(void *delegate) {
    log_hook(delegate, LAYER_ENTER);
}

static void enter_finished(void *delegate) {
    log_hook(delegate, LAYER_ENTER_FINISHED);
}

static void exited(void *delegate) {
    log_hook(delegate, LAYER_EXIT);
}

static tch_layer *layer_of(const crowd *cast, uint32_t number) {
    return &cast->scenery->layers[number - first_layer(cast)];
}

static tch_status create_layer(crowd *cast, const change *add) {
    tch_layer_desc desc = {.delegate = &cast->handlers[add->subject],
                           .touch = true,
                           .enter = entered,
                           .enter_finished = enter_finished,
                           .exit = exited};
    if (add->given & WITH_PARENT) {
        desc.parent = *layer_of(cast, add->parent);
    }
    if (change_is_targeted(add)) {
        desc.targeted = handler_targeted_desc(add);
    } else {
        desc.standard = handler_standard_desc(add);
    }
    return tch_layer_create(cast->instance, &desc, layer_of(cast, add->subject));
}

static tch_status create_node(crowd *cast, const change *add) {
    node *nodes = cast->scenery->nodes;
    tch_node_desc desc = {.parent = nodes[add->given & WITH_PARENT ? add->parent : 0].id,
                          .z = add->number,
                          .clip = add->given & WITH_RECT ? &add->rect : NULL};
    return tch_node_create(cast->instance, &desc, &nodes[add->node].id);
}

tch_route scenery_route(const scenery *self, const change *add) {
    return (tch_route){self->nodes[add->node].id, add->given & WITH_INTERCEPT,
                       add->given & WITH_HOLD, add->given & WITH_OVERLAY};
}

tch_status scenery_call(crowd *cast, const change *wanted) {
    tch_dispatcher *library = cast->instance;
    tch_node id = cast->scenery->nodes[wanted->node].id;
    tch_change how = wanted->given & WITH_TRANSITION ? TCH_TRANSITION : TCH_CUT;
    switch (wanted->code) {
    case OP_NODE:
        return create_node(cast, wanted);
    case OP_Z:
        return tch_node_set_z(library, id, wanted->number);
    case OP_RAISE:
        return tch_node_raise(library, id);
    case OP_HIDE:
    case OP_SHOW:
        return tch_node_set_visible(library, id, wanted->code == OP_SHOW);
    case OP_MODAL:
        return tch_modal_open(library, id);
    case OP_END_MODAL:
        return tch_modal_close(library, id);
    case OP_STEAL:
        return tch_steal(library, cast->handlers[wanted->subject].handle, (uint32_t)wanted->number);
    case OP_LAYER:
        return create_layer(cast, wanted);
    case OP_REPLACE_SCENE:
        return tch_scene_replace(library, *layer_of(cast, wanted->subject), how);
    case OP_PUSH_SCENE:
        return tch_scene_push(library, *layer_of(cast, wanted->subject), how);
    case OP_POP_SCENE:
        return tch_scene_pop(library, how);
    default:
        return tch_scene_end_transition(library);
    }
}

/* ---- Changes under load ---- */

/* A panel one time in four, however many other nodes there are. */
static uint32_t random_node(crowd *cast) {
    uint32_t among = rng_one_in(&cast->random, 4) ? PANELS : cast->scenery->node_count;
    return 1 + rng_below(&cast->random, among);
}

static void reorder(crowd *cast) {
    change wanted = {.node = random_node(cast)};
    node *moved = &cast->scenery->nodes[wanted.node];
    wanted.number = random_z(cast);
    wanted.code = wanted.number == moved->z ? OP_RAISE : OP_Z;
    moved->z = wanted.number;
    moved->age = ++cast->newest;
    cast->done.reorders++;
    crowd_change(cast, &wanted);
}

static void swap(uint32_t *a, uint32_t *b) {
    uint32_t first = *a;
    *a = *b;
    *b = first;
}

static void change_scene(crowd *cast) {
    scenery *self = cast->scenery;
    self->in_transition = rng_one_in(&cast->random, 3);
    change wanted = {OP_POP_SCENE, .given = self->in_transition ? WITH_TRANSITION : 0};
    if (self->depth == SCENES || (self->depth > 1 && rng_one_in(&cast->random, 2))) {
        self->depth--;
    } else {
        uint32_t spare = self->depth + rng_below(&cast->random, SCENES - self->depth);
        wanted.code = rng_one_in(&cast->random, 2) ? OP_PUSH_SCENE : OP_REPLACE_SCENE;
        wanted.subject = self->scenes[spare];
        self->depth += wanted.code == OP_PUSH_SCENE;
        swap(&self->scenes[self->depth - 1], &self->scenes[spare]);
    }
    cast->done.scene_changes++;
    crowd_change(cast, &wanted);
}

/* Opening one twice is allowed, and then one of the two closes is refused. */
static void open_modal(crowd *cast) {
    uint32_t opened = random_node(cast);
    cast->scenery->modals[cast->scenery->modal_count++] = opened;
    cast->done.modals++;
    crowd_change(cast, &(change){OP_MODAL, .node = opened});
}

static void cause_upheaval(crowd *cast) {
    scenery *self = cast->scenery;
    uint32_t roll = rng_below(&cast->random, 3);
    if (roll == 0 && self->modal_count < MAX_MODALS) {
        open_modal(cast);
    } else if (roll == 1 && !self->hidden) {
        self->hidden = random_node(cast);
        crowd_change(cast, &(change){OP_HIDE, .node = self->hidden});
    } else {
        change_scene(cast);
    }
}

static void recover(crowd *cast) {
    scenery *self = cast->scenery;
    change wanted = {.code = OP_END_TRANSITION};
    if (self->in_transition) {
        self->in_transition = false;
    } else if (self->hidden) {
        wanted = (change){OP_SHOW, .node = self->hidden};
        self->hidden = 0;
    } else {
        uint32_t *closed = &self->modals[rng_below(&cast->random, self->modal_count)];
        wanted = (change){OP_END_MODAL, .node = *closed};
        *closed = self->modals[--self->modal_count];
    }
    crowd_change(cast, &wanted);
}

void scenery_act(crowd *cast, const handler *caller, tch_phase phase, uint32_t slot) {
    if (caller->add.given & WITH_INTERCEPT && phase == TCH_MOVED &&
        rng_one_in(&cast->random, STEAL_ODDS)) {
        change steal = {OP_STEAL, WITH_RECT, caller->add.subject, .number = (int32_t)slot};
        cast->done.steals += crowd_change(cast, &steal) == TCH_OK;
    }
    if (rng_one_in(&cast->random, REORDER_ODDS)) {
        reorder(cast);
    }
    if (rng_one_in(&cast->random, UPHEAVAL_ODDS)) {
        cause_upheaval(cast);
    }
}

bool scenery_tick(crowd *cast) {
    bool calm = scenery_is_at_rest(cast->scenery);
    if (!calm && rng_one_in(&cast->random, RECOVERY_ODDS)) {
        recover(cast);
    } else if (rng_one_in(&cast->random, calm ? UPHEAVAL_ODDS : 4 * RECOVERY_ODDS)) {
        cause_upheaval(cast); /* upheavals pile up, so that modals stack */
    } else {
        return false;
    }
    return true;
}
