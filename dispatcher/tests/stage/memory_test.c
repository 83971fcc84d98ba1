/* Fails every allocation in turn. A call that fails must change nothing, so that repeating it gives
 * the run in which nothing failed. */
#include "fixture.h"

#include <string.h>

enum { COUNT = 40 };

#define assert_ok_retried(call) \
    do { \
        tch_status status = (call); \
        assert_ok(status == TCH_ERROR_NO_MEMORY ? (call) : status); \
    } while (0)

static void press(void) {
    assert_ok_retried(tch_input(fx.dispatcher, TCH_BEGAN, &(tch_contact){1, 1, 1}, 1, 0));
}

static void use_nodes(void) {
    static actor actors[COUNT];
    tch_dispatcher *d = fx.dispatcher;
    tch_node_desc node = {0};
    for (size_t i = 0; i < COUNT; i++) {
        actor *self = &actors[i];
        *self = (actor){.name = &"abcdefg"[i % 7]};
        assert_ok_retried(tch_node_create(d, &node, &self->node));
        node.parent = actors[i / 2].node;
        tch_route route = {.node = self->node};
        tch_targeted_desc targeted = actor_targeted(self);
        tch_standard_desc standard = actor_standard(self);
        assert_ok_retried(i % 3 ? tch_add_targeted_on(d, &targeted, route, &self->handle)
                                : tch_add_standard_on(d, &standard, route, &self->handle));
    }
    size_t count;
    tch_verdict first;
    assert_ok_retried(tch_explain(d, (tch_point){1, 1}, &first, 1, &count));
    assert_int_equal(count, COUNT);
    press();
    assert_ok(tch_modal_open(d, actors[1].node));
    assert_ok(tch_steal(d, actors[1].handle, 0));
    finger(TCH_ENDED, 1, 1);
}

static void use_layers(void) {
    static actor actors[COUNT];
    tch_dispatcher *d = fx.dispatcher;
    for (size_t i = 0; i < COUNT; i++) {
        actor *self = &actors[i];
        *self = (actor){.name = &"abcdefg"[i % 7]};
        tch_layer_desc desc = actor_layer(self, i ? actors[i / 2].layer : no_layer);
        if (i % 2) {
            desc.targeted = actor_targeted(NULL);
        }
        if (tch_layer_create(d, &desc, &self->layer) == TCH_ERROR_NO_MEMORY) {
            assert_ok(tch_accelerate(d, (tch_acceleration){0}));
            assert_int_equal(tch_scene_pop(d, TCH_CUT), TCH_ERROR_NOT_FOUND);
            assert_ok(tch_layer_create(d, &desc, &self->layer));
        }
    }
    assert_ok_retried(tch_scene_push(d, actors[0].layer, TCH_CUT));
    press();
    assert_ok_retried(tch_scene_pop(d, TCH_CUT));
}

static void fail_each_allocation(void **state, void (*use)(void)) {
    fixture_open(state);
    size_t first = fx.memory.allocations + 1;
    use();
    fixture_close(state);
    const fixture calm = fx;
    assert_in_range(calm.memory.allocations, first + 1, 1000);
    assert_in_range(strlen(calm.log), 1, sizeof calm.log - 2);
    for (size_t failing = first; failing <= calm.memory.allocations; failing++) {
        fixture_open(state);
        fx.memory.failing = failing;
        use();
        fixture_close(state);
        assert_log(calm.log);
    }
}

static void nodes_survive(void **state) {
    fail_each_allocation(state, use_nodes);
}

static void layers_survive(void **state) {
    fail_each_allocation(state, use_layers);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nodes_survive),
                                       cmocka_unit_test(layers_survive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
