#include "worker/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

void *__real_memory_zeroed(size_t count, size_t size);
void __real_free(void *memory);
void *__real_reallocarray(void *memory, size_t count, size_t size);

/* Each power of two from 32 bytes to 64 KiB has a region, so an address tells a block's size. */
enum { LEAST_BITS = 5, SIZES = 12, REGION_BITS = 28 };

typedef struct region {
    void *spare; /* each holds the next */
    size_t used;
} region;

static char *start;
static region regions[SIZES];

void pool_open(void) {
    void *memory = mmap(NULL, (size_t)SIZES << REGION_BITS, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    start = memory == MAP_FAILED ? NULL : memory;
}

static size_t block_size(size_t index) {
    return (size_t)1 << (LEAST_BITS + index);
}

/* SIZES or more for memory that is not the pool's. */
static size_t region_of(const void *memory) {
    return start ? ((uintptr_t)memory - (uintptr_t)start) >> REGION_BITS : SIZES;
}

/* NULL if it is too large, or its region is full. */
static void *take(size_t count, size_t size) {
    size_t bytes = 0;
    if (!start || __builtin_mul_overflow(count, size, &bytes) || bytes > block_size(SIZES - 1)) {
        return NULL;
    }
    size_t index = (size_t)(64 - LEAST_BITS - __builtin_clzll(MAX(bytes, block_size(0)) - 1));
    region *from = &regions[index];
    void *block = from->spare;
    if (block) {
        from->spare = *(void **)block;
    } else if (from->used < 1U << REGION_BITS) {
        block = start + (index << REGION_BITS) + from->used;
        from->used += block_size(index);
    }
    return block;
}

/* In whole pieces, which a block has room for. That beats memset at these sizes, and `volatile`
 * keeps the compiler from calling it. */
static void *zeroed(void *block, size_t bytes) {
    typedef uint64_t piece __attribute__((vector_size(1 << LEAST_BITS), may_alias));
    for (size_t i = 0; i * sizeof(piece) < bytes; i++) {
        ((volatile piece *)block)[i] = (piece){0};
    }
    return block;
}

void *__wrap_memory_zeroed(size_t count, size_t size) {
    void *block = take(count, size);
    return block ? zeroed(block, count * size) : __real_memory_zeroed(count, size);
}

void __wrap_free(void *memory) {
    size_t index = region_of(memory);
    if (index < SIZES) {
        *(void **)memory = regions[index].spare;
        regions[index].spare = memory;
    } else if (memory) {
        __real_free(memory);
    }
}

void *__wrap_reallocarray(void *memory, size_t count, size_t size) {
    size_t index = region_of(memory);
    if (memory && index >= SIZES) {
        return __real_reallocarray(memory, count, size);
    }
    void *moved = take(count, size);
    moved = moved ? moved : __real_reallocarray(NULL, count, size);
    if (moved && memory) {
        memcpy(moved, memory, MIN(block_size(index), count * size));
        __wrap_free(memory);
    }
    return moved;
}
