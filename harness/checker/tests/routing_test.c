/* Each rule of routing and layers trips. */
#include "checker/tests/story.h"

enum { PANEL = 1, OTHER };

/* C is on the node PANEL, and so goes before A and B. */
static checker *with_a_panel(void) {
    checker *c = with_two_handlers(NULL);
    DID(c, CALL_NODE_CREATE, .node = PANEL, .enabled = true);
    DID(c, CALL_NODE_CREATE, .node = OTHER, .enabled = true);
    ADD(c, C, .node = PANEL);
    return c;
}

static void draw_order(void **state) {
    (void)state;
    checker *c = with_a_panel();
    input(c, TCH_BEGAN, 1);
    hear(c, A, TCH_BEGAN);
    hear(c, C, TCH_BEGAN);
    expect_fault(c, RULE_DRAW_ORDER, "in front");
}

static void expect_passed_over(const call *change, rule broken) {
    checker *c = with_a_panel();
    checker_called(c, change, TCH_OK);
    input(c, TCH_BEGAN, 1);
    hear(c, C, TCH_BEGAN);
    expect_fault(c, broken, "but saw '#2 began");
}

static void visible_clip_and_modal(void **state) {
    (void)state;
    expect_passed_over(CALL(CALL_NODE_SET_VISIBLE, .node = PANEL), RULE_VISIBLE);
    expect_passed_over(CALL(CALL_NODE_SET_CLIP, .node = PANEL, .bounds = &(tch_rect){5, 5, 1, 1}),
                       RULE_CLIP);
    expect_passed_over(CALL(CALL_MODAL_OPEN, .node = OTHER), RULE_MODAL);
}

static void expect_cancel(const call *change, rule broken, const char *words) {
    checker *c = with_a_panel();
    input(c, TCH_BEGAN, 1);
    hear(c, C, TCH_BEGAN);
    hear(c, A, TCH_BEGAN);
    hear(c, B, TCH_BEGAN);
    checker_return(c, TCH_OK);
    checker_call(c, change);
    expect_fault(c, broken, words);
}

static void sweep_and_steal(void **state) {
    (void)state;
    expect_cancel(CALL(CALL_MODAL_OPEN, .node = PANEL), RULE_SWEEP, "expected '#0 cancelled");
    expect_cancel(CALL(CALL_STEAL, .delegate = B), RULE_STEAL, "expected '#2 cancelled");
    expect_cancel(CALL(CALL_STEAL, .delegate = B, .slot = 1), RULE_STEAL, "to return NOT_FOUND");
}

static void tree(void **state) {
    (void)state;
    checker *c = with_a_panel();
    DID(c, CALL_NODE_SET_PARENT, .node = OTHER, .parent = PANEL);
    checker_call(c, CALL(CALL_NODE_SET_PARENT, .node = PANEL, .parent = OTHER));
    expect_fault(c, RULE_TREE, "to return INVALID");
}

static void why(void **state) {
    (void)state;
    checker *c = with_a_panel();
    const checker_verdict verdicts[] = {{.delegate = C, .reach = TCH_REACH_OFFERED},
                                        {.delegate = A, .reach = TCH_REACH_OFFERED},
                                        {.delegate = B, .reach = TCH_REACH_OFFERED}};
    checker_explained(c, (tch_point){0, 0}, verdicts, 3);
    DID(c, CALL_NODE_SET_VISIBLE, .node = PANEL);
    so_far_so_good(c);
    checker_explained(c, (tch_point){0, 0}, verdicts, 3);
    checker_call(c, CALL(CALL_CANCEL_ALL));
    expect_fault(c, RULE_WHY, "expected '#2 why hidden by node #1'");
}

/* The scene A has the child B, and is being pushed with a transition. */
static checker *in_first_hook(void) {
    checker *c = checker_create(&(checker_config){.exact_statuses = true});
    DID(c, CALL_LAYER_CREATE, .delegate = A, .hooks = ALL_LAYER_HOOKS, .accelerometer = true);
    DID(c, CALL_LAYER_CREATE, .delegate = B, .hooks = 1 << LAYER_ENTER, .parent = A + 1);
    checker_call(c, CALL(CALL_SCENE_PUSH, .delegate = A, .transition = true));
    checker_layer_hook(c, A, LAYER_ENTER, NULL);
    return c;
}

static checker *in_transition(void) {
    checker *c = in_first_hook();
    checker_callback_return(c, false);
    checker_layer_hook(c, B, LAYER_ENTER, NULL);
    checker_callback_return(c, false);
    checker_return(c, TCH_OK);
    so_far_so_good(c);
    return c;
}

static void layer(void **state) {
    (void)state;
    checker *c = in_first_hook();
    checker_callback_return(c, false);
    expect_fault(c, RULE_LAYER, "expected '#1 enter'");
}

static void scene(void **state) {
    (void)state;
    checker *c = in_transition();
    checker_call(c, CALL(CALL_SCENE_END_TRANSITION));
    expect_fault(c, RULE_SCENE, "expected '#0 enter-finished'");
}

static void accelerometer(void **state) {
    (void)state;
    checker *c = in_transition();
    checker_call(c, CALL(CALL_ACCELERATE, .sample = {1, 2, 3}));
    checker_layer_hook(c, A, LAYER_ACCELERATED, (const float[]){1, 2, 3});
    expect_fault(c, RULE_ACCELEROMETER, "but saw '#0 accelerated 1,2,3'");
}

static void scene_serial(void **state) {
    (void)state;
    checker *c = in_first_hook();
    checker_call(c, CALL(CALL_SCENE_POP));
    checker_layer_hook(c, A, LAYER_EXIT, NULL);
    expect_fault(c, RULE_SCENE_SERIAL, "must not nest");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draw_order),
        cmocka_unit_test(visible_clip_and_modal),
        cmocka_unit_test(sweep_and_steal),
        cmocka_unit_test(tree),
        cmocka_unit_test(why),
        cmocka_unit_test(layer),
        cmocka_unit_test(scene),
        cmocka_unit_test(accelerometer),
        cmocka_unit_test(scene_serial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
