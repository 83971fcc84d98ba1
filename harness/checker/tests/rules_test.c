/* Each of the eleven rules trips. */
#include "checker/tests/story.h"

#include <math.h>

static void order(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    hear(c, B, TCH_BEGAN);
    hear(c, A, TCH_BEGAN);
    expect_fault(c, RULE_ORDER, "expected '#0 began 0@1,0', but saw '#1 began 0@1,0'");
}

static void claim(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    hear(c, B, TCH_BEGAN);
    expect_fault(c, RULE_CLAIM, "passed over");

    c = with_two_handlers(NULL);
    DID(c, OP_RECT, .delegate = A, .rect = {0, 0, 1, 1});
    input(c, TCH_BEGAN, 1);
    hear(c, A, TCH_BEGAN);
    expect_fault(c, RULE_CLAIM, "do not hold the point");

    c = with_two_handlers(NULL);
    both_hear(c, TCH_BEGAN);
    DID(c, OP_PRIORITY, .delegate = B, .number = -1);
    input(c, TCH_MOVED, 1);
    hear(c, B, TCH_MOVED);
    hear(c, A, TCH_MOVED);
    expect_fault(c, RULE_CLAIM, "in which they claimed");
}

static void swallow(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    ADD(c, C, WITH_SWALLOW, .number = 0);
    input(c, TCH_BEGAN, 1);
    hear(c, C, TCH_BEGAN);
    hear(c, A, TCH_BEGAN);
    expect_fault(c, RULE_SWALLOW, "swallowed");
}

static void paired(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    both_hear(c, TCH_BEGAN);
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    expect_fault(c, RULE_PAIRED, "but saw no more callbacks");

    c = with_two_handlers(NULL);
    both_hear(c, TCH_BEGAN);
    both_hear(c, TCH_ENDED);
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    expect_fault(c, RULE_PAIRED, "does not hold");
}

static checker *with_b_removed_in_mid_event(const tch_engine *engine) {
    checker *c = with_two_handlers(engine);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    DID(c, OP_REMOVE, .delegate = B);
    leave(c, true);
    return c;
}

static void removed(void **state) {
    (void)state;
    checker *c = with_b_removed_in_mid_event(NULL);
    hear(c, B, TCH_BEGAN);
    expect_fault(c, RULE_REMOVED, "was removed");
}

static void release(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    calls(c, CALL(OP_REMOVE_ALL));
    expect_fault(c, RULE_RELEASE, "expected '#0 release'");

    c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    DID(c, OP_REMOVE, .delegate = A);
    leave(c, true);
    release_hook(c, A);
    expect_fault(c, RULE_RELEASE, "still in progress");
}

static void deferred(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    ADD(c, C, 0, .number = 1);
    leave(c, true);
    hear(c, C, TCH_BEGAN);
    expect_fault(c, RULE_DEFERRED, "must wait");

    c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    ADD(c, C, 0, .number = 1);
    DID(c, OP_REMOVE, .delegate = C);
    leave(c, true);
    hear(c, C, TCH_BEGAN);
    expect_fault(c, RULE_DEFERRED, "must leave nothing");
}

static void serial(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    input(c, TCH_MOVED, 1);
    hear(c, A, TCH_MOVED);
    expect_fault(c, RULE_SERIAL, "must not nest");

    c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    show(c, ENTRY_REREAD, A, TCH_BEGAN, touch_at(2));
    expect_fault(c, RULE_SERIAL, "a touch changed");

    c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    for (int i = 0; i < TCH_MAX_WAITING; i++) {
        DID(c, OP_CANCEL_ALL);
    }
    so_far_so_good(c);
    calls(c, CALL(OP_CANCEL_ALL));
    expect_fault(c, RULE_SERIAL, "to return LIMIT, but saw OK");
}

static void slots(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    input(c, TCH_BEGAN, 1);
    tch_touch touch = touch_at(1);
    touch.slot = 1;
    enter_with(c, A, TCH_BEGAN, touch);
    expect_fault(c, RULE_SLOTS, "but saw '#0 began 1@1,0'");
}

static void recover(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    both_hear(c, TCH_BEGAN);
    input(c, TCH_BEGAN, 1);
    hear(c, A, TCH_BEGAN);
    expect_fault(c, RULE_RECOVER, "expected '#0 cancelled");
}

static void points(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    both_hear(c, TCH_BEGAN);
    DID(c, OP_VIEWPORT, .reals = {0, 0, 2, 2});
    input(c, TCH_MOVED, 8);
    enter_with(c, A, TCH_MOVED, touch_at(8));
    expect_fault(c, RULE_POINTS, "expected '#0 moved 0@4,0 from 1,0 start 1,0'");
}

static const tch_engine other_engine;

/* Finger 7 goes down at (x, 0) before anyone listens, and again if its end is lost. */
static checker *after_unheard_touch(const tch_engine *engine, float x, bool end_lost) {
    checker *c = checker_for(engine);
    input(c, TCH_BEGAN, x);
    returns(c, TCH_OK);
    if (end_lost) {
        input(c, TCH_BEGAN, 1);
        returns(c, TCH_OK);
    }
    ADD(c, A, 0, .number = 0);
    return c;
}

static void expect_blame(checker *c, rule broken, rule_set suspects) {
    returns(c, TCH_OK);
    assert_non_null(first_fault(c));
    assert_int_equal(first_fault(c)->broken, broken);
    assert_int_equal(first_fault(c)->suspects, suspects);
    checker_destroy(c);
}

static void a_silent_trigger_takes_the_blame(void **state) {
    (void)state;
    checker *c = after_unheard_touch(&other_engine, INFINITY, false);
    input(c, TCH_BEGAN, 1);
    expect_blame(c, RULE_POINTS, rule_bit(RULE_CLAIM));

    c = after_unheard_touch(NULL, INFINITY, false);
    input(c, TCH_BEGAN, 1);
    expect_blame(c, RULE_CLAIM, 0);

    for (int lost = 0; lost < 2; lost++) {
        c = after_unheard_touch(&other_engine, 1, lost);
        input(c, TCH_MOVED, 1);
        hear(c, A, TCH_MOVED);
        expect_blame(c, lost ? RULE_RECOVER : RULE_PAIRED, lost ? rule_bit(RULE_PAIRED) : 0);
    }

    c = after_unheard_touch(&other_engine, NAN, false);
    DID(c, OP_REMOVE, .delegate = A);
    input(c, TCH_BEGAN, 1);
    hear(c, A, TCH_BEGAN);
    expect_blame(c, RULE_REMOVED, rule_bit(RULE_POINTS));
}

static void a_call_that_lacks_memory_changes_nothing(void **state) {
    (void)state;
    checker *c = with_two_handlers(NULL);
    called(c, CALL(OP_TARGETED, .delegate = C), TCH_ERROR_NO_MEMORY);
    expect_fault(c, RULE_REMOVED, "to return OK, but saw NO_MEMORY"); /* none was withheld */

    c = with_two_handlers(NULL);
    DID(c, OP_FAIL_ALLOCATION, WITH_ONWARD, .number = 1);
    called(c, CALL(OP_TARGETED, .delegate = C), TCH_ERROR_NO_MEMORY);
    input(c, TCH_BEGAN, 1);
    returns(c, TCH_ERROR_NO_MEMORY);
    both_hear(c, TCH_BEGAN);
    so_far_so_good(c);
    calls(c, CALL(OP_REMOVE, WITH_HANDLE, .delegate = C));
    expect_fault(c, RULE_REMOVED, "to return NOT_FOUND, but saw OK");
}

static void a_dialect_may_reverse_the_order(void **state) {
    (void)state;
    checker *c = with_two_handlers(
        &(tch_engine){.dialect = TCH_DIALECT_HIGH_FIRST | TCH_DIALECT_OLDEST_FIRST});
    ADD(c, C, 0, .number = 1);
    input(c, TCH_BEGAN, 1);
    hear(c, B, TCH_BEGAN);
    hear(c, C, TCH_BEGAN);
    hear(c, A, TCH_BEGAN);
    returns(c, TCH_OK);
    so_far_so_good(c);
    checker_destroy(c);
}

static void late_removal_excuses_that_event_alone(void **state) {
    (void)state;
    for (int called = 0; called < 2; called++) {
        checker *c =
            with_b_removed_in_mid_event(&(tch_engine){.dialect = TCH_DIALECT_LATE_REMOVAL});
        if (called) {
            hear(c, B, TCH_BEGAN);
        }
        returns(c, TCH_OK);
        input(c, TCH_MOVED, 1);
        hear(c, A, TCH_MOVED);
        so_far_so_good(c);
        hear(c, B, TCH_MOVED);
        expect_fault(c, RULE_REMOVED, "was removed");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order),
        cmocka_unit_test(claim),
        cmocka_unit_test(swallow),
        cmocka_unit_test(paired),
        cmocka_unit_test(removed),
        cmocka_unit_test(release),
        cmocka_unit_test(deferred),
        cmocka_unit_test(serial),
        cmocka_unit_test(slots),
        cmocka_unit_test(recover),
        cmocka_unit_test(points),
        cmocka_unit_test(a_silent_trigger_takes_the_blame),
        cmocka_unit_test(a_call_that_lacks_memory_changes_nothing),
        cmocka_unit_test(a_dialect_may_reverse_the_order),
        cmocka_unit_test(late_removal_excuses_that_event_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
