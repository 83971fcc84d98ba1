/* Callbacks may do work for any number of objects, and yet cannot go on for ever. */
#include "fixture.h"

#include <string.h>

#ifdef TCH_SMALL
enum { CROWD = 4200 }; /* more than TCH_MAX_WAITING, and yet few enough for a board */
#else
enum { CROWD = 20000 };
#endif

/* A crowd of layers that all hold one touch, and a button that hears it too. */
static struct {
    tch_layer scene, layers[CROWD];
    tch_node nodes[CROWD];
    int cancelled, entered, released, button_cancelled;
    void (*each)(int);       /* run for every member by the button's moved */
    void (*on_enter)(int);   /* of that member */
    void (*on_release)(int); /* likewise */
    tch_status status;
} crowd;

static bool claim(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    return true;
}

static void react(void (*reaction)(int), void *member) {
    if (reaction) {
        reaction((int)((tch_layer *)member - crowd.layers));
    }
}

static void member_cancelled(void *member, const tch_touch *touch) {
    (void)member;
    (void)touch;
    crowd.cancelled++;
}

static void member_entered(void *member) {
    crowd.entered++;
    react(crowd.on_enter, member);
}

static void member_released(void *member) {
    crowd.released++;
    react(crowd.on_release, member);
}

static void button_moved(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    for (int i = 0; i < CROWD; i++) {
        crowd.each((int)((int64_t)i * 7919 % CROWD)); /* in no helpful order */
    }
}

static void button_cancelled(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    crowd.button_cancelled++;
}

static void create(int i) {
    tch_layer_desc desc = {.delegate = &crowd.layers[i],
                           .parent = crowd.scene,
                           .touch = true,
                           .targeted = {.began = claim, .cancelled = member_cancelled},
                           .route.node = crowd.nodes[i],
                           .enter = member_entered,
                           .release = member_released};
    assert_ok(tch_layer_create(fx.dispatcher, &desc, &crowd.layers[i]));
}

static int open_crowd(void **state) {
    memset(&crowd, 0, sizeof crowd);
    fixture_open(state);
    tch_targeted_desc button = {
        .began = claim, .moved = button_moved, .cancelled = button_cancelled};
    assert_ok(tch_add_targeted(fx.dispatcher, &button, NULL));
    return 0;
}

static int close_crowd(void **state) {
    crowd.on_release = NULL;
    return fixture_close(state);
}

static void gather(void) {
    assert_ok(tch_layer_create(fx.dispatcher, &(tch_layer_desc){0}, &crowd.scene));
    for (int i = 0; i < CROWD; i++) {
        crowd.nodes[i] = new_node(no_node);
        create(i);
    }
    assert_ok(tch_scene_push(fx.dispatcher, crowd.scene, TCH_CUT));
}

static void from_one_callback(void (*each)(int)) {
    crowd.each = each;
    if (tch_get_stats(fx.dispatcher).touches == 0) {
        finger(TCH_BEGAN, 1, 1);
    }
    finger(TCH_MOVED, 1, 1);
    assert_int_equal(crowd.button_cancelled, 0);
}

static void destroy(int i) {
    assert_ok(tch_layer_destroy(fx.dispatcher, crowd.layers[i]));
}

static void switch_off_and_on(int i) {
    for (int on = 0; on < 2; on++) {
        assert_ok(tch_layer_set_touch(fx.dispatcher, crowd.layers[i], on));
        assert_ok(tch_layer_set_accelerometer(fx.dispatcher, crowd.layers[i], !on));
    }
}

static void cancel(int i) {
    assert_ok(tch_cancel_handler(fx.dispatcher, tch_layer_handler(fx.dispatcher, crowd.layers[i])));
}

static void hide(int i) {
    assert_ok(tch_node_set_visible(fx.dispatcher, crowd.nodes[i], false));
}

static void hide_and_destroy(int i) {
    hide(i);
    destroy(i);
}

static void push(int i) {
    assert_ok(tch_scene_push(fx.dispatcher, crowd.layers[i], TCH_CUT));
}

static void pop(int i) {
    (void)i;
    assert_ok(tch_scene_pop(fx.dispatcher, TCH_CUT));
}

static void each_member_is_cancelled_once(void **state) {
    void (*const ways[])(int) = {destroy, switch_off_and_on, cancel, hide, hide_and_destroy};
    for (size_t way = 0; way < sizeof ways / sizeof ways[0]; way++) {
        open_crowd(state);
        gather();
        from_one_callback(ways[way]);
        assert_int_equal(crowd.cancelled, CROWD);
        assert_int_equal(crowd.released,
                         ways[way] == destroy || ways[way] == hide_and_destroy ? CROWD : 0);
        close_crowd(state);
    }
}

static void cancelling_needs_no_memory(void **state) {
    (void)state;
    gather();
    assert_ok(tch_input(fx.dispatcher, TCH_BEGAN, (tch_contact[]){{1, 1, 1}, {2, 1, 1}}, 2, 0));
    fx.memory.failing = fx.memory.allocations + 1;
    for (int i = 0; i < 3; i++) {
        cancel(i);
        cancel(i);
        assert_int_equal(crowd.cancelled, 2 * (i + 1));
    }
}

static void destroy_next(int i) {
    if (i + 1 < CROWD) {
        destroy(i + 1);
    }
}

static void each_hook_may_destroy_the_next_layer(void **state) {
    (void)state;
    gather();
    crowd.on_release = destroy_next;
    finger(TCH_BEGAN, 1, 1);
    destroy(0);
    assert_true(crowd.released == CROWD && crowd.button_cancelled == 0);
}

static void create_and_push(int i) {
    create(i);
    push(i);
}

static void scenes_come_and_go_in_any_number(void **state) {
    (void)state;
    from_one_callback(create_and_push);
    assert_int_equal(crowd.entered, CROWD);
    from_one_callback(pop);
    assert_int_equal(tch_scene_top(fx.dispatcher).bits, 0);
    from_one_callback(push);
    from_one_callback(destroy);
    assert_int_equal(crowd.released, CROWD);
    assert_int_equal(tch_scene_top(fx.dispatcher).bits, 0);
}

static void create_and_destroy(int i) {
    create(i);
    destroy(i);
}

static void create_and_destroy_one(int i) {
    if (i == 0) {
        create_and_destroy(i);
    }
}

/* However many callbacks have done so before. */
static void a_callback_may_destroy_what_it_creates(void **state) {
    (void)state;
    enum { EARLIER = 70 };
    for (int i = 0; i < EARLIER; i++) {
        from_one_callback(create_and_destroy_one);
    }
    from_one_callback(create_and_destroy);
    assert_int_equal(crowd.released, EARLIER + CROWD);
}

/* ---- Runaways ---- */

static void breed_and_destroy(int i) {
    for (int child = 0; child < 2 && crowd.status == TCH_OK; child++) {
        create(i);
        crowd.status = tch_layer_destroy(fx.dispatcher, crowd.layers[i]);
    }
}

static void breed_and_push(int i) {
    create(i);
    crowd.status = tch_scene_push(fx.dispatcher, crowd.layers[i], TCH_CUT);
}

static void show_the_other(int i) {
    crowd.status = tch_scene_replace(fx.dispatcher, crowd.layers[!i], TCH_CUT);
}

static void assert_stopped(int hooks) {
    assert_int_equal(crowd.status, TCH_ERROR_LIMIT);
    assert_in_range(hooks, TCH_MAX_WAITING, TCH_MAX_WAITING + 200);
    assert_int_equal(crowd.button_cancelled, 1);
}

static void endless_destruction_is_stopped(void **state) {
    (void)state;
    create(0);
    crowd.on_release = breed_and_destroy;
    finger(TCH_BEGAN, 1, 1);
    destroy(0);
    assert_stopped(crowd.released);
}

static void endless_scene_changes_are_stopped(void **state) {
    void (*const ways[])(int) = {breed_and_push, show_the_other};
    for (size_t way = 0; way < sizeof ways / sizeof ways[0]; way++) {
        open_crowd(state);
        create(0);
        create(1);
        crowd.on_enter = ways[way];
        finger(TCH_BEGAN, 1, 1);
        push(0);
        assert_stopped(crowd.entered);
        close_crowd(state);
    }
}

#define CROWD_TEST(test) cmocka_unit_test_setup_teardown(test, open_crowd, close_crowd)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_member_is_cancelled_once),
        CROWD_TEST(cancelling_needs_no_memory),
        CROWD_TEST(each_hook_may_destroy_the_next_layer),
        CROWD_TEST(scenes_come_and_go_in_any_number),
        CROWD_TEST(a_callback_may_destroy_what_it_creates),
        CROWD_TEST(endless_destruction_is_stopped),
        cmocka_unit_test(endless_scene_changes_are_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
