#include "engine/check/trial.h"

#include "cli/engine_option.h"
#include "cli/supervisor.h"
#include "engine/check/errors.h"
#include "engine/meter.h"
#include "guard/guard.h"
#include "scenario/runner.h"
#include "support/memory.h"
#include "support/text.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PROBE_SECONDS = 2, WORK_LIMIT = 100000, REPEATS = 4 };

/* A cache may grow for a while, so a short look is followed by a long one. No block takes less of
 * the heap than 32 bytes. */
enum { FEW_RUNS = 4, MANY_RUNS = 200, STRETCHES = 5, LEAST_LEAK = 24 /* bytes a run */ };

__attribute__((format(printf, 2, 3))) static trial verdict(trial_outcome outcome,
                                                           const char *format, ...) {
    trial made = {.outcome = outcome};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    return made;
}

typedef struct order {
    trial (*test)(const tch_engine *, const char *); /* NULL: only load the engine */
    const char *text;
    candidate tried;
    trial result;
    FILE *errors; /* takes the place of standard error, unless it is NULL */
} order;

static int carry_out(void *context) {
    order *asked = context;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    if (asked->errors) {
        dup2(fileno(asked->errors), STDERR_FILENO);
    }
    const tch_engine *loaded = engine_option_open(asked->tried.argument);
    if (!loaded) {
        return EXIT_BAD_INPUT;
    }
    if (asked->test) {
        tch_engine variant = *loaded;
        variant.dialect = asked->tried.dialect;
        asked->result = asked->test(&variant, asked->text);
    } else {
        snprintf(asked->tried.name, sizeof asked->tried.name, "%s", loaded->name);
        asked->tried.features = loaded->features;
        asked->tried.dialect = loaded->dialect;
        asked->tried.traits = loaded->traits;
        asked->tried.rules = loaded->rules;
        asked->tried.has_nodes = loaded->node_create;
    }
    return EXIT_WELL;
}

static order isolate(order asked) {
    order *shared = memory_shared(sizeof *shared);
    FILE *errors = asked.errors = asked.tried.prints_reports ? NULL : errors_hold();
    *shared = asked;
    guard_outcome outcome = guard_run(carry_out, shared, supervisor_hang_seconds(PROBE_SECONDS));
    asked = *shared;
    munmap(shared, sizeof *shared);
    char *summary = errors ? errors_pass_on(errors) : NULL;
    if (summary && !(outcome.cause && strcmp(outcome.cause, "hang") == 0)) {
        asked.result =
            verdict(TRIAL_DIED, "the engine crashed (--verbose has the report): %s", summary);
    } else if (outcome.cause) {
        asked.result = verdict(TRIAL_DIED, "%s", outcome.message);
    } else if (outcome.status != EXIT_WELL) {
        exit(outcome.status);
    }
    free(summary);
    return asked;
}

typedef struct witness {
    guard_site site; /* first, as the watch and the observer share a context */
    size_t depth;    /* of calls */
    bool is_input, saw_refusal;
} witness;

/* Notes a refusal to build the scene, after which the contract has nothing to hold an engine to. */
static void look_for_refusal(void *context, const journal_entry *entry, const char *name) {
    (void)name;
    witness *self = context;
    if (entry->head.type == ENTRY_CALL && self->depth++ == 0) {
        self->is_input = call_is_input(entry->made);
    } else if (entry->head.type == ENTRY_RETURN && --self->depth == 0 && !self->is_input) {
        self->saw_refusal |=
            entry->head.value != TCH_OK && entry->head.value != TCH_ERROR_DUPLICATE;
    }
}

/* Checks the rules unless a trace is wanted. */
static run_result run_text(const tch_engine *engine, const char *text, FILE *trace) {
    witness seen = {0};
    runner_config config = {.engine = engine,
                            .trace = trace,
                            .check = !trace,
                            .work_limit = WORK_LIMIT,
                            .watch = guard_command,
                            .observe = look_for_refusal,
                            .watch_context = &seen};
    lines in;
    lines_open_memory(&in, "probe", text, strlen(text));
    run_result result = run_lines(&config, &in);
    if (result.outcome == RUN_BAD_INPUT) {
        snprintf(result.message, sizeof result.message, "%s", in.error);
    } else if (result.outcome == RUN_WELL && seen.saw_refusal &&
               engine->rules == TCH_RULES_CONTRACT) {
        result.outcome = RUN_UNSUPPORTED;
    }
    lines_close(&in);
    return result;
}

/* glibc counts the freed blocks in a thread's cache as used. Once full, it holds a fixed amount. */
static void fill_block_cache(void) {
    enum { LARGEST = 1032, STEP = 16, BLOCKS = 32 };
    for (size_t size = LARGEST; size >= STEP; size -= STEP) {
        void *blocks[BLOCKS];
        for (size_t i = 0; i < BLOCKS; i++) {
            blocks[i] = memory_zeroed(1, size);
        }
        for (size_t i = 0; i < BLOCKS; i++) {
            free(blocks[i]);
        }
    }
}

/* A sanitizer has a heap of its own. */
static size_t heap_bytes(void) {
    fill_block_cache();
    size_t (*sanitizers)(void) = NULL;
    *(void **)&sanitizers = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
    struct mallinfo2 heap = mallinfo2();
    return sanitizers ? sanitizers() : heap.uordblks + heap.hblkhd;
}

/* In bytes a run: the least of several stretches. */
static size_t heap_growth(const tch_engine *engine, const char *text, size_t runs) {
    size_t least = SIZE_MAX;
    for (int stretch = 0; stretch < STRETCHES && least >= LEAST_LEAK; stretch++) {
        size_t before = heap_bytes();
        for (size_t i = 0; i < runs; i++) {
            run_text(engine, text, NULL);
        }
        size_t after = heap_bytes();
        size_t growth = after > before ? (after - before) / runs : 0;
        least = growth < least ? growth : least;
    }
    return least;
}

static void look_for_leak(const tch_engine *engine, const char *text, fault_list *faults) {
    bool is_found = first_unwaived(faults, ~rule_bit(RULE_LEAK));
    bool may_leak = !is_found && heap_growth(engine, text, FEW_RUNS) >= LEAST_LEAK;
    size_t growth = may_leak ? heap_growth(engine, text, MANY_RUNS) : 0;
    if (growth >= LEAST_LEAK) {
        checker_fault *fault = &faults->items[faults->count++];
        *fault = (checker_fault){.broken = RULE_LEAK, .times = 1};
        snprintf(fault->message, sizeof fault->message,
                 "the heap grows by %zu bytes each time that this runs", growth);
    }
}

static trial test_rules(const tch_engine *engine, const char *text) {
    run_result result = run_text(engine, text, NULL);
    if (result.whole && engine->rules == TCH_RULES_CONTRACT) {
        look_for_leak(engine, text, &result.faults);
    }
    trial made = verdict(result.faults.count                 ? TRIAL_FAILED
                         : result.outcome == RUN_WELL        ? TRIAL_PASSED
                         : result.outcome == RUN_UNSUPPORTED ? TRIAL_SKIPPED
                                                             : TRIAL_FAILED,
                         "%s", result.message);
    made.faults = result.faults;
    return made;
}

static char *trace_of(const tch_engine *engine, const char *text) {
    text_builder trace;
    run_text(engine, text, text_begin(&trace));
    return text_end(&trace);
}

static trial compare_traces(const char *first, const char *later) {
    size_t line = 0;
    for (size_t i = 0; first[i] == later[i]; i++) {
        if (!first[i]) {
            return (trial){.outcome = TRIAL_PASSED};
        }
        line = first[i] == '\n' ? i + 1 : line;
    }
    first += line;
    later += line;
    return verdict(TRIAL_FAILED,
                   "the first run gave '%.*s' where a later one gave '%.*s'; does reset clear "
                   "everything, and is nothing ordered by address?",
                   (int)text_line_length(first), first, (int)text_line_length(later), later);
}

static trial test_determinism(const tch_engine *engine, const char *text) {
    /* Apart, since an engine may lack the means for the last two. */
    static const char *const messes[] = {
        "targeted x swallow\ntargeted y priority 5\nbegan 1 3 3  2 4 4  77 5 5\n",
        "viewport 5 5 3 3\n",
        "dispatch off\n",
    };
    char *first = trace_of(engine, text);
    trial result = {.outcome = TRIAL_PASSED};
    for (size_t i = 0; i < REPEATS && result.outcome == TRIAL_PASSED; i++) {
        free(trace_of(engine, messes[i % COUNT_OF(messes)]));
        char *later = trace_of(engine, text);
        result = compare_traces(first, later);
        free(later);
    }
    free(first);
    return result;
}

static bool claim(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    return true;
}

static trial test_features(const tch_engine *engine, const char *unused) {
    (void)unused;
    static const guard_site resetting = {.sets_up = true};
    guard_move(&resetting);
    meter used = {0};
    void *self = engine->reset(&(tch_config){.allocator = meter_allocator(&used)});
    if (!self) {
        return verdict(TRIAL_FAILED, "reset returned NULL");
    }
    tch_handle handle = {0};
    tch_targeted_desc desc = {&used, claim, .bounds = &(tch_rect){0, 0, 1, 1}, .swallow = true};
    engine_add_targeted(engine, self, &desc, &handle);
    if (engine->features & TCH_ENGINE_INSTANCES) {
        void *other = engine->reset(&(tch_config){0});
        if (!other || other == self) {
            return verdict(TRIAL_FAILED, "TCH_ENGINE_INSTANCES: reset gave no second instance");
        }
        engine_destroy(engine, other);
    }
    engine_destroy(engine, self);
    if ((engine->features & TCH_ENGINE_ALLOCATOR) && (!used.allocations || used.bytes)) {
        return verdict(TRIAL_FAILED,
                       "TCH_ENGINE_ALLOCATOR: %zu allocations, %zu bytes not returned",
                       used.allocations, used.bytes);
    }
    return (trial){.outcome = TRIAL_PASSED};
}

trial trial_load(candidate *tried) {
    order done = isolate((order){.tried = *tried});
    *tried = done.tried;
    return done.result;
}

trial trial_rules(const candidate *tried, const char *text, rule_set allowed) {
    trial made = isolate((order){test_rules, text, .tried = *tried}).result;
    if (made.outcome == TRIAL_FAILED && made.faults.count &&
        !first_unwaived(&made.faults, allowed)) {
        made.outcome = TRIAL_WAIVED;
    }
    return made;
}

trial trial_determinism(const candidate *tried, const char *text) {
    return isolate((order){test_determinism, text, .tried = *tried}).result;
}

trial trial_features(const candidate *tried) {
    return isolate((order){test_features, .tried = *tried}).result;
}
