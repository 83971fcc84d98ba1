/* Tells a checker of made-up calls and callbacks. Finger 7 is at (x, 0), and began at (1, 0). */
#ifndef CHECKER_TESTS_STORY_H
#define CHECKER_TESTS_STORY_H

#include "checker/routing.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { A, B, C, FINGER = 7 };

#define CALL(...) (&(call){.type = __VA_ARGS__})
#define ADD(c, who, ...) \
    checker_called(c, CALL(CALL_ADD, .delegate = (who), .phases = ALL_PHASES, __VA_ARGS__), TCH_OK)
#define DID(c, ...) checker_called(c, CALL(__VA_ARGS__), TCH_OK)

/* A has a priority of 0 and B of 1. */
static inline checker *with_two_handlers(const tch_engine *engine) {
    checker *c = checker_create(&(checker_config){.engine = engine, .exact_statuses = !engine});
    ADD(c, A, .priority = 0, .release = true);
    ADD(c, B, .priority = 1);
    return c;
}

static inline void input(checker *c, tch_phase phase, float x) {
    checker_call(
        c, CALL(CALL_INPUT, .phase = phase, .count = 1, .contacts = &(tch_contact){FINGER, x, 0}));
}

static inline tch_touch touch_at(float x) {
    return (tch_touch){.id = FINGER, .point = {x, 0}, .previous = {1, 0}, .start = {1, 0}};
}

static inline void enter_with(checker *c, uint32_t who, tch_phase phase, tch_touch touch) {
    checker_callback(c, who, KIND_TARGETED, phase, (const tch_touch *[]){&touch}, 1);
}

static inline void enter(checker *c, uint32_t who, tch_phase phase) {
    enter_with(c, who, phase, touch_at(1));
}

static inline void hear(checker *c, uint32_t who, tch_phase phase) {
    enter(c, who, phase);
    checker_callback_return(c, true);
}

static inline void both_hear(checker *c, tch_phase phase) {
    input(c, phase, 1);
    hear(c, A, phase);
    hear(c, B, phase);
    checker_return(c, TCH_OK);
}

/* Marks the last moment at which all must be well. */
static inline void so_far_so_good(const checker *c) {
    if (checker_first_fault(c)) {
        fail_msg("%s", checker_first_fault(c)->message);
    }
}

/* Ends the open call and the story. */
static inline void expect_fault(checker *c, rule broken, const char *words) {
    checker_return(c, TCH_OK);
    const checker_fault *fault = checker_first_fault(c);
    if (!fault || fault->broken != broken || !strstr(fault->message, words)) {
        fail_msg("'%s' with \"%s\" was due, not '%s': %s", rule_name(broken), words,
                 fault ? rule_name(fault->broken) : "", fault ? fault->message : "");
    }
    checker_destroy(c);
}

#endif
