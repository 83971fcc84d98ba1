/* The simulator knows what each finger means to do. The library's recognisers, all competing for
 * each touch, must say the same at every rate, from samples that are rounded to whole pixels. */
#include "source/simulator.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <touchstone/gestures.h>

enum { FINGERS = 2, EACH = 100, SLOP = 10, KINDS = TCH_PINCH + 1 };

/* One gesture of the simulator's, which the dispatcher gets by itself. */
typedef struct trial {
    bool is_open, follows[FINGERS];
    intent intent;
    tch_point start[FINGERS];
    int recognised[KINDS];
    tch_point travel, velocity;
    double scale;
} trial;

static void note(void *context, const tch_gesture *gesture) {
    trial *t = context;
    t->recognised[gesture->kind] += gesture->phase == TCH_ENDED;
    t->travel = (tch_point){t->travel.x + gesture->delta.x, t->travel.y + gesture->delta.y};
    t->velocity = gesture->velocity;
    t->scale *= gesture->scale;
}

static tch_point pixel_of(tch_contact contact) {
    return (tch_point){roundf(contact.x), roundf(contact.y)};
}

static float distance(tch_point a, tch_point b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static void feed(tch_dispatcher *d, tch_phase phase, const source *sim, const trial *t,
                 uint64_t us) {
    tch_contact contacts[FINGERS];
    size_t count = 0;
    for (uint32_t nth = 0; nth < FINGERS; nth++) {
        tch_point point = pixel_of(simulator_truth(sim, nth).contact);
        contacts[count] = (tch_contact){nth, point.x, point.y};
        count += t->follows[nth];
    }
    assert_int_equal(tch_input(d, phase, contacts, count, us), TCH_OK);
}

static void assert_only(const trial *t, tch_gesture_kind kind) {
    for (tch_gesture_kind other = TCH_TAP; other <= TCH_PINCH; other++) {
        assert_int_equal(t->recognised[other], other == kind);
    }
}

/* False for a gesture that was too slight to count. */
static bool judge(const trial *t, const source *sim) {
    uint32_t first = t->follows[0] ? 0 : 1;
    finger_truth truth = simulator_truth(sim, first);
    tch_point start = t->start[first], end = pixel_of(truth.contact);
    if (t->intent == INTENT_TAP) {
        assert_only(t, TCH_TAP);
    } else if (t->intent == INTENT_FLING) {
        if (distance(start, end) <= 2 * SLOP) {
            return false;
        }
        assert_only(t, TCH_PAN);
        assert_true(distance(t->travel, (tch_point){end.x - start.x, end.y - start.y}) == 0);
        /* The finger slows by a third within the window, whose middle is what a fit gives. */
        float speed = hypotf(truth.velocity.x, truth.velocity.y);
        assert_true(distance(t->velocity, truth.velocity) < 0.3F * speed + 30);
    } else {
        float before = distance(t->start[0], t->start[1]);
        float after = distance(end, pixel_of(simulator_truth(sim, 1).contact));
        if (fabsf(after - before) <= 2 * SLOP || fminf(before, after) <= 2 * SLOP) {
            return false;
        }
        assert_only(t, TCH_PINCH);
        assert_float_equal((float)t->scale, after / before, 1e-3F);
    }
    return true;
}

static bool lists(const source_event *event, tch_contact contact) {
    return event->input.contacts[0].id == contact.id ||
           event->input.contacts[event->input.count - 1].id == contact.id;
}

/* A pinch takes over the finger that is down, and so any trial of that. */
static void consider_landing(tch_dispatcher *d, const source *sim, const source_event *event,
                             trial *t) {
    for (uint32_t nth = 0; nth < FINGERS; nth++) {
        finger_truth truth = simulator_truth(sim, nth);
        bool is_pinch = truth.intent == INTENT_PINCH;
        if (lists(event, truth.contact) &&
            (is_pinch || (!t->is_open && truth.intent <= INTENT_FLING))) {
            assert_int_equal(tch_cancel_all(d), TCH_OK);
            *t = (trial){true,
                         {is_pinch || nth == 0, is_pinch || nth == 1},
                         truth.intent,
                         {pixel_of(simulator_truth(sim, 0).contact),
                          pixel_of(simulator_truth(sim, 1).contact)},
                         .scale = 1};
            feed(d, TCH_BEGAN, sim, t, event->due_ns / 1000);
        }
    }
}

static void recognise_at(double rate) {
    source *sim =
        simulator_create(&(simulator_config){(uint64_t)rate, rate, FINGERS, .lifelike = true});
    tch_dispatcher *d = NULL;
    trial t = {0};
    assert_int_equal(tch_create(NULL, &d), TCH_OK);
    static const tch_gesture_kind kinds[] = {TCH_TAP, TCH_PAN, TCH_PINCH};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        assert_int_equal(
            tch_add_gesture(d, &(tch_gesture_desc){kinds[i], note, .context = &t}, NULL), TCH_OK);
    }
    int judged[INTENT_PALM] = {0};
    source_event event;
    while (judged[INTENT_TAP] < EACH || judged[INTENT_FLING] < EACH ||
           judged[INTENT_PINCH] < EACH) {
        sim->next(sim, &event);
        uint32_t first = t.follows[0] ? 0 : 1;
        finger_truth truth = simulator_truth(sim, first);
        t.is_open &= truth.intent == t.intent && !truth.is_spoilt &&
                     !(t.follows[1] && simulator_truth(sim, 1).is_spoilt);
        if (event.input.action == TCH_BEGAN) {
            consider_landing(d, sim, &event, &t);
        } else if (t.is_open && lists(&event, truth.contact)) {
            feed(d, event.input.action, sim, &t, event.due_ns / 1000);
            t.is_open = event.input.action == TCH_MOVED;
            judged[t.intent] += event.input.action == TCH_ENDED && judge(&t, sim);
        }
    }
    assert_int_equal(tch_destroy(d), TCH_OK);
    sim->destroy(sim);
}

static void taps_flings_and_pinches_are_recognised_at_every_rate(void **state) {
    (void)state;
    static const double rates[] = {60, 120, 240, 1000, 8000};
    for (size_t i = 0; i < sizeof rates / sizeof rates[0]; i++) {
        recognise_at(rates[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_flings_and_pinches_are_recognised_at_every_rate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
