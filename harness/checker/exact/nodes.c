/* The tree and the modal stack: the rules `tree`, `visible`, `clip`, `modal` and `sweep`. */
#include "checker/exact/gestures/gestures.h"
#include "checker/exact/model.h"

#include <stdlib.h>

node *node_numbered(const model *c, uint32_t number) {
    return number < c->nodes.count ? c->nodes.items[number] : NULL;
}

static bool is_under(const node *n, const node *ancestor) {
    while (n && n != ancestor) {
        n = n->placed.parent;
    }
    return n;
}

const node *hidden_by(const handler *h) {
    const node *n = h->node;
    while (n && n->visible) {
        n = n->placed.parent;
    }
    return n;
}

const node *blocked_by(const model *c, const handler *h) {
    const node *top = LIST_FIRST(&c->modals);
    return !top || h->overlay || is_under(h->node, top) ? NULL : top;
}

const node *clipped_by(const model *c, const handler *h, tch_point point) {
    node *n = h->node;
    while (n && (!n->clips || rect_holds(n->clip, spot_point(locate(c, n, point))))) {
        n = n->placed.parent;
    }
    return n;
}

bool is_reachable(const model *c, const handler *h, tch_point point) {
    return !blocked_by(c, h) &&
           (!h->node ||
            (!hidden_by(h) && !locate(c, h->node, point).collapsed && !clipped_by(c, h, point)));
}

static bool is_shut_out(const model *c, const handler *h, const void *unused) {
    (void)unused;
    return hidden_by(h) || blocked_by(c, h);
}

void run_sweep(model *c, const task *what) {
    c->sweep_waits &= !what->flag;
    task_plan(c, (task){.run = run_crossing_at_rest, .value = SWEPT});
    gesture_sweep_timers(c);
    model_event_start_for_victims(c, is_shut_out, NULL, what->cause);
}

/* The outermost call's own sweep does not wait, and so serves no other. */
static void ask_sweep(model *c, bool waits) {
    if (!c->sweep_waits && !c->destroyed && !c->overflowed) {
        c->sweep_waits = waits;
        task_ask(c, (task){.run = run_sweep, .cause = RULE_SWEEP, .flag = waits});
    }
}

static void apply_placement(model *c, const change *what) {
    what->node->drawn = what->node->placed;
    c->standard_order_stale = true;
    space_changed(c, what->node);
}

static void set_parent(node *n, node *parent) {
    if (n->placed.parent) {
        LIST_REMOVE(n, among_siblings);
    }
    n->placed.parent = parent;
    if (parent) {
        LIST_INSERT_HEAD(&parent->children, n, among_siblings);
    }
}

static void make_latest(model *c, node *n) {
    n->placed.stamp = ++c->stamps;
    *ARRAY_PUSH(c->changes) = (change){.apply = apply_placement, .node = n};
}

static void set_clip(node *n, const tch_rect *clip) {
    n->clips = clip;
    n->clip = clip ? *clip : (tch_rect){0};
}

static void create(model *c, const call *made) {
    while (c->nodes.count <= made->node_number) {
        *ARRAY_PUSH(c->nodes) = NULL;
    }
    node *n = c->nodes.items[made->node_number] = memory_zeroed(1, sizeof *n);
    n->number = made->node_number;
    n->serial = n->placed.stamp = ++c->stamps;
    n->placed.z = call_rank(made);
    n->visible = true;
    set_parent(n, node_numbered(c, made->parent_number));
    set_clip(n, call_rect(made));
    n->drawn = n->placed;
    n->space = n->placed.parent ? n->placed.parent->space : 0;
    if (call_transform(made)) {
        space_set(c, n, made);
    }
}

static void close_modal(node *n) {
    if (n->modal) {
        n->modal = false;
        LIST_REMOVE(n, among_modals);
    }
}

static void apply_free(model *c, const change *what) {
    (void)c;
    if (what->node->is_space) {
        LIST_REMOVE(what->node, among_spaces);
    }
    free(what->node);
}

/* The memory stays until the event ends, since the event's order was fixed with it. */
static void destroy(model *c, node *root) {
    set_parent(root, NULL);
    for (node *n = root; n;) {
        if (!LIST_EMPTY(&n->children)) {
            n = LIST_FIRST(&n->children);
            continue;
        }
        while (!LIST_EMPTY(&n->handlers)) {
            model_remove(c, LIST_FIRST(&n->handlers));
        }
        close_modal(n);
        n->destroyed = true;
        c->nodes.items[n->number] = NULL;
        *ARRAY_PUSH(c->changes) = (change){.apply = apply_free, .node = n};
        node *parent = n->placed.parent;
        set_parent(n, NULL);
        n = parent;
    }
}

void node_destroy(model *c, node *n) {
    destroy(c, n);
    ask_sweep(c, true);
}

void node_hide(model *c, node *n) {
    n->visible = false;
    ask_sweep(c, c->in_callback);
}

unsigned node_refusals(model *c, const call *made) {
    const node *n = node_numbered(c, made->node_number);
    const node *parent = node_numbered(c, made->parent_number);
    unsigned common =
        refuse_if(made->parent_number && !parent, TCH_ERROR_NOT_FOUND) |
        refuse_bad_rect(call_rect(made)) |
        refuse_if(call_transform(made) && !transform_is_finite(made->transform), TCH_ERROR_INVALID);
    if (made->code == OP_NODE) {
        return common | refuse_if(n, TCH_ERROR_DUPLICATE) | refuse_if(c->destroyed, TCH_ERROR_BUSY);
    }
    return common |
           refuse_if(!n || (made->code == OP_END_MODAL && !n->modal), TCH_ERROR_NOT_FOUND) |
           refuse_if(n && is_under(parent, n), TCH_ERROR_INVALID);
}

void node_apply(model *c, const call *made) {
    node *n = node_numbered(c, made->node_number);
    switch (made->code) {
    case OP_NODE:
        create(c, made);
        return;
    case OP_Z:
        if (n->placed.z != call_rank(made)) {
            n->placed.z = call_rank(made);
            make_latest(c, n);
        }
        return;
    case OP_RAISE:
        make_latest(c, n);
        return;
    case OP_CLIP:
        set_clip(n, call_rect(made));
        return;
    case OP_TRANSFORM:
        space_set(c, n, made);
        return;
    case OP_SHOW:
        n->visible = true;
        return;
    case OP_HIDE:
        node_hide(c, n);
        return;
    case OP_PARENT:
        if (n->placed.parent != node_numbered(c, made->parent_number)) {
            set_parent(n, node_numbered(c, made->parent_number));
            make_latest(c, n);
        }
        break;
    case OP_REMOVE_NODE:
        destroy(c, n);
        break;
    case OP_MODAL:
        close_modal(n);
        n->modal = true;
        LIST_INSERT_HEAD(&c->modals, n, among_modals);
        break;
    case OP_END_MODAL:
        close_modal(n);
        break;
    default:
        abort();
    }
    ask_sweep(c, c->in_callback);
}

void nodes_free(model *c) {
    for (size_t i = 0; i < c->nodes.count; i++) {
        free(c->nodes.items[i]);
    }
    free(c->nodes.items);
    free(c->sorted_nodes.items);
}
