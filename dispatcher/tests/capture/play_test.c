/* The player. It plays under a capture, which says in one spelling what calls it made. */
#include "paper.h"

#include <stdio.h>

static tch_status play(tch_dispatcher *d, const char *text, size_t size) {
    /* With no terminator, so that a sanitizer sees any read past the end. */
    char *exact = memcpy(malloc(size), text, size);
    tch_player player = {exact, size, .line = 0};
    tch_status status = TCH_OK;
    while (status == TCH_OK) {
        status = tch_play_next(&player, d);
    }
    free(exact);
    return status;
}

static void assert_plays(const char *text, tch_status status, const char *calls) {
    void *d;
    assert_int_equal(fixture_open(&d), 0);
    assert_ok(start(d, 0));
    clear_paper();
    if (play(d, text, strlen(text)) != status || strcmp(paper.text, calls) != 0) {
        fail_msg("%s\n---- had the wrong status, or made these calls:\n%s", text, paper.text);
    }
    assert_int_equal(fixture_close(&d), 0);
}

static void each_spelling_makes_its_call(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"began 1 2 3 4 5 6", "clock 0\nbegan 1 2 3 4 5 6\n"},
        {"CANCELLED 0XaF +1. -.5#note", "clock 0\ncancelled 175 1 -0.5\n"},
        {"\t ended\xc2\xa0-9 1E2 25e-2 \xc2\xa0", "clock 0\nended -9 100 0.25\n"},
        {"moved +0x90 0.019e+3 1e0", "clock 0\nmoved 144 19 1\n"},
        {"moved 18446744073709551615 NaN -INF", "clock 0\nmoved -1 nan -inf\n"},
        {"moved 0xffffffffffffffff 1e999 1e-999", "clock 0\nmoved -1 inf 0\n"},
        {"clock 7\ntap 1 2 3", "clock 7\nbegan 1 2 3\nended 1 2 3\n"},
        {"began 1 2 3 device 4", "clock 0\nbegan 1 2 3 device 4\n"},
        {"began 1 2 3 finger", "clock 0\nbegan 1 2 3 finger\n"},
        {"began 1 2 3 buttons 6", "clock 0\nbegan 1 2 3 buttons 6\n"},
        {"began 1 2 3 pressure 1", "clock 0\nbegan 1 2 3 pressure 1\n"},
        {"began 1 2 3 kind 4 5 6 7 kind 3", "clock 0\nbegan 1 2 3 kind 4 5 6 7 mouse\n"},
        {"hover 1 2 3 eraser 4 5 6 7 8 9 mouse", "clock 0\nhover 1 2 3 eraser 4 5 6 7 8 9 mouse\n"},
        {"hover 1 2 3\ngone 1 2", "clock 0\nhover 1 2 3\ngone 1 2\n"},
        {"live\nlive 3 device 2", "clock 0\nlive\nlive 3 device 2\n"},
        {"cancel-all\rclock 5\r\naccelerate 1 -2 3.5",
         "cancel-all\nclock 5\naccelerate 1 -2 3.5\n"},
        {"wait 1.5\nwait 0.0006", "clock 1500\nwait 0\nclock 1501\nwait 0\n"},
        {"tapped 1 2 3\nwaiting\n\n# tap 1 2 3\nZap\n", ""},
        {"capture\ncancel-all\ntap 1 2 3", "cancel-all\n"},
        {"snapshot begin\nwait x\nsnapshot end\ncancel-all", "cancel-all\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_plays(cases[i][0], TCH_ERROR_NOT_FOUND, cases[i][1]);
    }
}

static void samples_go_with_the_next_move_alone(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sample 1 2 3 4\n# a note\n sample 5 6 7 8\nsample 1 9 9 5\nmoved 1 0 0 5 1 1\nmoved 1 7 "
         "7",
         "sample 1 2 3 4\nsample 1 9 9 5\nsample 1 0 0 0\nsample 5 6 7 8\nsample 5 1 1 0\n"
         "clock 0\nmoved 1 0 0 5 1 1\nmoved 1 7 7\n"},
        {"sample 1 2 3 4\nmoved 1 2 3", "sample 1 2 3 4\nclock 0\nmoved 1 2 3\n"},
        {"sample 1 2 3 4 pressure .5\nmoved 1 2 4 pressure 1",
         "sample 1 2 3 4 pressure 0.5\nsample 1 2 4 0 pressure 1\nclock 0\nmoved 1 2 4 pressure "
         "1\n"},
        {"sample 1 2 3 4\nmoved 1 5 5 1 6 6",
         "sample 1 2 3 4\nsample 1 5 5 0\nclock 0\nmoved 1 5 5 1 6 6\n"},
        {"sample 1 2 3 4\nmoved 1 nan 5", "clock 0\nmoved 1 nan 5\n"},
        {"sample 1 2 3 4\nended 1 5 5\nmoved 1 6 6", "clock 0\nended 1 5 5\nmoved 1 6 6\n"},
        {"sample 1 2 3 4\nsnapshot begin\nsnapshot end\nmoved 1 6 6", "clock 0\nmoved 1 6 6\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_plays(cases[i][0], TCH_ERROR_NOT_FOUND, cases[i][1]);
    }
}

/* Each word of a good line is spoiled in turn, and left out, and one more is added. */
static void a_bad_line_makes_no_call(void **state) {
    (void)state;
    static const char *const good[] = {"clock 1",          "wait 1",
                                       "accelerate 1 2 3", "began 1 2 3",
                                       "sample 1 2 3 4",   "sample 1 2 3 4 pressure 1",
                                       "tap 1 2 3 kind 1", "gone 1 device 2"};
    static const char *const spoilers[] = {"1x", "x", "-", ".", "1e", "1-1", "1.1.1", "0x", "1:"};
    for (size_t i = 0; i < sizeof good / sizeof good[0]; i++) {
        char line[100];
        for (const char *at = good[i]; (at = strpbrk(at, "1234")); at++) {
            for (size_t j = 0; j < sizeof spoilers / sizeof spoilers[0]; j++) {
                snprintf(line, sizeof line, "%.*s%s%s", (int)(at - good[i]), good[i], spoilers[j],
                         at + 1);
                assert_plays(line, TCH_ERROR_INVALID, "");
            }
        }
        snprintf(line, sizeof line, "%.*s", (int)strlen(good[i]) - 1, good[i]);
        assert_plays(line, TCH_ERROR_INVALID, "");
        snprintf(line, sizeof line, "%s 9", good[i]);
        assert_plays(line, TCH_ERROR_INVALID, "");
    }
    static const char *const bad[] = {"began",
                                      "began device 1",
                                      "wait 1e16",
                                      "wait 9223372036854775.808",
                                      "clock 1a",
                                      "clock 0xg",
                                      "clock 18446744073709551616"};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        assert_plays(bad[i], TCH_ERROR_INVALID, "");
    }
}

static void utf16_is_refused(void **state) {
    assert_int_equal(play(*state, "t\0a\0p\0", 6), TCH_ERROR_INVALID);
}

static void a_line_may_have_as_many_contacts_as_an_event(void **state) {
    static char line[8 + 6 * (TCH_MAX_CONTACTS + 1)] = "moved";
    size_t size = strlen(line);
    for (int count = 1; count <= TCH_MAX_CONTACTS + 1; count++) {
        size += (size_t)snprintf(line + size, sizeof line - size, " 1 2 3");
        assert_int_equal(play(*state, line, size),
                         count <= TCH_MAX_CONTACTS ? TCH_ERROR_NOT_FOUND : TCH_ERROR_INVALID);
    }
}

static void a_wait_is_in_the_dispatchers_ticks_and_marks_a_frame(void **state) {
    assert_ok(tch_set_timing(*state, &(tch_timing){.ticks_per_second = 2000}));
    const char *text = "wait 10\n\ncancel-all\n";
    tch_player player = {text, strlen(text), .line = 0};
    assert_ok(tch_play_next(&player, *state));
    assert_true(player.advanced && player.time == 20 && player.line == 1);
    assert_ok(tch_play_next(&player, *state));
    assert_true(!player.advanced && player.line == 3);
    assert_int_equal(tch_play_next(&player, *state), TCH_ERROR_NOT_FOUND);
    assert_int_equal(player.line, 3);
}

static void a_coalesced_move_needs_memory_and_minds_its_device(void **state) {
    static probe p;
    add(*state, &p, NULL);
    tap_at(*state, 0, 0);
    assert_ok(send_one(*state, TCH_BEGAN, 1, 0, 0));
    const char *foreign = "sample 1 2 3 4\nmoved 1 5 5 device 7";
    assert_int_equal(play(*state, foreign, strlen(foreign)), TCH_ERROR_NOT_FOUND);
    const char *own = "sample 1 2 3 4\nmoved 1 5 5";
    tch_status status = TCH_ERROR_NO_MEMORY;
    for (size_t spared = 0; status == TCH_ERROR_NO_MEMORY; spared++) {
        assert_int_equal(p.heard[TCH_MOVED], 0);
        fixture_ledger.failing = fixture_ledger.allocations + spared + 1;
        status = play(*state, own, strlen(own));
        assert_int_equal(status == TCH_ERROR_NO_MEMORY,
                         fixture_ledger.allocations >= fixture_ledger.failing);
    }
    assert_true(p.heard[TCH_MOVED] == 1 && p.last.skipped_count == 1);
}

static void play_a_move(probe *self, tch_phase phase, const tch_touch *touch) {
    const char *text = "sample 1 2 3 4\nmoved 1 5 5";
    if (phase == TCH_BEGAN) {
        assert_int_equal(play(touch->dispatcher, text, strlen(text)), TCH_ERROR_NOT_FOUND);
        assert_int_equal(self->heard[TCH_MOVED], 0);
    }
}

static void a_move_that_a_callback_plays_waits_its_turn(void **state) {
    static probe p = {.action = play_a_move};
    add(*state, &p, NULL);
    assert_ok(send_one(*state, TCH_BEGAN, 1, 0, 0));
    assert_int_equal(p.heard[TCH_MOVED], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spelling_makes_its_call),
        cmocka_unit_test(samples_go_with_the_next_move_alone),
        cmocka_unit_test(a_bad_line_makes_no_call),
        DISPATCHER_TEST(utf16_is_refused),
        DISPATCHER_TEST(a_line_may_have_as_many_contacts_as_an_event),
        DISPATCHER_TEST(a_wait_is_in_the_dispatchers_ticks_and_marks_a_frame),
        DISPATCHER_TEST(a_coalesced_move_needs_memory_and_minds_its_device),
        DISPATCHER_TEST(a_move_that_a_callback_plays_waits_its_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
