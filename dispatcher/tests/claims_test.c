/* Hundreds of handlers claim each touch, and hold, steal, lose and leave it as a plain model says.
 */
#include "probe.h"
#include "support/rng.h"

#include <touchstone/stage.h>

enum { CLAIMERS = 700, SLOTS = 3 };

typedef struct claimer {
    probe probe;
    tch_node node;
    bool is_there, has_route_hold;
    bool claims[SLOTS], holds[SLOTS];
} claimer;

static claimer all[CLAIMERS];
static uint32_t population;

static void join(tch_dispatcher *d, claimer *c, bool hold) {
    *c = (claimer){.is_there = true, .has_route_hold = hold, .holds = {hold, hold, hold}};
    tch_targeted_desc desc = probe_targeted(&c->probe);
    assert_ok(tch_node_create(d, NULL, &c->node));
    assert_ok(tch_add_targeted_on(d, &desc, (tch_route){c->node, .hold = hold}, &c->probe.handle));
}

/* The id is the slot, since the others are down. */
static void land(tch_dispatcher *d, uint32_t slot) {
    assert_ok(send_one(d, TCH_BEGAN, slot, 0, 0));
    for (claimer *c = all; c < all + population; c++) {
        c->claims[slot] = c->is_there;
        c->holds[slot] = c->has_route_hold;
    }
}

static void steal(tch_dispatcher *d, const claimer *thief, uint32_t slot) {
    tch_status expected = thief->claims[slot] ? TCH_OK : TCH_ERROR_NOT_FOUND;
    for (const claimer *c = all; expected == TCH_OK && c < all + population; c++) {
        expected = c != thief && c->claims[slot] && c->holds[slot] ? TCH_ERROR_BUSY : TCH_OK;
    }
    assert_int_equal(tch_steal(d, thief->probe.handle, slot), expected);
    for (claimer *c = all; expected == TCH_OK && c < all + population; c++) {
        c->claims[slot] = c == thief;
    }
}

static void lose_all(claimer *c) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        c->claims[slot] = false;
    }
}

static void leave(tch_dispatcher *d, claimer *c) {
    assert_ok(tch_node_destroy(d, c->node));
    c->is_there = false;
    lose_all(c);
}

static void do_something(tch_dispatcher *d, rng *random) {
    /* Most of it is done by a few, so that their holds and thefts meet. */
    claimer *c = &all[rng_below(random, rng_one_in(random, 4) ? population : 5)];
    uint32_t slot = rng_below(random, SLOTS), choice = rng_below(random, 16);
    if (!c->is_there) {
        join(d, c, rng_one_in(random, 3) && c < all + 5);
    } else if (choice < 8) {
        c->holds[slot] = rng_one_in(random, 3);
        assert_ok(tch_set_hold(d, c->probe.handle, slot, c->holds[slot]));
    } else if (choice < 11) {
        steal(d, c, slot);
    } else if (choice == 11) {
        assert_ok(tch_cancel_handler(d, c->probe.handle));
        lose_all(c);
    } else if (choice == 12) {
        assert_ok(tch_node_set_visible(d, c->node, false));
        assert_ok(tch_node_set_visible(d, c->node, true));
        lose_all(c);
    } else if (choice == 13) {
        leave(d, c);
    } else {
        land(d, slot);
    }
}

static void check(tch_dispatcher *d, uint32_t slot) {
    for (claimer *c = all; c < all + population; c++) {
        c->probe.heard[TCH_MOVED] = 0;
    }
    assert_ok(send_one(d, TCH_MOVED, slot, 1, 1));
    for (const claimer *c = all; c < all + population; c++) {
        assert_int_equal(c->probe.heard[TCH_MOVED], c->claims[slot]);
        assert_true(!c->is_there || probe_holding(&c->probe) ==
                                        (unsigned)(c->claims[0] + c->claims[1] + c->claims[2]));
    }
}

static void claims_follow_the_model(void **state) {
    static const uint32_t counts[] = {6, 6, 70, 150, CLAIMERS};
    for (uint32_t round = 0; round < sizeof counts / sizeof counts[0]; round++) {
        assert_int_equal(fixture_open(state), 0);
        rng random = {round};
        for (population = 0; population < counts[round]; population++) {
            join(*state, &all[population], population == 0);
        }
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            land(*state, slot);
        }
        for (uint32_t step = 0; step < 600; step++) {
            /* Half-way, nearly all leave with fingers down, and the lists of claims shrink. */
            for (uint32_t i = 0; step == 300 && i < population; i++) {
                if (all[i].is_there && (i > 40 || i % 3 == 1)) {
                    leave(*state, &all[i]);
                }
            }
            do_something(*state, &random);
            if (rng_one_in(&random, 4)) {
                check(*state, step % SLOTS);
            }
        }
        assert_int_equal(fixture_close(state), 0);
    }
}

/* Long lists of claims are hashed, in a table whose size follows theirs. */
static void each_of_any_number_of_claimers_is_found(void **state) {
    for (uint32_t count = 60; count < 130; count++) {
        assert_int_equal(fixture_open(state), 0);
        for (population = 0; population < count; population++) {
            join(*state, &all[population], false);
        }
        for (uint32_t slot = 0; slot <= count % SLOTS; slot++) {
            land(*state, slot);
        }
        for (uint32_t i = 0; i < count; i++) {
            claimer *c = &all[i * 131 % count];
            assert_ok(tch_cancel_handler(*state, c->probe.handle));
            lose_all(c);
            if (i % 32 == 0) {
                check(*state, 0);
            }
        }
        check(*state, count % SLOTS);
        assert_int_equal(fixture_close(state), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_of_any_number_of_claimers_is_found),
                                       cmocka_unit_test(claims_follow_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
