/* What comes after what: the rules `deferred`, `release` and `serial`. */
#include "checker/exact/gestures/gestures.h"
#include "checker/exact/model.h"

void task_ask(model *c, task what) {
    c->fed += c->in_callback;
    doubt(c, &c->waiting_unproven, c->in_callback);
    *ARRAY_PUSH(c->waiting) = what;
}

void task_plan(model *c, task what) {
    *ARRAY_PUSH(c->plan) = what;
}

static bool take_task(model *c, task *next) {
    if (c->plan.count) {
        *next = c->plan.items[--c->plan.count];
    } else if (c->waiting_done < c->waiting.count) {
        *next = c->waiting.items[c->waiting_done++];
    } else if (c->overflowed && !c->overflow_cancelled) {
        c->overflow_cancelled = true;
        *next = (task){.run = run_cancel_all, .cause = RULE_SERIAL};
    } else {
        return false;
    }
    return true;
}

/* Each test before a call spares most scenarios a part that they never use. */
static bool expect_in_event(model *c) {
    return ((c->robbery.slots | c->being_robbed | c->newly_stolen) && steal_expect(c)) ||
           (c->ever_watched && crossing_expect(c)) || (c->referee && gesture_expect_before(c)) ||
           (c->event.slots && event_expect(c, &c->event)) ||
           (c->referee && gesture_expect_after(c));
}

void model_advance(model *c, const sighting *seen) {
    c->seen = seen;
    c->expected.type = NO_CALLBACK;
    c->expected.cause = NO_RULE;
    while (c->expected.type == NO_CALLBACK && !expect_in_event(c)) {
        changes_apply(c);
        task next;
        bool of_handlers = c->releases_due || c->gesture_releases_due;
        if (of_handlers || c->layer_releases_due) {
            c->expected = (expectation){.type = RELEASE_HOOK,
                                        .cause = of_handlers ? RULE_RELEASE : RULE_LAYER};
        } else if (take_task(c, &next)) {
            next.run(c, &next);
        } else {
            break;
        }
    }
    c->seen = NULL;
}

/* The outermost call has returned. */
void model_rest(model *c) {
    c->details.count = 0;
    c->contacts.count = c->waiting.count = c->waiting_done = c->fed = c->counted = c->batches = 0;
    c->batch_open = false;
    c->overflowed = c->overflow_cancelled = c->changed_during_call = false;
}
