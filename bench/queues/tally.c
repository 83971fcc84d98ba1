/* In a file of its own, so that no consumer inlines it. */
#include "queues/queues.h"

void tally_event(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                 uint64_t time) {
    tally *seen = context;
    uint64_t id_sum = 0;
    for (size_t i = 0; i < count; i++) {
        id_sum += contacts[i].id;
    }
    seen->id_sum += id_sum;
    seen->disorder |= (time ^ seen->events++) | (phase ^ TCH_MOVED);
}
