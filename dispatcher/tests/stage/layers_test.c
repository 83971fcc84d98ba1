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

static actor survivor; /* a scene that is released later */

static void expect_busy(actor *self) {
    assert_int_equal(tch_layer_create(fx.dispatcher, &(tch_layer_desc){0}, &self->layer),
                     TCH_ERROR_BUSY);
    assert_int_equal(tch_node_create(fx.dispatcher, NULL, &self->node), TCH_ERROR_BUSY);
    assert_int_equal(tch_scene_pop(fx.dispatcher, TCH_CUT), TCH_ERROR_BUSY);
    assert_int_equal(tch_scene_top(fx.dispatcher).bits, 0);
    assert_int_equal(tch_scene_push(fx.dispatcher, survivor.layer, TCH_CUT), TCH_ERROR_BUSY);
    assert_int_equal(tch_layer_set_touch(fx.dispatcher, survivor.layer, true), TCH_ERROR_BUSY);
    assert_true(tch_node_exists(fx.dispatcher, self->node));
}

static void destroying_the_dispatcher_only_releases(void **state) {
    actor scene = {"scene", "release", expect_busy, .layer = {0}};
    fixture_open(state);
    tch_layer_desc desc = actor_layer(&scene, no_layer);
    desc.node = scene.node = new_node(no_node);
    assert_ok(tch_layer_create(fx.dispatcher, &desc, &scene.layer));
    add_layer(&survivor, no_layer);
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

static int began_calls;

static void count_began(void *delegate, const tch_touch *const *touches, size_t count) {
    (void)delegate;
    (void)touches;
    began_calls += (int)count;
}

static tch_layer new_counting_layer(tch_layer parent, bool touch) {
    tch_layer_desc desc = {.parent = parent, .touch = touch, .standard.began = count_began};
    tch_layer layer = {0};
    assert_ok(tch_layer_create(fx.dispatcher, &desc, &layer));
    return layer;
}

static int hearers_of_a_tap(void) {
    began_calls = 0;
    tap(1, 1);
    return began_calls;
}

static void layers_may_share_a_delegate(void **state) {
    (void)state;
    tch_dispatcher *d = fx.dispatcher;
    assert_ok(tch_scene_push(d, new_counting_layer(no_layer, true), TCH_CUT));
    assert_ok(tch_scene_replace(d, new_counting_layer(no_layer, true), TCH_TRANSITION));
    assert_ok(tch_scene_end_transition(d));
    assert_int_equal(hearers_of_a_tap(), 1);
    assert_ok(tch_add_standard(d, &(tch_standard_desc){.began = count_began}, NULL));
    new_counting_layer(tch_scene_top(d), true);
    assert_int_equal(hearers_of_a_tap(), 3);
    assert_ok(tch_remove_delegate(d, NULL));
    assert_int_equal(hearers_of_a_tap(), 2);
}

static void a_transition_and_the_host_have_a_switch_each(void **state) {
    (void)state;
    tch_dispatcher *d = fx.dispatcher;
    assert_ok(tch_scene_push(d, new_counting_layer(no_layer, true), TCH_TRANSITION));
    assert_ok(tch_set_enabled(d, true));
    assert_int_equal(hearers_of_a_tap(), 0);
    assert_ok(tch_set_enabled(d, false));
    assert_ok(tch_scene_end_transition(d));
    assert_int_equal(hearers_of_a_tap(), 0);
    assert_ok(tch_set_enabled(d, true));
    assert_int_equal(hearers_of_a_tap(), 1);
}

enum { CROWD = TCH_MAX_WAITING + 1 };

static void build_a_crowd(actor *self) {
    for (int i = 0; i < CROWD; i++) {
        assert_ok(tch_layer_set_touch(fx.dispatcher, new_counting_layer(self->layer, false), true));
    }
}

static void a_hook_may_build_a_large_scene(void **state) {
    (void)state;
    static actor scenes[] = {{.when = "enter", .action = build_a_crowd},
                             {.when = "finished", .action = build_a_crowd},
                             {.when = "ended", .action = build_a_crowd}};
    for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++) {
        add_layer(&scenes[i], no_layer);
        assert_ok(tch_scene_push(fx.dispatcher, scenes[i].layer, TCH_CUT));
        tap(1, 1);
        assert_int_equal(hearers_of_a_tap(), CROWD);
    }
}

static void repeat_switches_then_pop(actor *self) {
    for (int i = 0; i < CROWD; i++) {
        assert_ok(tch_layer_set_touch(fx.dispatcher, self->layer, true));
        assert_ok(tch_layer_set_accelerometer(fx.dispatcher, self->layer, false));
    }
    assert_ok(tch_scene_pop(fx.dispatcher, TCH_CUT));
}

static void repeated_switches_take_no_turn(void **state) {
    (void)state;
    static actor scene = {.when = "began", .action = repeat_switches_then_pop};
    add_layer(&scene, no_layer);
    assert_ok(tch_scene_push(fx.dispatcher, scene.layer, TCH_CUT));
    tap(1, 1);
    assert_int_equal(tch_scene_top(fx.dispatcher).bits, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(refusals_name_their_cause),
        STAGE_TEST(a_layer_may_destroy_itself),
        cmocka_unit_test(destroying_the_dispatcher_only_releases),
        STAGE_TEST(a_sample_from_a_hook_waits_whole),
        STAGE_TEST(a_deep_scene_enters_and_exits),
        STAGE_TEST(layers_may_share_a_delegate),
        STAGE_TEST(a_transition_and_the_host_have_a_switch_each),
        STAGE_TEST(a_hook_may_build_a_large_scene),
        STAGE_TEST(repeated_switches_take_no_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
