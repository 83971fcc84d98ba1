/* What the engine calls. Each callback goes in the journal, and then to the executor's user. */
#include "calls/actor.h"

#include <stdlib.h>

/* A sanitizer may watch this file, and not the journal's readers. */
static void read_touches(const tch_touch *const *touches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        (void)*(const volatile uint32_t *)&touches[i]->slot;
    }
}

/* The body of a callback, which is the executor's user's. Returns whether it claims. */
static bool react(executor *x, const journal_entry *callback, bool claims) {
    entry_head head = callback->head;
    const journal_entry *outer = x->running;
    bool outer_answer = x->answer;
    x->running = callback;
    x->answer = claims;
    x->depth++;
    bool made_calls = x->react(x->context, callback);
    x->depth--;
    if (head.hook == TCH_BEGAN && !head.standard && !head.of_gesture &&
        !(x->engine->traits & TCH_TRAIT_CANNOT_DECLINE)) {
        claims = x->answer;
    }
    x->running = outer;
    x->answer = outer_answer;
    if (made_calls && hook_has_touches(head.hook) && !head.of_gesture) {
        head.type = ENTRY_REREAD;
        read_touches(callback->touches, head.count);
        journal_add_touches(&x->log, head, callback->touches);
    }
    return claims;
}

/* The entry comes in parts, so that a callback of touches need not build it to be kept. */
__attribute__((noinline)) static bool hear(const actor *a, entry_head head,
                                           const tch_touch *const *touches, const float *sample,
                                           const tch_gesture *gesture, bool claims) {
    executor *x = a->owner;
    head.type = ENTRY_CALLBACK;
    head.value = a->number;
    head.detailed = x->has_pointers;
    read_touches(touches, head.count);
    if (sample || gesture) {
        journal_add(&x->log, &(journal_entry){head, .sample = sample, .gesture = gesture});
    } else {
        journal_add_touches(&x->log, head, touches);
    }
    x->work++;
    x->callbacks += hook_is_of_input(head.hook) && !head.outside;
    if (x->react && !head.outside) {
        claims = react(
            x, &(journal_entry){head, .touches = touches, .sample = sample, .gesture = gesture},
            claims);
    }
    journal_add_value(&x->log, ENTRY_LEAVE, claims);
    return claims;
}

/* Where handlers do nothing, a callback is only a copy. That sets the highest rate of stress. */
__attribute__((always_inline)) static inline bool
hear_touches(const actor *a, entry_head head, const tch_touch *const *touches, bool claims) {
    executor *x = a->owner;
    head.type = ENTRY_CALLBACK;
    head.value = a->number;
    if (x->react || x->has_pointers || !journal_try_callback(&x->log, head, touches, claims)) {
        return hear(a, head, touches, NULL, NULL, claims);
    }
    x->work++;
    x->callbacks += !head.outside;
    return claims;
}

/* For an engine without bounds, a point outside them is declined here. */
static bool offer(void *delegate, const tch_touch *touch, bool claims) {
    actor *a = actor_of(delegate);
    bool outside = a->bounded && !rect_holds(a->bounds, touch->point);
    entry_head head = {.hook = TCH_BEGAN, .count = 1, .outside = outside};
    return hear_touches(a, head, &touch, claims && !outside);
}

static bool claim(void *delegate, const tch_touch *touch) {
    return offer(delegate, touch, true);
}

static bool decline(void *delegate, const tch_touch *touch) {
    return offer(delegate, touch, false);
}

static void hear_one(void *delegate, uint8_t phase, const tch_touch *touch) {
    hear_touches(actor_of(delegate), (entry_head){.hook = phase, .count = 1}, &touch, false);
}

void callbacks_crossed(void *delegate, tch_crossing crossing, const tch_touch *pointer) {
    hear_one(delegate, (uint8_t)(HOOK_ENTERED + crossing % (TCH_DROPPED + 1)), pointer);
}

/* More touches than can exist are already a fault, so only one of the excess is kept. */
static void hear_all(void *delegate, uint8_t phase, const tch_touch *const *touches, size_t count) {
    entry_head head = {.hook = phase, .standard = true};
    head.count = (uint8_t)(count > TCH_MAX_TOUCHES ? TCH_MAX_TOUCHES + 1 : count);
    hear_touches(actor_of(delegate), head, touches, false);
}

static void hear_hook(actor *a, uint8_t hook, bool of_layer, const float *sample) {
    hear(a, (entry_head){.hook = hook, .of_layer = of_layer}, NULL, sample, NULL, false);
}

#define TARGETED(name, phase) \
    static void name(void *delegate, const tch_touch *touch) { \
        hear_one(delegate, phase, touch); \
    }
#define STANDARD(name, phase) \
    static void name(void *delegate, const tch_touch *const *touches, size_t count) { \
        hear_all(delegate, phase, touches, count); \
    }
#define LAYER(name, hook) \
    static void name(void *delegate) { \
        hear_hook(actor_of(delegate), hook, true, NULL); \
    }

TARGETED(moved, TCH_MOVED)
TARGETED(ended, TCH_ENDED)
TARGETED(cancelled, TCH_CANCELLED)
STANDARD(all_began, TCH_BEGAN)
STANDARD(all_moved, TCH_MOVED)
STANDARD(all_ended, TCH_ENDED)
STANDARD(all_cancelled, TCH_CANCELLED)
LAYER(entered, HOOK_ENTER)
LAYER(enter_finished, HOOK_ENTER_FINISHED)
LAYER(exited, HOOK_EXIT)

static void accelerated(void *delegate, const tch_acceleration *sample) {
    hear_hook(actor_of(delegate), HOOK_ACCELERATED, true,
              (const float[]){sample->x, sample->y, sample->z});
}

static void layer_released(void *delegate) {
    actor *a = actor_of(delegate);
    a->has_layer = false;
    if (a->layer_node && forest_life(&a->owner->tree, a->layer_node) == a->layer_node_life) {
        forest_destroy(&a->owner->tree, a->layer_node, NULL, NULL);
    }
    hear_hook(a, HOOK_RELEASE, true, NULL);
}

static bool answer(const actor *a, entry_head whose, circle shape, tch_point point) {
    executor *x = a->owner;
    bool holds = circle_holds(shape, point);
    x->work++;
    if (x->questions) {
        ++*x->questions;
        return holds;
    }
    journal_entry question = {{ENTRY_QUESTION, HOOK_SHAPE, .of_layer = whose.of_layer,
                               .of_gesture = whose.of_gesture, .value = a->number},
                              .sample = (const float[]){point.x, point.y, 0}};
    if (x->ask && shape.radius == INFINITY) {
        bool outer_answer = x->answer;
        x->answer = true;
        x->ask(x->context, &question);
        holds &= x->answer;
        x->answer = outer_answer;
    }
    question.head.outside = !holds;
    journal_add(&x->log, &question);
    return holds;
}

static bool own_shape(void *delegate, tch_point point) {
    const actor *a = actor_of(delegate);
    return answer(a, (entry_head){0}, a->shape, point);
}

static bool layer_shape(void *delegate, tch_point point) {
    const actor *a = actor_of(delegate);
    return answer(a, (entry_head){.of_layer = true}, a->layer_shape, point);
}

static void released(void *delegate) {
    actor *a = actor_of(delegate);
    if (!a->has_layer) {
        free(a->block);
        a->block = NULL;
    }
    hear_hook(a, HOOK_RELEASE, false, NULL);
}

#define IF_GIVEN(phase, callback) (call_phases(add) >> (phase)&1 ? (callback) : NULL)

tch_layer_desc callbacks_describe(const call *add, void *delegate) {
    uint32_t given = add->given;
    tch_layer_desc desc = {
        delegate,
        .touch = given & WITH_TOUCH,
        .accelerometer = given & WITH_ACCELEROMETER,
        .route = {{0}, given & WITH_INTERCEPT, given & WITH_HOLD, given & WITH_OVERLAY},
        .enter = entered,
        .enter_finished = enter_finished,
        .exit = exited,
        .accelerated = accelerated,
        .release = layer_released};
    void *own = add->code == OP_LAYER ? NULL : delegate;
    tch_release_fn release = given & WITH_RELEASE ? released : NULL;
    tch_shape_fn shape = add->code == OP_LAYER ? layer_shape : own_shape;
    if (call_adds_targeted(add)) {
        desc.targeted = (tch_targeted_desc){own,
                                            given & WITH_DECLINE ? decline : claim,
                                            IF_GIVEN(TCH_MOVED, moved),
                                            IF_GIVEN(TCH_ENDED, ended),
                                            IF_GIVEN(TCH_CANCELLED, cancelled),
                                            release,
                                            call_rect(add),
                                            call_rank(add),
                                            given & WITH_SWALLOW,
                                            given & WITH_CIRCLE ? shape : NULL};
    } else {
        desc.standard = (tch_standard_desc){own,
                                            IF_GIVEN(TCH_BEGAN, all_began),
                                            IF_GIVEN(TCH_MOVED, all_moved),
                                            IF_GIVEN(TCH_ENDED, all_ended),
                                            IF_GIVEN(TCH_CANCELLED, all_cancelled),
                                            release,
                                            call_rank(add)};
    }
    return desc;
}

/* ---- Recognisers ---- */

static void hear_gesture(actor *a, uint8_t hook, const tch_gesture *gesture) {
    hear(a, (entry_head){.hook = hook, .of_gesture = true}, NULL, NULL, gesture, false);
}

static void recognised(void *context, const tch_gesture *gesture) {
    hear_gesture(actor_of(context), gesture_hook(gesture->kind, gesture->phase & TCH_CANCELLED),
                 gesture);
}

static void pressed(void *context, bool is_pressed) {
    hear_gesture(actor_of(context), is_pressed ? HOOK_PRESSED : HOOK_UNPRESSED, NULL);
}

static bool gesture_shape(void *context, tch_point point) {
    const actor *a = actor_of(context);
    return answer(a, (entry_head){.of_gesture = true}, a->gesture_shape, point);
}

static void gesture_released(void *context) {
    actor *a = actor_of(context);
    if (context != &a->lasting_block) {
        free(context);
    }
    hear_gesture(a, HOOK_RELEASE, NULL);
}

tch_gesture_desc callbacks_describe_gesture(const call *add, actor *a) {
    delegate_block *block =
        a->owner->free_delegates ? memory_watched(1, sizeof *block) : &a->lasting_block;
    block->actor = a;
    return (tch_gesture_desc){add->choice,
                              recognised,
                              block,
                              .bounds = call_rect(add),
                              .shape = add->given & WITH_CIRCLE ? gesture_shape : NULL,
                              .release = gesture_released,
                              .overlay = add->given & WITH_OVERLAY,
                              .exclusive = add->given & WITH_EXCLUSIVE,
                              .patient = add->given & WITH_PATIENT,
                              .pressed = add->given & WITH_PRESSED ? pressed : NULL};
}
