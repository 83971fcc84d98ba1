#include "heap.h"

#include <stdlib.h>

static void *libc_allocate(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void libc_deallocate(void *context, void *block, size_t size) {
    (void)context;
    (void)size;
    free(block);
}

bool tch_heap_init(heap *memory, const tch_allocator *allocator) {
    *memory = (heap){.allocator = {libc_allocate, libc_deallocate, NULL}};
    if (allocator->allocate) {
        memory->allocator = *allocator;
    }
    return !allocator->allocate == !allocator->deallocate;
}

void *tch_heap_allocate(heap *memory, size_t count, size_t size) {
    if (count > SIZE_MAX / size) {
        return NULL;
    }
    void *block = memory->allocator.allocate(memory->allocator.context, count * size);
    memory->bytes += block ? count * size : 0;
    return block;
}

void tch_heap_free(heap *memory, void *block, size_t count, size_t size) {
    if (block) {
        memory->bytes -= count * size;
        memory->allocator.deallocate(memory->allocator.context, block, count * size);
    }
}

void *tch_heap_grow(heap *memory, void *items, uint32_t *capacity, size_t needed, size_t size) {
    uint64_t room = (uint64_t)*capacity + *capacity / 2 + 4;
    room = room < needed ? needed : room;
    void *grown = room <= UINT32_MAX ? tch_heap_allocate(memory, (size_t)room, size) : NULL;
    if (!grown) {
        return NULL;
    }
    if (items) {
        memcpy(grown, items, *capacity * size);
    }
    tch_heap_free(memory, items, *capacity, size);
    *capacity = (uint32_t)room;
    return grown;
}
