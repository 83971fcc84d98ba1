/* Finds each call's operands, sends it, and follows what exists in the engine. */
#include "calls/actor.h"

#include "engine/engines.h"

#include <stdlib.h>

static const tch_status nothing_sent = TCH_ERROR_NOT_FOUND;

static bool has(const executor *x, uint32_t feature) {
    return x->engine->features & feature;
}

static actor *actor_numbered(executor *x, uint32_t number) {
    while (x->actors.count <= number) {
        /* With free_delegates the engine is never given the actor's own block. */
        actor *a = (x->free_delegates ? memory_zeroed : memory_watched)(1, sizeof *a);
        *a = (actor){{a}, x, .number = (uint32_t)x->actors.count};
        *ARRAY_PUSH(x->actors) = a;
    }
    return x->actors.items[number];
}

static void *delegate_of(actor *a) {
    if (a->owner->free_delegates && !a->block) {
        a->block = memory_watched(1, sizeof *a->block);
        a->block->actor = a;
    }
    return a->block ? a->block : &a->lasting_block;
}

tch_node *node_handle(executor *x, uint32_t number) {
    while (x->nodes.count <= number) {
        *ARRAY_PUSH(x->nodes) = (tch_node){0};
    }
    return &x->nodes.items[number];
}

/* A node that has never existed has no handle, and a null one would mean the top level. */
bool may_name_node(executor *x, uint32_t number) {
    return !number || (has(x, TCH_ENGINE_STATUSES) ? node_handle(x, number)->bits
                                                   : forest_life(&x->tree, number));
}

static tch_status send_to(executor *x, const call *made, const operands *to) {
    x->has_pointers |= call_has_pointers(made) || made->code == OP_WATCH;
    journal_add_call(&x->log, made);
    tch_status status = op_table[made->code].send(to, made);
    journal_add_value(&x->log, ENTRY_RETURN, status);
    return status;
}

static tch_status send(executor *x, const call *made, operands to) {
    to.engine = x->engine;
    to.self = x->self;
    to.memory = &x->memory;
    return send_to(x, made, &to);
}

/* From a callback, some calls ask for later work whose failure no status would report. */
static tch_status send_without_failures(executor *x, const call *made, operands to) {
    bool in_callback = x->depth > 0;
    x->memory.failures_held += in_callback;
    tch_status status = send(x, made, to);
    x->memory.failures_held -= in_callback;
    return status;
}

/* ---- Handlers ---- */

static bool is_registered(const actor *a, handler_kind kind) {
    const registration *latest = &a->registered[kind];
    return latest->era == a->owner->era &&
           latest->node_life == forest_life(&a->owner->tree, latest->node);
}

static tch_handle layer_handle(const actor *a, handler_kind kind) {
    const executor *x = a->owner;
    bool may_have = a->has_layer && a->layer_kind == kind;
    return may_have ? x->engine->layer_handler(x->self, a->layer) : (tch_handle){0};
}

static tch_handle handle_of(const actor *a, handler_kind kind) {
    tch_handle of_layer = layer_handle(a, kind);
    return of_layer.bits ? of_layer : a->registered[kind].handle;
}

/* The contract does not say what one does. */
static bool may_get_duplicates(const executor *x) {
    return x->engine->remove &&
           (x->engine->rules == TCH_RULES_EXACT || has(x, TCH_ENGINE_STATUSES));
}

static tch_status add_handler(actor *a, call *add) {
    executor *x = a->owner;
    handler_kind kind = call_kind(add);
    bool tested_here = call_rect(add) && !has(x, TCH_ENGINE_BOUNDS);
    bool duplicate = is_registered(a, kind);
    if (!may_name_node(x, add->node_number) || (tested_here && !rect_is_finite(add->rect)) ||
        (duplicate && !may_get_duplicates(x))) {
        return nothing_sent;
    }
    add->given |= has(x, TCH_ENGINE_RELEASE) ? WITH_RELEASE : 0;
    tch_layer_desc desc = callbacks_describe(add, delegate_of(a));
    desc.route.node = *node_handle(x, add->node_number);
    desc.targeted.bounds = tested_here ? NULL : desc.targeted.bounds;
    tch_handle handle = {0};
    tch_status status = send(x, add, (operands){.handle = &handle, .desc = &desc});
    /* An engine may ignore a duplicate without a word. */
    if (status == TCH_OK && (!duplicate || has(x, TCH_ENGINE_STATUSES))) {
        a->registered[kind] = (registration){
            handle, x->era, forest_life(&x->tree, add->node_number), add->node_number, false};
        if (kind == KIND_TARGETED) {
            a->bounded = tested_here;
            a->bounds = add->rect;
            a->shape = add->shape;
        }
    }
    return status;
}

static tch_status add_gesture(actor *a, const call *add) {
    executor *x = a->owner;
    if (!may_name_node(x, add->node_number) || is_registered(a, KIND_GESTURE)) {
        return nothing_sent;
    }
    tch_gesture_desc desc = callbacks_describe_gesture(add, a);
    desc.node = *node_handle(x, add->node_number);
    tch_handle handle = {0};
    tch_status status = send(x, add, (operands){.handle = &handle, .recogniser = &desc});
    if (status == TCH_OK) {
        a->registered[KIND_GESTURE] = (registration){
            handle, x->era, forest_life(&x->tree, add->node_number), add->node_number, false};
        a->gesture_shape = add->shape;
    } else if (x->free_delegates) {
        free(desc.context);
    }
    return status;
}

static tch_status send_by_handle(actor *a, handler_kind kind, call *made) {
    tch_handle handle = handle_of(a, kind);
    if (has(a->owner, TCH_ENGINE_STATUSES) ? !handle.bits : !is_registered(a, kind)) {
        return nothing_sent;
    }
    if (made->code == OP_REMOVE && handle.bits == a->registered[kind].handle.bits) {
        a->registered[kind].era = 0;
    }
    made->choice = kind;
    return send(a->owner, made, (operands){.delegate = delegate_of(a), .handle = &handle});
}

/* Only an engine that gives statuses is asked twice, or for nothing. */
static tch_status watch(actor *a, const call *made) {
    tch_handle handle = handle_of(a, KIND_TARGETED);
    registration *own = &a->registered[KIND_TARGETED];
    bool is_valid = is_registered(a, KIND_TARGETED) && !own->watches && made->choice;
    if (has(a->owner, TCH_ENGINE_STATUSES) ? !handle.bits : !is_valid) {
        return nothing_sent;
    }
    own->watches = true;
    return send(a->owner, made, (operands){.handle = &handle, .crossed = callbacks_crossed});
}

static tch_status set_tested_bounds(actor *a, const call *made) {
    if (!is_registered(a, KIND_TARGETED) || (call_rect(made) && !rect_is_finite(made->rect))) {
        return nothing_sent;
    }
    a->bounded = call_rect(made);
    a->bounds = made->rect;
    return TCH_OK;
}

static tch_status change_handlers(actor *a, call *made) {
    if (made->code == OP_WATCH) {
        return watch(a, made);
    }
    bool of_bounds = made->code == OP_RECT || made->code == OP_NO_RECT;
    if (of_bounds && !has(a->owner, TCH_ENGINE_BOUNDS)) {
        return set_tested_bounds(a, made);
    }
    tch_status first = send_by_handle(a, KIND_TARGETED, made);
    tch_status of_gesture = send_by_handle(a, KIND_GESTURE, made);
    first = first == nothing_sent ? of_gesture : first;
    if (made->code == OP_STEAL || (of_bounds && !has(a->owner, TCH_ENGINE_STATUSES))) {
        return first;
    }
    tch_status second = send_by_handle(a, KIND_STANDARD, made);
    return first == nothing_sent ? second : first;
}

static tch_status remove_handlers(actor *a, call *made) {
    if (made->given & WITH_HANDLE) {
        return send_by_handle(a, made->choice, made);
    }
    call by_handle = *made;
    by_handle.given |= WITH_HANDLE;
    if (!a->owner->engine->remove) {
        return change_handlers(a, &by_handle);
    }
    if (layer_handle(a, a->layer_kind).bits) {
        send_by_handle(a, a->layer_kind, &by_handle);
    }
    send_by_handle(a, KIND_GESTURE, &by_handle);
    /* First, since a release hook may add again. */
    a->registered[KIND_TARGETED].era = a->registered[KIND_STANDARD].era = 0;
    return send(a->owner, made, (operands){.delegate = delegate_of(a)});
}

void executor_add_to_bulk(executor *x, const call *rect) {
    actor *a = actor_numbered(x, rect->delegate);
    if (!has(x, TCH_ENGINE_BOUNDS) || !x->engine->set_bounds || x->engine->traits ||
        a->registered[KIND_GESTURE].handle.bits) {
        executor_call(x, rect);
    } else if (has(x, TCH_ENGINE_STATUSES) || is_registered(a, KIND_TARGETED)) {
        *ARRAY_PUSH(x->bulk.delegates) = delegate_of(a);
        *ARRAY_PUSH(x->bulk.handles) = handle_of(a, KIND_TARGETED);
        *ARRAY_PUSH(x->bulk.bounds) = rect->rect;
        *ARRAY_PUSH(x->bulk.numbers) = a->number;
    }
}

void executor_send_bulk(executor *x) {
    size_t count = x->bulk.numbers.count;
    if (count == 0) {
        return;
    }
    x->bulk.delegates.count = x->bulk.handles.count = 0;
    x->bulk.bounds.count = x->bulk.numbers.count = 0;
    x->memory.failures_held++; /* the status would not say which entries had failed */
    tch_status status = x->engine->set_bounds(x->self, x->bulk.delegates.items,
                                              x->bulk.handles.items, x->bulk.bounds.items, count);
    x->memory.failures_held--;
    for (size_t i = 0; i < count; i++) {
        journal_add_call(&x->log, &(call){OP_RECT, WITH_BULK | (i + 1 < count ? WITH_MORE : 0),
                                          .rect = x->bulk.bounds.items[i],
                                          .delegate = x->bulk.numbers.items[i]});
        journal_add_value(&x->log, ENTRY_RETURN, status);
    }
}

/* ---- Nodes and layers ---- */

/* It may be refused, since the nodes of a layer are gone before its release hook says so. */
static tch_status move_node(executor *x, const call *made, operands to) {
    uint32_t old_parent = x->tree.nodes.items[made->node_number].parent;
    forest_place(&x->tree, made->node_number, made->parent_number);
    tch_status status = send(x, made, to);
    if (status == TCH_ERROR_NOT_FOUND && has(x, TCH_ENGINE_STATUSES)) {
        forest_place(&x->tree, made->node_number, old_parent);
    }
    return status;
}

/* The tree changes before the engine hears of it, since callbacks may run inside the call. */
static tch_status change_node(executor *x, const call *made) {
    uint32_t number = made->node_number;
    bool exists = forest_life(&x->tree, number);
    bool is_valid = exists != (made->code == OP_NODE) &&
                    forest_may_adopt(&x->tree, made->parent_number, number);
    if (!may_name_node(x, made->parent_number) || (made->code == OP_NODE && exists) ||
        (!is_valid && !has(x, TCH_ENGINE_STATUSES))) {
        return nothing_sent;
    }
    tch_node node = *node_handle(x, number);
    operands to = {.node = &node, .parent = *node_handle(x, made->parent_number)};
    if (made->code == OP_NODE) {
        tch_status status = send(x, made, to);
        if (status == TCH_OK && is_valid) {
            forest_place(&x->tree, number, made->parent_number);
            *node_handle(x, number) = node;
        }
        return status;
    }
    if (is_valid && made->code == OP_PARENT) {
        return move_node(x, made, to);
    }
    if (made->code == OP_REMOVE_NODE) {
        forest_destroy(&x->tree, number, NULL, NULL);
    }
    return send(x, made, to);
}

static tch_status create_layer(actor *a, const call *made) {
    executor *x = a->owner;
    const actor *parent = made->given & WITH_PARENT ? actor_numbered(x, made->parent_number) : NULL;
    if (a->has_layer || (parent && !parent->layer.bits) || !may_name_node(x, made->node_number) ||
        !may_name_node(x, made->owned_number)) {
        return nothing_sent;
    }
    tch_layer_desc desc = callbacks_describe(made, delegate_of(a));
    desc.parent = parent ? parent->layer : (tch_layer){0};
    desc.route.node = *node_handle(x, made->node_number);
    desc.node = *node_handle(x, made->owned_number);
    a->has_layer = true; /* its hooks may run before the call returns */
    a->layer_kind = call_kind(made);
    a->layer_shape = made->shape;
    a->layer_node = made->owned_number;
    a->layer_node_life = forest_life(&x->tree, a->layer_node);
    tch_status status =
        send_without_failures(x, made, (operands){.layer = &a->layer, .desc = &desc});
    a->has_layer &= status == TCH_OK;
    return status;
}

/* ---- Calls ---- */

/* A `swallow` goes once for each touch, with its slot as the number. */
static tch_status call_on_callback(executor *x, call *made) {
    const journal_entry *running = x->running;
    if (running && made->code == OP_HAND_ON && running->gesture) {
        return send(x, made, (operands){.gesture = running->gesture});
    }
    tch_status status = nothing_sent;
    for (size_t i = 0; running && made->code == OP_SWALLOW && i < running->head.count; i++) {
        int32_t slot = (int32_t)running->touches[i]->slot;
        if (slot < TCH_MAX_TOUCHES && (!(made->given & WITH_SLOT) || slot == made->number)) {
            made->number = slot;
            status = send(x, made, (operands){.touch = running->touches[i]});
        }
    }
    return status;
}

/* An engine without timers needs no telling. */
static tch_status pass_time(executor *x, call *wait) {
    if (call_lacks(x->engine, &(call){.code = OP_GESTURE})) {
        return nothing_sent;
    }
    wait->deadline = x->engine->next_deadline(x->self);
    return send(x, wait, (operands){0});
}

static tch_status call_other(executor *x, call *made) {
    op_subject subject = op_table[made->code].subject;
    made->given = call_options(made);
    switch (subject) {
    case ON_NEW_HANDLER:
        return add_handler(actor_numbered(x, made->delegate), made);
    case ON_DELEGATE:
        return remove_handlers(actor_numbered(x, made->delegate), made);
    case ON_HANDLERS:
        return change_handlers(actor_numbered(x, made->delegate), made);
    case ON_NODE:
        return change_node(x, made);
    case ON_POINT:
        return query_point(x, made);
    case ON_NEW_LAYER:
        return create_layer(actor_numbered(x, made->delegate), made);
    case ON_LAYER:
        return send(x, made, (operands){.layer = &actor_numbered(x, made->delegate)->layer});
    case ON_NEW_GESTURE:
        return add_gesture(actor_numbered(x, made->delegate), made);
    case ON_CALLBACK:
        return call_on_callback(x, made);
    case ON_INPUT:
    case ON_ENGINE:
        x->era += made->code == OP_REMOVE_ALL || made->code == OP_DESTROY;
        return made->code == OP_WAIT ? pass_time(x, made) : send(x, made, (operands){0});
    case ON_SCRIPT:
        break;
    }
    abort();
}

static tch_status call_fitted(executor *x, const call *wanted) {
    call made = *wanted;
    tch_contact room[TCH_MAX_CONTACTS];
    uint32_t limit = engine_touch_limit(x->engine, x->max_touches);
    bool is_left =
        call_is_input(&made) || made.code == OP_CANCEL_ALL
            ? (made.given & WITH_FITTED) || fit_input(x->engine, limit, x->fingers, &made, room)
            : fit_change(x->engine, &made);
    return is_left ? call_other(x, &made) : nothing_sent;
}

static tch_status call_with_traits(executor *x, const call *wanted) {
    bool feeds = call_is_input(wanted) || wanted->code == OP_WAIT ||
                 (wanted->code >= OP_DISPATCH && wanted->code <= OP_CANCEL);
    if (x->depth > 0 && feeds && (x->engine->traits & TCH_TRAIT_NO_NESTED_INPUT)) {
        *ARRAY_PUSH(x->postponed) = call_copy(wanted);
        return TCH_OK;
    }
    tch_status status = call_fitted(x, wanted);
    for (size_t i = 0; x->depth == 0 && i < x->postponed.count; i++) {
        call next = x->postponed.items[i];
        if (wanted->code != OP_DESTROY) {
            call_fitted(x, &next);
        }
        call_free(&next);
    }
    x->postponed.count = x->depth ? x->postponed.count : 0;
    return status;
}

tch_status executor_call(executor *x, const call *wanted) {
    if (x->engine->traits) {
        return call_with_traits(x, wanted);
    }
    if (wanted->code <= OP_CANCELLED) {
        return send_to(x, wanted, &x->for_input);
    }
    call made = *wanted;
    return call_other(x, &made);
}

bool executor_start(executor *x) {
    tch_config config = {.max_touches = x->max_touches};
    if (has(x, TCH_ENGINE_ALLOCATOR)) {
        config.allocator = meter_allocator(&x->memory);
    }
    x->era = 1;
    x->fingers = x->engine->traits ? memory_zeroed(1, sizeof *x->fingers) : NULL;
    x->self = x->engine->reset(&config);
    x->for_input = (operands){x->engine, .self = x->self};
    return x->self != NULL;
}

void executor_finish(executor *x) {
    if (x->self) {
        executor_call(x, &(call){.code = OP_DESTROY});
    }
    if (x->memory.bytes) {
        uint32_t bytes = x->memory.bytes < UINT32_MAX ? (uint32_t)x->memory.bytes : UINT32_MAX;
        journal_add_value(&x->log, ENTRY_LEAK, bytes);
    }
    for (size_t i = 0; i < x->actors.count; i++) {
        free(x->actors.items[i]->block);
        free(x->actors.items[i]);
    }
    void *arrays[] = {x->actors.items,         x->tree.nodes.items,   x->nodes.items,
                      x->bulk.delegates.items, x->bulk.handles.items, x->bulk.bounds.items,
                      x->bulk.numbers.items,   x->postponed.items,    x->fingers,
                      x->samples.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
}
