#include "cli/commands.h"
#include "cli/result.h"
#include "cli/supervisor.h"
#include "support/memory.h"
#include "support/status.h"

#include <stdio.h>
#include <string.h>

static const struct command {
    const char *name;
    int (*run)(int argc, const char **argv);
    const char *summary;
} commands[] = {
    {"run", run_command, "run a scenario and print its callbacks"},
    {"stress", stress_command, "measure latency under a touch thread"},
    {"bench", bench_command, "time taps and other operations, or count their instructions"},
    {"fuzz", fuzz_command, "search for bugs, and shrink each to a few lines"},
    {"check-engine", check_engine_command, "list the rules that an engine keeps and breaks"},
    {"replay", replay_command, "check an engine against a touchscreen recording"},
    {"shrink", shrink_command, "cut a failing capture down to a few lines"},
    {"view", view_command, "turn a capture or a finding into a page to step through"},
    {"report", report_command, "turn result files into a page"},
    {"compare", compare_command, "fail if dispatch got slower"},
};

static void print_usage(FILE *out) {
    fputs("Usage: touchstone COMMAND [OPTION...]\n\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(out, "  %-13s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n'touchstone COMMAND --help' lists a command's options; --version names this build.\n"
          "Exit status: 0 all is well, 1 a finding, 2 bad input or no verdict.\n"
          "The manual is in share/doc/touchstone/docs, or in docs/ of a checkout.\n",
          out);
}

static int run_named(int argc, const char **argv) {
    if (strcmp(argv[0], "help") == 0 && argc > 1) {
        argv[0] = argv[1];
        argv[1] = "--help";
    }
    if (strcmp(argv[0], "help") == 0 || strcmp(argv[0], "--help") == 0 ||
        strcmp(argv[0], "-h") == 0) {
        print_usage(stdout);
        return results_flush(EXIT_WELL);
    }
    if (strcmp(argv[0], "--version") == 0) {
        printf("touchstone %s (%s)\n", build_version, build_commit);
        return results_flush(EXIT_WELL);
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[0], commands[i].name) == 0) {
            static char title[32];
            snprintf(title, sizeof title, "touchstone %s", commands[i].name);
            argv[0] = title;
            return supervise(commands[i].run, argc, argv);
        }
    }
    return fail("no command '%s' (see 'touchstone --help')", argv[0]);
}

int main(int argc, const char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    return run_named(argc - 1, argv + 1);
}
