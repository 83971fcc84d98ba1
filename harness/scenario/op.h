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
    OP_MAX_ARGS = 12,
    HOOK_RELEASE = TCH_CANCELLED + 1, /* the choice of `on` after the four phases */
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
    OP_ON,
    OP_REPEAT,
    OP_MAX_TOUCHES, /* in memory it is no op, but scenario.max_touches */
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
};

/* A field counts only if the op has an argument of its type, and an optional one only if given. */
typedef struct op {
    op_code code;
    uint32_t given;
    const char *name;            /* ARG_NAME: no white space and no '#' */
    const char *node;            /* ARG_NODE: the same */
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
    ARG_INTEGER,
    ARG_REALS,
    ARG_CHOICE,
    ARG_SET,
    ARG_CONTACTS,
} arg_type;

typedef struct op_arg {
    arg_type type;
    const char *label;        /* in usage messages */
    const char *keyword;      /* NULL for a required argument; those come first */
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

/* How many ops the command that starts here has. */
size_t command_length(const op *command);

/* A copy that owns its names and contacts, until op_free. */
op op_copy(const op *original);
void op_free(op *copy);

static inline bool op_is_input(const op *o) {
    return o->code <= OP_TAP;
}

#endif
