/* All that two builds are compared by: each callback, with everything that it was given, and the
 * command during which it came. protocol.h has the text's format. */
#ifndef FUZZ_TRANSCRIPT_H
#define FUZZ_TRANSCRIPT_H

#include "calls/journal.h"

#include <stdio.h>

/* Zero is an empty one that keeps only its digests. */
typedef struct transcript {
    FILE *text;
    uint32_t line;
    bool closed;
    uint64_t digest, unordered_digest;
} transcript;

/* `name` is a callback's. Give it no more once it is closed. */
void transcript_read(transcript *run, const journal_entry *entry, const char *name);

/* The engine could not run the present command. */
void transcript_refuse(transcript *run, const char *why);

#endif
