#include "source/simulator.h"

#include "support/clock.h"
#include "support/memory.h"
#include "support/rng.h"

#include <math.h>
#include <stdlib.h>

/* Odds are one in so many. */
enum {
    PALM_ODDS = 600,  /* of scans */
    CANCEL_ODDS = 32, /* of touches */
    LOST_END_ODDS = 8,
    REPEAT_ODDS = 16, /* of scans */
    STORM_ODDS = 200, /* of scans */
    STORM_SCANS = 24,
};

typedef struct finger {
    tch_contact contact;
    tch_point velocity; /* pixels a scan */
    float friction;     /* the part of the velocity that each scan keeps */
    uint32_t moves_left;
    tch_phase last_phase;
    intent intent;
    bool down, keeps_id, has_bounced;
} finger;

typedef struct batch {
    uint32_t count;
    tch_contact contacts[TCH_MAX_TOUCHES + 1]; /* with room for a repeated id */
} batch;

/* A scan's events, in the order given: lifts first, so that their slots are free to land in. */
static const tch_phase scan_order[] = {TCH_ENDED, TCH_CANCELLED, TCH_MOVED, TCH_BEGAN};

typedef struct simulator {
    source base;
    simulator_config config;
    rng random;
    double scan_ns;
    float pace; /* scans for each step of a gesture */
    uint64_t scans, due_ns;
    uint32_t last_id, storm_left;
    bool palm_next;
    bool cancel_all; /* this scan's, until it is given out */
    size_t given;    /* of scan_order */
    batch batches[COUNT_OF(scan_order)];
    finger fingers[TCH_MAX_TOUCHES];
} simulator;

static uint32_t in_scans(const simulator *sim, uint32_t steps) {
    return (uint32_t)((float)steps * sim->pace);
}

static void aim(simulator *sim, finger *f, intent what, float speed, uint32_t least,
                uint32_t most) {
    f->velocity.x = rng_between(&sim->random, -speed, speed) / sim->pace;
    f->velocity.y = rng_between(&sim->random, -speed, speed) / sim->pace;
    f->moves_left = in_scans(sim, least + rng_below(&sim->random, most - least + 1));
    f->intent = what;
    f->has_bounced = false;
    f->friction = 1;
    f->last_phase = rng_one_in(&sim->random, CANCEL_ODDS) ? TCH_CANCELLED : TCH_ENDED;
}

/* The new finger and one that is down move along the line between them, and lift together. */
static void pinch(simulator *sim, finger *f, finger *other) {
    aim(sim, f, INTENT_PINCH, 0, 40, 160);
    float step = rng_between(&sim->random, -0.4F, 0.4F) / (float)f->moves_left;
    f->velocity.x = (f->contact.x - other->contact.x) * step;
    f->velocity.y = (f->contact.y - other->contact.y) * step;
    other->velocity = (tch_point){-f->velocity.x, -f->velocity.y};
    other->friction = 1;
    other->intent = INTENT_PINCH;
    other->moves_left = f->moves_left + (other > f); /* a later finger has yet to move this scan */
    other->last_phase = f->last_phase;
}

static void begin_gesture(simulator *sim, finger *f) {
    f->contact.x = (float)rng_below(&sim->random, SOURCE_WIDTH);
    f->contact.y = (float)rng_below(&sim->random, SOURCE_HEIGHT);
    finger *other = &sim->fingers[rng_below(&sim->random, sim->config.fingers)];
    uint32_t roll = rng_below(&sim->random, 10);
    if (roll < 4) {
        aim(sim, f, INTENT_TAP, 0.25F, 0, 12);
    } else if (roll < 6) {
        aim(sim, f, INTENT_FLING, 60, 6, 30);
        f->friction = powf(0.9F, 1 / sim->pace);
    } else if (roll < 7 && other->down) {
        pinch(sim, f, other);
    } else {
        aim(sim, f, INTENT_DRAG, 4, 30, 200);
    }
}

/* Every finger lands at once in one small patch, and the platform soon rejects them all. */
static void begin_palm(simulator *sim, finger *f) {
    enum { PATCH = 120, MOVES = 6 };
    rng patch = {sim->config.seed ^ sim->scans};
    f->contact.x =
        (float)(rng_below(&patch, SOURCE_WIDTH - PATCH) + rng_below(&sim->random, PATCH));
    f->contact.y =
        (float)(rng_below(&patch, SOURCE_HEIGHT - PATCH) + rng_below(&sim->random, PATCH));
    aim(sim, f, INTENT_PALM, 1, MOVES, MOVES);
    f->last_phase = TCH_CANCELLED;
}

static void report(simulator *sim, tch_phase phase, tch_contact contact) {
    batch *to = &sim->batches[phase];
    to->contacts[to->count++] = contact;
}

static void land(simulator *sim, finger *f, bool palm) {
    (palm ? begin_palm : begin_gesture)(sim, f);
    if (!f->keeps_id) {
        sim->last_id = (sim->last_id + 1) & INT32_MAX;
        f->contact.id = sim->last_id;
    }
    f->down = true;
    report(sim, TCH_BEGAN, f->contact);
}

/* A finger whose end is lost comes back under the same id, as a platform's pointer ids do. */
static void lift(simulator *sim, finger *f) {
    f->down = false;
    f->keeps_id = sim->config.hostile && rng_one_in(&sim->random, LOST_END_ODDS);
    if (!f->keeps_id) {
        report(sim, f->last_phase, f->contact);
    }
}

static float advance(finger *f, float position, float *velocity, float limit) {
    float next = position + *velocity;
    if (next < 0 || next >= limit) {
        *velocity = -*velocity;
        f->has_bounced = true;
        return position;
    }
    *velocity *= f->friction;
    return next;
}

static void move(simulator *sim, finger *f) {
    tch_contact moved = {f->contact.id, advance(f, f->contact.x, &f->velocity.x, SOURCE_WIDTH),
                         advance(f, f->contact.y, &f->velocity.y, SOURCE_HEIGHT)};
    f->contact = moved;
    f->moves_left--;
    report(sim, TCH_MOVED, moved);
}

static void misbehave(simulator *sim) {
    batch *victim = &sim->batches[rng_below(&sim->random, COUNT_OF(sim->batches))];
    if (victim->count && rng_one_in(&sim->random, REPEAT_ODDS)) {
        tch_contact twin = victim->contacts[rng_below(&sim->random, victim->count)];
        twin.x = (float)rng_below(&sim->random, SOURCE_WIDTH);
        victim->contacts[victim->count++] = twin;
    }
    if (rng_one_in(&sim->random, STORM_ODDS)) {
        sim->storm_left = STORM_SCANS;
    }
    if (sim->storm_left) {
        sim->storm_left--;
        sim->cancel_all = rng_one_in(&sim->random, 2);
    }
}

static void scan(simulator *sim) {
    sim->due_ns = (uint64_t)((double)sim->scans++ * sim->scan_ns);
    sim->given = 0;
    for (size_t i = 0; i < COUNT_OF(sim->batches); i++) {
        sim->batches[i].count = 0;
    }
    bool palm = sim->palm_next;
    bool lift_all = !palm && rng_one_in(&sim->random, in_scans(sim, PALM_ODDS));
    sim->palm_next = lift_all;
    for (finger *f = sim->fingers; f < sim->fingers + sim->config.fingers; f++) {
        if (!f->down) {
            land(sim, f, palm);
        } else if (f->moves_left && !lift_all) {
            move(sim, f);
        } else {
            lift(sim, f);
        }
    }
    if (sim->config.hostile) {
        misbehave(sim);
    }
}

static void simulator_next(source *self, source_event *event) {
    simulator *sim = (simulator *)self;
    for (;;) {
        if (sim->given == COUNT_OF(scan_order)) {
            scan(sim);
        }
        if (sim->cancel_all) {
            sim->cancel_all = false;
            *event = (source_event){.due_ns = sim->due_ns, .cancel_all = true};
            return;
        }
        tch_phase phase = scan_order[sim->given++];
        const batch *due = &sim->batches[phase];
        if (due->count) {
            *event =
                (source_event){sim->due_ns, false, {phase, due->count, .contacts = due->contacts}};
            return;
        }
    }
}

static void simulator_destroy(source *self) {
    free(self);
}

source *simulator_create(const simulator_config *config) {
    simulator *sim = memory_zeroed(1, sizeof *sim);
    sim->base = (source){simulator_next, simulator_destroy};
    sim->config = *config;
    sim->random.state = config->seed;
    sim->scan_ns = config->rate_hz > 0 ? (double)NS_PER_SECOND / config->rate_hz : 0;
    sim->pace = config->lifelike ? (float)config->rate_hz / 60 : 1;
    sim->given = COUNT_OF(scan_order);
    return &sim->base;
}

finger_truth simulator_truth(const source *self, uint32_t nth) {
    const simulator *sim = (const simulator *)self;
    const finger *f = &sim->fingers[nth];
    float rate = (float)sim->config.rate_hz;
    return (finger_truth){f->intent,
                          f->contact,
                          {f->velocity.x * rate, f->velocity.y * rate},
                          f->has_bounced || sim->palm_next};
}
