#include "engine/engines.h"
#include "guard/guard.h"
#include "runs/load_run.h"
#include "scenario/runner.h"
#include "support/status.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

static char directory[] = "stress-test-XXXXXX";

static settings short_run(const char *profile, const tch_engine *engine) {
    settings run = *profile_named(profile);
    run.engine = engine;
    run.engine_argument = engine->name;
    run.failure_directory = directory;
    run.crowd.handlers = 300;
    run.fingers = 10;
    run.seconds = 0.1;
    run.floor_seconds = 0.001;
    run.grace_seconds = 600; /* so the whole stream is sent, however slow the machine */
    run.seed = 5;
    run.history_bytes = 32 << 20;
    return run;
}

static load_result *run_well(const settings *run) {
    load_result *result = load_run(run);
    assert_non_null(result);
    if (result->violations) {
        fail_msg("%s: %s", run->profile, result->judged.violations.items->message);
    }
    assert_true(load_result_is_well(result));
    assert_true(result->judged.done.callbacks > 0 && result->floor.count > 0);
    return result;
}

/* Only a handler's first callback of an event acts, and a modal may take all fingers. */
static void assert_changes_as_planned(const settings *run, const activity *done) {
    double share = (double)done->changes / (double)done->callbacks;
    double planned = (double)run->crowd.changing / (double)ALL_CALLBACKS;
    if (share < planned * (run->crowd.scenery ? 0.4 : 0.7) || share > planned * 1.5) {
        fail_msg("%s: %g of the callbacks made changes, not %g", run->profile, share, planned);
    }
}

static void every_profile_keeps_the_rules(void **state) {
    (void)state;
    for (const settings *profile = profiles; profile->profile; profile++) {
        settings run = short_run(profile->profile, &engine_touchstone);
        load_result *result = run_well(&run);
        const activity *done = &result->judged.done;
        assert_int_equal(done->scene_changes && done->modals && done->reorders &&
                             done->transforms && done->steals && done->gestures,
                         run.crowd.scenery);
        if (run.queue_capacity) {
            assert_true(result->counts.shed > 0 && result->counts.gaps > 0);
        } else {
            assert_changes_as_planned(&run, done);
        }
        if (!run.queue_capacity && run.rate_hz > 0 && !run.hostile) {
            uint64_t of_pen = run.crowd.scenery ? 100 : 0;
            assert_in_range(result->counts.delivered, 8000 * run.pairs + of_pen / 10,
                            8010 * run.pairs + of_pen);
        }
        load_result_free(result);
    }
}

static void a_game_loop_rides_out_a_long_stall(void **state) {
    (void)state;
    settings run = short_run("game-loop", &engine_touchstone);
    run.rate_hz = 2000;
    run.seconds = 0.9;
    run.coalesce = true;
    load_result *result = run_well(&run);
    assert_true(result->measured.latency.max > 300000000);
    assert_true(result->counts.coalesced > 0);
    assert_int_equal(result->counts.dropped, 0);
    load_result_free(result);
}

/* ---- The library, with a fault planted in it ---- */

static struct {
    tch_engine engine;
    uint64_t fatal_id; /* the first ended event that starts with this id or a higher one is lost */
    bool crashes;
    uint64_t fingerprint, fingerprint_at_fault; /* of the calls so far */
} planted;

static void take_fingerprint(uint64_t value) {
    planted.fingerprint = rng_next(&(rng){planted.fingerprint ^ value});
}

static tch_status faulty_input(void *self, tch_phase phase, const tch_contact *contacts,
                               size_t count, uint64_t time) {
    take_fingerprint((uint64_t)(contacts[count - 1].x * 0x1p30F) + phase);
    if (phase != TCH_ENDED || contacts[0].id < planted.fatal_id) {
        return tch_input(self, phase, contacts, count, time);
    }
    if (planted.crashes) {
        abort();
    }
    if (!planted.fingerprint_at_fault) {
        planted.fingerprint_at_fault = planted.fingerprint;
    }
    return TCH_OK;
}

static tch_status watched_add(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    take_fingerprint((uint64_t)desc->priority);
    return tch_add_targeted(self, desc, handle);
}

static settings plant_fault(const char *profile, uint64_t fatal_id) {
    memset(&planted, 0, sizeof planted);
    planted.engine = engine_touchstone;
    planted.engine.input = faulty_input;
    planted.engine.add_targeted = watched_add;
    planted.fatal_id = fatal_id;
    return short_run(profile, &planted.engine);
}

/* Also deletes the file. */
static run_result run_file(const char *path, const tch_engine *engine) {
    lines in;
    assert_true(lines_open(&in, path));
    run_result result = run_lines(&(runner_config){.engine = engine, .check = true}, &in);
    lines_close(&in);
    unlink(path);
    return result;
}

/* What a full queue drops depends on timing, and may include every event that has the fault. */
static load_result *run_until_it_fails(settings run) {
    for (;; run.seconds *= 2) {
        planted.fingerprint = planted.fingerprint_at_fault = 0;
        load_result *result = load_run(&run);
        if (result->violations || !result->counts.dropped) {
            return result;
        }
        load_result_free(result);
    }
}

static run_result fail_and_reproduce(const settings *run) {
    load_result *result = run_until_it_fails(*run);
    assert_int_equal(result->violations, 1);
    assert_false(load_result_is_well(result));
    planted.fingerprint = 0;
    uint64_t threaded = planted.fingerprint_at_fault;
    planted.fingerprint_at_fault = 0;
    run_result again = run_file(result->judged.violations.items->scenario, run->engine);
    assert_int_equal(again.outcome, RUN_BROKEN_RULE);
    assert_string_equal(rule_name(again.faults.items->broken),
                        result->judged.violations.items->rule);
    load_result_free(result);
    planted.fingerprint_at_fault ^= threaded; /* 0 if the two runs made the same calls */
    return again;
}

static void a_scenario_repeats_the_very_calls_of_the_run(void **state) {
    (void)state;
    const char *const tried[] = {"changing", "churn", "hostile", "overflow"};
    for (size_t i = 0; i < COUNT_OF(tried); i++) {
        settings run = plant_fault(tried[i], 60);
        assert_true(fail_and_reproduce(&run).commands > run.crowd.handlers);
        assert_int_equal(planted.fingerprint_at_fault, 0);
    }
}

static void a_history_that_started_over_still_reproduces(void **state) {
    (void)state;
    settings run = plant_fault("changing", 600);
    run.rate_hz = 40000;
    uint64_t whole = fail_and_reproduce(&run).commands;
    run.history_bytes = 1;
    assert_true(fail_and_reproduce(&run).commands < whole);
}

static int run_into_a_crash(void *run) {
    planted.crashes = true;
    load_run(run);
    return 0;
}

static void a_crash_leaves_a_scenario(void **state) {
    (void)state;
    settings run = plant_fault("changing", 60);
    signal(SIGABRT, SIG_DFL);
    guard_outcome outcome = guard_run(run_into_a_crash, &run, 10);
    assert_non_null(outcome.cause);
    assert_string_equal(outcome.cause, "crash");
    char *path = memory_format("%s/stress-touchstone-crash-300-5.scn", directory);
    run_file(path, &planted.engine);
    assert_int_not_equal(planted.fingerprint_at_fault, 0); /* it reached the fatal call */
    free(path);
}

static tch_status refuse_add(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    return tch_get_stats(self).targeted < 7 ? tch_add_targeted(self, desc, handle)
                                            : TCH_ERROR_LIMIT;
}

static void a_refused_handler_ends_the_set_up(void **state) {
    (void)state;
    settings run = plant_fault("steady", 0);
    planted.engine.add_targeted = refuse_add;
    char *error = NULL;
    assert_null(subject_create(&run, 0, &error));
    assert_non_null(strstr(error, "touchstone refused handler 8 of 300"));
    free(error);
}

static tch_status interrupt_add(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    raise(SIGINT);
    planted.engine.add_targeted = watched_add;
    return tch_add_targeted(self, desc, handle);
}

/* An interrupt lasts, so this comes last. */
static void ctrl_c_ends_the_set_up(void **state) {
    (void)state;
    settings run = plant_fault("steady", 0);
    planted.engine.add_targeted = interrupt_add;
    interrupt_catch();
    char *error = NULL;
    assert_null(subject_create(&run, 0, &error));
    assert_string_equal(error, "interrupted while touchstone was adding its handlers");
    free(error);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_profile_keeps_the_rules),
        cmocka_unit_test(a_game_loop_rides_out_a_long_stall),
        cmocka_unit_test(a_scenario_repeats_the_very_calls_of_the_run),
        cmocka_unit_test(a_history_that_started_over_still_reproduces),
        cmocka_unit_test(a_crash_leaves_a_scenario),
        cmocka_unit_test(a_refused_handler_ends_the_set_up),
        cmocka_unit_test(ctrl_c_ends_the_set_up),
    };
    if (!mkdtemp(directory)) {
        return 1;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(directory);
    return failures;
}
