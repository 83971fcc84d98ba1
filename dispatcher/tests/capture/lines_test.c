/* How a capture spells names, numbers, and the calls that scenarios do not make. */
#include "paper.h"
#include "support/rng.h"

#include <float.h>
#include <stdio.h>

#define TEN "0123456789"
#define STRAYS "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80" /* in no character */

static void a_name_is_one_word_and_unique(void **state) {
    static const char *const cases[][2] = {
        {"a b\tc#d~e\x7f!", "a_b_c_d_e_!"},
        {"n\xc2\xa0m\xc2\xa1\xc3\xa0", "n_m\xc2\xa1\xc3\xa0"},
        {TEN TEN TEN "abcdefghijk", TEN TEN TEN "abcdefghij"},
        {TEN TEN TEN "abcdefgh\xe2\x82\xac", TEN TEN TEN "abcdefgh"},
        {TEN TEN TEN "abcdefgh", TEN TEN TEN "abcdefgh~1"},
        {"", "handler~2"},
        {NULL, "handler~3"},
        {"handler", "handler"},
        {"ab", "ab"},
        {"ba", "ba"},
        {"ab", "ab~4"},
        {STRAYS STRAYS STRAYS STRAYS "\x80", "~5"},
    };
    assert_ok(start(*state, 0));
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        probe p = {.context = (void *)cases[i][0]};
        char line[100];
        snprintf(line, sizeof line, "targeted %s\nremove %s\n", cases[i][1], cases[i][1]);
        clear_paper();
        add(*state, &p, NULL);
        assert_ok(tch_remove(*state, p.handle));
        assert_written(line);
    }
}

/* The filter of names may take a new one for old, but never the reverse. */
static void many_names_stay_apart(void **state) {
    enum { NAMES = 300 };
    assert_ok(start(*state, 0));
    int numbered[2] = {0};
    for (int i = 0; i < 2 * NAMES; i++) {
        char name[20];
        probe p = {.context = name};
        snprintf(name, sizeof name, "row%d", i % NAMES);
        clear_paper();
        add(*state, &p, NULL);
        numbered[i / NAMES] += strchr(paper.text, '~') != NULL;
        assert_ok(tch_remove(*state, p.handle));
    }
    assert_in_range(numbered[0], 0, NAMES / 20);
    assert_int_equal(numbered[1], NAMES);
}

static const char *written_real(tch_dispatcher *d, float value) {
    clear_paper();
    assert_ok(send_one(d, TCH_MOVED, 1, 0, value));
    paper.text[paper.size - 1] = '\0';
    return strrchr(paper.text, ' ') + 1;
}

static void a_number_is_as_short_as_people_write_it(void **state) {
    static const char *const texts[] = {"0",        "-0",   "7",    "0.1",   "-0.001",
                                        "99999992", "1e8",  "1e9",  "-25e8", "1e10",
                                        "inf",      "-inf", "0.75", "10.5",  "1234.25"};
    assert_ok(start(*state, 0));
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        assert_string_equal(written_real(*state, strtof(texts[i], NULL)), texts[i]);
    }
    assert_string_equal(written_real(*state, FLT_MAX), "340282347e30");
    assert_string_equal(written_real(*state, NAN), "nan");
    rng random = {1};
    for (int i = 0; i < 3000; i++) {
        char text[20];
        snprintf(text, sizeof text, "%u.%0*u%u", (unsigned)rng_below(&random, 1000U >> i % 10),
                 1 + i % 2, (unsigned)rng_below(&random, 10), 1 + (unsigned)rng_below(&random, 9));
        assert_string_equal(written_real(*state, strtof(text, NULL)), text);
    }
}

static void every_length_of_integer_is_written_whole(void **state) {
    assert_ok(start(*state, 0));
    for (uint64_t power = 1; power <= UINT64_MAX / 10;) {
        power *= 10;
        for (uint64_t value = power - 1; value <= power + 1; value++) {
            char lines[100];
            snprintf(lines, sizeof lines, "clock %llu\nmoved %lld 0 0\n", (unsigned long long)value,
                     (long long)value);
            clear_paper();
            assert_ok(tch_input(*state, TCH_MOVED, &(tch_contact){.id = value}, 1, value));
            assert_written(lines);
        }
    }
}

/* Lines longer than any buffer, whose words end at every place in it. */
static void a_long_line_is_written_whole(void **state) {
    static tch_contact contacts[TCH_MAX_POINTERS];
    static tch_detail details[TCH_MAX_POINTERS];
    static char line[sizeof paper.text];
    assert_ok(start(*state, 0));
    assert_ok(send_one(*state, TCH_MOVED, 0, 0, 0));
    rng random = {1};
    for (int round = 0; round < 40; round++) {
        char *end = line + sprintf(line, "moved");
        for (size_t i = 0; i < TCH_MAX_POINTERS; i++) {
            contacts[i] = (tch_contact){rng_next(&random) >> rng_below(&random, 64), -FLT_MAX, 1};
            details[i] = (tch_detail){-FLT_MAX, 9, 70};
            end += sprintf(end, " %lld -340282347e30 1 kind 70 pressure -340282347e30 buttons 9",
                           (long long)contacts[i].id);
        }
        sprintf(end, " device -2\n");
        clear_paper();
        assert_ok(
            tch_input_pointers(*state, &(tch_pointer_event){TCH_MOVED, TCH_MAX_POINTERS, contacts,
                                                            details, UINT64_MAX - 1, 0}));
        assert_written(line);
    }
}

static const char *name_node(void *context, tch_node node) {
    (void)context;
    return node.bits ? "panel" : NULL;
}

static void optional_arguments_may_be_left_out(void **state) {
    tch_dispatcher *d = *state;
    static probe p;
    tch_node node;
    assert_ok(tch_capture_start(d, &(tch_capture_config){write_down, 0, &paper, NULL, name_node}));
    clear_paper();
    tch_targeted_desc targeted = probe_targeted(&p);
    assert_ok(tch_add_targeted(d, &targeted, NULL));
    tch_handle untouched = {7};
    assert_int_equal(tch_add_targeted(d, &targeted, &untouched), TCH_ERROR_DUPLICATE);
    assert_int_equal(untouched.bits, 7);
    clear_paper();
    assert_ok(tch_add_standard(d, &(tch_standard_desc){.delegate = &p}, NULL));
    assert_ok(tch_remove_delegate(d, &p));
    assert_ok(tch_set_timing(d, NULL));
    assert_ok(tch_node_create(d, NULL, &node));
    assert_ok(tch_node_create(d, &(tch_node_desc){node, .hidden = true}, &node));
    assert_ok(tch_input_pointers(d, &(tch_pointer_event){TCH_GONE, 1, &(tch_contact){1, 2, 3},
                                                         &(tch_detail){1, 1, 1}, 0, 0}));
    assert_written("standard handler~2 only\nremove handler~2\nremove handler~1\n"
                   "timing slop 0 double-tap-slop 0\n"
                   "node panel\nnode panel~3 in panel\nhide panel~3\nclock 0\ngone 1\n");
}

static void hand_all_on(void *context, const tch_gesture *gesture) {
    if (gesture->phase == TCH_BEGAN) {
        ((probe *)context)->heard[TCH_BEGAN] += tch_hand_on(gesture, gesture->delta);
    }
}

static void handing_on_is_written_and_answered(void **state) {
    static probe outer = {.context = "outer"}, inner = {.context = "inner"};
    assert_ok(tch_add_gesture(*state, &(tch_gesture_desc){TCH_PAN, hand_all_on, .context = &outer},
                              NULL));
    assert_ok(tch_add_gesture(*state, &(tch_gesture_desc){TCH_PAN, hand_all_on, .context = &inner},
                              NULL));
    assert_ok(start(*state, 0));
    assert_ok(send_one(*state, TCH_BEGAN, 1, 0, 0));
    clear_paper();
    assert_ok(send_one(*state, TCH_MOVED, 1, 30, 0));
    assert_written(
        "moved 1 30 0\nduring inner began hand-on 30 0\nduring outer began hand-on 30 0\n");
    assert_true(inner.heard[TCH_BEGAN] == 1 && outer.heard[TCH_BEGAN] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPATCHER_TEST(a_name_is_one_word_and_unique),
        DISPATCHER_TEST(many_names_stay_apart),
        DISPATCHER_TEST(a_number_is_as_short_as_people_write_it),
        DISPATCHER_TEST(every_length_of_integer_is_written_whole),
        DISPATCHER_TEST(a_long_line_is_written_whole),
        DISPATCHER_TEST(optional_arguments_may_be_left_out),
        DISPATCHER_TEST(handing_on_is_written_and_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
