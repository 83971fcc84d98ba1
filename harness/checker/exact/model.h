/* The checker's model of a dispatcher. It is lazy: calls only record work, and model_advance does
 * that work up to the next callback, which is then compared with the one that came. */
#ifndef CHECKER_MODEL_H
#define CHECKER_MODEL_H

#include "checker/exact/exact.h"
#include "checker/index.h"

#include <math.h>
#include <sys/queue.h>

#define NO_RULE RULE_COUNT

typedef struct node node;
typedef struct layer layer;
typedef struct referee referee;

/* Of a recogniser's latest registration. */
typedef struct gesture_state {
    tch_gesture_kind kind;
    bool exclusive, patient, shows_presses;
    bool coasting, shown_pressed;
    uint64_t last_moved;
} gesture_state;

/* One delegate's handler of one kind, through all its registrations. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by meaning */
typedef struct handler {
    index_entry entry; /* first, so that the two convert */
    uint32_t delegate;
    handler_kind kind;

    /* As calls see it, at once. */
    bool registered, is_gesture;
    uint64_t registration; /* counts its adds */
    node *registered_on;
    uint32_t watches; /* a set of tch_watch_option */
    LIST_ENTRY(handler) among_all, among_node;
    uint64_t hold_taken, hold_dropped; /* slots */
    gesture_state gesture;

    /* As events see it. A removed handler stays in effect, but silent, until the event ends. */
    bool in_effect, removed;
    uint8_t phases;
    bool swallow, intercept, hold, overlay, has_shape;
    circle shape;
    node *node;
    uint64_t holds; /* slots */
    bool victim;    /* of the cancelled event in progress, if that is for victims alone */

    /* Clues to the cause of a fault. */
    uint64_t since_event, removed_in_call;
    bool changed_in_callback;
    bool withdrawn; /* its last removal met an add that was still waiting */
} handler;

typedef ARRAY(handler *) handler_list;

typedef struct delegate {
    handler *handlers[KIND_COUNT];
    handler *layer_handlers[KIND_COUNT]; /* no duplicates of those, and no bar to a release */
    handler *recogniser;                 /* likewise */
    size_t gesture_releases_due;
    layer *layer;
    bool has_release_hook;
} delegate;

typedef struct placement {
    node *parent;
    int32_t z;
    uint64_t stamp; /* higher is later */
} placement;

/* A point in a node's space. Its numbers are NaN if it has no place there. */
typedef struct spot {
    double x, y;
    const node *collapsed; /* the topmost that is */
} spot;

struct node {
    uint32_t number;
    uint64_t serial;         /* tells it from others that had its number */
    placement placed, drawn; /* now, and when the event started */
    bool visible, clips, modal, destroyed;
    tch_rect clip;
    LIST_HEAD(, node) children;
    LIST_HEAD(, handler) handlers;
    LIST_ENTRY(node) among_siblings, among_modals, among_spaces;

    bool is_transformed; /* as events see it */
    tch_transform transform;
    bool is_space;  /* it has had a transform, so the index files those below it apart */
    uint32_t space; /* the number of the nearest such node, or 0 */
    struct {        /* the latest result of `locate` */
        uint64_t layout;
        tch_point point;
        spot at;
        node *next_down;
    } located;

    /* Scratch of model_sort_handlers. */
    uint64_t last_sort;
    node *front_child, *next_behind;
    size_t intercept_turn, plain_turn;
};

typedef struct crossed_watcher {
    handler *handler;
    uint64_t registration;
} crossed_watcher;

typedef ARRAY(crossed_watcher) crossed_list;

/* Or a hover. */
typedef struct touch {
    tch_touch now;
    crossed_list crossed; /* the watchers that it is in */
    handler_list claimers;
    const handler *thief;
    handler_list hold_setters; /* that have taken or dropped `hold` for it */
    uint64_t began_event;      /* 0: the slot has never been used */
} touch;

/* A change that applies when the event ends. */
typedef struct change change;
struct change {
    void (*apply)(model *c, const change *what);
    handler *handler;
    node *node;
    int32_t priority;
    tch_rect bounds;
    uint8_t phases;
    bool bounded, swallow, intercept, hold, overlay, has_shape, is_transformed;
    circle shape;
    tch_transform transform;
};

/* One of the moves that a coalesced event stands for. */
typedef struct finger_sample {
    uint64_t id, time;
    tch_point point;
} finger_sample;

/* Work that runs between events. It may start one, expect one hook or plan more tasks. */
typedef struct task task;
struct task {
    void (*run)(model *c, const task *what);
    rule cause;     /* to blame if its callbacks are missing, or NO_RULE */
    unsigned value; /* a phase, a hook, a call's type or a reason to be off */
    bool flag;      /* on, with a transition, or with details */
    handler *handler;
    layer *layer, *last_visited;
    uint64_t generation; /* of the handler's registration, or of the layer */
    size_t first, count; /* in checker.contacts */
    uint64_t time, device;
    float sample[3];
};

enum { OFF_BY_HOST = 1 << 0, OFF_IN_TRANSITION = 1 << 1 };

typedef enum audience { FOR_ALL, FOR_ONE, FOR_VICTIMS, FOR_ALL_BUT_THIEF } audience;

typedef struct event {
    uint64_t slots; /* 0: none is in progress */
    tch_phase phase;
    audience audience;
    handler *chosen; /* FOR_ONE */
    rule cause;
    uint64_t slots_left; /* for the targeted handlers */
    size_t position;     /* among claimers, or among standard handlers */
    bool offering;       /* the search for the first of slots_left has begun */
    handler *questioned; /* its shape has been asked, and it is next if that holds the point */
} event;

typedef enum crossing_cause { ARRIVED, LIFTED, VANISHED, RESTED, SWEPT } crossing_cause;

enum { STEP_QUESTION = HOOK_COUNT, STEP_SWEEP };

typedef struct crossing_step {
    crossed_watcher to;
    unsigned hook; /* or a STEP_ */
} crossing_step;

/* The watchers' part of an event, which comes first. */
typedef struct crossing_pass {
    crossing_cause cause;
    crossed_watcher leaver;   /* SWEPT: if it has a handler, pointers leave that one alone */
    uint64_t touches, hovers; /* whose turns are yet to come */
    touch *turn;
    tch_touch seen;
    ARRAY(crossing_step) steps;
    size_t steps_done;
    crossed_list spare;
    handler *questioned; /* where the turn's search has stopped */
} crossing_pass;

typedef enum callback_type {
    NO_CALLBACK,
    TOUCH_CALLBACK,
    CROSSING_CALLBACK,
    RELEASE_HOOK,
    LAYER_HOOK,
    GESTURE_CALLBACK,
    SHAPE_QUESTION
} callback_type;

typedef struct expectation {
    callback_type type;
    rule cause;
    handler *handler;
    tch_phase phase;
    uint64_t slots;
    const tch_touch *pointer; /* in a crossing, which has this and `hook` for slots and a phase */
    bool at_rest;             /* previous equals current, whatever the others see */
    uint32_t delegate;        /* this and the rest: LAYER_HOOK and GESTURE_CALLBACK */
    unsigned hook;
    float sample[3];
    tch_gesture gesture; /* a time of 0 is not judged */
    bool is_measured;    /* its numbers can be judged */
    bool may_fling;
} expectation;

typedef struct sighting {
    callback_type type;
    uint32_t delegate;
    handler_kind kind;
    tch_phase phase;
    const tch_touch *const *touches;
    size_t count;
    unsigned hook;
    const float *sample;
    const tch_gesture *gesture;
} sighting;

/* A call that has not returned. It applies at its first callback or its return, since until then
 * it may yet fail. */
typedef struct open_call {
    call made;
    unsigned refusals; /* a bit for each status that would rightly refuse it */
    bool applied;
} open_call;

/* A fault in which another handler took the expected one's turn. */
typedef struct missed_turn {
    bool open;     /* the outermost call has yet to show whether the expected callback is lost */
    bool late;     /* it is not, or a swallow has hidden the answer */
    bool to_rival; /* one of the same kind, for the same touch */
    bool claim_swallows; /* in the callback that is running */
    const char *why;     /* if it is late */
} missed_turn;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by owner, and there is one */
struct model {
    checker_config config;
    uint32_t features, dialect, traits;
    bool exact_statuses;   /* otherwise TCH_OK may hide a refusal */
    bool allocations_fail; /* the scenario has made some fail, so memory may be lacking */
    bool bulk_status_used; /* by an earlier `rect` of this bulk call */

    size_t depth; /* of calls */
    open_call outer, inner;
    bool shape_said_no; /* to the question that was expected last */
    bool in_callback, destroyed;
    uint64_t calls, events, stamps;
    expectation expected;
    const sighting *seen; /* during model_advance; NULL at a return */

    /* handlers.c */
    ARRAY(delegate) delegates;
    LIST_HEAD(, handler) registered;
    ARRAY(change) changes;
    size_t releases_due, gesture_releases_due;
    point_index targeted;
    heap standard;
    handler_list standard_order;
    bool standard_order_stale;

    /* input.c */
    call viewport;
    unsigned disabled;                /* a bit for each reason */
    uint64_t usable, down, swallowed; /* slots */
    touch touches[TCH_MAX_TOUCHES];
    ARRAY(tch_contact) contacts;  /* of this outermost call, converted */
    ARRAY(tch_detail) details;    /* beside them */
    ARRAY(finger_sample) samples; /* of the next input, if it is coalesced; converted and finite */
    bool has_pointers;            /* a call has given touches a device and details */
    uint64_t hovering;
    touch hovers[TCH_MAX_HOVERS];

    /* crossings.c */
    uint32_t ever_watched; /* a set of tch_watch_option */
    crossing_pass crossing;

    /* events.c and schedule.c */
    event event, robbery;
    handler_list offer_group;
    size_t offer_position;
    ARRAY(task) plan, waiting;         /* a stack that comes first, and a queue */
    size_t waiting_done, fed, counted; /* the last, towards TCH_MAX_WAITING */
    bool overflowed, overflow_cancelled;

    /* nodes.c and steal.c */
    ARRAY(node *) nodes, sorted_nodes;
    LIST_HEAD(, node) modals;
    bool sweep_waits;
    uint64_t newly_stolen, being_robbed; /* slots */
    uint64_t hushed;                     /* slots that a callback has swallowed */

    referee *referee; /* gestures/; NULL until it is needed */

    /* spaces.c */
    LIST_HEAD(, node) spaces;
    uint64_t layout; /* counts the changes to spaces, from the first transform on */

    /* layers.c and scenes.c */
    ARRAY(layer *) scenes;
    ARRAY(task) late_layers; /* what the waiting catch-up will do */
    layer *listener, *leaving, *entering;
    bool in_transition;
    size_t layer_releases_due;
    size_t batches; /* of layers that this outermost call's callbacks have created */
    bool batch_open;

    /* blame.c */
    fault_list *faults;
    checker_fault *fault; /* the first and only one */
    missed_turn turn_missed;
    /* The first outermost call in which each was due but no callback showed it, or 0. */
    uint64_t recovery_unproven, waiting_unproven;
    rule_set to_ignore; /* rules that have had the engine ignore something, which shows nothing */
    bool changed_during_call; /* a callback of this outermost call changed a priority or bounds */
};

static inline void doubt(const model *c, uint64_t *unproven, bool due) {
    if (due && !*unproven) {
        *unproven = c->calls;
    }
}

static inline uint64_t slot_bit(uint32_t slot) {
    return UINT64_C(1) << slot;
}

static inline uint32_t first_slot(uint64_t slots) {
    return (uint32_t)__builtin_ctzll(slots);
}

static inline unsigned refuse_if(bool condition, tch_status status) {
    return condition ? 1U << status : 0;
}

static inline bool point_is_finite(tch_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static inline bool same_point(tch_point a, tch_point b) {
    return a.x == b.x && a.y == b.y;
}

static inline unsigned refuse_bad_rect(const tch_rect *r) {
    return refuse_if(r && !rect_is_finite(*r), TCH_ERROR_INVALID);
}

static inline bool is_layer_call(const call *made) {
    return made->code >= OP_LAYER && made->code <= OP_ACCELERATE;
}

static inline rule rule_of_gesture(const handler *h) {
    return h->gesture.kind == TCH_PINCH ? RULE_PINCH
           : h->gesture.kind >= TCH_PAN ? RULE_PAN
                                        : RULE_TAP;
}

static inline bool is_gesture_call(const call *made) {
    return made->code >= OP_GESTURE && made->code <= OP_HAND_ON;
}

/* exact.c */
bool details_match(const model *c, const tch_touch *got, const tch_touch *wanted);

/* calls.c. Each part has such a pair: the first changes nothing, the second cannot fail. */
unsigned call_refusals(model *c, const call *made);
void call_apply(model *c, const call *made);
bool call_waits(model *c, const call *made);
bool call_counts(model *c, const call *made); /* for one that waits and is not refused */

/* handlers.c */
delegate *delegate_at(model *c, uint32_t number); /* valid until a higher number is used */
/* Each gives NULL if there is none. A handle means the layer's handler, if that is registered. */
handler *own_handler(model *c, uint32_t number, handler_kind kind);
handler *registered_handler(model *c, uint32_t number, handler_kind kind);
bool release_is_due(const delegate *d);
handler *model_add(model *c, const call *made);
void model_remove(model *c, handler *h);
void model_change(model *c, handler *h, const call *made);
void model_refile(model *c, handler *h); /* in its node's space, if it is in effect */
void changes_apply(model *c);
const handler_list *standard_handlers(model *c);

/* input.c */
void input_convert(model *c, const call *made);
void input_add_sample(model *c, const call *made);
void model_run_input(model *c, const task *what);
void run_cancel_all(model *c, const task *what);
void run_cancel_handler(model *c, const task *what);
void run_switch(model *c, const task *what);

/* crossings.c */
void crossing_start(model *c, crossing_cause why, uint64_t touches, uint64_t hovers);
bool crossing_expect(model *c);
/* Its value is the cause, and its handler, if it has one, is the leaver. */
void run_crossing_at_rest(model *c, const task *what);
unsigned watch_refusals(model *c, const call *made);
void watch_apply(model *c, const call *made);
void crossings_free(model *c);

/* events.c */
void search_under_point(model *c, tch_point point);
handler *next_under_point(model *c); /* in the order of the offer; it may be out of reach */
void model_event_start(model *c, tch_phase phase, uint64_t slots, rule cause);
void model_event_start_for_victims(model *c,
                                   bool (*is_victim)(const model *, const handler *, const void *),
                                   const void *context, rule cause);
bool event_expect(model *c, event *e); /* false once it has no more callbacks */
void event_callback_returned(model *c, bool claimed);

static inline tch_touch expected_touch(const model *c, uint32_t slot) {
    tch_touch wanted = c->touches[slot].now;
    if (c->expected.at_rest) {
        wanted.previous = wanted.point;
        wanted.time = 0;
    }
    return wanted;
}

static inline bool same_id(const model *c, uint64_t a, uint64_t b) {
    return a == b || (c->traits & (TCH_TRAIT_NO_IDS | TCH_TRAIT_NUMBERED_FINGERS)) ||
           (!(c->features & TCH_ENGINE_WIDE_IDS) && (uint32_t)a == (uint32_t)b);
}

/* schedule.c */
void task_ask(model *c, task what);  /* after all that waits */
void task_plan(model *c, task what); /* before all else: plan the last step first */
void model_advance(model *c, const sighting *seen);
void model_rest(model *c);

/* nodes.c */
node *node_numbered(const model *c, uint32_t number); /* or NULL */
unsigned node_refusals(model *c, const call *made);
void node_apply(model *c, const call *made);
const node *hidden_by(const handler *h);
const node *blocked_by(const model *c, const handler *h);
const node *clipped_by(const model *c, const handler *h, tch_point point);
/* Neither hidden, blocked, clipped nor collapsed. */
bool is_reachable(const model *c, const handler *h, tch_point point);
/* For the layers that own nodes. The first two act as calls from a callback do. */
void node_hide(model *c, node *n);
void node_destroy(model *c, node *n);
void run_sweep(model *c, const task *what);
void nodes_free(model *c);

/* spaces.c. A NULL node has the dispatcher's space. */
spot locate(const model *c, node *n, tch_point point);
tch_point point_from_local(const node *n, tch_point point);
void spaces_search(model *c, tch_point point);
void space_set(model *c, node *n, const call *made);
void space_changed(model *c, node *root); /* as the event ends */

static inline tch_point spot_point(spot at) {
    return (tch_point){(float)at.x, (float)at.y};
}

static inline tch_point local_point(const model *c, const handler *h, tch_point point) {
    return spot_point(locate(c, h->node, point));
}

static inline bool is_transformed(const handler *h) {
    return h->node && h->node->space;
}

/* answers.c */
bool is_on_shape(const model *c, const handler *h, tch_point point);
void judge_question(model *c, const journal_entry *entry);
void judge_questions(model *c, const journal_entry *entry, size_t wanted); /* those of a query */
void judge_answer(model *c, const journal_entry *entry);

/* draw_order.c */
void model_sort_handlers(model *c, handler_list *list);

/* steal.c */
unsigned steal_refusals(model *c, const call *made);
void steal_apply(model *c, const call *made);
bool steal_expect(model *c);
void rob(model *c, uint32_t slot, const handler *thief);
bool is_defended(const model *c, uint32_t slot, const handler *thief); /* which may be NULL */
unsigned hold_refusals(model *c, const call *made);
void hold_apply(model *c, const call *made);
void holds_forget(touch *t);

/* layers.c */
unsigned layer_refusals(model *c, const call *made);
void layer_apply(model *c, const call *made);
bool layer_call_waits(model *c, const call *made);
bool layer_call_counts(model *c, const call *made);
bool layer_take_release(model *c, uint32_t number); /* false if it is not due */
void layers_abandon(model *c);

/* why.c */
void judge_verdicts(model *c, const journal_entry *entry);

/* blame.c */
void blame_callback(model *c, const sighting *seen);
void blame_nesting(model *c, const sighting *seen);
void blame_status(model *c, const open_call *open, tch_status status);
void blame_reconsider(model *c, const sighting *seen);
void blame_suspect(model *c, rule_set others); /* and every rule that is in doubt */

/* describe.c */
void fault_begin(model *c, rule broken);
void fault_say(model *c, const char *format, ...) __attribute__((format(printf, 2, 3)));
void fault_say_name(model *c, uint32_t number);
void fault_say_mismatch(model *c, const sighting *seen);
void fault_say_sighting(model *c, const sighting *seen);
void fault_say_status(model *c, const open_call *open, tch_status status);

#endif
