/* The last stretch of a session is the end of its whole capture. */
#include "paper.h"
#include "support/rng.h"

static sheet saved;

static tch_status save(const tch_dispatcher *d, size_t failing) {
    saved.size = saved.writes = 0;
    saved.failing = failing;
    return tch_capture_save(d, write_down, &saved);
}

static void feed_something(tch_dispatcher *d, rng random, uint64_t time) {
    tch_contact contacts[20];
    tch_detail details[20];
    for (size_t i = 0; i < 20; i++) {
        contacts[i] = (tch_contact){i, (float)rng_below(&random, 500), 7};
        details[i] = (tch_detail){.kind = TCH_PEN};
    }
    tch_pointer_event event = {rng_below(&random, TCH_LIVE + 1), 1, contacts, .time = time};
    event.count += rng_one_in(&random, 8) ? 14 + rng_below(&random, 4) : 0;
    event.details = rng_one_in(&random, 8) && event.count == 1 ? details : NULL;
    event.device = rng_one_in(&random, 8);
    assert_ok(tch_input_pointers(d, &event));
    if (event.action == TCH_BEGAN || event.action == TCH_HOVERED) {
        assert_ok(tch_cancel_all(d));
    }
}

static void a_save_has_the_latest_calls_and_no_others(void **state) {
    for (size_t keep = 9000; keep < 9003; keep++) {
        tch_dispatcher *twin;
        assert_ok(tch_create(NULL, &twin));
        assert_ok(start(twin, 0));
        assert_ok(tch_capture_start(*state, &(tch_capture_config){.keep = keep}));
        for (uint64_t time = 1; time <= 500; time++) {
            feed_something(twin, (rng){keep * time}, time);
            feed_something(*state, (rng){keep * time}, time);
            assert_ok(save(*state, 0));
            const char *calls = strstr(saved.text, "snapshot end\n") + strlen("snapshot end\n");
            size_t size = strlen(calls) - strlen("# end of the capture\n");
            assert_in_range(size, time < 300 ? 1 : keep / 3, paper.size);
            assert_memory_equal(calls, paper.text + paper.size - size, size);
            /* It waited for a moment at which nothing was down. */
            assert_ptr_equal(calls, saved.text + strlen("capture\nsnapshot begin\nsnapshot end\n"));
        }
        assert_ok(tch_capture_stop(*state));
        assert_ok(tch_destroy(twin));
    }
}

static void a_save_stops_at_a_failed_write(void **state) {
    assert_int_equal(save(*state, 0), TCH_ERROR_NOT_FOUND);
    assert_ok(start(*state, 0));
    assert_int_equal(save(*state, 0), TCH_ERROR_NOT_FOUND);
    assert_ok(tch_capture_stop(*state));
    assert_ok(start(*state, 4000));
    for (int i = 0; i < 40; i++) {
        tap_at(*state, 1, 1);
    }
    assert_ok(save(*state, 0));
    for (size_t failing = saved.writes; failing > 0; failing--) {
        assert_int_equal(save(*state, failing), TCH_ERROR_FULL);
        assert_int_equal(saved.writes, failing);
    }
}

static void a_scene_may_outgrow_its_room(void **state) {
    static probe probes[200];
    const size_t first = strlen("capture\nsnapshot begin\nsnapshot end\n");
    assert_int_equal(start(*state, 4 * first - 1), TCH_ERROR_LIMIT);
    assert_ok(start(*state, 4 * first));
    for (size_t i = 0; i < 200; i++) {
        add(*state, &probes[i], NULL);
    }
    assert_int_equal(save(*state, 0), TCH_ERROR_LIMIT);
    tch_remove_all(*state);
    for (int i = 0; i < 4; i++) {
        tap_at(*state, 1, 1);
    }
    assert_ok(save(*state, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPATCHER_TEST(a_save_has_the_latest_calls_and_no_others),
        DISPATCHER_TEST(a_save_stops_at_a_failed_write),
        DISPATCHER_TEST(a_scene_may_outgrow_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
