/* The tree keeps every entry in order, even when many share a key. */
#include "common.h"
#include "support/rng.h"

#include "order_list.h"

enum { HANDLERS = 3000 };

static handler handlers[HANDLERS + 1] = {{.tie = UINT64_MAX, .priority = INT32_MAX}};
static bool listed[HANDLERS + 1];

static void assert_sorted_and_whole(const order_list *list, size_t count) {
    order_key last = {0, INT32_MIN};
    for (const leaf *in = list->first; in; in = in->next) {
        for (uint32_t lane = 0; lane < in->count; lane++, count--) {
            order_key key = key_of(&handlers[in->handlers[lane]]);
            assert_true(listed[in->handlers[lane]] && !key_before(key, last));
            last = key;
        }
    }
    assert_int_equal(count, 0);
}

static void shared_keys_survive_splits_and_merges(void **state) {
    (void)state;
    heap memory;
    assert_true(tch_heap_init(&memory, &(tch_allocator){0}));
    node_pool pool = {.memory = &memory};
    order_list list = {0};
    rng random = {3};
    size_t count = 0;
    for (uint32_t step = 0; step < 60000 || count > 0; step++) {
        uint32_t index = 1 + rng_below(&random, HANDLERS);
        if (listed[index]) {
            tch_order_list_erase(&list, &pool, handlers, index);
            listed[index] = false;
            count--;
        } else if (step < 60000) {
            handlers[index].priority = (int32_t)rng_below(&random, 2);
            handlers[index].tie = rng_below(&random, 3);
            assert_true(tch_order_list_insert(&list, &pool, handlers, index, (small_box){{0}}));
            listed[index] = true;
            count++;
        }
        if (step % 100 == 0) {
            assert_sorted_and_whole(&list, count);
        }
    }
    assert_true(!list.first && !list.root);
    tch_node_pool_free(&pool);
    assert_int_equal(memory.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(shared_keys_survive_splits_and_merges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
