#include "against/against.h"
#include "cli/commands.h"
#include "cli/errand.h"
#include "cli/outputs.h"
#include "cli/pending.h"
#include "cli/result.h"
#include "command/arguments.h"
#include "command/output.h"
#include "compare/publish.h"
#include "results/extent.h"
#include "support/directory.h"
#include "support/status.h"
#include "trace/output.h"

#include <inttypes.h>
#include <stdlib.h>

enum { NO_RESULT = -1 };

/* Read from the result, so that a report on it must agree. */
static bool fell_behind(json_object *json) {
    result_file file;
    bool is_behind = result_file_adopt(&file, "this run", json) && run_fell_behind(file.root);
    result_file_close(&file);
    return is_behind;
}

static int single_run(const arguments *parsed, FILE *text, json_object *json, int argc,
                      const char **argv) {
    const settings *run = parsed->runs.items;
    print_plan(run, text);
    load_result *result = load_run(run);
    if (!result) {
        return NO_RESULT;
    }
    print_load_result(run, result, text);
    load_result_to_json(run, result, json);
    bool well = load_result_is_well(result);
    if (fell_behind(json)) {
        fprintf(text, "\n%s fell behind: this load should drop no sample.\n", run->engine->name);
        well = false;
    }
    const char *doubt = result->counts.delivered == 0        ? "no input reached the engine"
                        : result->judged.done.callbacks == 0 ? "no handler heard any input"
                        : run->soak && !footprint_has_trend(&result->memory)
                            ? "the soak was too short to judge its memory"
                            : NULL;
    bool is_saved = !parsed->trace || trace_save(parsed->trace, result->traces.items,
                                                 result->traces.count, argc, argv);
    load_result_free(result);
    if (!is_saved) {
        return EXIT_BAD_INPUT;
    }
    return well && doubt ? fail("no verdict: %s", doubt) : status_of_check(!well);
}

static int sweep(const settings *runs, size_t count, FILE *text, json_object *json) {
    fprintf(text, "Sweep, profile %s, seed %" PRIu64 ": %" PRIu32 " fingers, for about %g s\n",
            runs->profile, runs->seed, runs->fingers, runs->seconds);
    fflush(text);
    sweep_cell *cells = memory_zeroed(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i].run = runs[i];
    }
    sweep_run(cells, count, runs->seconds);
    print_sweep(cells, count, text);
    sweep_to_json(cells, count, json);
    bool well = true, measured = false;
    for (size_t i = 0; i < count; i++) {
        well &= !cells[i].judged.violations.count && cells[i].judged.stuck == 0;
        measured |= cells[i].measured;
        sweep_cell_free(&cells[i]);
    }
    free(cells);
    if (well && !measured && !interrupted()) {
        return fail("no verdict: every size was skipped");
    }
    return status_of_check(!well);
}

static int paired_runs(const arguments *parsed, FILE *text, json_object *json, int argc,
                       const char **argv) {
    const settings *runs = parsed->runs.items;
    print_plan(runs, text);
    settings_to_json(runs, json);
    against_run(&(against_options){runs, parsed->tolerance_percent / 100,
                                   parsed->seconds_for_doubts, argc, argv},
                json);
    return comparison_publish_paired(json, runs->failure_directory, text);
}

static int run_parsed(arguments *parsed, int argc, const char **argv) {
    if (errand_is_running()) {
        return against_serve(parsed->runs.items, arguments_open_engine);
    }
    if (parsed->list_profiles) {
        for (const settings *profile = profiles; profile->profile; profile++) {
            fprintf(results(), "%-12s %s\n", profile->profile, profile->summary);
        }
        return EXIT_WELL;
    }
    const char *out = parsed->runs.items->failure_directory;
    const settings *runs = parsed->runs.items;
    const char *kind = parsed->is_paired ? "paired"
                       : parsed->sweep   ? "sweep"
                       : runs->soak      ? "soak"
                                         : "stress";
    outputs_spare(runs->recording);
    for (size_t i = 0; i < parsed->runs.count; i++) {
        outputs_spare_engine(runs[i].engine_argument);
    }
    if ((parsed->values[OPTION_OUT] && !directory_can_make(out)) ||
        (parsed->is_paired && !comparison_claim_page(out)) ||
        (parsed->trace && !trace_claim(parsed->trace)) ||
        !pending_begin(parsed->json, kind, argc, argv) || !arguments_open_engines(parsed)) {
        return EXIT_BAD_INPUT;
    }
    interrupt_catch();
    FILE *text = parsed->json && strcmp(parsed->json, "-") == 0 ? stderr : results();
    json_object *json = json_object_new_object();
    result_describe(json, kind, argc, argv);
    int status = parsed->sweep ? sweep(runs, parsed->runs.count, text, json)
                               : (parsed->is_paired ? paired_runs : single_run)(parsed, text, json,
                                                                                argc, argv);
    if (status == NO_RESULT || (parsed->json && !result_save(parsed->json, json))) {
        status = EXIT_BAD_INPUT;
    }
    json_object_put(json);
    return status;
}

int stress_command(int argc, const char **argv) {
    arguments parsed;
    int status =
        arguments_parse(&parsed, argc, argv) ? run_parsed(&parsed, argc, argv) : EXIT_BAD_INPUT;
    arguments_free(&parsed);
    return status;
}
