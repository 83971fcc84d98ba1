/* Capture's own promises. That a capture runs to the same callbacks is tested with the scenarios.
 */
#include "paper.h"
#include "support/rng.h"

#include <math.h>

static void remove_self(probe *self, tch_phase phase, const tch_touch *touch) {
    assert_non_null(strstr(paper.text, phase == TCH_BEGAN ? "began 7" : "ended 7"));
    assert_int_equal(tch_capture_stop(touch->dispatcher), TCH_ERROR_BUSY);
    if (phase == TCH_ENDED) {
        assert_ok(tch_remove(touch->dispatcher, self->handle));
    }
}

static void each_call_is_written_before_its_callbacks(void **state) {
    tch_dispatcher *d = *state;
    probe ok = {.context = "ok #1", .action = remove_self}, twin = {.context = "ok #1"},
          plain = {0};
    add(d, &ok, &(tch_rect){0.1F, 0, 50, 20.25F});
    assert_ok(start(d, 0));
    assert_int_equal(tch_capture_start(d, &(tch_capture_config){.keep = 9000}),
                     TCH_ERROR_DUPLICATE);
    add(d, &twin, NULL);
    add(d, &plain, NULL);
    assert_ok(tch_input(d, TCH_BEGAN, &(tch_contact){7, 1.5F, 2}, 1, 1700000000123456));
    assert_ok(tch_input(d, TCH_ENDED, &(tch_contact){7, 1.5F, -2}, 1, 1700000000123456));
    assert_int_equal(tch_set_bounds(d, twin.handle, &(tch_rect){NAN, 0, 1, 1}), TCH_ERROR_INVALID);
    assert_ok(tch_capture_stop(d));
    assert_string_equal(paper.text, "capture\n"
                                    "snapshot begin\n"
                                    "targeted ok__1 rect 0.1 0 50 20.25\n"
                                    "snapshot end\n"
                                    "targeted ok__1~1\n"
                                    "targeted handler~2\n"
                                    "clock 1700000000123456\n"
                                    "began 7 1.5 2\n"
                                    "ended 7 1.5 -2\n"
                                    "during ok__1 ended remove ok__1\n"
                                    "# rect ok__1~1 nan 0 1 1 was refused: invalid argument\n"
                                    "# end of the capture\n");
    size_t writes = paper.writes;
    tap_at(d, 1, 1);
    assert_int_equal(paper.writes, writes);
    assert_int_equal(twin.heard[TCH_ENDED], 2);
    assert_int_equal(tch_capture_stop(d), TCH_ERROR_NOT_FOUND);
    tch_remove_all(d);
}

static void a_failed_write_ends_the_capture_and_nothing_else(void **state) {
    tch_dispatcher *d = *state;
    probe p = {0};
    assert_ok(start(d, 0));
    paper.failing = paper.writes + 3;
    add(d, &p, NULL);
    for (int i = 0; i < 5; i++) {
        tap_at(d, 1, 1);
    }
    assert_int_equal(p.heard[TCH_ENDED], 5);
    assert_int_equal(paper.writes, paper.failing);
    assert_int_equal(tch_capture_stop(d), TCH_ERROR_FULL);
    assert_int_equal(tch_capture_start(d, &(tch_capture_config){write_down, .context = &paper}),
                     TCH_ERROR_FULL);
    assert_int_equal(tch_capture_start(d, &(tch_capture_config){0}), TCH_ERROR_INVALID);
    tch_remove_all(d);
}

static void any_allocation_may_fail(void **state) {
    tch_dispatcher *d = *state;
    probe p = {0};
    add(d, &p, NULL);
    tch_status status = TCH_ERROR_NO_MEMORY;
    for (size_t spared = 0; status != TCH_OK; spared++) {
        assert_int_equal(status, TCH_ERROR_NO_MEMORY);
        fixture_ledger.failing = fixture_ledger.allocations + spared + 1;
        status = start(d, 4000);
        fixture_ledger.failing = 0;
        tap_at(d, 1, 1);
        assert_int_equal(p.heard[TCH_ENDED], spared + 1);
    }
    tch_remove_all(d); /* and tch_destroy must free the capture */
}

static void save_now(probe *self, tch_phase phase, const tch_touch *touch) {
    (void)self;
    if (phase == TCH_ENDED) {
        assert_ok(tch_capture_save(touch->dispatcher, write_down, &paper));
    }
}

static void the_last_stretch_takes_no_more_memory(void **state) {
    enum { KEEP = 8000 };
    tch_dispatcher *d = *state;
    probe stuck = {.context = "stuck"};
    add(d, &stuck, &(tch_rect){0, 0, 10, 10});
    assert_int_equal(start(d, 100), TCH_ERROR_LIMIT);
    assert_ok(start(d, KEEP));
    assert_ok(send_one(d, TCH_BEGAN, 9, 5, 5));
    tap_at(d, 20, 20);
    size_t allocations = fixture_ledger.allocations;
    for (int i = 0; i < 1000; i++) {
        tap_at(d, (float)(20 + i), 20);
        paper.size = 0;
        assert_ok(tch_capture_save(d, write_down, &paper));
        assert_in_range(paper.size, i > KEEP / 30 ? KEEP / 4 : 0, 2 * KEEP);
    }
    stuck.action = save_now;
    paper.size = 0;
    assert_ok(send_one(d, TCH_ENDED, 9, 6, 6));
    assert_int_equal(fixture_ledger.allocations, allocations);
    const char *held = strstr(paper.text, "began 9 5 5"), *end = strstr(paper.text, "snapshot end");
    assert_true(held && held < end && !strstr(end, "snapshot begin"));
    assert_non_null(strstr(paper.text, "ended 1 1019 20\nclock 0\nended 9 6 6\n"));
    tch_remove_all(d);
}

static void every_number_plays_back_exactly(void **state) {
    tch_dispatcher *d = *state;
    probe p = {0};
    add(d, &p, NULL);
    assert_ok(start(d, 0));
    rng random = {1};
    uint64_t time = 0;
    for (int i = 0; i < 40000; i++) {
        uint32_t bits = (uint32_t)rng_next(&random);
        tch_contact sent = {rng_next(&random) >> i % 64, 0, (float)(bits % 4000000) / 1000};
        /* Most times are near the last, and some of those round past the highest. */
        time = i % 4    ? time + bits % 60000000
               : i % 20 ? rng_next(&random) >> i % 61
                        : 0 - (uint64_t)i;
        bits = i % 7 ? bits : bits & 0xff800000; /* a power of two has a nearer neighbour */
        memcpy(&sent.x, &bits, sizeof bits);
        sent.x = isfinite(sent.x) ? sent.x : 0;
        paper.size = 0;
        assert_ok(tch_input(d, TCH_BEGAN, &sent, 1, time));
        assert_ok(tch_cancel_all(d));
        char *end = strchr(strstr(paper.text, "began ") + strlen("began "), ' ');
        assert_true(strtof(end, &end) == sent.x && strtof(end, &end) == sent.y);

        p.last = (tch_touch){0};
        tch_player player = {paper.text, paper.size, .time = time};
        assert_ok(tch_play_next(&player, d));
        assert_true(p.last.id == sent.id && p.last.time == time);
        assert_true(p.last.point.x == sent.x && p.last.point.y == sent.y);
        assert_ok(tch_play_next(&player, d));
    }
    tch_remove_all(d);
}

static void a_pressure_that_falls_to_zero_plays_back(void **state) {
    tch_dispatcher *d = *state;
    static probe p = {0};
    add(d, &p, NULL);
    assert_ok(start(d, 0));
    tch_detail detail = {.pressure = 0.5F};
    tch_pointer_event event = {TCH_BEGAN, 1, &(tch_contact){1, 5, 5}, &detail, .device = 7};
    assert_ok(tch_input_pointers(d, &event));
    detail.pressure = 0;
    event.action = TCH_ENDED;
    assert_ok(tch_input_pointers(d, &event));
    assert_ok(tch_capture_stop(d));

    tch_player player = {paper.text, paper.size, .line = 0};
    assert_ok(tch_play_next(&player, d));
    assert_true(p.last.pressure == 0.5F);
    assert_ok(tch_play_next(&player, d));
    assert_true(p.last.pressure == 0 && p.heard[TCH_ENDED] == 2);
}

static void count_gesture(void *context, const tch_gesture *gesture) {
    *(unsigned *)context += gesture->phase == TCH_BEGAN;
}

static void playing_feeds_the_platforms_calls_alone(void **state) {
    tch_dispatcher *d = *state;
    probe p = {0};
    unsigned presses = 0;
    add(d, &p, &(tch_rect){0, 0, 50, 50});
    assert_ok(tch_add_gesture(d,
                              &(tch_gesture_desc){TCH_LONG_PRESS, count_gesture, &presses,
                                                  .bounds = &(tch_rect){60, 0, 50, 50}},
                              NULL));
    const char *text = "\xef\xbb\xbf"
                       "capture\r\nsnapshot begin\r\nbegan 1 1 1\r\nsnapshot end\r\n"
                       "remove-all\r\n  TAP\t2 3 4 Pen pressure .5 device 0x10 # a note\r\n"
                       "during a began began 3 3 3\r\nclock 100\rbegan 4 70 5\nwait 500\n"
                       "moved 4 oops 5\nbegan 5 25 2";
    tch_player player = {text, strlen(text), .line = 0};
    assert_ok(tch_play_next(&player, d));
    assert_true(p.last.kind == TCH_PEN && p.last.pressure == 0.5F && p.last.device == 16);
    assert_ok(tch_play_next(&player, d));
    assert_int_equal(presses, 0);
    assert_ok(tch_play_next(&player, d));
    assert_true(presses == 1 && player.time == 500100);
    assert_int_equal(tch_play_next(&player, d), TCH_ERROR_INVALID);
    assert_int_equal(player.line, 11);
    assert_int_equal(tch_play_next(&player, d), TCH_ERROR_NOT_FOUND);
    assert_int_equal(p.heard[TCH_BEGAN], 1);
    tch_remove_all(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPATCHER_TEST(each_call_is_written_before_its_callbacks),
        DISPATCHER_TEST(a_failed_write_ends_the_capture_and_nothing_else),
        DISPATCHER_TEST(any_allocation_may_fail),
        DISPATCHER_TEST(the_last_stretch_takes_no_more_memory),
        DISPATCHER_TEST(every_number_plays_back_exactly),
        DISPATCHER_TEST(a_pressure_that_falls_to_zero_plays_back),
        DISPATCHER_TEST(playing_feeds_the_platforms_calls_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
