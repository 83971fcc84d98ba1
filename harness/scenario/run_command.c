#include "cli/commands.h"
#include "cli/engine_option.h"
#include "cli/options.h"
#include "scenario/runner.h"
#include "support/status.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void buffer_trace(const runner_config *config) {
    static char buffer[1 << 16];
    bool built_in = config->engine == &engine_touchstone || config->engine == &engine_classic;
    /* A plug-in under suspicion may crash, and the trace up to there is the evidence. */
    bool by_line = isatty(STDOUT_FILENO) || (config->check && !built_in);
    setvbuf(stdout, buffer, by_line ? _IOLBF : _IOFBF, sizeof buffer);
}

static int conclude(const run_result *result, const lines *in) {
    if (result->outcome == RUN_BROKEN_RULE) {
        printf("%s:%" PRIu32 ": broken rule '%s': %s\nThe rule: %s\n", in->name, result->line,
               rule_name(result->broken), result->message, rule_promise(result->broken));
    }
    fflush(stdout); /* so that an error follows the trace; main reports a failure to write */
    switch (result->outcome) {
    case RUN_WELL:
        return EXIT_WELL;
    case RUN_BROKEN_RULE:
        return EXIT_FINDING;
    case RUN_BAD_INPUT:
        return fail("%s", in->error);
    default:
        fail("%s:%" PRIu32 ": %s", in->name, result->line, result->message);
        return interrupted() ? EXIT_WELL : EXIT_BAD_INPUT;
    }
}

static int run_file(const runner_config *config, const char *path) {
    lines in;
    run_result result = {.outcome = RUN_BAD_INPUT};
    if (lines_open(&in, path)) {
        if (strcmp(path, "-") != 0) { /* there a caught Ctrl-C would wait for the next line */
            interrupt_catch();
        }
        buffer_trace(config);
        result = run_lines(config, &in);
    }
    int status = conclude(&result, &in);
    lines_close(&in);
    return status;
}

int run_command(int argc, const char **argv) {
    char *engine_name = NULL;
    int check = 0;
    int quiet = 0;
    const struct poptOption table[] = {
        ENGINE_OPTION(&engine_name),
        {"check", 'c', POPT_ARG_NONE, &check, 0, "stop at the first broken rule, and exit 1", NULL},
        {"quiet", 'q', POPT_ARG_NONE, &quiet, 0, "print no trace", NULL},
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    int status = EXIT_BAD_INPUT;
    if (options_parse(&parsed, argc, argv, table, "FILE.scn [OPTION...]", 1, 1)) {
        runner_config config = {.engine = engine_option_open(engine_name),
                                .trace = quiet ? NULL : stdout,
                                .check = check};
        status = config.engine ? run_file(&config, parsed.operands[0]) : EXIT_BAD_INPUT;
    }
    options_free(&parsed);
    free(engine_name);
    return status;
}
