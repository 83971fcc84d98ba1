/* Cocos2d's original design: two sorted arrays, a flag, and waiting lists. Its faults are kept on
 * purpose, but it is memory-safe: walks go by index, and handlers live in a pool. */
#ifndef ENGINE_CLASSIC_CLASSIC_H
#define ENGINE_CLASSIC_CLASSIC_H

#include "engine/classic/fingers.h"

typedef enum handler_kind { KIND_TARGETED, KIND_STANDARD, KIND_UNUSED } handler_kind;

typedef struct handler {
    tch_rect bounds;
    union {
        struct {
            tch_claim_fn began;
            tch_touch_fn later[3]; /* by phase, from moved */
        };
        tch_touches_fn standard[4]; /* by phase */
        size_t next_unused;
    };
    void *delegate;
    handler_kind kind;
    bool bounded, swallow;
} handler;

/* What the scans read is kept in the arrays themselves, so that they follow no pointer. */
typedef struct entry {
    uint64_t claims; /* slots */
    void *delegate;
    int32_t priority;
    uint32_t handler; /* in the pool */
} entry;

typedef struct entries {
    entry *items;
    size_t count, capacity;
} entries;

typedef struct classic {
    entries sorted[2]; /* by kind */
    entries to_add, to_remove;
    bool locked, to_remove_all, disabled;
    unsigned depth;
    handler *pool;
    size_t pool_count, pool_capacity;
    size_t first_unused; /* plus one; 0 if none */
    tch_allocator allocator;
    uint32_t claim_count[TCH_MAX_TOUCHES]; /* by slot */
    fingers view;
} classic;

/* handlers.c */
void *classic_reset(const tch_config *config);
void classic_destroy(void *self);
tch_status classic_add_targeted(void *self, const tch_targeted_desc *desc, tch_handle *handle);
tch_status classic_add_standard(void *self, const tch_standard_desc *desc, tch_handle *handle);
tch_status classic_remove(void *self, void *delegate);
void classic_remove_all(void *self);
tch_status classic_set_priority(void *self, void *delegate, tch_handle handle, int32_t priority);
tch_status classic_set_bounds(void *self, void *const *delegates, const tch_handle *handles,
                              const tch_rect *bounds, size_t count);
void classic_apply_waiting(classic *engine);

static inline entry *entries_find(const entries *list, const void *delegate) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].delegate == delegate) {
            return &list->items[i];
        }
    }
    return NULL;
}

#endif
