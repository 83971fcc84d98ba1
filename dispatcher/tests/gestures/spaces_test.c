/* Points, deltas, scales and rotations, in a node's space. */
#include "fixture.h"

typedef struct map {
    tch_node node;
    tch_transform view;
} map;

static void move_map(void *context, const tch_gesture *gesture) {
    map *self = context;
    self->view = tch_follow(self->view, gesture);
    assert_ok(tch_node_set_transform(gesture->dispatcher, self->node, &self->view));
}

static tch_point under(tch_dispatcher *d, const map *self, tch_contact finger) {
    tch_point local;
    assert_ok(tch_node_to_local(d, self->node, (tch_point){finger.x, finger.y}, &local));
    return local;
}

/* In a mirrored space too, and through every angle. */
static void a_map_stays_under_two_fingers_as_others_come_and_go(void **state) {
    (void)state;
    uint32_t seed = 2;
    for (size_t round = 0; round < 100; round++) {
        tch_dispatcher *d = new_dispatcher();
        map world = {.view = {round % 2 ? -2.0F : 2.0F, 0, 0, 2, 30, 40}};
        assert_ok(tch_node_create(d, &(tch_node_desc){.transform = &world.view}, &world.node));
        assert_ok(tch_add_gesture(
            d, &(tch_gesture_desc){TCH_PINCH, move_map, &world, .node = world.node}, NULL));
        tch_contact pair[] = {{1, 100, 100}, {2, 300, 100}};
        assert_ok(tch_input(d, TCH_BEGAN, pair, 2, 0));
        for (uint64_t step = 0; step < 20; step++) {
            const tch_point grips[] = {under(d, &world, pair[0]), under(d, &world, pair[1])};
            float angle = (float)next_random(&seed, 6283) / 1000;
            float span = 50 + (float)next_random(&seed, step ? 300 : 100);
            pair[0].x = (float)next_random(&seed, 500);
            pair[1].x = pair[0].x + span * cosf(angle);
            pair[1].y = pair[0].y + span * sinf(angle);
            assert_ok(tch_input(d, TCH_MOVED, pair, 2, step));
            tch_contact relief = {3 + step, 700, 800};
            assert_ok(tch_input(d, TCH_BEGAN, &relief, 1, step));
            assert_ok(tch_input(d, TCH_ENDED, step % 3 ? &relief : &pair[1], 1, step));
            for (size_t i = 0; i < 2; i++) {
                tch_point shown;
                assert_ok(tch_node_from_local(d, world.node, grips[i], &shown));
                assert_near(shown.x, pair[i].x, 0.01);
                assert_near(shown.y, pair[i].y, 0.01);
            }
            pair[1] = step % 3 ? pair[1] : relief;
        }
        assert_ok(tch_destroy(d));
    }
}

static void assert_heard(const listener *pan, tch_point point, tch_point delta) {
    assert_memory_equal(&pan->last.point, &point, sizeof point);
    assert_memory_equal(&pan->last.delta, &delta, sizeof delta);
}

static void a_pan_follows_each_change_of_its_space(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    tch_node window, list, doubled;
    listener pan = {0};
    assert_ok(tch_node_create(d, NULL, &window));
    assert_ok(tch_node_create(d, &(tch_node_desc){.parent = window}, &list));
    assert_ok(tch_node_create(d, &(tch_node_desc){.transform = &(tch_transform){2, 0, 0, 2, 0, 0}},
                              &doubled));
    assert_ok(add_listener(d, &pan, TCH_PAN, list));
    send_at(d, TCH_BEGAN, 1, 0, 0, 0);
    send_at(d, TCH_MOVED, 1, 20, 4, 1);
    assert_heard(&pan, (tch_point){20, 4}, (tch_point){20, 4});
    assert_ok(tch_node_set_transform(d, window, &(tch_transform){1, 0, 0, 1, 10, 0}));
    send_at(d, TCH_MOVED, 1, 40, 8, 2);
    assert_heard(&pan, (tch_point){30, 8}, (tch_point){20, 4});
    assert_ok(tch_node_set_parent(d, list, doubled));
    send_at(d, TCH_MOVED, 1, 60, 12, 3);
    assert_heard(&pan, (tch_point){30, 6}, (tch_point){10, 2});
    assert_ok(tch_node_set_transform(d, doubled, &(tch_transform){0}));
    send_at(d, TCH_MOVED, 1, 80, 16, 4);
    assert_heard(&pan, (tch_point){0, 0}, (tch_point){0, 0});
    assert_ok(tch_destroy(d));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_stays_under_two_fingers_as_others_come_and_go),
        cmocka_unit_test(a_pan_follows_each_change_of_its_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
