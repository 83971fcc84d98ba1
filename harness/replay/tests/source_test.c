#include "replay/recording_source.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static source_event next(source *loop) {
    source_event event;
    loop->next(loop, &event);
    return event;
}

static void points_fill_the_screen_and_speed_divides_time(void **state) {
    (void)state;
    source *loop = recording_source_open(RECORDINGS "/evemu/pinch.evemu", 4, false);
    assert_non_null(loop);
    source_event first = next(loop);
    assert_int_equal(first.due_ns, 0);
    assert_float_equal(first.input.contacts[0].x, 180, 0.01);
    assert_float_equal(first.input.contacts[0].y, 160, 0.01);
    assert_int_equal(next(loop).due_ns, 8000000 / 4);
    loop->destroy(loop);
}

static void each_lap_ends_its_fingers_before_the_next(void **state) {
    (void)state;
    static const tch_phase lap[] = {TCH_BEGAN, TCH_CANCELLED, TCH_BEGAN,
                                    TCH_ENDED, TCH_BEGAN,     TCH_CANCELLED};
    source *loop = recording_source_open(RECORDINGS "/evemu/dropped.evemu", 1, false);
    assert_non_null(loop);
    for (uint64_t i = 0; i < 18; i++) {
        source_event event = next(loop);
        assert_int_equal(event.input.action, lap[i % 6]);
        if (i % 6 == 0) {
            assert_int_equal(event.due_ns, i / 6 * (32000 + 8333) * 1000);
        }
    }
    loop->destroy(loop);
}

static void a_pen_keeps_its_details_only_if_they_are_wanted(void **state) {
    (void)state;
    for (int wanted = 0; wanted < 2; wanted++) {
        source *loop = recording_source_open(RECORDINGS "/libinput/panel-and-pen.yml", 1, wanted);
        bool has_pen = false, has_hover = false, has_device = false;
        for (int i = 0; i < 100; i++) {
            tch_pointer_event input = next(loop).input;
            has_pen |= input.details && input.details->kind == TCH_PEN;
            has_hover |= input.action == TCH_HOVERED;
            has_device |= input.device != 0;
        }
        assert_int_equal(has_pen + has_hover + has_device, 3 * wanted);
        loop->destroy(loop);
    }
}

static void a_file_that_is_no_recording_is_refused(void **state) {
    (void)state;
    assert_null(recording_source_open(RECORDINGS "/expected.tsv", 1, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_fill_the_screen_and_speed_divides_time),
        cmocka_unit_test(each_lap_ends_its_fingers_before_the_next),
        cmocka_unit_test(a_pen_keeps_its_details_only_if_they_are_wanted),
        cmocka_unit_test(a_file_that_is_no_recording_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
