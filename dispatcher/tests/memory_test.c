/* Allocation: what happens when it fails, and that it stops once the dispatcher is warm. */
#include "probe.h"

#include <string.h>

enum { PROBES = 200, FINGERS = 6, ROUNDS = 300 };

typedef struct world {
    tch_dispatcher *d;
    probe probes[PROBES], restless;
    unsigned refusals;
} world;

/* With one allocation failing, a refused call that changed nothing succeeds when repeated. */
#define UNTIL_ACCEPTED(w, call) \
    do { \
        if ((call) == TCH_ERROR_NO_MEMORY) { \
            (w)->refusals++; \
            assert_ok(call); \
        } \
    } while (0)

static tch_status add_numbered(world *w, int number) {
    probe *p = &w->probes[number];
    if (number % 8 == 0) {
        tch_standard_desc desc = probe_standard(p);
        return tch_add_standard(w->d, &desc, &p->handle);
    }
    tch_targeted_desc desc = probe_targeted(p);
    float size = (float)(1 << number % 7);
    tch_rect bounds = {(float)(number % 13 * 9), (float)(number % 11 * 9), size, size};
    desc.bounds = number % 8 == 1 ? NULL : &bounds;
    desc.priority = number * 7 % 23;
    desc.moved = number % 3 ? desc.moved : NULL;
    return tch_add_targeted(w->d, &desc, &p->handle);
}

static void change_in_callback(probe *self, tch_phase phase, const tch_touch *touch) {
    world *w = self->context;
    int number = (int)(self->heard[TCH_ENDED] % PROBES);
    if (phase == TCH_ENDED && touch->slot == 0) {
        tch_remove_delegate(w->d, &w->probes[number]);
        UNTIL_ACCEPTED(w, add_numbered(w, number));
        for (int other = 0; other < 8; other++) {
            UNTIL_ACCEPTED(w, tch_set_priority(w->d, w->probes[other].handle, number + other));
        }
        UNTIL_ACCEPTED(w, tch_set_bounds(w->d, w->probes[2].handle, &(tch_rect){0, 0, 50, 50}));
    }
}

static void play_round(world *w, int round) {
    tch_contact contacts[FINGERS];
    size_t count = 1 + (size_t)round % FINGERS;
    for (size_t i = 0; i < count; i++) {
        contacts[i] = (tch_contact){i, (float)(round * 7 % 110), (float)(i * 17)};
    }
    UNTIL_ACCEPTED(w, tch_input(w->d, TCH_BEGAN, contacts, count, 0));
    assert_ok(tch_input(w->d, TCH_MOVED, contacts, count, 0));
    assert_ok(tch_input(w->d, TCH_ENDED, contacts, count, 0));
}

static void populate(world *w, ledger *book) {
    memset(w, 0, sizeof *w);
    UNTIL_ACCEPTED(w, tch_create(&(tch_config){.allocator = ledger_allocator(book)}, &w->d));
    w->restless = (probe){.action = change_in_callback, .context = w};
    tch_targeted_desc desc = probe_targeted(&w->restless);
    UNTIL_ACCEPTED(w, tch_add_targeted(w->d, &desc, NULL));
    for (int number = 0; number < PROBES; number++) {
        UNTIL_ACCEPTED(w, add_numbered(w, number));
    }
}

static void play(world *w, ledger *book) {
    populate(w, book);
    for (int round = 0; round < ROUNDS; round++) {
        w->restless.action = round > ROUNDS / 2 ? change_in_callback : NULL;
        play_round(w, round);
    }
    assert_int_equal(tch_get_stats(w->d).bytes, book->bytes);
    assert_ok(tch_destroy(w->d));
    assert_int_equal(book->bytes, 0);
}

static void any_one_failure_leaves_the_callbacks_the_same(void **state) {
    (void)state;
    static world clean, failing;
    ledger book = {0};
    play(&clean, &book);
    unsigned refused = 0;
    for (size_t number = 1; number <= book.allocations; number++) {
        play(&failing, &(ledger){.failing = number});
        refused += failing.refusals;
        for (int i = 0; i < PROBES; i++) {
            assert_memory_equal(failing.probes[i].heard, clean.probes[i].heard,
                                sizeof clean.probes[i].heard);
            assert_int_equal(failing.probes[i].releases, 1);
        }
    }
    /* Some failures were reported, and those of the index were ridden out. */
    assert_in_range(refused, 10, book.allocations - (HAS_INDEX ? 5 : 0));
}

static void feed_input(probe *self, tch_phase phase, const tch_touch *touch) {
    (void)self;
    if (phase == TCH_BEGAN && touch->id < 20) {
        send_one(touch->dispatcher, TCH_BEGAN, touch->id + 1, 0, 0);
        send_one(touch->dispatcher, TCH_MOVED, touch->id, 1, 0);
    } else if (phase == TCH_BEGAN) {
        for (uint64_t id = 0; id <= touch->id; id++) {
            send_one(touch->dispatcher, TCH_ENDED, id, 0, 0);
        }
    }
}

static void no_touch_sticks_when_waiting_input_is_refused(void **state) {
    for (size_t spared = 1;; spared++) {
        probe feeder = {.action = feed_input};
        tch_targeted_desc desc = probe_targeted(&feeder);
        assert_int_equal(fixture_open(state), 0);
        assert_ok(tch_add_targeted(*state, &desc, NULL));
        fixture_ledger.failing = fixture_ledger.allocations + spared;
        fixture_ledger.keeps_failing = true;
        send_one(*state, TCH_BEGAN, 0, 0, 0);
        assert_int_equal(probe_holding(&feeder), 0);
        assert_int_equal(tch_get_stats(*state).touches, 0);
        bool failed = fixture_ledger.allocations >= fixture_ledger.failing;
        assert_int_equal(tch_get_stats(*state).ignored_refused > 0, failed);
        assert_int_equal(fixture_close(state), 0);
        if (!failed) {
            assert_int_equal(feeder.heard[TCH_ENDED], 21);
            return;
        }
    }
}

static void a_warm_dispatcher_does_not_allocate(void **state) {
    (void)state;
    static world w;
    ledger book = {0};
    populate(&w, &book);
    size_t warm = 0;
    for (int round = 0; round < 6000; round++) {
        warm = round == 3000 ? book.allocations : warm;
        play_round(&w, round);
    }
    assert_int_equal(book.allocations, warm);
    assert_ok(tch_destroy(w.d));
}

static void indexing_now_reports_a_failure_and_can_resume(void **state) {
    (void)state;
    if (!HAS_INDEX) {
        skip();
    }
    static world w;
    ledger book = {0};
    populate(&w, &book);
    for (int frame = 0; frame < 3; frame++) {
        for (int number = 0; number < PROBES; number++) {
            tch_set_bounds(w.d, w.probes[number].handle, &(tch_rect){(float)frame - 9, -9, 18, 18});
        }
    }
    book.failing = book.allocations + 1;
    assert_int_equal(tch_index_now(w.d), TCH_ERROR_NO_MEMORY);
    assert_true(tch_get_stats(w.d).scanned > 0);
    assert_ok(tch_index_now(w.d));
    assert_int_equal(tch_get_stats(w.d).scanned, 0);
    assert_ok(tch_destroy(w.d));
}

/* Language bindings make a new function for each handler. These are never called. */
static void distinct_callbacks_do_not_pile_up(void **state) {
    size_t bytes = 0;
    for (uintptr_t number = 1; number <= 5000; number++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        tch_standard_desc desc = {.moved = (tch_touches_fn)(16 * number)};
        assert_ok(tch_add_standard(*state, &desc, NULL));
        assert_ok(tch_remove_delegate(*state, NULL));
        bytes = number == 1000 ? fixture_ledger.bytes : bytes;
    }
    assert_int_equal(fixture_ledger.bytes, bytes);
}

static void callbacks_that_come_in_a_crowd_go_with_it(void **state) {
    enum { CROWD = 5000, MOST_BYTES_KEPT = 70000 };
    static char delegates[CROWD];
    for (uintptr_t number = 0; number < CROWD; number++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        tch_standard_desc desc = {&delegates[number], .ended = (tch_touches_fn)(16 * number + 16)};
        assert_ok(tch_add_standard(*state, &desc, NULL));
    }
    tch_remove_all(*state);
    assert_in_range(fixture_ledger.bytes, 1, MOST_BYTES_KEPT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_failure_leaves_the_callbacks_the_same),
        cmocka_unit_test(no_touch_sticks_when_waiting_input_is_refused),
        cmocka_unit_test(a_warm_dispatcher_does_not_allocate),
        cmocka_unit_test(indexing_now_reports_a_failure_and_can_resume),
        DISPATCHER_TEST(distinct_callbacks_do_not_pile_up),
        DISPATCHER_TEST(callbacks_that_come_in_a_crowd_go_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
