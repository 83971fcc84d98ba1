/* Velocities, scales and rotations. */
#include "fixture.h"

static const tch_node no_node = {0};

static tch_point velocity_now(const tch_dispatcher *d) {
    tch_touch touch;
    assert_int_equal(tch_get_touches(d, &touch, 1), 1);
    return tch_velocity(&touch);
}

static uint32_t next_random(uint32_t *seed, uint32_t limit) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

/* Whole pixels, gaps of up to twice the period, and times that are up to 0.5 ms late. */
static void velocity_stands_uneven_samples(void **state) {
    (void)state;
    static const uint32_t periods[] = {16667, 8333, 1000, 125};
    uint32_t seed = 1;
    for (size_t round = 0; round < 200; round++) {
        tch_dispatcher *d = new_dispatcher();
        assert_ok(tch_set_timing(d, NULL));
        send_at(d, TCH_BEGAN, 1, 0, 0, 0);
        for (uint32_t time = 0, stamp = 0; time < 150 * MS;) {
            time += 1 + next_random(&seed, 2 * periods[round % 4]);
            uint32_t late = time + next_random(&seed, 500);
            stamp = late > stamp ? late : stamp;
            send_at(d, TCH_MOVED, 1, floor(time * 1200e-6), floor(time * -500e-6), stamp);
        }
        assert_near(velocity_now(d).x, 1200, 60);
        assert_near(velocity_now(d).y, -500, 60);
        assert_ok(tch_destroy(d));
    }
}

static void velocity_is_zero_after_a_pause_and_forgets_what_came_before(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    send_at(d, TCH_BEGAN, 1, 0, 0, 0);
    send_at(d, TCH_MOVED, 1, 10, 0, 10 * MS);
    assert_near(velocity_now(d).x, 0, 0); /* not tracked yet */
    assert_ok(tch_set_timing(d, NULL));
    send_at(d, TCH_MOVED, 1, 20, 0, 20 * MS);
    send_at(d, TCH_MOVED, 1, 20, 0, 30 * MS);
    assert_near(velocity_now(d).x, 1000, 0.01);
    assert_ok(tch_advance(d, 60 * MS));
    assert_near(velocity_now(d).x, 0, 0);
    send_at(d, TCH_MOVED, 1, 19, 0, 61 * MS);
    send_at(d, TCH_MOVED, 1, 18, 0, 71 * MS);
    assert_near(velocity_now(d).x, -100, 0.01);
    send_at(d, TCH_MOVED, 1, 18, 0, 111 * MS);
    assert_near(velocity_now(d).x, 0, 0);
    assert_ok(tch_destroy(d));
}

/* The drain's one event comes 100 ms after the began, so by itself it would show a pause. */
static void a_fling_uses_coalesced_samples_and_its_nodes_space(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    tch_queue *queue = NULL;
    tch_node turned;
    listener list = {0};
    assert_ok(tch_queue_create(&(tch_queue_config){.coalesce = true}, &queue));
    assert_ok(tch_node_create(d, &(tch_node_desc){.transform = &(tch_transform){0, 2, -2, 0, 0, 0}},
                              &turned));
    assert_ok(add_listener(d, &list, TCH_PAN_Y, turned));
    for (uint64_t ms = 0; ms <= 101; ms++) {
        tch_phase phase = ms == 0 ? TCH_BEGAN : ms <= 100 ? TCH_MOVED : TCH_ENDED;
        float x = ms <= 100 ? 3 * (float)ms : 300;
        assert_ok(tch_queue_push(queue, phase, &(tch_contact){1, x, x / 5}, 1, ms * MS));
    }
    assert_ok(tch_drain(d, queue, NULL));
    assert_memory_equal(list.calls, ((int[]){1, 0, 1, 0}), sizeof list.calls);
    assert_near(list.last.velocity.x, 0, 0);
    assert_near(list.last.velocity.y, -1500, 0.1);
    tch_queue_destroy(queue);
    assert_ok(tch_destroy(d));
}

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

static void the_end_of_a_pinch_is_no_fling(void **state) {
    (void)state;
    tch_dispatcher *d = new_dispatcher();
    listener pinch = {0};
    assert_ok(add_listener(d, &pinch, TCH_PINCH, no_node));
    for (uint64_t ms = 0; ms <= 100; ms += 10) {
        tch_contact pair[] = {{1, -20 - (float)ms, 0}, {2, 20 + (float)ms, 0}};
        assert_ok(tch_input(d, ms ? TCH_MOVED : TCH_BEGAN, pair, 2, ms * MS));
    }
    send_at(d, TCH_ENDED, 1, -120, 0, 101 * MS);
    send_at(d, TCH_ENDED, 2, 130, 0, 110 * MS);
    assert_int_equal(pinch.calls[TCH_ENDED], 1);
    assert_near(pinch.last.velocity.x, 0, 0.01);
    assert_ok(tch_destroy(d));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(velocity_stands_uneven_samples),
        cmocka_unit_test(velocity_is_zero_after_a_pause_and_forgets_what_came_before),
        cmocka_unit_test(a_fling_uses_coalesced_samples_and_its_nodes_space),
        cmocka_unit_test(a_map_stays_under_two_fingers_as_others_come_and_go),
        cmocka_unit_test(the_end_of_a_pinch_is_no_fling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
