/* The end of a record's generations. The public calls would take minutes to get there. */
#include "base/pool.h"
#include "common.h"

enum { RECORDS = 4000, RECORD_BYTES = 64 };

static const uint32_t first_generation = UINT32_MAX - 9; /* so that the count wraps on the way */
static lender memory;

static pool new_pool(void) {
    assert_true(tchi_lender_init(&memory, &(tch_allocator){0}));
    return (pool){.shape = {PAGE_RECORDS * RECORD_BYTES, RECORD_BYTES, PAGE_BITS},
                  .first_generation = first_generation,
                  .memory = &memory};
}

static uint64_t hand_out(pool *records) {
    assert_ok(pool_reserve(records));
    uint32_t index = pool_take(records);
    pool_record(records, index)->generation++;
    return handle_bits(index, pool_record(records, index));
}

/* As if its record had been used `further` more times. */
static void take_back(pool *records, uint64_t handle, uint32_t further) {
    record_head *head = pool_record(records, (uint32_t)handle);
    head->generation += 1 + 2 * further;
    pool_give_back_revoked(records, (uint32_t)handle, head);
}

static void a_record_is_retired_before_its_first_handle_recurs(void **state) {
    (void)state;
    pool records = new_pool();
    uint64_t first = hand_out(&records);
    take_back(&records, first, INT32_MAX - 1);
    uint64_t last = hand_out(&records);
    assert_true((uint32_t)last == (uint32_t)first && last != first);
    take_back(&records, last, 0);
    assert_int_equal(records.count, 0);
    for (int i = 0; i < RECORDS; i++) {
        assert_int_not_equal((uint32_t)hand_out(&records), (uint32_t)first);
    }
    tchi_pool_free(&records);
}

static void a_page_that_comes_back_remembers_its_age(void **state) {
    (void)state;
    static uint64_t handles[RECORDS];
    static uint32_t ages[2 * RECORDS]; /* of the latest handle, by index */
    pool records = new_pool();
    for (uint32_t round = 0; round < 6; round++) {
        for (size_t i = 0; i < RECORDS; i++) {
            handles[i] = hand_out(&records);
            uint32_t age = (uint32_t)(handles[i] >> 32) - first_generation;
            assert_in_range((uint32_t)handles[i], 1, 2 * RECORDS - 1);
            assert_true(age > ages[(uint32_t)handles[i]]);
            ages[(uint32_t)handles[i]] = age;
        }
        size_t peak = memory.bytes;
        for (size_t i = 0; i < RECORDS; i++) {
            take_back(&records, handles[i],
                      i == 1000 + round ? 1U << (24 + round) : (uint32_t)i % 3);
        }
        assert_true(round > 3 || memory.bytes < peak / 4);
    }
    tchi_pool_free(&records);
    assert_int_equal(memory.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_is_retired_before_its_first_handle_recurs),
        cmocka_unit_test(a_page_that_comes_back_remembers_its_age),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
