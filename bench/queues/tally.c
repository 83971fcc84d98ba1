/* In a file of its own, so that no consumer inlines it. */
#include "queues/queues.h"

void tally_event(void *sum, tch_phase phase, const tch_contact *contacts, size_t count,
                 uint64_t time) {
    (void)phase;
    uint64_t added = time + contacts[0].id;
    for (size_t i = 1; i < count; i++) {
        added += contacts[i].id;
    }
    *(uint64_t *)sum += added;
}
