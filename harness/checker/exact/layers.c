/* The rules `layer`, `accelerometer` and `scene-serial`. Plans are stacks, so each function here
 * plans its last step first. */
#include "checker/exact/layers.h"

#include <string.h>

enum { FREE_BATCHES = 64 }; /* after these, calls on new layers count as waiting */

static layer *layer_at(model *c, uint32_t number) {
    layer *l = delegate_at(c, number)->layer;
    return l && l->exists ? l : NULL;
}

static layer *parent_named(model *c, const call *made) {
    return made->given & WITH_PARENT ? layer_at(c, made->parent_number) : NULL;
}

static void run_hook(model *c, const task *what) {
    c->expected = (expectation){.type = LAYER_HOOK,
                                .cause = what->cause,
                                .delegate = what->layer->made.delegate,
                                .hook = what->value};
    memcpy(c->expected.sample, what->sample, sizeof what->sample);
}

/* ---- A layer's nodes ---- */

static uint64_t serial_of(const model *c, uint32_t number) {
    return number ? node_numbered(c, number)->serial : 0;
}

static node *node_if_same(const model *c, uint32_t number, uint64_t serial) {
    node *n = node_numbered(c, number);
    return n && n->serial == serial ? n : NULL;
}

static node *owned_node(const model *c, const layer *l) {
    return node_if_same(c, l->made.owned_number, l->owned_serial);
}

static void run_hide_at_exit(model *c, const task *what) {
    node *n = owned_node(c, what->layer);
    if (n) {
        n->visible = false;
        run_sweep(c, what);
    }
}

/* ---- Registration ---- */

static void layer_register(model *c, layer *l) {
    bool node_is_gone =
        l->made.node_number && !node_if_same(c, l->made.node_number, l->node_serial);
    l->handler = NULL;
    if (!node_is_gone) {
        l->handler = model_add(c, &l->made);
        l->registration = l->handler->registration;
    }
}

static void run_removal(model *c, const task *what) {
    if (what->handler->registered && what->handler->registration == what->generation) {
        model_remove(c, what->handler);
    }
}

static void plan_unregister(model *c, const layer *l) {
    if (l->handler) {
        task step = {.cause = RULE_LAYER, .handler = l->handler, .generation = l->registration};
        step.run = run_removal;
        task_plan(c, step);
        step.run = run_cancel_handler;
        task_plan(c, step);
        step.run = run_crossing_at_rest;
        step.value = SWEPT;
        task_plan(c, step);
    }
}

static void set_listening(model *c, layer *l, bool listening) {
    if (listening) {
        c->listener = l;
    } else if (c->listener == l) {
        c->listener = NULL;
    }
}

/* ---- Passes ---- */

static layer *next_in_tree(const layer *root, const layer *l) {
    if (!TAILQ_EMPTY(&l->children)) {
        return TAILQ_FIRST(&l->children);
    }
    while (l != root && !TAILQ_NEXT(l, among_siblings)) {
        l = l->parent;
    }
    return l == root ? NULL : TAILQ_NEXT(l, among_siblings);
}

static void visit(model *c, unsigned pass, layer *l, rule cause) {
    bool fits =
        pass == HOOK_EXIT ? l->state != OUT : l->state == (pass == HOOK_ENTER ? OUT : ENTERED);
    if (!fits) {
        return;
    }
    task_plan(c, (task){.run = run_hook, .cause = cause, .value = pass, .layer = l});
    if (pass == HOOK_ENTER) {
        l->state = ENTERED;
        if (owned_node(c, l)) {
            owned_node(c, l)->visible = true;
        }
        if (l->touch.on) {
            layer_register(c, l);
        }
    } else if (pass == HOOK_ENTER_FINISHED) {
        l->state = FINISHED;
        set_listening(c, l, l->accelerometer.on);
    } else {
        l->state = OUT;
        set_listening(c, l, false);
        task_plan(c, (task){.run = run_hide_at_exit, .cause = RULE_LAYER, .layer = l});
        plan_unregister(c, l);
    }
}

/* The next layer is found only now, so that those created by the last one's hook are included. */
static void run_pass(model *c, const task *what) {
    task rest = *what;
    rest.last_visited =
        what->last_visited ? next_in_tree(what->layer, what->last_visited) : what->layer;
    if (rest.last_visited) {
        task_plan(c, rest);
        visit(c, what->value, rest.last_visited,
              rest.last_visited == what->layer ? what->cause : RULE_LAYER);
    }
}

void plan_pass(model *c, unsigned pass, layer *root, rule cause) {
    task_plan(c, (task){.run = run_pass, .cause = cause, .value = pass, .layer = root});
}

/* ---- Creation and destruction ---- */

static bool still_exists(const task *what) {
    return what->layer->exists && what->layer->generation == what->generation;
}

static void run_late_layer(model *c, const task *what) {
    if (still_exists(what) && what->layer->state < what->layer->parent->state) {
        if (what->layer->parent->state == FINISHED) {
            plan_pass(c, HOOK_ENTER_FINISHED, what->layer, RULE_LAYER);
        }
        plan_pass(c, HOOK_ENTER, what->layer, RULE_LAYER);
    }
}

static void run_catch_up(model *c, const task *what) {
    (void)what;
    while (c->late_layers.count) {
        task_plan(c, c->late_layers.items[--c->late_layers.count]);
    }
}

static void ask_catch_up(model *c, layer *l) {
    if (!c->late_layers.count) {
        task_ask(c, (task){.run = run_catch_up});
    }
    *ARRAY_PUSH(c->late_layers) =
        (task){.run = run_late_layer, .layer = l, .generation = l->generation};
}

/* The last step of a creation, after all that its hooks have asked for. */
static void run_hide_if_out(model *c, const task *what) {
    if (!c->in_callback && c->waiting_done < c->waiting.count) {
        task_ask(c, *what);
    } else if (still_exists(what) && what->layer->state == OUT && owned_node(c, what->layer)) {
        node_hide(c, owned_node(c, what->layer));
    }
}

static void create(model *c, const call *made) {
    layer *parent = parent_named(c, made);
    delegate *d = delegate_at(c, made->delegate);
    layer *l = d->layer = d->layer ? d->layer : memory_zeroed(1, sizeof *l);
    *l = (layer){.made = *made,
                 .owned_serial = serial_of(c, made->owned_number),
                 .generation = l->generation + 1,
                 .exists = true,
                 .parent = parent,
                 .touch = {made->given & WITH_TOUCH, .last_asked = made->given & WITH_TOUCH},
                 .accelerometer = {made->given & WITH_ACCELEROMETER,
                                   .last_asked = made->given & WITH_ACCELEROMETER}};
    l->made.node_number = made->node_number ? made->node_number : made->owned_number;
    l->node_serial = serial_of(c, l->made.node_number);
    if (c->in_callback) {
        c->batches += !c->batch_open;
        c->batch_open = true;
        l->late_batch_in = c->batches > FREE_BATCHES ? c->calls : 0;
    }
    TAILQ_INIT(&l->children);
    if (parent) {
        TAILQ_INSERT_TAIL(&parent->children, l, among_siblings);
        if (parent->state != OUT) {
            ask_catch_up(c, l);
        }
    }
    run_hide_if_out(c, &(task){run_hide_if_out, .layer = l, .generation = l->generation});
}

/* Parents come first, and wait for their children. */
static void cease(model *c, layer *l) {
    l->exists = false;
    l->release_due = true;
    c->layer_releases_due++;
    if (l->parent && l->parent->release_due) {
        l->released_before = l->parent;
        l->parent->unreleased_children++;
    }
}

static void run_cease(model *c, const task *what) {
    layer *root = what->layer;
    if (root->parent) {
        TAILQ_REMOVE(&root->parent->children, root, among_siblings);
    }
    for (layer *l = root; l; l = next_in_tree(root, l)) {
        cease(c, l);
        if (owned_node(c, l)) {
            node_destroy(c, owned_node(c, l));
        }
    }
}

void layers_abandon(model *c) {
    for (size_t i = 0; i < c->delegates.count; i++) {
        layer *l = c->delegates.items[i].layer;
        if (l && l->exists) {
            l->parent = NULL; /* here the order is free */
            cease(c, l);
        }
    }
}

bool layer_take_release(model *c, uint32_t number) {
    layer *l = delegate_at(c, number)->layer;
    if (!l || !l->release_due || l->unreleased_children) {
        return false;
    }
    l->release_due = false;
    c->layer_releases_due--;
    if (l->released_before) {
        l->released_before->unreleased_children--;
    }
    return true;
}

/* ---- Calls ---- */

static void run_destroy(model *c, const task *what) {
    if (still_exists(what)) {
        c->batch_open = false;
        task_plan(c, (task){.run = run_cease, .layer = what->layer});
        plan_pass(c, HOOK_EXIT, what->layer, RULE_LAYER);
        scene_withdraw(c, what->layer);
    }
}

static bool is_switch_call(op_code type) {
    return type == OP_TOUCH || type == OP_ACCELEROMETER;
}

static layer_switch *switch_of(layer *l, op_code type) {
    return type == OP_TOUCH ? &l->touch : &l->accelerometer;
}

static bool switch_waits(layer *l, const call *made) {
    const layer_switch *set = switch_of(l, made->code);
    return made->choice != set->last_asked && (l->state != OUT || set->calls_waiting);
}

static void run_set_switch(model *c, const task *what) {
    layer *l = what->layer;
    if (!still_exists(what)) {
        return;
    }
    switch_of(l, what->value)->on = what->flag;
    switch_of(l, what->value)->calls_waiting--;
    if (what->value == OP_ACCELEROMETER) {
        set_listening(c, l, what->flag && l->state == FINISHED);
    } else if (l->state != OUT && what->flag) {
        layer_register(c, l);
    } else if (l->state != OUT) {
        plan_unregister(c, l);
    }
}

static void ask_switch(model *c, layer *l, const call *made) {
    layer_switch *set = switch_of(l, made->code);
    if (switch_waits(l, made)) {
        set->calls_waiting++;
        task_ask(c, (task){.run = run_set_switch,
                           .value = made->code,
                           .flag = made->choice,
                           .layer = l,
                           .generation = l->generation});
    } else if (!set->calls_waiting) {
        set->on = made->choice;
    }
    set->last_asked = made->choice;
}

static void run_scene_call(model *c, const task *what) {
    if ((!what->layer || still_exists(what)) && !scene_refusals(c, what->value, what->layer)) {
        c->batch_open = false;
        model_scene_change(c, what->value, what->layer, what->flag);
    }
}

static void run_sample(model *c, const task *what) {
    if (c->listener) {
        task hook = *what;
        hook.cause = RULE_ACCELEROMETER;
        hook.layer = c->listener;
        hook.value = HOOK_ACCELERATED;
        run_hook(c, &hook);
    }
}

static bool names_layer(const call *made) {
    return made->code < OP_POP_SCENE;
}

bool layer_call_waits(model *c, const call *made) {
    if (is_switch_call(made->code)) {
        layer *l = layer_at(c, made->delegate);
        return !l || switch_waits(l, made);
    }
    const layer *parent = parent_named(c, made);
    return made->code != OP_LAYER || (parent && parent->state != OUT && !c->late_layers.count);
}

static bool shows_scene(const call *made) {
    return made->code == OP_PUSH_SCENE || made->code == OP_REPLACE_SCENE;
}

bool layer_call_counts(model *c, const call *made) {
    if (shows_scene(made) || made->code == OP_REMOVE_LAYER) {
        const layer *l = layer_at(c, made->delegate);
        return l->late_batch_in == c->calls || (shows_scene(made) && l->shown_in == c->calls);
    }
    return made->code == OP_LAYER || made->code == OP_ACCELERATE;
}

unsigned layer_refusals(model *c, const call *made) {
    const layer *l = names_layer(made) ? layer_at(c, made->delegate) : NULL;
    if (made->code == OP_LAYER) {
        return refuse_if(l, TCH_ERROR_DUPLICATE) | refuse_bad_rect(call_rect(made)) |
               refuse_if((made->given & WITH_PARENT) && !parent_named(c, made),
                         TCH_ERROR_NOT_FOUND) |
               refuse_if(made->node_number && !node_numbered(c, made->node_number),
                         TCH_ERROR_NOT_FOUND) |
               refuse_if(made->owned_number && !node_numbered(c, made->owned_number),
                         TCH_ERROR_NOT_FOUND) |
               refuse_if(c->destroyed, TCH_ERROR_BUSY);
    }
    if (made->code == OP_ACCELERATE) {
        const float *s = made->reals;
        return refuse_if(!isfinite(s[0]) || !isfinite(s[1]) || !isfinite(s[2]), TCH_ERROR_INVALID);
    }
    if (names_layer(made) && !l) {
        return 1U << TCH_ERROR_NOT_FOUND;
    }
    if (made->code < OP_REPLACE_SCENE) {
        return 0;
    }
    return refuse_if(l && l->parent, TCH_ERROR_INVALID) |
           (c->in_callback ? 0 : scene_refusals(c, made->code, l));
}

void layer_apply(model *c, const call *made) {
    if (made->code == OP_LAYER) {
        create(c, made);
        return;
    }
    if (is_switch_call(made->code)) {
        ask_switch(c, layer_at(c, made->delegate), made);
        return;
    }
    task what = {.run = made->code == OP_REMOVE_LAYER ? run_destroy
                        : made->code == OP_ACCELERATE ? run_sample
                                                      : run_scene_call,
                 .value = made->code,
                 .flag = made->given & WITH_TRANSITION,
                 .layer = names_layer(made) ? layer_at(c, made->delegate) : NULL};
    what.generation = what.layer ? what.layer->generation : 0;
    if (what.layer && shows_scene(made) && c->in_callback) {
        what.layer->shown_in = c->calls;
    }
    memcpy(what.sample, made->reals, sizeof what.sample);
    task_ask(c, what);
}
