#include "cli/commands.h"
#include "cli/engine_option.h"
#include "cli/options.h"
#include "cli/result.h"
#include "cli/sanitized.h"
#include "command/folder.h"
#include "command/summary.h"
#include "support/clock.h"
#include "support/directory.h"
#include "support/rng.h"
#include "support/status.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_MAX = 366 * 24 * 3600 };

typedef struct request {
    int argc;
    const char **argv;
    char *engine, *out, *seeds, *json;
    char **allow;
    double seconds, timeout;
    long long seed;
} request;

static bool allow_rules(char *const *names, findings *found) {
    for (; names && *names; names++) {
        rule allowed = rule_named(*names);
        if (allowed == RULE_COUNT) {
            fail("--allow: no rule is called '%s'; the rules are:", *names);
            for (int i = 0; i < RULE_COUNT; i++) {
                fprintf(stderr, "  %s\n", rule_name((rule)i));
            }
            return false;
        }
        found->allowed[allowed] = true;
    }
    return true;
}

static bool is_directory(const char *path, int rights) {
    char *inside = memory_format("%s/.", path);
    bool usable = access(inside, rights) == 0;
    if (!usable) {
        fail("%s: %s", path, strerror(errno));
    }
    free(inside);
    return usable;
}

static bool save_json(const request *asked, const summary *run) {
    json_object *object = json_object_new_object();
    result_describe(object, "fuzz", asked->argc, asked->argv);
    fuzz_summary_to_json(run, object);
    char *path = memory_format("%s/fuzz.json", run->found->directory);
    bool saved = result_save(path, object);
    saved = (!asked->json || result_save(asked->json, object)) && saved;
    free(path);
    json_object_put(object);
    return saved;
}

static int fuzz(const request *asked, const search_plan *plan, findings *found) {
    FILE *out = asked->json && strcmp(asked->json, "-") == 0 ? stderr : stdout;
    search_result result;
    summary run = {plan, &result, found, sanitized_has_coverage(found->engine)};
    if (!run.instrumented) {
        fprintf(stderr,
                "touchstone: %s is not instrumented, so the search cannot see its code, and memory "
                "errors may pass; rebuild it with " SANITIZED_ADVICE "\n",
                found->engine);
    }
    fprintf(out, "Fuzzing %s for %g s with seed %" PRIu32 "\n", found->referee->welcome.message,
            plan->seconds, plan->seed);
    interrupt_catch();
    findings_recheck(found, plan->corpus);
    int status = EXIT_BAD_INPUT;
    if (search_run(plan, found, &result)) {
        progress_clear();
        fuzz_summary_print(&run, out);
        if (save_json(asked, &run) && !found->unsaved) {
            status = findings_count(found) ? EXIT_FINDING : EXIT_WELL;
        }
    }
    free(result.timeline.items);
    return status;
}

/* "./" keeps a name that begins with a dash from being taken for one of libFuzzer's flags. */
static char *operand(const char *path, const char *suffix) {
    return memory_format("%s%s%s", path[0] == '-' ? "./" : "", path, suffix);
}

static int prepare_and_fuzz(const request *asked, findings *found) {
    search_plan plan = {.program = sanitized_program("fuzz_dispatch"),
                        .corpus = operand(found->directory, "/corpus"),
                        .seeds = asked->seeds ? operand(asked->seeds, "") : NULL,
                        .seconds = asked->seconds,
                        .seed = (uint32_t)asked->seed};
    int status = EXIT_BAD_INPUT;
    if (plan.program) {
        referee judging;
        found->referee = &judging;
        setenv(ENGINE_VARIABLE, found->engine, 1);
        if (referee_open(&judging) &&
            folder_is_for(found->directory, found->engine, judging.welcome.message) &&
            directory_make(plan.corpus) && is_directory(plan.corpus, W_OK) &&
            (!asked->json || result_can_save(asked->json))) {
            status = fuzz(asked, &plan, found);
        }
        referee_close(&judging);
        found->referee = NULL;
    }
    free(plan.program);
    free(plan.corpus);
    free(plan.seeds);
    return status;
}

static int serve(const request *asked) {
    if (asked->out && strcmp(asked->out, "-") == 0) {
        return fail("--out names a folder; for the result on standard output, use --json -");
    }
    findings found = {.engine = asked->engine ? asked->engine : "touchstone",
                      .timeout_seconds = asked->timeout};
    if (!options_in_range("--seconds", asked->seconds, 0.1, SECONDS_MAX) ||
        !options_in_range("--timeout", asked->timeout, 0.1, 3600) ||
        !options_in_range("--seed", (double)asked->seed, 1, INT32_MAX) ||
        !allow_rules(asked->allow, &found) || (asked->seeds && !is_directory(asked->seeds, R_OK))) {
        return EXIT_BAD_INPUT;
    }
    char *own_folder = folder_default(found.engine);
    found.directory = asked->out && asked->out[0] ? asked->out : own_folder;
    int status = prepare_and_fuzz(asked, &found);
    free(own_folder);
    findings_free(&found);
    return status;
}

int fuzz_command(int argc, const char **argv) {
    request asked = {argc, argv, .seconds = 20, .timeout = 1,
                     .seed = 1 + rng_below(&(rng){clock_now_ns()}, INT32_MAX)};
    const struct poptOption table[] = {
        ENGINE_OPTION(&asked.engine),
        {"seconds", 's', POPT_ARG_DOUBLE | POPT_ARGFLAG_SHOW_DEFAULT, &asked.seconds, 0,
         "how long to search", "S"},
        {"allow", 0, POPT_ARG_ARGV, &asked.allow, 0, "waive a rule; may be repeated", "RULE"},
        {"out", 'o', POPT_ARG_STRING, &asked.out, 0,
         "where findings and the corpus are kept (default: fuzz-out/ENGINE)", "DIR"},
        {"seeds", 0, POPT_ARG_STRING, &asked.seeds, 0, "also start from the scenarios in DIR",
         "DIR"},
        {"seed", 0, POPT_ARG_LONGLONG, &asked.seed, 0, "the search's random seed", "N"},
        {"timeout", 0, POPT_ARG_DOUBLE | POPT_ARGFLAG_SHOW_DEFAULT, &asked.timeout, 0,
         "a scenario that takes longer is a hang", "S"},
        {"json", 0, POPT_ARG_STRING, &asked.json, 0, "also save DIR/fuzz.json as FILE", "FILE"},
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    int status = options_parse(&parsed, argc, argv, table, "[OPTION...]", 0, 0) ? serve(&asked)
                                                                                : EXIT_BAD_INPUT;
    options_free(&parsed);
    for (char **name = asked.allow; name && *name; name++) {
        free(*name);
    }
    free(asked.allow);
    free(asked.engine);
    free(asked.out);
    free(asked.seeds);
    free(asked.json);
    return status;
}
