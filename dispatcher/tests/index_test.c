/* Whatever the layout and however it changes, began is offered as a sort of all handlers says. */
#include "probe.h"
#include "support/rng.h"

#include <float.h>
#include <math.h>

enum { WIDGETS = 1500, MOST_BYTES_A_HANDLER = 1500 };

typedef struct widget {
    tch_rect bounds;
    bool registered, bounded, swallows;
    int32_t priority;
    uint64_t age;
    tch_handle handle;
} widget;

/* Returns false for a handler without bounds. */
typedef bool (*layout_fn)(rng *random, tch_rect *bounds);

static widget widgets[WIDGETS];
static const widget *offered[WIDGETS];
static size_t offered_count;
static uint64_t ages;
static uint32_t population; /* the first of the widgets, which take part */

static bool tiles(rng *random, tch_rect *bounds) {
    *bounds = (tch_rect){(float)rng_below(random, 40) * 10 - 200,
                         (float)rng_below(random, 40) * 10 - 200, 10, 10};
    return true;
}

static bool stack_and_unbounded(rng *random, tch_rect *bounds) {
    *bounds = (tch_rect){3, 4, 100, 50};
    return rng_one_in(random, 2);
}

static bool fanned(rng *random, tch_rect *bounds) {
    *bounds = (tch_rect){rng_between(random, 0, 60), rng_between(random, 0, 9), 40, 50};
    return true;
}

static bool all_scales(rng *random, tch_rect *bounds) {
    float w = exp2f(rng_between(random, -40, 40)), h = exp2f(rng_between(random, -40, 40));
    *bounds = (tch_rect){w * rng_between(random, -3, 3), h * rng_between(random, -3, 3), w, h};
    return true;
}

static bool sparse(rng *random, tch_rect *bounds) {
    *bounds = (tch_rect){rng_between(random, -1e7F, 1e7F), rng_between(random, -1e7F, 1e7F),
                         rng_between(random, 1, 90), rng_between(random, 1, 90)};
    return true;
}

static bool extremes(rng *random, tch_rect *bounds) {
    static const float values[] = {0,     -0.0F, 1,       -1,       FLT_TRUE_MIN, FLT_MIN,
                                   1e30F, -1e9F, FLT_MAX, -FLT_MAX, 0x1p24F,      0.1F};
    float picked[4];
    for (int i = 0; i < 4; i++) {
        picked[i] = values[rng_below(random, sizeof values / sizeof values[0])];
    }
    *bounds = (tch_rect){picked[0], picked[1], picked[2], picked[3]};
    return !rng_one_in(random, 50);
}

static bool answer(void *delegate, const tch_touch *touch) {
    (void)touch;
    offered[offered_count++] = delegate;
    return ((widget *)delegate)->swallows;
}

static bool goes_before(const widget *a, const widget *b) {
    return a->priority == b->priority ? a->age > b->age : a->priority < b->priority;
}

static bool holds(const widget *w, tch_point p) {
    tch_rect r = w->bounds;
    return w->registered &&
           (!w->bounded || (r.x <= p.x && p.x < r.x + r.w && r.y <= p.y && p.y < r.y + r.h));
}

/* At an edge, just inside one, or anywhere between. */
static float aim(rng *random, float low, float size) {
    float choices[] = {low, low + size, nextafterf(low + size, low),
                       low + size * rng_between(random, 0, 1)};
    float chosen = choices[rng_below(random, 4)];
    return isfinite(chosen) ? chosen : FLT_MAX;
}

static void check_a_tap(tch_dispatcher *d, rng *random) {
    tch_rect near = widgets[rng_below(random, population)].bounds;
    tch_point point = {aim(random, near.x, near.w), aim(random, near.y, near.h)};
    offered_count = 0;
    tap_at(d, point.x, point.y);
    const widget *last = offered_count ? offered[offered_count - 1] : NULL;
    size_t expected = 0;
    for (const widget *w = widgets; w < widgets + population; w++) {
        expected += holds(w, point) && !(last && last->swallows && goes_before(last, w));
    }
    assert_int_equal(offered_count, expected);
    for (size_t i = 0; i < offered_count; i++) {
        if (!holds(offered[i], point) ||
            (i > 0 && (offered[i - 1]->swallows || !goes_before(offered[i - 1], offered[i])))) {
            fail_msg("offer %zu at %g,%g is wrong", i, (double)point.x, (double)point.y);
        }
    }
}

static int32_t some_priority(rng *random) {
    static const int32_t common[] = {0, 0, INT32_MIN, INT32_MAX};
    return rng_one_in(random, 2) ? common[rng_below(random, 4)] : (int32_t)rng_below(random, 999);
}

static void add(tch_dispatcher *d, widget *w, rng *random, layout_fn layout) {
    *w = (widget){.priority = some_priority(random), .age = ++ages};
    w->swallows = rng_one_in(random, population / 2);
    w->bounded = layout(random, &w->bounds);
    tch_targeted_desc desc = {w, answer, .bounds = w->bounded ? &w->bounds : NULL,
                              .priority = w->priority, .swallow = w->swallows};
    tch_status status = tch_add_targeted(d, &desc, &w->handle);
    w->registered = status == TCH_OK;
    assert_true(w->registered || (fixture_ledger.failing && status == TCH_ERROR_NO_MEMORY));
}

/* Among them are stale handles, and now and then a foreign one or bounds that are no bounds. */
static void move_a_run(tch_dispatcher *d, rng *random, layout_fn layout) {
    enum { RUN = 40 };
    tch_handle handles[RUN];
    tch_rect bounds[RUN];
    tch_status expected = TCH_OK;
    uint32_t first = rng_one_in(random, 4) ? rng_below(random, population) : 0;
    for (uint32_t i = 0; i < RUN; i++) {
        widget *w = &widgets[(first + i) % population];
        bool is_foreign = rng_one_in(random, 100), is_valid = !rng_one_in(random, 100);
        handles[i].bits = w->handle.bits ^ (is_foreign ? UINT64_C(1) << (i % 2 ? 24 : 63) : 0);
        layout(random, &bounds[i]);
        bounds[i].h = !is_valid ? INFINITY : rng_one_in(random, 100) ? 0 : bounds[i].h;
        if (w->registered && !is_foreign && is_valid) {
            w->bounds = bounds[i];
            w->bounded = true;
        } else if (expected == TCH_OK) {
            expected = w->registered && !is_foreign ? TCH_ERROR_INVALID : TCH_ERROR_NOT_FOUND;
        }
    }
    assert_int_equal(tch_set_bounds_many(d, handles, bounds, RUN), expected);
}

static void change(tch_dispatcher *d, rng *random, layout_fn layout, bool shrinking) {
    widget *w = &widgets[rng_below(random, population)];
    if (!w->registered) {
        if (!shrinking) {
            add(d, w, random, layout);
        }
    } else if (shrinking || rng_one_in(random, 8)) {
        assert_ok(tch_remove(d, w->handle));
        w->registered = false;
    } else if (rng_one_in(random, 2)) {
        int32_t priority = some_priority(random);
        w->age = priority == w->priority ? w->age : ++ages;
        w->priority = priority;
        assert_ok(tch_set_priority(d, w->handle, priority));
    } else {
        w->bounded = layout(random, &w->bounds);
        assert_ok(tch_set_bounds(d, w->handle, w->bounded ? &w->bounds : NULL));
    }
}

static void populate(tch_dispatcher *d, rng *random, layout_fn layout, uint32_t count) {
    population = count;
    for (size_t i = 0; i < population; i++) {
        add(d, &widgets[i], random, layout);
    }
}

/* The crowd changes, dwindles and grows again. If it is starved, allocations fail all the while. */
static void check_crowd(tch_dispatcher *d, layout_fn layout, uint32_t count, bool is_starved) {
    rng random = {2027 + count};
    populate(d, &random, layout, count);
    assert_int_equal(tch_get_stats(d).scanned, 0);
    check_a_tap(d, &random);
    uint32_t steps = 200 + count;
    for (uint32_t step = 0; step < steps; step++) {
        if (is_starved && step % 8 == 0) {
            fixture_ledger.failing = fixture_ledger.allocations + 1 + rng_below(&random, 3);
            fixture_ledger.keeps_failing = rng_one_in(&random, 2);
        }
        bool shrinking = step / (steps / 3) == 1;
        for (int changes = shrinking ? 12 : 4; changes > 0; changes--) {
            change(d, &random, layout, shrinking);
        }
        if (step % 16 < 3) {
            move_a_run(d, &random, layout);
        } else if (step % 50 == 0 && tch_index_now(d) == TCH_OK) {
            assert_int_equal(tch_get_stats(d).scanned, 0);
        }
        check_a_tap(d, &random);
    }
    fixture_ledger.failing = 0;
    assert_ok(tch_index_now(d));
    assert_in_range(tch_get_stats(d).bytes, 1, WIDGETS * MOST_BYTES_A_HANDLER);
}

static void check_layout(void **state, layout_fn layout) {
    static const uint32_t counts[] = {5, 20, 150, WIDGETS};
    for (size_t i = 0; i < 2 * sizeof counts / sizeof counts[0]; i++) {
        assert_int_equal(fixture_open(state), 0);
        check_crowd(*state, layout, counts[i / 2] / (1 + (uint32_t)i % 2), i % 2);
        assert_int_equal(fixture_close(state), 0);
    }
}

#define LAYOUT_TEST(layout) \
    static void layout##_are_offered_in_order(void **state) { \
        check_layout(state, layout); \
    }

LAYOUT_TEST(tiles)
LAYOUT_TEST(stack_and_unbounded)
LAYOUT_TEST(fanned)
LAYOUT_TEST(all_scales)
LAYOUT_TEST(sparse)
LAYOUT_TEST(extremes)

static void only_still_handlers_are_indexed(void **state) {
    tch_dispatcher *d = *state;
    rng random = {1};
    populate(d, &random, tiles, WIDGETS);
    for (int frame = 0; frame < 400; frame++) {
        for (size_t i = 0; i < WIDGETS; i++) {
            widgets[i].bounds.x += i % 10 == 0 ? 1.0F : 0.0F;
            assert_ok(frame % 2 ? tch_set_bounds_many(d, &widgets[i].handle, &widgets[i].bounds, 1)
                                : tch_set_bounds(d, widgets[i].handle, &widgets[i].bounds));
        }
        check_a_tap(d, &random);
    }
    assert_int_equal(tch_get_stats(d).scanned, HAS_INDEX ? WIDGETS / 10 : 0);
}

static void short_lived_handlers_are_indexed_as_they_come(void **state) {
    enum { SPARKS = 40 };
    rng random = {1};
    populate(*state, &random, tiles, WIDGETS);
    for (int frame = 0; frame < 400; frame++) {
        for (size_t i = 0; i < SPARKS; i++) {
            assert_ok(tch_remove(*state, widgets[i].handle));
            add(*state, &widgets[i], &random, tiles);
        }
        check_a_tap(*state, &random);
    }
    assert_int_equal(tch_get_stats(*state).scanned, 0);
}

static void handlers_that_stop_are_indexed_with_no_taps(void **state) {
    if (!HAS_INDEX) {
        skip();
    }
    rng random = {1};
    populate(*state, &random, tiles, WIDGETS);
    assert_int_equal(tch_get_stats(*state).scanned, 0);
    for (int frame = 0; frame < 300; frame++) {
        for (size_t i = 0; i < (frame < 10 ? WIDGETS : 1); i++) {
            widgets[i].bounds.x += 3;
            assert_ok(tch_set_bounds(*state, widgets[i].handle, &widgets[i].bounds));
        }
        if (frame == 0 || frame == 9) { /* a single pan leaves everything indexed */
            assert_int_equal(tch_get_stats(*state).scanned, frame == 0 ? 0 : WIDGETS);
        }
    }
    assert_int_equal(tch_get_stats(*state).scanned, 1);
}

static void no_tap_pays_for_indexing_a_crowd(void **state) {
    if (!HAS_INDEX) {
        skip();
    }
    rng random = {1};
    populate(*state, &random, tiles, WIDGETS);
    for (size_t i = 0; i < 3 * (size_t)WIDGETS; i++) {
        widget *w = &widgets[i % WIDGETS];
        w->bounds.y++;
        assert_ok(tch_set_bounds(*state, w->handle, &w->bounds));
    }
    assert_int_equal(tch_get_stats(*state).scanned, WIDGETS);
    for (uint32_t before = WIDGETS, taps = 0; before > 0; taps++) {
        check_a_tap(*state, &random);
        uint32_t after = tch_get_stats(*state).scanned;
        assert_in_range(before - after, 0, WIDGETS / 50);
        assert_in_range(taps, 0, WIDGETS / 4);
        before = after;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_offered_in_order),
        cmocka_unit_test(stack_and_unbounded_are_offered_in_order),
        cmocka_unit_test(fanned_are_offered_in_order),
        cmocka_unit_test(all_scales_are_offered_in_order),
        cmocka_unit_test(sparse_are_offered_in_order),
        cmocka_unit_test(extremes_are_offered_in_order),
        DISPATCHER_TEST(handlers_that_stop_are_indexed_with_no_taps),
        DISPATCHER_TEST(only_still_handlers_are_indexed),
        DISPATCHER_TEST(short_lived_handlers_are_indexed_as_they_come),
        DISPATCHER_TEST(no_tap_pays_for_indexing_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
