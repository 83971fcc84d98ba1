/* The oracle: a plain model of docs/rules.md that is told of each public call and each callback,
 * knows which callback must come next, and names the first rule that is broken.
 *
 * Report things in the order in which they happened, live or from a log:
 *
 *     checker_call(input)
 *         checker_callback(a, began)
 *             checker_call(remove b)  checker_return(status)
 *         checker_callback_return(claimed)
 *         checker_release(b)  checker_callback_return(false)
 *     checker_return(status)
 *
 * A delegate is a number of your choice. Count from 0: memory grows with the highest. Each event of
 * a queue's drain is one CALL_INPUT. Arguments are copied. After the first fault nothing more is
 * judged. One thread at a time may use a checker. */
#ifndef CHECKER_CHECKER_H
#define CHECKER_CHECKER_H

#include <touchstone/engine.h>

typedef enum rule {
    RULE_ORDER,
    RULE_CLAIM,
    RULE_SWALLOW,
    RULE_PAIRED,
    RULE_REMOVED,
    RULE_RELEASE,
    RULE_DEFERRED,
    RULE_SERIAL,
    RULE_SLOTS,
    RULE_RECOVER,
    RULE_POINTS,
    RULE_DRAW_ORDER, /* from here on: docs/routing.md and docs/layers.md */
    RULE_VISIBLE,
    RULE_CLIP,
    RULE_MODAL,
    RULE_SWEEP,
    RULE_STEAL,
    RULE_TREE,
    RULE_WHY,
    RULE_LAYER,
    RULE_SCENE,
    RULE_ACCELEROMETER,
    RULE_SCENE_SERIAL,
    RULE_COUNT,
} rule;

enum { CORE_RULE_COUNT = RULE_DRAW_ORDER }; /* those that any engine can be held to */

const char *rule_name(rule which);
const char *rule_promise(rule which); /* one sentence */
rule rule_named(const char *name);    /* RULE_COUNT if there is none */

typedef uint32_t rule_set;

static inline rule_set rule_bit(rule which) {
    return UINT32_C(1) << which;
}

typedef struct checker_fault {
    rule broken;
    rule_set suspects; /* other rules whose breach could look the same; none for the library */
    char message[512]; /* "expected ..., but saw ...: why" */
} checker_fault;

typedef struct checker_config {
    /* Its features, dialect and touch limit count; NULL keeps every rule to the letter. Without
     * TCH_ENGINE_BOUNDS every began is offered to all, so report those that you decline too. */
    const tch_engine *engine;
    uint32_t max_touches; /* as in tch_config */
    /* Each status must be the one that touchstone.h gives. Otherwise TCH_OK may hide a refusal. */
    bool exact_statuses;
    /* Optional: names for messages, which otherwise say "#7". */
    const char *(*name)(void *context, uint32_t delegate);
    void *context;
} checker_config;

typedef enum handler_kind { KIND_TARGETED, KIND_STANDARD, KIND_COUNT } handler_kind;

enum { ALL_PHASES = 0xf }; /* a set of phases has the bits 1 << tch_phase */

typedef enum call_type {
    CALL_ADD,             /* delegate, kind, priority, phases, release; swallow, bounds */
    CALL_REMOVE,          /* delegate, kind */
    CALL_REMOVE_DELEGATE, /* delegate */
    CALL_REMOVE_ALL,
    CALL_SET_PRIORITY, /* delegate, kind, priority */
    CALL_SET_BOUNDS,   /* delegate, kind, bounds */
    CALL_SET_VIEWPORT, /* origin, scale */
    CALL_INPUT,        /* phase, contacts, count, time */
    CALL_CANCEL_ALL,
    CALL_CANCEL_HANDLER, /* delegate, kind */
    CALL_SET_ENABLED,    /* enabled */
    CALL_DESTROY,

    CALL_NODE_CREATE,      /* node, parent, z, bounds (the clip), enabled (visible) */
    CALL_NODE_DESTROY,     /* node */
    CALL_NODE_SET_PARENT,  /* node, parent */
    CALL_NODE_SET_Z,       /* node, z */
    CALL_NODE_RAISE,       /* node */
    CALL_NODE_SET_CLIP,    /* node, bounds */
    CALL_NODE_SET_VISIBLE, /* node, enabled */
    CALL_MODAL_OPEN,       /* node */
    CALL_MODAL_CLOSE,      /* node */
    CALL_STEAL,            /* delegate, slot */

    /* A layer goes by its delegate, which may have one at a time. */
    CALL_LAYER_CREATE,            /* as CALL_ADD; parent, enabled (touch), accelerometer, hooks */
    CALL_LAYER_DESTROY,           /* delegate */
    CALL_LAYER_SET_TOUCH,         /* delegate, enabled */
    CALL_LAYER_SET_ACCELEROMETER, /* delegate, enabled */
    CALL_SCENE_REPLACE,           /* delegate, transition */
    CALL_SCENE_PUSH,              /* delegate, transition */
    CALL_SCENE_POP,               /* transition */
    CALL_SCENE_END_TRANSITION,
    CALL_ACCELERATE, /* sample */
} call_type;

/* `delegate` and `kind` stand for the handle of that delegate's latest handler of that kind. */
typedef struct call {
    call_type type;
    uint32_t delegate;
    handler_kind kind;
    int32_t priority;
    uint8_t phases; /* the callbacks that exist */
    bool release;   /* a release hook was given */
    bool swallow, enabled;
    tch_phase phase;
    const tch_rect *bounds; /* NULL: every point */
    tch_point origin, scale;
    const tch_contact *contacts;
    size_t count;
    uint64_t time;

    /* Routing and layers; see checker/routing.h. Nodes are numbers of your choice, from 1. */
    uint32_t node;   /* also of CALL_ADD, where 0 is none */
    uint32_t parent; /* a node, or a layer's delegate plus 1; 0 is none */
    int32_t z;
    uint32_t slot;
    bool intercept, hold, overlay; /* CALL_ADD */
    bool accelerometer, transition;
    uint8_t hooks; /* those that exist, as bits 1 << layer_hook */
    float sample[3];
} call;

typedef struct checker checker;

checker *checker_create(const checker_config *config);
void checker_destroy(checker *c); /* NULL is accepted */

/* Before and after each call. Give TCH_OK for one that returns nothing. */
void checker_call(checker *c, const call *made);
void checker_return(checker *c, tch_status status);

/* Both at once, after a call that ran no callback and no release hook. */
void checker_called(checker *c, const call *made, tch_status status);

/* After tch_set_bounds_many on targeted handlers. It must not have failed for want of memory. */
void checker_called_bounds_many(checker *c, const uint32_t *delegates, const tch_rect *bounds,
                                size_t count, tch_status status);

/* On entering a callback; a targeted one has one touch. Of a touch, the id, slot, three points and
 * time are judged, the time only if it is not 0. */
void checker_callback(checker *c, uint32_t who, handler_kind kind, tch_phase phase,
                      const tch_touch *const *touches, size_t count);

/* Optional, late in a callback that made calls: its touches again, which must not have changed. */
void checker_callback_touches(checker *c, const tch_touch *const *touches, size_t count);

/* On entering a release hook. */
void checker_release(checker *c, uint32_t who);

/* On leaving a callback or a release hook. `claimed` counts for a targeted began alone. */
void checker_callback_return(checker *c, bool claimed);

/* NULL while all is well. The rule is final once the outermost call has returned, since only then
 * can a callback that is late be told from one that is lost. */
const checker_fault *checker_first_fault(const checker *c);

#endif
