#include "lane/lane.h"
#include "lane/pen.h"
#include "lane/stamp.h"
#include "source/simulator.h"
#include "support/memory.h"
#include "system/footprint.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { MS = 1000000, RATE_HZ = 1000, FINGERS = 4 };

/* A consumer that sleeps in one event or in all. The tests assert only what a sleep guarantees. */
typedef struct sleeper {
    lane *feed;
    uint64_t sleep_ns;
    source *stream; /* NULL: four fingers */
    bool every_time, off_the_clock;
    uint64_t events, samples, pen_samples;
    held down;
    timings measured;
} sleeper;

static void hear_event(void *context, const tch_pointer_event *event) {
    sleeper *self = context;
    self->samples += event->count;
    self->pen_samples += event->details && event->details->kind == TCH_PEN && event->device;
    held_follow(&self->down, event);
    if (self->events++ > 0 && !self->every_time) {
        return;
    }
    if (self->off_the_clock) {
        lane_pause(self->feed);
    }
    sleep_until(clock_now_ns() + self->sleep_ns);
    if (self->off_the_clock) {
        lane_resume(self->feed);
    }
}

static void hear_cancel_all(void *context) {
    ((sleeper *)context)->down.count = 0;
}

/* Runs 50 ms of stream in several turns, and checks what must hold of any lane. */
static tch_queue_stats run_lane(sleeper *self, lane_config config) {
    config.pace.duration_ns = 50 * MS;
    config.pace.grace_ns = config.pace.grace_ns ? config.pace.grace_ns : 60 * NS_PER_SECOND;
    config.pace.shares_core = true;
    config.producer_core = ANY_CORE;
    source *stream = self->stream
                         ? self->stream
                         : simulator_create(&(simulator_config){1, RATE_HZ, .fingers = FINGERS});
    self->feed = lane_create(&config, stream, &(consumer){hear_event, hear_cancel_all, self},
                             &self->measured);
    for (uint64_t until_ns = 7 * MS; !lane_is_over(self->feed); until_ns += 7 * MS) {
        lane_run(self->feed, until_ns);
    }
    tch_queue_stats counts = lane_counts(self->feed);
    assert_true(lane_elapsed_ns(self->feed) >= config.pace.duration_ns);
    lane_destroy(self->feed);
    assert_int_equal(counts.produced, counts.delivered + counts.coalesced + counts.dropped);
    assert_int_equal(counts.delivered, self->samples);
    assert_int_equal(self->measured.latency.count, self->samples);
    assert_int_equal(self->down.count, 0);
    return counts;
}

static void a_stall_delays_every_sample_that_was_due_in_it(void **state) {
    (void)state;
    static sleeper stalled = {.sleep_ns = 50 * MS};
    tch_queue_stats counts = run_lane(&stalled, (lane_config){0});
    assert_in_range(counts.delivered, 50 * FINGERS, 51 * FINGERS);
    assert_true(histogram_percentile(&stalled.measured.latency, 50) >= 24 * MS);
    assert_true(stalled.measured.dispatch.max >= 50 * MS);
}

static void a_pause_takes_no_stream_time(void **state) {
    (void)state;
    static sleeper paused = {.sleep_ns = 100 * MS, .off_the_clock = true};
    uint64_t start_ns = clock_now_ns();
    run_lane(&paused, (lane_config){0});
    assert_true(clock_now_ns() - start_ns >= 150 * MS);
    assert_true(paused.measured.latency.max + 100 * MS <= clock_now_ns() - start_ns);
}

static void an_overloaded_consumer_is_not_waited_for(void **state) {
    (void)state;
    static sleeper slow = {.sleep_ns = 20 * MS, .every_time = true};
    tch_queue_stats counts = run_lane(&slow, (lane_config){.pace.grace_ns = MS});
    assert_in_range(slow.events, 1, 3);
    assert_true(counts.delivered <= 3 * FINGERS);
}

static void an_unthrottled_producer_retries(void **state) {
    (void)state;
    static sleeper stalled = {.sleep_ns = 10 * MS};
    lane_config config = {.pace.unthrottled = true, .queue_capacity = 16};
    assert_int_equal(run_lane(&stalled, config).dropped, 0);
}

static void events_that_can_never_fit_are_not_retried(void **state) {
    (void)state;
    static sleeper any;
    lane_config config = {.pace.unthrottled = true, .queue_capacity = TCH_QUEUE_MIN_CAPACITY};
    assert_true(run_lane(&any, config).dropped > 0);
}

static void a_pen_crosses_the_queue_with_its_details(void **state) {
    (void)state;
    static sleeper any;
    any.stream =
        pen_source_create(simulator_create(&(simulator_config){1, 50 * RATE_HZ, .fingers = 1}), 1);
    assert_int_equal(run_lane(&any, (lane_config){0}).dropped, 0);
    assert_true(any.pen_samples > 20);
}

static void pointers_are_lifted_by_device_and_sort(void **state) {
    (void)state;
    static held down;
    const tch_contact ids[] = {{.id = 7}, {.id = 8}};
    held_follow(&down, &(tch_pointer_event){TCH_BEGAN, 2, .contacts = ids});
    held_follow(&down, &(tch_pointer_event){TCH_BEGAN, 2, ids, .device = 1});
    held_follow(&down, &(tch_pointer_event){TCH_HOVERED, 2, ids, .device = 1});
    held_follow(&down, &(tch_pointer_event){TCH_LIVE, 1, ids, .device = 1});
    uint32_t counts[TCH_LIVE][2] = {0};
    while (down.count > 0) {
        tch_pointer_event lift = held_lift(&down, TCH_ENDED);
        counts[lift.action][lift.device] += lift.count;
        held_follow(&down, &lift);
    }
    const uint32_t expected[TCH_LIVE][2] = {[TCH_ENDED] = {2, 1}, [TCH_GONE] = {0, 1}};
    assert_memory_equal(counts, expected, sizeof counts);
}

static void a_stamp_gives_back_both_times(void **state) {
    (void)state;
    for (uint64_t pushed = 1; pushed < UINT64_C(1) << 55; pushed = pushed * 3 + 1) {
        for (uint64_t late = 0; late < 3600 * NS_PER_SECOND; late = late * 3 + 1) {
            uint64_t stamp = stamp_pack(pushed, late);
            assert_in_range(stamp_lateness(stamp), late - late / 250000, late);
            assert_int_equal(stamp_age(stamp, pushed + 500 * NS_PER_SECOND), 500 * NS_PER_SECOND);
            assert_int_equal(stamp_age(stamp, pushed - 1), 0);
        }
    }
}

static void a_footprint_stays_short_and_tells_a_leak_from_warming_up(void **state) {
    (void)state;
    static footprint leaking;
    static footprint warming;
    for (uint64_t i = 0; i < 10000; i++) {
        footprint_add(&leaking, (footprint_row){.resident_bytes = i * 1000, .delivered = i});
        footprint_add(&warming, (footprint_row){.resident_bytes = (i < 4000 ? i : 4000) * 1000});
    }
    assert_in_range(leaking.count, FOOTPRINT_ROWS / 2, FOOTPRINT_ROWS);
    for (size_t i = 0; i < leaking.count; i++) {
        assert_int_equal(leaking.rows[i].delivered, i * 32);
    }
    assert_false(footprint_is_flat(&leaking));
    assert_true(footprint_is_flat(&warming));

    uint64_t before = resident_bytes();
    void *block = memory_resident(8 << 20);
    assert_true(resident_bytes() >= before + (6 << 20));
    free(block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stall_delays_every_sample_that_was_due_in_it),
        cmocka_unit_test(a_pause_takes_no_stream_time),
        cmocka_unit_test(an_overloaded_consumer_is_not_waited_for),
        cmocka_unit_test(an_unthrottled_producer_retries),
        cmocka_unit_test(events_that_can_never_fit_are_not_retried),
        cmocka_unit_test(a_pen_crosses_the_queue_with_its_details),
        cmocka_unit_test(pointers_are_lifted_by_device_and_sort),
        cmocka_unit_test(a_stamp_gives_back_both_times),
        cmocka_unit_test(a_footprint_stays_short_and_tells_a_leak_from_warming_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
