/* How the scenery changes under load. */
#include "crowd/scenery_state.h"
#include "source/source.h"

/* Odds are one in so many. */
enum {
    STEAL_ODDS = 32,     /* of a scroller's moved callbacks */
    REORDER_ODDS = 64,   /* of callbacks */
    TRANSFORM_ODDS = 32, /* of callbacks, and of events */
    UPHEAVAL_ODDS = 512, /* of callbacks and of events: a modal, a hidden node or a scene call */
    HAND_ON_ODDS = 16,   /* of a recogniser's moved callbacks */
    WAIT_ODDS = 16,      /* of events */
    REFRESH_ODDS = 128,  /* of events */
    LONGEST_WAIT_MS = 200,
    RECOVERY_ODDS = 8, /* of events: the host undoes one of those */
};

/* A panel one time in four, however many other nodes there are. */
static uint32_t random_node(crowd *cast) {
    uint32_t among = rng_one_in(&cast->random, 4) ? PANELS : cast->scenery->node_count;
    return 1 + rng_below(&cast->random, among);
}

static void reorder(crowd *cast) {
    call wanted = {.node_number = random_node(cast)};
    node *moved = &cast->scenery->nodes[wanted.node_number];
    wanted.number = random_z(cast);
    wanted.code = wanted.number == moved->z ? OP_RAISE : OP_Z;
    if (!can_do(cast, wanted.code)) {
        return;
    }
    moved->z = wanted.number;
    moved->age = ++cast->newest;
    cast->done.reorders++;
    crowd_change(cast, &wanted);
}

/* Moves, scales and turns a panel or one of its first children about the middle of the screen, by
 * little enough that touches go on reaching it. */
static void transform_node(crowd *cast) {
    uint32_t among =
        cast->scenery->node_count < 4 * PANELS ? cast->scenery->node_count : 4 * PANELS;
    call wanted = {OP_TRANSFORM, .node_number = 1 + rng_below(&cast->random, among)};
    node *moved = &cast->scenery->nodes[wanted.node_number];
    bool only_moves =
        (cast->engine.engine->traits & TCH_TRAIT_ONLY_OFFSETS) || rng_one_in(&cast->random, 2);
    float scale = only_moves ? 1 : rng_between(&cast->random, 0.8F, 1.25F);
    float angle = only_moves ? 0 : rng_between(&cast->random, -0.3F, 0.3F);
    float a = scale * cosf(angle), b = scale * sinf(angle);
    float x = (float)SOURCE_WIDTH / 2.0F, y = (float)SOURCE_HEIGHT / 2.0F;
    wanted.transform = (tch_transform){a, b, -b, a, x - a * x + b * y, y - b * x - a * y};
    wanted.transform.ty += rng_between(&cast->random, -100, 100);
    wanted.given = rng_one_in(&cast->random, 8) ? 0 : WITH_TRANSFORM;
    moved->is_transformed = wanted.given;
    moved->transform = wanted.transform;
    cast->done.transforms++;
    crowd_change(cast, &wanted);
}

static bool wants_transform(crowd *cast) {
    return rng_one_in(&cast->random, TRANSFORM_ODDS) && can_do(cast, OP_TRANSFORM);
}

static void swap(uint32_t *a, uint32_t *b) {
    uint32_t first = *a;
    *a = *b;
    *b = first;
}

static void change_scene(crowd *cast) {
    scenery *self = cast->scenery;
    self->in_transition = rng_one_in(&cast->random, 3);
    call wanted = {OP_POP_SCENE, .given = self->in_transition ? WITH_TRANSITION : 0};
    if (self->depth == SCENES || (self->depth > 1 && rng_one_in(&cast->random, 2))) {
        self->depth--;
    } else {
        uint32_t spare = self->depth + rng_below(&cast->random, SCENES - self->depth);
        wanted.code = rng_one_in(&cast->random, 2) ? OP_PUSH_SCENE : OP_REPLACE_SCENE;
        wanted.delegate = self->scenes[spare];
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
    crowd_change(cast, &(call){OP_MODAL, .node_number = opened});
}

static void cause_upheaval(crowd *cast) {
    scenery *self = cast->scenery;
    uint32_t roll = rng_below(&cast->random, 3);
    if (roll == 0 && can_do(cast, OP_MODAL) && can_do(cast, OP_END_MODAL) &&
        self->modal_count < MAX_MODALS) {
        open_modal(cast);
    } else if (roll == 1 && can_do(cast, OP_HIDE) && !self->hidden) {
        self->hidden = random_node(cast);
        crowd_change(cast, &(call){OP_HIDE, .node_number = self->hidden});
    } else if (can_do(cast, OP_LAYER)) {
        change_scene(cast);
    }
}

static void recover(crowd *cast) {
    scenery *self = cast->scenery;
    call wanted = {.code = OP_END_TRANSITION};
    if (self->in_transition) {
        self->in_transition = false;
    } else if (self->hidden) {
        wanted = (call){OP_SHOW, .node_number = self->hidden};
        self->hidden = 0;
    } else {
        uint32_t *closed = &self->modals[rng_below(&cast->random, self->modal_count)];
        wanted = (call){OP_END_MODAL, .node_number = *closed};
        *closed = self->modals[--self->modal_count];
    }
    crowd_change(cast, &wanted);
}

void scenery_act(crowd *cast, const handler *caller, unsigned hook, uint32_t slot) {
    if (caller->add.code == OP_GESTURE && hook == TCH_MOVED &&
        rng_one_in(&cast->random, HAND_ON_ODDS)) {
        crowd_change(cast, &(call){OP_HAND_ON, .reals = {0, 1}});
    }
    if (caller->add.given & WITH_INTERCEPT && hook == TCH_MOVED &&
        rng_one_in(&cast->random, STEAL_ODDS)) {
        call steal = {OP_STEAL, .number = (int32_t)slot, .delegate = caller->add.delegate};
        cast->done.steals += crowd_change(cast, &steal) == TCH_OK;
    }
    if (rng_one_in(&cast->random, REORDER_ODDS)) {
        reorder(cast);
    }
    if (wants_transform(cast)) {
        transform_node(cast);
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
    } else if (wants_transform(cast)) {
        transform_node(cast);
    } else if (rng_one_in(&cast->random, WAIT_ODDS)) {
        uint32_t ms = rng_below(&cast->random, LONGEST_WAIT_MS);
        cast->clock += (uint64_t)ms * USUAL_TICKS_PER_SECOND / 1000;
        crowd_change(cast, &(call){OP_WAIT, .reals = {(float)ms}, .time = cast->clock});
    } else if (rng_one_in(&cast->random, REFRESH_ODDS) && can_do(cast, OP_REFRESH_POINTERS)) {
        executor_call(&cast->engine, &(call){.code = OP_REFRESH_POINTERS});
    } else {
        return false;
    }
    return true;
}
