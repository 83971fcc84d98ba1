/* The ops of docs/layers.md, which the library alone can do. */
#include "checker/routing.h"
#include "scenario/running.h"
#include "scenario/trace.h"

#include <string.h>

static void hear(void *delegate, layer_hook which, const float *sample) {
    actor *a = actor_of(delegate);
    runner *r = a->runner;
    uint32_t hook = which == LAYER_RELEASE ? HOOK_RELEASE : HOOK_ENTER + which;
    if (which != LAYER_RELEASE && runner_trace(r)) {
        trace_hook(runner_trace(r), a->name, hook, sample);
    }
    if (r->checker) {
        checker_layer_hook(r->checker, a->number, which, sample);
    }
    fire_hooks(a, hook);
    callback_end(r, false);
}

static void on_enter(void *delegate) {
    hear(delegate, LAYER_ENTER, NULL);
}

static void on_enter_finished(void *delegate) {
    hear(delegate, LAYER_ENTER_FINISHED, NULL);
}

static void on_exit_scene(void *delegate) {
    hear(delegate, LAYER_EXIT, NULL);
}

static void on_accelerated(void *delegate, const tch_acceleration *sample) {
    hear(delegate, LAYER_ACCELERATED, (const float[]){sample->x, sample->y, sample->z});
}

static void on_layer_release(void *delegate) {
    actor_of(delegate)->has_layer = false;
    hear(delegate, LAYER_RELEASE, NULL);
}

static void create_layer(runner *r, const op *o) {
    actor *a = actor_named(r, o->name);
    const actor *parent = o->given & WITH_PARENT ? actor_named(r, o->parent) : NULL;
    tch_layer_desc desc = {.parent = parent ? parent->layer : (tch_layer){0},
                           .touch = o->given & WITH_TOUCH,
                           .accelerometer = o->given & WITH_ACCELEROMETER,
                           .enter = on_enter,
                           .enter_finished = on_enter_finished,
                           .exit = on_exit_scene,
                           .accelerated = on_accelerated,
                           .release = on_layer_release};
    tch_rect bounds = rect_of(o);
    call made;
    if (a->has_layer || (parent && !parent->layer.bits) ||
        !describe_add(a, o, &bounds, &made, &desc.route)) {
        return;
    }
    made.type = CALL_LAYER_CREATE;
    made.parent = parent ? parent->number + 1 : 0;
    made.enabled = desc.touch;
    made.accelerometer = desc.accelerometer;
    made.hooks = ALL_LAYER_HOOKS;
    desc.delegate = actor_delegate(a);
    if (made.kind == KIND_TARGETED) {
        desc.targeted = targeted_desc(&made, o->given & WITH_DECLINE);
    } else {
        desc.standard = standard_desc(&made);
    }

    /* Its hooks may run before the call returns. */
    a->has_layer = true;
    a->layer_kind = made.kind;
    bool in_callback = r->depth > 0;
    r->failures_held += in_callback; /* no status tells whether it was the catch-up that failed */
    call_begin(r, &made);
    if (!call_end(r, tch_layer_create(r->library, &desc, &a->layer))) {
        a->has_layer = false;
    }
    r->failures_held -= in_callback;
}

static tch_status send(tch_dispatcher *library, const call *made, tch_layer layer) {
    tch_change change = made->transition ? TCH_TRANSITION : TCH_CUT;
    switch (made->type) {
    case CALL_LAYER_DESTROY:
        return tch_layer_destroy(library, layer);
    case CALL_LAYER_SET_TOUCH:
        return tch_layer_set_touch(library, layer, made->enabled);
    case CALL_LAYER_SET_ACCELEROMETER:
        return tch_layer_set_accelerometer(library, layer, made->enabled);
    case CALL_SCENE_REPLACE:
        return tch_scene_replace(library, layer, change);
    case CALL_SCENE_PUSH:
        return tch_scene_push(library, layer, change);
    case CALL_SCENE_POP:
        return tch_scene_pop(library, change);
    case CALL_SCENE_END_TRANSITION:
        return tch_scene_end_transition(library);
    default:
        return tch_accelerate(
            library, (tch_acceleration){made->sample[0], made->sample[1], made->sample[2], 0});
    }
}

void perform_layers(runner *r, const op *o) {
    _Static_assert(OP_ACCELERATE - OP_LAYER == CALL_ACCELERATE - CALL_LAYER_CREATE,
                   "ops and calls are in the same order");
    if (o->code == OP_LAYER) {
        create_layer(r, o);
        return;
    }
    const actor *a = o->code < OP_POP_SCENE ? actor_named(r, o->name) : NULL;
    call made = {.type = CALL_LAYER_CREATE + (o->code - OP_LAYER),
                 .delegate = a ? a->number : 0,
                 .enabled = o->choice,
                 .transition = o->given & WITH_TRANSITION};
    memcpy(made.sample, o->reals, sizeof made.sample);
    call_begin(r, &made);
    call_end(r, send(r->library, &made, a ? a->layer : (tch_layer){0}));
}
