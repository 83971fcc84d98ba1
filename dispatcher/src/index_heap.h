/* A binary heap of handler indices: it puts in order only as many as are taken from it. */
#ifndef TCH_INDEX_HEAP_H
#define TCH_INDEX_HEAP_H

#include "platform.h"

typedef bool (*before_fn)(const tch_dispatcher *d, uint32_t a, uint32_t b);

INLINE void index_heap_sink(const tch_dispatcher *d, before_fn before, uint32_t *items,
                            uint32_t count, uint32_t at) {
    uint32_t sinking = items[at];
    for (uint32_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && before(d, items[child + 1], items[child]);
        if (!before(d, items[child], sinking)) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = sinking;
}

INLINE void index_heap_make(const tch_dispatcher *d, before_fn before, uint32_t *items,
                            uint32_t count) {
    for (uint32_t at = count / 2; at-- > 0;) {
        index_heap_sink(d, before, items, count, at);
    }
}

INLINE uint32_t index_heap_take(const tch_dispatcher *d, before_fn before, uint32_t *items,
                                uint32_t *count) {
    uint32_t first = items[0];
    items[0] = items[--*count];
    index_heap_sink(d, before, items, *count, 0);
    return first;
}

#endif
