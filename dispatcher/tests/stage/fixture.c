#include "fixture.h"

#include <stdio.h>
#include <string.h>

fixture fx;

int fixture_open(void **state) {
    (void)state;
    fx = (fixture){0};
    return (int)tch_create(&(tch_config){.allocator = ledger_allocator(&fx.memory)},
                           &fx.dispatcher);
}

int fixture_close(void **state) {
    (void)state;
    assert_ok(tch_destroy(fx.dispatcher));
    assert_int_equal(fx.memory.bytes, 0);
    return 0;
}

static void hear(actor *self, const char *what) {
    if (self->name) {
        size_t used = strlen(fx.log);
        snprintf(fx.log + used, sizeof fx.log - used, "%s:%s ", self->name, what);
    }
    if (self->when && strcmp(self->when, what) == 0) {
        self->action(self);
    }
}

#define HEARS_TOUCHES(phase) \
    static void all_##phase(void *self, const tch_touch *const *touches, size_t count) { \
        assert_non_null(touches[count - 1]); \
        hear(self, #phase); \
    } \
    static void one_##phase(void *self, const tch_touch *touch) { \
        all_##phase(self, &touch, 1); \
    }
HEARS_TOUCHES(began)
HEARS_TOUCHES(moved)
HEARS_TOUCHES(ended)
HEARS_TOUCHES(cancelled)

#define HEARS_HOOK(name) \
    static void hook_##name(void *self) { \
        hear(self, #name); \
    }
HEARS_HOOK(enter)
HEARS_HOOK(finished)
HEARS_HOOK(exit)
HEARS_HOOK(release)

static bool claim(void *self, const tch_touch *touch) {
    one_began(self, touch);
    return true;
}

static void on_sample(void *self, const tch_acceleration *sample) {
    char text[64];
    snprintf(text, sizeof text, "%g,%g,%g@%u", sample->x, sample->y, sample->z,
             (unsigned)sample->time);
    hear(self, text);
}

tch_targeted_desc actor_targeted(actor *self) {
    return (tch_targeted_desc){.delegate = self,
                               .began = claim,
                               .moved = one_moved,
                               .ended = one_ended,
                               .cancelled = one_cancelled};
}

tch_standard_desc actor_standard(actor *self) {
    return (tch_standard_desc){.delegate = self,
                               .began = all_began,
                               .moved = all_moved,
                               .ended = all_ended,
                               .cancelled = all_cancelled};
}

tch_layer_desc actor_layer(actor *self, tch_layer parent) {
    return (tch_layer_desc){.delegate = self,
                            .parent = parent,
                            .touch = true,
                            .accelerometer = true,
                            .standard = actor_standard(NULL),
                            .enter = hook_enter,
                            .enter_finished = hook_finished,
                            .exit = hook_exit,
                            .accelerated = on_sample,
                            .release = hook_release};
}

tch_node new_node(tch_node parent) {
    tch_node node;
    assert_ok(tch_node_create(fx.dispatcher, &(tch_node_desc){.parent = parent}, &node));
    return node;
}

void add_actor(actor *self, tch_route route) {
    tch_targeted_desc desc = actor_targeted(self);
    assert_ok(tch_add_targeted_on(fx.dispatcher, &desc, route, &self->handle));
}

void finger(tch_phase phase, float x, float y) {
    assert_ok(send_one(fx.dispatcher, phase, 1, x, y));
}

void tap(float x, float y) {
    tap_at(fx.dispatcher, x, y);
}
