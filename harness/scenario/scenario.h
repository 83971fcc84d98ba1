/* A whole scenario in memory, and its text form. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "calls/table.h"
#include "support/lines.h"
#include "support/memory.h"

#include <stdio.h>

/* Zero is empty. Any calls that the table allows make a scenario, provided that the last is no
 * prefix, that no command has over OP_MAX_PREFIXES and that none is OP_MAX_TOUCHES. The writer and
 * the runner only read it, so it may also be a view of calls that you own. */
typedef struct scenario {
    uint32_t max_touches; /* 0: the default */
    ARRAY(call) calls;
} scenario;

/* Appends copies, with their names and contacts. */
void scenario_append(scenario *s, const call *calls, size_t count);

/* For a scenario that scenario_append or scenario_read filled. Leaves it empty. */
void scenario_free(scenario *s);

/* Appends the rest of `in`. On bad input it returns false, with the cause in in->error. */
bool scenario_read(scenario *s, lines *in);

/* The same for a user's file, with any warning on standard error. */
bool scenario_load(scenario *s, lines *in);

/* Writes text that reads back as the same scenario, every float included. */
void scenario_write(const scenario *s, FILE *out);

/* Writes one command as a line, and returns its command_length. */
size_t command_write(const call *command, FILE *out);

#endif
