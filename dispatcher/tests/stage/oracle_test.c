/* On large random trees of transforms, taps and picks find what a walk of the whole tree finds. */
#include "fixture.h"
#include "support/rng.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 3000, MOST_WIDGETS = 3 * MOST_NODES, TOP = 0, FRAMES = 250 };

typedef struct place {
    tch_node handle;
    uint32_t parent;
    int32_t z;
    uint64_t age;
    bool hidden, clips, transformed;
    tch_rect clip;
    tch_transform transform;

    /* At the point that is being judged. */
    double x, y;
    bool open, under_modal;
} place;

typedef struct widget {
    tch_handle handle;
    uint32_t node;
    int32_t priority;
    uint64_t age;
    bool intercept, round;
    tch_rect bounds;
} widget;

typedef struct style {
    uint32_t nodes, widgets;
    uint32_t parents;    /* a new node's parent is among the first so many; 0: the latest few */
    uint32_t transforms; /* one node in so many has one */
    uint32_t priorities;
    float spread, size;
} style;

static struct {
    style how;
    rng random;
    uint64_t ages;
    uint32_t modal;
    place places[MOST_NODES];
    widget widgets[MOST_WIDGETS];
    const widget *due[MOST_WIDGETS];
    size_t due_count, heard, checked;
} world;

/* ---- The oracle ---- */

static tch_point local_of(const place *in) {
    return (tch_point){(float)in->x, (float)in->y};
}

static bool holds(tch_rect r, tch_point p) {
    return r.x <= p.x && p.x < r.x + r.w && r.y <= p.y && p.y < r.y + r.h;
}

static bool is_on_disc(void *delegate, tch_point p) {
    tch_rect r = ((const widget *)delegate)->bounds;
    return hypotf(p.x - r.x - r.w / 2, p.y - r.y - r.h / 2) < r.w / 2;
}

static void look_into(uint32_t index) {
    place *own = &world.places[index];
    const place *above = &world.places[own->parent];
    own->x = above->x;
    own->y = above->y;
    if (own->transformed) {
        const tch_transform t = own->transform;
        /* They are volatile so that no product is fused with a sum. */
        volatile double u = above->x - t.tx, v = above->y - t.ty;
        volatile double du = t.d * u, cv = t.c * v, av = t.a * v, bu = t.b * u;
        own->x = (du - cv) / ((double)t.a * t.d - (double)t.b * t.c);
        own->y = (av - bu) / ((double)t.a * t.d - (double)t.b * t.c);
    }
    tch_point local = local_of(own);
    own->open = above->open && !own->hidden && isfinite(local.x) && isfinite(local.y) &&
                (!own->clips || holds(own->clip, local));
    own->under_modal = above->under_modal || index == world.modal;
}

/* Where something comes among the things on one node. The greater is in front. */
typedef struct rank {
    double level;
    uint64_t age;
} rank;

/* Climbs from a widget to the top, and returns the number of ranks. */
static size_t ranks_of(const widget *w, rank *ranks) {
    size_t count = 0;
    ranks[count++] = (rank){!w->node ? -INFINITY : w->intercept ? INFINITY : -0.5, w->age};
    for (uint32_t at = w->node; at; at = world.places[at].parent) {
        ranks[count++] = (rank){world.places[at].z, world.places[at].age};
    }
    return count;
}

static int by_turn(const void *first, const void *second) {
    const widget *a = *(const widget *const *)first, *b = *(const widget *const *)second;
    if (a == b || a->priority != b->priority) {
        return a->priority - b->priority;
    }
    static rank of_a[MOST_NODES], of_b[MOST_NODES];
    const rank *x = of_a + ranks_of(a, of_a) - 1, *y = of_b + ranks_of(b, of_b) - 1;
    for (; x->age == y->age; x--, y--) {
    }
    return (x->level == y->level ? x->age > y->age : x->level > y->level) ? -1 : 1;
}

/* A parent always has a lower index than its children. */
static void work_out_offer(tch_point point) {
    world.places[TOP] =
        (place){.x = point.x, .y = point.y, .open = true, .under_modal = !world.modal};
    for (uint32_t index = 1; index < world.how.nodes; index++) {
        look_into(index);
    }
    world.due_count = 0;
    for (widget *w = world.widgets; w < world.widgets + world.how.widgets; w++) {
        const place *in = &world.places[w->node];
        if (in->open && in->under_modal && holds(w->bounds, local_of(in)) &&
            (!w->round || is_on_disc(w, local_of(in)))) {
            world.due[world.due_count++] = w;
        }
    }
    qsort(world.due, world.due_count, sizeof(widget *), by_turn);
}

static void check_pick(tch_point point, size_t capacity) {
    static tch_hit hits[MOST_WIDGETS];
    size_t count;
    assert_ok(tch_pick(fx.dispatcher, point, hits, capacity, &count));
    assert_int_equal(count, world.due_count < capacity ? world.due_count : capacity);
    for (size_t at = 0; at < count; at++) {
        tch_point local = local_of(&world.places[world.due[at]->node]);
        assert_ptr_equal(hits[at].delegate, world.due[at]);
        assert_true(hits[at].point.x == local.x && hits[at].point.y == local.y);
    }
}

static bool decline_in_turn(void *delegate, const tch_touch *touch) {
    assert_true(world.heard < world.due_count);
    assert_ptr_equal(delegate, world.due[world.heard++]);
    if (world.heard == 2) {
        check_pick(touch->point, 3);
    }
    return false;
}

/* ---- The scene ---- */

static float around_zero(float reach) {
    return rng_between(&world.random, -reach, reach);
}

static tch_rect any_rect(float size) {
    float w = size * exp2f(around_zero(2)), h = size * exp2f(around_zero(2));
    return (tch_rect){floorf(around_zero(world.how.spread)), floorf(around_zero(world.how.spread)),
                      w, h};
}

static tch_rect any_clip(void) {
    float spread = world.how.spread;
    return (tch_rect){around_zero(spread / 2) - spread, around_zero(spread / 2) - spread,
                      2 * spread, 2 * spread};
}

static tch_transform any_transform(void) {
    float angle = rng_one_in(&world.random, 2) ? around_zero(4) : 0;
    float across = rng_one_in(&world.random, 300) ? 0 : exp2f(around_zero(0.3F));
    float down = rng_one_in(&world.random, 8) ? -1 : across, skew = around_zero(0.1F);
    return (tch_transform){across * cosf(angle),
                           across * sinf(angle),
                           skew * across - down * sinf(angle),
                           down * cosf(angle),
                           around_zero(world.how.spread / 8),
                           around_zero(world.how.spread / 8)};
}

static uint32_t any_parent(uint32_t index) {
    uint32_t among = world.how.parents ? world.how.parents : 20;
    uint32_t drawn = rng_below(&world.random, among < index ? among : index);
    return world.how.parents ? drawn : index - 1 - drawn;
}

static void add_node(uint32_t index) {
    place *own = &world.places[index];
    *own = (place){.parent = any_parent(index), .age = ++world.ages};
    own->z = (int32_t)rng_below(&world.random, 3) - 1;
    own->clips = rng_one_in(&world.random, 10);
    own->clip = any_clip();
    own->transformed = rng_one_in(&world.random, world.how.transforms);
    own->transform = any_transform();
    tch_node_desc desc = {world.places[own->parent].handle, own->z, own->clips ? &own->clip : NULL,
                          .transform = own->transformed ? &own->transform : NULL};
    assert_ok(tch_node_create(fx.dispatcher, &desc, &own->handle));
}

static void add_widget(widget *w, uint32_t nodes) {
    *w = (widget){.node = rng_below(&world.random, nodes), .age = ++world.ages};
    w->priority = (int32_t)rng_below(&world.random, world.how.priorities);
    w->intercept = rng_one_in(&world.random, 8);
    w->round = rng_one_in(&world.random, 8);
    w->bounds = any_rect(world.how.size);
    tch_targeted_desc desc = {w, decline_in_turn, .bounds = &w->bounds, .priority = w->priority,
                              .shape = w->round ? is_on_disc : NULL};
    tch_route route = {world.places[w->node].handle, .intercept = w->intercept};
    assert_ok(tch_add_targeted_on(fx.dispatcher, &desc, route, &w->handle));
}

static void change_node(uint32_t index) {
    tch_dispatcher *d = fx.dispatcher;
    place *own = &world.places[index];
    uint32_t roll = rng_below(&world.random, 5), parent = any_parent(index);
    if (roll == 0) {
        own->transformed = rng_one_in(&world.random, world.how.transforms);
        own->transform = any_transform();
        assert_ok(
            tch_node_set_transform(d, own->handle, own->transformed ? &own->transform : NULL));
    } else if (roll == 1) {
        own->clips = rng_one_in(&world.random, 4);
        own->clip = any_clip();
        assert_ok(tch_node_set_clip(d, own->handle, own->clips ? &own->clip : NULL));
    } else if (roll == 2) {
        own->hidden = rng_one_in(&world.random, 20);
        assert_ok(tch_node_set_visible(d, own->handle, !own->hidden));
    } else if (roll == 3 && parent != own->parent) {
        own->parent = parent;
        own->age = ++world.ages;
        assert_ok(tch_node_set_parent(d, own->handle, world.places[parent].handle));
    } else {
        own->age = ++world.ages;
        assert_ok(tch_node_raise(d, own->handle));
    }
}

static void change_widget(widget *w) {
    int32_t priority = (int32_t)rng_below(&world.random, world.how.priorities);
    if (rng_one_in(&world.random, 4)) {
        assert_ok(tch_remove(fx.dispatcher, w->handle));
        add_widget(w, world.how.nodes);
    } else if (priority != w->priority && rng_one_in(&world.random, 2)) {
        w->priority = priority;
        w->age = ++world.ages;
        assert_ok(tch_set_priority(fx.dispatcher, w->handle, priority));
    } else {
        w->bounds = any_rect(world.how.size);
        assert_ok(tch_set_bounds(fx.dispatcher, w->handle, &w->bounds));
    }
}

/* The first few change often, and so keep moving. */
static uint32_t any_below(uint32_t count) {
    return rng_below(&world.random, rng_one_in(&world.random, 2) && count > 30 ? 30 : count);
}

static void change_a_little(void) {
    for (int change = 0; change < 8; change++) {
        change_node(1 + any_below(world.how.nodes - 1));
        change_widget(&world.widgets[any_below(world.how.widgets)]);
        change_widget(&world.widgets[any_below(world.how.widgets)]);
    }
    if (world.modal) {
        assert_ok(tch_modal_close(fx.dispatcher, world.places[world.modal].handle));
    }
    world.modal = rng_one_in(&world.random, 8) ? any_below(world.how.nodes) : TOP;
    if (world.modal) {
        assert_ok(tch_modal_open(fx.dispatcher, world.places[world.modal].handle));
    }
}

/* On a corner of some widget, as nearly as its transforms allow, or within it. */
static tch_point any_point(void) {
    const widget *w = &world.widgets[rng_below(&world.random, world.how.widgets)];
    float share = (float)rng_below(&world.random, 3) / 2;
    tch_point point = {w->bounds.x + share * w->bounds.w, w->bounds.y + share * w->bounds.h};
    tch_node_from_local(fx.dispatcher, world.places[w->node].handle, point, &point);
    return point;
}

static void agree(style how, uint64_t seed) {
    memset(&world, 0, sizeof world);
    world.how = how;
    world.random = (rng){seed};
    for (uint32_t index = 1, added = 0; index < how.nodes; index++) {
        add_node(index);
        for (; added < (uint64_t)how.widgets * (index + 1) / how.nodes; added++) {
            add_widget(&world.widgets[added], index + 1);
        }
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        tch_point point = any_point();
        work_out_offer(point);
        world.heard = 0;
        tap(point.x, point.y);
        assert_int_equal(world.heard, world.due_count);
        check_pick(point, frame % 2 ? 1 : MOST_WIDGETS);
        world.checked += world.heard;
        change_a_little();
    }
    assert_true(world.checked > FRAMES / 2);
}

static void taps_and_picks_agree_with_the_oracle(void **state) {
    static const style styles[] = {
        {MOST_NODES, MOST_WIDGETS, MOST_NODES, 3, 1, 1000, 40}, /* bushy */
        {MOST_NODES, MOST_NODES, 3, 1, 3, 1000, 60},            /* sprites */
        {MOST_NODES, MOST_WIDGETS, 40, 500, 1, 300, 30},        /* panels, mostly plain */
        {1000, 2000, 0, 10, 2, 500, 80},                        /* deep */
        {8, MOST_WIDGETS, 8, 2, 100, 100, 10},                  /* piles */
        {40, 200, 40, 1000, 1, 50, 30},                         /* small */
    };
    const char *rounds = getenv("TOUCHSTONE_ORACLE_ROUNDS");
    for (uint64_t seed = rounds ? strtoull(rounds, NULL, 10) : 1; seed > 0; seed--) {
        for (size_t at = 0; at < sizeof styles / sizeof styles[0]; at++) {
            fixture_open(state);
            agree(styles[at], seed);
            fixture_close(state);
        }
    }
}

/* ---- Rounding ---- */

static size_t row_heard;

static bool note_row(void *delegate, const tch_touch *touch) {
    (void)touch;
    row_heard += (size_t)((widget *)delegate - world.widgets) + 1;
    return false;
}

/* Each tap must reach its row and no other, at the row's first point and just short of its end. */
static void scroll_a_million_units(bool rows_have_transforms) {
    enum { ROWS = 300, HEIGHT = 44, FIRST = 1000000 };
    tch_node list = new_node(no_node);
    for (int row = 0; row < ROWS; row++) {
        float y = (float)(FIRST + row * HEIGHT);
        tch_node_desc desc = {
            list, .transform = rows_have_transforms ? &(tch_transform){1, 0, 0, 1, 0, y} : NULL};
        tch_route route = {0};
        assert_ok(tch_node_create(fx.dispatcher, &desc, &route.node));
        tch_rect bounds = {0, rows_have_transforms ? 0 : y, 320, HEIGHT};
        assert_ok(tch_add_targeted_on(
            fx.dispatcher, &(tch_targeted_desc){&world.widgets[row], note_row, .bounds = &bounds},
            route, NULL));
    }
    /* Near a million, floats are a sixteenth apart. */
    float last = (float)HEIGHT - (rows_have_transforms ? 0.0001F : 0.0625F);
    for (int row = 0; row < ROWS; row++) {
        tch_transform scrolled = {1, 0, 0, 1, 0, 100.25F - (float)(FIRST + row * HEIGHT)};
        assert_ok(tch_node_set_transform(fx.dispatcher, list, &scrolled));
        for (int end = 0; end < 2; end++) {
            row_heard = 0;
            tap(5, 100.25F + (float)end * last);
            assert_int_equal(row_heard, row + 1);
        }
    }
    assert_ok(tch_node_destroy(fx.dispatcher, list));
}

static void a_long_scroll_costs_no_row_its_taps(void **state) {
    (void)state;
    scroll_a_million_units(false);
    scroll_a_million_units(true);
}

/* Of any size from tiny to huge, or zero, or as large as `like` and of either sign. */
static float any_term(float like) {
    uint32_t roll = rng_below(&world.random, 6);
    float size = roll == 0 ? 0 : roll == 1 ? like : exp2f(around_zero(roll == 2 ? 70 : 8));
    return rng_one_in(&world.random, 2) ? size : -size;
}

/* The index knows a transformed node by a box, which must hold every point that rounds into it. */
static void no_transform_loses_a_corner(void **state) {
    (void)state;
    memset(&world, 0, sizeof world);
    world.how = (style){.nodes = 2, .widgets = 1};
    place *own = &world.places[1];
    widget *w = world.widgets;
    *own = (place){new_node(no_node), .transformed = true};
    for (int round = 0; round < 6000; round++) {
        tch_transform *t = &own->transform;
        t->a = any_term(1);
        t->b = any_term(t->a);
        t->c = any_term(t->b);
        t->d = round % 8 || t->a == 0 ? any_term(t->a) : t->b / t->a * t->c; /* nearly flat */
        t->tx = any_term(0);
        t->ty = any_term(t->tx);
        w->bounds.x = any_term(0);
        w->bounds.y = any_term(w->bounds.x);
        w->bounds.w = fabsf(any_term(2 * w->bounds.x));
        w->bounds.h = fabsf(any_term(2 * w->bounds.y));
        w->node = 1;
        tch_targeted_desc desc = {w, decline_in_turn, .bounds = &w->bounds};
        assert_ok(
            tch_add_targeted_on(fx.dispatcher, &desc, (tch_route){.node = own->handle}, NULL));
        bool is_finite = tch_node_set_transform(fx.dispatcher, own->handle, t) == TCH_OK;
        for (int corner = 0; is_finite && corner < 12; corner++) {
            tch_point point = {w->bounds.x + (corner & 1 ? w->bounds.w : 0),
                               w->bounds.y + (corner & 2 ? w->bounds.h : 0)};
            tch_node_from_local(fx.dispatcher, own->handle, point, &point);
            point.x = corner < 4 ? point.x : nextafterf(point.x, around_zero(1) * FLT_MAX);
            point.y = corner < 8 ? point.y : nextafterf(point.y, around_zero(1) * FLT_MAX);
            work_out_offer(point);
            check_pick(point, 1);
            world.checked += world.due_count;
        }
        tch_remove_all(fx.dispatcher);
    }
    assert_true(world.checked > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_and_picks_agree_with_the_oracle),
        STAGE_TEST(a_long_scroll_costs_no_row_its_taps),
        STAGE_TEST(no_transform_loses_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
