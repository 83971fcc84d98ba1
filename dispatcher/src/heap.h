/* The user's allocator, with a count of what it has lent. */
#ifndef TCH_HEAP_H
#define TCH_HEAP_H

#include "platform.h"

/* Processors fetch lines in aligned pairs. */
enum { CACHE_LINE = 64, LINE_PAIR = 2 * CACHE_LINE };

typedef struct heap {
    tch_allocator allocator;
    size_t bytes;
} heap;

/* False if only one of the hooks is given. */
bool tch_heap_init(heap *memory, const tch_allocator *allocator);

/* NULL on failure. The memory is not cleared. */
void *tch_heap_allocate(heap *memory, size_t count, size_t size);
void tch_heap_free(heap *memory, void *block, size_t count, size_t size);

/* Returns a copy of `items` with room for at least `needed`, and updates *capacity. On failure it
 * returns NULL and `items` is as it was. */
void *tch_heap_grow(heap *memory, void *items, uint32_t *capacity, size_t needed, size_t size);

/* The first address in `block` that is a multiple of `alignment`, a power of two. */
INLINE void *align_up(void *block, size_t alignment) {
    return (char *)block + ((0 - (uintptr_t)block) & (alignment - 1));
}

#endif
