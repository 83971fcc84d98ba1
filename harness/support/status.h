/* How a command ends, and what it says on standard error meanwhile. */
#ifndef SUPPORT_STATUS_H
#define SUPPORT_STATUS_H

#include <stdbool.h>

enum { EXIT_WELL = 0, EXIT_FINDING = 1, EXIT_BAD_INPUT = 2 };

/* Prints "touchstone: MESSAGE" and returns EXIT_BAD_INPUT. */
int fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Rewrites one line, on a terminal only. */
void progress(const char *format, ...) __attribute__((format(printf, 1, 2)));
void progress_clear(void);

/* After this, the first Ctrl-C or SIGTERM only sets `interrupted`; a second ends the process. */
void interrupt_catch(void);
bool interrupted(void); /* any thread */

#endif
