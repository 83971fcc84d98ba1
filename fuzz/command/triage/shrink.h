/* Makes a failing scenario short and plain. It works on lines and words. The caller frees each
 * text. */
#ifndef FUZZ_SHRINK_H
#define FUZZ_SHRINK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct shrink_tests {
    bool (*still_fails)(void *context, const char *candidate); /* which is a scenario */
    bool (*has_time)(void *context);
    void *context;
} shrink_tests;

/* With one command a line, single spaces and no comments. */
char *shrink_tidy(const char *script);
size_t shrink_count_commands(const char *tidy);

/* Writes out the copies of each `repeat` that starts a line and makes from `fewest` to `most`. */
char *shrink_unrolled(const char *tidy, int32_t fewest, int32_t most);

/* Ends when no step that it knows keeps the fault, when time is up, or at Ctrl-C. */
char *shrink(const char *script, shrink_tests ask);

#endif
