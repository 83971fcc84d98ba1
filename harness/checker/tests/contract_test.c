/* Each monitor of the contract trips alone, and what the contract leaves free trips none. */
#include "checker/tests/story.h"

#include <stdio.h>

enum { PANEL = 1, ROW };

static checker *by_contract(tch_engine declared) {
    static tch_engine engine;
    engine = declared;
    engine.rules = TCH_RULES_CONTRACT;
    engine.features |= TCH_ENGINE_BOUNDS;
    return with_two_handlers(&engine);
}

static checker *plain(void) {
    return by_contract((tch_engine){0});
}

static checker *holding(checker *c) {
    both_hear(c, TCH_BEGAN);
    return c;
}

/* C is in a row in a panel. */
static checker *with_a_tree(checker *c) {
    DID(c, OP_NODE, .node_number = PANEL);
    DID(c, OP_NODE, WITH_PARENT, .node_number = ROW, .parent_number = PANEL);
    ADD(c, C, WITH_NODE, .node_number = ROW);
    return c;
}

static void hear_at(checker *c, uint32_t who, tch_phase phase, float x) {
    enter_with(c, who, phase, touch_at(x));
    leave(c, true);
}

/* Ends the open call and the story. `wanted` has the rules in the order found. */
static void expect(checker *c, const char *wanted) {
    returns(c, TCH_OK);
    char got[128] = "";
    const fault_list *faults = checker_faults(c);
    for (size_t i = 0; i < faults->count; i++) {
        size_t used = strlen(got);
        snprintf(got + used, sizeof got - used, "%s%s", i ? " " : "",
                 rule_name(faults->items[i].broken));
    }
    assert_string_equal(got, wanted);
    checker_destroy(c);
}

static void a_touch_is_heard_whole(void **state) {
    (void)state;
    for (tch_phase missed = TCH_MOVED; missed <= TCH_CANCELLED; missed++) {
        checker *c = holding(plain());
        input(c, missed, 9);
        hear_at(c, A, missed, 9);
        expect(c, "paired");
    }
    const tch_phase fed[] = {TCH_MOVED, TCH_CANCELLED, TCH_ENDED};
    const tch_phase heard[] = {TCH_ENDED, TCH_ENDED, TCH_CANCELLED};
    for (size_t i = 0; i < 3; i++) {
        checker *c = holding(plain());
        input(c, fed[i], 1);
        hear(c, A, fed[i]);
        hear(c, B, heard[i]);
        expect(c, "paired");
    }
    checker *c = holding(plain());
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    hear(c, B, TCH_ENDED);
    hear(c, B, TCH_ENDED);
    expect(c, "paired");
}

static void a_finger_that_slid_off_may_be_cancelled_unseen(void **state) {
    (void)state;
    for (int slid = 0; slid < 2; slid++) {
        checker *c = plain();
        DID(c, OP_REMOVE, .delegate = B);
        ADD(c, B, WITH_ONLY, .number = 1, .choice = 1 << TCH_ENDED);
        both_hear(c, TCH_BEGAN);
        input(c, TCH_ENDED, slid ? 9 : 1);
        hear_at(c, A, TCH_ENDED, slid ? 9 : 1);
        expect(c, slid ? "" : "paired");
    }
}

static void a_late_end_is_one_fault(void **state) {
    (void)state;
    checker *c = holding(plain());
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    returns(c, TCH_OK);
    calls(c, CALL(OP_CANCEL_ALL));
    hear(c, B, TCH_ENDED);
    expect(c, "paired");
}

static void a_decliner_hears_no_more(void **state) {
    (void)state;
    checker *c = plain();
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    leave(c, false);
    hear(c, B, TCH_BEGAN);
    returns(c, TCH_OK);
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    hear(c, B, TCH_ENDED);
    expect(c, "stray");
}

static void removal_holds_at_once_unless_it_is_declared_late(void **state) {
    (void)state;
    for (int late = 0; late < 2; late++) {
        checker *c = by_contract((tch_engine){.dialect = late ? TCH_DIALECT_LATE_REMOVAL : 0});
        input(c, TCH_BEGAN, 1);
        enter(c, A, TCH_BEGAN);
        DID(c, OP_REMOVE, .delegate = B);
        leave(c, true);
        hear(c, B, TCH_BEGAN);
        expect(c, late ? "" : "removed");
    }
    checker *c = holding(plain());
    calls(c, CALL(OP_REMOVE, .delegate = B));
    hear(c, B, TCH_CANCELLED);
    expect(c, "");
}

static void a_late_call_may_be_for_the_registration_that_was_replaced(void **state) {
    (void)state;
    for (int late = 0; late < 2; late++) {
        checker *c = by_contract((tch_engine){.dialect = late ? TCH_DIALECT_LATE_REMOVAL : 0});
        input(c, TCH_BEGAN, 1);
        enter(c, A, TCH_BEGAN);
        DID(c, OP_REMOVE, .delegate = B);
        ADD(c, B, 0, .number = 1);
        leave(c, false);
        hear(c, B, TCH_BEGAN);
        returns(c, TCH_OK);
        input(c, TCH_ENDED, 1);
        expect(c, late ? "" : "paired");
    }
}

static void a_late_call_need_not_swallow_as_a_later_registration_would(void **state) {
    (void)state;
    checker *c = by_contract((tch_engine){.dialect = TCH_DIALECT_LATE_REMOVAL});
    ADD(c, C, 0, .number = 2);
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    DID(c, OP_REMOVE, .delegate = B);
    ADD(c, B, WITH_SWALLOW, .number = 1);
    DID(c, OP_REMOVE, .delegate = B);
    leave(c, false);
    hear(c, B, TCH_BEGAN);
    hear(c, C, TCH_BEGAN);
    expect(c, "");
}

static void expect_offer(const call *change, const char *wanted) {
    checker *c = with_a_tree(plain());
    called(c, change, TCH_OK);
    input(c, TCH_BEGAN, 1);
    hear(c, C, TCH_BEGAN);
    expect(c, wanted);
}

static void what_is_out_of_reach_gets_no_offer(void **state) {
    (void)state;
    expect_offer(CALL(OP_REMOVE_NODE, .node_number = PANEL), "destroyed");
    expect_offer(CALL(OP_HIDE, .node_number = PANEL), "visible");
    expect_offer(CALL(OP_CLIP, WITH_RECT, .node_number = PANEL, .rect = {5, 5, 1, 1}), "clip");
    expect_offer(CALL(OP_RECT, .delegate = C, .rect = {5, 5, 1, 1}), "bounds");
    expect_offer(CALL(OP_RECT, .delegate = C, .rect = {0, 0, 1, 1}), "");
}

static void a_change_from_a_callback_may_wait(void **state) {
    (void)state;
    checker *c = with_a_tree(plain());
    input(c, TCH_BEGAN, 1);
    enter(c, A, TCH_BEGAN);
    DID(c, OP_HIDE, .node_number = PANEL);
    leave(c, true);
    hear(c, C, TCH_BEGAN);
    expect(c, "");
}

static void only_bubbling_passes_a_swallower(void **state) {
    (void)state;
    for (int bubbles = 0; bubbles < 2; bubbles++) {
        checker *c =
            with_a_tree(by_contract((tch_engine){.traits = bubbles ? TCH_TRAIT_BUBBLING : 0}));
        DID(c, OP_REMOVE_ALL);
        ADD(c, A, WITH_NODE, .node_number = PANEL);
        ADD(c, C, WITH_NODE | WITH_SWALLOW, .node_number = ROW);
        input(c, TCH_BEGAN, 1);
        hear(c, C, TCH_BEGAN);
        hear(c, A, TCH_BEGAN);
        expect(c, bubbles ? "" : "swallow");
    }
}

static void second_finger(checker *c) {
    calls(c, CALL(OP_BEGAN, .contacts = &(tch_contact){8, 5, 0}, .contact_count = 1));
}

static void standard_hears(checker *c, tch_phase phase, float x) {
    tch_touch touch = touch_at(x);
    entry_head head = {ENTRY_CALLBACK, (uint8_t)phase, 1, .standard = true, .value = C};
    checker_read(c, &(journal_entry){head, .touches = (const tch_touch *[]){&touch}});
    leave(c, false);
}

/* C is added before or after the began, and hears the end alone. */
static void expect_broadcast(uint32_t traits, bool late, uint32_t options, const char *wanted) {
    checker *c = by_contract((tch_engine){.traits = traits});
    DID(c, OP_REMOVE_ALL);
    ADD(c, A, options, .number = 0);
    if (!late) {
        DID(c, OP_STANDARD, .delegate = C);
    }
    input(c, TCH_BEGAN, 1);
    hear(c, A, TCH_BEGAN);
    returns(c, TCH_OK);
    if (late) {
        DID(c, OP_STANDARD, .delegate = C);
    }
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    standard_hears(c, TCH_ENDED, 1);
    expect(c, wanted);
}

static void a_broadcast_reaches_latecomers_unless_it_was_swallowed(void **state) {
    (void)state;
    expect_broadcast(TCH_TRAIT_BROADCAST, true, 0, "");
    expect_broadcast(0, true, 0, "stray");
    expect_broadcast(TCH_TRAIT_BROADCAST, false, 0, "stray");
    expect_broadcast(TCH_TRAIT_BROADCAST, true, WITH_SWALLOW, "stray");
}

static void a_latecomer_may_hear_the_end_of_a_slot_that_has_passed_on(void **state) {
    (void)state;
    checker *c =
        holding(by_contract((tch_engine){.traits = TCH_TRAIT_BROADCAST | TCH_TRAIT_NO_IDS}));
    DID(c, OP_REMOVE, .delegate = B);
    DID(c, OP_STANDARD, .delegate = C);
    input(c, TCH_ENDED, 1);
    enter(c, A, TCH_ENDED);
    second_finger(c);
    standard_hears(c, TCH_BEGAN, 5);
    returns(c, TCH_OK);
    leave(c, false);
    standard_hears(c, TCH_ENDED, 1);
    expect(c, "");
}

static void the_point_tells_a_slots_two_touches_apart(void **state) {
    (void)state;
    checker *c = by_contract((tch_engine){.traits = TCH_TRAIT_NO_IDS});
    const tch_contact twins[] = {{FINGER, 1, 0}, {9, 1, 0}};
    calls(c, CALL(OP_BEGAN, .contacts = twins, .contact_count = 2));
    hear(c, A, TCH_BEGAN);
    hear(c, B, TCH_BEGAN);
    returns(c, TCH_OK);
    calls(c, CALL(OP_ENDED, .contacts = &twins[1], .contact_count = 1));
    enter(c, A, TCH_ENDED);
    second_finger(c);
    hear_at(c, B, TCH_BEGAN, 5);
    returns(c, TCH_OK);
    leave(c, false);
    hear(c, B, TCH_ENDED);
    expect(c, "");
}

/* C is the target, and A is on its ancestor. Only `hearer` hears the end. */
static void expect_bubbled(uint32_t traits, const call *change, uint32_t hearer,
                           const char *wanted) {
    checker *c = with_a_tree(by_contract((tch_engine){.traits = TCH_TRAIT_BUBBLING | traits}));
    DID(c, OP_REMOVE, .delegate = A);
    DID(c, OP_REMOVE, .delegate = B);
    ADD(c, A, WITH_NODE, .node_number = PANEL);
    input(c, TCH_BEGAN, 1);
    hear(c, C, TCH_BEGAN);
    hear(c, A, TCH_BEGAN);
    returns(c, TCH_OK);
    called(c, change, TCH_OK);
    input(c, TCH_ENDED, 1);
    hear(c, hearer, TCH_ENDED);
    if (change->code == OP_TARGETED) {
        hear(c, B, TCH_ENDED);
    }
    expect(c, wanted);
}

static void a_bubbled_broadcast_follows_the_tree(void **state) {
    (void)state;
    const call *move = CALL(OP_PARENT, .node_number = ROW);
    const call *add = CALL(OP_TARGETED, WITH_NODE, .delegate = B, .node_number = PANEL);
    expect_bubbled(TCH_TRAIT_BROADCAST, move, C, "");
    expect_bubbled(TCH_TRAIT_BROADCAST, add, C, "");
    expect_bubbled(0, move, C, "paired");
    expect_bubbled(0, add, C, "stray paired");
    expect_bubbled(TCH_TRAIT_BROADCAST, move, A, "paired");
    expect_bubbled(TCH_TRAIT_BROADCAST, CALL(OP_RAISE, .node_number = ROW), C, "paired");
}

static void a_wrong_point_is_not_a_lost_move(void **state) {
    (void)state;
    const tch_touch wrong[] = {touch_at(8),
                               touch_at(1),
                               {FINGER, 0, {9, 0}, {9, 0}, .start = {1, 0}},
                               {FINGER, 0, {9, 0}, {1, 0}, .start = {9, 0}}};
    for (size_t i = 0; i < 4; i++) {
        checker *c = holding(plain());
        input(c, TCH_MOVED, 9);
        hear_at(c, A, TCH_MOVED, 9);
        enter_with(c, B, TCH_MOVED, wrong[i]);
        leave(c, false);
        expect(c, "points");
    }
}

static void a_tap_reaches_the_front(void **state) {
    (void)state;
    checker *c = plain();
    input(c, TCH_BEGAN, 1);
    hear(c, B, TCH_BEGAN);
    expect(c, "frozen");

    c = plain();
    DID(c, OP_PRIORITY, .delegate = B, .number = 0);
    input(c, TCH_BEGAN, 1);
    hear(c, B, TCH_BEGAN);
    expect(c, "");
}

static void only_fingers_beyond_the_limit_are_dropped(void **state) {
    (void)state;
    for (uint32_t limit = 1; limit <= 2; limit++) {
        checker *c = holding(by_contract((tch_engine){.max_touches = limit}));
        calls(c, CALL(OP_BEGAN, .contacts = &(tch_contact){8, 5, 5}, .contact_count = 1));
        expect(c, limit == 1 ? "" : "fingers");
    }
}

static void a_grouped_finger_shares_the_fate_of_the_one_that_it_joins(void **state) {
    (void)state;
    for (int groups = 0; groups < 2; groups++) {
        tch_engine engine = {.traits = groups ? TCH_TRAIT_GROUPS_FINGERS : 0};
        checker *c = holding(by_contract(engine));
        second_finger(c);
        expect(c, "fingers");

        c = by_contract(engine);
        DID(c, OP_REMOVE_ALL);
        input(c, TCH_BEGAN, 1);
        returns(c, TCH_OK);
        ADD(c, A, 0, .number = 0);
        second_finger(c);
        expect(c, groups ? "" : "fingers");

        for (int holds = 0; holds < 2; holds++) {
            c = with_a_tree(by_contract(engine));
            input(c, TCH_BEGAN, 1);
            enter(c, C, TCH_BEGAN);
            leave(c, holds);
            hear(c, A, TCH_BEGAN);
            hear(c, B, TCH_BEGAN);
            returns(c, TCH_OK);
            DID(c, OP_HIDE, .node_number = PANEL);
            second_finger(c);
            enter_with(c, C, TCH_BEGAN, (tch_touch){.id = 8, .point = {5, 0}});
            leave(c, true);
            expect(c, groups && holds ? "" : "visible");
        }
    }
}

static void malformed_input_frees_its_own_touch_until_that_is_over(void **state) {
    (void)state;
    checker *c = holding(plain());
    input(c, TCH_BEGAN, 5);
    hear_at(c, A, TCH_BEGAN, 7);
    returns(c, TCH_OK);
    input(c, TCH_ENDED, 5);
    returns(c, TCH_OK);
    so_far_so_good(c);
    input(c, TCH_BEGAN, 1);
    expect(c, "frozen");
}

static void refusing_input_excuses_nothing_without_a_cause(void **state) {
    (void)state;
    for (int lacks_memory = 0; lacks_memory < 2; lacks_memory++) {
        for (tch_phase phase = TCH_BEGAN; phase <= TCH_CANCELLED; phase++) {
            checker *c = phase == TCH_BEGAN ? plain() : holding(plain());
            DID(c, OP_FAIL_ALLOCATION, .number = lacks_memory);
            input(c, phase, 9);
            returns(c, TCH_ERROR_NO_MEMORY);
            calls(c, CALL(OP_INDEX_NOW));
            expect(c, lacks_memory ? "" : phase == TCH_BEGAN ? "frozen" : "paired");
        }
    }
}

static void an_engine_that_takes_no_handler_is_frozen(void **state) {
    (void)state;
    checker *c = plain();
    DID(c, OP_REMOVE_ALL);
    called(c, CALL(OP_TARGETED, .delegate = C), TCH_ERROR_LIMIT);
    so_far_so_good(c);
    for (const call *probe; (probe = checker_next_probe(c)) != NULL;) {
        called(c, probe, probe->code == OP_TARGETED ? TCH_ERROR_LIMIT : TCH_OK);
    }
    calls(c, CALL(OP_DESTROY));
    expect(c, "frozen");
}

static void nested_input_may_run_at_once(void **state) {
    (void)state;
    checker *c = holding(plain());
    input(c, TCH_MOVED, 4);
    enter_with(c, A, TCH_MOVED, touch_at(4));
    input(c, TCH_MOVED, 9);
    hear_at(c, A, TCH_MOVED, 9);
    hear_at(c, B, TCH_MOVED, 9);
    returns(c, TCH_OK);
    leave(c, false);
    hear_at(c, B, TCH_MOVED, 4);
    expect(c, "");
}

static void one_fault_does_not_end_the_judging(void **state) {
    (void)state;
    checker *c = holding(plain());
    DID(c, OP_REMOVE, .delegate = A);
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    returns(c, TCH_OK);
    ADD(c, C, WITH_RELEASE, .number = 0);
    release_hook(c, C);
    leave(c, false);
    ADD(c, A, WITH_RELEASE, .number = 0);
    calls(c, CALL(OP_DESTROY));
    expect(c, "removed paired release leak");
}

static void a_callback_outside_any_call_may_end_its_own_touch(void **state) {
    (void)state;
    checker *c = holding(plain());
    ADD(c, C, WITH_SWALLOW, .number = 0);
    enter(c, C, TCH_BEGAN);
    input(c, TCH_ENDED, 1);
    hear(c, A, TCH_ENDED);
    hear(c, B, TCH_ENDED);
    returns(c, TCH_OK);
    leave(c, true);
    calls(c, CALL(OP_CANCEL_ALL));
    expect(c, "paired");
}

static void a_call_with_no_touches_still_needs_a_handler(void **state) {
    (void)state;
    checker *c = plain();
    input(c, TCH_MOVED, 1);
    checker_read(
        c, &(journal_entry){.head = {ENTRY_CALLBACK, TCH_MOVED, .standard = true, .value = C}});
    leave(c, false);
    expect(c, "removed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_touch_is_heard_whole),
        cmocka_unit_test(a_finger_that_slid_off_may_be_cancelled_unseen),
        cmocka_unit_test(a_late_end_is_one_fault),
        cmocka_unit_test(a_decliner_hears_no_more),
        cmocka_unit_test(removal_holds_at_once_unless_it_is_declared_late),
        cmocka_unit_test(a_late_call_need_not_swallow_as_a_later_registration_would),
        cmocka_unit_test(a_late_call_may_be_for_the_registration_that_was_replaced),
        cmocka_unit_test(what_is_out_of_reach_gets_no_offer),
        cmocka_unit_test(a_change_from_a_callback_may_wait),
        cmocka_unit_test(only_bubbling_passes_a_swallower),
        cmocka_unit_test(a_broadcast_reaches_latecomers_unless_it_was_swallowed),
        cmocka_unit_test(a_latecomer_may_hear_the_end_of_a_slot_that_has_passed_on),
        cmocka_unit_test(a_bubbled_broadcast_follows_the_tree),
        cmocka_unit_test(the_point_tells_a_slots_two_touches_apart),
        cmocka_unit_test(a_wrong_point_is_not_a_lost_move),
        cmocka_unit_test(a_tap_reaches_the_front),
        cmocka_unit_test(only_fingers_beyond_the_limit_are_dropped),
        cmocka_unit_test(a_grouped_finger_shares_the_fate_of_the_one_that_it_joins),
        cmocka_unit_test(malformed_input_frees_its_own_touch_until_that_is_over),
        cmocka_unit_test(refusing_input_excuses_nothing_without_a_cause),
        cmocka_unit_test(an_engine_that_takes_no_handler_is_frozen),
        cmocka_unit_test(nested_input_may_run_at_once),
        cmocka_unit_test(one_fault_does_not_end_the_judging),
        cmocka_unit_test(a_callback_outside_any_call_may_end_its_own_touch),
        cmocka_unit_test(a_call_with_no_touches_still_needs_a_handler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
