#include "command/request.h"

#include "cli/engine_option.h"
#include "cli/errand.h"
#include "cli/options.h"
#include "paired/series.h"
#include "suite/baselines.h"
#include "support/status.h"
#include "workloads/script.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_HANDLERS = 4000000, MAX_SCENARIO_EVENTS = 1000000000 };

static bool read_options(request *given) {
    const struct poptOption table[] = {
        {"engine", 'e', POPT_ARG_ARGV, &given->engines, 0,
         "touchstone, classic, empty or a plug-in's path; may be repeated (default: the first "
         "three; with --count or --against, touchstone)",
         "E"},
        {"count", 0, POPT_ARG_NONE, &given->count, 0,
         "count instructions and cache misses under Valgrind, for 'touchstone compare'", NULL},
        {"against", 0, POPT_ARG_STRING, &given->against, 0,
         "time the engine in turns with this older build, and fail if it is slower", "OLD"},
        {"rival", 0, POPT_ARG_ARGV, &given->rivals, 0,
         "a plug-in to time beside them, on the main workloads only; may be repeated", "PLUGIN"},
        {"filter", 'f', POPT_ARG_STRING, &given->filter, 0,
         "only the benchmarks whose WORKLOAD/ENGINE/N matches, extra layouts included", "REGEX"},
        {"handlers", 'n', POPT_ARG_ARGV, &given->handlers, 0,
         "the number of handlers; may be repeated (default: 10 to 100000; to 10000 with --count, "
         "or --against with no filter)",
         "N"},
        {"scenario", 0, POPT_ARG_STRING, &given->scenario, 0,
         "measure this scene instead of the workloads", "FILE"},
        {"quick", 'q', POPT_ARG_NONE, &given->quick, 0,
         "three short repetitions instead of nine, and no slow set-ups", NULL},
        {"tolerance", 0, POPT_ARG_STRING, &given->tolerance, 0,
         "with --against, the slowdown that passes (default: 2.5)", "PERCENT"},
        {"patience", 0, POPT_ARG_STRING, &given->patience, 0,
         "with --against, the most time for measuring doubtful benchmarks again (default: 120)",
         "S"},
        {"seed", 0, POPT_ARG_STRING, &given->seed, 0,
         "the seed of the layouts and the input (default: 1)", "N"},
        {"list", 0, POPT_ARG_NONE, &given->list, 0, "print the benchmarks' names and stop", NULL},
        {"json", 0, POPT_ARG_STRING, &given->json, 0, "save the results; - is standard output",
         "FILE"},
        {"out", 0, POPT_ARG_STRING, &given->out, 0,
         "the folder for the page of --against (default: comparison), or the profiles of --count "
         "(default: beside the results)",
         "DIR"},
        {"goals", 0, POPT_ARG_NONE | POPT_ARGFLAG_DOC_HIDDEN, &given->goals, 0,
         "judge the library's own goals, for ./dev goals", NULL},
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    bool is_valid = options_parse(&parsed, given->argc, given->argv, table, "[OPTION...]", 0, 0);
    options_free(&parsed);
    return is_valid;
}

static void name_engines(request *given) {
    static char *library[] = {"touchstone", NULL};
    static char *with_baselines[] = {"touchstone", "classic", "empty", NULL};
    char **usual = given->count || given->against ? library : with_baselines;
    for (char **name = given->engines ? given->engines : usual; *name; name++) {
        *ARRAY_PUSH(given->engine_names) = *name;
    }
    if (given->against) {
        *ARRAY_PUSH(given->engine_names) = given->against;
    }
}

static bool agree(const request *given) {
    bool gates = given->count || given->against, has_empty = false;
    for (size_t i = 0; i < given->engine_names.count; i++) {
        has_empty |= strcmp(given->engine_names.items[i], engine_empty.name) == 0;
    }
    const struct {
        bool holds;
        const char *why;
    } conflicts[] = {
        {given->scenario && given->handlers,
         "--handlers does not go with --scenario, whose file says what handlers there are"},
        {given->count && given->against,
         "--count takes no --against: count each build with --json, and 'touchstone compare' them"},
        {given->against && given->engine_names.count > 2, "--against takes one --engine"},
        {given->against && given->goals, "--goals does not go with --against"},
        {gates && (has_empty || given->rivals),
         "--count and --against take neither empty nor --rival"},
        {!given->against && (given->tolerance || given->patience),
         "--tolerance and --patience need --against"},
        {!gates && given->out, "--out needs --count or --against"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        if (conflicts[i].holds) {
            fail("%s", conflicts[i].why);
            return false;
        }
    }
    return !gates || errand_can_reread("--scenario", given->scenario);
}

static bool choose_sizes(request *given) {
    static char *all[] = {"10", "100", "1000", "10000", "100000", NULL};
    static char *brief[] = {"10", "100", "1000", "10000", NULL};
    /* A gate answers in a minute, and builds each scene many times. */
    bool is_brief = given->count || (given->against && !given->filter);
    char **texts = given->handlers ? given->handlers : is_brief ? brief : all;
    for (; !given->scenario && *texts; texts++) {
        double size = 0;
        if (!options_whole("--handlers", *texts, 1, MAX_HANDLERS, &size)) {
            return false;
        }
        bool is_repeat = false;
        for (size_t i = 0; i < given->sizes.count; i++) {
            is_repeat |= given->sizes.items[i] == (uint32_t)size;
        }
        if (!is_repeat) {
            *ARRAY_PUSH(given->sizes) = (uint32_t)size;
        }
    }
    return true;
}

bool request_parse(request *given, int argc, const char **argv) {
    *given = (request){argc, argv, .tolerance_percent = USUAL_TOLERANCE_PERCENT,
                       .seconds_for_doubts = USUAL_PATIENCE_SECONDS};
    double seed = 1;
    if (!read_options(given)) {
        return false;
    }
    name_engines(given);
    bool is_valid =
        agree(given) && options_whole("--seed", given->seed, 0, OPTIONS_MAX_SEED, &seed) &&
        options_number("--tolerance", given->tolerance, 0, 1000, &given->tolerance_percent) &&
        options_number("--patience", given->patience, 0, 86400, &given->seconds_for_doubts) &&
        choose_sizes(given);
    given->wanted = (suite_options){.pace = given->count   ? &pace_counted
                                            : given->quick ? &pace_quick
                                                           : &pace_full,
                                    .seed = (uint64_t)seed,
                                    .sizes = given->sizes.items,
                                    .size_count = given->sizes.count,
                                    .filter = given->filter,
                                    .for_goals = given->goals,
                                    .counts = given->count};
    return is_valid;
}

bool request_read_scenario(request *given) {
    if (!given->scenario) {
        return true;
    }
    lines in;
    bool is_read = lines_open(&in, given->scenario) && scenario_load(&given->script, &in);
    double events = is_read ? script_events(&given->script) : 0;
    if (!is_read) {
        fail("%s", in.error);
    } else if (events == 0) {
        fail("%s: there is no touch to time", in.name);
    } else if (events > (double)MAX_SCENARIO_EVENTS) {
        fail("%s: more than %d events", in.name, MAX_SCENARIO_EVENTS);
    } else {
        *ARRAY_PUSH(given->sizes) = (uint32_t)events;
    }
    lines_close(&in);
    given->wanted.script = &given->script;
    given->wanted.sizes = given->sizes.items;
    given->wanted.size_count = given->sizes.count;
    return given->sizes.count > 0;
}

static bool open_into(engine_list *opened, const char *name) {
    const tch_engine *engine =
        strcmp(name, engine_empty.name) == 0 ? &engine_empty : engine_option_open(name);
    *ARRAY_PUSH(*opened) = engine;
    return engine != NULL;
}

bool request_open_engines(request *given) {
    bool is_open = true;
    for (size_t i = 0; is_open && i < given->engine_names.count; i++) {
        is_open = open_into(&given->opened, given->engine_names.items[i]);
    }
    for (char **name = given->rivals; is_open && name && *name; name++) {
        is_open = open_into(&given->opened_rivals, *name);
    }
    given->wanted.engines = given->opened.items;
    given->wanted.engine_count = given->opened.count;
    given->wanted.rivals = given->opened_rivals.items;
    given->wanted.rival_count = given->opened_rivals.count;
    return is_open;
}

void request_free(request *given) {
    char *texts[] = {given->against, given->filter, given->scenario,  given->json,
                     given->out,     given->seed,   given->tolerance, given->patience};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i]);
    }
    options_free_list(given->engines);
    options_free_list(given->rivals);
    options_free_list(given->handlers);
    free(given->engine_names.items);
    free(given->opened.items);
    free(given->opened_rivals.items);
    free(given->sizes.items);
    scenario_free(&given->script);
}
