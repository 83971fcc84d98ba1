/* An allocator that counts what an engine takes. */
#ifndef ENGINE_METER_H
#define ENGINE_METER_H

#include <stdlib.h>
#include <touchstone/touchstone.h>

typedef struct meter {
    size_t allocations; /* ever */
    size_t bytes;       /* held now */
} meter;

static inline void *meter_allocate(void *context, size_t size) {
    meter *used = context;
    void *memory = malloc(size);
    used->allocations++;
    used->bytes += memory ? size : 0;
    return memory;
}

static inline void meter_deallocate(void *context, void *memory, size_t size) {
    ((meter *)context)->bytes -= memory ? size : 0;
    free(memory);
}

static inline tch_allocator meter_allocator(meter *used) {
    return (tch_allocator){meter_allocate, meter_deallocate, used};
}

#endif
