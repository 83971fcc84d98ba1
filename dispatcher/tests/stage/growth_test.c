/* Nothing is quadratic, and memory comes back. Each operation is done to every member of a crowd of
 * N and of 10 N, in each shape, from outside and from a callback. The library is built to count its
 * basic blocks, so the figures do not depend on the machine. */
#include "crowd.h"

enum {
    MANY = MOST_MEMBERS,
    FEW = MANY / 10,
    /* Linear work grows tenfold, sorting a little more, and quadratic work a hundredfold. */
    MOST_GROWTH = 25,
    /* Blocks for each member that are too few to judge by. */
    LITTLE_WORK = MANY / 4,
    MOST_WORK = 10 * MANY,    /* so that a failure does not take minutes */
    MOST_BYTES_KEPT = 150000, /* each kind of record keeps a few pages, whatever the peak was */
};

static uint64_t blocks;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler calls it */
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    if (++blocks == (uint64_t)MOST_WORK * MANY) {
        fail_msg("it takes far too long");
    }
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static uint64_t count_work(const operation *done, unsigned shape, manner how, int count) {
    blocks = 0;
    fixture_open(NULL);
    crowd_gather(done, shape, count);
    uint64_t before = blocks;
    crowd_operate(how);
    uint64_t work = blocks - before;
    crowd_disperse();
    if (fx.memory.bytes > MOST_BYTES_KEPT) {
        fail_msg("%s, shape %u: %zu bytes are still held", done->name, shape, fx.memory.bytes);
    }
    fixture_close(NULL);
    return work;
}

static void work_grows_in_proportion(void **state) {
    const operation *done = *state;
    int faults = 0;
    for (const unsigned *shape = shapes; shape < shapes + SHAPE_COUNT; shape++) {
        bool applies = (*shape & done->needs) == done->needs && !(*shape & done->excused);
        for (manner how = 0; applies && how < MANNERS; how++) {
            uint64_t few = count_work(done, *shape, how, FEW),
                     many = count_work(done, *shape, how, MANY);
            assert_true(few > 0);
            if (many > MOST_GROWTH * few && many > (uint64_t)LITTLE_WORK * MANY) {
                print_error("%s, shape %u, %s: from %llu to %llu blocks each\n", done->name, *shape,
                            manner_names[how], (unsigned long long)few / FEW,
                            (unsigned long long)many / MANY);
                faults++;
            }
        }
    }
    assert_int_equal(faults, 0);
}

/* Each node has handlers all over the screen, of all priorities, and has been raised. */
static uint64_t count_picks_among_scattered(int count) {
    enum { PER_NODE = 16, SIDE = 50, PICKS = 100 };
    static actor actors[MANY];
    tch_node node = no_node;
    blocks = 0;
    fixture_open(NULL);
    for (int i = 0; i < count; i++) {
        int place = i * 977 % (SIDE * SIDE), column = place % SIDE, row = place / SIDE;
        node = i % PER_NODE ? node : new_node(no_node);
        tch_targeted_desc desc = actor_targeted(&actors[i]);
        desc.priority = i * 31 % 101;
        desc.bounds = &(tch_rect){(float)column * 8, (float)row * 8, 8, 8};
        assert_ok(tch_add_targeted_on(fx.dispatcher, &desc, (tch_route){.node = node}, NULL));
        assert_ok(tch_node_raise(fx.dispatcher, node));
    }
    uint64_t before = blocks;
    for (int i = 0; i < PICKS; i++) {
        size_t found = 0;
        assert_ok(
            tch_pick(fx.dispatcher, (tch_point){(float)i * 4, 200}, &(tch_hit){0}, 1, &found));
    }
    uint64_t work = blocks - before;
    fixture_close(NULL);
    return work;
}

static void scattered_nodes_do_not_slow_a_search(void **state) {
    (void)state;
    uint64_t few = count_picks_among_scattered(FEW);
    assert_in_range(count_picks_among_scattered(MANY), 1, 3 * few);
}

int main(void) {
    static operation states[OPERATION_COUNT];
    struct CMUnitTest tests[OPERATION_COUNT + 1] = {
        [OPERATION_COUNT] = cmocka_unit_test(scattered_nodes_do_not_slow_a_search)};
    for (size_t at = 0; at < OPERATION_COUNT; at++) {
        states[at] = operations[at];
        tests[at] = (struct CMUnitTest){operations[at].name, work_grows_in_proportion,
                                        .initial_state = &states[at]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
