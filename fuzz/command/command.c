#include "cli/commands.h"
#include "cli/engine_option.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/pending.h"
#include "cli/result.h"
#include "cli/rules_option.h"
#include "cli/sanitized.h"
#include "command/findings/files.h"
#include "command/findings/folder.h"
#include "command/summary.h"
#include "support/clock.h"
#include "support/directory.h"
#include "support/threads.h"

#include <inttypes.h>

enum { SECONDS_MAX = 366 * 24 * 3600, JOBS_MAX = 128 };

#define LOG_SIGNATURE "INFO: "

typedef struct request {
    int argc;
    const char **argv;
    char *engine, *against, *rules, *known, *scene, *seeds, *out, *json;
    char *seconds, *executions, *timeout, *seed, *jobs;
    char **allow;
    int accepts, fails_fast;
} request;

typedef struct session {
    const request *asked;
    findings found;
    search_plan plan;
    search_result result;
    input_list scene;
    char *result_path, *log_path;
    bool is_pending; /* result_path says that the run is unfinished */
} session;

/* ---- Before the search ---- */

static bool read_options(const request *asked, search_plan *plan) {
    cpu_set_t cores = cores_allowed();
    double jobs = CPU_COUNT(&cores) < JOBS_MAX ? CPU_COUNT(&cores) : JOBS_MAX;
    double seed = 1 + rng_below(&(rng){clock_now_ns()}, INT32_MAX);
    double executions = 0;
    *plan = (search_plan){.checks = !asked->against || asked->rules,
                          .fails_fast = asked->fails_fast,
                          .seconds = asked->executions ? SECONDS_MAX : 20,
                          .timeout_seconds = 1};
    if (asked->out && strcmp(asked->out, "-") == 0) {
        return !fail("--out names a folder; for the result on standard output, use --json -");
    }
    if (asked->accepts && !asked->known) {
        return !fail("--accept needs --known, the folder that it adds to");
    }
    bool is_well = options_number("--seconds", asked->seconds, 0, SECONDS_MAX, &plan->seconds) &&
                   options_number("--timeout", asked->timeout, 0.1, 3600, &plan->timeout_seconds) &&
                   options_whole("--executions", asked->executions, 1, 1e15, &executions) &&
                   options_whole("--seed", asked->seed, 1, INT32_MAX, &seed) &&
                   options_whole("--jobs", asked->jobs, 1, JOBS_MAX, &jobs) &&
                   rules_option_read(asked->rules);
    plan->executions = (uint64_t)executions;
    plan->seed = (uint32_t)seed;
    plan->jobs = (uint32_t)jobs;
    return is_well;
}

static bool begin_result(session *self, const char *path) {
    return pending_begin(path, "fuzz", self->asked->argc, self->asked->argv);
}

static bool has_own_copy(const session *self) {
    return self->asked->json && !folder_is_same_file(self->asked->json, self->result_path);
}

/* A run that is refused leaves no new folder, and one that fails leaves no earlier pass. */
static bool claim_outputs(session *self) {
    const request *asked = self->asked;
    const char *directory = self->found.directory;
    outputs_spare_engine(asked->engine);
    outputs_spare_engine(asked->against);
    outputs_spare(asked->scene);
    outputs_spare(asked->seeds);
    if (asked->known && folder_overlaps(directory, asked->known)) {
        return !fail("--known and --out must be two folders, since a run rewrites what is in "
                     "%s and in its 'known'",
                     directory);
    }
    if (!directory_can_make(directory) || !folder_is_for(directory, self->found.engine, NULL)) {
        return false;
    }
    /* The copy may be meant to lie in that folder. */
    self->is_pending = asked->json || access(self->result_path, F_OK) == 0;
    return !self->is_pending ||
           (directory_make(directory) && begin_result(self, self->result_path) &&
            (!has_own_copy(self) || begin_result(self, asked->json)));
}

static bool read_inputs(session *self) {
    const request *asked = self->asked;
    if (asked->scene) {
        if (!inputs_read(asked->scene, INPUTS_SCENARIOS_ON_TOP, &self->scene)) {
            return false;
        }
        if (self->scene.count != 1 || strcmp(self->scene.items->path, asked->scene) != 0) {
            return !fail("%s: --scene names a scenario's file", asked->scene);
        }
        if (!input_is_scenario(self->plan.scene = self->scene.items)) {
            return false;
        }
        if (!self->plan.scene->text[0]) {
            return !fail("%s: the scene is empty", asked->scene);
        }
    }
    if (asked->seeds && !inputs_read(asked->seeds, INPUTS_ALL, &self->plan.seeds)) {
        return false;
    }
    /* Among many seeds, one with a bad line is only named. */
    for (size_t i = 0; i < self->plan.seeds.count; i++) {
        if (!input_is_scenario(&self->plan.seeds.items[i]) && self->plan.seeds.count == 1) {
            return false;
        }
    }
    return !asked->known || ((!asked->accepts || directory_make(asked->known)) &&
                             files_read_known(&self->found, asked->known));
}

/* NULL, after printing why, on failure. */
static FILE *open_folder(session *self) {
    if (!folder_is_for(self->found.directory, self->found.engine, self->result.engine.name) ||
        !directory_make(self->plan.corpus) || !directory_can_make(self->plan.corpus) ||
        !output_claim_text(self->log_path, LOG_SIGNATURE, "a log") ||
        (!self->is_pending && !begin_result(self, self->result_path))) {
        return NULL;
    }
    FILE *log = fopen(self->log_path, "we");
    if (!log) {
        fail("%s: %s", self->log_path, strerror(errno));
        return NULL;
    }
    setlinebuf(log);
    return log;
}

/* ---- The search ---- */

static void warn_if_blind(const char *engine, const engine_facts *facts) {
    if (engine && !facts->instrumented) {
        fprintf(stderr,
                "touchstone: %s is not instrumented, so the search cannot see its code, and memory "
                "errors may pass; rebuild it with " SANITIZED_ADVICE "\n",
                engine);
    }
}

static void announce(const session *self, FILE *out, const char *prefix) {
    const char *against = self->found.against;
    const search_plan *plan = &self->plan;
    fprintf(out, "%sFuzzing %s%s%s for ", prefix,
            against ? self->found.engine : self->result.engine.name, against ? " against " : "",
            against ? against : "");
    bool is_timed = !plan->executions || self->asked->seconds;
    if (plan->executions) {
        fprintf(out, "%" PRIu64 " executions%s", plan->executions, is_timed ? " or " : "");
    }
    if (is_timed) {
        fprintf(out, "%g s", plan->seconds);
    }
    fprintf(out, " with seed %" PRIu32 "\n", plan->seed);
    fflush(out);
}

static bool save_result(const session *self, const summary *run) {
    json_object *object = json_object_new_object();
    result_describe(object, "fuzz", self->asked->argc, self->asked->argv);
    fuzz_summary_to_json(run, object);
    bool saved = result_save(self->result_path, object);
    saved = (!has_own_copy(self) || result_save(self->asked->json, object)) && saved;
    json_object_put(object);
    return saved;
}

static int conclude(session *self, FILE *out) {
    summary run = {&self->plan, &self->result, &self->found, self->asked->known};
    progress_clear();
    if (self->asked->accepts) {
        files_accept(&self->found, self->asked->known);
    }
    fuzz_summary_print(&run, out);
    if (!save_result(self, &run) || self->found.unsaved) {
        return EXIT_BAD_INPUT;
    }
    if (findings_count(&self->found, STANDING_NEW)) {
        return EXIT_FINDING;
    }
    const char *doubt = fuzz_summary_doubt(&run);
    return doubt ? fail("no verdict: %s", doubt) : EXIT_WELL;
}

static int fuzz(session *self) {
    FILE *out = self->asked->json && strcmp(self->asked->json, "-") == 0 ? stderr : stdout;
    interrupt_catch();
    search *under_way = search_open(&self->plan, &self->found, &self->result);
    FILE *log = under_way ? open_folder(self) : NULL;
    if (log) {
        pending_note_engine(self->result.engine.name);
        warn_if_blind(self->found.engine, &self->result.engine);
        warn_if_blind(self->found.against, &self->result.against);
        announce(self, out, "");
        announce(self, log, LOG_SIGNATURE);
        search_run(under_way, log);
        fclose(log);
    }
    if (under_way) {
        search_close(under_way);
    }
    return log ? conclude(self, out) : EXIT_BAD_INPUT;
}

static int serve(const request *asked) {
    const char *engine = asked->engine ? asked->engine : "touchstone";
    char *own_folder = folder_default(engine, asked->against);
    const char *directory = asked->out && asked->out[0] ? asked->out : own_folder;
    session self = {asked,
                    {directory, engine, asked->against, asked->rules, asked->allow,
                     .spared = {&self.scene, &self.plan.seeds}},
                    .result_path = memory_format("%s/fuzz.json", directory),
                    .log_path = memory_format("%s/fuzz.log", directory)};
    char *corpus = memory_format("%s/corpus", directory);
    char *program = NULL;
    int status = EXIT_BAD_INPUT;
    if (findings_open(&self.found) && read_options(asked, &self.plan) && claim_outputs(&self) &&
        read_inputs(&self) && (program = sanitized_program(SANITIZED_TWIN))) {
        self.plan.program = program;
        self.plan.corpus = corpus;
        status = fuzz(&self);
    }
    findings_free(&self.found);
    inputs_free(&self.plan.seeds);
    inputs_free(&self.scene);
    void *owned[] = {own_folder,       corpus,        program,
                     self.result_path, self.log_path, self.result.timeline.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        free(owned[i]);
    }
    return status;
}

#define TEXT_OPTION(word, letter, field, label, help) \
    { (word), (letter), POPT_ARG_STRING, &asked.field, 0, (help), (label) }

int fuzz_command(int argc, const char **argv) {
    request asked = {.argc = argc, .argv = argv};
    const struct poptOption table[] = {
        ENGINE_OPTION(&asked.engine),
        TEXT_OPTION("against", 0, against, "OLD", "find what differs from this older build"),
        TEXT_OPTION("seconds", 's', seconds, "S",
                    "how long to search (default: 20); 0 only replays"),
        TEXT_OPTION("executions", 'n', executions, "N",
                    "search for N inputs instead; with --seed and --jobs 1, a run repeats exactly"),
        TEXT_OPTION("jobs", 'j', jobs, "N", "how many cores to use (default: all)"),
        RULES_OPTION(&asked.rules),
        {"allow", 0, POPT_ARG_ARGV, &asked.allow, 0,
         "waive a rule or a finding, or all of crash, leak or difference; may be repeated", "NAME"},
        TEXT_OPTION("known", 0, known, "DIR",
                    "replay the findings in DIR, and fail only on others"),
        {"accept", 0, POPT_ARG_NONE, &asked.accepts, 0, "add the new findings to --known", NULL},
        {"fail-fast", 0, POPT_ARG_NONE, &asked.fails_fast, 0, "stop at the first new finding",
         NULL},
        TEXT_OPTION("scene", 0, scene, "FILE", "run this scenario before each input"),
        TEXT_OPTION("seeds", 0, seeds, "DIR",
                    "also start from the scenarios in DIR, or from one file"),
        TEXT_OPTION("out", 'o', out, "DIR",
                    "where findings and the corpus are kept (default: fuzz-out/ENGINE)"),
        TEXT_OPTION("seed", 0, seed, "N", "the search's random seed"),
        TEXT_OPTION("timeout", 0, timeout, "S", "a call that takes longer is a hang (default: 1)"),
        TEXT_OPTION("json", 0, json, "FILE", "also save DIR/fuzz.json as FILE"),
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    int status = options_parse(&parsed, argc, argv, table, "[OPTION...]", 0, 0) ? serve(&asked)
                                                                                : EXIT_BAD_INPUT;
    options_free(&parsed);
    options_free_list(asked.allow);
    for (const struct poptOption *row = table; row->longName; row++) {
        if (row->argInfo == POPT_ARG_STRING) {
            free(*(char **)row->arg);
        }
    }
    return status;
}
