/* The velocities of touches and of flings. */
#include "fixture.h"

static tch_point velocity_now(const tch_dispatcher *d) {
    tch_touch touch;
    assert_int_equal(tch_get_touches(d, &touch, 1), 1);
    return tch_velocity(&touch);
}

static tch_dispatcher *new_tracker(uint64_t ticks_per_second) {
    tch_dispatcher *d = new_dispatcher();
    assert_ok(tch_set_timing(d, &(tch_timing){.ticks_per_second = ticks_per_second}));
    return d;
}

/* ---- Known motions. Each gives the place at a time in seconds. ---- */

typedef tch_point motion(double t);

static const double rates[] = {30, 60, 120, 240, 1000, 8000}, duration = 0.2;
enum { RATE_COUNT = sizeof rates / sizeof rates[0] };

static tch_point steady(double t) {
    return (tch_point){(float)(100 + 1200 * t), (float)(900 - 500 * t)};
}

static tch_point speeding_up(double t) {
    return (tch_point){(float)(5000 * t * t), 0};
}

static tch_point circling(double t) {
    return (tch_point){(float)(200 * cos(5 * t)), (float)(200 * sin(5 * t))};
}

static tch_point turning_back(double t) {
    return (tch_point){(float)(800 * fabs(t - (duration - 0.061))), 0};
}

static tch_point velocity_after(motion *path, double hertz, uint64_t ticks_per_second,
                                uint64_t origin) {
    tch_dispatcher *d = new_tracker(ticks_per_second);
    for (long sample = 0; sample <= lround(duration * hertz); sample++) {
        uint64_t ticks = (uint64_t)llround((double)sample * (double)ticks_per_second / hertz);
        tch_point at = path((double)ticks / (double)ticks_per_second);
        send_at(d, sample ? TCH_MOVED : TCH_BEGAN, 1, at.x, at.y, origin + ticks);
    }
    tch_point velocity = velocity_now(d);
    assert_ok(tch_destroy(d));
    return velocity;
}

static void a_steady_motion_is_exact_on_any_clock(void **state) {
    (void)state;
    static const uint64_t units[] = {1000, 32768, 1000000, 1000000000000};
    for (size_t i = 0; i < (size_t)RATE_COUNT * 4 * 2; i++) {
        uint64_t origin = i % 2 ? UINT64_C(1) << 63 : 0;
        tch_point got = velocity_after(steady, rates[i / 8], units[i / 2 % 4], origin);
        assert_near(got.x, 1200, 0.01);
        assert_near(got.y, -500, 0.01);
    }
}

/* That of the middle of the samples kept: from 25 to 30 ms ago, or 17 ms if there are only two. */
static void a_changing_velocity_is_that_of_the_windows_middle(void **state) {
    (void)state;
    for (size_t i = 0; i < RATE_COUNT; i++) {
        double then = duration - (rates[i] == 30 ? 1.0 / 60 : 0.0275), doubt = 0.003;
        assert_near(velocity_after(speeding_up, rates[i], 1000000, 0).x, 10000 * then,
                    10000 * doubt);
        tch_point got = velocity_after(circling, rates[i], 1000000, 0);
        assert_near(hypotf(got.x, got.y), 1000, 5);
        assert_near(atan2f(-got.x, got.y), 5 * then, 5 * doubt);
    }
}

static void what_came_before_the_window_is_forgotten(void **state) {
    (void)state;
    for (size_t i = 0; i < RATE_COUNT; i++) {
        assert_near(velocity_after(turning_back, rates[i], 1000000, 0).x, 800, 0.01);
    }
}

/* ---- Bad times ---- */

/* SDL2 stamps an event when a frame reads it, in whole milliseconds. */
static void samples_that_are_stamped_by_the_frame_are_right_to_a_sixth(void **state) {
    (void)state;
    for (uint64_t period = 1000; period <= 8000; period *= 2) {
        tch_dispatcher *d = new_tracker(0);
        for (uint64_t time = 0, frame = 0; frame < 60; frame++) {
            for (; time <= frame * 16667; time += period) {
                send_at(d, time ? TCH_MOVED : TCH_BEGAN, 1, (double)time * 1200e-6, 0,
                        frame * 16667 / MS * MS);
            }
            if (frame > 3) {
                assert_near(velocity_now(d).x, 1200, 200);
            }
        }
        assert_ok(tch_destroy(d));
    }
}

static void a_burst_of_samples_is_no_fling(void **state) {
    (void)state;
    tch_dispatcher *d = new_tracker(0);
    send_at(d, TCH_BEGAN, 1, 0, 0, 0);
    send_at(d, TCH_MOVED, 1, 40, 0, 0);
    send_at(d, TCH_MOVED, 1, 80, 0, 1 * MS);
    assert_near(velocity_now(d).x, 0, 0);
    assert_ok(tch_destroy(d));
}

static void a_clock_that_goes_back_starts_afresh(void **state) {
    (void)state;
    tch_dispatcher *d = new_tracker(0);
    send_at(d, TCH_BEGAN, 1, 0, 0, 100 * MS);
    send_at(d, TCH_MOVED, 1, 50, 0, 110 * MS);
    send_at(d, TCH_MOVED, 1, 60, 0, 90 * MS);
    assert_near(velocity_now(d).x, 0, 0);
    send_at(d, TCH_MOVED, 1, 61, 0, 100 * MS);
    assert_near(velocity_now(d).x, 100, 0.01);
    assert_ok(tch_destroy(d));
}

/* Whole pixels, gaps of up to twice the period, and times that are up to 0.5 ms late. */
static void velocity_stands_uneven_samples(void **state) {
    (void)state;
    static const uint32_t periods[] = {16667, 8333, 1000, 125};
    uint32_t seed = 1;
    for (size_t round = 0; round < 200; round++) {
        tch_dispatcher *d = new_tracker(0);
        send_at(d, TCH_BEGAN, 1, 0, 0, 0);
        for (uint32_t time = 0, stamp = 0; time < 150 * MS;) {
            time += 1 + next_random(&seed, 2 * periods[round % 4]);
            uint32_t late = time + next_random(&seed, 500);
            stamp = late > stamp ? late : stamp;
            send_at(d, TCH_MOVED, 1, floor(time * 1200e-6), floor(time * -500e-6), stamp);
        }
        assert_near(velocity_now(d).x, 1200, 60);
        assert_near(velocity_now(d).y, -500, 60);
        assert_ok(tch_destroy(d));
    }
}

static void velocity_is_zero_after_a_pause_and_forgets_what_came_before(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    send_at(d, TCH_BEGAN, 1, 0, 0, 0);
    send_at(d, TCH_MOVED, 1, 10, 0, 10 * MS);
    assert_near(velocity_now(d).x, 0, 0); /* not tracked yet */
    assert_ok(tch_set_timing(d, NULL));
    send_at(d, TCH_MOVED, 1, 20, 0, 20 * MS);
    send_at(d, TCH_MOVED, 1, 20, 0, 30 * MS);
    assert_near(velocity_now(d).x, 1000, 0.01);
    assert_ok(tch_advance(d, 60 * MS));
    assert_near(velocity_now(d).x, 0, 0);
    send_at(d, TCH_MOVED, 1, 19, 0, 61 * MS);
    send_at(d, TCH_MOVED, 1, 18, 0, 71 * MS);
    assert_near(velocity_now(d).x, -100, 0.01);
    send_at(d, TCH_MOVED, 1, 18, 0, 111 * MS);
    assert_near(velocity_now(d).x, 0, 0);
    assert_ok(tch_destroy(d));
}

/* ---- Watchers, which hear of an event first ---- */

static bool decline(void *delegate, const tch_touch *touch) {
    (void)delegate, (void)touch;
    return false;
}

static void note_speed(void *speed, tch_crossing crossing, const tch_touch *pointer) {
    (void)crossing;
    *(float *)speed = tch_velocity(pointer).x;
}

static void a_watcher_gets_the_velocity_of_the_event_that_it_hears(void **state) {
    (void)state;
    tch_dispatcher *d = new_tracker(0);
    tch_queue *queue = NULL;
    tch_handle key;
    float speed = -1;
    assert_ok(tch_queue_create(&(tch_queue_config){.coalesce = true}, &queue));
    assert_ok(tch_add_targeted(d, &(tch_targeted_desc){&speed, .began = decline}, &key));
    assert_ok(tch_watch(d, key, TCH_WATCH_TOUCHES, note_speed));
    send_at(d, TCH_BEGAN, 1, 0, 0, 0);
    send_at(d, TCH_MOVED, 1, 8, 0, 8 * MS);
    assert_near(speed, 1000, 0.01);
    send_at(d, TCH_ENDED, 1, 8, 0, 9 * MS);
    send_at(d, TCH_BEGAN, 2, 0, 0, 10 * MS); /* in the same slot */
    assert_near(speed, 0, 0);
    for (uint64_t ms = 20; ms <= 100; ms += 10) {
        tch_contact at = {2, 20 - 2 * (float)ms, 0};
        assert_ok(tch_queue_push(queue, TCH_MOVED, &at, 1, ms * MS));
    }
    assert_ok(tch_drain(d, queue, NULL));
    assert_near(speed, -2000, 0.01);
    tch_queue_destroy(queue);
    assert_ok(tch_destroy(d));
}

/* ---- Flings ---- */

/* The stroke before it, in the same slot, leaves no trace. */
static void a_late_lift_flings_in_full_until_it_is_a_pause(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    listener pan = {0};
    assert_ok(add_listener(d, &pan, TCH_PAN, no_node));
    for (uint64_t late = 0, time = 0; late <= 50; late++) {
        double step = late % 2 ? 8 : -16;
        for (int sample = 0; sample <= 3; sample++) {
            send_at(d, sample ? TCH_MOVED : TCH_BEGAN, 1, step * sample, 0, time += 8 * MS);
        }
        send_at(d, TCH_ENDED, 1, step * 3, 0, time += late * MS);
        assert_int_equal(pan.calls[TCH_ENDED], late + 1);
        assert_near(pan.last.velocity.x, late < 40 ? step * 125 : 0, 0.01);
    }
    assert_ok(tch_destroy(d));
}

static void each_device_flings_its_own_list(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    listener lists[2] = {0};
    for (int i = 0; i < 2; i++) {
        assert_ok(add_listener(d, &lists[i], TCH_PAN_Y, no_node));
        assert_ok(tch_set_bounds(d, lists[i].handle, &(tch_rect){100 * (float)i, 0, 100, 100}));
    }
    for (uint64_t step = 0; step <= 10; step++) {
        tch_phase phase = step == 0 ? TCH_BEGAN : step < 10 ? TCH_MOVED : TCH_ENDED;
        for (uint64_t device = 0; device < 2; device++) {
            tch_contact at = {1, 100 * (float)device, (float)step * (device ? -7.0F : 3.0F)};
            assert_ok(tch_input_pointers(
                d, &(tch_pointer_event){phase, 1, &at, NULL, device, step * 10 * MS}));
        }
    }
    assert_near(lists[0].last.velocity.y, 300, 0.01);
    assert_near(lists[1].last.velocity.y, -700, 0.01);
    assert_ok(tch_destroy(d));
}

/* The drain's one event comes 100 ms after the began, so by itself it would show a pause. */
static void a_fling_uses_coalesced_samples_and_its_nodes_space(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    tch_queue *queue = NULL;
    tch_node turned;
    listener list = {0};
    assert_ok(tch_queue_create(&(tch_queue_config){.coalesce = true}, &queue));
    assert_ok(tch_node_create(d, &(tch_node_desc){.transform = &(tch_transform){0, 2, -2, 0, 0, 0}},
                              &turned));
    assert_ok(add_listener(d, &list, TCH_PAN_Y, turned));
    for (uint64_t ms = 0; ms <= 101; ms++) {
        tch_phase phase = ms == 0 ? TCH_BEGAN : ms <= 100 ? TCH_MOVED : TCH_ENDED;
        float x = ms <= 100 ? 3 * (float)ms : 300;
        assert_ok(tch_queue_push(queue, phase, &(tch_contact){1, x, x / 5}, 1, ms * MS));
    }
    assert_ok(tch_drain(d, queue, NULL));
    assert_memory_equal(list.calls, ((int[]){1, 0, 1, 0}), sizeof list.calls);
    assert_near(list.last.velocity.x, 0, 0);
    assert_near(list.last.velocity.y, -1500, 0.1);
    tch_queue_destroy(queue);
    assert_ok(tch_destroy(d));
}

static void the_end_of_a_pinch_is_no_fling(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    listener pinch = {0};
    assert_ok(add_listener(d, &pinch, TCH_PINCH, no_node));
    for (uint64_t ms = 0; ms <= 100; ms += 10) {
        tch_contact pair[] = {{1, -20 - (float)ms, 0}, {2, 20 + (float)ms, 0}};
        assert_ok(tch_input(d, ms ? TCH_MOVED : TCH_BEGAN, pair, 2, ms * MS));
    }
    send_at(d, TCH_ENDED, 1, -120, 0, 101 * MS);
    send_at(d, TCH_ENDED, 2, 130, 0, 110 * MS);
    assert_int_equal(pinch.calls[TCH_ENDED], 1);
    assert_near(pinch.last.velocity.x, 0, 0.01);
    assert_ok(tch_destroy(d));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_motion_is_exact_on_any_clock),
        cmocka_unit_test(a_changing_velocity_is_that_of_the_windows_middle),
        cmocka_unit_test(what_came_before_the_window_is_forgotten),
        cmocka_unit_test(samples_that_are_stamped_by_the_frame_are_right_to_a_sixth),
        cmocka_unit_test(a_burst_of_samples_is_no_fling),
        cmocka_unit_test(a_clock_that_goes_back_starts_afresh),
        cmocka_unit_test(velocity_stands_uneven_samples),
        cmocka_unit_test(velocity_is_zero_after_a_pause_and_forgets_what_came_before),
        cmocka_unit_test(a_watcher_gets_the_velocity_of_the_event_that_it_hears),
        cmocka_unit_test(a_late_lift_flings_in_full_until_it_is_a_pause),
        cmocka_unit_test(each_device_flings_its_own_list),
        cmocka_unit_test(a_fling_uses_coalesced_samples_and_its_nodes_space),
        cmocka_unit_test(the_end_of_a_pinch_is_no_fling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
