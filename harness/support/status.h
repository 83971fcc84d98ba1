/* How a command ends, and what it says on standard error meanwhile. */
#ifndef SUPPORT_STATUS_H
#define SUPPORT_STATUS_H

#include <stdbool.h>
#include <stdio.h>

enum { EXIT_WELL = 0, EXIT_FINDING = 1, EXIT_BAD_INPUT = 2 };

/* Prints "touchstone: MESSAGE", made printable, and returns EXIT_BAD_INPUT. */
int fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool has_failed(void); /* on this thread */

/* Where results go: the process's standard output, even while that is diverted. */
FILE *results(void);

/* Returns `status`, or says that the results could not be written and returns EXIT_BAD_INPUT. */
int results_flush(int status);

/* While diverted, whatever else is written to standard output reaches standard error. */
void results_divert_others(bool diverted);

/* Rewrites one line, on a terminal only. */
void progress(const char *format, ...) __attribute__((format(printf, 1, 2)));
void progress_clear(void);

/* After this, Ctrl-C or SIGTERM only sets `interrupted`. The guard ends the process at a second. */
void interrupt_catch(void);
bool interrupted(void); /* any thread */

/* The exit status of a check. One that was cut short is no pass; that is printed. */
int status_of_check(bool has_finding);

#endif
