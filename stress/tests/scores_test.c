/* The verdicts of `stress --against`, from figures that the tests make up. */
#include "against/scores.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { MOST_ROUNDS = 40 };

static const figures usual = {{900, 300, 2000, 50000, 0}, 8000};

static figures with(size_t measure, double value) {
    figures changed = usual;
    changed.of[measure] = value;
    return changed;
}

/* Every round is alike. Gives each measure's verdict by its first letter. */
static void assert_verdicts(figures turn, figures round, const char *expected) {
    scores scored = scores_begin(0.025);
    for (int i = 0; i < MOST_ROUNDS && scores_are_in_doubt(&scored); i++) {
        scores_add_turn(&scored, &turn, &usual);
        scores_add_round(&scored, &round, &usual);
    }
    json_object *rows = json_object_new_array();
    scores_put_json(&scored, rows);
    char found[MEASURES + 1] = "";
    for (size_t i = 0; i < MEASURES; i++) {
        json_object *row = json_object_array_get_idx(rows, i);
        found[i] = *json_object_get_string(json_object_object_get(row, "verdict"));
    }
    assert_string_equal(found, expected);
    json_object_put(rows);
    scores_free(&scored);
}

static void each_measure_has_its_own_limit(void **state) {
    (void)state;
    static const struct {
        size_t measure;
        double passes, fails;
        const char *verdicts;
    } limits[] = {
        {LATENCY_P50, 918, 945, "wssss"},
        {DISPATCH_P50, 306, 315, "swsss"},
        {DISPATCH_P99, 2480, 2520, "sswss"},
        {LATENCY_P99, 99000, 101000, "sssws"},
        {DROPPED, 1, 3, "ssssw"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        figures within = with(limits[i].measure, limits[i].passes);
        figures beyond = with(limits[i].measure, limits[i].fails);
        assert_verdicts(within, within, "sssss");
        assert_verdicts(beyond, beyond, limits[i].verdicts);
    }
}

static void medians_go_by_turns_if_there_are_any(void **state) {
    (void)state;
    figures slow = with(LATENCY_P50, 9000), silent = {0};
    assert_verdicts(usual, slow, "sssss");
    assert_verdicts(slow, usual, "wssss");
    assert_verdicts(silent, slow, "wssss");
    assert_verdicts(with(LATENCY_P50, 450), usual, "bssss");
}

static void noise_gives_no_verdict_until_a_measure_is_worse(void **state) {
    (void)state;
    for (int drops = 0; drops <= 1000; drops += 1000) {
        scores scored = scores_begin(0.025);
        for (int i = 0; i < FIRST_ROUNDS; i++) {
            figures round = with(LATENCY_P50, i % 2 ? 450 : 1800);
            round.of[DROPPED] = drops;
            assert_true(scores_are_in_doubt(&scored));
            scores_add_round(&scored, &round, &usual);
        }
        assert_int_equal(scored.changes[LATENCY_P50].verdict, SERIES_UNCLEAR);
        assert_int_equal(scores_are_in_doubt(&scored), drops == 0);
        scores_free(&scored);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_measure_has_its_own_limit),
        cmocka_unit_test(medians_go_by_turns_if_there_are_any),
        cmocka_unit_test(noise_gives_no_verdict_until_a_measure_is_worse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
