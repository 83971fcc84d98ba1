#include "replay/tape.h"

#include <stdlib.h>

void tape_append(tape *kept, const recording_event *event) {
    *ARRAY_PUSH(kept->events) = *event;
    for (uint32_t i = 0; i < event->count; i++) {
        *ARRAY_PUSH(kept->contacts) = event->contacts[i];
    }
}

void tape_close(tape *kept) {
    const tch_contact *next = kept->contacts.items;
    for (size_t i = 0; i < kept->events.count; i++) {
        kept->events.items[i].contacts = next;
        next += kept->events.items[i].count;
    }
}

void tape_free(tape *kept) {
    free(kept->events.items);
    free(kept->contacts.items);
    *kept = (tape){0};
}
