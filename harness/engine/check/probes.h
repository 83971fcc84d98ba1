/* Short scenarios that each try one promise, with as few optional features as it allows. */
#ifndef ENGINE_CHECK_PROBES_H
#define ENGINE_CHECK_PROBES_H

#include "checker/checker.h"

typedef struct probe {
    rule tries;
    const char *title;
    const char *text;
} probe;

extern const probe probes[];
extern const size_t probe_count;

#endif
