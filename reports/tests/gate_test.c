#include "compare/gate.h"
#include "results/statistics.h"
#include "support/rng.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SIZES = 5, WORKLOADS = 12, CASES = SIZES * WORKLOADS, FIRST_SUBJECT = SIZES };

/* The first workload is the floor. */
static const char *const names[WORKLOADS] = {"a", "b", "c", "d", "e", "f",
                                             "g", "h", "i", "j", "k", "l"};

typedef struct experiment {
    gate_case cases[CASES];
    double times[CASES][2][GATE_MIN_REPETITIONS];
} experiment;

/* One benchmark in a hundred is unlucky for its whole process, by up to a half. */
static sample_list draw(rng *random, double *times, float jitter) {
    double luck = rng_one_in(random, 100) ? rng_between(random, 1, 1.5F) : 1;
    for (size_t i = 0; i < GATE_MIN_REPETITIONS; i++) {
        times[i] = 50 * luck * rng_between(random, 1, 1 + jitter);
    }
    return (sample_list){times, GATE_MIN_REPETITIONS, GATE_MIN_REPETITIONS};
}

static void set_up(experiment *e, uint64_t seed, float jitter) {
    rng random = {seed};
    for (size_t i = 0; i < CASES; i++) {
        e->cases[i] = (gate_case){.workload = names[i / SIZES],
                                  .engine = "mine",
                                  .role = i < FIRST_SUBJECT ? GATE_FLOOR : GATE_SUBJECT};
        e->cases[i].before = draw(&random, e->times[i][0], jitter);
        e->cases[i].after = draw(&random, e->times[i][1], jitter);
    }
}

static void slow_down(experiment *e, size_t first, size_t count, double factor) {
    for (size_t i = first; i < first + count; i++) {
        for (size_t j = 0; j < GATE_MIN_REPETITIONS; j++) {
            e->times[i][1][j] *= factor;
        }
    }
}

static size_t count_of(const experiment *e, gate_outcome outcome) {
    size_t count = 0;
    for (size_t i = FIRST_SUBJECT; i < CASES; i++) {
        count += e->cases[i].outcome == outcome;
    }
    return count;
}

/* In 100 comparisons, where the machine changes by one factor and one workload by another. */
static size_t alarms(double machine, double workload, double tolerance) {
    size_t raised = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        experiment e;
        set_up(&e, seed, 0.06F);
        slow_down(&e, 0, CASES, machine);
        slow_down(&e, FIRST_SUBJECT, SIZES, workload);
        gate_judge(e.cases, CASES, tolerance);
        raised += count_of(&e, GATE_SLOWER) > 0;
    }
    return raised;
}

static void luck_and_the_machine_raise_no_alarm(void **state) {
    (void)state;
    assert_in_range(alarms(1, 1, 0.1), 0, 2);
    assert_in_range(alarms(2, 1, 0.1), 0, 2);
    assert_in_range(alarms(0.5, 1, 0.1), 0, 2);
}

static void a_slower_workload_is_caught_on_any_machine(void **state) {
    (void)state;
    assert_in_range(alarms(1, 1.25, 0.1), 98, 100);
    assert_in_range(alarms(0.5, 1.25, 0.1), 98, 100);
    assert_in_range(alarms(1, 1.25, 0.4), 0, 2);
}

static void one_size_is_a_suspect_until_it_stands_alone(void **state) {
    (void)state;
    experiment e;
    set_up(&e, 1, 0.01F);
    slow_down(&e, FIRST_SUBJECT, 1, 1.25);
    gate_judge(e.cases, CASES, 0.1);
    assert_int_equal(e.cases[FIRST_SUBJECT].outcome, GATE_SUSPECT);
    gate_judge(e.cases, FIRST_SUBJECT + 1, 0.1);
    assert_int_equal(e.cases[FIRST_SUBJECT].outcome, GATE_SLOWER);
}

static void a_lone_floor_excuses_but_does_not_accuse(void **state) {
    (void)state;
    experiment e;
    set_up(&e, 1, 0.01F);
    gate_case *lone_floor = &e.cases[FIRST_SUBJECT - 1];
    slow_down(&e, FIRST_SUBJECT - 1, 1, 0.6);
    gate_judge(lone_floor, 1 + SIZES, 0.1);
    assert_int_equal(count_of(&e, GATE_SLOWER), 0);
    slow_down(&e, FIRST_SUBJECT - 1, 1, 1 / 0.6);
    slow_down(&e, 0, CASES, 2);
    gate_judge(lone_floor, 1 + SIZES, 0.1);
    assert_int_equal(count_of(&e, GATE_SLOWER), 0);
}

static void a_floors_outlier_hides_no_slowdown(void **state) {
    (void)state;
    experiment e;
    set_up(&e, 1, 0.01F);
    e.times[FIRST_SUBJECT - 1][0][0] *= 0.5;
    slow_down(&e, FIRST_SUBJECT, 1, 1.25);
    gate_judge(&e.cases[FIRST_SUBJECT - 1], 2, 0.1);
    assert_int_equal(e.cases[FIRST_SUBJECT].outcome, GATE_SLOWER);
}

static void peers_stand_in_for_the_floor(void **state) {
    (void)state;
    experiment e;
    set_up(&e, 1, 0.01F);
    for (size_t i = 1; i < SIZES; i++) {
        e.cases[FIRST_SUBJECT + i].role = GATE_PEER;
    }
    slow_down(&e, FIRST_SUBJECT, SIZES, 10);
    gate_judge(e.cases, CASES, 0.1);
    assert_int_equal(e.cases[FIRST_SUBJECT].outcome, GATE_SAME);
    slow_down(&e, FIRST_SUBJECT, 1, 2);
    gate_judge(e.cases, CASES, 0.1);
    assert_int_equal(e.cases[FIRST_SUBJECT].outcome, GATE_SLOWER);
}

static void the_resolution_follows_the_noise(void **state) {
    (void)state;
    experiment e;
    set_up(&e, 1, 0.01F);
    assert_float_equal(gate_judge(e.cases, CASES, 0.1).resolution, 1.1, 0.01);
    set_up(&e, 1, 5);
    assert_true(gate_judge(e.cases, CASES, 0.1).resolution > 2);
}

static void statistics_match_the_tables(void **state) {
    (void)state;
    assert_float_equal(heavy_tail(0), 0.5, 1e-6);
    assert_float_equal(heavy_tail(2.353), 0.05, 1e-4);
    assert_float_equal(heavy_tail(10.215), 0.001, 1e-6);
    assert_float_equal(holm_threshold((double[]){0.04, 0.01, 0.03, 0.005}, 4, 0.05), 0.01, 0);
    assert_true(holm_threshold((double[]){0.03, 0.04}, 2, 0.05) < 0);
    assert_float_equal(median_of((double[]){9, 1, 4, 2}, 4), 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(luck_and_the_machine_raise_no_alarm),
        cmocka_unit_test(a_slower_workload_is_caught_on_any_machine),
        cmocka_unit_test(one_size_is_a_suspect_until_it_stands_alone),
        cmocka_unit_test(a_lone_floor_excuses_but_does_not_accuse),
        cmocka_unit_test(a_floors_outlier_hides_no_slowdown),
        cmocka_unit_test(peers_stand_in_for_the_floor),
        cmocka_unit_test(the_resolution_follows_the_noise),
        cmocka_unit_test(statistics_match_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
