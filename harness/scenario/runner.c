/* A run from start to finish, and the names in it. */
#include "engine/engines.h"
#include "scenario/reader.h"
#include "scenario/running.h"
#include "scenario/spelling.h"
#include "support/status.h"

#include <stdarg.h>
#include <stdlib.h>

actor *actor_named(runner *r, const char *name) {
    uint32_t number = names_number(&r->actor_names, name);
    if (number == r->actors.count) {
        actor *a = *ARRAY_PUSH(r->actors) = memory_zeroed(1, sizeof *a);
        a->runner = r;
        a->name = r->actor_names.records.items[number].text;
        a->number = number;
        a->lasting_block.actor = a;
    }
    return r->actors.items[number];
}

void *actor_delegate(actor *a) {
    if (!a->runner->config.free_delegates) {
        return &a->lasting_block;
    }
    if (!a->block) {
        a->block = memory_zeroed(1, sizeof *a->block);
        a->block->actor = a;
    }
    return a->block;
}

static void actor_free(actor *a) {
    for (size_t i = 0; a->hooks && i < HOOK_COUNT; i++) {
        scenario_free(&a->hooks[i]);
    }
    free(a->hooks);
    free(a->block);
    free(a);
}

static const char *name_of(void *context, uint32_t number) {
    const runner *r = context;
    return r->actors.items[number]->name;
}

static void *allocate(void *context, size_t size) {
    runner *r = context;
    bool fails = r->allocations_to_fail && !r->failures_held && --r->allocations_to_fail == 0;
    r->allocations_to_fail += fails && r->fails_onward;
    return fails ? NULL : malloc(size);
}

static void deallocate(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

static const checker_fault *fault_of(const runner *r) {
    return r->checker ? checker_first_fault(r->checker) : NULL;
}

static bool is_well(const runner *r) {
    return r->result.outcome == RUN_WELL && !fault_of(r);
}

FILE *runner_trace(const runner *r) {
    return r->config.trace && is_well(r) ? r->config.trace : NULL;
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
    if (r->config.work_limit && r->work > r->config.work_limit) {
        runner_stop(r, RUN_STOPPED, "the limit on work was reached");
    } else if (!r->config.ignore_interrupt && interrupted()) {
        runner_stop(r, RUN_STOPPED, "interrupted");
    }
    return is_well(r);
}

static void tell_watch(const runner *r, bool running, uint32_t line) {
    if (r->config.watch) {
        r->config.watch(r->config.watch_context, running, line);
    }
}

runner *runner_create(const runner_config *config, uint32_t max_touches) {
    runner *r = memory_zeroed(1, sizeof *r);
    r->config = *config;
    r->engine = config->engine;
    r->era = 1;
    tch_config settings = {.max_touches = max_touches};
    if (r->engine->features & TCH_ENGINE_ALLOCATOR) {
        settings.allocator = (tch_allocator){allocate, deallocate, r};
    }
    tell_watch(r, true, 0);
    r->self = r->engine->reset(&settings);
    tell_watch(r, false, 0);
    r->library = r->engine == &engine_touchstone ? r->self : NULL;
    if (!r->self) {
        runner_stop(r, RUN_UNSUPPORTED, "the engine '%s' failed to start", r->engine->name);
    } else if (config->check) {
        r->checker = checker_create(&(checker_config){.engine = r->engine,
                                                      .max_touches = max_touches,
                                                      .exact_statuses = r->library,
                                                      .name = name_of,
                                                      .context = r});
    }
    return r;
}

static bool begin_command(runner *r, uint32_t line) {
    if (is_well(r)) {
        r->result.commands++;
        r->result.line = line;
    }
    return is_well(r);
}

bool runner_step(runner *r, const op *command) {
    if (!begin_command(r, command->line)) {
        return false;
    }
    /* A command under `on` is refused here, where its line is the one running. */
    for (size_t i = 0, length = r->library ? 0 : command_length(command); i < length; i++) {
        const char *lacking = runner_lacks(r->engine, &command[i]);
        if (lacking) {
            runner_stop(r, RUN_UNSUPPORTED, "the engine '%s' cannot run this '%s': it lacks %s",
                        r->engine->name, op_table[command[i].code].word, lacking);
        }
    }
    tell_watch(r, true, command->line);
    perform(r, command);
    tell_watch(r, false, 0);
    return is_well(r);
}

bool runner_input(runner *r, tch_phase phase, const tch_contact *contacts, size_t count,
                  uint64_t time) {
    if (begin_command(r, 0)) {
        perform_input(r, phase, contacts, count, time);
    }
    return is_well(r);
}

run_result runner_finish(runner *r) {
    if (r->self) {
        call_begin(r, &(call){.type = CALL_DESTROY});
        tell_watch(r, true, 0);
        engine_destroy(r->engine, r->self);
        tell_watch(r, false, 0);
        call_end(r, TCH_OK);
    }
    run_result result = r->result;
    const checker_fault *fault = fault_of(r);
    if (fault) {
        result.outcome = RUN_BROKEN_RULE;
        result.broken = fault->broken;
        result.suspects = fault->suspects;
        snprintf(result.message, sizeof result.message, "%s", fault->message);
    }
    checker_destroy(r->checker);
    for (size_t i = 0; i < r->actors.count; i++) {
        actor_free(r->actors.items[i]);
    }
    names_free(&r->actor_names);
    names_free(&r->node_names);
    free(r->actors.items);
    free(r->nodes.items);
    free(r->bulk.delegates.items);
    free(r->bulk.handles.items);
    free(r->bulk.bounds.items);
    free(r->bulk.numbers.items);
    free(r);
    return result;
}

static runner *start_with(const runner_config *config, const scenario *s) {
    runner *r = runner_create(config, s->max_touches);
    for (size_t i = 0; i < s->ops.count && runner_step(r, &s->ops.items[i]);) {
        i += command_length(&s->ops.items[i]);
    }
    return r;
}

run_result run_scenario(const runner_config *config, const scenario *s) {
    return runner_finish(start_with(config, s));
}

static const op *next_command(const runner_config *config, reader *source, spelling *seen) {
    const op *command = reader_next(source);
    if (command && config->warnings && !op_is_input(command)) {
        spelling_note(seen, command);
    }
    return command;
}

run_result run_lines(const runner_config *config, lines *in) {
    /* The engine needs max-touches to start, and that may stand anywhere before the first touch. */
    reader *source = reader_create(in);
    spelling seen = {0};
    scenario opening = {0};
    const op *command = NULL;
    while ((command = next_command(config, source, &seen)) != NULL && !reader_touched(source)) {
        scenario_append(&opening, command, command_length(command));
    }
    opening.max_touches = reader_max_touches(source);
    runner *r = start_with(config, &opening);
    scenario_free(&opening);

    while (command && runner_step(r, command)) {
        command = next_command(config, source, &seen);
    }
    if (config->warnings && !command && !in->error) {
        if (config->trace) {
            fflush(config->trace);
        }
        spelling_warn(&seen, in->name, config->warnings);
    }
    spelling_free(&seen);
    reader_destroy(source);
    if (in->error) {
        runner_stop(r, RUN_BAD_INPUT, "%s", in->error);
    }
    return runner_finish(r);
}
