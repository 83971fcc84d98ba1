/* A run from start to finish. */
#include "scenario/running.h"
#include "scenario/spelling.h"
#include "scenario/trace.h"
#include "support/plain_locale.h"
#include "support/status.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

const char *runner_name(const runner *r, uint32_t delegate) {
    return r->delegate_names.records.items[delegate].text;
}

static const char *name_of(void *context, uint32_t delegate) {
    return runner_name(context, delegate);
}

void runner_trace(const runner *r, const journal_entry *entry, FILE *out) {
    trace_entry(out, entry, &r->delegate_names, &r->node_names);
}

static bool is_well(const runner *r) {
    return r->result.outcome == RUN_WELL && !r->checker_has_stopped;
}

/* Gives new faults the line of the command that has just run. */
static void collect_faults(runner *r) {
    fault_list *kept = &r->result.faults;
    for (; r->checker && kept->count < r->faults_so_far->count; kept->count++) {
        kept->items[kept->count] = r->faults_so_far->items[kept->count];
        kept->items[kept->count].line = r->result.line;
    }
}

const fault_list *runner_faults(const runner *r) {
    return &r->result.faults;
}

static void read_entry(void *context, const journal_entry *entry) {
    runner *r = context;
    locale_keep_plain(); /* an engine may call back on a thread of its own */
    if (r->config.trace && !r->in_snapshot && is_well(r)) {
        runner_trace(r, entry, r->config.trace);
    }
    if (r->config.observe && is_well(r)) {
        bool is_named = entry->head.type == ENTRY_CALLBACK;
        r->config.observe(r->config.watch_context, entry,
                          is_named ? name_of(r, entry->head.value) : NULL);
    }
    if (r->checker) {
        checker_read(r->checker, entry);
        r->checker_has_stopped = r->faults_so_far->count && checker_has_stopped(r->checker);
    }
}

void runner_stop(runner *r, run_outcome outcome, const char *format, ...) {
    if (r->result.outcome == RUN_WELL) {
        r->result.outcome = outcome;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(r->result.message, sizeof r->result.message, format, arguments);
        va_end(arguments);
    }
}

bool runner_goes_on(runner *r) {
    r->work++;
    if (r->config.work_limit && r->work + r->engine.work > r->config.work_limit) {
        runner_stop(r, RUN_STOPPED, "the limit on work was reached");
    } else if (!r->config.ignore_interrupt && interrupted()) {
        runner_stop(r, RUN_STOPPED, "interrupted");
    }
    return is_well(r);
}

void runner_tell_watch(const runner *r, bool running, uint32_t line) {
    if (r->config.watch) {
        r->config.watch(r->config.watch_context, running, line);
    }
}

runner *runner_create(const runner_config *config, uint32_t max_touches) {
    runner *r = memory_zeroed(1, sizeof *r);
    r->config = *config;
    bool is_read = config->trace || config->check || config->observe;
    /* The contract names a call to a released delegate, which a sanitizer would make a crash. */
    bool frees = config->free_delegates && config->engine->rules == TCH_RULES_EXACT;
    r->engine = (executor){config->engine,   {is_read ? read_entry : NULL, .context = r},
                           max_touches,      frees,
                           hooks_fire,       r,
                           .ask = hooks_fire};
    if (config->check) {
        r->checker = checker_create(&(checker_config){config->engine, max_touches, name_of, r});
        r->faults_so_far = checker_faults(r->checker);
    }
    runner_tell_watch(r, true, 0);
    if (!executor_start(&r->engine)) {
        runner_stop(r, RUN_UNSUPPORTED, "the engine '%s' failed to start", config->engine->name);
    }
    runner_tell_watch(r, false, 0);
    return r;
}

static bool begin_command(runner *r, uint32_t line) {
    if (is_well(r)) {
        r->result.commands++;
        r->result.line = line;
    }
    return is_well(r);
}

bool runner_step(runner *r, const call *command) {
    if (!begin_command(r, command->line)) {
        return false;
    }
    call fitted;
    if (call_has_pointers(command)) {
        fitted = *command;
        command = &fitted;
        if (!fit_pointers(r->config.engine, &fitted)) {
            return true;
        }
    }
    /* A command under `on` is refused here, where its line is the one running. */
    for (size_t i = 0, length = command_length(command); i < length; i++) {
        const char *lacking = call_lacks(r->config.engine, &command[i]);
        if (lacking) {
            runner_stop(r, RUN_UNSUPPORTED, "the engine '%s' cannot run this '%s': it lacks %s",
                        r->config.engine->name, op_table[command[i].code].word, lacking);
        }
    }
    runner_tell_watch(r, true, command->line);
    perform(r, command);
    if (r->brief_hooks.count && command->code != OP_ON && command->code != OP_WHY) {
        hooks_expire(r);
    }
    runner_tell_watch(r, false, 0);
    collect_faults(r);
    return is_well(r);
}

bool runner_feed(runner *r, const call *input) {
    if (begin_command(r, 0)) {
        executor_call(&r->engine, input);
        collect_faults(r);
    }
    return is_well(r);
}

bool runner_input(runner *r, tch_phase phase, const tch_contact *contacts, size_t count,
                  uint64_t time) {
    return runner_feed(r, &(call){(op_code)phase, .contacts = contacts,
                                  .contact_count = (uint32_t)count, .time = time});
}

static void make_closing_taps(runner *r) {
    const call *probe = checker_next_probe(r->checker);
    if (probe) {
        r->engine.react = r->engine.ask = NULL;
        r->config.trace = NULL;
        r->config.observe = NULL; /* their handler has no name */
    }
    for (; probe; probe = checker_next_probe(r->checker)) {
        runner_tell_watch(r, true, 0);
        executor_call(&r->engine, probe);
    }
}

static void note_extent(const runner *r, run_result *result) {
    result->whole = is_well(r);
    result->callbacks = r->engine.callbacks;
    result->work = r->work + r->engine.work;
}

static void note_faults(const runner *r, run_result *result) {
    fault_list *faults = &result->faults;
    for (size_t i = 0; i < faults->count; i++) {
        faults->items[i].times = r->faults_so_far->items[i].times;
    }
    if (faults->count && (result->outcome == RUN_WELL || r->checker_has_stopped)) {
        result->outcome = RUN_BROKEN_RULE;
    }
}

run_result runner_result(const runner *r) {
    run_result result = r->result;
    note_extent(r, &result);
    note_faults(r, &result);
    return result;
}

run_result runner_finish(runner *r) {
    note_extent(r, &r->result);
    if (r->checker && r->result.whole) {
        make_closing_taps(r);
    }
    runner_tell_watch(r, true, 0);
    executor_finish(&r->engine);
    runner_tell_watch(r, false, 0);
    collect_faults(r);
    run_result result = r->result;
    note_faults(r, &result);
    checker_destroy(r->checker);
    reader_destroy(r->source);
    hooks_free(r);
    names_free(&r->delegate_names);
    names_free(&r->node_names);
    free(r);
    return result;
}

static runner *start_with(const runner_config *config, const scenario *s) {
    runner *r = runner_create(config, s->max_touches);
    for (size_t i = 0; i < s->calls.count && runner_step(r, &s->calls.items[i]);) {
        i += command_length(&s->calls.items[i]);
    }
    return r;
}

run_result run_scenario(const runner_config *config, const scenario *s) {
    return runner_finish(start_with(config, s));
}

static const call *next_command(const runner_config *config, reader *source, spelling *seen) {
    const call *command = reader_next(source);
    if (command && config->warnings && !call_is_input(command)) {
        spelling_note(seen, command);
    }
    return command;
}

static void warn_of_capture(const runner *r, const lines *in) {
    if (r->result.missed_line && reader_is_capture(r->source)) {
        fprintf(r->config.warnings,
                "touchstone: %s:%" PRIu32 ": warning: this callback did not come, so from here the "
                "run differs from the one that was captured\n",
                in->name, r->result.missed_line);
    }
    reader_warn_of_cut(r->source, r->config.warnings);
}

/* From `command` on. It frees `seen`. */
static void run_rest(runner *r, const call *command, const lines *in, spelling *seen) {
    const runner_config *config = &r->config;
    while (command && runner_step(r, command)) {
        command = next_command(config, r->source, seen);
    }
    if (config->warnings && !command && !in->error) {
        if (config->trace) {
            fflush(config->trace);
        }
        spelling_warn(seen, in->name, config->warnings);
        warn_of_capture(r, in);
    }
    spelling_free(seen);
    if (in->error) {
        runner_stop(r, RUN_BAD_INPUT, "%s", in->error);
    }
}

static runner *start_reading(const runner_config *config, lines *in) {
    /* The engine needs max-touches to start, and that may stand anywhere before the first touch. */
    reader *source = reader_create(in);
    spelling seen = {0};
    scenario opening = {0};
    const call *command = NULL;
    while ((command = next_command(config, source, &seen)) != NULL && !reader_touched(source)) {
        scenario_append(&opening, command, command_length(command));
    }
    opening.max_touches = reader_max_touches(source);
    runner *r = start_with(config, &opening);
    scenario_free(&opening);
    r->source = source;
    run_rest(r, command, in, &seen);
    return r;
}

runner *runner_open(const runner_config *config, lines *in) {
    runner *r = start_reading(config, in);
    hooks_make_room(r); /* now, in case many copies of this process go on from here */
    return r;
}

void runner_continue(runner *r, lines *in, uint64_t work_limit) {
    spelling seen = {0};
    r->config.work_limit = work_limit;
    reader_continue(r->source, in);
    run_rest(r, next_command(&r->config, r->source, &seen), in, &seen);
}

run_result run_lines(const runner_config *config, lines *in) {
    return runner_finish(start_reading(config, in));
}
