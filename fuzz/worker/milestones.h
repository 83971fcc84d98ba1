/* Counts what happens in a run, as coverage of its own. An engine's edges do not tell a handler
 * that was added in a callback from another, or the fifth cancel from the first, until a fault in
 * just that state has been met. */
#ifndef FUZZ_MILESTONES_H
#define FUZZ_MILESTONES_H

#include "calls/journal.h"

enum { MILESTONE_DEPTH_MAX = 8, MILESTONE_DELEGATES = 64 };

/* Zero is the start of a run. */
typedef struct milestones {
    uint32_t depth; /* of callbacks */
    entry_head callbacks[MILESTONE_DEPTH_MAX];
    uint64_t added_in_callback, changed; /* a bit for each of the first delegates */
    uint8_t lives[MILESTONE_DELEGATES];  /* their last three steps, as digits */
} milestones;

void milestones_register(void); /* once, with the coverage */
void milestones_read(milestones *run, const journal_entry *entry);

#endif
