/* The ops of docs/routing.md, which the library alone can do. */
#include "checker/routing.h"
#include "scenario/running.h"
#include "scenario/trace.h"

#include <stdlib.h>

bool find_node(runner *r, const char *name, uint32_t *number, tch_node *node) {
    uint32_t index = names_number(&r->node_names, name);
    if (index == r->nodes.count) {
        *ARRAY_PUSH(r->nodes) = (tch_node){0};
    }
    *number = index + 1;
    *node = r->nodes.items[index];
    return node->bits != 0;
}

static void create_node(runner *r, call *made, tch_node parent) {
    tch_node *node = &r->nodes.items[made->node - 1];
    if (!tch_node_exists(r->library, *node)) {
        tch_node_desc desc = {.parent = parent, .z = made->z, .clip = made->bounds};
        made->enabled = true;
        call_begin(r, made);
        call_end(r, tch_node_create(r->library, &desc, node));
    }
}

static tch_status send(tch_dispatcher *library, const call *made, tch_node node, tch_node parent) {
    switch (made->type) {
    case CALL_NODE_DESTROY:
        return tch_node_destroy(library, node);
    case CALL_NODE_SET_PARENT:
        return tch_node_set_parent(library, node, parent);
    case CALL_NODE_SET_Z:
        return tch_node_set_z(library, node, made->z);
    case CALL_NODE_RAISE:
        return tch_node_raise(library, node);
    case CALL_NODE_SET_CLIP:
        return tch_node_set_clip(library, node, made->bounds);
    case CALL_NODE_SET_VISIBLE:
        return tch_node_set_visible(library, node, made->enabled);
    case CALL_MODAL_OPEN:
        return tch_modal_open(library, node);
    default:
        return tch_modal_close(library, node);
    }
}

static void change_node(runner *r, const op *o) {
    static const call_type types[OP_COUNT] = {
        [OP_NODE] = CALL_NODE_CREATE,       [OP_REMOVE_NODE] = CALL_NODE_DESTROY,
        [OP_PARENT] = CALL_NODE_SET_PARENT, [OP_Z] = CALL_NODE_SET_Z,
        [OP_RAISE] = CALL_NODE_RAISE,       [OP_CLIP] = CALL_NODE_SET_CLIP,
        [OP_HIDE] = CALL_NODE_SET_VISIBLE,  [OP_SHOW] = CALL_NODE_SET_VISIBLE,
        [OP_MODAL] = CALL_MODAL_OPEN,       [OP_END_MODAL] = CALL_MODAL_CLOSE};
    tch_rect clip = rect_of(o);
    call made = {.type = types[o->code],
                 .z = o->code == OP_Z || (o->given & WITH_Z) ? o->number : 0,
                 .bounds = o->given & WITH_RECT ? &clip : NULL,
                 .enabled = o->code == OP_SHOW};
    tch_node node = {0};
    tch_node parent = {0};
    find_node(r, o->node, &made.node, &node);
    if ((o->given & WITH_PARENT) && !find_node(r, o->parent, &made.parent, &parent)) {
        return;
    }
    if (o->code == OP_NODE) {
        create_node(r, &made, parent);
        return;
    }
    bool in_callback = r->depth > 0;
    r->failures_held += in_callback; /* no status tells of a sweep that could not wait */
    call_begin(r, &made);
    call_end(r, send(r->library, &made, node, parent));
    r->failures_held -= in_callback;
}

static void steal(runner *r, const op *o) {
    const actor *a = actor_named(r, o->name);
    call made = {.type = CALL_STEAL, .delegate = a->number, .slot = (uint32_t)o->number};
    call_begin(r, &made);
    call_end(r, tch_steal(r->library, handle_of(a, KIND_TARGETED), made.slot));
}

/* ---- why ---- */

/* Verdicts in a row mostly blame the same node, so `guess` is tried first. 0 if there is none. */
static uint32_t number_of_node(const runner *r, tch_node node, uint32_t guess) {
    for (size_t i = 0; i < r->nodes.count; i++) {
        size_t index = (guess + r->nodes.count - 1 + i) % r->nodes.count;
        if (r->nodes.items[index].bits == node.bits) {
            return (uint32_t)index + 1;
        }
    }
    return 0;
}

static const actor *owner_of(const tch_verdict *verdicts, size_t count, tch_handle handle) {
    for (size_t i = 0; i < count; i++) {
        if (verdicts[i].handle.bits == handle.bits) {
            return actor_of(verdicts[i].delegate);
        }
    }
    return NULL;
}

static void report(runner *r, tch_point point, const tch_verdict *verdicts, size_t count) {
    checker_verdict *numbered = memory_zeroed(count, sizeof *numbered);
    const actor *swallower = NULL;
    uint32_t node = 0;
    for (size_t i = 0; i < count; i++) {
        const tch_verdict *v = &verdicts[i];
        const actor *a = actor_of(v->delegate);
        const char *cause = NULL;
        numbered[i] = (checker_verdict){a->number, v->standard, v->reach, 0};
        if (v->node.bits) {
            numbered[i].cause = node = number_of_node(r, v->node, node);
            cause = node ? r->node_names.records.items[node - 1].text : "?";
        } else if (v->swallower.bits) {
            if (!swallower || handle_of(swallower, KIND_TARGETED).bits != v->swallower.bits) {
                swallower = owner_of(verdicts, i, v->swallower);
            }
            numbered[i].cause = swallower ? swallower->number : a->number;
            cause = swallower ? swallower->name : "?";
        }
        if (runner_trace(r)) {
            trace_why(runner_trace(r), a->name, tch_reach_string(v->reach), cause);
        }
    }
    if (r->checker) {
        checker_explained(r->checker, point, numbered, count);
    }
    free(numbered);
}

static void explain(runner *r, tch_point point) {
    tch_stats stats = tch_get_stats(r->library);
    size_t capacity = (size_t)stats.targeted + stats.standard;
    tch_verdict *verdicts = memory_zeroed(capacity, sizeof *verdicts);
    size_t count = 0;
    r->work += capacity;
    if (tch_explain(r->library, point, verdicts, capacity, &count) == TCH_OK) {
        report(r, point, verdicts, count < capacity ? count : capacity);
    }
    free(verdicts);
}

void perform_routing(runner *r, const op *o) {
    if (o->code == OP_WHY) {
        explain(r, (tch_point){o->reals[0], o->reals[1]});
    } else if (o->code == OP_STEAL) {
        steal(r, o);
    } else {
        change_node(r, o);
    }
}
