/* Runs scenarios on any engine, with an optional trace and checker. */
#ifndef SCENARIO_RUNNER_H
#define SCENARIO_RUNNER_H

#include "checker/checker.h"
#include "scenario/scenario.h"

typedef struct runner_config {
    const tch_engine *engine;
    FILE *trace;    /* optional; it ends with the callback that breaks an exact rule */
    FILE *warnings; /* optional: run_lines writes here of names that are never declared */
    bool check;
    /* Each delegate is a heap block that its release hook frees, for a sanitizer to watch. */
    bool free_delegates;
    /* The run stops once calls run plus callbacks exceed this. 0: no limit. */
    uint64_t work_limit;
    bool ignore_interrupt; /* for a caller that has work left after Ctrl-C */
    /* Optional: told when the engine gets work, and when that is done. Line 0 is no command's. */
    void (*watch)(void *context, bool running, uint32_t line);
    /* Optional: gets each entry until the outcome is known, with a callback's name. */
    void (*observe)(void *context, const journal_entry *entry, const char *name);
    void *watch_context; /* of both */
} runner_config;

typedef enum run_outcome {
    RUN_WELL,
    RUN_BROKEN_RULE, /* there are faults, and nothing else ended the run */
    RUN_UNSUPPORTED, /* the engine cannot do a call, or failed to start */
    RUN_BAD_INPUT,   /* run_lines alone; the cause is in in->error */
    RUN_STOPPED,     /* by the work limit, by Ctrl-C, or by callbacks nested too deep */
} run_outcome;

typedef struct run_result {
    run_outcome outcome;
    uint32_t line;        /* call.line of the command that was running, unless RUN_WELL */
    uint32_t missed_line; /* of the first brief hook whose callback did not come, or 0 */
    uint64_t commands;    /* begun; so the last is the one that ended the run */
    uint64_t callbacks;   /* of touches */
    uint64_t work;        /* as work_limit counts it */
    bool whole;           /* every command was run */
    char message[512];    /* for RUN_UNSUPPORTED and RUN_STOPPED */
    /* Under the contract there may be several, whatever the outcome. A fault in the closing taps
     * has the last command's line. */
    fault_list faults;
} run_result;

run_result run_scenario(const runner_config *config, const scenario *s);

/* Reads and runs in step, so a file's length costs no memory. */
run_result run_lines(const runner_config *config, lines *in);

/* ---- One command at a time ---- */

typedef struct runner runner;

/* Resets the engine. `max_touches` is as in tch_config. */
runner *runner_create(const runner_config *config, uint32_t max_touches);

/* The same, and then all that run_lines does but for finishing. */
runner *runner_open(const runner_config *config, lines *in);

/* After runner_open, runs more lines as if they had followed. `work_limit` replaces the config's.
 */
void runner_continue(runner *r, lines *in, uint64_t work_limit);

/* These return false, and do nothing more, once the outcome is no longer RUN_WELL. The last two
 * leave Ctrl-C, the work limit, the watch and call_lacks to their caller. */
bool runner_step(runner *r, const call *command);
bool runner_feed(runner *r, const call *input); /* with its own time; not OP_TAP */
bool runner_input(runner *r, tch_phase phase, const tch_contact *contacts, size_t count,
                  uint64_t time);

/* For an observer: a delegate's name, and what the trace prints for an entry. */
const char *runner_name(const runner *r, uint32_t delegate);
void runner_trace(const runner *r, const journal_entry *entry, FILE *out);

/* Those so far. Their `times` are counted only when the run finishes. */
const fault_list *runner_faults(const runner *r);

/* The result so far, as if nothing were left to judge. */
run_result runner_result(const runner *r);

/* Makes the contract's closing taps. Destroys the engine's instance, which may run release hooks,
 * and then the runner. */
run_result runner_finish(runner *r);

#endif
