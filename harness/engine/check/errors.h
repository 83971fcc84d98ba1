/* Holds back what a trial writes to standard error, so that a sanitizer's report can be cut down to
 * its summary. */
#ifndef ENGINE_CHECK_ERRORS_H
#define ENGINE_CHECK_ERRORS_H

#include <stdio.h>

/* A file for the trial to write to. NULL if there is no sanitizer in this process. */
FILE *errors_hold(void);

/* Prints what came before any report, and closes the file. Returns the report's summary, for the
 * caller to free, or NULL. */
char *errors_pass_on(FILE *held);

#endif
