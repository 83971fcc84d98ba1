/* No function takes another dispatcher's handle, node or layer for one of its own, or a stale one
 * for a later one. */
#include "fixture.h"

#include <time.h>

#define assert_not_found(call) assert_int_equal((call), TCH_ERROR_NOT_FOUND)

typedef struct world {
    tch_dispatcher *dispatcher;
    tch_handle handle;
    tch_node node;
    tch_layer layer;
} world;

static bool claim(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    return true;
}

/* All worlds have one history, so their objects have the same indices and ages. */
static world make_world(void) {
    world made;
    assert_ok(tch_create(NULL, &made.dispatcher));
    tch_dispatcher *d = made.dispatcher;
    assert_ok(tch_node_create(d, NULL, &made.node));
    tch_targeted_desc desc = {.began = claim, .bounds = &(tch_rect){0, 0, 9, 9}};
    assert_ok(tch_add_targeted_on(d, &desc, (tch_route){.node = made.node}, &made.handle));
    assert_ok(tch_modal_open(d, made.node));
    assert_ok(tch_layer_create(d, &(tch_layer_desc){.touch = true}, &made.layer));
    assert_ok(tch_scene_push(d, made.layer, TCH_CUT));
    assert_ok(tch_input(d, TCH_BEGAN, &(tch_contact){1, 1, 1}, 1, 0));
    return made;
}

static void assert_handle_refused(tch_dispatcher *d, tch_handle handle) {
    const tch_rect rect = {0, 0, 1, 1};
    assert_false(tch_is_registered(d, handle));
    assert_not_found(tch_set_priority(d, handle, 1));
    assert_not_found(tch_set_bounds(d, handle, &rect));
    assert_not_found(tch_set_bounds_many(d, &handle, &rect, 1));
    assert_not_found(tch_steal(d, handle, 0));
    assert_not_found(tch_set_hold(d, handle, 0, true));
    assert_not_found(tch_cancel_handler(d, handle));
    assert_not_found(tch_remove(d, handle));
}

static void assert_node_refused(world own, tch_node node) {
    tch_dispatcher *d = own.dispatcher;
    tch_route route = {.node = node};
    assert_false(tch_node_exists(d, node));
    assert_not_found(tch_node_create(d, &(tch_node_desc){.parent = node}, &own.node));
    assert_not_found(tch_node_set_parent(d, node, no_node));
    assert_not_found(tch_node_set_parent(d, own.node, node));
    assert_not_found(tch_node_set_z(d, node, 1));
    assert_not_found(tch_node_raise(d, node));
    assert_not_found(tch_node_set_clip(d, node, NULL));
    assert_not_found(tch_node_set_visible(d, node, false));
    assert_not_found(tch_node_set_transform(d, node, NULL));
    assert_not_found(tch_node_to_local(d, node, (tch_point){0, 0}, &(tch_point){0, 0}));
    assert_not_found(tch_node_from_local(d, node, (tch_point){0, 0}, &(tch_point){0, 0}));
    assert_not_found(tch_layer_create(d, &(tch_layer_desc){.node = node}, &own.layer));
    assert_not_found(tch_modal_open(d, node));
    assert_not_found(tch_modal_close(d, node));
    assert_not_found(tch_add_targeted_on(d, &(tch_targeted_desc){d, .began = claim}, route, NULL));
    assert_not_found(tch_add_standard_on(d, &(tch_standard_desc){0}, route, NULL));
    assert_not_found(tch_layer_create(d, &(tch_layer_desc){.route = route}, &own.layer));
    assert_not_found(tch_node_destroy(d, node));
}

static void assert_layer_refused(tch_dispatcher *d, tch_layer layer) {
    tch_layer child = no_layer;
    assert_int_equal(tch_layer_handler(d, layer).bits, 0);
    assert_not_found(tch_layer_create(d, &(tch_layer_desc){.parent = layer}, &child));
    assert_not_found(tch_layer_set_touch(d, layer, false));
    assert_not_found(tch_layer_set_accelerometer(d, layer, true));
    assert_not_found(tch_scene_push(d, layer, TCH_CUT));
    assert_not_found(tch_scene_replace(d, layer, TCH_CUT));
    assert_not_found(tch_layer_destroy(d, layer));
}

static void assert_refused(world own, world other) {
    assert_handle_refused(own.dispatcher, other.handle);
    assert_node_refused(own, other.node);
    assert_layer_refused(own.dispatcher, other.layer);
    assert_true(tch_is_registered(own.dispatcher, own.handle));
    assert_int_equal(tch_modal_top(own.dispatcher).bits, own.node.bits);
    assert_int_equal(tch_scene_top(own.dispatcher).bits, own.layer.bits);
}

static void a_living_dispatchers_names_are_refused(void **state) {
    (void)state;
    world a = make_world();
    world b = make_world();
    assert_refused(a, b);
    assert_refused(b, a);
    assert_ok(tch_destroy(a.dispatcher));
    assert_ok(tch_destroy(b.dispatcher));
}

/* malloc gives the successor the same address, as a rule. */
static void a_destroyed_dispatchers_names_are_refused(void **state) {
    (void)state;
#if !defined(TIME_UTC) && !defined(_WIN32)
    skip(); /* Without a clock, nothing tells the two apart. */
#endif
    world old = make_world();
    for (int round = 0; round < 8; round++) {
        assert_ok(tch_destroy(old.dispatcher));
        world successor = make_world();
        assert_refused(successor, old);
        old = successor;
    }
    assert_ok(tch_destroy(old.dispatcher));
}

/* Their records lie in pages that are given back after each peak, and made again for the next. */
static void no_name_recurs_after_a_peak(void **state) {
    (void)state;
    enum { PEAK = 600, ROUNDS = 6 };
    static world made[ROUNDS * PEAK];
    tch_dispatcher *d = fx.dispatcher;
    for (world *next = made; next < made + sizeof made / sizeof *made; next++) {
        size_t number = (size_t)(next - made), place = number % PEAK;
        for (size_t uses = 0; uses < place % 37 % 4; uses++) { /* so that their ages differ */
            assert_ok(tch_node_destroy(d, new_node(no_node)));
        }
        next->node = new_node(no_node);
        tch_layer_desc desc = {.touch = true, .node = next->node};
        assert_ok(tch_layer_create(d, &desc, &next->layer));
        assert_ok(tch_add_targeted_on(d, &(tch_targeted_desc){next, .began = claim},
                                      (tch_route){.node = next->node}, &next->handle));
        for (const world *old = made; place == PEAK - 1 && old <= next; old++) {
            bool is_new = old > next - PEAK;
            assert_int_equal(tch_node_exists(d, old->node), is_new);
            assert_int_equal(tch_is_registered(d, old->handle), is_new);
            assert_int_equal(tch_layer_set_touch(d, old->layer, true) == TCH_OK, is_new);
        }
        /* In odd rounds the newest go first, so that the last pages fall empty first. */
        for (size_t gone = 0; place == PEAK - 1 && gone < PEAK; gone++) {
            const world *old = next - (number / PEAK % 2 ? gone : PEAK - 1 - gone);
            assert_ok(tch_layer_destroy(d, old->layer));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_living_dispatchers_names_are_refused),
        cmocka_unit_test(a_destroyed_dispatchers_names_are_refused),
        STAGE_TEST(no_name_recurs_after_a_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
