/* Figures and verdicts, from times that the tests make up. */
#include "fixture.h"
#include "goals/goals.h"
#include "goals/list.h"
#include "queues/queues.h"

#include <math.h>

static benchmark *give_time(const suite *s, const char *name, double ns) {
    benchmark *b = named(s, name);
    b->samples_ns[0] = ns;
    b->sample_count = 1;
    b->allocations = NAN;
    return b;
}

static void plan(suite *s, const char *filter, uint32_t handlers) {
    plan_for(s, &brief_pace, &engine_touchstone, filter, handlers, true);
}

static void assert_verdict(const suite *s, const benchmark *b, const char *text, verdict expected) {
    judgements all = goals_judge(s);
    size_t found = 0;
    for (const judgement *j = all.items; j < ARRAY_END(all); j++) {
        found += j->of == b && strcmp(j->goal, text) == 0 && j->verdict == expected;
    }
    free(all.items);
    assert_int_equal(found, 1);
}

static void figures_are_quantiles_of_the_samples(void **state) {
    (void)state;
    benchmark b = {.samples_ns = {6, 7, 900, 10, 9, 50, 11, 9, 10}, .sample_count = 9};
    assert_true(benchmark_median(&b) == 10);
    assert_true(benchmark_spread(&b) == 0.2);
    b.sample_count = 2;
    assert_true(benchmark_median(&b) == 6.5);
}

static void two_threads_are_compared_at_like_distances(void **state) {
    (void)state;
    benchmark ours = {
        .samples_ns = {4, 10, 10}, .core_trips_ns = {70, 450, 440}, .sample_count = 3};
    benchmark peer = {.samples_ns = {16, 9, 20}, .core_trips_ns = {80, 75, 460}, .sample_count = 3};
    assert_true(benchmark_ratio(&ours, &peer) == (0.25 + 0.5) / 2);
    peer.core_trips_ns[0] = 450;
    peer.sample_count = 2;
    assert_true(isnan(benchmark_ratio(&ours, &peer)));
}

static void a_rival_is_spared_a_size_that_would_seem_to_hang(void **state) {
    (void)state;
    suite s;
    const tch_engine *ours = &engine_touchstone, plug_in = engine_classic, *rival = &plug_in;
    assert_true(
        suite_plan(&s, &(suite_options){&brief_pace, 1, &ours, 1, &rival, 1,
                                        (const uint32_t[]){10, 100, 1000}, 3, .filter = "^tap/"}));
    named(&s, "tap/classic-2/10")->first_ns = 1e7; /* as if it had stalled */
    named(&s, "tap/classic-2/100")->first_ns = 4e7;
    assert_false(suite_outgrows_rival(&s, named(&s, "tap/classic-2/1000")));
    named(&s, "tap/classic-2/100")->first_ns = named(&s, "tap/touchstone/100")->first_ns = 6e7;
    assert_true(suite_outgrows_rival(&s, named(&s, "tap/classic-2/1000")));
    assert_false(suite_outgrows_rival(&s, named(&s, "tap/touchstone/1000")));
    suite_free(&s);
}

static void every_goal_names_workloads_that_exist(void **state) {
    (void)state;
    for (const goal *g = goal_list; g < goal_list + goal_count; g++) {
        char *names = memory_format("%s %s", g->workloads, g->workload ? g->workload : "tap");
        for (char *rest = names, *name; (name = strsep(&rest, " "));) {
            size_t matches = 0;
            for (size_t i = 0; i < workload_count; i++) {
                matches += strcmp(workloads[i].name, name) == 0;
            }
            assert_int_equal(matches, 1);
        }
        free(names);
    }
}

static void a_goal_holds_up_to_its_limit(void **state) {
    (void)state;
    suite s;
    plan(&s, "^broadcast/", 10000);
    give_time(&s, "broadcast/floor/10000", 1000);
    assert_verdict(&s, give_time(&s, "broadcast/touchstone/10000", 1150), "at most 1.15x floor",
                   VERDICT_MET);
    assert_verdict(&s, give_time(&s, "broadcast/touchstone/10000", 1151), "at most 1.15x floor",
                   VERDICT_MISSED);
    suite_free(&s);
}

static void only_a_run_for_goals_has_any(void **state) {
    (void)state;
    suite s;
    plan_with(&s, &brief_pace, &engine_touchstone, "^broadcast/", 10000);
    assert_int_equal(goals_judge(&s).count, 0);
    suite_free(&s);
}

static void a_filter_brings_in_the_references(void **state) {
    (void)state;
    suite s;
    plan(&s, "^worst-tap/touchstone", 1000);
    assert_int_equal(s.benchmarks.count, 3);
    benchmark *ours = give_time(&s, "worst-tap/touchstone/1000", 2900);
    assert_verdict(&s, ours, "at most 3x classic's tap", VERDICT_UNKNOWN);
    give_time(&s, "tap/classic/1000", 1000);
    assert_verdict(&s, ours, "at most 3x classic's tap", VERDICT_MET);
    suite_free(&s);
}

static void the_queue_is_held_to_its_best_peer(void **state) {
    (void)state;
    suite s;
    plan(&s, "^queue-frame/touchstone", 10);
    benchmark *ours = give_time(&s, "queue-frame/touchstone/4096", 1);
    assert_verdict(&s, ours, "at least 2x best peer", VERDICT_UNKNOWN);
    if (queue_peers_need) {
        suite_free(&s);
        return;
    }
    give_time(&s, "queue-frame/boost/4096", 5);
    give_time(&s, "queue-frame/ck_ring/4096", 2);
    assert_verdict(&s, ours, "at least 2x best peer", VERDICT_MET);
    give_time(&s, "queue-frame/atomic_queue/4096", 1.9);
    assert_verdict(&s, ours, "at least 2x best peer", VERDICT_MISSED);
    suite_free(&s);
}

static void any_event_that_allocates_misses_the_goal(void **state) {
    (void)state;
    suite s;
    plan(&s, "^drag/touchstone", 10000);
    benchmark *drag = give_time(&s, "drag/touchstone/10000", 1);
    drag->allocations = 0;
    assert_verdict(&s, drag, "at most 0 allocations an iteration", VERDICT_MET);
    drag->allocations = 1;
    assert_verdict(&s, drag, "at most 0 allocations an iteration", VERDICT_MISSED);
    suite_free(&s);
}

static void a_plug_in_cannot_take_another_name(void **state) {
    (void)state;
    static const char *const names[][2] = {{"classic", "tap/classic-2/10"},
                                           {"my engine/2", "tap/my_engine_2/10"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tch_engine engine = engine_classic;
        engine.name = names[i][0];
        suite s;
        plan_with(&s, &brief_pace, &engine, "^tap/", 10);
        assert_ptr_equal(named(&s, names[i][1])->scene.engine, &engine);
        suite_free(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_are_quantiles_of_the_samples),
        cmocka_unit_test(two_threads_are_compared_at_like_distances),
        cmocka_unit_test(a_rival_is_spared_a_size_that_would_seem_to_hang),
        cmocka_unit_test(every_goal_names_workloads_that_exist),
        cmocka_unit_test(a_goal_holds_up_to_its_limit),
        cmocka_unit_test(only_a_run_for_goals_has_any),
        cmocka_unit_test(a_filter_brings_in_the_references),
        cmocka_unit_test(the_queue_is_held_to_its_best_peer),
        cmocka_unit_test(any_event_that_allocates_misses_the_goal),
        cmocka_unit_test(a_plug_in_cannot_take_another_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
