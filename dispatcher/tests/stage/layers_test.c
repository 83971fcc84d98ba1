/* What scenarios cannot say about layers: status codes, release hooks and sizes. */
#include "fixture.h"

#include <math.h>

static void add_layer(actor *self, tch_layer parent) {
    tch_layer_desc desc = actor_layer(self, parent);
    assert_ok(tch_layer_create(fx.dispatcher, &desc, &self->layer));
}

static void refusals_name_their_cause(void **state) {
    (void)state;
    tch_dispatcher *d = fx.dispatcher;
    assert_int_equal(tch_scene_pop(d, TCH_CUT), TCH_ERROR_NOT_FOUND);
    assert_int_equal(tch_scene_end_transition(d), TCH_ERROR_NOT_FOUND);
    assert_int_equal(tch_accelerate(d, (tch_acceleration){.y = NAN}), TCH_ERROR_INVALID);
    actor scene = {0};
    actor child = {0};
    add_layer(&scene, no_layer);
    add_layer(&child, scene.layer);
    assert_int_equal(tch_scene_push(d, child.layer, TCH_CUT), TCH_ERROR_INVALID);
    assert_ok(tch_scene_push(d, scene.layer, TCH_CUT));
    assert_int_equal(tch_scene_replace(d, scene.layer, TCH_CUT), TCH_ERROR_DUPLICATE);
    assert_int_equal(tch_scene_top(d).bits, scene.layer.bits);
    assert_true(tch_is_registered(d, tch_layer_handler(d, child.layer)));

    tch_layer_desc desc = {.standard.delegate = &scene};
    assert_int_equal(tch_layer_create(d, &desc, &child.layer), TCH_ERROR_INVALID);
    desc = (tch_layer_desc){.route.node = {99}};
    assert_int_equal(tch_layer_create(d, &desc, &child.layer), TCH_ERROR_NOT_FOUND);

    assert_ok(tch_layer_destroy(d, scene.layer));
    assert_int_equal(tch_scene_top(d).bits, 0);
    assert_int_equal(tch_layer_handler(d, child.layer).bits, 0);
    assert_int_equal(tch_layer_set_touch(d, child.layer, true), TCH_ERROR_NOT_FOUND);
    assert_int_equal(tch_layer_destroy(d, scene.layer), TCH_ERROR_NOT_FOUND);
}

static void destroy_self(actor *self) {
    assert_ok(tch_layer_destroy(fx.dispatcher, self->layer));
}

static void a_layer_may_destroy_itself(void **state) {
    (void)state;
    actor scene = {"scene", "began", destroy_self, .layer = {0}};
    actor child = {.name = "child"};
    add_layer(&scene, no_layer);
    add_layer(&child, scene.layer);
    assert_ok(tch_scene_push(fx.dispatcher, scene.layer, TCH_CUT));
    assert_log("scene:enter child:enter scene:finished child:finished ");
    tap(1, 1);
    assert_log("child:began scene:began scene:cancelled scene:exit child:cancelled child:exit "
               "child:release scene:release ");
}

static void expect_busy(actor *self) {
    assert_int_equal(tch_layer_create(fx.dispatcher, &(tch_layer_desc){0}, &self->layer),
                     TCH_ERROR_BUSY);
    assert_int_equal(tch_node_create(fx.dispatcher, NULL, &self->node), TCH_ERROR_BUSY);
    assert_int_equal(tch_scene_pop(fx.dispatcher, TCH_CUT), TCH_ERROR_BUSY);
}

static void destroying_the_dispatcher_only_releases(void **state) {
    actor scene = {"scene", "release", expect_busy, .layer = {0}};
    fixture_open(state);
    add_layer(&scene, no_layer);
    assert_ok(tch_scene_push(fx.dispatcher, scene.layer, TCH_TRANSITION));
    fixture_close(state);
    assert_log("scene:enter scene:release ");
}

static void shake(actor *self) {
    (void)self;
    assert_ok(tch_accelerate(fx.dispatcher, (tch_acceleration){1, 2, 3, 4}));
}

static void a_sample_from_a_hook_waits_whole(void **state) {
    (void)state;
    static actor scene = {"scene", "enter", shake, .layer = {0}};
    add_layer(&scene, no_layer);
    assert_ok(tch_scene_push(fx.dispatcher, scene.layer, TCH_CUT));
    assert_log("scene:enter scene:finished scene:1,2,3@4 ");
}

static void a_deep_scene_enters_and_exits(void **state) {
    (void)state;
    enum { DEEP = 10000 };
    static actor layers[DEEP];
    for (int i = 0; i < DEEP; i++) {
        add_layer(&layers[i], i ? layers[i - 1].layer : no_layer);
    }
    assert_ok(tch_scene_push(fx.dispatcher, layers[0].layer, TCH_CUT));
    assert_int_equal(tch_get_stats(fx.dispatcher).standard, DEEP);
    finger(TCH_BEGAN, 1, 1);
    assert_ok(tch_layer_destroy(fx.dispatcher, layers[0].layer));
    assert_int_equal(tch_get_stats(fx.dispatcher).standard, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(refusals_name_their_cause),
        STAGE_TEST(a_layer_may_destroy_itself),
        cmocka_unit_test(destroying_the_dispatcher_only_releases),
        STAGE_TEST(a_sample_from_a_hook_waits_whole),
        STAGE_TEST(a_deep_scene_enters_and_exits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
