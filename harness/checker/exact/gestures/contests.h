/* What the parts of the gesture model share. */
#ifndef CHECKER_CONTESTS_H
#define CHECKER_CONTESTS_H

#include "checker/exact/gestures/gestures.h"

enum { ROLES = TCH_LONG_PRESS + 1, FIRST_TAPS_KEPT = 8, PAUSE_MS = 40 };

typedef struct contest {
    uint32_t slot;
    handler_list line;
    handler *role[ROLES]; /* by kind */
    handler *winner;
    bool decided, dragged;
    bool stopped_fling; /* and has not left the slop since */
    bool strayed;       /* a sample of a coalesced move left the slop before the deadline */
    bool has_skipped;   /* in the event in progress */
    tch_point start, point, told, anchor;
    uint64_t deadline, last_moved, last_sampled;
} contest;

typedef struct first_tap {
    handler *tap, *double_tap;
    tch_point point;
    uint64_t deadline;
    const contest *second;
} first_tap;

typedef struct news {
    handler *to;
    uint64_t registration;
    bool of_press, may_fling;
    tch_phase phase;
    tch_point point;
} news;

typedef enum step { STEP_NONE, STEP_TIMERS, STEP_MOVES, STEP_LIFTS, STEP_LANDINGS } step;

struct referee {
    double slop, double_tap_slop;
    uint64_t long_press, double_tap_gap, pause;

    ARRAY(contest *) contests; /* by slot */
    ARRAY(first_tap) first_taps;
    ARRAY(news) news;
    size_t news_told;

    /* Of the event or the wait in progress. */
    step step;
    tch_phase phase;
    uint64_t slots, slots_left, event_time;
    uint64_t time; /* or the deadline of the timer that fires */
};

typedef struct vector {
    double x, y;
} vector;

static inline vector between(tch_point from, tch_point to) {
    return (vector){(double)to.x - from.x, (double)to.y - from.y};
}

static inline double squared(vector v) {
    return v.x * v.x + v.y * v.y;
}

static inline bool is_a_pan(const handler *h) {
    return h->gesture.kind == TCH_PAN || h->gesture.kind == TCH_PAN_X ||
           h->gesture.kind == TCH_PAN_Y;
}

static inline contest *contest_from(const model *c, size_t slot) {
    return slot < c->referee->contests.count ? c->referee->contests.items[slot] : NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `t` */
#define EACH_CONTEST(t, c) \
    for (contest *t = contest_from(c, 0); t; t = contest_from(c, t->slot + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* contests.c */
referee *referee_of(model *c);
contest *contest_in(model *c, uint32_t slot);
size_t place_of(const contest *t, const handler *h); /* the line's length if it is not in it */
bool stands_in(const contest *t, const handler *h);
bool is_running(const model *c, const handler *h);
void line_join(contest *t, handler *h);
void line_leave(model *c, contest *t, handler *h);
void announce(model *c, news what);

/* resting.c */
void rest_begin(model *c, contest *t);
void rest_end(model *c, contest *t);
void rest_lift(model *c, contest *t);
void first_taps_lose(model *c, const handler *h);
uint64_t next_deadline(model *c);
void fire_next_timer(model *c);

/* dragging.c */
void take_fingers(model *c, handler *winner, uint64_t slots);
news give_up_fingers(model *c, handler *h, tch_phase phase);
bool drag_catch(model *c, contest *t);
void drag_move(model *c, contest *t);
void drag_lift(model *c, contest *t);
handler *heir_of_caller(model *c, tch_point unused, tch_point *rest); /* or NULL */
void hand_on(model *c, tch_point unused);

/* values.c. The last two set c->expected; the first of them only if there is something to tell. */
vector to_screen(const handler *h, vector v);
bool expect_motion(model *c, handler *h, tch_phase phase);
void expect_end(model *c, news what, uint64_t time);

#endif
