/* The model of docs/gestures.md, as the rest of the model needs it. */
#ifndef CHECKER_GESTURES_H
#define CHECKER_GESTURES_H

#include "checker/exact/model.h"

/* calls.c */
unsigned gesture_refusals(model *c, const call *made);
void gesture_apply(model *c, const call *made);
void gesture_added(handler *h, const call *made);
void gesture_removed(model *c, handler *h);
void gesture_judge_deadline(model *c, const call *wait);
void gestures_free(model *c);

/* First taps, which outlive their touches. NULL stands for every recogniser. */
void gesture_stop_timers(model *c, const handler *of);
void gesture_sweep_timers(model *c);

/* steps.c. The first gives a began, moved or ended event its steps. The others take them up to the
 * next callback, and say whether they have come to one; they need a referee. */
void gesture_event_start(model *c, tch_phase phase, uint64_t slots, uint64_t time);
bool gesture_expect_before(model *c);
bool gesture_expect_after(model *c);
bool gesture_hears(model *c, handler *h, tch_phase phase, uint32_t slot); /* as a handler */

/* values.c */
bool gesture_matches(const model *c, const sighting *seen);

#endif
