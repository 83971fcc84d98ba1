/* A snapshot's touches. Each begins again where it did, and is claimed by those who hold it now. */
#include "../dispatch/claims.h"
#include "../dispatch/watchers.h"
#include "../tree/reach.h"
#include "creations.h"
#include "rebuild.h"

/* Handlers that swallow before and after all others. No label has a name like these. */
#define FIRST "~first"
#define LAST "~last"

static void write_touch(capture *c, const tch_touch *touch, uint32_t action, tch_sample at) {
    tch_detail detail = {touch->pressure, touch->buttons, touch->kind};
    tch_pointer_event event = {action,
                               1,
                               &(tch_contact){touch->id, at.point.x, at.point.y},
                               is_blank_detail(detail) ? NULL : &detail,
                               touch->device,
                               at.time};
    WRITE_LINE(c, EVENT(&event));
}

static void write_start(capture *c, const tch_touch *touch, uint32_t action) {
    write_touch(c, touch, action, (tch_sample){touch->start, touch->start_time});
}

static void write_latest(capture *c, const tch_touch *touch, uint32_t action) {
    write_touch(c, touch, action, (tch_sample){touch->point, touch->time});
}

/* Bounds may have moved from under the finger. */
static void write_claimers_bounds(capture *c, const finger *held, bool lifted) {
    for (uint32_t at = 0; at < held->claim_count; at++) {
        handler *claimer = held->claims[at];
        tch_rect room;
        const tch_rect *bounds =
            is_good_claim(claimer)
                ? tchi_rect_of(*box_of(&c->dispatcher->scene, claimer->id), &room)
                : NULL;
        if (bounds) {
            tch_handle self = handle_of(claimer);
            bounds = lifted ? NULL : bounds;
            WRITE_LINE(c, HANDLER(bounds ? "rect" : "no-rect", self), RECT(NULL, bounds));
        }
    }
}

static void write_refusals(capture *c, const tch_touch *touch) {
    tch_dispatcher *d = c->dispatcher;
    for (uint32_t id = 0; (id = tchi_pool_next(handler_pool(&d->scene), id));) {
        handler *asked = handler_at(d, id);
        if (!(asked->hears & bit(touch->slot)) &&
            !has_flag(asked, HANDLER_GESTURE | HANDLER_STANDARD) &&
            is_within_reach(&d->scene, &asked->seat, box_of(&d->scene, id), touch->start)) {
            tch_handle self = handle_of(asked);
            WRITE_LINE(c, HANDLER("during", self), KEY("began answer no"));
        }
    }
}

static void write_holds(capture *c, const finger *held) {
    for (uint32_t at = 0; at < held->flip_count; at++) {
        const handler *claimer = find_handler(c->dispatcher, held->flips[at]);
        if (claimer) {
            const char *command = has_flag(claimer, HANDLER_HOLD) ? "drop-hold" : "take-hold";
            WRITE_LINE(c, HANDLER(command, held->flips[at]), INTEGER(NULL, held->touch.slot));
        }
    }
}

static void write_finger(capture *c, const finger *held) {
    const tch_touch *touch = &held->touch;
    bool swallowed = c->dispatcher->swallowed & bit(touch->slot);
    if (swallowed) {
        WRITE_LINE(c, KEY("targeted " LAST " swallow overlay"), INTEGER("priority", INT32_MAX));
    }
    write_claimers_bounds(c, held, true);
    write_start(c, touch, TCH_BEGAN);
    write_refusals(c, touch);
    write_claimers_bounds(c, held, false);
    if (swallowed) {
        WRITE_LINE(c, KEY("remove " LAST));
    }
    write_holds(c, held);
    write_latest(c, touch, TCH_MOVED);
}

/* A finger that nobody hears, which keeps a slot vacant while higher ones are filled. */
static tch_touch filler(const tch_dispatcher *d, uint32_t slot) {
    uint64_t time = d->fingers[highest_bit(d->down)].touch.start_time;
    return (tch_touch){.id = (uint64_t)INT32_MAX - slot, .time = time, .start_time = time};
}

static void write_hovers(capture *c) {
    const watchers *all = watchers_of(c->dispatcher);
    if (all && all->wanted) { /* shapes are asked about pointers once there has been a watcher */
        WRITE_LINE(c, KEY("targeted " FIRST));
        WRITE_LINE(c, KEY("watch " FIRST), WATCH_OPTIONS(all->wanted / HANDLER_WATCHES_HOVERS));
        WRITE_LINE(c, KEY("remove " FIRST));
    }
    for (uint64_t left = all ? all->hovering : 0; left; left &= left - 1) {
        const tch_touch *hover = &all->hovers[lowest_bit(left)];
        write_start(c, hover, TCH_HOVERED);
        write_latest(c, hover, TCH_HOVERED);
    }
}

void tchi_rebuild_touches(capture *c) {
    write_hovers(c);
    const tch_dispatcher *d = c->dispatcher;
    uint32_t slots = d->down ? highest_bit(d->down) + 1 : 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (d->down & bit(slot)) {
            write_finger(c, &d->fingers[slot]);
        } else {
            WRITE_LINE(c, KEY("targeted " FIRST " swallow overlay"),
                       INTEGER("priority", INT32_MIN));
            write_start(c, (const tch_touch[]){filler(d, slot)}, TCH_BEGAN);
            WRITE_LINE(c, KEY("remove " FIRST));
        }
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (!(d->down & bit(slot))) {
            write_latest(c, (const tch_touch[]){filler(d, slot)}, TCH_CANCELLED);
        }
    }
}
