/* Makes a failing scenario short and plain. It works on lines and words. */
#ifndef FUZZ_SHRINK_H
#define FUZZ_SHRINK_H

#include "session.h"

/* True if `candidate` is a scenario that still shows the fault. */
typedef bool (*shrink_test)(void *context, const sample *candidate);

/* Leaves one command a line, with single spaces and no comments. */
void shrink_tidy(sample *scenario);
size_t shrink_count_commands(const sample *scenario);

/* Ends when no step that it knows keeps the fault. */
void shrink(sample *scenario, shrink_test still_fails, void *context);

#endif
