/* The result of a run that is under way. From the start of the run its file says that the run did
 * not finish, so no ending, not even SIGKILL, leaves an earlier pass in its place. */
#ifndef CLI_PENDING_H
#define CLI_PENDING_H

#include "guard/guard.h"

/* Claims `path` (see outputs.h) for a result of `kind`, such as "stress", and puts the unfinished
 * result there, with the earlier one inside it. result_save ends that. Call it once the options and
 * other outputs are accepted, and before any input is read or plug-in loaded. A NULL `path` is no
 * result, and a second call names a copy. Prints why on failure. */
bool pending_begin(const char *path, const char *kind, int argc, const char **argv);

/* For the result of a crash or a hang. Of several plug-ins, any may be to blame, so all are named.
 */
void pending_note_engine(const char *name);
void pending_note_scenario(const char *path);
const char *pending_scenario(void); /* empty if none was noted */

/* The supervisor's part: before it starts the command, and after the engine has ended that. */
void pending_share(void);
bool pending_conclude(const guard_outcome *ending, int argc, const char **argv);

#endif
