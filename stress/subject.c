#include "subject.h"

#include "cli/guard.h"
#include "cli/result.h"
#include "footprint.h"
#include "judge.h"
#include "support/directory.h"
#include "support/status.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    JOURNAL_BYTES = 16 << 20,
    SET_UP_LIMIT_SECONDS = 20,
    WARM_UP_TAPS = 512,
};

struct subject {
    crowd handlers;
    judge referee;
    const settings *run;
    uint64_t seed;
    lane *running; /* whose clock must stop for any judging */
    bool wants_restart;
    change_list state;
    size_t engine_bytes;
    held down;
    guard_site site;
};

static void *allocate_counted(void *context, size_t size) {
    void *memory = malloc(size);
    *(size_t *)context += memory ? size : 0;
    return memory;
}

static void deallocate_counted(void *context, void *memory, size_t size) {
    *(size_t *)context -= memory ? size : 0;
    free(memory);
}

size_t subject_engine_bytes(const subject *self) {
    return self->engine_bytes;
}

/* ---- Judging ---- */

void subject_judge(subject *self) {
    const guard_site *calling = guard_move(NULL);
    judge_read(&self->referee, &self->handlers.log);
    self->wants_restart =
        !self->referee.fault && history_bytes(&self->referee.past) > self->run->history_bytes;
    guard_move(calling);
}

static void judge_off_the_clock(void *context) {
    subject *self = context;
    if (self->running) {
        lane_pause(self->running);
    }
    subject_judge(self);
    if (self->running) {
        lane_resume(self->running);
    }
}

/* With no finger down, the handlers are all the state there is, so the history can start over. */
static void restart_history_if_due(subject *self) {
    if (!self->wants_restart || self->down.count || !crowd_can_be_described(&self->handlers)) {
        return;
    }
    lane_pause(self->running);
    subject_judge(self);
    if (self->wants_restart) {
        self->state.count = 0;
        crowd_describe(&self->handlers, &self->state);
        history_restart(&self->referee.past, self->state.items, self->state.count);
        self->wants_restart = false;
    }
    lane_resume(self->running);
}

static char *save_scenario(const subject *self, const char *cause) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out) {
        return NULL;
    }
    fprintf(out, "# Found by touchstone stress, profile %s, seed %" PRIu64 ": %s.\n",
            self->run->profile, self->run->seed, cause);
    history_write(&self->referee.past, out);
    fclose(out);
    char *path = memory_format("%s/stress-%s-%s-%" PRIu32 "-%" PRIu64 ".scn",
                               self->run->failure_directory, basename(self->run->engine_argument),
                               cause, self->run->crowd.handlers, self->seed);
    if (!directory_make(self->run->failure_directory) || !result_save_text(path, text, length)) {
        free(path);
        path = NULL;
    }
    free(text);
    return path;
}

static void save_last_scenario(void *context, const char *cause) {
    subject *self = context;
    subject_judge(self);
    const checker_fault *earlier = self->referee.fault;
    char *path = save_scenario(self, earlier ? rule_name(earlier->broken) : cause);
    fail("%sthe scenario is %s", earlier ? "it had broken a rule before; " : "",
         path ? path : "lost");
    free(path);
}

/* ---- Running ---- */

static void feed_event(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                       uint64_t time) {
    subject *self = context;
    crowd_input(&self->handlers, phase, contacts, count, time);
    held_follow(&self->down, phase, contacts, count);
    restart_history_if_due(self);
}

static void feed_cancel_all(void *context) {
    subject *self = context;
    if (self->run->engine->cancel_all) {
        crowd_cancel_all(&self->handlers);
    } else if (self->down.count) {
        crowd_input(&self->handlers, TCH_CANCELLED, self->down.contacts, self->down.count, 0);
    }
    self->down.count = 0;
    restart_history_if_due(self);
}

lane *subject_lane(subject *self, const lane_config *config, source *stream, timings *measured) {
    return lane_create(config, stream, &(tch_sink){feed_event, feed_cancel_all, self}, measured);
}

void subject_run(subject *self, lane *feed, uint64_t until_ns) {
    guard_move(&self->site);
    self->running = feed;
    lane_run(feed, until_ns);
    self->running = NULL;
    guard_move(NULL);
}

/* ---- Setting up and finishing ---- */

/* Adds only get slower as handlers accumulate, so the pace so far gives the least time in all. */
static bool will_overrun(uint64_t start_ns, size_t done, size_t total) {
    double seconds = (double)(clock_now_ns() - start_ns) / (double)NS_PER_SECOND;
    return seconds > 1 && seconds * (double)total / (double)done > SET_UP_LIMIT_SECONDS;
}

static char *register_handlers(subject *self) {
    const char *name = self->run->engine->name;
    uint32_t handlers = self->run->crowd.handlers;
    crowd_describe(&self->handlers, &self->state);
    uint64_t start_ns = clock_now_ns();
    for (size_t done = 0; done < self->state.count;) {
        tch_status status = crowd_change(&self->handlers, &self->state.items[done++]);
        guard_step();
        if (status != TCH_OK) {
            return memory_format("%s refused handler %zu of %" PRIu32 ": %s", name, done, handlers,
                                 tch_status_string(status));
        }
        if (done % 256 == 0 && interrupted()) {
            return memory_format("interrupted while %s was adding its handlers", name);
        }
        if (done % 256 == 0 && will_overrun(start_ns, done, self->state.count)) {
            return memory_format("%s would take over %d s to add %" PRIu32 " handlers", name,
                                 SET_UP_LIMIT_SECONDS, handlers);
        }
    }
    return NULL;
}

/* Lets an engine finish what it defers after a bulk of adds, such as building an index. */
static void warm_up(subject *self) {
    crowd *cast = &self->handlers;
    uint64_t deadline_ns = clock_now_ns() + NS_PER_SECOND;
    for (uint32_t taps = 0;
         taps < WARM_UP_TAPS && taps < cast->config.handlers / 16 && clock_now_ns() < deadline_ns;
         taps++) {
        tch_contact tap = {.x = (float)rng_below(&cast->random, SOURCE_WIDTH)};
        tap.y = (float)rng_below(&cast->random, SOURCE_HEIGHT);
        crowd_input(cast, TCH_BEGAN, &tap, 1, 0);
        crowd_input(cast, TCH_ENDED, &tap, 1, 0);
    }
    cast->done = (activity){0};
}

static void subject_free(subject *self) {
    crowd_free(&self->handlers);
    judge_close(&self->referee);
    free(self->handlers.log.start);
    free(self->state.items);
    free(self);
}

subject *subject_create(const settings *run, uint32_t nth, char **error) {
    subject *self = memory_zeroed(1, sizeof *self);
    self->run = run;
    self->seed = run->seed + nth;
    tch_config config = {0};
    if (run->engine->features & TCH_ENGINE_ALLOCATOR) {
        config.allocator =
            (tch_allocator){allocate_counted, deallocate_counted, &self->engine_bytes};
    }
    self->site = (guard_site){.name = run->engine_argument};
    guard_move(&self->site);
    unsigned char *log = memory_resident(JOURNAL_BYTES);
    self->handlers = (crowd){.config = run->crowd,
                             .engine = run->engine,
                             .instance = run->engine->reset(&config),
                             .log = {log, log, log + JOURNAL_BYTES, judge_off_the_clock, self},
                             .random = {~self->seed}};
    judge_open(&self->referee, run->engine);
    crowd_plan(&self->handlers);
    self->site.last_words = save_last_scenario;
    self->site.context = self;
    *error = self->handlers.instance ? register_handlers(self)
                                     : memory_format("%s failed to start", run->engine->name);
    if (!*error) {
        warm_up(self);
    } else if (self->handlers.instance) {
        crowd_destroy_instance(&self->handlers);
    }
    guard_move(NULL);
    if (*error) {
        subject_free(self);
        return NULL;
    }
    subject_judge(self);
    if (run->soak) {
        history_make_resident(&self->referee.past, run->history_bytes + JOURNAL_BYTES);
    }
    return self;
}

verdict subject_finish(subject *self) {
    guard_move(&self->site);
    crowd_destroy_instance(&self->handlers);
    guard_move(NULL);
    subject_judge(self);
    verdict result = {.done = self->handlers.done, .stuck = self->down.count};
    const checker_fault *fault = self->referee.fault;
    if (fault && allow_waives(self->run->allowed, fault->broken, fault->suspects)) {
        result.waived =
            (finding){rule_name(fault->broken), memory_format("%s", fault->message), NULL};
    } else if (fault) {
        const char *broken = rule_name(fault->broken);
        result.violation =
            (finding){broken, memory_format("%s", fault->message), save_scenario(self, broken)};
    }
    subject_free(self);
    return result;
}

void finding_free(finding *found) {
    free(found->message);
    free(found->scenario);
}

void verdict_free(verdict *judged) {
    finding_free(&judged->violation);
    finding_free(&judged->waived);
}
