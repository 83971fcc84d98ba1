/* The handlers of a run, and what they do in their callbacks. */
#ifndef STRESS_CROWD_H
#define STRESS_CROWD_H

#include "calls/executor.h"
#include "support/memory.h"
#include "support/rng.h"

enum { ALL_CALLBACKS = 256 };

typedef struct crowd_config {
    uint32_t handlers;
    uint32_t changing; /* how many of every ALL_CALLBACKS change a registration */
    bool scenery;      /* on nodes, among layers */
} crowd_config;

typedef ARRAY(call) call_list;

typedef struct activity {
    uint64_t callbacks, changes; /* changes of registration, made in callbacks */
    uint64_t scene_changes, modals, reorders, transforms, steals;
    uint64_t gestures; /* taps, and others that began */
} activity;

/* Fill in `config`, `random`, and the executor's engine and journal; zero the rest, and call
 * crowd_plan. */
typedef struct crowd {
    crowd_config config;
    rng random;
    executor engine;
    activity done;

    struct handler *handlers; /* config.handlers, and then the scenery's */
    uint32_t count;
    struct scenery *scenery;
    uint64_t clock;  /* with scenery: a scenario's, so that timers fire alike in a replay */
    call input;      /* the latest; kept, as clearing a whole call for each event would be slow */
    uint32_t turn;   /* counts outermost calls */
    uint64_t newest; /* counts registrations and changes of priority */
    uint32_t claimers[TCH_MAX_TOUCHES]; /* the latest in each slot */
    uint32_t slots_seen;
} crowd;

/* Lays the handlers out, but registers none. Freeing comes after executor_finish. */
void crowd_plan(crowd *self);
void crowd_free(crowd *self);

/* False while a modal, a hidden node, a transition or a timer would make a description
 * incomplete. */
bool crowd_can_be_described(const crowd *self);

/* Appends the calls that would bring a new instance to the planned or the present state. */
void crowd_describe(const crowd *self, call_list *out);

/* Calls on the engine, besides those that go straight to the executor. */
tch_status crowd_change(crowd *self, const call *wanted);
void crowd_input(crowd *self, const tch_pointer_event *event);
void crowd_cancel_all(crowd *self);

#endif
