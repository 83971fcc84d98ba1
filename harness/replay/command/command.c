#include "cli/commands.h"
#include "cli/engine_option.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/pending.h"
#include "cli/result.h"
#include "cli/rules_option.h"
#include "replay/command/summary.h"
#include "support/status.h"

#include <stdlib.h>
#include <string.h>

typedef struct request {
    char *engine, *rules, *device, *scene, *json, *scn, *seed;
    char **allow;
    const char *file;
    int argc;
    const char **argv;
} request;

static bool is_dash(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static int outputs_to_stdout(const request *asked) {
    return is_dash(asked->json) + is_dash(asked->scn) + is_dash(asked->seed);
}

static bool claim_outputs(const request *asked, playback *play) {
    if (outputs_to_stdout(asked) > 1 || (is_dash(asked->file) && is_dash(asked->scene))) {
        fail("only one input and one output can be '-'");
        return false;
    }
    outputs_spare(asked->file);
    outputs_spare(asked->scene);
    outputs_spare_engine(asked->engine);
    return conversion_open(&play->conversions[CONVERSION_SCN]) &&
           conversion_open(&play->conversions[CONVERSION_SEED]) &&
           pending_begin(asked->json, "replay", asked->argc, asked->argv);
}

static bool read_scene(const char *path, scenario *scene) {
    lines in;
    bool whole = lines_open(&in, path) && scenario_load(scene, &in);
    if (!whole) {
        fail("%s", in.error);
    }
    lines_close(&in);
    return whole;
}

static bool prepare(const request *asked, playback *play) {
    if (!allow_option_read(asked->allow, &play->allowed) || !rules_option_read(asked->rules) ||
        !claim_outputs(asked, play)) {
        return false;
    }
    play->engine = engine_option_open(asked->engine);
    return play->engine && (!asked->scene || read_scene(asked->scene, &play->scene));
}

static bool save_json(const request *asked, const playback *play, const char *name) {
    json_object *object = json_object_new_object();
    result_describe(object, "replay", asked->argc, asked->argv);
    summary_add_json(play, name, object);
    bool saved = result_save(asked->json, object);
    json_object_put(object);
    return saved;
}

static int conclude(const request *asked, playback *play, const char *name) {
    const run_result *result = &play->result;
    if (result->outcome == RUN_UNSUPPORTED || (result->outcome == RUN_STOPPED && !interrupted())) {
        return play->in_scene.name && result->line
                   ? fail("%s:%u: %s", play->in_scene.name, result->line, result->message)
                   : fail("%s", result->message);
    }
    bool broken = first_unwaived(&result->faults, play->allowed);
    if (!outputs_to_stdout(asked)) {
        summary_print(play, name, results());
    } else if (!is_dash(asked->json)) {
        summary_print(play, name, stderr);
    }
    bool saved = !asked->json || save_json(asked, play, name);
    for (size_t i = 0; i < CONVERSION_COUNT; i++) {
        saved = conversion_save(&play->conversions[i]) && saved;
    }
    return saved ? status_of_check(broken) : EXIT_BAD_INPUT;
}

static int replay(const request *asked) {
    playback play = {.device = asked->device,
                     .own_scene = asked->scene != NULL,
                     .in_scene = {.name = asked->scene},
                     .conversions = {[CONVERSION_SCN] = {.path = asked->scn},
                                     [CONVERSION_SEED] = {.path = asked->seed, .is_seed = true}}};
    int status = EXIT_BAD_INPUT;
    if (prepare(asked, &play)) {
        lines in;
        interrupt_catch();
        status = lines_open(&in, asked->file) && playback_run(&play, &in)
                     ? conclude(asked, &play, in.name)
                     : fail("%s", in.error);
        lines_close(&in);
    }
    for (size_t i = 0; i < CONVERSION_COUNT; i++) {
        conversion_close(&play.conversions[i]);
    }
    scenario_free(&play.scene);
    return status;
}

int replay_command(int argc, const char **argv) {
    request asked = {.argc = argc, .argv = argv};
    const struct poptOption table[] = {
        ENGINE_OPTION(&asked.engine),
        RULES_OPTION(&asked.rules),
        ALLOW_OPTION(&asked.allow),
        {"device", 0, POPT_ARG_STRING, &asked.device, 0,
         "only this device, such as event2 or its name (default: every touch device)", "DEVICE"},
        {"scene", 0, POPT_ARG_STRING, &asked.scene, 0,
         "run this scenario first, in place of the built-in handlers", "FILE"},
        {"json", 0, POPT_ARG_STRING, &asked.json, 0, "write the result as JSON", "FILE"},
        {"scn", 0, POPT_ARG_STRING, &asked.scn, 0, "write the scene and all touches as a scenario",
         "FILE"},
        {"fuzz-seed", 0, POPT_ARG_STRING, &asked.seed, 0,
         "write a short scenario for 'touchstone fuzz --seeds'", "FILE"},
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    int status = EXIT_BAD_INPUT;
    if (options_parse(&parsed, argc, argv, table, "[OPTION...] FILE", 1, 1)) {
        asked.file = parsed.operands[0];
        status = replay(&asked);
    }
    options_free(&parsed);
    options_free_list(asked.allow);
    char *strings[] = {asked.engine, asked.rules, asked.device, asked.scene,
                       asked.json,   asked.scn,   asked.seed};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        free(strings[i]);
    }
    return status;
}
