/* The rules `layer`, `accelerometer` and `scene-serial`. Plans are stacks, so each function here
 * plans its last step first. */
#include "checker/layers.h"

#include <string.h>

static layer *layer_at(checker *c, uint32_t number) {
    layer *l = delegate_at(c, number)->layer;
    return l && l->exists ? l : NULL;
}

static layer *parent_named(checker *c, const call *made) {
    return made->parent ? layer_at(c, made->parent - 1) : NULL;
}

static void run_hook(checker *c, const task *what) {
    if (what->layer->made.hooks >> what->value & 1) {
        c->expected = (expectation){.type = LAYER_HOOK,
                                    .cause = what->cause,
                                    .delegate = what->layer->made.delegate,
                                    .hook = what->value};
        memcpy(c->expected.sample, what->sample, sizeof what->sample);
    }
}

/* ---- Registration ---- */

static void layer_register(checker *c, layer *l) {
    const node *n = node_numbered(c, l->made.node);
    bool node_is_gone = l->made.node && (!n || n->serial != l->node_serial);
    l->handler = NULL;
    if (!node_is_gone) {
        l->handler = model_add(c, &l->made);
        l->registration = l->handler->registration;
    }
}

static void run_removal(checker *c, const task *what) {
    if (what->handler->registered && what->handler->registration == what->generation) {
        model_remove(c, what->handler);
    }
}

static void plan_unregister(checker *c, const layer *l) {
    if (l->handler) {
        task step = {.cause = RULE_LAYER, .handler = l->handler, .generation = l->registration};
        step.run = run_removal;
        task_plan(c, step);
        step.run = run_cancel_handler;
        task_plan(c, step);
    }
}

static void set_listening(checker *c, layer *l, bool listening) {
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

static void visit(checker *c, layer_hook pass, layer *l, rule cause) {
    bool fits =
        pass == LAYER_EXIT ? l->state != OUT : l->state == (pass == LAYER_ENTER ? OUT : ENTERED);
    if (!fits) {
        return;
    }
    task_plan(c, (task){.run = run_hook, .cause = cause, .value = pass, .layer = l});
    if (pass == LAYER_ENTER) {
        l->state = ENTERED;
        if (l->touch.on) {
            layer_register(c, l);
        }
    } else if (pass == LAYER_ENTER_FINISHED) {
        l->state = FINISHED;
        set_listening(c, l, l->accelerometer.on);
    } else {
        l->state = OUT;
        set_listening(c, l, false);
        plan_unregister(c, l);
    }
}

/* The next layer is found only now, so that those created by the last one's hook are included. */
static void run_pass(checker *c, const task *what) {
    task rest = *what;
    rest.last_visited =
        what->last_visited ? next_in_tree(what->layer, what->last_visited) : what->layer;
    if (rest.last_visited) {
        task_plan(c, rest);
        visit(c, what->value, rest.last_visited,
              rest.last_visited == what->layer ? what->cause : RULE_LAYER);
    }
}

void plan_pass(checker *c, layer_hook pass, layer *root, rule cause) {
    task_plan(c, (task){.run = run_pass, .cause = cause, .value = pass, .layer = root});
}

/* ---- Creation and destruction ---- */

static bool still_exists(const task *what) {
    return what->layer->exists && what->layer->generation == what->generation;
}

static void run_late_layer(checker *c, const task *what) {
    if (still_exists(what) && what->layer->state < what->layer->parent->state) {
        if (what->layer->parent->state == FINISHED) {
            plan_pass(c, LAYER_ENTER_FINISHED, what->layer, RULE_LAYER);
        }
        plan_pass(c, LAYER_ENTER, what->layer, RULE_LAYER);
    }
}

static void run_catch_up(checker *c, const task *what) {
    (void)what;
    while (c->late_layers.count) {
        task_plan(c, c->late_layers.items[--c->late_layers.count]);
    }
}

static void ask_catch_up(checker *c, layer *l) {
    if (!c->late_layers.count) {
        task_ask(c, (task){.run = run_catch_up});
    }
    *ARRAY_PUSH(c->late_layers) =
        (task){.run = run_late_layer, .layer = l, .generation = l->generation};
}

static void create(checker *c, const call *made) {
    layer *parent = parent_named(c, made);
    delegate *d = delegate_at(c, made->delegate);
    layer *l = d->layer = d->layer ? d->layer : memory_zeroed(1, sizeof *l);
    *l = (layer){.made = *made,
                 .node_serial = made->node ? node_numbered(c, made->node)->serial : 0,
                 .generation = l->generation + 1,
                 .exists = true,
                 .parent = parent,
                 .touch = {.on = made->enabled, .last_asked = made->enabled},
                 .accelerometer = {.on = made->accelerometer, .last_asked = made->accelerometer}};
    l->made.release = false;
    if (made->bounds) {
        l->bounds = *made->bounds;
        l->made.bounds = &l->bounds;
    }
    TAILQ_INIT(&l->children);
    if (parent) {
        TAILQ_INSERT_TAIL(&parent->children, l, among_siblings);
        if (parent->state != OUT) {
            ask_catch_up(c, l);
        }
    }
}

/* Parents come first. Only those with a hook wait for their children. */
static void cease(checker *c, layer *l) {
    l->exists = false;
    l->release_due = l->made.hooks >> LAYER_RELEASE & 1;
    c->layer_releases_due += l->release_due;
    if (l->parent && l->parent->release_due && l->release_due) {
        l->released_before = l->parent;
        l->parent->unreleased_children++;
    }
}

static void run_cease(checker *c, const task *what) {
    layer *root = what->layer;
    if (root->parent) {
        TAILQ_REMOVE(&root->parent->children, root, among_siblings);
    }
    for (layer *l = root; l; l = next_in_tree(root, l)) {
        cease(c, l);
    }
}

void layers_abandon(checker *c) {
    for (size_t i = 0; i < c->delegates.count; i++) {
        layer *l = c->delegates.items[i].layer;
        if (l && l->exists) {
            l->parent = NULL; /* here the order is free */
            cease(c, l);
        }
    }
}

bool layer_take_release(checker *c, uint32_t number) {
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

static void run_destroy(checker *c, const task *what) {
    if (still_exists(what)) {
        task_plan(c, (task){.run = run_cease, .layer = what->layer});
        plan_pass(c, LAYER_EXIT, what->layer, RULE_LAYER);
        scene_withdraw(c, what->layer);
    }
}

static bool is_switch_call(call_type type) {
    return type == CALL_LAYER_SET_TOUCH || type == CALL_LAYER_SET_ACCELEROMETER;
}

static layer_switch *switch_of(layer *l, call_type type) {
    return type == CALL_LAYER_SET_TOUCH ? &l->touch : &l->accelerometer;
}

static bool switch_waits(layer *l, const call *made) {
    const layer_switch *set = switch_of(l, made->type);
    return made->enabled != set->last_asked && (l->state != OUT || set->calls_waiting);
}

static void run_set_switch(checker *c, const task *what) {
    layer *l = what->layer;
    if (!still_exists(what)) {
        return;
    }
    switch_of(l, what->value)->on = what->flag;
    switch_of(l, what->value)->calls_waiting--;
    if (what->value == CALL_LAYER_SET_ACCELEROMETER) {
        set_listening(c, l, what->flag && l->state == FINISHED);
    } else if (l->state != OUT && what->flag) {
        layer_register(c, l);
    } else if (l->state != OUT) {
        plan_unregister(c, l);
    }
}

static void ask_switch(checker *c, layer *l, const call *made) {
    layer_switch *set = switch_of(l, made->type);
    if (switch_waits(l, made)) {
        set->calls_waiting++;
        task_ask(c, (task){.run = run_set_switch,
                           .value = made->type,
                           .flag = made->enabled,
                           .layer = l,
                           .generation = l->generation});
    } else if (!set->calls_waiting) {
        set->on = made->enabled;
    }
    set->last_asked = made->enabled;
}

static void run_scene_call(checker *c, const task *what) {
    if ((!what->layer || still_exists(what)) && !scene_refusals(c, what->value, what->layer)) {
        model_scene_change(c, what->value, what->layer, what->flag);
    }
}

static void run_sample(checker *c, const task *what) {
    if (c->listener) {
        task hook = *what;
        hook.cause = RULE_ACCELEROMETER;
        hook.layer = c->listener;
        hook.value = LAYER_ACCELERATED;
        run_hook(c, &hook);
    }
}

static bool names_layer(const call *made) {
    return made->type < CALL_SCENE_POP;
}

bool layer_call_waits(checker *c, const call *made) {
    if (is_switch_call(made->type)) {
        layer *l = layer_at(c, made->delegate);
        return !l || switch_waits(l, made);
    }
    const layer *parent = parent_named(c, made);
    return made->type != CALL_LAYER_CREATE ||
           (parent && parent->state != OUT && !c->late_layers.count);
}

unsigned layer_refusals(checker *c, const call *made) {
    const layer *l = names_layer(made) ? layer_at(c, made->delegate) : NULL;
    if (made->type == CALL_LAYER_CREATE) {
        return refuse_if(l, TCH_ERROR_DUPLICATE) | refuse_bad_rect(made->bounds) |
               refuse_if(made->parent && !parent_named(c, made), TCH_ERROR_NOT_FOUND) |
               refuse_if(made->node && !node_numbered(c, made->node), TCH_ERROR_NOT_FOUND) |
               refuse_if(c->destroyed, TCH_ERROR_BUSY);
    }
    if (made->type == CALL_ACCELERATE) {
        const float *s = made->sample;
        return refuse_if(!isfinite(s[0]) || !isfinite(s[1]) || !isfinite(s[2]), TCH_ERROR_INVALID);
    }
    if (names_layer(made) && !l) {
        return 1U << TCH_ERROR_NOT_FOUND;
    }
    if (made->type < CALL_SCENE_REPLACE) {
        return 0;
    }
    return refuse_if(l && l->parent, TCH_ERROR_INVALID) |
           (c->in_callback ? 0 : scene_refusals(c, made->type, l));
}

void layer_apply(checker *c, const call *made) {
    if (made->type == CALL_LAYER_CREATE) {
        create(c, made);
        return;
    }
    if (is_switch_call(made->type)) {
        ask_switch(c, layer_at(c, made->delegate), made);
        return;
    }
    task what = {.run = made->type == CALL_LAYER_DESTROY ? run_destroy
                        : made->type == CALL_ACCELERATE  ? run_sample
                                                         : run_scene_call,
                 .value = made->type,
                 .flag = made->transition,
                 .layer = names_layer(made) ? layer_at(c, made->delegate) : NULL};
    what.generation = what.layer ? what.layer->generation : 0;
    memcpy(what.sample, made->sample, sizeof what.sample);
    task_ask(c, what);
}
