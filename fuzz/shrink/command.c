/* touchstone shrink: the few lines of a long scenario that still fail as it does. */
#include "cli/commands.h"
#include "cli/engine_option.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/result.h"
#include "cli/rules_option.h"
#include "cli/sanitized.h"
#include "command/triage/shrink.h"
#include "shrink/failure.h"
#include "support/clock.h"
#include "support/text.h"

#define SIGNATURE "# Shrunk by touchstone"

typedef struct request {
    char *engine, *rules, *test, *out, *seconds;
    char **shows;
} request;

/* Written afresh, so that each `during` line is a command that can go by itself. */
static char *read_whole(const char *path) {
    lines in;
    scenario script = {0};
    char *text = NULL;
    if (lines_open(&in, path) && scenario_load(&script, &in)) {
        text_builder written;
        scenario_write(&script, text_begin(&written));
        text = text_end(&written);
    } else {
        fail("%s", in.error);
    }
    scenario_free(&script);
    lines_close(&in);
    return text;
}

static bool has_time(void *sought) {
    return clock_now_ns() < ((const failure *)sought)->deadline_ns;
}

static int shrink_text(failure *sought, const char *text, const char *out, double seconds) {
    sought->deadline_ns = clock_now_ns() + (uint64_t)(seconds * NS_PER_SECOND);
    interrupt_catch();
    char *shortest = shrink(text, (shrink_tests){failure_recurs, has_time, sought});
    bool was_cut_short = interrupted() || !has_time(sought);
    char *file = memory_format(SIGNATURE ": %s.\n%s", sought->description, shortest);
    bool saved = result_save_text(out, file, strlen(file));
    progress_clear();
    fprintf(stderr, "Shrank %zu commands to %zu in %zu trials%s.\n", shrink_count_commands(text),
            shrink_count_commands(shortest), sought->trials,
            was_cut_short ? ", and stopped before the end" : "");
    free(file);
    free(shortest);
    return saved ? EXIT_WELL : EXIT_BAD_INPUT;
}

static int shrink_file(const request *asked, const char *path) {
    const char *out = asked->out ? asked->out : "-";
    double seconds = 120;
    outputs_spare(path);
    outputs_spare_engine(asked->engine);
    if (asked->test && (asked->shows || asked->engine || asked->rules)) {
        return fail("--test runs your command alone, so it takes no --shows, --engine or --rules");
    }
    if (!options_number("--seconds", asked->seconds, 0.1, 1e6, &seconds) ||
        !rules_option_read(asked->rules) ||
        !output_claim_text(out, SIGNATURE, "a shrunk scenario") ||
        !sanitized_admit(asked->engine)) {
        return EXIT_BAD_INPUT;
    }
    char *text = read_whole(path);
    failure sought = {.engine = asked->engine, .shows = asked->shows, .test = asked->test};
    int status = text && failure_find(&sought, path, text)
                     ? shrink_text(&sought, text, out, seconds)
                     : EXIT_BAD_INPUT;
    failure_free(&sought);
    free(text);
    return status;
}

int shrink_command(int argc, const char **argv) {
    request asked = {0};
    const struct poptOption table[] = {
        ENGINE_OPTION(&asked.engine),
        RULES_OPTION(&asked.rules),
        {"shows", 0, POPT_ARG_ARGV, &asked.shows, 0,
         "the failure is that the trace has this text; repeat it for several, in order", "TEXT"},
        {"test", 0, POPT_ARG_STRING, &asked.test, 0,
         "the failure is that this shell command fails; it gets each candidate's path as $1",
         "COMMAND"},
        {"out", 'o', POPT_ARG_STRING, &asked.out, 0, "the result (default: standard output)",
         "FILE"},
        {"seconds", 0, POPT_ARG_STRING, &asked.seconds, 0, "stop after this long (120)", "N"},
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    int status = EXIT_BAD_INPUT;
    if (options_parse(&parsed, argc, argv, table, "FILE.scn [OPTION...]", 1, 1)) {
        status = shrink_file(&asked, parsed.operands[0]);
    }
    options_free(&parsed);
    options_free_list(asked.shows);
    char *strings[] = {asked.engine, asked.rules, asked.test, asked.out, asked.seconds};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        free(strings[i]);
    }
    return status;
}
