/* How much of its work a run judged, and whether that is enough for a pass. */
#ifndef REPORTS_EXTENT_H
#define REPORTS_EXTENT_H

#include "results/result_file.h"

/* Such as "judged 13 of 10,010 events", over the runs of `engine` in a stress, soak, sweep, fuzz or
 * replay result. Free it. */
char *extent_describe(result_file *file, const char *engine);

/* Why the lack of a fault in this result proves little, or NULL. A NULL `engine` is every engine.
 */
const char *extent_shortfall(result_file *file, const char *engine);

/* Whether a stress run dropped samples although its queue, as by default, holds a second of input.
 * With a shorter one, any stall must drop some. */
bool run_fell_behind(node run);

#endif
