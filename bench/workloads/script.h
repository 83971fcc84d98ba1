#ifndef BENCH_SCRIPT_H
#define BENCH_SCRIPT_H

#include "scenario/scenario.h"

/* How many events the scenario feeds from outside callbacks. Nested repeats can pass any integer.
 */
double script_events(const scenario *script);

#endif
