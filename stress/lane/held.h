/* The touches and hovers that a stream has begun and not yet ended. Zero is empty. */
#ifndef STRESS_HELD_H
#define STRESS_HELD_H

#include <touchstone/pointers.h>

typedef struct held_pointer {
    tch_contact contact; /* where it was first seen */
    uint64_t device;
    bool hovers;
} held_pointer;

typedef struct held {
    size_t count;
    held_pointer pointers[TCH_MAX_CONTACTS];
    tch_contact lifted[TCH_MAX_CONTACTS];
} held;

void held_follow(held *self, const tch_pointer_event *event);

/* An event that ends some of them, of which there must be one: touches by `phase`, or hovers. It
 * is valid until the next call, and has yet to be followed. */
tch_pointer_event held_lift(held *self, tch_phase phase);

#endif
