/* Random changes to a tree of stacked handlers, against a plain model of the draw order. */
#include "fixture.h"
#include "support/rng.h"

enum { NODES = 48, HANDLERS = 96, TOP = NODES, STEPS = 1500, SEEDS = 24 };

typedef struct model_node {
    tch_node handle;
    int parent, z, stamp;
    bool alive, hidden;
} model_node;

typedef struct model_handler {
    tch_handle handle;
    int node, priority, stamp;
    bool alive, intercept, standard;
} model_handler;

typedef struct sequence {
    const model_handler *items[HANDLERS];
    size_t count;
} sequence;

static model_node nodes[NODES + 1];
static model_handler handlers[HANDLERS];
static sequence heard;
static rng random_source;
static int stamps;
static const tch_rect *bounds; /* of every handler; with and without, the search differs */
static bool restless;          /* callbacks reorder the tree, so nothing is hidden */

static int below(int limit) {
    return (int)rng_below(&random_source, (uint32_t)limit);
}

static int live_node_or_top(void) {
    int node = below(NODES);
    return nodes[node].alive && below(4) ? node : TOP;
}

static bool is_under(int node, int ancestor) {
    while (node != ancestor && node != TOP) {
        node = nodes[node].parent;
    }
    return node == ancestor;
}

static void reorder(int index) {
    model_node *node = &nodes[index];
    int z = below(3) - 1;
    int parent = live_node_or_top();
    int choice = below(8);
    if (choice < 5) {
        assert_ok(tch_node_raise(fx.dispatcher, node->handle));
        node->stamp = ++stamps;
    } else if (choice < 7) {
        assert_ok(tch_node_set_z(fx.dispatcher, node->handle, z));
        node->stamp = z == node->z ? node->stamp : ++stamps;
        node->z = z;
    } else if (tch_node_set_parent(fx.dispatcher, node->handle, nodes[parent].handle) == TCH_OK) {
        assert_false(is_under(parent, index));
        node->stamp = parent == node->parent ? node->stamp : ++stamps;
        node->parent = parent;
    } else {
        assert_true(is_under(parent, index));
    }
}

static void create_node(model_node *node) {
    *node = (model_node){.parent = live_node_or_top(), .z = below(3) - 1, .stamp = ++stamps};
    tch_node_desc desc = {.parent = nodes[node->parent].handle, .z = node->z};
    assert_ok(tch_node_create(fx.dispatcher, &desc, &node->handle));
    node->alive = true;
}

static void destroy_node(int index) {
    assert_ok(tch_node_destroy(fx.dispatcher, nodes[index].handle));
    for (int i = 0; i < NODES; i++) {
        nodes[i].alive = nodes[i].alive && !is_under(i, index);
    }
    for (int i = 0; i < HANDLERS; i++) {
        handlers[i].alive = handlers[i].alive && nodes[handlers[i].node].alive;
    }
}

static bool decline(void *delegate, const tch_touch *touch) {
    (void)touch;
    heard.items[heard.count++] = delegate;
    if (restless && below(40) == 0) {
        int node = below(NODES);
        nodes[node].alive ? reorder(node) : create_node(&nodes[node]);
    }
    return false;
}

static void watch(void *delegate, const tch_touch *const *touches, size_t count) {
    decline(delegate, touches[count - 1]);
}

static void change_handler(model_handler *handler) {
    int priority = below(8) == 0;
    if (!handler->alive) {
        *handler = (model_handler){.node = live_node_or_top(),
                                   .priority = priority,
                                   .stamp = ++stamps,
                                   .alive = true,
                                   .standard = below(4) == 0};
        handler->intercept = !handler->standard && handler->node != TOP && below(4) == 0;
        tch_route route = {.node = nodes[handler->node].handle, .intercept = handler->intercept};
        tch_targeted_desc targeted = {
            .delegate = handler, .began = decline, .bounds = bounds, .priority = priority};
        tch_standard_desc standard = {.delegate = handler, .began = watch, .priority = priority};
        assert_ok(handler->standard
                      ? tch_add_standard_on(fx.dispatcher, &standard, route, &handler->handle)
                      : tch_add_targeted_on(fx.dispatcher, &targeted, route, &handler->handle));
    } else if (below(4) == 0) {
        assert_ok(tch_remove(fx.dispatcher, handler->handle));
        handler->alive = false;
    } else {
        assert_ok(tch_set_priority(fx.dispatcher, handler->handle, priority));
        handler->stamp = priority == handler->priority ? handler->stamp : ++stamps;
        handler->priority = priority;
    }
}

static void change_node(int index) {
    model_node *node = &nodes[index];
    if (!node->alive) {
        create_node(node);
    } else if (below(40) == 0) {
        destroy_node(index);
    } else if (!restless && (node->hidden || below(20) == 0)) {
        node->hidden = !node->hidden;
        assert_ok(tch_node_set_visible(fx.dispatcher, node->handle, !node->hidden));
    } else {
        reorder(index);
    }
}

static void list_handlers(int node, bool intercept, sequence *out) {
    size_t first = out->count;
    for (const model_handler *h = handlers; h < handlers + HANDLERS; h++) {
        if (h->alive && h->node == node && h->intercept == intercept) {
            size_t at = out->count++;
            for (; at > first && out->items[at - 1]->stamp < h->stamp; at--) {
                out->items[at] = out->items[at - 1];
            }
            out->items[at] = h;
        }
    }
}

static void walk(int node, sequence *out);

static void walk_children(int parent, int z, sequence *out) {
    for (int limit = INT32_MAX;;) {
        int next = -1;
        for (int i = 0; i < NODES; i++) {
            const model_node *n = &nodes[i];
            if (n->alive && !n->hidden && n->parent == parent && n->z == z && n->stamp < limit &&
                (next < 0 || n->stamp > nodes[next].stamp)) {
                next = i;
            }
        }
        if (next < 0) {
            return;
        }
        walk(next, out);
        limit = nodes[next].stamp;
    }
}

static void walk(int node, sequence *out) {
    list_handlers(node, true, out);
    walk_children(node, 1, out);
    walk_children(node, 0, out);
    if (node != TOP) {
        list_handlers(node, false, out);
    }
    walk_children(node, -1, out);
}

static void tap_and_compare(void) {
    sequence drawn = {0};
    sequence expected = {0};
    walk(TOP, &drawn);
    list_handlers(TOP, false, &drawn);
    for (int group = 0; group < 4; group++) {
        for (size_t i = 0; i < drawn.count; i++) {
            if (2 * drawn.items[i]->standard + drawn.items[i]->priority == group) {
                expected.items[expected.count++] = drawn.items[i];
            }
        }
    }
    heard = (sequence){0};
    tap(1, 1);
    assert_memory_equal(&heard, &expected, sizeof heard);
}

static void taps_follow_the_model(void **state) {
    static const tch_rect square = {0, 0, 10, 10};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        fixture_open(state);
        random_source = (rng){seed};
        restless = seed % 2;
        bounds = seed % 4 < 2 ? &square : NULL;
        nodes[TOP].alive = true;
        for (int step = 0; step < STEPS; step++) {
            if (below(3) == 0) {
                tap_and_compare();
            } else if (below(2)) {
                change_handler(&handlers[below(HANDLERS)]);
            } else {
                change_node(below(NODES));
            }
        }
        fixture_close(state);
        for (int i = 0; i < HANDLERS; i++) {
            handlers[i].alive = nodes[i % NODES].alive = false;
        }
    }
}

/* More raises than 16 bits can count. */
static void endless_raises_keep_the_order(void **state) {
    (void)state;
    enum { CARDS = 40 };
    tch_node cards[CARDS];
    for (int i = 0; i < CARDS; i++) {
        cards[i] = new_node(no_node);
        tch_targeted_desc desc = {.delegate = &handlers[i], .began = decline};
        assert_ok(tch_add_targeted_on(fx.dispatcher, &desc, (tch_route){.node = cards[i]}, NULL));
    }
    restless = false;
    for (int i = 0; i < 70000; i++) {
        assert_ok(tch_node_raise(fx.dispatcher, cards[i % CARDS]));
        if (i % 97 == 0) {
            heard.count = 0;
            tap(1, 1);
            assert_ptr_equal(heard.items[0], &handlers[i % CARDS]);
            assert_ptr_equal(heard.items[CARDS - 1], &handlers[(i + 1) % CARDS]);
        }
    }
}

static void nested_raises_keep_the_order(void **state) {
    (void)state;
    enum { FAN = 3 };
    random_source = (rng){1};
    restless = false;
    nodes[TOP].alive = true;
    for (int i = 0; i < NODES; i++) {
        nodes[i] =
            (model_node){.parent = i ? (i - 1) / FAN : TOP, .stamp = ++stamps, .alive = true};
        nodes[i].handle = new_node(nodes[nodes[i].parent].handle);
    }
    for (int i = 0; i < HANDLERS; i++) {
        change_handler(&handlers[i]);
    }
    for (int step = 0; step < STEPS; step++) {
        model_node *raised = &nodes[below(NODES)];
        assert_ok(tch_node_raise(fx.dispatcher, raised->handle));
        raised->stamp = ++stamps;
        tap_and_compare();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_follow_the_model),
        STAGE_TEST(nested_raises_keep_the_order),
        STAGE_TEST(endless_raises_keep_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
