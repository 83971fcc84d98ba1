#include "crowd.h"

#include "engine/engines.h"
#include "handler.h"
#include "scenery.h"
#include "source/source.h"

#include <math.h>
#include <stdlib.h>

enum { STANDARD_HANDLERS = 2 };

/* ---- Layout ---- */

/* Draw order decides only among equal priorities, so on nodes most are 0. */
static int32_t random_priority(crowd *self) {
    if (self->config.scenery && !rng_one_in(&self->random, 4)) {
        return 0;
    }
    uint32_t count = self->config.handlers;
    return (int32_t)rng_below(&self->random, count + 1) - (int32_t)(count / 2);
}

/* Tiles cover the screen. One in eight also covers its neighbours, and some let touches through. */
void crowd_plan(crowd *self) {
    uint32_t count = self->config.handlers;
    uint32_t tiles = count - (self->engine->add_standard && count >= 10 ? STANDARD_HANDLERS : 0);
    uint32_t rows = (uint32_t)ceil(sqrt((double)tiles * SOURCE_HEIGHT / SOURCE_WIDTH));
    uint32_t columns = (tiles + rows - 1) / rows;
    float width = (float)SOURCE_WIDTH / (float)columns;
    float height = (float)SOURCE_HEIGHT / (float)rows;
    self->count = count + (self->config.scenery ? SCENERY_HANDLERS : 0);
    self->handlers = memory_zeroed(self->count, sizeof(handler));
    for (uint32_t i = 0; i < count; i++) {
        change add = {OP_STANDARD, WITH_PRIORITY, i, random_priority(self), .rect = {0}};
        if (i < tiles) {
            uint32_t row = i / columns;
            float span = rng_one_in(&self->random, 8) ? 2 : 1;
            add.code = OP_TARGETED;
            add.rect = (tch_rect){(float)(i % columns) * width, (float)row * height, span * width,
                                  span * height};
            add.given |= WITH_RECT | (rng_one_in(&self->random, 8) ? 0 : WITH_SWALLOW);
            add.given |= rng_one_in(&self->random, 16) ? WITH_DECLINE : 0;
        }
        self->handlers[i] = (handler){.owner = self, .add = add, .age = ++self->newest};
    }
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
    uint64_t left = handlers[((const change *)a)->subject].age;
    uint64_t right = handlers[((const change *)b)->subject].age;
    return (left > right) - (left < right);
}

bool crowd_can_be_described(const crowd *self) {
    return !self->scenery || scenery_is_at_rest(self->scenery);
}

void crowd_describe(const crowd *self, change_list *out) {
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
    qsort_r(out->items + first, out->count - first, sizeof(change), oldest_first, self->handlers);
    if (self->scenery) {
        scenery_describe_layers(self, out);
    }
}

/* ---- What callbacks do ---- */

/* Changes that hit a touch in progress are the risky ones, but they also silence it. */
static handler *pick_victim(crowd *self, handler *caller) {
    switch (rng_below(&self->random, 32)) {
    case 0:
        return caller;
    case 1:
        return &self->handlers[self->claimers[rng_below(&self->random, self->slots_seen)]];
    default:
        return &self->handlers[rng_below(&self->random, self->config.handlers)];
    }
}

static void change_a_registration(crowd *self, handler *caller) {
    handler *victim = pick_victim(self, caller);
    if (victim->add.subject >= self->config.handlers) { /* the scenery's own stay as they are */
        victim = &self->handlers[rng_below(&self->random, self->config.handlers)];
    }
    change wanted = victim->add;
    wanted.code = change_is_targeted(&wanted) ? OP_TARGETED : OP_STANDARD;
    uint32_t roll = rng_below(&self->random, 16);
    if (roll < 5 && victim->age && change_is_targeted(&wanted) &&
        self->engine->features & TCH_ENGINE_BOUNDS) {
        wanted.code = OP_RECT;
        wanted.rect.x = rng_between(&self->random, 0, SOURCE_WIDTH) - wanted.rect.w / 2;
        wanted.rect.y = rng_between(&self->random, 0, SOURCE_HEIGHT) - wanted.rect.h / 2;
    } else if (roll < 10 && victim->age && self->engine->set_priority) {
        wanted.code = OP_PRIORITY;
        wanted.number = random_priority(self);
    } else if (victim->age) {
        crowd_change(self, &(change){.code = OP_REMOVE, .subject = wanted.subject});
        wanted.number = random_priority(self);
    }
    self->done.changes++;
    if (roll < 15) { /* otherwise it stays out for a while */
        crowd_change(self, &wanted);
    }
}

/* A scenario's hook fires in a handler's next callback, so only the first of a turn may act. */
static void act(crowd *self, handler *caller, tch_phase phase, uint32_t slot) {
    bool first = caller->turn != self->turn;
    caller->turn = self->turn;
    if (first && rng_below(&self->random, ALL_CALLBACKS) < self->config.changing) {
        change_a_registration(self, caller);
    }
    if (first && self->scenery) {
        scenery_act(self, caller, phase, slot);
    }
}

static inline void hear(handler *caller, entry_type type, tch_phase phase,
                        const tch_touch *const *touches, size_t count, bool claims) {
    crowd *self = caller->owner;
    journal_callback(&self->log, type, caller->add.subject, phase, touches, count);
    self->done.callbacks++;
    if (self->config.changing || self->scenery) {
        act(self, caller, phase, count ? touches[0]->slot : 0);
    }
    journal_mark(&self->log, ENTRY_LEAVE, claims);
}

static bool holds(tch_rect r, tch_point p) {
    return p.x >= r.x && p.x < r.x + r.w && p.y >= r.y && p.y < r.y + r.h;
}

static bool targeted_began(void *delegate, const tch_touch *touch) {
    handler *caller = delegate;
    crowd *self = caller->owner;
    if (!(self->engine->features & TCH_ENGINE_BOUNDS) && !holds(caller->add.rect, touch->point)) {
        journal_callback(&self->log, ENTRY_TARGETED, caller->add.subject, TCH_BEGAN, &touch, 1);
        journal_mark(&self->log, ENTRY_LEAVE, false);
        return false;
    }
    bool claims = !(caller->add.given & WITH_DECLINE);
    if (claims && touch->slot < TCH_MAX_TOUCHES) {
        self->claimers[touch->slot] = caller->add.subject;
        self->slots_seen = touch->slot < self->slots_seen ? self->slots_seen : touch->slot + 1;
    }
    hear(caller, ENTRY_TARGETED, TCH_BEGAN, &touch, 1, claims);
    return claims;
}

#define TARGETED_CALLBACK(name, phase) \
    static void name(void *delegate, const tch_touch *touch) { \
        hear(delegate, ENTRY_TARGETED, phase, &touch, 1, false); \
    }
#define STANDARD_CALLBACK(name, phase) \
    static void name(void *delegate, const tch_touch *const *touches, size_t count) { \
        hear(delegate, ENTRY_STANDARD, phase, touches, count, false); \
    }

TARGETED_CALLBACK(targeted_moved, TCH_MOVED)
TARGETED_CALLBACK(targeted_ended, TCH_ENDED)
TARGETED_CALLBACK(targeted_cancelled, TCH_CANCELLED)
STANDARD_CALLBACK(standard_began, TCH_BEGAN)
STANDARD_CALLBACK(standard_moved, TCH_MOVED)
STANDARD_CALLBACK(standard_ended, TCH_ENDED)
STANDARD_CALLBACK(standard_cancelled, TCH_CANCELLED)

static void released(void *delegate) {
    handler *caller = delegate;
    journal_mark(&caller->owner->log, ENTRY_RELEASE, caller->add.subject);
    journal_mark(&caller->owner->log, ENTRY_LEAVE, false);
}

/* ---- Calls on the engine ---- */

tch_targeted_desc handler_targeted_desc(const change *add) {
    return (tch_targeted_desc){.began = targeted_began,
                               .moved = targeted_moved,
                               .ended = targeted_ended,
                               .cancelled = targeted_cancelled,
                               .bounds = &add->rect,
                               .priority = add->number,
                               .swallow = add->given & WITH_SWALLOW};
}

tch_standard_desc handler_standard_desc(const change *add) {
    return (tch_standard_desc){.began = standard_began,
                               .moved = standard_moved,
                               .ended = standard_ended,
                               .cancelled = standard_cancelled,
                               .priority = add->number};
}

static tch_status add_handler(crowd *self, handler *target, const change *wanted) {
    const tch_engine *engine = self->engine;
    tch_release_fn release = engine->features & TCH_ENGINE_RELEASE ? released : NULL;
    if (wanted->code == OP_STANDARD) {
        tch_standard_desc desc = handler_standard_desc(wanted);
        desc.delegate = target;
        desc.release = release;
        return engine->add_standard(self->instance, &desc, &target->handle);
    }
    tch_targeted_desc desc = handler_targeted_desc(wanted);
    desc.delegate = target;
    desc.release = release;
    desc.bounds = engine->features & TCH_ENGINE_BOUNDS ? desc.bounds : NULL;
    return self->scenery
               ? tch_add_targeted_on(self->instance, &desc, scenery_route(self->scenery, wanted),
                                     &target->handle)
               : engine->add_targeted(self->instance, &desc, &target->handle);
}

static tch_status call_engine(crowd *self, handler *target, const change *wanted) {
    void *delegate = target;
    switch (wanted->code) {
    case OP_REMOVE:
        return self->engine->remove(self->instance, delegate);
    case OP_PRIORITY:
        return self->engine->set_priority(self->instance, delegate, target->handle, wanted->number);
    case OP_RECT:
        return self->engine->set_bounds(self->instance, &delegate, &target->handle, &wanted->rect,
                                        1);
    default:
        return add_handler(self, target, wanted);
    }
}

static void note_change(crowd *self, handler *target, const change *made) {
    if (made->code == OP_REMOVE) {
        target->age = 0;
    } else if (made->code == OP_RECT) {
        target->add.rect = made->rect;
    } else if (made->code != OP_PRIORITY || made->number != target->add.number) {
        target->add.number = made->number;
        target->age = ++self->newest;
    }
}

tch_status crowd_change(crowd *self, const change *wanted) {
    handler *target = &self->handlers[wanted->subject];
    journal_change(&self->log, wanted);
    bool staged = wanted->code >= OP_NODE;
    tch_status status = staged ? scenery_call(self, wanted) : call_engine(self, target, wanted);
    journal_mark(&self->log, ENTRY_RETURN, status);
    if (status == TCH_OK && !staged) {
        note_change(self, target, wanted);
    }
    return status;
}

void crowd_input(crowd *self, tch_phase phase, const tch_contact *contacts, size_t count,
                 uint64_t time) {
    self->turn++;
    if (self->scenery && scenery_tick(self)) {
        self->turn++;
    }
    journal_input(&self->log, phase, contacts, count, time);
    tch_status status = self->engine->input(self->instance, phase, contacts, count, time);
    journal_mark(&self->log, ENTRY_RETURN, status);
}

void crowd_cancel_all(crowd *self) {
    self->turn++;
    journal_mark(&self->log, ENTRY_CANCEL_ALL, 0);
    tch_status status = self->engine->cancel_all(self->instance);
    journal_mark(&self->log, ENTRY_RETURN, status);
}

void crowd_destroy_instance(crowd *self) {
    journal_mark(&self->log, ENTRY_DESTROY, 0);
    engine_destroy(self->engine, self->instance);
    journal_mark(&self->log, ENTRY_RETURN, TCH_OK);
}
