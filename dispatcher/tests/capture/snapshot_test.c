/* Snapshots of states that random sessions seldom pause in. */
#include "paper.h"
#include "support/rng.h"

#include <float.h>

/* Leaves only the lines between `snapshot begin` and `snapshot end`. */
static void take_snapshot(tch_dispatcher *d) {
    assert_ok(start(d, 0));
    assert_ok(tch_capture_stop(d));
    *strstr(paper.text, "snapshot end") = '\0';
    const char *first = strstr(paper.text, "snapshot begin\n") + strlen("snapshot begin\n");
    memmove(paper.text, first, strlen(first) + 1);
}

#define assert_snapshot(d, expected) \
    do { \
        take_snapshot(d); \
        assert_written(expected); \
    } while (0)

static float some_float(rng *random) {
    static const float odd[] = {FLT_MAX, -FLT_MAX, FLT_MAX / 3, 1, -1, 0x1p24F};
    float size = ldexpf(rng_between(random, -1, 1), (int)rng_below(random, 30));
    return rng_one_in(random, 4) ? odd[rng_below(random, 6)] : size;
}

/* What matters is the far edge, which is a rounded sum. */
static void bounds_keep_their_edges(void **state) {
    static probe p = {.context = "a"};
    add(*state, &p, NULL);
    rng random = {1};
    for (int i = 0; i < 4000; i++) {
        tch_rect given = {some_float(&random), 0, fabsf(some_float(&random)), 1};
        if (i % 2) { /* the edge's sum and the size's difference then both round to even */
            given.w = ldexpf(1, (int)rng_below(&random, 20));
            given.x = given.w * 0x1p-25F * ((float)rng_below(&random, 15) - 7);
            given.w = nextafterf(given.w, (float)(i % 3) * given.w);
        }
        assert_ok(tch_set_bounds(*state, p.handle, &given));
        take_snapshot(*state);
        char *next = paper.text + strlen("targeted a rect");
        float x = strtof(next, &next), y = strtof(next, &next), w = strtof(next, &next);
        float far = given.x + given.w, far_again = x + w;
        assert_true(isfinite(w) && y == 0);
        assert_true(far > given.x ? x == given.x && far_again == far : w == 0);
    }
}

static void each_part_of_a_viewport_is_kept(void **state) {
    assert_ok(tch_set_viewport(*state, (tch_point){0, 0}, (tch_point){1, 1}));
    assert_snapshot(*state, "");
    assert_ok(tch_set_viewport(*state, (tch_point){2, 0}, (tch_point){1, 1}));
    assert_snapshot(*state, "viewport 2 0 1 1\n");
    assert_ok(tch_set_viewport(*state, (tch_point){0, 2}, (tch_point){1, 1}));
    assert_snapshot(*state, "viewport 0 2 1 1\n");
    assert_ok(tch_set_viewport(*state, (tch_point){0, 0}, (tch_point){2, 1}));
    assert_snapshot(*state, "viewport 0 0 2 1\n");
    assert_ok(tch_set_viewport(*state, (tch_point){0, 0}, (tch_point){1, 2}));
    assert_snapshot(*state, "viewport 0 0 1 2\n");
    assert_ok(tch_set_viewport_turned(*state, (tch_point){0, 0}, (tch_point){1, 1}, TCH_TURN_90));
    assert_ok(tch_set_enabled(*state, false));
    assert_snapshot(*state, "viewport 0 0 1 1 turn 90\ndispatch off\n");
}

static void ignore_gesture(void *context, const tch_gesture *gesture) {
    (void)context;
    (void)gesture;
}

static void timing_and_coasting_are_kept(void **state) {
    static probe list = {.context = "list"};
    assert_ok(tch_set_timing(*state, &(tch_timing){1001, FLT_MAX, 0, 333, 1}));
    assert_snapshot(*state, "timing ticks-per-second 1001 slop 340282347e30 double-tap-slop 0 "
                            "long-press 333 double-tap 1\n");
    assert_ok(tch_set_timing(*state, &(tch_timing){1000, 2, FLT_MAX, 0, 0}));
    assert_ok(tch_add_gesture(
        *state, &(tch_gesture_desc){TCH_PAN_Y, ignore_gesture, &list, .overlay = true},
        &list.handle));
    assert_ok(tch_set_priority(*state, list.handle, -3));
    assert_ok(tch_set_coasting(*state, list.handle, true));
    assert_snapshot(*state, "timing ticks-per-second 1000 slop 2 double-tap-slop 340282347e30 "
                            "long-press 500 double-tap 300\n"
                            "gesture list pan-y overlay\npriority list -3\ncoast list\n");
}

static void ignore_crossing(void *delegate, tch_crossing crossing, const tch_touch *pointer) {
    (void)delegate;
    (void)crossing;
    (void)pointer;
}

static void pointers_land_again_in_their_slots(void **state) {
    tch_dispatcher *d = *state;
    static probe knob = {.context = "knob"}, grip = {.context = "grip"}, gone,
                 late = {.context = "late"};
    add(d, &knob, &(tch_rect){0, 0, 9, 9});
    add(d, &gone, NULL);
    tch_targeted_desc desc = probe_targeted(&grip);
    assert_ok(tch_add_targeted_on(d, &desc, (tch_route){.hold = true}, &grip.handle));
    assert_ok(tch_watch(d, grip.handle, TCH_WATCH_HOVERS, ignore_crossing));
    assert_ok(send_one(d, TCH_BEGAN, 1, 50, 50));
    tch_pointer_event pen = {TCH_BEGAN, 1, &(tch_contact){2, 3, 4}, &(tch_detail){0, 2, 0}, 6, 70};
    assert_ok(tch_input_pointers(d, &pen));
    pen = (tch_pointer_event){TCH_MOVED, 1, &(tch_contact){2, 30, 40}, NULL, 6, 80};
    assert_ok(tch_input_pointers(d, &pen));
    assert_ok(send_one(d, TCH_ENDED, 1, 50, 50));
    for (uint64_t time = 90; time <= 91; time++) {
        tch_contact mouse = {8, (float)time, 0};
        assert_ok(
            tch_input_pointers(d, &(tch_pointer_event){TCH_HOVERED, 1, &mouse, .time = time}));
    }
    assert_ok(tch_set_hold(d, gone.handle, 1, true));
    assert_ok(tch_set_hold(d, knob.handle, 1, true));
    assert_ok(tch_set_hold(d, grip.handle, 1, false));
    assert_ok(tch_remove(d, gone.handle));
    add(d, &late, NULL);
    tch_touch held;
    assert_int_equal(tch_get_touches(d, &held, 1), 1);
    tch_swallow(&held);
    assert_snapshot(d, "targeted knob rect 0 0 9 9\ntargeted grip hold\nwatch grip hovers\n"
                       "targeted late\n"
                       "targeted ~first\nwatch ~first hovers\nremove ~first\n"
                       "clock 90\nhover 8 90 0\nclock 91\nhover 8 91 0\n"
                       "targeted ~first swallow overlay priority -2147483648\n"
                       "clock 70\nbegan 2147483647 0 0\nremove ~first\n"
                       "targeted ~last swallow overlay priority 2147483647\n"
                       "no-rect knob\nbegan 2 3 4 buttons 2 device 6\n"
                       "during late began answer no\nrect knob 0 0 9 9\nremove ~last\n"
                       "take-hold knob 1\ndrop-hold grip 1\n"
                       "clock 80\nmoved 2 30 40 buttons 2 device 6\n"
                       "clock 70\ncancelled 2147483647 0 0\n");
}

static tch_layer new_scene(tch_dispatcher *d, probe *named, tch_layer_desc desc) {
    tch_layer made;
    desc.delegate = named;
    assert_ok(tch_layer_create(d, &desc, &made));
    return made;
}

static void a_transition_is_kept_whichever_way_it_goes(void **state) {
    static probe a = {.context = "a"}, b = {.context = "b"};
    tch_layer below = new_scene(*state, &a, (tch_layer_desc){0});
    tch_layer above = new_scene(*state, &b, (tch_layer_desc){0});
    assert_ok(tch_scene_push(*state, below, TCH_CUT));
    assert_ok(tch_scene_push(*state, above, TCH_TRANSITION));
    assert_snapshot(*state, "layer a only\nlayer b only\npush-scene a\npush-scene b transition\n");
    assert_ok(tch_scene_pop(*state, TCH_TRANSITION));
    assert_snapshot(
        *state, "layer a only\nlayer b only\npush-scene a\npush-scene b\npop-scene transition\n");
    assert_ok(tch_scene_pop(*state, TCH_TRANSITION));
    assert_snapshot(*state, "layer a only\nlayer b only\npush-scene a\npop-scene transition\n");
}

static void layers_keep_what_they_have_lost(void **state) {
    static probe a = {.context = "a"}, b = {.context = "b"};
    tch_node node;
    assert_ok(tch_node_create(*state, NULL, &node));
    tch_layer scene = new_scene(
        *state, &a, (tch_layer_desc){.touch = true, .accelerometer = true, .route.node = node});
    tch_layer child =
        new_scene(*state, &b, (tch_layer_desc){.parent = scene, .accelerometer = true});
    assert_ok(tch_scene_push(*state, scene, TCH_CUT));
    assert_ok(tch_node_destroy(*state, node));
    assert_ok(tch_layer_destroy(*state, child));
    assert_snapshot(*state, "node ~stand-in\nlayer a accelerometer only node ~stand-in\n"
                            "remove-node ~stand-in\npush-scene a\ntouch a on\nremove a\n"
                            "accelerometer a off\naccelerometer a on\n"
                            "layer ~stand-in accelerometer in a\nremove-layer ~stand-in\n");
}

/* Whichever allocation fails, the capture says so or is whole, and dispatch goes on. */
static void a_capture_that_runs_out_of_memory_ends_cleanly(void **state) {
    static probe probes[12];
    static char whole[sizeof paper.text];
    for (size_t spared = 0, failures = 1; failures; spared++) {
        assert_int_equal(fixture_open(state), 0);
        tch_node node = {0};
        tch_status status = TCH_OK;
        for (size_t i = 0; i < 12; i++) {
            if (i == 6) {
                fixture_ledger.failing = spared ? fixture_ledger.allocations + spared : 0;
                status = start(*state, 0);
            }
            probes[i] = (probe){0};
            while (tch_node_create(*state, &(tch_node_desc){.parent = node}, &node) != TCH_OK) {
                status = TCH_ERROR_NO_MEMORY;
            }
            tch_targeted_desc desc = probe_targeted(&probes[i]);
            while (tch_add_targeted_on(*state, &desc, (tch_route){.node = node}, NULL) != TCH_OK) {
                status = TCH_ERROR_NO_MEMORY;
            }
        }
        failures = !spared || fixture_ledger.allocations >= fixture_ledger.failing;
        fixture_ledger.failing = 0;
        tap_at(*state, 0, 0);
        assert_int_equal(probes[0].heard[TCH_ENDED] + probes[11].heard[TCH_ENDED], 2);
        status = status ? status : tch_capture_stop(*state);
        if (!spared) {
            memcpy(whole, paper.text, paper.size + 1);
        }
        assert_int_equal(status, strcmp(paper.text, whole) ? TCH_ERROR_NO_MEMORY : TCH_OK);
        assert_int_equal(fixture_close(state), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPATCHER_TEST(bounds_keep_their_edges),
        DISPATCHER_TEST(each_part_of_a_viewport_is_kept),
        DISPATCHER_TEST(timing_and_coasting_are_kept),
        DISPATCHER_TEST(pointers_land_again_in_their_slots),
        DISPATCHER_TEST(a_transition_is_kept_whichever_way_it_goes),
        DISPATCHER_TEST(layers_keep_what_they_have_lost),
        cmocka_unit_test(a_capture_that_runs_out_of_memory_ends_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
