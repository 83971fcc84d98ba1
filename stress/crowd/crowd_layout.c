/* Where a crowd's handlers are, at first and now. */
#include "crowd/scenery.h"
#include "engine/engines.h"
#include "source/source.h"

#include <math.h>
#include <stdlib.h>

enum { STANDARD_HANDLERS = 2 };

/* Rows differ in length by one tile at most, and each fills the screen's width. */
static tch_rect tile_of(uint64_t nth, uint64_t tiles) {
    uint64_t rows =
        (uint64_t)ceil(sqrt((double)tiles * (double)SOURCE_HEIGHT / (double)SOURCE_WIDTH));
    uint64_t row = nth * rows / tiles;
    uint64_t first = (row * tiles + rows - 1) / rows, end = ((row + 1) * tiles + rows - 1) / rows;
    float width = (float)SOURCE_WIDTH / (float)(end - first);
    float height = (float)SOURCE_HEIGHT / (float)rows;
    return (tch_rect){(float)(nth - first) * width, (float)row * height, width, height};
}

/* Tiles cover the screen. One in eight also covers its neighbours, and some let touches through. */
void crowd_plan(crowd *self) {
    uint32_t count = self->config.handlers;
    uint32_t tiles =
        count - (engine_has_standard(self->engine.engine) && count >= 10 ? STANDARD_HANDLERS : 0);
    self->count = count + (self->config.scenery ? SCENERY_HANDLERS : 0);
    self->handlers = memory_zeroed(self->count, sizeof(handler));
    for (uint32_t i = 0; i < count; i++) {
        call add = {OP_STANDARD, WITH_PRIORITY, .number = random_priority(self), .delegate = i};
        if (i < tiles) {
            float span = rng_one_in(&self->random, 8) ? 2 : 1;
            add.code = OP_TARGETED;
            add.rect = tile_of(i, tiles);
            add.rect.w *= span;
            add.rect.h *= span;
            add.given |= WITH_RECT | (rng_one_in(&self->random, 8) ? 0 : WITH_SWALLOW);
            add.given |= rng_one_in(&self->random, 16) ? WITH_DECLINE : 0;
        }
        self->handlers[i] = (handler){.add = add, .age = ++self->newest};
    }
    self->engine.react = self->config.changing || self->config.scenery ? handler_react : NULL;
    self->engine.context = self;
    if (self->config.scenery) {
        scenery_plan(self);
    }
}

void crowd_free(crowd *self) {
    scenery_free(self->scenery);
    free(self->handlers);
}

static int oldest_first(const void *a, const void *b, void *context) {
    const handler *handlers = context;
    uint64_t left = handlers[((const call *)a)->delegate].age;
    uint64_t right = handlers[((const call *)b)->delegate].age;
    return (left > right) - (left < right);
}

bool crowd_can_be_described(const crowd *self) {
    const tch_engine *engine = self->engine.engine;
    bool has_timers =
        self->clock && engine->add_gesture && engine->next_deadline(self->engine.self) != TCH_NEVER;
    return !self->scenery || (scenery_is_at_rest(self->scenery) && !has_timers);
}

void crowd_describe(const crowd *self, call_list *out) {
    if (self->scenery) {
        scenery_describe_nodes(self, out);
    }
    size_t first = out->count;
    ARRAY_RESERVE(*out, first + self->count);
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->handlers[i].age) {
            out->items[out->count++] = self->handlers[i].add;
        }
    }
    qsort_r(out->items + first, out->count - first, sizeof(call), oldest_first, self->handlers);
    if (self->scenery) {
        call watch;
        for (size_t i = first, end = out->count; i < end; i++) {
            if (scenery_watch(self, &out->items[i], &watch)) {
                *ARRAY_PUSH(*out) = watch;
            }
        }
        scenery_describe_layers(self, out);
    }
}
