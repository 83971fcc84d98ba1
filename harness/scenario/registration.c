/* The ops that add, change and remove handlers.
 *
 * The library gets every call, stale handles and all, for the checker to judge its answer. Another
 * engine may trust its handles, so it gets only those of handlers that are registered. */
#include "scenario/running.h"

#include <math.h>

static bool is_registered(const actor *a, handler_kind kind) {
    return a->added_in[kind] == a->runner->era;
}

static bool may_use_handle(const actor *a, handler_kind kind) {
    return a->runner->library || is_registered(a, kind);
}

static tch_handle layer_handle(const actor *a) {
    return a->has_layer ? tch_layer_handler(a->runner->library, a->layer) : (tch_handle){0};
}

tch_handle handle_of(const actor *a, handler_kind kind) {
    return a->layer_kind == kind && layer_handle(a).bits ? layer_handle(a) : a->handles[kind];
}

static bool engine_has_bounds(const runner *r) {
    return r->engine->features & TCH_ENGINE_BOUNDS;
}

static bool is_finite(tch_rect r) {
    return isfinite(r.x) && isfinite(r.y) && isfinite(r.w) && isfinite(r.h);
}

bool describe_add(actor *a, const op *o, const tch_rect *bounds, call *add, tch_route *route) {
    uint32_t given = op_options(o);
    *add = (call){.type = CALL_ADD,
                  .delegate = a->number,
                  .kind = op_adds_targeted(o) ? KIND_TARGETED : KIND_STANDARD,
                  .priority = given & WITH_PRIORITY ? o->number : 0,
                  .phases = given & WITH_ONLY ? o->choice & ALL_PHASES : ALL_PHASES,
                  .swallow = given & WITH_SWALLOW,
                  .bounds = given & WITH_RECT ? bounds : NULL,
                  .intercept = given & WITH_INTERCEPT,
                  .hold = given & WITH_HOLD,
                  .overlay = given & WITH_OVERLAY};
    *route = (tch_route){.intercept = add->intercept, .hold = add->hold, .overlay = add->overlay};
    return !(given & WITH_NODE) || find_node(a->runner, o->node, &add->node, &route->node);
}

static tch_status send_add(actor *a, const call *add, bool declines, tch_route route,
                           tch_handle *handle) {
    runner *r = a->runner;
    bool routed = add->node || add->intercept || add->hold || add->overlay;
    tch_release_fn release = add->release ? on_release : NULL;
    if (add->kind == KIND_STANDARD) {
        tch_standard_desc desc = standard_desc(add);
        desc.delegate = actor_delegate(a);
        desc.release = release;
        return routed ? tch_add_standard_on(r->library, &desc, route, handle)
                      : r->engine->add_standard(r->self, &desc, handle);
    }
    tch_targeted_desc desc = targeted_desc(add, declines);
    desc.delegate = actor_delegate(a);
    desc.release = release;
    return routed ? tch_add_targeted_on(r->library, &desc, route, handle)
                  : r->engine->add_targeted(r->self, &desc, handle);
}

static void add(actor *a, const op *o) {
    runner *r = a->runner;
    tch_rect bounds = rect_of(o);
    tch_route route;
    call made;
    if (!describe_add(a, o, &bounds, &made, &route)) {
        return;
    }
    made.release = r->engine->features & TCH_ENGINE_RELEASE;
    bool tested_here = made.bounds && !engine_has_bounds(r);
    if (tested_here && !is_finite(bounds)) {
        return;
    }
    made.bounds = tested_here ? NULL : made.bounds;

    tch_handle handle = {0};
    call_begin(r, &made);
    bool accepted = call_end(r, send_add(a, &made, o->given & WITH_DECLINE, route, &handle));
    /* Another engine may ignore a duplicate without a word. */
    if (accepted && (r->library || !is_registered(a, made.kind))) {
        a->handles[made.kind] = handle;
        a->added_in[made.kind] = r->era;
        if (made.kind == KIND_TARGETED) {
            a->bounded = tested_here;
            a->bounds = bounds;
        }
    }
}

static void remove_delegate(actor *a) {
    runner *r = a->runner;
    actor before = *a;
    a->added_in[KIND_TARGETED] = a->added_in[KIND_STANDARD] = 0; /* a release hook may add again */
    call_begin(r, &(call){.type = CALL_REMOVE_DELEGATE, .delegate = a->number});
    if (!call_end(r, r->engine->remove(r->self, actor_delegate(a)))) {
        a->added_in[KIND_TARGETED] = before.added_in[KIND_TARGETED];
        a->added_in[KIND_STANDARD] = before.added_in[KIND_STANDARD];
    }
}

static void call_with_handle(actor *a, handler_kind kind, call made) {
    runner *r = a->runner;
    tch_handle handle = handle_of(a, kind);
    if (!may_use_handle(a, kind) || (r->library && !handle.bits)) {
        return;
    }
    made.delegate = a->number;
    made.kind = kind;
    call_begin(r, &made);
    switch (made.type) {
    case CALL_SET_PRIORITY:
        call_end(r, r->engine->set_priority(r->self, actor_delegate(a), handle, made.priority));
        break;
    case CALL_SET_BOUNDS:
        call_end(r, tch_set_bounds(r->library, handle, made.bounds));
        break;
    case CALL_REMOVE:
        call_end(r, tch_remove(r->library, handle));
        break;
    default:
        call_end(r, tch_cancel_handler(r->library, handle));
    }
}

static void call_with_each_handle(actor *a, call made) {
    call_with_handle(a, KIND_TARGETED, made);
    call_with_handle(a, KIND_STANDARD, made);
}

static void set_tested_bounds(actor *a, const op *o) {
    if (is_registered(a, KIND_TARGETED) && (o->code == OP_NO_RECT || is_finite(rect_of(o)))) {
        a->bounded = o->code == OP_RECT;
        a->bounds = rect_of(o);
    }
}

void bulk_add(actor *a, const op *rect) {
    runner *r = a->runner;
    if (!engine_has_bounds(r)) {
        set_tested_bounds(a, rect);
    } else if (may_use_handle(a, KIND_TARGETED)) {
        *ARRAY_PUSH(r->bulk.delegates) = actor_delegate(a);
        *ARRAY_PUSH(r->bulk.handles) = handle_of(a, KIND_TARGETED);
        *ARRAY_PUSH(r->bulk.bounds) = rect_of(rect);
        *ARRAY_PUSH(r->bulk.numbers) = a->number;
    }
}

void bulk_send(runner *r) {
    size_t count = r->bulk.numbers.count;
    if (count == 0) {
        return;
    }
    r->bulk.delegates.count = r->bulk.handles.count = 0;
    r->bulk.bounds.count = r->bulk.numbers.count = 0;
    r->failures_held++; /* the status would not say which entries had failed */
    tch_status status = r->engine->set_bounds(r->self, r->bulk.delegates.items,
                                              r->bulk.handles.items, r->bulk.bounds.items, count);
    r->failures_held--;
    if (r->checker) {
        checker_called_bounds_many(r->checker, r->bulk.numbers.items, r->bulk.bounds.items, count,
                                   status);
    }
}

static void set_bounds(actor *a, const op *o) {
    tch_rect bounds = rect_of(o);
    if (a->runner->library) {
        call made = {.type = CALL_SET_BOUNDS, .bounds = o->code == OP_RECT ? &bounds : NULL};
        call_with_each_handle(a, made);
    } else {
        bulk_add(a, o);
        bulk_send(a->runner);
    }
}

void perform_registration(runner *r, const op *o) {
    if (o->code == OP_REMOVE_ALL) {
        r->era++;
        call_begin(r, &(call){.type = CALL_REMOVE_ALL});
        r->engine->remove_all(r->self);
        call_end(r, TCH_OK);
        return;
    }
    actor *a = actor_named(r, o->name);
    if (op_adds(o)) {
        add(a, o);
    } else if (o->code == OP_REMOVE && (o->given & WITH_HANDLE)) {
        call_with_handle(a, o->choice, (call){.type = CALL_REMOVE});
    } else if (o->code == OP_REMOVE) {
        if (layer_handle(a).bits) {
            call_with_handle(a, a->layer_kind, (call){.type = CALL_REMOVE});
        }
        remove_delegate(a);
    } else if (o->code == OP_PRIORITY) {
        call_with_each_handle(a, (call){.type = CALL_SET_PRIORITY, .priority = o->number});
    } else if (o->code == OP_CANCEL) {
        call_with_each_handle(a, (call){.type = CALL_CANCEL_HANDLER});
    } else {
        set_bounds(a, o);
    }
}
