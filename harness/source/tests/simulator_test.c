#include "source/simulator.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { SCANS = 10000, RATE_HZ = 8000, SCAN_NS = 125000 };

/* What a stream held, as a listener that knows only the events would count it. */
typedef struct census {
    uint64_t samples, by_phase[4];
    unsigned taps, drags, flings, pinches, palms;
    unsigned lost_ends, repeated_ids, unknown_ids, cancel_alls;
    unsigned down, most_down;
    struct contact_track {
        uint64_t id;
        tch_point point, step;
        unsigned moves;
        bool down, fast;
    } tracks[TCH_MAX_TOUCHES];
} census;

static struct contact_track *find_track(census *seen, bool down, uint64_t id) {
    for (size_t i = 0; i < TCH_MAX_TOUCHES; i++) {
        if (seen->tracks[i].down == down && (!down || seen->tracks[i].id == id)) {
            return &seen->tracks[i];
        }
    }
    return NULL;
}

static bool mirrors_another(const census *seen, const struct contact_track *track) {
    for (const struct contact_track *other = seen->tracks; other < track; other++) {
        float x = other->step.x + track->step.x;
        float y = other->step.y + track->step.y;
        if (other->down && x * x + y * y < 1e-7F && track->step.x * track->step.x > 0.1F) {
            return true;
        }
    }
    return false;
}

static void count_contact(census *seen, tch_phase phase, tch_contact contact) {
    assert_true(contact.x >= 0 && contact.x < (float)SOURCE_WIDTH);
    assert_true(contact.y >= 0 && contact.y < (float)SOURCE_HEIGHT);
    assert_in_range(contact.id, 0, INT32_MAX);
    struct contact_track *track = find_track(seen, true, contact.id);
    if (phase == TCH_BEGAN) {
        seen->lost_ends += track != NULL;
        seen->down += track == NULL;
        track = track ? track : find_track(seen, false, 0);
        assert_non_null(track);
        *track = (struct contact_track){contact.id, {contact.x, contact.y}, .down = true};
    } else if (!track) {
        seen->unknown_ids++;
    } else if (phase == TCH_MOVED) {
        track->step = (tch_point){contact.x - track->point.x, contact.y - track->point.y};
        track->point = (tch_point){contact.x, contact.y};
        track->fast |= track->step.x > 20;
        seen->pinches += ++track->moves == 20 && mirrors_another(seen, track);
    } else {
        track->down = false;
        seen->down--;
        seen->flings += track->fast;
        seen->taps += !track->fast && track->moves < 6;
        seen->drags += !track->fast && track->moves > 160;
    }
    seen->most_down = seen->down > seen->most_down ? seen->down : seen->most_down;
}

static void count_event(census *seen, const source_event *event) {
    seen->samples += event->input.count;
    seen->by_phase[event->input.action] += event->input.count;
    seen->palms += event->input.action == TCH_CANCELLED && event->input.count >= 8;
    for (size_t i = 0; i < event->input.count; i++) {
        bool repeated = false;
        for (size_t j = 0; j < i; j++) {
            repeated |= event->input.contacts[j].id == event->input.contacts[i].id;
        }
        seen->repeated_ids += repeated;
        if (!repeated) {
            count_contact(seen, event->input.action, event->input.contacts[i]);
        }
    }
}

static census take_census(uint32_t fingers, bool hostile) {
    census seen = {0};
    source *stream = simulator_create(&(simulator_config){7, RATE_HZ, fingers, .hostile = hostile});
    source_event event;
    for (uint64_t last = 0; stream->next(stream, &event), event.due_ns < SCANS * SCAN_NS;) {
        assert_true(event.due_ns >= last && event.due_ns % SCAN_NS == 0);
        last = event.due_ns;
        if (event.cancel_all) {
            seen.cancel_alls++;
        } else {
            count_event(&seen, &event);
        }
    }
    stream->destroy(stream);
    return seen;
}

static void each_finger_gives_one_well_formed_sample_a_scan(void **state) {
    (void)state;
    const uint32_t counts[] = {1, 2, 10, TCH_MAX_TOUCHES};
    for (size_t i = 0; i < 4; i++) {
        census seen = take_census(counts[i], false);
        assert_int_equal(seen.samples, SCANS * counts[i]);
        assert_int_equal(seen.most_down, counts[i]);
        assert_int_equal(seen.lost_ends + seen.repeated_ids + seen.unknown_ids + seen.cancel_alls,
                         0);
    }
}

static void every_gesture_occurs(void **state) {
    (void)state;
    census seen = take_census(10, false);
    assert_true(seen.taps > 50 && seen.drags > 50 && seen.flings > 50);
    assert_true(seen.pinches > 10 && seen.palms > 3);
    assert_in_range(seen.by_phase[TCH_BEGAN], seen.samples / 100, seen.samples / 30);
}

static void a_hostile_stream_has_every_fault(void **state) {
    (void)state;
    census seen = take_census(10, true);
    assert_true(seen.lost_ends > 50 && seen.repeated_ids > 50 && seen.cancel_alls > 50);
    assert_int_equal(seen.most_down, 10);
}

static bool same_events(simulator_config one, simulator_config other) {
    source *streams[] = {simulator_create(&one), simulator_create(&other)};
    bool same = true;
    for (int i = 0; i < 2000 && same; i++) {
        source_event a;
        source_event b;
        streams[0]->next(streams[0], &a);
        streams[1]->next(streams[1], &b);
        same = a.input.action == b.input.action && a.input.count == b.input.count &&
               memcmp(a.input.contacts, b.input.contacts,
                      a.input.count * sizeof *a.input.contacts) == 0;
    }
    streams[0]->destroy(streams[0]);
    streams[1]->destroy(streams[1]);
    return same;
}

static void the_seed_alone_decides_the_events(void **state) {
    (void)state;
    simulator_config slow = {.seed = 1, .rate_hz = 60, .fingers = 10};
    assert_true(same_events(slow, (simulator_config){.seed = 1, .fingers = 10}));
    assert_false(same_events(slow, (simulator_config){.seed = 2, .rate_hz = 60, .fingers = 10}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_finger_gives_one_well_formed_sample_a_scan),
        cmocka_unit_test(every_gesture_occurs),
        cmocka_unit_test(a_hostile_stream_has_every_fault),
        cmocka_unit_test(the_seed_alone_decides_the_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
