/* Setting recognisers up and taking them down, time, and what scenarios cannot say. */
#include "fixture.h"

static void bad_arguments_are_refused(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    const tch_gesture_desc bad[] = {{.kind = TCH_TAP},
                                    {.kind = TCH_PINCH + 1, .recognised = hear},
                                    {.recognised = hear, .bounds = &(tch_rect){0, 0, NAN, 1}}};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        assert_int_equal(tch_add_gesture(d, &bad[i], NULL), TCH_ERROR_INVALID);
    }
    const tch_timing wrong[] = {{.ticks_per_second = 999},
                                {.ticks_per_second = UINT64_MAX},
                                {.slop = -1},
                                {.slop = NAN},
                                {.double_tap_slop = INFINITY},
                                {.long_press_ms = 3600001},
                                {.double_tap_ms = UINT32_MAX}};
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++) {
        assert_int_equal(tch_set_timing(d, &wrong[i]), TCH_ERROR_INVALID);
    }
    listener tap = {0};
    assert_int_equal(add_listener(d, &tap, TCH_TAP, (tch_node){7}), TCH_ERROR_NOT_FOUND);
    assert_int_equal(tch_get_stats(d).targeted, 0);
    assert_ok(add_listener(d, &tap, TCH_TAP, no_node));
    assert_int_equal(tch_set_coasting(d, tap.handle, true), TCH_ERROR_INVALID);
    assert_int_equal(tch_set_coasting(d, (tch_handle){0}, true), TCH_ERROR_NOT_FOUND);
    assert_ok(tch_destroy(d));
    assert_int_equal(tap.releases, 1);
}

static void recognisers_share_a_context_that_picks_give(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    listener map = {0};
    assert_ok(add_listener(d, &map, TCH_PAN, no_node));
    assert_ok(add_listener(d, &map, TCH_PINCH, no_node));
    tch_hit hits[3];
    size_t count = 0;
    assert_ok(tch_pick(d, (tch_point){1, 1}, hits, 3, &count));
    assert_int_equal(count, 2);
    assert_true(hits[0].delegate == &map && hits[1].delegate == &map);
    assert_int_equal(tch_remove_delegate(d, &map), TCH_ERROR_NOT_FOUND);
    assert_ok(tch_remove(d, map.handle));
    assert_int_equal(map.releases, 1);
    assert_ok(tch_destroy(d));
    assert_int_equal(map.releases, 2);
}

static void deadlines_follow_the_callers_unit(void **state) {
    (void)state;
    static const uint64_t rates[] = {1000, 32768, 1000000000};
    for (size_t i = 0; i < sizeof rates / sizeof rates[0]; i++) {
        tch_dispatcher *d = new_dispatcher();
        listener press = {0};
        assert_int_equal(tch_next_deadline(d), TCH_NEVER);
        assert_ok(tch_set_timing(d, &(tch_timing){.ticks_per_second = rates[i]}));
        assert_ok(add_listener(d, &press, TCH_LONG_PRESS, no_node));
        send_at(d, TCH_BEGAN, 1, 5, 5, 77);
        uint64_t deadline = 77 + rates[i] / 2;
        assert_int_equal(tch_next_deadline(d), deadline);
        assert_ok(tch_advance(d, deadline - 1));
        assert_int_equal(press.calls[TCH_BEGAN], 0);
        assert_ok(tch_advance(d, TCH_NEVER));
        assert_int_equal(press.calls[TCH_BEGAN], 1);
        assert_int_equal(press.last.time, deadline);
        assert_int_equal(tch_next_deadline(d), TCH_NEVER);
        assert_ok(tch_destroy(d));
    }
}

static void an_event_fires_the_timers_that_it_comes_after(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    listener press = {0}, tap = {0};
    assert_ok(add_listener(d, &press, TCH_LONG_PRESS, no_node));
    assert_ok(add_listener(d, &tap, TCH_TAP, no_node));
    send_at(d, TCH_BEGAN, 1, 5, 5, 0);
    send_at(d, TCH_ENDED, 1, 50, 5, 600 * MS);
    assert_memory_equal(press.calls, ((int[]){1, 1, 1, 0}), sizeof press.calls);
    assert_int_equal(tap.calls[TCH_ENDED], 0);
    assert_ok(tch_destroy(d));
}

/* After a stalled frame, one drain brings all that the finger did. */
static void coalesced_samples_that_stray_are_no_tap_and_no_press(void **state) {
    (void)state;
    for (uint64_t back = 100 * MS; back < 1000 * MS; back += 500 * MS) {
        tch_dispatcher *d = new_dispatcher();
        tch_queue *queue = NULL;
        listener press = {0}, tap = {0};
        assert_ok(tch_queue_create(&(tch_queue_config){.coalesce = true}, &queue));
        assert_ok(add_listener(d, &press, TCH_LONG_PRESS, no_node));
        assert_ok(add_listener(d, &tap, TCH_TAP, no_node));
        assert_ok(tch_queue_push(queue, TCH_BEGAN, &(tch_contact){1, 0, 0}, 1, 0));
        assert_ok(tch_queue_push(queue, TCH_MOVED, &(tch_contact){1, 50, 0}, 1, 50 * MS));
        assert_ok(tch_queue_push(queue, TCH_MOVED, &(tch_contact){1, 0, 0}, 1, back));
        assert_ok(tch_queue_push(queue, TCH_ENDED, &(tch_contact){1, 0, 0}, 1, back));
        assert_ok(tch_drain(d, queue, NULL));
        assert_int_equal(press.calls[TCH_BEGAN] + tap.calls[TCH_ENDED], 0);
        tch_queue_destroy(queue);
        assert_ok(tch_destroy(d));
    }
}

static void a_later_finger_of_a_coalesced_event_makes_no_press(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    tch_queue *queue = NULL;
    listener press = {0};
    assert_ok(tch_queue_create(&(tch_queue_config){.coalesce = true}, &queue));
    assert_ok(add_listener(d, &press, TCH_LONG_PRESS, no_node));
    assert_ok(tch_set_bounds(d, press.handle, &(tch_rect){0, 0, 100, 100}));
    send_at(d, TCH_BEGAN, 1, 0, 0, 0);
    send_at(d, TCH_BEGAN, 2, 200, 0, 0);
    assert_ok(tch_queue_push(queue, TCH_MOVED, &(tch_contact){1, 50, 0}, 1, 495 * MS));
    assert_ok(tch_queue_push(queue, TCH_MOVED, &(tch_contact){2, 201, 0}, 1, 505 * MS));
    assert_ok(tch_drain(d, queue, NULL));
    assert_int_equal(press.calls[TCH_BEGAN], 0);
    tch_queue_destroy(queue);
    assert_ok(tch_destroy(d));
}

static void touches_that_are_down_are_listed(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    send_at(d, TCH_BEGAN, 7, 1, 1, 10);
    send_at(d, TCH_BEGAN, 8, 2, 2, 20);
    send_at(d, TCH_BEGAN, 9, 3, 3, 30);
    send_at(d, TCH_ENDED, 7, 1, 1, 40);
    send_at(d, TCH_MOVED, 8, 4, 2, 50);
    tch_touch touches[2] = {{0}};
    assert_int_equal(tch_get_touches(d, NULL, 0), 2);
    assert_int_equal(tch_get_touches(d, touches, 1), 2);
    assert_true(touches[0].id == 8 && touches[0].point.x == 4 && touches[1].id == 0);
    assert_true(touches[0].start_time == 20 && touches[0].time == 50);
    assert_ok(tch_destroy(d));
}

static void only_adding_needs_memory(void **state) {
    (void)state;
    tch_status status = TCH_ERROR_NO_MEMORY;
    for (size_t allowed = 0; status != TCH_OK; allowed++) {
        ledger book = {.keeps_failing = true};
        tch_dispatcher *d = NULL;
        listener pan = {0};
        assert_ok(tch_create(&(tch_config){.allocator = ledger_allocator(&book)}, &d));
        tap_at(d, 0, 0);
        book.failing = book.allocations + allowed + 1;
        status = add_listener(d, &pan, TCH_PAN, no_node);
        assert_true(status == TCH_OK || status == TCH_ERROR_NO_MEMORY);
        book.failing = 1;
        send_at(d, TCH_BEGAN, 1, 0, 0, 0);
        send_at(d, TCH_ENDED, 1, 50, 0, 1);
        assert_ok(tch_destroy(d));
        assert_int_equal(pan.calls[TCH_ENDED], status == TCH_OK);
        assert_int_equal(pan.releases, status == TCH_OK);
        assert_int_equal(book.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(recognisers_share_a_context_that_picks_give),
        cmocka_unit_test(deadlines_follow_the_callers_unit),
        cmocka_unit_test(an_event_fires_the_timers_that_it_comes_after),
        cmocka_unit_test(coalesced_samples_that_stray_are_no_tap_and_no_press),
        cmocka_unit_test(a_later_finger_of_a_coalesced_event_makes_no_press),
        cmocka_unit_test(touches_that_are_down_are_listed),
        cmocka_unit_test(only_adding_needs_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
