#include "cli/allow_option.h"
#include "cli/commands.h"
#include "cli/engine_option.h"
#include "cli/options.h"
#include "cli/rules_option.h"
#include "cli/supervisor.h"
#include "guard/guard.h"
#include "scenario/runner.h"
#include "support/status.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_extent(const run_result *result) {
    fflush(results());
    fprintf(stderr, "Judged %" PRIu64 " commands and %" PRIu64 " callbacks: %s.\n",
            result->commands, result->callbacks,
            result->whole ? "the whole scenario" : "the rest was not run");
}

static void print_fault(const checker_fault *fault, const char *file, const char *waiver) {
    fprintf(results(), "%s:%" PRIu32 ": broken rule '%s'%s: %s", file, fault->line,
            rule_name(fault->broken), waiver, fault->message);
    if (fault->times > 1) {
        fprintf(results(), " (the first of %" PRIu64 " times)", fault->times);
    }
    fprintf(results(), "\nThe rule: %s\n", rule_promise(fault->broken));
}

static int conclude(const run_result *result, const lines *in, rule_set allowed) {
    const char *waiver = result->whole ? " (waived)" : " (waived; the run ends here)";
    for (size_t i = 0; i < result->faults.count; i++) {
        const checker_fault *fault = &result->faults.items[i];
        print_fault(fault, in->name, fault_is_waived(fault, allowed) ? waiver : "");
    }
    bool found = first_unwaived(&result->faults, allowed);
    int status = EXIT_WELL;
    if (result->outcome == RUN_BROKEN_RULE) {
        status = status_of_check(found);
    } else if (result->outcome == RUN_BAD_INPUT) {
        status = fail("%s", in->error);
    } else if (result->outcome != RUN_WELL) {
        status = fail("%s:%" PRIu32 ": %s", in->name, result->line, result->message);
    }
    return found ? EXIT_FINDING : status;
}

static int run_file(runner_config config, rule_set allowed, bool quiet, const char *path) {
    lines in;
    run_result result = {.outcome = RUN_BAD_INPUT};
    if (lines_open(&in, path)) {
        if (strcmp(path, "-") != 0) { /* there a caught Ctrl-C would wait for the next line */
            interrupt_catch();
        }
        config.trace = quiet ? NULL : supervisor_open_trace();
        guard_site site = {.name = in.name};
        config.watch = guard_command;
        config.watch_context = &site;
        result = run_lines(&config, &in);
        if (config.trace) {
            fclose(config.trace);
        }
    }
    int status = conclude(&result, &in, allowed);
    if (config.check && status == EXIT_WELL && result.commands == 0) {
        status = fail("%s: no verdict: the scenario has no commands", in.name);
    } else if (config.check && result.outcome != RUN_BAD_INPUT) {
        print_extent(&result);
    }
    lines_close(&in);
    return status;
}

int run_command(int argc, const char **argv) {
    char *engine_name = NULL;
    char *rules = NULL;
    char **allow = NULL;
    int check = 0;
    int quiet = 0;
    const struct poptOption table[] = {
        ENGINE_OPTION(&engine_name),
        {"check", 'c', POPT_ARG_NONE, &check, 0, "judge the run, and exit 1 if it breaks a rule",
         NULL},
        RULES_OPTION(&rules),
        ALLOW_OPTION(&allow),
        {"quiet", 'q', POPT_ARG_NONE, &quiet, 0, "print no trace", NULL},
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    rule_set allowed = 0;
    int status = EXIT_BAD_INPUT;
    if (options_parse(&parsed, argc, argv, table, "FILE.scn [OPTION...]", 1, 1) &&
        allow_option_read(allow, &allowed) && rules_option_read(rules)) {
        const tch_engine *engine = engine_option_open(engine_name);
        runner_config config = {
            .engine = engine, .warnings = stderr, .check = check || allow || rules};
        status = engine ? run_file(config, allowed, quiet, parsed.operands[0]) : EXIT_BAD_INPUT;
    }
    options_free(&parsed);
    options_free_list(allow);
    free(rules);
    free(engine_name);
    return status;
}
