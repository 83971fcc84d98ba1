/* The life of a screen: it is built, tapped, animated, changed and taken down. */
#include "meter.h"

#include <math.h>

enum { MOST_WIDGETS = 4500, PANEL_SIZE = 12, TAPS = 16 };

typedef enum layout { TILES, SCATTERED, ROWS, MIXED, PILE, FAN, UNBOUNDED, LAYOUTS } layout;
typedef enum home { NO_NODE, ONE_NODE, OWN_NODES, LIST, SPRITES, PANELS, HOMES } home;

static struct {
    layout layout;
    home home;
    size_t count;
    bool claims;
    void (*deed)(void); /* done by the next handler that is offered a touch */
    rng random;
    tch_node root, panel, nodes[MOST_WIDGETS];
    tch_handle handles[MOST_WIDGETS];
    tch_rect bounds[MOST_WIDGETS];
} screen;

static tch_rect place(size_t i) {
    size_t column = i % 40, row = i / 40;
    float x = rng_between(&screen.random, -500, 500), y = rng_between(&screen.random, -500, 500);
    float size = exp2f(rng_between(&screen.random, 0, 9));
    const tch_rect places[LAYOUTS] = {
        [TILES] = {(float)column * 20, (float)row * 20, 20, 20},
        [SCATTERED] = {x, y, 30 + size / 16, 40 - size / 32},
        [ROWS] = {0, (float)i * 24, 640, 24},
        [MIXED] = {x, y, size, i % 5 ? size : 512 / size},
        [PILE] = {10, 10, 100, 100},
        [FAN] = {(float)i * 60 / (float)screen.count, y / 50, 40, 60},
    };
    return places[screen.layout];
}

static bool answer(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    void (*deed)(void) = screen.deed;
    screen.deed = NULL;
    if (deed) {
        deed();
    }
    return screen.claims;
}

static tch_node node_under(tch_node parent, const tch_rect *clip, bool is_transformed) {
    tch_node_desc desc = {parent, .clip = clip,
                          .transform = is_transformed ? &(tch_transform){1, 0, 0, 1, 0, 0} : NULL};
    tch_node made;
    assert_ok(tch_node_create(fx.dispatcher, &desc, &made));
    return made;
}

static tch_node node_for(size_t i) {
    if (screen.home == PANELS && i % PANEL_SIZE == 0) {
        size_t number = i / PANEL_SIZE;
        screen.panel =
            node_under(number % 20 ? screen.panel : screen.root,
                       number % 3 ? NULL : &(tch_rect){-400, -400, 1000, 9000}, number % 2);
    }
    return screen.home <= ONE_NODE ? screen.root
                                   : node_under(screen.home == PANELS ? screen.panel : screen.root,
                                                NULL, screen.home == SPRITES);
}

static void add(size_t i) {
    tch_targeted_desc desc = {&screen.handles[i], answer, .swallow = true,
                              .bounds = screen.layout == UNBOUNDED ? NULL : &screen.bounds[i]};
    tch_route route = {.node = screen.nodes[i]};
    assert_ok(screen.home == NO_NODE
                  ? tch_add_targeted(fx.dispatcher, &desc, &screen.handles[i])
                  : tch_add_targeted_on(fx.dispatcher, &desc, route, &screen.handles[i]));
}

static void build(void) {
    bool is_list = screen.home == LIST;
    if (screen.home != NO_NODE) {
        screen.root = node_under(no_node, is_list ? &(tch_rect){0, 0, 600, 800} : NULL, is_list);
    }
    for (size_t i = 0; i < screen.count; i++) {
        screen.bounds[i] = place(i);
        screen.nodes[i] = node_for(i);
        add(i);
    }
}

static tch_point some_point(void) {
    tch_rect near = screen.bounds[rng_below(&screen.random, (uint32_t)screen.count)];
    float x = rng_between(&screen.random, -0.2F, 1.2F), y = rng_between(&screen.random, 0, 1);
    return (tch_point){near.x + near.w * x, near.y + near.h * y};
}

static void tap_somewhere(int times) {
    for (int i = 0; i < times; i++) {
        tch_point point = some_point();
        tap(point.x, point.y);
    }
}

static void search(const char *taps, const char *deep_taps) {
    screen.claims = true;
    tap_somewhere(TAPS);
    step_done(taps);
    screen.claims = false;
    tap_somewhere(3);
    screen.claims = true;
    step_done(deep_taps);
}

static void pick_a_few(void) {
    tch_hit hits[6];
    for (int i = 0; i < TAPS; i++) {
        assert_ok(tch_pick(fx.dispatcher, some_point(), hits, COUNT_OF(hits), &(size_t){0}));
    }
}

/* One in `stride` goes `step` further. */
static void move(size_t stride, float step) {
    for (size_t i = 0; i < screen.count; i += stride) {
        tch_rect *own = &screen.bounds[i];
        own->x += step;
        assert_ok(screen.home == SPRITES
                      ? tch_node_set_transform(fx.dispatcher, screen.nodes[i],
                                               &(tch_transform){1, 0, 0, 1, fmodf(own->x, 16), 0})
                      : tch_set_bounds(fx.dispatcher, screen.handles[i], own));
    }
}

static void move_in_bulk(float step) {
    for (size_t i = 0; i < screen.count; i++) {
        screen.bounds[i].y += i % 4 ? step : 0;
    }
    assert_ok(tch_set_bounds_many(fx.dispatcher, screen.handles, screen.bounds, screen.count));
}

static void animate(void) {
    for (int pause = 0; pause < 6; pause++) {
        move(5, 0.5F);
        tap_somewhere(6 - pause);
    }
    step_done("creep");
    for (int frame = 0; frame < 3; frame++) {
        move(1, 3);
    }
    step_done("move");
    for (int frame = 0; frame < 3; frame++) {
        move_in_bulk(2);
    }
    step_done("move in bulk");
    search("tap movers", "decline among movers");
    for (size_t frame = 0; frame < (screen.count > 100 ? 8 : 2); frame++) {
        move(1, 0);
    }
    step_done("stand still");
    for (size_t frame = 0; frame < (screen.count > 100 ? 16 : 2); frame++) {
        move_in_bulk(0);
    }
    step_done("stand still in bulk");
    for (int frame = 0; frame < 120; frame++) {
        move(screen.count, 1);
    }
    step_done("move one");
    assert_ok(tch_index_now(fx.dispatcher));
    step_done("index now");
}

static void change_handlers(void) {
    for (size_t i = 0; i < screen.count; i += 3) {
        int32_t priority = (int32_t)rng_below(&screen.random, 4);
        assert_ok(tch_set_priority(fx.dispatcher, screen.handles[i], priority));
    }
    step_done("set priorities");
    for (size_t i = 0; i < screen.count; i += 2) {
        assert_ok(tch_remove_delegate(fx.dispatcher, &screen.handles[i]));
        add(i);
    }
    step_done("add again");
    search("tap after changes", "decline after changes");
}

static tch_node some_node(void) {
    return screen.nodes[rng_below(&screen.random, (uint32_t)screen.count)];
}

static void blink_one(void) {
    tch_node node = some_node();
    assert_ok(tch_node_set_visible(fx.dispatcher, node, false));
    assert_ok(tch_node_set_visible(fx.dispatcher, node, true));
}

static void raise_one(void) {
    assert_ok(tch_node_raise(fx.dispatcher, some_node()));
}

static void change_in_mid_offer(void (*deed)(void), const char *name) {
    screen.claims = false;
    for (int i = 0; i < 2; i++) {
        screen.deed = deed;
        tap_somewhere(1);
    }
    screen.deed = NULL;
    screen.claims = true;
    step_done(name);
}

/* While there is an overlay, a search cannot keep to the modal. */
static void use_a_modal(void) {
    tch_node dialog = screen.nodes[screen.count / 2];
    assert_ok(tch_modal_open(fx.dispatcher, dialog));
    search("tap a modal", "decline in a modal");
    assert_ok(tch_add_targeted_on(fx.dispatcher,
                                  &(tch_targeted_desc){.began = answer, .priority = 9},
                                  (tch_route){.overlay = true}, NULL));
    tap_somewhere(1);
    assert_ok(tch_remove_delegate(fx.dispatcher, NULL));
    step_done("tap with an overlay");
    tap_somewhere(2);
    assert_ok(tch_modal_close(fx.dispatcher, dialog));
    step_done("tap after an overlay");
}

static void change_nodes(void) {
    for (int frame = 0; frame < 8; frame++) {
        tch_transform scrolled = {1, 0, 0, 1, 0, (float)(frame - 7)};
        assert_ok(tch_node_set_transform(fx.dispatcher, screen.root, &scrolled));
        tap_somewhere(1);
    }
    step_done("scroll");
    for (size_t i = 0; i < screen.count; i += 1 + screen.count / 8) {
        assert_ok(tch_node_raise(fx.dispatcher, screen.nodes[i]));
        assert_ok(tch_node_set_visible(fx.dispatcher, screen.nodes[i], false));
        tap_somewhere(1);
        assert_ok(tch_node_set_visible(fx.dispatcher, screen.nodes[i], true));
    }
    step_done("raise and blink");
    change_in_mid_offer(blink_one, "blink in mid-offer");
    change_in_mid_offer(raise_one, "raise in mid-offer");
    use_a_modal();
}

static void take_down(void) {
    for (size_t i = 0; i < screen.count; i++) {
        if (i % 50 != 7 && i >= screen.count / 16) {
            assert_ok(tch_remove(fx.dispatcher, screen.handles[i]));
        }
    }
    step_done("remove most");
    search("tap the rest", "decline among the rest");
    tch_node_destroy(fx.dispatcher, screen.root);
    tch_remove_all(fx.dispatcher);
    step_done("remove all");
}

static void tell(layout arranged, home housed, size_t count) {
    static const char *const layouts[LAYOUTS] = {"tiles", "scattered", "rows",     "of all sizes",
                                                 "piled", "fanned",    "unbounded"};
    static const char *const homes[HOMES] = {"on no node", "on one node", "on their own nodes",
                                             "in a list",  "as sprites",  "in nested panels"};
    story_begin("%zu %s %s", count, layouts[arranged], homes[housed]);
    screen.layout = arranged;
    screen.home = housed;
    screen.count = count;
    screen.root = no_node;
    screen.random = (rng){count};
    build();
    step_done("build");
    search("tap", "decline");
    pick_a_few();
    step_done("pick");
    animate();
    change_handlers();
    if (housed != NO_NODE) {
        change_nodes();
    }
    take_down();
    build();
    step_done("build again");
    story_end();
}

void tell_layout_stories(void) {
    static const size_t counts[] = {1, 3, 16, 32, 64, 128, 140, 600};
    for (layout arranged = 0; arranged < LAYOUTS; arranged++) {
        for (home housed = 0; housed < HOMES; housed++) {
            for (size_t at = 0; at < COUNT_OF(counts); at++) {
                tell(arranged, housed, counts[at]);
            }
        }
        tell(arranged, NO_NODE, MOST_WIDGETS);
    }
}
