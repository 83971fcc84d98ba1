/* Plays the game with fingers that a test machine lacks. */
#include "../../tests/common.h"
#include "shop.h"

#include <stdio.h>

enum { STEPS = 10, STEP_US = 10000 };

static game world;
static uint64_t now;

static int open_game(void **state) {
    (void)state;
    game_open(&world);
    return 0;
}

static int close_game(void **state) {
    (void)state;
    return (int)tch_destroy(world.dispatcher);
}

static void send(tch_phase phase, uint64_t id, float x, float y) {
    assert_ok(tch_input(world.dispatcher, phase, &(tch_contact){id, x, y}, 1, now += STEP_US));
}

/* Unless it flings, the finger rests before it lifts. */
static void stroke(float x, float y, float dx, float dy, bool flings) {
    send(TCH_BEGAN, 1, x, y);
    for (int step = 1; step <= STEPS; step++) {
        send(TCH_MOVED, 1, x + dx * (float)step / (float)STEPS,
             y + dy * (float)step / (float)STEPS);
    }
    now += flings ? 0 : 10 * STEP_US;
    send(TCH_ENDED, 1, x + dx, y + dy);
}

static int count_marked(void) {
    int count = 0;
    for (int i = 0; i < SHELVES * CARDS; i++) {
        count +=
            world.cards[i / CARDS][i % CARDS].chosen + world.cards[i / CARDS][i % CARDS].pressed;
    }
    return count;
}

static void assert_offsets(float sheet, float list, float first_shelf) {
    assert_float_equal(world.scrollers[SHEET].offset, sheet, 0.01F);
    assert_float_equal(world.scrollers[LIST].offset, list, 0.01F);
    assert_float_equal(world.scrollers[FIRST_SHELF].offset, first_shelf, 0.01F);
    assert_true(world.camera.tx == 0 && world.camera.ty == 0);
}

static void a_shaky_tap_buys_and_a_swipe_scrolls(void **state) {
    (void)state;
    stroke(580, 70, 5, -7, false);
    assert_true(world.cards[0][1].chosen);
    assert_offsets(0, 0, 0);
    stroke(580, 70, -40, -10, false);
    assert_offsets(0, 0, -40);
    stroke(580, 70, 10, -50, false);
    assert_offsets(0, -50, -40);
    assert_int_equal(count_marked(), 1);
}

static void the_list_hands_the_rest_to_the_sheet(void **state) {
    (void)state;
    stroke(580, 300, 0, -50, false);
    stroke(580, 100, 0, 200, false);
    assert_offsets(150, 0, 0);
    stroke(580, 100, 30, 0, false); /* where the sheet was */
    assert_float_equal(world.camera.tx, 30, 0.01F);
}

static void a_tap_that_stops_a_fling_buys_nothing(void **state) {
    (void)state;
    stroke(580, 300, 0, -100, true);
    assert_true(game_coast(&world, 0.1F));
    assert_true(world.scrollers[LIST].offset < -150);
    stroke(580, 200, 0, 0, false);
    assert_false(game_coast(&world, 0.1F));
    assert_int_equal(count_marked(), 0);
    stroke(580, 200, 0, 0, false);
    assert_int_equal(count_marked(), 1);
}

static void the_list_scrolls_from_a_shelf_that_still_moves(void **state) {
    (void)state;
    stroke(680, 70, -100, 0, true);
    stroke(580, 100, 0, -50, false);
    assert_false(game_coast(&world, 0.1F));
    assert_offsets(0, -50, -100);
}

static void one_card_is_pressed_at_a_time(void **state) {
    (void)state;
    send(TCH_BEGAN, 1, 480, 70);
    send(TCH_BEGAN, 2, 580, 150);
    assert_true(world.cards[0][0].pressed);
    assert_int_equal(count_marked(), 1);
    assert_ok(tch_cancel_all(world.dispatcher));
    assert_int_equal(count_marked(), 0);
}

static void a_town_follows_the_map_through_a_pinch(void **state) {
    (void)state;
    send(TCH_BEGAN, 1, 230, 230); /* on Cedar */
    send(TCH_BEGAN, 2, 330, 230);
    send(TCH_MOVED, 2, 230, 430);
    send(TCH_ENDED, 2, 230, 430);
    send(TCH_MOVED, 1, 100, 100);
    send(TCH_ENDED, 1, 100, 100);
    assert_false(world.towns[2].chosen);
    assert_float_equal(world.camera.b, 2, 0.001F);
    stroke(100, 170, 0, 0, false);
    assert_true(world.towns[2].chosen);
}

static void the_input_takes_under_60_lines(void **state) {
    (void)state;
    FILE *source = fopen(INPUT_SOURCE, "r");
    assert_non_null(source);
    int lines = 0;
    for (int c; (c = getc(source)) != EOF;) {
        lines += c == '\n';
    }
    fclose(source);
    assert_in_range(lines, 1, 59);
}

#define PLAY(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {PLAY(a_shaky_tap_buys_and_a_swipe_scrolls),
                                       PLAY(the_list_hands_the_rest_to_the_sheet),
                                       PLAY(a_tap_that_stops_a_fling_buys_nothing),
                                       PLAY(the_list_scrolls_from_a_shelf_that_still_moves),
                                       PLAY(one_card_is_pressed_at_a_time),
                                       PLAY(a_town_follows_the_map_through_a_pinch),
                                       cmocka_unit_test(the_input_takes_under_60_lines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
