#include "runs/subject.h"

#include "cli/pending.h"
#include "crowd/set_up.h"
#include "guard/guard.h"
#include "judge/judge.h"
#include "runs/evidence.h"
#include "support/status.h"
#include "system/footprint.h"

#include <stdlib.h>

enum { JOURNAL_BYTES = 16 << 20 };

struct subject {
    crowd handlers;
    judge referee;
    verdict result;
    const settings *run;
    uint64_t seed;
    lane *running; /* whose clock must stop for any judging */
    bool wants_restart;
    call_list state;
    held down;
    guard_site site;
    tracer *trace;                                                /* or NULL */
    bool (*react)(void *handlers, const journal_entry *callback); /* what the tracer times */
};

size_t subject_engine_bytes(const subject *self) {
    return self->handlers.engine.memory.bytes;
}

/* ---- Judging ---- */

void subject_judge(subject *self) {
    guard_hold(true);
    judge_read(&self->referee, &self->handlers.engine.log);
    self->wants_restart =
        !self->referee.stopped && history_bytes(&self->referee.past) > self->run->history_bytes;
    guard_hold(false);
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

/* With no touch or hover, the handlers are all the state there is, so the history can start over.
 */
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

static void note_fault(void *context, const checker_fault *fault) {
    subject *self = context;
    finding found = {rule_name(fault->broken), memory_format("%s", fault->message), NULL};
    if (fault_is_waived(fault, self->run->allowed)) {
        *ARRAY_PUSH(self->result.waived) = found;
    } else {
        found.scenario = evidence_save(self->run, self->seed, &self->referee.past, found.rule);
        *ARRAY_PUSH(self->result.violations) = found;
    }
}

static void save_last_scenario(void *context, const char *cause) {
    subject *self = context;
    subject_judge(self);
    const fault_list *earlier = checker_faults(self->referee.oracle);
    for (size_t i = 0; i < earlier->count; i++) {
        fail("the engine broke the rule '%s' before its %s", rule_name(earlier->items[i].broken),
             cause);
    }
    /* Once judging has stopped, the history reaches only as far as that fault. */
    char *path = evidence_save(self->run, self->seed, &self->referee.past,
                               self->referee.stopped ? rule_name(earlier->items->broken) : cause);
    pending_note_scenario(path ? path : "");
    free(path);
}

/* ---- Running ---- */

static void dispatch(subject *self, const tch_pointer_event *event) {
    crowd_input(&self->handlers, event);
    held_follow(&self->down, event);
}

static void feed_event(void *context, const tch_pointer_event *event) {
    dispatch(context, event);
    restart_history_if_due(context);
}

static void feed_cancel_all(void *context) {
    subject *self = context;
    if (self->run->engine->cancel_all) {
        crowd_cancel_all(&self->handlers);
        self->down.count = 0;
    }
    while (self->down.count > 0) {
        tch_pointer_event cancel = held_lift(&self->down, TCH_CANCELLED);
        dispatch(self, &cancel);
    }
    restart_history_if_due(self);
}

static bool react_on_the_clock(void *context, const journal_entry *callback) {
    subject *self = context;
    uint64_t start_ns = self->running ? lane_now_ns(self->running) : 0;
    bool made_calls = self->react && self->react(&self->handlers, callback);
    if (self->running) {
        tracer_note_callback(self->trace,
                             (callback_span){start_ns, lane_now_ns(self->running),
                                             callback->head.value, callback->head.hook});
    }
    return made_calls;
}

tracer *subject_trace(subject *self) {
    executor *engine = &self->handlers.engine;
    self->react = engine->react;
    engine->react = react_on_the_clock;
    engine->context = self;
    return self->trace = tracer_create(self->handlers.count);
}

lane *subject_lane(subject *self, const lane_config *config, source *stream, timings *measured) {
    lane_config watched = *config;
    watched.watch = self->trace ? tracer_note_event : NULL;
    watched.watch_context = self->trace;
    return lane_create(&watched, stream, &(consumer){feed_event, feed_cancel_all, self}, measured);
}

void subject_run(subject *self, lane *feed, uint64_t until_ns) {
    guard_move(&self->site);
    self->running = feed;
    lane_run(feed, until_ns);
    self->running = NULL;
    guard_move(NULL);
}

/* ---- Setting up and finishing ---- */

static void subject_free(subject *self) {
    crowd_free(&self->handlers);
    judge_close(&self->referee);
    free(self->handlers.engine.log.start);
    free(self->state.items);
    free(self);
}

subject *subject_create(const settings *run, uint32_t nth, char **error) {
    subject *self = memory_zeroed(1, sizeof *self);
    self->run = run;
    self->seed = run->seed + nth;
    self->site = (guard_site){.name = run->engine_argument, .sets_up = true};
    guard_move(&self->site);
    unsigned char *log = memory_resident(JOURNAL_BYTES);
    self->handlers = (crowd){.config = run->crowd,
                             .engine = {run->engine, .log = {NULL, log, log, log + JOURNAL_BYTES,
                                                             judge_off_the_clock, self}},
                             .random = {~self->seed}};
    judge_open(&self->referee, run->engine);
    self->referee.found = note_fault;
    self->referee.context = self;
    crowd_plan(&self->handlers);
    self->site.last_words = save_last_scenario;
    self->site.context = self;
    bool started = executor_start(&self->handlers.engine);
    self->site.sets_up = false;
    guard_move(&self->site);
    *error = started ? set_up_handlers(&self->handlers, &self->state)
                     : memory_format("%s failed to start", run->engine->name);
    if (!*error) {
        set_up_warm(&self->handlers);
    } else {
        executor_finish(&self->handlers.engine);
    }
    guard_move(NULL);
    if (*error) {
        verdict_free(&self->result);
        subject_free(self);
        return NULL;
    }
    subject_judge(self);
    if (run->soak) {
        history_make_resident(&self->referee.past, run->history_bytes + JOURNAL_BYTES);
    }
    return self;
}

static void make_closing_taps(subject *self) {
    subject_judge(self);
    self->referee.probing = true;
    self->handlers.engine.react = NULL;
    for (const call *probe; (probe = checker_next_probe(self->referee.oracle)) != NULL;) {
        executor_call(&self->handlers.engine, probe);
        subject_judge(self);
    }
}

verdict subject_finish(subject *self) {
    self->result.done = self->handlers.done;
    self->result.done.callbacks = self->handlers.engine.callbacks;
    self->result.stuck = self->down.count;
    guard_move(&self->site);
    make_closing_taps(self);
    self->site.sets_up = true;
    guard_move(&self->site);
    executor_finish(&self->handlers.engine);
    guard_move(NULL);
    subject_judge(self);
    verdict result = self->result;
    result.events = self->referee.events;
    result.judged_events = self->referee.judged_events;
    subject_free(self);
    return result;
}

static void take_new(finding_list *kept, finding_list *more) {
    for (finding *found = more->items; more->count > 0; found++, more->count--) {
        bool is_new = kept != NULL;
        for (size_t i = 0; is_new && i < kept->count; i++) {
            is_new = kept->items[i].rule != found->rule;
        }
        if (is_new) {
            *ARRAY_PUSH(*kept) = *found;
        } else {
            free(found->message);
            free(found->scenario);
        }
    }
    free(more->items);
}

void verdict_take_findings(verdict *total, verdict *more) {
    take_new(&total->violations, &more->violations);
    take_new(&total->waived, &more->waived);
}

void verdict_free(verdict *judged) {
    take_new(NULL, &judged->violations);
    take_new(NULL, &judged->waived);
}
