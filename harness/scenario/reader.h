/* Reads a scenario one command at a time. Memory grows only with the number of names. */
#ifndef SCENARIO_READER_H
#define SCENARIO_READER_H

#include "calls/table.h"
#include "support/lines.h"

#include <stdio.h>

typedef struct reader reader;

/* `in` stays yours, and must outlive the reader. */
reader *reader_create(lines *in);
void reader_destroy(reader *r); /* NULL is accepted */

/* Goes on with other lines, as if they followed those so far. They may not have `max-touches`. */
void reader_continue(reader *r, lines *in);

/* The next command, valid until the next call. NULL at the end, and on bad input, which sets
 * in->error. `max-touches` is not returned. */
const call *reader_next(reader *r);

/* 0 unless the file gave one. It is final once reader_touched says that a touch has been read. */
uint32_t reader_max_touches(const reader *r);
bool reader_touched(const reader *r);

/* Whether a `capture` line has been read. Each `during` line is returned as a brief `on`, before
 * the command that it follows. */
bool reader_is_capture(const reader *r);

/* At the end: says so if a capture was cut off in mid-line, since that line is left out. */
void reader_warn_of_cut(const reader *r, FILE *out);

#endif
