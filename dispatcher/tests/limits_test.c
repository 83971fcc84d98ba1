/* Each limit and each guard of the API, from both sides, and the count of what is refused. */
#include "probe.h"

#include <math.h>
#include <touchstone/gestures.h>
#include <touchstone/layers.h>
#include <touchstone/pointers.h>

#define assert_refused(call, cause) assert_int_equal((call), TCH_ERROR_##cause)

static const tch_contact crowd[TCH_MAX_CONTACTS + 1];
static probe first, second;

static void add(tch_dispatcher *d, probe *p, probe as) {
    *p = as;
    tch_targeted_desc desc = probe_targeted(p);
    assert_ok(tch_add_targeted(d, &desc, &p->handle));
}

static tch_status send_pointers(tch_dispatcher *d, uint32_t action, uint32_t count) {
    return tch_input_pointers(d, &(tch_pointer_event){action, count, crowd, .device = 1});
}

static void refuse_next_allocation(void) {
    fixture_ledger.failing = fixture_ledger.allocations + 1;
}

static void the_largest_of_each_is_accepted(void **state) {
    tch_dispatcher *d = NULL;
    assert_ok(tch_create(&(tch_config){.max_touches = TCH_MAX_TOUCHES}, &d));
    assert_ok(tch_destroy(d));
    d = *state;
    assert_ok(tch_input(d, TCH_CANCELLED, crowd, TCH_MAX_CONTACTS, 0));
    assert_ok(send_pointers(d, TCH_LIVE, TCH_MAX_POINTERS));
    assert_ok(tch_set_timing(d, &(tch_timing){UINT64_C(1000000000000), 0, 0, 3600000, 3600000}));
    assert_ok(tch_set_timing(d, &(tch_timing){.ticks_per_second = 1000}));
    add(d, &first, (probe){0});
    for (uint64_t id = 0; id <= TCH_MAX_TOUCHES; id++) {
        assert_ok(send_one(d, TCH_BEGAN, id, 0, 0));
    }
    tch_touch touches[2] = {[1].id = 77};
    assert_int_equal(tch_get_touches(d, touches, 1), TCH_MAX_TOUCHES);
    assert_int_equal(touches[1].id, 77);
    assert_int_equal(tch_get_stats(d).ignored_no_slot, 1);
    assert_refused(tch_steal(d, first.handle, TCH_MAX_TOUCHES), NOT_FOUND);
    assert_refused(tch_set_hold(d, first.handle, TCH_MAX_TOUCHES, true), NOT_FOUND);
    assert_ok(tch_set_hold(d, first.handle, TCH_MAX_TOUCHES - 1, true));
    assert_ok(tch_steal(d, first.handle, TCH_MAX_TOUCHES - 1));
}

static void ignored_pointers_are_counted_by_cause(void **state) {
    tch_dispatcher *d = *state;
    const tch_contact odd[] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {2, NAN, 0}};
    assert_ok(tch_input_pointers(d, &(tch_pointer_event){TCH_HOVERED, 4, odd, .device = 1}));
    for (uint64_t round = 1; round <= 2; round++) {
        assert_ok(send_pointers(d, TCH_BEGAN, 1));
        assert_ok(tch_cancel_missing(d, 1, NULL, 0, 0));
        assert_int_equal(tch_get_stats(d).recovered, round);
    }
    assert_refused(send_pointers(d, TCH_LIVE + 1, 7), INVALID);
    assert_ok(tch_set_enabled(d, false));
    assert_ok(send_pointers(d, TCH_MOVED, 3));
    assert_ok(tch_input(d, TCH_MOVED, crowd, 2, 0));
    tch_stats stats = tch_get_stats(d);
    assert_int_equal(stats.ignored_repeated_id, 2);
    assert_int_equal(stats.ignored_not_finite, 1);
    assert_int_equal(stats.ignored_disabled, 5);
    assert_int_equal(stats.ignored_refused, 0);
    assert_int_equal(stats.events, 4);
}

static void refused_contacts_are_counted(void **state) {
    tch_dispatcher *d = *state;
    add(d, &first, (probe){0});
    assert_refused(tch_input(d, TCH_MOVED, crowd, TCH_MAX_CONTACTS + 1, 0), LIMIT);
    refuse_next_allocation();
    assert_refused(tch_input(d, TCH_BEGAN, crowd, 1, 0), NO_MEMORY);
    refuse_next_allocation();
    assert_refused(send_pointers(d, TCH_BEGAN, 2), NO_MEMORY);
    refuse_next_allocation();
    assert_refused(send_pointers(d, TCH_HOVERED, 4), NO_MEMORY);
    assert_refused(send_pointers(d, TCH_MOVED, TCH_MAX_POINTERS + 1), LIMIT);
    assert_int_equal(tch_get_stats(d).ignored_refused,
                     TCH_MAX_CONTACTS + 1 + 7 + TCH_MAX_POINTERS + 1);
    assert_int_equal(first.heard[TCH_BEGAN], 0);
}

static void hover_without_memory(probe *self, tch_phase phase, const tch_touch *touch) {
    (void)self;
    if (phase == TCH_BEGAN) {
        refuse_next_allocation();
        assert_refused(send_pointers(touch->dispatcher, TCH_HOVERED, 1), NO_MEMORY);
        assert_refused(tch_cancel_all(touch->dispatcher), NO_MEMORY);
    }
}

static void a_hover_that_a_callback_loses_cancels_all(void **state) {
    add(*state, &first, (probe){.action = hover_without_memory});
    assert_ok(send_one(*state, TCH_BEGAN, 1, 0, 0));
    assert_int_equal(first.heard[TCH_CANCELLED], 1);
}

static void ignore_delegate(void *delegate) {
    (void)delegate;
}

static void each_wrong_field_is_refused_by_itself(void **state) {
    tch_dispatcher *d = *state;
    const tch_rect endless = {0, 0, INFINITY, 1};
    const tch_layer_desc layers[] = {
        {.standard.delegate = d},      {.standard.release = ignore_delegate},
        {.targeted.delegate = d},      {.targeted.release = ignore_delegate},
        {.targeted.bounds = &endless}, {.route.intercept = true},
        {.route.hold = true}};
    tch_layer scene = {7};
    for (size_t i = 0; i < sizeof layers / sizeof layers[0]; i++) {
        assert_refused(tch_layer_create(d, &layers[i], &scene), INVALID);
    }
    assert_int_equal(scene.bits, 7);
    assert_int_equal(tch_scene_top(d).bits, 0);
    assert_refused(tch_accelerate(d, (tch_acceleration){.x = NAN}), INVALID);
    assert_refused(tch_accelerate(d, (tch_acceleration){.z = INFINITY}), INVALID);
    assert_refused(tch_set_viewport(d, (tch_point){0, 0}, (tch_point){0, 1}), INVALID);
    assert_refused(tch_set_viewport(d, (tch_point){0, 0}, (tch_point){1, NAN}), INVALID);
    assert_refused(tch_set_viewport_turned(d, (tch_point){0, 0}, (tch_point){1, 1}, (tch_turn)4),
                   INVALID);
    assert_ok(tch_layer_create(d, &(tch_layer_desc){.accelerometer = true}, &scene));
    assert_refused(tch_scene_push(d, scene, (tch_change)2), INVALID);
    assert_ok(tch_scene_push(d, scene, TCH_CUT));
    assert_ok(tch_accelerate(d, (tch_acceleration){0})); /* to a layer with no hook for it */
    assert_refused(tch_scene_pop(d, (tch_change)2), INVALID);
    assert_string_equal(tch_reach_string(TCH_REACH_OFF_SHAPE), "off-shape");
    assert_string_equal(tch_reach_string((tch_reach)(TCH_REACH_OFF_SHAPE + 1)), "unknown");
}

static void a_layer_has_a_handler_only_while_it_is_registered(void **state) {
    tch_layer scene = {1};
    assert_int_equal(tch_layer_handler(*state, scene).bits, 0);
    assert_ok(tch_layer_create(*state, &(tch_layer_desc){.touch = true}, &scene));
    assert_ok(tch_scene_push(*state, scene, TCH_CUT));
    assert_true(tch_is_registered(*state, tch_layer_handler(*state, scene)));
    assert_ok(tch_layer_set_touch(*state, scene, false));
    assert_int_equal(tch_layer_handler(*state, scene).bits, 0);
}

static bool query_and_leave(void *delegate, tch_point point) {
    const probe *self = delegate;
    size_t count = 1;
    assert_refused(tch_pick(self->context, point, NULL, 0, &count), BUSY);
    assert_int_equal(count, 0);
    assert_refused(tch_explain(self->context, point, NULL, 0, &count), BUSY);
    assert_ok(tch_steal(self->context, first.handle, 0));
    assert_ok(tch_remove(self->context, self->handle));
    return true;
}

static void a_shape_hook_that_breaks_its_rule_does_no_harm(void **state) {
    add(*state, &first, (probe){0});
    add(*state, &second, (probe){0});
    assert_ok(send_one(*state, TCH_BEGAN, 1, 0, 0));
    probe rogue = {.context = *state};
    tch_targeted_desc desc = probe_targeted(&rogue);
    desc.shape = query_and_leave;
    assert_ok(tch_add_targeted(*state, &desc, &rogue.handle));
    tch_hit hits[3];
    size_t count = 0;
    assert_ok(tch_pick(*state, (tch_point){0, 0}, hits, 3, &count));
    assert_true(count == 2 && rogue.releases == 1 && second.heard[TCH_CANCELLED] == 1);
}

static void swallow_pointer(void *delegate, tch_crossing crossing, const tch_touch *pointer) {
    ((probe *)delegate)->heard[TCH_MOVED] += crossing == TCH_ENTERED;
    tch_swallow(pointer);
    assert_true(tch_velocity(pointer).x == 0);
}

static void a_watcher_may_swallow_a_touch_and_not_a_hover(void **state) {
    add(*state, &first, (probe){0});
    assert_ok(tch_set_timing(*state, NULL));
    assert_ok(tch_watch(*state, first.handle,
                        TCH_WATCH_HOVERS | TCH_WATCH_TOUCHES | TCH_SEE_THROUGH, swallow_pointer));
    assert_ok(send_pointers(*state, TCH_HOVERED, 1));
    tap_at(*state, 0, 0);
    assert_true(first.heard[TCH_MOVED] == 2 && first.heard[TCH_BEGAN] == 0);
}

static void count_gesture(void *context, const tch_gesture *gesture) {
    (void)gesture;
    ++*(unsigned *)context;
}

static void add_gesture(tch_dispatcher *d, tch_gesture_kind kind, tch_node node, float x,
                        unsigned *heard) {
    tch_gesture_desc desc = {kind, count_gesture, .node = node, .bounds = &(tch_rect){x, 0, 9, 9}};
    desc.context = heard;
    assert_ok(tch_add_gesture(d, &desc, NULL));
}

static void a_ninth_first_tap_frees_the_oldest(void **state) {
    unsigned taps[9] = {0}, doubles = 0;
    for (size_t i = 0; i < 9; i++) {
        add_gesture(*state, TCH_TAP, (tch_node){0}, 100 * (float)i, &taps[i]);
        add_gesture(*state, TCH_DOUBLE_TAP, (tch_node){0}, 100 * (float)i, &doubles);
        tap_at(*state, 100 * (float)i, 0);
        assert_true(taps[0] == (i == 8) && taps[1] == 0);
    }
    assert_ok(tch_advance(*state, 1000000));
    assert_memory_equal(taps, ((unsigned[]){1, 1, 1, 1, 1, 1, 1, 1, 1}), sizeof taps);
    assert_int_equal(doubles, 0);
}

static void a_deadline_stops_short_of_never(void **state) {
    unsigned presses = 0;
    add_gesture(*state, TCH_LONG_PRESS, (tch_node){0}, 0, &presses);
    assert_ok(tch_input(*state, TCH_BEGAN, crowd, 1, TCH_NEVER - 500000));
    assert_int_equal(tch_next_deadline(*state), TCH_NEVER - 1);
    assert_ok(tch_advance(*state, TCH_NEVER));
    assert_int_equal(presses, 1);
}

/* The outer ones are offered the touch first, so each must give up its place to an inner one. */
static void only_the_innermost_rivals_compete(void **state) {
    for (size_t inner = TCH_MAX_RIVALS - 1; inner <= TCH_MAX_RIVALS; inner++) {
        unsigned taps = 0, pans = 0;
        tch_node top, node;
        assert_ok(tch_node_create(*state, NULL, &top));
        add_gesture(*state, TCH_TAP, node = top, 0, &taps);
        for (size_t i = 0; i < inner; i++) {
            assert_ok(tch_node_create(*state, &(tch_node_desc){.parent = node}, &node));
            add_gesture(*state, TCH_PAN, node, 0, &pans);
        }
        tap_at(*state, 0, 0);
        assert_int_equal(taps, inner < TCH_MAX_RIVALS);
        assert_ok(tch_node_destroy(*state, top));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPATCHER_TEST(the_largest_of_each_is_accepted),
        DISPATCHER_TEST(ignored_pointers_are_counted_by_cause),
        DISPATCHER_TEST(refused_contacts_are_counted),
        DISPATCHER_TEST(a_hover_that_a_callback_loses_cancels_all),
        DISPATCHER_TEST(each_wrong_field_is_refused_by_itself),
        DISPATCHER_TEST(a_layer_has_a_handler_only_while_it_is_registered),
        DISPATCHER_TEST(a_shape_hook_that_breaks_its_rule_does_no_harm),
        DISPATCHER_TEST(a_watcher_may_swallow_a_touch_and_not_a_hover),
        DISPATCHER_TEST(a_ninth_first_tap_frees_the_oldest),
        DISPATCHER_TEST(a_deadline_stops_short_of_never),
        DISPATCHER_TEST(only_the_innermost_rivals_compete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
