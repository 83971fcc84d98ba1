/* The rule `crossing`. Pointers take turns. A turn is planned as steps, up to each shape. */
#include "checker/exact/model.h"

#include <stdlib.h>

static bool is_current(crossed_watcher w) {
    return w.handler->registered && w.handler->registration == w.registration;
}

static bool is_among(const crossed_list *list, crossed_watcher w) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].handler == w.handler && list->items[i].registration == w.registration) {
            return true;
        }
    }
    return false;
}

static void plan_step(model *c, crossed_watcher to, unsigned hook) {
    *ARRAY_PUSH(c->crossing.steps) = (crossing_step){to, hook};
}

static uint32_t sought_by(const tch_touch *pointer) {
    return tch_is_hover(pointer) ? TCH_WATCH_HOVERS : TCH_WATCH_TOUCHES;
}

/* Searches on, into `spare`. False if it has stopped at a shape, whose answer it must wait for. */
static bool find_watchers(model *c, const tch_touch *pointer) {
    crossed_list *found = &c->crossing.spare;
    handler *asked = c->crossing.questioned;
    c->crossing.questioned = NULL;
    for (handler *h; found->count < TCH_MAX_CROSSED && (h = asked ? asked : next_under_point(c));
         asked = NULL) {
        bool watches = h->watches & sought_by(pointer);
        bool hides = h->swallow && (tch_is_hover(pointer) || !(h->watches & TCH_SEE_THROUGH));
        if (h->removed || !(watches || hides) || !is_reachable(c, h, pointer->point)) {
            continue;
        }
        crossed_watcher hit = {h, h->registration};
        if (h->has_shape && !asked) {
            plan_step(c, hit, STEP_QUESTION);
            c->crossing.questioned = h;
            c->shape_said_no = false;
            return false;
        }
        if (!(asked && c->shape_said_no) && is_on_shape(c, h, pointer->point)) {
            if (watches) {
                *ARRAY_PUSH(*found) = hit;
            }
            if (hides) {
                break;
            }
        }
    }
    return true;
}

static void plan_crossings(model *c, touch *t) {
    crossing_cause why = c->crossing.cause;
    crossed_list *before = &t->crossed, now = c->crossing.spare;
    for (size_t i = 0; i < before->count; i++) {
        if (!is_among(&now, before->items[i])) {
            plan_step(c, before->items[i], HOOK_LEFT);
        }
    }
    for (size_t i = 0; i < now.count; i++) {
        if (!is_among(before, now.items[i])) {
            plan_step(c, now.items[i], HOOK_ENTERED);
        } else if (why == ARRIVED) {
            plan_step(c, now.items[i], HOOK_INSIDE);
        }
    }
    for (size_t i = 0; why == LIFTED && i < now.count; i++) {
        plan_step(c, now.items[i], HOOK_DROPPED);
    }
    now.count = why == LIFTED ? 0 : now.count;
    c->crossing.spare = *before;
    *before = now;
}

static void plan_turn(model *c, touch *t) {
    crossing_pass *pass = &c->crossing;
    if (pass->cause == SWEPT) {
        for (size_t i = 0; i < t->crossed.count; i++) {
            plan_step(c, t->crossed.items[i], STEP_SWEEP);
        }
        return;
    }
    bool searches = pass->cause != VANISHED && (c->ever_watched & sought_by(&t->now));
    if (!pass->questioned) {
        pass->spare.count = 0;
        if (searches) {
            search_under_point(c, t->now.point);
        }
    }
    if (!searches || find_watchers(c, &t->now)) {
        plan_crossings(c, t);
    }
}

static bool take_turn(model *c) {
    crossing_pass *pass = &c->crossing;
    if (pass->questioned) {
        plan_turn(c, pass->turn);
        return true;
    }
    uint64_t *left = pass->touches ? &pass->touches : &pass->hovers;
    if (!*left) {
        return false;
    }
    pass->turn = &(pass->touches ? c->touches : c->hovers)[first_slot(*left)];
    *left &= *left - 1;
    pass->seen = pass->turn->now;
    if (pass->cause == RESTED || pass->cause == SWEPT) {
        pass->seen.previous = pass->seen.point;
    }
    pass->steps.count = pass->steps_done = 0;
    plan_turn(c, pass->turn);
    return true;
}

/* A sweep judges each watcher as its step comes. */
static bool leaves_in_sweep(model *c, crossed_watcher w) {
    crossed_watcher leaver = c->crossing.leaver;
    bool leaves = leaver.handler ? w.handler == leaver.handler && is_current(leaver)
                                 : hidden_by(w.handler) || blocked_by(c, w.handler);
    if (!leaves) {
        return false;
    }
    crossed_list *list = &c->crossing.turn->crossed;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->items[kept] = list->items[i];
        kept += list->items[i].handler != w.handler;
    }
    list->count = kept;
    return true;
}

bool crossing_expect(model *c) {
    crossing_pass *pass = &c->crossing;
    do {
        while (pass->steps_done < pass->steps.count) {
            crossing_step next = pass->steps.items[pass->steps_done++];
            if (is_current(next.to) && (next.hook != STEP_SWEEP || leaves_in_sweep(c, next.to))) {
                c->expected = (expectation){
                    .type = next.hook == STEP_QUESTION ? SHAPE_QUESTION : CROSSING_CALLBACK,
                    .cause = RULE_CROSSING,
                    .handler = next.to.handler,
                    .pointer = &pass->seen,
                    .hook = next.hook == STEP_SWEEP ? HOOK_LEFT : next.hook};
                return true;
            }
        }
    } while (take_turn(c));
    return false;
}

void crossing_start(model *c, crossing_cause why, uint64_t touches, uint64_t hovers) {
    if (c->ever_watched) {
        c->crossing.cause = why;
        c->crossing.touches = touches;
        c->crossing.hovers = hovers;
    }
}

void run_crossing_at_rest(model *c, const task *what) {
    c->crossing.leaver = (crossed_watcher){what->handler, what->generation};
    crossing_start(c, what->value, c->down, c->hovering);
}

unsigned watch_refusals(model *c, const call *made) {
    const handler *h = registered_handler(c, made->delegate, KIND_TARGETED);
    return refuse_if(!h, TCH_ERROR_NOT_FOUND) | refuse_if(!made->choice, TCH_ERROR_INVALID) |
           refuse_if(h && h->watches, TCH_ERROR_DUPLICATE);
}

void watch_apply(model *c, const call *made) {
    registered_handler(c, made->delegate, KIND_TARGETED)->watches = made->choice;
    c->ever_watched |= made->choice;
}

void crossings_free(model *c) {
    for (size_t i = 0; i < TCH_MAX_HOVERS; i++) {
        free(c->hovers[i].crossed.items);
    }
    free(c->crossing.steps.items);
    free(c->crossing.spare.items);
}
