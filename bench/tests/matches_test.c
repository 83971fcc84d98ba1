/* The verdicts of `bench --against`, from ratios that the tests make up. */
#include "fixture.h"
#include "paired/paired.h"

enum { ROUNDS = 30 };

static void plan(contest *both, const char *filter) {
    const tch_engine *engines[] = {&engine_touchstone, &engine_classic};
    suite_options wanted = {.pace = &brief_pace,
                            .engines = engines,
                            .engine_count = COUNT_OF(engines),
                            .sizes = &(uint32_t){100},
                            .size_count = 1,
                            .filter = filter};
    assert_true(contest_plan(both, &wanted, 0.025));
    assert_int_equal(both->matches.count, 1);
}

static const char *text_of(const json_object *row, const char *key) {
    return json_object_get_string(json_object_object_get(row, key));
}

/* `totals` has the ratio of even and of odd rounds. `of_totals` is NULL if they have no row. */
static void assert_rows(double usual, const double totals[2], const char *of_time,
                        const char *of_totals) {
    contest both;
    plan(&both, "^tap/");
    match *m = both.matches.items;
    for (int i = 0; i < ROUNDS; i++) {
        series_add(&m->times, 50, usual);
        series_add(&m->totals, 50, totals[i % 2]);
    }
    json_object *result = json_object_new_object();
    contest_put_json(&both, result);
    const json_object *rows = json_object_object_get(result, "changes");
    assert_int_equal(json_object_array_length(rows), of_totals ? 2 : 1);
    assert_string_equal(text_of(json_object_array_get_idx(rows, 0), "verdict"), of_time);
    if (of_totals) {
        assert_string_equal(text_of(json_object_array_get_idx(rows, 1), "verdict"), of_totals);
    }
    json_object_put(result);
    contest_free(&both);
}

static void the_usual_turn_is_held_to_the_tolerance(void **state) {
    (void)state;
    assert_rows(1.02, (double[]){1.02, 1.02}, "same", NULL);
    assert_rows(1.03, (double[]){1.03, 1.03}, "worse", NULL);
    assert_rows(0.9, (double[]){0.9, 0.9}, "better", NULL);
}

static void totals_have_a_row_only_if_they_change_the_verdict(void **state) {
    (void)state;
    assert_rows(1, (double[]){1.09, 1.09}, "same", NULL);
    assert_rows(1, (double[]){1.11, 1.11}, "same", "worse");
    assert_rows(1, (double[]){0.5, 2}, "same", "unclear");
    assert_rows(2, (double[]){2, 2}, "worse", NULL);
}

static void a_benchmark_that_one_build_lacks_is_kept_and_says_so(void **state) {
    (void)state;
    contest both;
    plan(&both, "^tap-tree/");
    assert_false(match_is_sound(both.matches.items));
    json_object *result = json_object_new_object();
    contest_put_json(&both, result);
    const json_object *row =
        json_object_array_get_idx(json_object_object_get(result, "changes"), 0);
    assert_string_equal(text_of(row, "verdict"), "unclear");
    assert_non_null(text_of(row, "old_skipped"));
    json_object_put(result);
    contest_free(&both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_turn_is_held_to_the_tolerance),
        cmocka_unit_test(totals_have_a_row_only_if_they_change_the_verdict),
        cmocka_unit_test(a_benchmark_that_one_build_lacks_is_kept_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
