/* Promises of the library that no scenario can show, since no callback depends on them: its counts,
 * and its return to the fast paths. Planted faults survived without these. */
#include "probe.h"
#include "stage/model.h"

#include <touchstone/stage.h>

enum { CROWD = 10000, STACK = 40 };

static void refused_contacts_are_counted(void **state) {
    tch_dispatcher *d = *state;
    static tch_contact many[TCH_MAX_CONTACTS + 1];
    assert_int_equal(tch_input(d, TCH_MOVED, many, TCH_MAX_CONTACTS + 1, 0), TCH_ERROR_LIMIT);
    assert_int_equal(tch_get_stats(d).ignored_refused, TCH_MAX_CONTACTS + 1);

    probe listener = {0};
    tch_targeted_desc desc = probe_targeted(&listener);
    assert_ok(tch_add_targeted(d, &desc, NULL));
    fixture_ledger.failing = fixture_ledger.allocations + 1;
    assert_int_equal(tch_input(d, TCH_BEGAN, many, TCH_MAX_TOUCHES, 0), TCH_ERROR_NO_MEMORY);
    assert_int_equal(tch_get_stats(d).ignored_refused, TCH_MAX_CONTACTS + 1 + TCH_MAX_TOUCHES);
    tch_remove_all(d);
}

static void cancel_all(probe *self, tch_phase phase, const tch_touch *touch) {
    (void)self;
    if (phase == TCH_BEGAN) {
        assert_ok(tch_cancel_all(touch->dispatcher));
    }
}

static void an_event_leaves_no_work_for_the_next(void **state) {
    tch_dispatcher *d = *state;
    probe listeners[3] = {{.action = cancel_all}};
    for (size_t i = 0; i < 3; i++) {
        tch_standard_desc desc = probe_standard(&listeners[i]);
        assert_ok(tch_add_standard(d, &desc, NULL));
    }
    assert_ok(send_one(d, TCH_BEGAN, 1, 0, 0));
    assert_int_equal(listeners[1].heard[TCH_CANCELLED], 1);
    assert_int_equal(d->chores, 0);
    assert_int_equal(d->standard.sorted, 3);
    assert_false(d->standard.disordered);
    tch_remove_all(d);
}

static bool decline(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    return false;
}

static void no_tap_pays_for_indexing_a_crowd(void **state) {
    tch_dispatcher *d = *state;
    static char delegates[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        tch_targeted_desc desc = {&delegates[i], decline, .bounds = &(tch_rect){(float)i, 0, 1, 1}};
        assert_ok(tch_add_targeted(d, &desc, NULL));
    }
    for (uint32_t before = CROWD, taps = 0; before > 0; taps++) {
        tap_at(d, 0, 0);
        uint32_t after = tch_get_stats(d).scanned;
        assert_in_range(before - after, 0, CROWD / 10);
        assert_in_range(taps, 0, CROWD);
        before = after;
    }
}

static void a_deep_stack_of_nodes_earns_keys_that_outlast_a_raise(void **state) {
    tch_dispatcher *d = *state;
    tch_node nodes[STACK];
    for (size_t i = 0; i < STACK; i++) {
        assert_ok(tch_node_create(d, &(tch_node_desc){0}, &nodes[i]));
        tch_targeted_desc desc = {.delegate = &nodes[i], .began = decline};
        assert_ok(tch_add_targeted_on(d, &desc, (tch_route){.node = nodes[i]}, NULL));
    }
    for (unsigned began = 0; stage_of(d)->order != ORDER_KEYED; began++) {
        assert_in_range(began, 0, 1000);
        tap_at(d, 0, 0);
    }
    assert_ok(tch_node_raise(d, nodes[0]));
    tap_at(d, 0, 0);
    assert_int_equal(stage_of(d)->order, ORDER_KEYED);
}

static bool raise_node(void *node, const tch_touch *touch) {
    assert_ok(tch_node_raise(touch->dispatcher, *(tch_node *)node));
    return false;
}

static void nodes_cost_only_what_they_need(void **state) {
    tch_dispatcher *d = *state;
    tch_node back;
    tch_node front;
    assert_ok(tch_node_create(d, &(tch_node_desc){0}, &back));
    assert_ok(tch_node_create(d, &(tch_node_desc){0}, &front));
    assert_ok(tch_add_targeted(d, &(tch_targeted_desc){&back, .began = raise_node}, NULL));
    tap_at(d, 0, 0);
    assert_int_equal(stage_of(d)->order, ORDER_COMPARED);
    assert_ok(tch_node_destroy(d, back));
    assert_true(d->routing);
    assert_ok(tch_node_destroy(d, front));
    assert_false(d->routing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPATCHER_TEST(refused_contacts_are_counted),
        DISPATCHER_TEST(an_event_leaves_no_work_for_the_next),
        DISPATCHER_TEST(no_tap_pays_for_indexing_a_crowd),
        DISPATCHER_TEST(a_deep_stack_of_nodes_earns_keys_that_outlast_a_raise),
        DISPATCHER_TEST(nodes_cost_only_what_they_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
