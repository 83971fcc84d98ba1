/* NAME.trace is what the rules give for NAME.scn; NAME.classic is what Cocos2d-x 2.2.3 printed. */
#include "scenario/tests/testing.h"

#include <glob.h>

static void compare(const char *trace, const char *wanted_path) {
    lines got = lines_of(trace);
    lines wanted;
    assert_true(lines_open(&wanted, wanted_path));
    for (bool more = true; more;) {
        const char *wanted_line = lines_next(&wanted);
        const char *got_line = lines_next(&got);
        more = wanted_line && got_line;
        if (more ? strcmp(wanted_line, got_line) != 0 : wanted_line != got_line) {
            fail_msg("%s:%d: '%s', but the run gave '%s'", wanted_path, (int)wanted.number,
                     wanted_line ? wanted_line : "", got_line ? got_line : "");
        }
    }
    lines_close(&wanted);
    lines_close(&got);
}

static void run_all(const char *pattern, runner_config config) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *wanted = found.gl_pathv[i];
        char *path = memory_format("%.*s.scn", (int)(strrchr(wanted, '.') - wanted), wanted);
        lines in;
        assert_true(lines_open(&in, path));
        run_result result;
        char *trace = trace_of(config, &in, &result);
        if (result.outcome != RUN_WELL) {
            fail_msg("%s:%u: %s", path, result.line, result.message);
        }
        compare(trace, wanted);
        free(trace);
        free(path);
    }
    globfree(&found);
}

static void the_library_gives_every_trace(void **state) {
    (void)state;
    run_all(TESTS_DIRECTORY "/*/*.trace",
            (runner_config){.engine = &engine_touchstone, .check = true, .free_delegates = true});
}

static void classic_gives_what_the_original_did(void **state) {
    (void)state;
    run_all(TESTS_DIRECTORY "/*/*.classic", (runner_config){.engine = &engine_classic});
}

static void each_fault_of_classic_gets_its_name(void **state) {
    (void)state;
    static const struct {
        const char *name;
        rule broken;
    } cases[] = {
        {"remove-later-handler", RULE_REMOVED},       {"re-add-with-new-priority", RULE_DEFERRED},
        {"replace-scene-in-callback", RULE_DEFERRED}, {"priority-in-callback", RULE_DEFERRED},
        {"remove-self-and-swallow", RULE_SWALLOW},    {"late-standard-handler", RULE_PAIRED},
        {"focus-lost-in-callback", RULE_SERIAL},      {"lost-end", RULE_RECOVER},
        {"dispatch-off-while-held", RULE_RECOVER},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_file_breaks(&engine_classic, TESTS_DIRECTORY "/conformance", cases[i].name,
                           cases[i].broken);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_gives_every_trace),
        cmocka_unit_test(classic_gives_what_the_original_did),
        cmocka_unit_test(each_fault_of_classic_gets_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
