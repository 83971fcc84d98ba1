#include "results/reproduce.h"
#include "cli/result.h"
#include "support/text.h"

#include <limits.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MARK "# Reproduce: "
#define END_OF_SCENARIO "END-OF-SCENARIO"

/* A result holds a path as it was typed, and may have moved since with the files beside it. */
static char *find_file(const result_file *file, const char *path) {
    char *found = realpath(path, NULL);
    char *beside = memory_format("%.*s%s", (int)(basename(file->path) - file->path), file->path,
                                 basename(path));
    found = found ? found : realpath(beside, NULL);
    free(beside);
    return found ? found : memory_format("%s", path);
}

/* Its bare name, if that finds it. */
static char *find_tool(void) {
    char *self = realpath("/proc/self/exe", NULL);
    char *folders = memory_format("%s", getenv("PATH") ? getenv("PATH") : "");
    for (char *rest = folders, *folder; self && (folder = strsep(&rest, ":"));) {
        char *candidate = memory_format("%s/touchstone", folder);
        char target[PATH_MAX];
        if (*folder == '/' && realpath(candidate, target) && strcmp(target, self) == 0) {
            free(self);
            self = NULL;
        }
        free(candidate);
    }
    free(folders);
    return self ? self : memory_format("touchstone");
}

/* The command that the run gave, with the scenario's file as its last word. Free it. */
static char *command_as_given(const fault *broken) {
    const char *marked = strstr(broken->scenario, MARK);
    if (!*broken->reproduce && marked) {
        marked += strlen(MARK);
        return memory_format("%.*s", (int)strcspn(marked, "\r\n"), marked);
    }
    const char *words[] = {"touchstone run --check --engine", broken->engine, broken->file};
    return *broken->reproduce ? memory_format("%s", broken->reproduce)
                              : result_command_line(COUNT_OF(words), words);
}

static char *make_absolute(const result_file *file, const char *const *words, int at) {
    bool is_engine = at > 0 && strcmp(words[at - 1], "--engine") == 0;
    if (is_engine && strcmp(words[at], "touchstone") != 0 && !engine_is_baseline(words[at])) {
        return find_file(file, words[at]);
    }
    return !is_engine && strcmp(words[at], "touchstone") == 0 ? find_tool()
                                                              : memory_format("%s", words[at]);
}

/* A result may come from anyone, so what is copied into a shell can only be our own `run`. */
static bool is_run_command(const char *const *words, int count) {
    int at = 0;
    while (at < count && text_starts(words[at], "TOUCHSTONE_") && strchr(words[at], '=')) {
        at++;
    }
    return at + 2 < count && strcmp(words[at], "touchstone") == 0 &&
           strcmp(words[at + 1], "run") == 0;
}

char *command_to_reproduce(const result_file *file, const fault *broken) {
    bool is_inline = *broken->scenario && !strstr(broken->scenario, END_OF_SCENARIO);
    char *given = command_as_given(broken);
    const char **words = NULL;
    int count = 0;
    char *command = NULL;
    if ((is_inline || *broken->file) && poptParseArgvString(given, &count, &words) == 0 &&
        is_run_command(words, count)) {
        char **mended = memory_zeroed((size_t)count + 1, sizeof *mended);
        mended[0] = memory_format("%s", "");
        for (int i = 0; i < count - 1; i++) {
            mended[1 + i] = make_absolute(file, words, i);
        }
        mended[count] = is_inline ? memory_format("-") : find_file(file, broken->file);
        char *line = result_command_line(count + 1, (const char **)mended);
        const char *ending =
            broken->scenario[0] && strchr(broken->scenario, '\0')[-1] == '\n' ? "" : "\n";
        command = is_inline ? memory_format("%s <<'" END_OF_SCENARIO "'\n%s%s" END_OF_SCENARIO "\n",
                                            line + 1, broken->scenario, ending)
                            : memory_format("%s\n", line + 1);
        for (int i = 0; i <= count; i++) {
            free(mended[i]);
        }
        free(mended);
        free(line);
    }
    free(words);
    free(given);
    return command;
}
