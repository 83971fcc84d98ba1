/* The workloads pass on sound engines, and their checks catch unsound ones. */
#include "fixture.h"

#include <math.h>

#define ONE_THREAD "^(tap|drag|broadcast|churn|build|moving|worst|raise|modal)"

static void every_workload_passes_at_awkward_sizes(void **state) {
    (void)state;
    static const uint32_t sizes[] = {1, 10, 211};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        suite s;
        measure(&s, &engine_touchstone, ONE_THREAD, sizes[i]);
        assert_all_measured(&s, 48);
    }
}

static tch_engine variant(void) {
    tch_engine engine = engine_classic;
    engine.name = "variant";
    return engine;
}

static void assert_caught(const tch_engine *engine, const char *name, const char *cause) {
    suite s;
    measure(&s, engine, name, 100);
    const benchmark *b = named(&s, name);
    assert_non_null(b->scene.error);
    assert_non_null(strstr(b->scene.error, cause));
    assert_true(isnan(benchmark_median(b)));
    suite_free(&s);
}

static tch_status input_but_no_moves(void *self, tch_phase phase, const tch_contact *contacts,
                                     size_t count, uint64_t time) {
    return phase == TCH_MOVED ? TCH_OK : engine_classic.input(self, phase, contacts, count, time);
}

static void lost_callbacks_are_caught(void **state) {
    (void)state;
    tch_engine engine = variant();
    engine.input = input_but_no_moves;
    assert_caught(&engine, "drag/variant/100", "callbacks");
    assert_caught(&engine, "broadcast/variant/100", "callbacks");
}

static void a_wrong_order_is_caught(void **state) {
    (void)state;
    tch_engine engine = variant();
    engine.dialect = TCH_DIALECT_HIGH_FIRST; /* which it is not */
    assert_caught(&engine, "tap-stack/variant/100", "a tap at");
}

static tch_status keep_bounds(void *self, void *const *delegates, const tch_handle *handles,
                              const tch_rect *bounds, size_t count) {
    (void)self, (void)delegates, (void)handles, (void)bounds, (void)count;
    return TCH_OK;
}

static void bounds_that_stay_put_are_caught(void **state) {
    (void)state;
    tch_engine engine = variant();
    engine.set_bounds = keep_bounds;
    assert_caught(&engine, "worst-tap/variant/100", "a tap at");
}

static tch_status keep_handler(void *self, void *delegate) {
    (void)self, (void)delegate;
    return TCH_OK;
}

static void a_refused_call_is_caught(void **state) {
    (void)state;
    tch_engine engine = variant();
    engine.remove = keep_handler;
    assert_caught(&engine, "churn/variant/100", "refused");
}

static int instances;

static void *reset_singleton(const tch_config *config) {
    assert_int_equal(instances++, 0);
    return engine_classic.reset(config);
}

static void destroy_singleton(void *self) {
    instances--;
    engine_classic.destroy(self);
}

static void a_plain_singleton_runs_what_it_can(void **state) {
    (void)state;
    tch_engine engine = variant();
    engine.features = 0;
    engine.max_touches = 5;
    engine.reset = reset_singleton;
    engine.destroy = destroy_singleton;
    engine.add_standard = NULL;
    engine.set_bounds = NULL;
    suite s;
    measure(&s, &engine, "^(tap|tap-decline|churn|drag10|broadcast|moving)/variant", 100);
    assert_int_equal(instances, 0);
    assert_int_equal(named(&s, "tap-decline/variant/100")->sample_count, 2);
    assert_int_equal(named(&s, "churn/variant/100")->sample_count, 2);
    assert_true(isnan(named(&s, "tap/variant/100")->bytes_per_handler));
    assert_true(isnan(benchmark_allocations(named(&s, "tap/variant/100"))));
    assert_non_null(strstr(named(&s, "drag10/variant/100")->scene.skipped, "ten touches"));
    assert_non_null(strstr(named(&s, "broadcast/variant/100")->scene.skipped, "standard"));
    assert_non_null(strstr(named(&s, "moving/variant/100")->scene.skipped, "bounds"));
    suite_free(&s);
}

static tch_allocator hooks;

static void *reset_with_ballast(const tch_config *config) {
    hooks = config->allocator;
    free(hooks.allocate(hooks.context, 5000)); /* never handed back, so it counts as held */
    return engine_classic.reset(&(tch_config){0});
}

static tch_status allocating_input(void *self, tch_phase phase, const tch_contact *contacts,
                                   size_t count, uint64_t time) {
    hooks.deallocate(hooks.context, hooks.allocate(hooks.context, 64), 64);
    return engine_classic.input(self, phase, contacts, count, time);
}

static void memory_is_counted_through_the_hooks(void **state) {
    (void)state;
    tch_engine engine = variant();
    engine.reset = reset_with_ballast;
    engine.input = allocating_input;
    suite s;
    measure(&s, &engine, "^tap/variant", 100);
    assert_true(named(&s, "tap/variant/100")->bytes_per_handler == 50);
    assert_true(benchmark_allocations(named(&s, "tap/variant/100")) == 2);
    suite_free(&s);
}

static void a_slow_set_up_is_skipped(void **state) {
    (void)state;
    pace hasty = brief_pace;
    hasty.setup_limit_ns = 0;
    suite s;
    plan_with(&s, &hasty, &engine_classic, "^(tap|build|broadcast)/classic", 1000000);
    free(suite_measure(&s));
    assert_non_null(named(&s, "tap/classic/1000000")->scene.skipped);
    assert_non_null(named(&s, "build/classic/1000000")->scene.skipped);
    assert_non_null(named(&s, "broadcast/classic/1000000")->scene.skipped);
    assert_int_equal(s.unit->sample_count, 2);
    suite_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_workload_passes_at_awkward_sizes),
        cmocka_unit_test(lost_callbacks_are_caught),
        cmocka_unit_test(a_wrong_order_is_caught),
        cmocka_unit_test(bounds_that_stay_put_are_caught),
        cmocka_unit_test(a_refused_call_is_caught),
        cmocka_unit_test(a_plain_singleton_runs_what_it_can),
        cmocka_unit_test(memory_is_counted_through_the_hooks),
        cmocka_unit_test(a_slow_set_up_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
