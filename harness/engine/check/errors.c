#include "engine/check/errors.h"

#include "support/memory.h"
#include "support/text.h"

#include <dlfcn.h>

#define SUMMARY "SUMMARY: "

FILE *errors_hold(void) {
    return dlsym(RTLD_DEFAULT, "__asan_init") ? tmpfile() : NULL;
}

/* UndefinedBehaviorSanitizer's first line says what its summary does not, so it is let through. */
static bool starts_report(const char *line) {
    return text_starts(line, "AddressSanitizer:") || text_starts(line, "==") ||
           text_starts(line, "    #0 ") || text_starts(line, SUMMARY);
}

char *errors_pass_on(FILE *held) {
    char *line = NULL, *summary = NULL;
    size_t capacity = 0;
    for (rewind(held); !summary && getline(&line, &capacity, held) > 0;) {
        if (text_starts(line, SUMMARY) && strstr(line, "Sanitizer: ")) {
            const char *words = line + strlen(SUMMARY);
            summary = memory_format("%.*s", (int)text_line_length(words), words);
        }
    }
    for (rewind(held); getline(&line, &capacity, held) > 0 && !(summary && starts_report(line));) {
        progress_clear();
        fputs(line, stderr);
    }
    free(line);
    fclose(held);
    return summary;
}
