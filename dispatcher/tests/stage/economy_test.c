/* A record that is never used again is no leak to a sanitizer, since the dispatcher frees all in
 * the end. It shows here: the same screen comes and goes, and the memory held must level off. */
#include "fixture.h"

enum { WIDGETS = 600, RESIDENTS = 40, WARM_VISITS = 3, VISITS = 9, FRAMES = 100, STRIDE = 277 };

enum trait {
    PILED = 1 << 0,
    MIXED = 1 << 1, /* sizes */
    ON_NODES = 1 << 2,
    TRANSFORMED = 1 << 3,
    FROM_A_CALLBACK = 1 << 4,
    SHAPES = 1 << 5,
};

static unsigned shape;
static actor widgets[WIDGETS], residents[RESIDENTS], trigger;
static void (*step)(void);

static tch_rect place_of(int i, int frame) {
    int column = i % 32, row = i / 32;
    float spacing = shape & PILED ? 0.01F : 8, size = shape & MIXED ? (float)(1 << i % 9) : 8;
    return (tch_rect){(float)column * spacing + (float)frame, (float)row * spacing, size, size};
}

static void add_at(actor *self, tch_rect place) {
    tch_targeted_desc desc = actor_targeted(self);
    desc.bounds = &place;
    desc.swallow = true;
    assert_ok(
        tch_add_targeted_on(fx.dispatcher, &desc, (tch_route){.node = self->node}, &self->handle));
}

static void build(void) {
    for (int i = 0; i < WIDGETS; i++) {
        tch_node_desc desc = {i % 20 ? widgets[i - i % 20].node : no_node,
                              .transform =
                                  shape & TRANSFORMED ? &(tch_transform){1, 0, 0, 1, 1, 0} : NULL};
        widgets[i] = (actor){0};
        if (shape & ON_NODES) {
            assert_ok(tch_node_create(fx.dispatcher, &desc, &widgets[i].node));
        }
        add_at(&widgets[i], place_of(i, 0));
    }
}

static void stir(void) {
    for (int i = 0; i < WIDGETS; i += 3) {
        tch_rect place = place_of(i, 1);
        assert_ok(tch_set_bounds(fx.dispatcher, widgets[i].handle, &place));
        assert_ok(tch_set_priority(fx.dispatcher, widgets[i + 1].handle, i % 7));
        if (shape & ON_NODES) {
            assert_ok(tch_node_set_visible(fx.dispatcher, widgets[i + 2].node, false));
            assert_ok(tch_node_raise(fx.dispatcher, widgets[i].node));
        }
    }
}

static void tear_down(void) {
    for (int i = 0; i < WIDGETS; i++) {
        assert_ok(tch_remove(fx.dispatcher, widgets[i * STRIDE % WIDGETS].handle));
    }
    for (int i = 0; i < WIDGETS && (shape & ON_NODES); i += 20) {
        assert_ok(tch_node_destroy(fx.dispatcher, widgets[i].node));
    }
}

static void take_step(actor *unused) {
    (void)unused;
    step();
}

static void perform(void (*chosen)(void)) {
    step = chosen;
    if (shape & FROM_A_CALLBACK) {
        tap(-50, -50);
    } else {
        step();
    }
    tap(4, 4);
}

/* The residents keep the index in being, so that it cannot simply be dropped whole. */
static void open_with_residents(void) {
    fixture_open(NULL);
    trigger = (actor){.when = "began", .action = take_step};
    add_at(&trigger, (tch_rect){-54, -54, 8, 8});
    for (int i = 0; i < RESIDENTS; i++) {
        residents[i] = (actor){0};
        add_at(&residents[i], place_of(i, 0));
    }
}

static void memory_levels_off(void **state) {
    (void)state;
    for (shape = 0; shape < SHAPES; shape++) {
        if ((shape & (TRANSFORMED | ON_NODES)) == TRANSFORMED) {
            continue;
        }
        open_with_residents();
        size_t warm = 0, full = 0;
        for (int visit = 0; visit < VISITS; visit++) {
            perform(build);
            perform(stir);
            full = fx.memory.bytes;
            assert_int_equal(tch_get_stats(fx.dispatcher).bytes, full);
            warm = visit < WARM_VISITS && full > warm ? full : warm;
            perform(tear_down);
        }
        if (full > warm + warm / 16 || fx.memory.bytes >= full) {
            fail_msg("shape %u: %zu bytes at first, %zu at last, and %zu when empty", shape, warm,
                     full, fx.memory.bytes);
        }
        fixture_close(NULL);
    }
}

/* Some move, one is replaced, and there is a tap. */
static void play_frame(int frame) {
    for (int i = 0; i < WIDGETS; i += 6) {
        tch_rect place = place_of(i, frame % 2);
        assert_ok(tch_set_bounds(fx.dispatcher, widgets[i].handle, &place));
    }
    assert_ok(tch_remove(fx.dispatcher, widgets[1].handle));
    add_at(&widgets[1], place_of(1, 0));
    tap(4, 4);
}

static void steady_frames_allocate_nothing(void **state) {
    (void)state;
    for (shape = 0; shape < TRANSFORMED; shape++) {
        open_with_residents();
        build();
        size_t warm = 0;
        for (int frame = 0; frame < 2 * FRAMES; frame++) {
            warm = frame <= FRAMES ? fx.memory.allocations : warm;
            play_frame(frame);
        }
        if (fx.memory.allocations != warm) {
            fail_msg("shape %u: %zu allocations", shape, fx.memory.allocations - warm);
        }
        fixture_close(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_levels_off),
        cmocka_unit_test(steady_frames_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
