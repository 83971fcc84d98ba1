/* Handlers with the same callbacks share one copy, which keeps a handler to one cache line. */
#ifndef TCH_CALLBACKS_H
#define TCH_CALLBACKS_H

#include "state.h"

/* Makes table->latest the set with these callbacks. False if memory ran out. */
bool tch_callbacks_select(callback_table *table, heap *memory, const any_fn given[4],
                          bool standard);
void tch_callbacks_discard(callback_table *table, heap *memory, callback_set *unused);
void tch_callbacks_free(callback_table *table, heap *memory);

INLINE bool callbacks_match(const callback_set *set, const any_fn given[4], bool standard) {
    return set->given[0] == given[0] && set->given[1] == given[1] && set->given[2] == given[2] &&
           set->given[3] == given[3] && set->standard == standard;
}

INLINE void callbacks_leave(callback_table *table, heap *memory, callback_set *set) {
    if (UNLIKELY(--set->users == 0)) {
        tch_callbacks_discard(table, memory, set);
    }
}

#endif
