/* What the engine calls. Each callback is traced, shown to the checker, and fires its hooks. */
#include "checker/index.h"
#include "scenario/running.h"
#include "scenario/trace.h"

#include <stdlib.h>

enum { MAX_DEPTH = 200 }; /* for engines that nest callbacks, and could overflow the stack */

bool fire_hooks(actor *a, uint32_t hook) {
    runner *r = a->runner;
    r->work++;
    r->result.callbacks += hook < HOOK_RELEASE;
    if (!a->hooks || !a->hooks[hook].ops.count) {
        return false;
    }
    scenario armed = a->hooks[hook];
    a->hooks[hook] = (scenario){0};
    if (++r->depth > MAX_DEPTH) {
        runner_stop(r, RUN_STOPPED, "the engine nested more than %d callbacks", MAX_DEPTH);
    }
    for (size_t i = 0; i < armed.ops.count; i += command_length(&armed.ops.items[i])) {
        perform(r, &armed.ops.items[i]);
    }
    r->depth--;
    scenario_free(&armed);
    return true;
}

void callback_end(runner *r, bool claimed) {
    if (r->checker) {
        checker_callback_return(r->checker, claimed);
    }
}

static bool hear(void *delegate, handler_kind kind, tch_phase phase,
                 const tch_touch *const *touches, size_t count, bool claims) {
    actor *a = actor_of(delegate);
    runner *r = a->runner;
    FILE *trace = runner_trace(r);
    if (trace) {
        trace_touches(trace, a->name, kind, phase, touches, count);
    }
    if (r->checker) {
        checker_callback(r->checker, a->number, kind, phase, touches, count);
    }
    if (fire_hooks(a, phase) && r->checker) {
        checker_callback_touches(r->checker, touches, count);
    }
    callback_end(r, claims);
    return claims;
}

/* For an engine without bounds, a point outside them is declined here, unseen by the trace. */
static bool offer(void *delegate, const tch_touch *touch, bool claims) {
    const actor *a = actor_of(delegate);
    runner *r = a->runner;
    if (!a->bounded || rect_holds(a->bounds, touch->point)) {
        return hear(delegate, KIND_TARGETED, TCH_BEGAN, &touch, 1, claims);
    }
    r->work++;
    if (r->checker) {
        checker_callback(r->checker, a->number, KIND_TARGETED, TCH_BEGAN, &touch, 1);
    }
    callback_end(r, false);
    return false;
}

static bool on_began_claim(void *delegate, const tch_touch *touch) {
    return offer(delegate, touch, true);
}

static bool on_began_decline(void *delegate, const tch_touch *touch) {
    return offer(delegate, touch, false);
}

static void on_moved(void *delegate, const tch_touch *touch) {
    hear(delegate, KIND_TARGETED, TCH_MOVED, &touch, 1, false);
}

static void on_ended(void *delegate, const tch_touch *touch) {
    hear(delegate, KIND_TARGETED, TCH_ENDED, &touch, 1, false);
}

static void on_cancelled(void *delegate, const tch_touch *touch) {
    hear(delegate, KIND_TARGETED, TCH_CANCELLED, &touch, 1, false);
}

static void on_all_began(void *delegate, const tch_touch *const *touches, size_t count) {
    hear(delegate, KIND_STANDARD, TCH_BEGAN, touches, count, false);
}

static void on_all_moved(void *delegate, const tch_touch *const *touches, size_t count) {
    hear(delegate, KIND_STANDARD, TCH_MOVED, touches, count, false);
}

static void on_all_ended(void *delegate, const tch_touch *const *touches, size_t count) {
    hear(delegate, KIND_STANDARD, TCH_ENDED, touches, count, false);
}

static void on_all_cancelled(void *delegate, const tch_touch *const *touches, size_t count) {
    hear(delegate, KIND_STANDARD, TCH_CANCELLED, touches, count, false);
}

void on_release(void *delegate) {
    actor *a = actor_of(delegate);
    if (a->runner->checker) {
        checker_release(a->runner->checker, a->number);
    }
    if (!a->has_layer) {
        free(a->block);
        a->block = NULL;
    }
    fire_hooks(a, HOOK_RELEASE);
    callback_end(a->runner, false);
}

static bool has(const call *add, tch_phase phase) {
    return add->phases >> phase & 1;
}

tch_targeted_desc targeted_desc(const call *add, bool declines) {
    return (tch_targeted_desc){.began = declines ? on_began_decline : on_began_claim,
                               .moved = has(add, TCH_MOVED) ? on_moved : NULL,
                               .ended = has(add, TCH_ENDED) ? on_ended : NULL,
                               .cancelled = has(add, TCH_CANCELLED) ? on_cancelled : NULL,
                               .bounds = add->bounds,
                               .priority = add->priority,
                               .swallow = add->swallow};
}

tch_standard_desc standard_desc(const call *add) {
    return (tch_standard_desc){.began = has(add, TCH_BEGAN) ? on_all_began : NULL,
                               .moved = has(add, TCH_MOVED) ? on_all_moved : NULL,
                               .ended = has(add, TCH_ENDED) ? on_all_ended : NULL,
                               .cancelled = has(add, TCH_CANCELLED) ? on_all_cancelled : NULL,
                               .priority = add->priority};
}
