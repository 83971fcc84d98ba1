#include "probe.h"
#include "support/rng.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <touchstone/queue.h>

static tch_queue *make_queue(uint32_t capacity, bool coalesce) {
    tch_queue *queue;
    tch_queue_config config = {capacity, 0, coalesce,
                               .allocator = ledger_allocator(&fixture_ledger)};
    assert_ok(tch_queue_create(&config, &queue));
    return queue;
}

static tch_status push(tch_queue *queue, tch_phase phase, uint64_t id, float x) {
    return tch_queue_push(queue, phase, &(tch_contact){id, x, 0}, 1, isnan(x) ? 0 : (uint64_t)x);
}

static void listen_with(tch_dispatcher *d, probe *p) {
    tch_targeted_desc desc = probe_targeted(p);
    desc.release = NULL;
    assert_ok(tch_add_targeted(d, &desc, NULL));
}

/* Drains the rest, checks that the counts add up, and destroys the queue. */
static tch_queue_stats finish(tch_dispatcher *d, tch_queue *queue) {
    assert_ok(tch_drain(d, queue, NULL));
    tch_queue_stats stats = tch_queue_get_stats(queue);
    assert_int_equal(stats.produced, stats.delivered + stats.coalesced + stats.dropped);
    tch_queue_destroy(queue);
    return stats;
}

static void bad_requests_are_refused(void **state) {
    tch_queue *queue = NULL;
    const tch_queue_config bad[] = {{.capacity = TCH_QUEUE_MIN_CAPACITY - 1},
                                    {.capacity = TCH_QUEUE_MAX_CAPACITY + 1},
                                    {.capacity = 8, .reserve = 6},
                                    {.allocator.allocate = ledger_allocate}};
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(tch_queue_create(&bad[i], &queue), TCH_ERROR_INVALID);
    }
    tch_queue_config starved = {.allocator = ledger_allocator(&(ledger){.failing = 1})};
    assert_int_equal(tch_queue_create(&starved, &queue), TCH_ERROR_NO_MEMORY);
    tch_queue_destroy(queue);

    static const tch_contact crowd[TCH_MAX_CONTACTS + 1];
    queue = make_queue(7, false);
    assert_int_equal(push(queue, (tch_phase)4, 1, 0), TCH_ERROR_INVALID);
    assert_int_equal(tch_queue_push(queue, TCH_MOVED, crowd, TCH_MAX_CONTACTS + 1, 0),
                     TCH_ERROR_LIMIT);
    assert_int_equal(tch_queue_try_push(queue, TCH_MOVED, crowd, 5, 0), TCH_ERROR_LIMIT);
    assert_ok(tch_queue_try_push(queue, TCH_MOVED, crowd, 4, 0));
    assert_int_equal(tch_queue_try_push(queue, TCH_MOVED, crowd, 4, 0), TCH_ERROR_FULL);
    assert_ok(tch_queue_push(queue, TCH_BEGAN, NULL, 0, 0));
    assert_int_equal(finish(*state, queue).produced, 4);
}

static void moves_are_shed_before_ends(void **state) {
    probe p = {0};
    listen_with(*state, &p);
    tch_queue *queue = make_queue(16, false);
    assert_ok(push(queue, TCH_BEGAN, 1, 0));
    for (int move = 0; move < 20; move++) {
        assert_int_equal(push(queue, TCH_MOVED, 1, 1), move < 4 ? TCH_OK : TCH_ERROR_FULL);
    }
    assert_ok(push(queue, TCH_ENDED, 1, 9));
    tch_queue_stats stats = finish(*state, queue);
    assert_true(stats.shed == 15 && stats.dropped == 15 && stats.gaps == 0);
    assert_true(p.heard[TCH_ENDED] == 1 && p.last.point.x == 9);
}

static void a_gap_cancels_in_its_place_without_another_push(void **state) {
    probe p = {0};
    listen_with(*state, &p);
    tch_queue *queue = make_queue(8, false);
    for (uint64_t id = 0; id < 3; id++) {
        assert_ok(push(queue, TCH_BEGAN, id, 0));
    }
    for (uint64_t id = 0; id < 3; id++) {
        assert_int_equal(push(queue, TCH_ENDED, id, 0), TCH_ERROR_FULL);
    }
    size_t count;
    assert_ok(tch_drain(*state, queue, &count));
    assert_true(count == 4 && p.heard[TCH_CANCELLED] == 3);

    assert_ok(push(queue, TCH_BEGAN, 5, 0));
    tch_queue_cancel_all(queue);
    assert_ok(push(queue, TCH_BEGAN, 6, 0));
    tch_queue_stats stats = finish(*state, queue);
    assert_true(stats.gaps == 1 && stats.dropped == 3 && stats.shed == 0);
    assert_true(p.heard[TCH_CANCELLED] == 4 && probe_holding(&p) == 1);
}

static void push_another(probe *self, tch_phase phase, const tch_touch *touch) {
    (void)phase;
    assert_ok(push(self->context, TCH_MOVED, touch->id, 1));
    assert_int_equal(tch_queue_consume(self->context, &(tch_sink){0}, NULL), TCH_ERROR_BUSY);
}

static void a_drain_returns_though_the_producer_keeps_up(void **state) {
    tch_queue *queue = make_queue(64, false);
    probe p = {.action = push_another, .context = queue};
    listen_with(*state, &p);
    assert_ok(push(queue, TCH_BEGAN, 1, 0));
    for (unsigned round = 0; round < 100; round++) {
        assert_ok(tch_drain(*state, queue, NULL));
        assert_int_equal(p.heard[TCH_MOVED], round);
    }
    p.action = NULL;
    finish(*state, queue);
}

static void a_drain_takes_a_backlog_of_any_length(void **state) {
    tch_queue *queue = make_queue(4096, false);
    probe p = {0};
    listen_with(*state, &p);
    assert_ok(push(queue, TCH_BEGAN, 1, 0));
    assert_ok(tch_drain(*state, queue, NULL));
    for (unsigned backlog = 0, moves = 0; backlog < 1500; backlog += 1 + backlog / 8) {
        for (unsigned at = 0; at < backlog; at++) {
            assert_ok(push(queue, TCH_MOVED, 1, (float)at));
        }
        size_t count;
        assert_ok(tch_drain(*state, queue, &count));
        assert_int_equal(count, backlog);
        assert_int_equal(p.heard[TCH_MOVED], moves += backlog);
    }
    finish(*state, queue);
}

static void a_refused_began_does_not_block_the_drain(void **state) {
    probe p = {0};
    listen_with(*state, &p);
    tch_queue *queue = make_queue(64, false);
    assert_ok(send_one(*state, TCH_BEGAN, 1, 0, 0));
    fixture_ledger.failing = fixture_ledger.allocations + 1;
    assert_ok(push(queue, TCH_BEGAN, 2, 0));
    assert_ok(push(queue, TCH_ENDED, 1, 0));
    assert_int_equal(tch_drain(*state, queue, NULL), TCH_ERROR_NO_MEMORY);
    assert_true(p.heard[TCH_BEGAN] == 1 && probe_holding(&p) == 0);
    assert_ok(send_one(*state, TCH_BEGAN, 1, 0, 0));
    fixture_ledger.failing = fixture_ledger.allocations + 1;
    tch_pointer_event of_pen = {TCH_BEGAN, 1, &(tch_contact){.id = 2}, .device = 7};
    assert_ok(tch_queue_push_pointers(queue, &of_pen));
    assert_ok(push(queue, TCH_ENDED, 1, 0));
    assert_int_equal(tch_drain(*state, queue, NULL), TCH_ERROR_NO_MEMORY);
    assert_true(p.heard[TCH_BEGAN] == 2 && probe_holding(&p) == 0);
    finish(*state, queue);
}

static void check_trail(probe *self, tch_phase phase, const tch_touch *touch) {
    (void)self;
    if (phase != TCH_MOVED || touch->id == 2) {
        assert_int_equal(touch->skipped_count, 0);
        return;
    }
    assert_int_equal(touch->skipped_count, 2);
    assert_true(touch->skipped[0].point.x == 1 && touch->skipped[0].time == 2);
    assert_true(touch->skipped[1].point.x == 2 && touch->skipped[1].time == 4);
    assert_true(touch->point.x == 4 && touch->time == 8 && touch->previous.x == 0);
}

static void coalescing_keeps_the_skipped_samples(void **state) {
    probe p = {.action = check_trail};
    listen_with(*state, &p);
    assert_ok(tch_set_viewport(*state, (tch_point){0, 0}, (tch_point){2, 1}));
    tch_queue *queue = make_queue(64, true);
    assert_ok(tch_queue_push(queue, TCH_BEGAN, (tch_contact[]){{1, 0, 0}, {2, 0, 0}}, 2, 0));
    assert_ok(push(queue, TCH_MOVED, 1, 2));
    assert_ok(
        tch_queue_push(queue, TCH_MOVED, (tch_contact[]){{2, 3, 0}, {1, 4, 0}, {1, 5, 0}}, 3, 4));
    assert_ok(push(queue, TCH_MOVED, 1, 8));
    assert_ok(push(queue, TCH_MOVED, 1, NAN));
    assert_ok(push(queue, TCH_ENDED, 1, 10));
    assert_ok(push(queue, TCH_MOVED, 2, 12));
    assert_int_equal(finish(*state, queue).coalesced, 4);
    assert_int_equal(p.heard[TCH_MOVED], 3);
}

static void a_run_of_too_many_fingers_is_split(void **state) {
    probe p = {0};
    listen_with(*state, &p);
    tch_queue *queue = make_queue(4096, true);
    assert_ok(push(queue, TCH_BEGAN, 0, 0));
    for (uint64_t move = 0; move <= 2 * TCH_MAX_CONTACTS; move++) {
        assert_ok(push(queue, TCH_MOVED, move % 2 ? move : 0, (float)move));
    }
    assert_int_equal(finish(*state, queue).coalesced, TCH_MAX_CONTACTS - 1);
    assert_true(p.heard[TCH_MOVED] == 2 && p.last.point.x == 2 * TCH_MAX_CONTACTS);
}

/* ---- Two threads ---- */

enum { GESTURES = 20000, FINGERS = 3 };

typedef struct producer {
    tch_queue *queue;
    bool retries;
    uint64_t contacts;
    atomic_bool done;
} producer;

static void *produce(void *context) {
    producer *self = context;
    rng random = {7};
    uint64_t time = 0;
    for (uint64_t gesture = 0; gesture < GESTURES; gesture++) {
        for (uint32_t step = 0, last = 1 + rng_below(&random, 8); step <= last; step++) {
            tch_phase phase = step == 0 ? TCH_BEGAN : step == last ? TCH_ENDED : TCH_MOVED;
            tch_contact contacts[FINGERS];
            time++;
            for (uint64_t finger = 0; finger < FINGERS; finger++) {
                contacts[finger] = (tch_contact){gesture * FINGERS + finger, (float)time, 0};
            }
            if (!self->retries) {
                tch_queue_push(self->queue, phase, contacts, FINGERS, time);
            }
            while (self->retries &&
                   tch_queue_try_push(self->queue, phase, contacts, FINGERS, time) != TCH_OK) {
                sched_yield();
            }
            self->contacts += FINGERS;
        }
        if (gesture % 64 == 0) {
            sched_yield();
        }
    }
    atomic_store(&self->done, true);
    return NULL;
}

static void check_in_order(void *delegate, const tch_touch *const *touches, size_t count) {
    uint64_t *latest = delegate;
    assert_true(touches[0]->time > *latest &&
                touches[count - 1]->point.x == (float)touches[0]->time);
    *latest = touches[0]->time;
}

static void check_whole_and_in_order(void *delegate, const tch_touch *const *touches,
                                     size_t count) {
    assert_int_equal(count, FINGERS);
    check_in_order(delegate, touches, count);
}

static tch_queue_stats cross(tch_dispatcher *d, bool retries, bool coalesce) {
    probe p = {0};
    uint64_t latest = 0;
    listen_with(d, &p);
    /* Of a shed event, only the fingers that have not moved again arrive. */
    tch_standard_desc judge = {&latest, check_whole_and_in_order,
                               retries ? check_whole_and_in_order : check_in_order,
                               .ended = check_whole_and_in_order};
    assert_ok(tch_add_standard(d, &judge, NULL));
    producer source = {.queue = make_queue(256, coalesce), .retries = retries};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, produce, &source), 0);
    while (!atomic_load(&source.done)) {
        size_t count;
        assert_ok(tch_drain(d, source.queue, &count));
        assert_true(tch_queue_get_stats(source.queue).gaps <= 2 * GESTURES);
        if (count == 0) {
            sched_yield();
        }
    }
    assert_int_equal(pthread_join(thread, NULL), 0);
    tch_queue_stats stats = finish(d, source.queue);
    assert_int_equal(stats.produced, source.contacts);
    assert_int_equal(probe_holding(&p), 0);
    assert_true(p.heard[TCH_BEGAN] > 0);
    tch_remove_all(d);
    return stats;
}

static void a_retrying_producer_loses_nothing(void **state) {
    tch_queue_stats stats = cross(*state, true, false);
    assert_int_equal(stats.delivered, stats.produced);
    assert_int_equal(cross(*state, true, true).dropped, 0);
}

static void an_overflowing_producer_leaves_no_finger_down(void **state) {
    cross(*state, false, false);
    cross(*state, false, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DISPATCHER_TEST(bad_requests_are_refused),
        DISPATCHER_TEST(moves_are_shed_before_ends),
        DISPATCHER_TEST(a_gap_cancels_in_its_place_without_another_push),
        DISPATCHER_TEST(a_drain_returns_though_the_producer_keeps_up),
        DISPATCHER_TEST(a_drain_takes_a_backlog_of_any_length),
        DISPATCHER_TEST(a_refused_began_does_not_block_the_drain),
        DISPATCHER_TEST(coalescing_keeps_the_skipped_samples),
        DISPATCHER_TEST(a_run_of_too_many_fingers_is_split),
        DISPATCHER_TEST(a_retrying_producer_loses_nothing),
        DISPATCHER_TEST(an_overflowing_producer_leaves_no_finger_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
