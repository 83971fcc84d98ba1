/* What each step of a story costs the library, which is built to count its basic blocks. */
#ifndef WORK_METER_H
#define WORK_METER_H

#include "../stage/fixture.h"
#include "support/rng.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Opens the fixture, and names the story. */
__attribute__((format(printf, 1, 2))) void story_begin(const char *format, ...);
void story_end(void);

/* Prints the figures of all that has happened since the last step. */
void step_done(const char *name);

/* Forgets what has happened since the last step. */
void step_skipped(void);

void tell_crowd_stories(void);
void tell_layout_stories(void);
void tell_input_stories(void);

#endif
