/* Whatever the queue sheds, each finger's latest position arrives, in its place. */
#include "probe.h"

#include <touchstone/queue.h>

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { FINGERS = 10 };

/* Every event here has a time of its own, and its fingers lie at x = time. */
typedef struct rig {
    tch_dispatcher *dispatcher;
    tch_queue *queue;
    bool coalesces;
    uint64_t clock;      /* the producer's */
    uint64_t heard_time; /* the latest */
    float x[FINGERS];    /* by id */
    tch_phase phase[FINGERS];
    atomic_uint rests, rests_seen;
} rig;

static void follow(probe *self, tch_phase phase, const tch_touch *touch) {
    rig *r = self->context;
    if (phase != TCH_CANCELLED && !r->coalesces) {
        assert_true(touch->time >= r->heard_time);
        r->heard_time = touch->time;
    }
    if (phase == TCH_MOVED) {
        assert_true(touch->point.x > touch->previous.x && touch->point.x == (float)touch->time);
    }
    if (touch->id < FINGERS) {
        r->x[touch->id] = touch->point.x;
        r->phase[touch->id] = phase;
    }
}

static tch_status push(rig *r, tch_phase phase, uint64_t first_id, size_t count) {
    tch_contact contacts[FINGERS];
    r->clock++;
    for (size_t i = 0; i < count; i++) {
        contacts[i] = (tch_contact){first_id + i, (float)r->clock, 0};
    }
    return tch_queue_push(r->queue, phase, contacts, count, r->clock);
}

/* Moves the fingers until some moves are shed, and returns where they rest. */
static float overflow(rig *r, uint64_t first_id, size_t count) {
    for (int shed = 0; shed < 3;) {
        shed += push(r, TCH_MOVED, first_id, count) == TCH_ERROR_FULL;
    }
    return (float)r->clock;
}

static size_t drain(rig *r) {
    size_t count;
    assert_ok(tch_drain(r->dispatcher, r->queue, &count));
    return count;
}

/* With and without coalescing. */
static void run_each_way(tch_queue_config config, void (*story)(rig *)) {
    for (int way = 0; way < 2; way++) {
        rig r = {.coalesces = way};
        probe p = {.action = follow, .context = &r};
        tch_targeted_desc desc = probe_targeted(&p);
        assert_ok(tch_create(NULL, &r.dispatcher));
        assert_ok(tch_add_targeted(r.dispatcher, &desc, NULL));
        config.coalesce = r.coalesces;
        assert_ok(tch_queue_create(&config, &r.queue));

        story(&r);
        assert_int_equal(drain(&r), 0);
        tch_queue_stats stats = tch_queue_get_stats(r.queue);
        assert_int_equal(stats.produced, stats.delivered + stats.coalesced + stats.dropped);
        assert_ok(tch_destroy(r.dispatcher));
        tch_queue_destroy(r.queue);
    }
}

#define STORY(name, ...) \
    static void name##_story(rig *r); \
    static void name(void **state) { \
        (void)state; \
        run_each_way((tch_queue_config){__VA_ARGS__}, name##_story); \
    } \
    static void name##_story(rig *r)

STORY(a_finger_rests_where_it_last_moved, .capacity = 0) {
    push(r, TCH_BEGAN, 0, 1);
    while (r->clock < 8000) {
        push(r, TCH_MOVED, 0, 1);
    }
    drain(r);
    assert_true(r->x[0] == 8000);
    assert_int_equal(tch_queue_get_stats(r->queue).shed, 8000 - 6143 - 1);
}

STORY(fingers_rest_at_different_times, .capacity = 256) {
    float rests[FINGERS];
    push(r, TCH_BEGAN, 0, FINGERS);
    for (size_t moving = FINGERS; moving > 0; moving--) {
        rests[moving - 1] = overflow(r, 0, moving);
    }
    drain(r);
    assert_memory_equal(r->x, rests, sizeof rests);
}

STORY(fingers_come_and_go_during_an_overflow, .capacity = 64) {
    push(r, TCH_BEGAN, 0, 3);
    float first_rest = overflow(r, 0, 3);
    assert_ok(push(r, TCH_ENDED, 1, 1));
    assert_ok(tch_queue_push(r->queue, TCH_CANCELLED, &(tch_contact){2, NAN, 0}, 1, r->clock));
    assert_ok(push(r, TCH_BEGAN, 1, 1));
    float second_began = (float)r->clock;
    assert_ok(push(r, TCH_BEGAN, 3, 1));
    float last_rest = overflow(r, 3, 1);
    drain(r);
    assert_true(r->x[0] == first_rest && r->x[3] == last_rest);
    assert_true(r->x[1] == second_began && r->phase[1] == TCH_BEGAN);
    assert_true(r->x[2] == first_rest && r->phase[2] == TCH_CANCELLED);
}

STORY(a_cancel_or_a_gap_finds_the_finger_at_rest, .capacity = 16) {
    push(r, TCH_BEGAN, 0, 1);
    float rest = overflow(r, 0, 1);
    tch_queue_cancel_all(r->queue);
    drain(r);
    assert_true(r->x[0] == rest && r->phase[0] == TCH_CANCELLED);

    push(r, TCH_BEGAN, 0, 1);
    rest = overflow(r, 0, 1);
    assert_int_equal(push(r, TCH_BEGAN, 1, 9), TCH_ERROR_FULL);
    drain(r);
    assert_true(r->x[0] == rest && r->phase[0] == TCH_CANCELLED);
}

STORY(a_shed_move_arrives_before_later_ones, .capacity = 16) {
    assert_ok(push(r, TCH_BEGAN, 0, FINGERS));
    assert_int_equal(push(r, TCH_MOVED, 0, FINGERS), TCH_ERROR_FULL);
    drain(r);
    assert_ok(push(r, TCH_MOVED, 0, 1));
    assert_int_equal(push(r, TCH_MOVED, 0, FINGERS), TCH_ERROR_FULL);
    assert_ok(push(r, TCH_MOVED, 0, 1));
    drain(r);
    assert_true(r->x[0] == 5 && r->x[1] == 4);
}

STORY(ignored_entries_do_not_displace_a_position, .capacity = 16) {
    push(r, TCH_BEGAN, 0, 1);
    float rest = overflow(r, 0, 1);
    const tch_contact ignored[] = {{0, NAN, 0}, {0, 1, 0}};
    assert_int_equal(tch_queue_push(r->queue, TCH_MOVED, ignored, 2, 0), TCH_ERROR_FULL);
    drain(r);
    assert_true(r->x[0] == rest);
}

STORY(passing_fingers_do_not_crowd_out_resting_ones, .capacity = 0) {
    push(r, TCH_BEGAN, 0, 2);
    float first_rest = overflow(r, 0, 2);
    for (uint64_t id = FINGERS; id < 1000; id++) {
        assert_ok(push(r, TCH_BEGAN, id, 1));
        overflow(r, id, 1);
        assert_ok(push(r, TCH_ENDED, id, 1));
    }
    assert_ok(push(r, TCH_BEGAN, 2, 1));
    float last_rest = overflow(r, 2, 1);
    drain(r);
    assert_true(r->x[0] == first_rest && r->x[1] == first_rest && r->x[2] == last_rest);
}

/* The only place for a kept move goes to the next finger, however the one before it went. */
STORY(a_finger_that_is_gone_gives_up_its_place, .capacity = 64, .reserve = 32, .max_touches = 1) {
    enum { BY_END, BY_END_WITHOUT_POINT, BY_LIVE_LIST, BY_CANCEL_ALL, BY_GAP, WAYS };
    for (int way = 0; way < WAYS; way++) {
        const tch_contact nowhere[64] = {{0, NAN, 0}};
        push(r, TCH_BEGAN, 0, 1);
        overflow(r, 0, 1);
        if (way == BY_END) {
            assert_ok(push(r, TCH_ENDED, 0, 1));
        } else if (way == BY_END_WITHOUT_POINT) {
            assert_ok(tch_queue_push(r->queue, TCH_ENDED, nowhere, 1, r->clock));
        } else if (way == BY_LIVE_LIST) {
            tch_pointer_event none = {.action = TCH_LIVE, .time = r->clock};
            assert_ok(tch_queue_push_pointers(r->queue, &none));
        } else if (way == BY_CANCEL_ALL) {
            tch_queue_cancel_all(r->queue);
        } else {
            assert_int_equal(tch_queue_push(r->queue, TCH_BEGAN, nowhere, 64, 0), TCH_ERROR_FULL);
        }
        assert_ok(push(r, TCH_BEGAN, 1, 1));
        float rest = overflow(r, 1, 1);
        drain(r);
        assert_true(r->x[1] == rest);
        assert_ok(push(r, TCH_ENDED, 1, 1));
        drain(r);
    }
}

STORY(a_finger_that_stays_keeps_its_place, .capacity = 64, .reserve = 32, .max_touches = 1) {
    push(r, TCH_BEGAN, 0, 2);
    overflow(r, 0, 1);
    assert_ok(push(r, TCH_BEGAN, 0, 1)); /* which frees the place, until it moves again */
    float rest = overflow(r, 0, 1);
    const tch_contact both[] = {{.id = 0}, {.id = 1}};
    const tch_pointer_event other_news[] = {{TCH_LIVE, 2, both, .time = r->clock},
                                            {TCH_GONE, 1, both, .time = r->clock},
                                            {TCH_ENDED, 1, both, .device = 7, .time = r->clock}};
    for (size_t at = 0; at < sizeof other_news / sizeof *other_news; at++) {
        assert_ok(tch_queue_push_pointers(r->queue, &other_news[at]));
    }
    overflow(r, 1, 1);
    drain(r);
    assert_true(r->x[0] == rest);
}

/* Here the ring has room for small events while large ones are shed. */
STORY(a_later_move_in_the_ring_frees_a_place, .capacity = 16, .reserve = 6, .max_touches = 1) {
    assert_ok(push(r, TCH_BEGAN, 0, FINGERS));
    drain(r);
    assert_ok(push(r, TCH_MOVED, 0, 1));
    assert_int_equal(push(r, TCH_MOVED, 0, FINGERS), TCH_ERROR_FULL);
    assert_ok(push(r, TCH_MOVED, 0, 1));
    assert_int_equal(push(r, TCH_MOVED, 1, FINGERS - 1), TCH_ERROR_FULL);
    drain(r);
    assert_true(r->x[1] == (float)r->clock);
}

enum { RESTS = 40, MOVES_A_BURST = 20000 };

/* Ends each burst with one move of each finger, and waits until the consumer has looked. */
static void *move_in_bursts(void *context) {
    rig *r = context;
    for (unsigned rest = 1; rest <= RESTS; rest++) {
        for (unsigned move = 0; move < MOVES_A_BURST; move++) {
            push(r, TCH_MOVED, move % 3, 1 + move % 7);
        }
        for (uint64_t id = 0; id < FINGERS; id++) {
            push(r, TCH_MOVED, id, 1);
        }
        atomic_store(&r->rests, rest);
        while (atomic_load(&r->rests_seen) != rest) {
            sched_yield();
        }
    }
    return NULL;
}

STORY(positions_arrive_from_another_thread, .capacity = 16) {
    push(r, TCH_BEGAN, 0, FINGERS);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, move_in_bursts, r), 0);
    for (unsigned rest = 1; rest <= RESTS; rest++) {
        while (atomic_load(&r->rests) != rest) {
            if (drain(r) == 0) {
                sched_yield();
            }
        }
        drain(r);
        for (uint64_t id = 0; id < FINGERS; id++) {
            assert_true(r->x[id] == (float)(r->clock - (FINGERS - 1 - id)));
        }
        atomic_store(&r->rests_seen, rest);
    }
    assert_int_equal(pthread_join(thread, NULL), 0);
}

static void a_queue_can_be_sized_for_few_fingers(void **state) {
    (void)state;
    ledger book = {0};
    rig r = {0};
    tch_queue_config config = {8, .allocator = ledger_allocator(&book), .max_touches = 257};
    assert_int_equal(tch_queue_create(&config, &r.queue), TCH_ERROR_INVALID);
    config.max_touches = 2;
    assert_ok(tch_queue_create(&config, &r.queue));
    assert_in_range(book.bytes, 1, 2048);
    probe p = {.action = follow, .context = &r};
    tch_targeted_desc desc = probe_targeted(&p);
    assert_ok(tch_create(NULL, &r.dispatcher));
    assert_ok(tch_add_targeted(r.dispatcher, &desc, NULL));
    assert_ok(push(&r, TCH_BEGAN, 0, 3));
    float rest = overflow(&r, 0, 3);
    drain(&r);
    assert_true(r.x[0] == rest && r.x[1] == rest && r.x[2] < rest);
    tch_queue_destroy(r.queue);
    assert_ok(tch_destroy(r.dispatcher));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finger_rests_where_it_last_moved),
        cmocka_unit_test(fingers_rest_at_different_times),
        cmocka_unit_test(fingers_come_and_go_during_an_overflow),
        cmocka_unit_test(a_cancel_or_a_gap_finds_the_finger_at_rest),
        cmocka_unit_test(a_shed_move_arrives_before_later_ones),
        cmocka_unit_test(ignored_entries_do_not_displace_a_position),
        cmocka_unit_test(passing_fingers_do_not_crowd_out_resting_ones),
        cmocka_unit_test(a_queue_can_be_sized_for_few_fingers),
        cmocka_unit_test(a_finger_that_is_gone_gives_up_its_place),
        cmocka_unit_test(a_finger_that_stays_keeps_its_place),
        cmocka_unit_test(a_later_move_in_the_ring_frees_a_place),
        cmocka_unit_test(positions_arrive_from_another_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
