#include "command/arguments.h"

#include "cli/engine_option.h"
#include "cli/errand.h"
#include "cli/options.h"
#include "cli/rules_option.h"
#include "compare/publish.h"
#include "paired/series.h"
#include "support/status.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_FINGERS = 10,
    DEFAULT_SECONDS = 3,
    GRACE_SECONDS = 1,
    SOAK_SECONDS = 600,
    SOAK_FLOOR_SECONDS = 5,
    SWEEP_SECONDS = 80, /* for each engine */
    QUICK_SWEEP_SECONDS = 12,
    HISTORY_BYTES = 32 << 20,
};

static const double paired_run_seconds = 0.1;

static const struct option_info {
    const char *name, *value, *help;
    double low, high; /* of a number */
    bool whole;
} option_table[OPTION_COUNT] = {
    [OPTION_ENGINE] = {"engine", "E", .help = ENGINE_OPTION_HELP "; a sweep takes several"},
    [OPTION_RULES] = {"rules", "RULES", .help = RULES_OPTION_HELP},
    [OPTION_PROFILE] = {"profile", "NAME",
                        .help = "the kind of load (default: changing; see --list-profiles)"},
    [OPTION_HANDLERS] = {"handlers", "N",
                         "how many handlers (default: 10000); a sweep takes several", 1,
                         MAX_STRESS_HANDLERS, true},
    [OPTION_RATE] = {"rate", "HZ",
                     "how often the fingers are read (default: 8000); 0 is unthrottled", 0, 1e8,
                     false},
    [OPTION_FINGERS] = {"fingers", "N", "how many fingers (default: 10)", 1, TCH_MAX_TOUCHES, true},
    [OPTION_SECONDS] =
        {"seconds", "S",
         "the length of the stream (default: 3, or 600 for a soak), or of a whole sweep", 0.001,
         30 * 86400, false},
    [OPTION_GRACE] =
        {"grace", "S",
         "how long a backlog may take once the stream has ended, before it is dropped (default: 1)",
         0, 86400, false},
    [OPTION_SEED] = {"seed", "N", "the seed of the stream and the handlers (default: random)", 0,
                     OPTIONS_MAX_SEED, true},
    [OPTION_QUEUE] = {"queue", "N",
                      "the queue's capacity in records (default: one second of input)",
                      TCH_QUEUE_MIN_CAPACITY, TCH_QUEUE_MAX_CAPACITY, true},
    [OPTION_PAIRS] = {"pairs", "N",
                      "how many pairs of a touch thread and a dispatcher (default: 1)", 1,
                      MAX_PAIRS, true},
    [OPTION_RECORDING] = {"recording", "FILE",
                          .help = "loop a touchscreen recording instead of simulating"},
    [OPTION_SPEED] = {"speed", "X",
                      "how many times as fast to play the recording (default: 1); 0 is unthrottled",
                      0, 1e6, false},
    [OPTION_JSON] = {"json", "FILE", .help = "save the results; - is standard output"},
    [OPTION_OUT] = {"out", "DIR",
                    .help =
                        "the folder for a failing run's scenario (default: .), and for the page of "
                        "--against (default: comparison)"},
    [OPTION_TRACE] = {"trace", "FILE",
                      .help =
                          "save the slowest events for Perfetto, and name the slowest handlers"},
    [OPTION_AGAINST] = {"against", "OLD",
                        .help =
                            "take turns with this older build, and fail if latency or drops grew"},
    [OPTION_TOLERANCE] = {"tolerance", "PERCENT",
                          "with --against, the rise in a median that passes (default: 2.5)", 0,
                          1000, false},
    [OPTION_PATIENCE] = {"patience", "S",
                         "with --against, the most time for settling doubts (default: 120)", 0,
                         86400, false},
};

static size_t list_length(char *const *list) {
    size_t length = 0;
    while (list && list[length]) {
        length++;
    }
    return length;
}

/* An option that is repeated has its last value. */
static const char *text_of(const arguments *parsed, option_id id, const char *otherwise) {
    size_t length = list_length(parsed->values[id]);
    return length ? parsed->values[id][length - 1] : otherwise;
}

static double number_of(const arguments *parsed, option_id id, double otherwise) {
    const char *text = text_of(parsed, id, NULL);
    return text ? strtod(text, NULL) : otherwise;
}

static bool check_number(const struct option_info *option, const char *text) {
    char name[16];
    snprintf(name, sizeof name, "--%s", option->name);
    double value = 0;
    return (option->whole ? options_whole : options_number)(name, text, option->low, option->high,
                                                            &value);
}

static bool read_options(arguments *parsed, int argc, const char **argv) {
    struct poptOption table[] = {
        [OPTION_COUNT] = {"coalesce", 0, POPT_ARG_NONE, &parsed->coalesce, 0,
                          "merge the moves that wait in the queue", NULL},
        ALLOW_OPTION(&parsed->allow),
        {"pin", 0, POPT_ARG_NONE, &parsed->pin, 0, "keep each thread on one core", NULL},
        {"soak", 0, POPT_ARG_NONE, &parsed->soak, 0, "run long, and report memory over time", NULL},
        {"sweep", 0, POPT_ARG_NONE, &parsed->sweep, 0, "find the highest sustained rates", NULL},
        {"quick", 0, POPT_ARG_NONE, &parsed->quick, 0, "a shorter sweep", NULL},
        {"list-profiles", 0, POPT_ARG_NONE, &parsed->list_profiles, 0,
         "print the profiles and stop", NULL},
        POPT_AUTOHELP POPT_TABLEEND};
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const struct option_info *option = &option_table[i];
        table[i] = (struct poptOption){option->name,
                                       i == OPTION_ENGINE ? 'e' : 0,
                                       POPT_ARG_ARGV,
                                       &parsed->values[i],
                                       0,
                                       option->help,
                                       option->value};
    }
    options context;
    bool valid = options_parse(&context, argc, argv, table, "[OPTION...]", 0, 0);
    options_free(&context);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        for (size_t j = 0; option_table[i].high > 0 && j < list_length(parsed->values[i]); j++) {
            valid = valid && check_number(&option_table[i], parsed->values[i][j]);
        }
    }
    return valid;
}

/* NULL if the options agree with each other. */
static const char *conflict(const arguments *parsed, const settings *run) {
    char **const *values = parsed->values;
    const struct {
        bool holds;
        const char *why;
    } conflicts[] = {
        {parsed->sweep && parsed->soak, "--sweep and --soak are separate runs"},
        {parsed->sweep && (values[OPTION_RATE] || run->recording),
         "a sweep chooses its own rates, so it takes neither --rate nor --recording"},
        {parsed->sweep && run->pairs > 1, "a sweep runs one pair"},
        {parsed->sweep && values[OPTION_GRACE],
         "a sweep allows no backlog, so it takes no --grace"},
        {!parsed->sweep && parsed->quick, "--quick needs --sweep"},
        {parsed->is_paired && (parsed->sweep || parsed->soak || parsed->trace),
         "--against goes with none of --sweep, --soak and --trace"},
        {!parsed->is_paired && (values[OPTION_TOLERANCE] || values[OPTION_PATIENCE]),
         "--tolerance and --patience need --against"},
        {parsed->trace && parsed->sweep, "--trace is of one run, so it does not go with --sweep"},
        {parsed->trace && strcmp(parsed->trace, "-") == 0, "--trace needs a file's name"},
        {!parsed->sweep &&
             (list_length(values[OPTION_ENGINE]) > 1 || list_length(values[OPTION_HANDLERS]) > 1),
         "only --sweep takes more than one --engine or --handlers"},
        {!run->recording && values[OPTION_SPEED], "--speed needs --recording"},
        {run->recording && (values[OPTION_RATE] || values[OPTION_FINGERS]),
         "a recording has its own rate and fingers; --speed changes its pace"},
        {run->recording && run->hostile, "the hostile profile needs the simulator"},
        {run->recording && strcmp(run->recording, "-") == 0,
         "--recording is read more than once, so it cannot be standard input"},
        {run->rate_hz > 0 && run->rate_hz < 1, "--rate must be 0 or at least 1"},
        {run->speed > 0 && run->speed < 0.001, "--speed must be 0 or at least 0.001"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        if (conflicts[i].holds) {
            return conflicts[i].why;
        }
    }
    return NULL;
}

static settings apply_options(const arguments *parsed, settings run) {
    run.speed = number_of(parsed, OPTION_SPEED, run.rate_hz > 0 ? 1 : 0);
    run.rate_hz = number_of(parsed, OPTION_RATE, run.rate_hz);
    run.fingers = (uint32_t)number_of(parsed, OPTION_FINGERS, DEFAULT_FINGERS);
    run.seconds = number_of(parsed, OPTION_SECONDS, parsed->soak ? SOAK_SECONDS : DEFAULT_SECONDS);
    run.floor_seconds = parsed->soak ? fmin(run.seconds, SOAK_FLOOR_SECONDS) : run.seconds;
    if (parsed->is_paired) {
        run.seconds = number_of(parsed, OPTION_SECONDS,
                                run.drains.frame_ns > NS_PER_SECOND / 100 ? (double)DEFAULT_SECONDS
                                                                          : paired_run_seconds);
        run.floor_seconds = 0; /* OLD is the reference */
    }
    run.seed =
        (uint64_t)number_of(parsed, OPTION_SEED, rng_below(&(rng){clock_now_ns()}, UINT32_MAX));
    run.queue_capacity = (uint32_t)number_of(parsed, OPTION_QUEUE, run.queue_capacity);
    run.pairs = (uint32_t)number_of(parsed, OPTION_PAIRS, run.pairs);
    run.recording = text_of(parsed, OPTION_RECORDING, NULL);
    run.failure_directory =
        text_of(parsed, OPTION_OUT, parsed->is_paired ? COMPARISON_DIRECTORY : ".");
    run.traces = parsed->trace != NULL;
    run.grace_seconds = number_of(parsed, OPTION_GRACE, GRACE_SECONDS);
    run.history_bytes = HISTORY_BYTES;
    run.coalesce = parsed->coalesce;
    run.pin = parsed->pin;
    run.soak = parsed->soak;
    return run;
}

bool arguments_open_engine(settings *run) {
    run->engine = engine_option_open(run->engine_argument);
    if (!run->engine) {
        return false;
    }
    if (run->pairs > 1 && !(run->engine->features & TCH_ENGINE_INSTANCES)) {
        fail("%s is a singleton, so it cannot run in more than one pair", run->engine->name);
        return false;
    }
    if (run->crowd.scenery && !run->engine->node_create) {
        fail("%s has no nodes, so it cannot run profile %s", run->engine->name, run->profile);
        return false;
    }
    return true;
}

bool arguments_open_engines(arguments *parsed) {
    bool opened = true;
    for (size_t i = 0; opened && i < parsed->runs.count; i++) {
        opened = arguments_open_engine(&parsed->runs.items[i]);
    }
    return opened;
}

static void add_run(arguments *parsed, settings run, const char *engine, const char *handlers) {
    run.engine_argument = engine;
    run.crowd.handlers = handlers ? (uint32_t)strtod(handlers, NULL) : run.crowd.handlers;
    *ARRAY_PUSH(parsed->runs) = run;
}

static void add_sweep(arguments *parsed, settings run) {
    static char *const both_engines[] = {"touchstone", "classic", NULL};
    static char *const library_alone[] = {"touchstone", NULL};
    static char *const all_sizes[] = {"10", "100", "1000", "10000", "100000", "1000000", NULL};
    static char *const few_sizes[] = {"10", "1000", "100000", NULL};
    char *const *engines = parsed->values[OPTION_ENGINE];
    char *const *sizes = parsed->values[OPTION_HANDLERS];
    engines = engines ? engines : run.crowd.scenery ? library_alone : both_engines;
    sizes = sizes ? sizes : parsed->quick ? few_sizes : all_sizes;
    double each = parsed->quick ? QUICK_SWEEP_SECONDS : SWEEP_SECONDS;
    run.seconds = number_of(parsed, OPTION_SECONDS, each * (double)list_length(engines));
    for (; *sizes; sizes++) {
        for (char *const *engine = engines; *engine; engine++) {
            add_run(parsed, run, *engine, *sizes);
        }
    }
}

bool arguments_parse(arguments *parsed, int argc, const char **argv) {
    *parsed = (arguments){0};
    if (!read_options(parsed, argc, argv)) {
        return false;
    }
    parsed->json = text_of(parsed, OPTION_JSON, NULL);
    parsed->trace = text_of(parsed, OPTION_TRACE, NULL);
    parsed->is_paired = parsed->values[OPTION_AGAINST] != NULL;
    parsed->tolerance_percent = number_of(parsed, OPTION_TOLERANCE, USUAL_TOLERANCE_PERCENT);
    parsed->seconds_for_doubts = number_of(parsed, OPTION_PATIENCE, USUAL_PATIENCE_SECONDS);
    const char *name =
        text_of(parsed, OPTION_PROFILE, parsed->sweep ? "steady" : profiles->profile);
    const settings *profile = profile_named(name);
    if (!profile) {
        fail("no profile '%s' (see '%s --list-profiles')", name, argv[0]);
        return false;
    }
    settings run = apply_options(parsed, *profile);
    if (!allow_option_read(parsed->allow, &run.allowed) ||
        !rules_option_read(text_of(parsed, OPTION_RULES, NULL))) {
        return false;
    }
    const char *why = conflict(parsed, &run);
    if (why) {
        fail("%s", why);
        return false;
    }
    if (parsed->sweep) {
        add_sweep(parsed, run);
    } else {
        add_run(parsed, run, text_of(parsed, OPTION_ENGINE, "touchstone"),
                text_of(parsed, OPTION_HANDLERS, NULL));
    }
    if (parsed->is_paired) {
        add_run(parsed, run, text_of(parsed, OPTION_AGAINST, NULL),
                text_of(parsed, OPTION_HANDLERS, NULL));
    }
    return !parsed->is_paired || errand_can_reread("--recording", run.recording);
}

void arguments_free(arguments *parsed) {
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        options_free_list(parsed->values[i]);
    }
    options_free_list(parsed->allow);
    free(parsed->runs.items);
}
