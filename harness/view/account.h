/* An account of a run, for the page. It is the trace, with lines of its own that start with '#':
 *
 *     #step LINE COMMAND              a command starts
 *     #why FINGER X,Y                 the `why` lines that follow are this finger's
 *     #call COMMAND                   a call starts
 *     #finger ACTION FINGER X,Y TIME  an entry of that call's input, past the viewport
 *     #return STATUS                  the call ends
 *     #shape NAME yes|no              a shape's answer
 *     #leave yes|no                   a callback ends, and has claimed or not
 *     #fault LINE TEXT                a broken rule, or what else ended the run
 */
#ifndef VIEW_ACCOUNT_H
#define VIEW_ACCOUNT_H

#include "scenario/runner.h"

/* With `explains`, the engine is also asked why each finger lands where it does. The runner's
 * watch posts to the guard, under the name `file`. If the account grows too long for a page, or
 * cannot be written, this says so and exits. */
run_result account_write(const tch_engine *engine, const scenario *s, const char *file,
                         bool explains, FILE *out);

#endif
