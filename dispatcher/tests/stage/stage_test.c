/* What scenarios cannot say: status codes, handles, sizes and memory. */
#include "fixture.h"

#include <math.h>
#include <stdlib.h>

enum { DEEP = 100000 };

static void stale_nodes_are_refused(void **state) {
    (void)state;
    tch_dispatcher *d = fx.dispatcher;
    assert_int_equal(tch_node_raise(d, (tch_node){1}), TCH_ERROR_NOT_FOUND);
    assert_int_equal(tch_modal_top(d).bits, 0);
    tch_node parent = new_node(no_node);
    tch_node child = new_node(parent);
    assert_ok(tch_node_destroy(d, parent));
    tch_node heirs[] = {new_node(no_node), new_node(no_node)};
    const tch_node stale[] = {parent, child, no_node, {UINT64_MAX}};
    for (size_t i = 0; i < 4; i++) {
        tch_node node = stale[i];
        assert_false(tch_node_exists(d, node));
        assert_int_equal(tch_node_destroy(d, node), TCH_ERROR_NOT_FOUND);
        assert_int_equal(tch_node_set_parent(d, node, heirs[0]), TCH_ERROR_NOT_FOUND);
        assert_int_equal(tch_node_set_z(d, node, 1), TCH_ERROR_NOT_FOUND);
        assert_int_equal(tch_node_raise(d, node), TCH_ERROR_NOT_FOUND);
        assert_int_equal(tch_node_set_clip(d, node, NULL), TCH_ERROR_NOT_FOUND);
        assert_int_equal(tch_node_set_visible(d, node, false), TCH_ERROR_NOT_FOUND);
        assert_int_equal(tch_modal_open(d, node), TCH_ERROR_NOT_FOUND);
        assert_int_equal(tch_modal_close(d, node), TCH_ERROR_NOT_FOUND);
    }
    tch_targeted_desc desc = actor_targeted(NULL);
    assert_int_equal(tch_add_targeted_on(d, &desc, (tch_route){.node = child}, NULL),
                     TCH_ERROR_NOT_FOUND);
    assert_int_equal(tch_node_set_parent(d, heirs[0], child), TCH_ERROR_NOT_FOUND);
    assert_int_equal(tch_node_create(d, &(tch_node_desc){.parent = child}, &child),
                     TCH_ERROR_NOT_FOUND);
    assert_true(tch_node_exists(d, heirs[0]) && tch_node_exists(d, heirs[1]));
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    tch_dispatcher *d = fx.dispatcher;
    tch_node node = new_node(no_node);
    const tch_rect clip = {0, 0, INFINITY, 1};
    assert_int_equal(tch_node_set_clip(d, node, &clip), TCH_ERROR_INVALID);
    assert_int_equal(tch_node_create(d, &(tch_node_desc){.clip = &clip}, &node), TCH_ERROR_INVALID);
    assert_int_equal(tch_node_set_parent(d, node, node), TCH_ERROR_INVALID);
    assert_int_equal(tch_modal_close(d, node), TCH_ERROR_NOT_FOUND);
    tch_standard_desc desc = actor_standard(NULL);
    assert_int_equal(tch_add_standard_on(d, &desc, (tch_route){.hold = true}, NULL),
                     TCH_ERROR_INVALID);
    size_t count;
    assert_int_equal(tch_explain(d, (tch_point){NAN, 0}, NULL, 0, &count), TCH_ERROR_INVALID);
}

static void a_deep_tree_routes(void **state) {
    (void)state;
    tch_node top = new_node(no_node);
    tch_node bottom = top;
    for (int i = 0; i < DEEP; i++) {
        bottom = new_node(bottom);
    }
    actor outer = {.name = "outer"};
    actor inner = {.name = "inner"};
    add_actor(&inner, (tch_route){.node = bottom});
    add_actor(&outer, (tch_route){.node = top});
    assert_int_equal(tch_node_set_parent(fx.dispatcher, top, bottom), TCH_ERROR_INVALID);
    assert_ok(tch_modal_open(fx.dispatcher, top));
    finger(TCH_BEGAN, 1, 1);
    assert_ok(tch_node_set_visible(fx.dispatcher, top, false));
    assert_log("inner:began outer:began inner:cancelled outer:cancelled ");
    assert_ok(tch_node_destroy(fx.dispatcher, top));
    assert_false(tch_is_registered(fx.dispatcher, inner.handle));
    assert_int_equal(tch_modal_top(fx.dispatcher).bits, 0);
}

/* Through more changes than a byte can count. */
static void moving_clips_never_go_stale(void **state) {
    (void)state;
    enum { PANELS = 150 };
    static actor rows[PANELS];
    tch_node panels[PANELS];
    for (int i = 0; i < PANELS; i++) {
        panels[i] = new_node(no_node);
        rows[i] = (actor){.name = "row", .node = new_node(panels[i])};
        tch_targeted_desc desc = actor_targeted(&rows[i]);
        desc.bounds = &(tch_rect){(float)i, 0, 1, 1000};
        assert_ok(
            tch_add_targeted_on(fx.dispatcher, &desc, (tch_route){.node = rows[i].node}, NULL));
        assert_ok(tch_node_set_clip(fx.dispatcher, panels[i], &(tch_rect){(float)i, 0, 1, 1}));
    }
    for (int changes = 250; changes < 260; changes++) {
        for (int i = 1; i < PANELS; i++) {
            tap((float)i, 0);
            tap((float)i, 1);
            assert_log("row:began row:ended ");
        }
        for (int y = 0; y < changes; y++) {
            assert_ok(tch_node_set_clip(fx.dispatcher, panels[0], &(tch_rect){0, (float)y, 1, 1}));
            tap(0, (float)y);
            tap(0, (float)y + 1);
            assert_log("row:began row:ended ");
        }
    }
}

static void steal_says_why_it_refuses(void **state) {
    (void)state;
    actor slider = {.name = "slider"};
    actor scroll = {.name = "scroll"};
    add_actor(&slider, (tch_route){.hold = true});
    add_actor(&scroll, (tch_route){0});
    assert_int_equal(tch_steal(fx.dispatcher, scroll.handle, 0), TCH_ERROR_NOT_FOUND);
    finger(TCH_BEGAN, 1, 1);
    assert_int_equal(tch_steal(fx.dispatcher, scroll.handle, 0), TCH_ERROR_BUSY);
    assert_int_equal(tch_steal(fx.dispatcher, slider.handle, UINT32_MAX), TCH_ERROR_NOT_FOUND);
    assert_ok(tch_steal(fx.dispatcher, slider.handle, 0));
    assert_log("scroll:began slider:began scroll:cancelled ");
    assert_int_equal(tch_steal(fx.dispatcher, scroll.handle, 0), TCH_ERROR_NOT_FOUND);
}

static void hide_many_times(actor *self) {
    for (int i = 0; i < 2 * TCH_MAX_WAITING; i++) {
        assert_ok(tch_node_set_visible(fx.dispatcher, self->node, false));
    }
}

static void sweeps_do_not_fill_the_waiting_list(void **state) {
    (void)state;
    actor hider = {"hider", "began", hide_many_times, .node = new_node(no_node)};
    add_actor(&hider, (tch_route){0});
    tap(1, 1);
    assert_log("hider:began hider:ended ");
}

static void explain_fills_what_fits(void **state) {
    (void)state;
    actor back = {0};
    actor front = {0};
    add_actor(&back, (tch_route){0});
    add_actor(&front, (tch_route){0});
    tch_verdict verdict;
    size_t count;
    assert_ok(tch_explain(fx.dispatcher, (tch_point){0}, &verdict, 1, &count));
    assert_int_equal(count, 2);
    assert_ptr_equal(verdict.delegate, &front);
    assert_int_equal(verdict.handle.bits, front.handle.bits);
    assert_string_equal(tch_reach_string(verdict.reach), "offered");
}

static void raise_and_open(actor *self) {
    assert_ok(tch_node_raise(fx.dispatcher, self->node));
    assert_ok(tch_modal_open(fx.dispatcher, self->node));
}

static void warm_events_allocate_nothing(void **state) {
    (void)state;
    actor cards[50];
    for (size_t i = 0; i < 50; i++) {
        cards[i] = (actor){NULL, "ended", raise_and_open, .node = new_node(no_node)};
        add_actor(&cards[i], (tch_route){.node = cards[i].node});
    }
    size_t warm = 0;
    for (int round = 0; round < 2000; round++) {
        warm = round == 1000 ? fx.memory.allocations : warm;
        tap(1, 1);
        for (size_t i = 0; i < 50; i++) {
            assert_ok(tch_modal_close(fx.dispatcher, cards[i].node));
        }
    }
    assert_int_equal(fx.memory.allocations, warm);
}

static tch_node pool, front_pool;

static void show_pools_and_vanish(actor *self) {
    assert_ok(tch_node_set_visible(fx.dispatcher, pool, true));
    assert_ok(tch_node_set_visible(fx.dispatcher, front_pool, true));
    assert_ok(tch_node_destroy(fx.dispatcher, self->node));
}

static void showing_in_mid_offer_gives_no_turn_back(void **state) {
    (void)state;
    pool = new_node(no_node);
    actor behind = {.name = "behind", .node = new_node(pool)};
    actor shower = {"shower", "began", show_pools_and_vanish, .node = new_node(no_node)};
    actor ahead = {.name = "ahead", .node = front_pool = new_node(no_node)};
    add_actor(&behind, (tch_route){.node = behind.node});
    add_actor(&ahead, (tch_route){.node = ahead.node});
    add_actor(&shower, (tch_route){.node = shower.node});
    assert_ok(tch_node_set_visible(fx.dispatcher, ahead.node, false));
    assert_ok(tch_node_set_visible(fx.dispatcher, pool, false));
    tap(1, 1);
    assert_log("shower:began behind:began behind:ended ");
}

static void *front_delegate(void) {
    tch_verdict verdict;
    size_t count;
    assert_ok(tch_explain(fx.dispatcher, (tch_point){0}, &verdict, 1, &count));
    return verdict.delegate;
}

static void leave_pool(actor *self) {
    assert_ok(tch_node_set_parent(fx.dispatcher, self->node, no_node));
    assert_ptr_not_equal(front_delegate(), self);
}

static void leave_and_destroy_pool(actor *self) {
    assert_ok(tch_node_set_parent(fx.dispatcher, self->node, no_node));
    assert_ok(tch_node_destroy(fx.dispatcher, pool));
    assert_ptr_not_equal(front_delegate(), self);
}

static void a_new_parent_reorders_from_the_next_event(void **state) {
    for (int destroys = 0; destroys < 2; destroys++) {
        fixture_open(state);
        pool = new_node(no_node);
        actor row = {NULL, "moved", destroys ? leave_and_destroy_pool : leave_pool,
                     .node = new_node(pool)};
        actor cover = {.node = new_node(no_node)};
        add_actor(&row, (tch_route){.node = row.node});
        add_actor(&cover, (tch_route){.node = cover.node});
        finger(TCH_BEGAN, 1, 1);
        finger(TCH_MOVED, 2, 2);
        assert_ptr_equal(front_delegate(), &row);
        fixture_close(state);
    }
}

static void hiding_finds_its_victims_among_bystanders(void **state) {
    (void)state;
    enum { WATCHERS = 8 };
    actor watchers[WATCHERS] = {{.name = "inside"}};
    pool = new_node(no_node);
    for (int i = 0; i < WATCHERS; i++) {
        tch_standard_desc desc = actor_standard(&watchers[i]);
        tch_route route = {.node = new_node(i ? no_node : pool)};
        assert_ok(tch_add_standard_on(fx.dispatcher, &desc, route, NULL));
    }
    finger(TCH_BEGAN, 1, 1);
    assert_ok(tch_node_set_visible(fx.dispatcher, new_node(pool), false));
    assert_log("inside:began ");
    assert_ok(tch_node_set_visible(fx.dispatcher, pool, false));
    assert_log("inside:cancelled ");
}

/* However the parent came to be hidden, and whatever else has been hidden and has gone. */
static void a_hidden_parent_cancels_what_it_adopts(void **state) {
    for (unsigned history = 0; history < 16; history++) {
        fixture_open(state);
        tch_dispatcher *d = fx.dispatcher;
        tch_node drawer, other;
        assert_ok(tch_node_create(d, &(tch_node_desc){.hidden = history & 1}, &drawer));
        assert_ok(tch_node_set_visible(d, drawer, false));
        assert_ok(tch_node_create(d, &(tch_node_desc){.hidden = history & 2}, &other));
        assert_ok(history & 4 ? tch_node_set_visible(d, other, history & 2) : TCH_OK);
        assert_ok(history & 8 ? tch_node_destroy(d, other) : TCH_OK);
        actor card = {.name = "card", .node = new_node(no_node)};
        add_actor(&card, (tch_route){.node = card.node});
        finger(TCH_BEGAN, 1, 1);
        assert_ok(tch_node_set_parent(d, card.node, new_node(drawer)));
        assert_log("card:began card:cancelled ");
        fixture_close(state);
    }
}

static void routing_comes_and_goes_with_the_nodes(void **state) {
    (void)state;
    actor button = {.name = "button"};
    add_actor(&button, (tch_route){0});
    for (int round = 0; round < 2; round++) {
        tch_node dialog = new_node(no_node);
        assert_ok(tch_modal_open(fx.dispatcher, dialog));
        tap(1, 1);
        assert_ok(tch_node_destroy(fx.dispatcher, dialog));
        tap(1, 1);
        assert_log("button:began button:ended ");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(stale_nodes_are_refused),
        STAGE_TEST(bad_arguments_are_refused),
        STAGE_TEST(a_deep_tree_routes),
        STAGE_TEST(moving_clips_never_go_stale),
        STAGE_TEST(steal_says_why_it_refuses),
        STAGE_TEST(sweeps_do_not_fill_the_waiting_list),
        STAGE_TEST(explain_fills_what_fits),
        STAGE_TEST(warm_events_allocate_nothing),
        STAGE_TEST(showing_in_mid_offer_gives_no_turn_back),
        cmocka_unit_test(a_new_parent_reorders_from_the_next_event),
        STAGE_TEST(hiding_finds_its_victims_among_bystanders),
        cmocka_unit_test(a_hidden_parent_cancels_what_it_adopts),
        STAGE_TEST(routing_comes_and_goes_with_the_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
