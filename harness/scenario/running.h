/* What the parts of the runner share. */
#ifndef SCENARIO_RUNNING_H
#define SCENARIO_RUNNING_H

#include "calls/executor.h"
#include "scenario/names.h"
#include "scenario/reader.h"
#include "scenario/runner.h"

struct runner {
    runner_config config;
    executor engine;
    checker *checker;                /* optional */
    const fault_list *faults_so_far; /* the checker's */
    bool checker_has_stopped;
    reader *source; /* of runner_open */
    run_result result;

    names delegate_names, node_names;
    ARRAY(scenario *) hooks; /* by delegate: NULL, or the commands armed for each of HOOK_COUNT */
    ARRAY(scenario *) brief_hooks; /* the lists that may have any */
    bool clock_is_set;             /* until it is, each input takes one tick */
    bool in_snapshot;
    uint64_t ticks_per_second; /* of `time`; 0: the usual */
    uint64_t time, work;
    uint32_t depth; /* of hooks */
};

/* runner.c */
bool runner_goes_on(runner *r); /* also charges one unit of work */
void runner_tell_watch(const runner *r, bool running, uint32_t line);
void runner_stop(runner *r, run_outcome outcome, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* commands.c */
void perform(runner *r, const call *command);

/* hooks.c */
void hooks_make_room(runner *r); /* for each name so far */
void hooks_arm(runner *r, const call *on);
bool hooks_fire(void *context, const journal_entry *callback);
void hooks_expire(runner *r); /* the brief ones */
void hooks_free(runner *r);

#endif
