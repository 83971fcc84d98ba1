/* What the crowd and its scenery share. */
#ifndef STRESS_HANDLER_H
#define STRESS_HANDLER_H

#include "crowd.h"

typedef struct handler {
    crowd *owner;
    change add; /* the call that would register it as it is now */
    tch_handle handle;
    uint64_t age;  /* crowd.newest when it was last new; 0 while it is not registered */
    uint32_t turn; /* of its latest callback */
} handler;

/* With the logging callbacks, but no delegate and no release hook. They point into `add`. */
tch_targeted_desc handler_targeted_desc(const change *add);
tch_standard_desc handler_standard_desc(const change *add);

#endif
