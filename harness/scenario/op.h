/* The operations of a scenario (docs/scenarios.md), and the one table that describes them to the
 * reader, the writer and the fuzzer.
 *
 * A command, which is one line of a file, is any number of prefix ops (`on`, `repeat`) and then one
 * other op, side by side in an array. */
#ifndef SCENARIO_OP_H
#define SCENARIO_OP_H

#include <touchstone/touchstone.h>

enum {
    OP_MAX_PREFIXES = 64, /* in one command */
    OP_MAX_NAME = 255,    /* bytes */
    OP_MAX_ARGS = 16,
};

/* The choices of `on`, after the four phases. */
enum {
    HOOK_RELEASE = TCH_CANCELLED + 1,
    HOOK_ENTER,
    HOOK_ENTER_FINISHED,
    HOOK_EXIT,
    HOOK_ACCELERATED,
    HOOK_COUNT,
};

typedef enum op_code {
    OP_BEGAN, /* the first four equal their tch_phase */
    OP_MOVED,
    OP_ENDED,
    OP_CANCELLED,
    OP_TAP,
    OP_TARGETED,
    OP_STANDARD,
    OP_REMOVE,
    OP_REMOVE_ALL,
    OP_PRIORITY,
    OP_RECT,
    OP_NO_RECT,
    OP_VIEWPORT,
    OP_DISPATCH,
    OP_CANCEL_ALL,
    OP_CANCEL,
    OP_FAIL_ALLOCATION,
    OP_INDEX_NOW,
    OP_ON,
    OP_REPEAT,
    OP_MAX_TOUCHES, /* in memory it is no op, but scenario.max_touches */

    OP_NODE, /* docs/routing.md */
    OP_REMOVE_NODE,
    OP_PARENT,
    OP_Z,
    OP_RAISE,
    OP_CLIP,
    OP_HIDE,
    OP_SHOW,
    OP_MODAL,
    OP_END_MODAL,
    OP_STEAL,
    OP_WHY,

    OP_LAYER, /* docs/layers.md */
    OP_REMOVE_LAYER,
    OP_TOUCH,
    OP_ACCELEROMETER,
    OP_REPLACE_SCENE,
    OP_PUSH_SCENE,
    OP_POP_SCENE,
    OP_END_TRANSITION,
    OP_ACCELERATE,
    OP_COUNT,
} op_code;

/* The optional arguments, as bits of op.given. */
enum {
    WITH_PRIORITY = 1 << 0,
    WITH_SWALLOW = 1 << 1,
    WITH_DECLINE = 1 << 2,
    WITH_RECT = 1 << 3,
    WITH_ONLY = 1 << 4,
    WITH_BOTH = 1 << 5, /* matters to the reader alone; scenario_write adds it where it is due */
    WITH_HANDLE = 1 << 6,
    WITH_STEP = 1 << 7,
    WITH_NODE = 1 << 8,
    WITH_INTERCEPT = 1 << 9,
    WITH_HOLD = 1 << 10,
    WITH_OVERLAY = 1 << 11,
    WITH_PARENT = 1 << 12,
    WITH_Z = 1 << 13,
    WITH_TOUCH = 1 << 14,
    WITH_ACCELEROMETER = 1 << 15,
    WITH_TARGETED = 1 << 16,
    WITH_TRANSITION = 1 << 17,
    WITH_ONWARD = 1 << 18,

    /* On a layer these need WITH_TARGETED; without it the writer and the runner ignore them. */
    TARGETED_OPTIONS = WITH_SWALLOW | WITH_DECLINE | WITH_RECT | WITH_INTERCEPT | WITH_HOLD,
};

/* A field counts only if the op has an argument of its type, and an optional one only if given. */
typedef struct op {
    op_code code;
    uint32_t given;
    const char *name;            /* ARG_NAME: no white space and no '#' */
    const char *node;            /* ARG_NODE: the same */
    const char *parent;          /* ARG_PARENT: a node's name, or in OP_LAYER a layer's */
    int32_t number;              /* ARG_INTEGER */
    uint32_t choice;             /* ARG_CHOICE: an index of `words`; ARG_SET: a bit for each */
    float reals[4];              /* ARG_REALS */
    const tch_contact *contacts; /* ARG_CONTACTS: from 1 to TCH_MAX_CONTACTS */
    uint32_t contact_count;
    uint32_t line; /* where it was read, or 0 */
} op;

typedef enum arg_type {
    ARG_END, /* after the last argument */
    ARG_FLAG,
    ARG_NAME,
    ARG_NODE,
    ARG_PARENT,
    ARG_INTEGER,
    ARG_REALS,
    ARG_CHOICE,
    ARG_SET,
    ARG_CONTACTS,
} arg_type;

typedef struct op_arg {
    arg_type type;
    const char *label;        /* in usage messages */
    const char *keyword;      /* NULL if it is known by its position; those come first */
    uint32_t flag;            /* its WITH_ bit if it is optional, else 0 */
    int32_t low, high;        /* ARG_INTEGER */
    uint32_t count;           /* of ARG_REALS, or of `words` */
    const char *const *words; /* ARG_CHOICE, ARG_SET */
} op_arg;

typedef struct op_info {
    const char *word;
    bool prefix; /* a command follows it */
    op_arg args[OP_MAX_ARGS];
} op_info;

extern const op_info op_table[OP_COUNT];
extern const char *const hook_words[HOOK_COUNT];

/* How many ops the command that starts here has. */
size_t command_length(const op *command);

/* The field that an ARG_NAME, ARG_NODE or ARG_PARENT fills. */
#define OP_NAME_FIELD(o, type) \
    (*((type) == ARG_NAME ? &(o)->name : (type) == ARG_NODE ? &(o)->node : &(o)->parent))

/* A copy that owns its names and contacts, until op_free. */
op op_copy(const op *original);
void op_free(op *copy);
char *name_copy(const char *name); /* NULL gives NULL */

static inline bool op_is_input(const op *o) {
    return o->code <= OP_TAP;
}

static inline bool op_adds(const op *o) {
    return o->code == OP_TARGETED || o->code == OP_STANDARD || o->code == OP_LAYER;
}

static inline bool op_adds_targeted(const op *o) {
    return o->code == OP_TARGETED || (o->code == OP_LAYER && (o->given & WITH_TARGETED));
}

/* `given`, less what does not apply. */
static inline uint32_t op_options(const op *o) {
    return op_adds(o) && !op_adds_targeted(o) ? o->given & ~(uint32_t)TARGETED_OPTIONS : o->given;
}

#endif
