/* One call that changes what an engine holds, small enough to log. */
#ifndef STRESS_CHANGE_H
#define STRESS_CHANGE_H

#include "checker/checker.h"
#include "scenario/op.h"

typedef struct change {
    op_code code;
    uint32_t given;   /* WITH_ bits, as in op */
    uint32_t subject; /* a handler's number */
    int32_t number;   /* a priority */
    tch_rect rect;
} change;

typedef char change_name[16];

/* What scenarios and messages call a handler. Returns `name`. */
const char *handler_name(uint32_t number, change_name name);

/* The same call for the checker, and for a scenario. The results point into the arguments. */
call change_as_call(const change *made, const tch_engine *engine);
op change_as_op(const change *made, change_name name);

#endif
