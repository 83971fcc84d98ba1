/* The checker must name what is wrong with an engine's gestures. Each engine here is the library
 * with one fault, run on a scenario of tests/gestures. */
#include "scenario/tests/testing.h"

static tch_status add_as(void *self, tch_gesture_desc desc, tch_timing timing, tch_handle *handle) {
    tch_set_timing(self, &timing);
    return tch_add_gesture(self, &desc, handle);
}

static tch_status add_with_less_slop(void *self, const tch_gesture_desc *desc, tch_handle *handle) {
    return add_as(self, *desc, (tch_timing){.slop = 9}, handle);
}

static tch_status add_with_more_time(void *self, const tch_gesture_desc *desc, tch_handle *handle) {
    return add_as(self, *desc, (tch_timing){.long_press_ms = 501}, handle);
}

static tch_status add_on_no_node(void *self, const tch_gesture_desc *desc, tch_handle *handle) {
    tch_gesture_desc lost = *desc;
    lost.node = (tch_node){0};
    return add_as(self, lost, (tch_timing){0}, handle);
}

static tch_gesture_fn recognised;

static void overstate_scale(void *context, const tch_gesture *gesture) {
    tch_gesture wrong = *gesture;
    wrong.scale *= gesture->kind == TCH_PINCH ? 1.01F : 1;
    recognised(context, &wrong);
}

static tch_status add_overstating(void *self, const tch_gesture_desc *desc, tch_handle *handle) {
    tch_gesture_desc wrapped = *desc;
    recognised = desc->recognised;
    wrapped.recognised = overstate_scale;
    return add_as(self, wrapped, (tch_timing){0}, handle);
}

static void each_fault_gets_its_name(void **state) {
    (void)state;
    static const struct {
        tch_status (*add_gesture)(void *, const tch_gesture_desc *, tch_handle *);
        const char *scenario;
        rule broken;
    } cases[] = {
        {add_with_less_slop, "shaky-tap", RULE_TAP},
        {add_with_more_time, "long-press", RULE_TIMER},
        {add_on_no_node, "inner-wins", RULE_PAN},
        {add_overstating, "pinch", RULE_PINCH},
        {add_on_no_node, "endings", RULE_GESTURE_END},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tch_engine faulty = engine_touchstone;
        faulty.add_gesture = cases[i].add_gesture;
        assert_file_breaks(&faulty, TESTS_DIRECTORY "/gestures", cases[i].scenario,
                           cases[i].broken);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_fault_gets_its_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
