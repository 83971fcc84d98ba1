/* A history, run as a scenario, must give the very callbacks of the run that it was taken from. */
#include "crowd/handler.h"
#include "judge/judge.h"
#include "runs/settings.h"
#include "scenario/tests/testing.h"

enum { EVENTS = 3000, SMALL_JOURNAL = 8192 /* so that it fills in the middle of calls */ };

/* A run on one thread. */
typedef struct trial {
    crowd cast;
    judge referee;
    source *stream;
    held down;
    ARRAY(uint32_t) heard; /* the handler of each callback but a layer's hooks */
    uint64_t log[SMALL_JOURNAL / sizeof(uint64_t)];
} trial;

static void read_log(void *context) {
    trial *self = context;
    journal_cursor cursor = {self->cast.engine.log.start, .end = self->cast.engine.log.next};
    for (const journal_entry *entry; (entry = journal_next(&cursor)) != NULL;) {
        if (entry->head.type == ENTRY_CALLBACK && hook_is_of_input(entry->head.hook)) {
            *ARRAY_PUSH(self->heard) = entry->head.value;
        }
    }
    judge_read(&self->referee, &self->cast.engine.log);
    if (self->referee.stopped) {
        fail_msg("%s", checker_faults(self->referee.oracle)->items->message);
    }
}

static void start(trial *self, const char *profile) {
    settings run = *profile_named(profile);
    run.crowd.handlers = 200;
    run.fingers = 10;
    run.engine = &engine_touchstone;
    unsigned char *log = (unsigned char *)self->log;
    *self = (trial){.cast = {run.crowd, .engine = {&engine_touchstone,
                                                   .log = {NULL, log, log, log + sizeof self->log,
                                                           read_log, self}}},
                    .stream = settings_source(&run, 0)};
    judge_open(&self->referee, &engine_touchstone);
    crowd_plan(&self->cast);
    assert_true(executor_start(&self->cast.engine));
    call_list set_up = {0};
    crowd_describe(&self->cast, &set_up);
    for (size_t i = 0; i < set_up.count; i++) {
        assert_int_equal(crowd_change(&self->cast, &set_up.items[i]), TCH_OK);
    }
    free(set_up.items);
}

/* Goes on to a moment at which the history could start over. */
static void feed(trial *self) {
    for (int i = 0; i < EVENTS || self->down.count || !crowd_can_be_described(&self->cast); i++) {
        source_event event;
        self->stream->next(self->stream, &event);
        if (event.cancel_all) {
            crowd_cancel_all(&self->cast);
            self->down.count = 0;
        } else {
            crowd_input(&self->cast, &event.input);
            held_follow(&self->down, &event.input);
        }
    }
    read_log(self);
}

/* The caller frees it. */
static char *trace_of_history(const history *past) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    history_write(past, out);
    fclose(out);
    lines in = lines_of(text);
    run_result result;
    char *trace = trace_of((runner_config){.engine = &engine_touchstone}, &in, &result);
    assert_int_equal(result.outcome, RUN_WELL);
    free(text);
    return trace;
}

static void assert_history_repeats(trial *self) {
    char *trace = trace_of_history(&self->referee.past);
    size_t count = 0;
    for (char *line = strtok(trace, "\n"); line; line = strtok(NULL, "\n")) {
        if (strchr(line, '@') || !(strstr(line, " enter") || strstr(line, " exit"))) {
            assert_true(count < self->heard.count);
            assert_int_equal(strtoul(line + 1, NULL, 10), self->heard.items[count++]);
        }
    }
    assert_int_equal(count, self->heard.count);
    assert_true(count > EVENTS);
    free(trace);
}

static void repeats_from_the_start_and_after_a_restart(void **state) {
    static trial self;
    start(&self, *state);
    feed(&self);
    assert_history_repeats(&self);

    call_list present = {0};
    crowd_describe(&self.cast, &present);
    history_restart(&self.referee.past, present.items, present.count);
    assert_int_equal(history_bytes(&self.referee.past), 0);
    self.heard.count = 0;
    feed(&self);
    assert_history_repeats(&self);

    executor_finish(&self.cast.engine);
    read_log(&self);
    crowd_free(&self.cast);
    judge_close(&self.referee);
    self.stream->destroy(self.stream);
    free(self.heard.items);
    free(present.items);
}

static void tiles_cover_the_screen_at_any_number(void **state) {
    (void)state;
    for (uint32_t handlers = 1; handlers <= 210; handlers++) {
        crowd cast = {{.handlers = handlers}, .engine = {.engine = &engine_touchstone}};
        crowd_plan(&cast);
        for (int i = 0; i < 100; i++) {
            tch_point point = {rng_between(&cast.random, 0, SOURCE_WIDTH), 0};
            point.y = rng_between(&cast.random, 0, SOURCE_HEIGHT);
            bool is_covered = false;
            for (uint32_t j = 0; j < handlers; j++) {
                is_covered |= rect_holds(cast.handlers[j].add.rect, point);
            }
            assert_true(is_covered);
        }
        crowd_free(&cast);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(repeats_from_the_start_and_after_a_restart, "churn"),
        cmocka_unit_test_prestate(repeats_from_the_start_and_after_a_restart, "hostile"),
        cmocka_unit_test_prestate(repeats_from_the_start_and_after_a_restart, "scenes"),
        cmocka_unit_test(tiles_cover_the_screen_at_any_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
