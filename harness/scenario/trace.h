/* The lines of a trace. Each function writes one. */
#ifndef SCENARIO_TRACE_H
#define SCENARIO_TRACE_H

#include "checker/checker.h"

#include <stdio.h>

void trace_touches(FILE *out, const char *name, handler_kind kind, tch_phase phase,
                   const tch_touch *const *touches, size_t count);

/* `hook` is one of HOOK_ENTER and its fellows; `sample` is x, y and z, or NULL. */
void trace_hook(FILE *out, const char *name, uint32_t hook, const float *sample);

/* `cause` may be NULL. */
void trace_why(FILE *out, const char *name, const char *verdict, const char *cause);

#endif
