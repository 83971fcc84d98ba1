/* The classic engine's registration. */
#include "engine/classic/classic.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(const tch_allocator *hooks, size_t size) {
    return hooks->allocate ? hooks->allocate(hooks->context, size) : malloc(size);
}

static void deallocate(const tch_allocator *hooks, void *memory, size_t size) {
    if (!hooks->deallocate) {
        free(memory);
    } else if (memory) {
        hooks->deallocate(hooks->context, memory, size);
    }
}

/* Returns the array with room for `needed` items, or NULL. */
static void *grow(classic *engine, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) {
        return items;
    }
    size_t larger = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *moved = allocate(&engine->allocator, larger * size);
    if (moved) {
        if (items) {
            memcpy(moved, items, *capacity * size);
        }
        deallocate(&engine->allocator, items, *capacity * size);
        *capacity = larger;
    }
    return moved;
}

static bool reserve(classic *engine, entries *list, size_t more) {
    entry *items = grow(engine, list->items, &list->capacity, list->count + more, sizeof *items);
    list->items = items ? items : list->items;
    return items;
}

static void erase(entries *list, entry *item) {
    list->count--;
    memmove(item, item + 1, (size_t)(list->items + list->count - item) * sizeof *item);
}

static bool pool_take(classic *engine, uint32_t *index) {
    if (engine->first_unused) {
        *index = (uint32_t)(engine->first_unused - 1);
        engine->first_unused = engine->pool[*index].next_unused;
        return true;
    }
    handler *pool =
        grow(engine, engine->pool, &engine->pool_capacity, engine->pool_count + 1, sizeof *pool);
    if (pool) {
        engine->pool = pool;
        *index = (uint32_t)engine->pool_count++;
    }
    return pool;
}

static void discard(classic *engine, const entry *item) {
    for (uint64_t claims = item->claims; claims; claims &= claims - 1) {
        engine->claim_count[lowest_slot(claims)]--;
    }
    engine->pool[item->handler].kind = KIND_UNUSED;
    engine->pool[item->handler].next_unused = engine->first_unused;
    engine->first_unused = (size_t)item->handler + 1;
}

static bool drop_first(classic *engine, entries *list, const void *delegate) {
    entry *item = entries_find(list, delegate);
    if (item) {
        discard(engine, item);
        erase(list, item);
    }
    return item;
}

static tch_status insert(classic *engine, entry item) {
    entries *list = &engine->sorted[engine->pool[item.handler].kind];
    size_t place = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].delegate == item.delegate) {
            discard(engine, &item);
            return TCH_ERROR_DUPLICATE;
        }
        place += list->items[i].priority < item.priority;
    }
    memmove(&list->items[place + 1], &list->items[place], (list->count++ - place) * sizeof item);
    list->items[place] = item;
    return TCH_OK;
}

/* A handle is only a hint: the handler's kind, and where in the pool to look first. */
static tch_handle make_handle(handler_kind kind, uint32_t index) {
    return (tch_handle){((uint64_t)kind + 1) << 32 | index};
}

static tch_status add(classic *engine, const handler *added, int32_t priority, tch_handle *handle) {
    entry item = {.delegate = added->delegate, .priority = priority};
    entry *removal = engine->locked ? entries_find(&engine->to_remove, item.delegate) : NULL;
    tch_status status = TCH_OK;
    if (removal) {
        erase(&engine->to_remove, removal);
    } else if (!reserve(engine, &engine->sorted[added->kind], engine->to_add.count + 1) ||
               (engine->locked && !reserve(engine, &engine->to_add, 1)) ||
               !pool_take(engine, &item.handler)) {
        return TCH_ERROR_NO_MEMORY;
    } else {
        engine->pool[item.handler] = *added;
        if (engine->locked) {
            engine->to_add.items[engine->to_add.count++] = item;
        } else {
            status = insert(engine, item);
        }
    }
    if (handle && status == TCH_OK) {
        *handle = make_handle(added->kind, item.handler);
    }
    return status;
}

static bool is_finite(tch_rect rect) {
    return isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.w) && isfinite(rect.h);
}

tch_status classic_add_targeted(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    handler added = {.bounds = desc->bounds ? *desc->bounds : (tch_rect){0},
                     .began = desc->began,
                     .later = {desc->moved, desc->ended, desc->cancelled},
                     .delegate = desc->delegate,
                     .kind = KIND_TARGETED,
                     .bounded = desc->bounds,
                     .swallow = desc->swallow};
    if (!added.began || !is_finite(added.bounds)) {
        return TCH_ERROR_INVALID;
    }
    return add(self, &added, desc->priority, handle);
}

tch_status classic_add_standard(void *self, const tch_standard_desc *desc, tch_handle *handle) {
    handler added = {.standard = {desc->began, desc->moved, desc->ended, desc->cancelled},
                     .delegate = desc->delegate,
                     .kind = KIND_STANDARD};
    return add(self, &added, desc->priority, handle);
}

tch_status classic_remove(void *self, void *delegate) {
    classic *engine = self;
    if (!engine->locked) {
        bool targeted = drop_first(engine, &engine->sorted[KIND_TARGETED], delegate);
        bool standard = drop_first(engine, &engine->sorted[KIND_STANDARD], delegate);
        return targeted || standard ? TCH_OK : TCH_ERROR_NOT_FOUND;
    }
    if (drop_first(engine, &engine->to_add, delegate)) {
        return TCH_OK;
    }
    if (!reserve(engine, &engine->to_remove, 1)) {
        return TCH_ERROR_NO_MEMORY;
    }
    engine->to_remove.items[engine->to_remove.count++] = (entry){.delegate = delegate};
    return TCH_OK;
}

void classic_remove_all(void *self) {
    classic *engine = self;
    engine->to_remove_all = engine->locked;
    if (!engine->locked) {
        engine->sorted[KIND_TARGETED].count = engine->sorted[KIND_STANDARD].count = 0;
        engine->pool_count = engine->first_unused = 0;
        memset(engine->claim_count, 0, sizeof engine->claim_count);
    }
}

void classic_apply_waiting(classic *engine) {
    for (size_t i = 0; i < engine->to_remove.count; i++) {
        classic_remove(engine, engine->to_remove.items[i].delegate);
    }
    for (size_t i = 0; i < engine->to_add.count; i++) {
        insert(engine, engine->to_add.items[i]);
    }
    engine->to_remove.count = engine->to_add.count = 0;
    if (engine->to_remove_all) {
        classic_remove_all(engine);
    }
}

/* The rest of the array is in order, so a stable sort moves only this entry. */
tch_status classic_set_priority(void *self, void *delegate, tch_handle handle, int32_t priority) {
    classic *engine = self;
    entries *list = &engine->sorted[handle.bits >= make_handle(KIND_STANDARD, 0).bits];
    entry *place = entries_find(list, delegate);
    if (!place) {
        return TCH_ERROR_NOT_FOUND;
    }
    entry item = *place;
    item.priority = priority;
    for (; place > list->items && place[-1].priority > priority; place--) {
        place[0] = place[-1];
    }
    for (; place + 1 < list->items + list->count && place[1].priority < priority; place++) {
        place[0] = place[1];
    }
    *place = item;
    return TCH_OK;
}

static tch_status set_bounds(classic *engine, const void *delegate, tch_handle handle,
                             tch_rect bounds) {
    uint32_t index = (uint32_t)handle.bits;
    if (index >= engine->pool_count || engine->pool[index].kind != KIND_TARGETED ||
        engine->pool[index].delegate != delegate) {
        const entry *item = entries_find(&engine->sorted[KIND_TARGETED], delegate);
        if (!item) {
            return TCH_ERROR_NOT_FOUND;
        }
        index = item->handler;
    }
    if (!is_finite(bounds)) {
        return TCH_ERROR_INVALID;
    }
    engine->pool[index].bounds = bounds;
    engine->pool[index].bounded = true;
    return TCH_OK;
}

tch_status classic_set_bounds(void *self, void *const *delegates, const tch_handle *handles,
                              const tch_rect *bounds, size_t count) {
    tch_status first_error = TCH_OK;
    for (size_t i = 0; i < count; i++) {
        tch_status status = set_bounds(self, delegates[i], handles[i], bounds[i]);
        first_error = first_error ? first_error : status;
    }
    return first_error;
}

void *classic_reset(const tch_config *config) {
    tch_config given = config ? *config : (tch_config){0};
    classic *engine =
        given.max_touches <= TCH_MAX_TOUCHES ? allocate(&given.allocator, sizeof *engine) : NULL;
    if (engine) {
        *engine = (classic){.allocator = given.allocator};
        fingers_init(&engine->view, given.max_touches);
    }
    return engine;
}

void classic_destroy(void *self) {
    classic *engine = self;
    tch_allocator hooks = engine->allocator;
    entries lists[] = {engine->sorted[0], engine->sorted[1], engine->to_add, engine->to_remove};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        deallocate(&hooks, lists[i].items, lists[i].capacity * sizeof(entry));
    }
    deallocate(&hooks, engine->pool, engine->pool_capacity * sizeof(handler));
    deallocate(&hooks, engine, sizeof *engine);
}
