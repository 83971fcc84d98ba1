/* The one way from a call to an engine, and from its callbacks back. All of it goes in the journal.
 *
 * An engine with TCH_ENGINE_STATUSES gets every call, stale handles and all, for the checker to
 * judge its answer. Another may trust its handles, so a call on something that is gone is dropped.
 * One thread at a time may use an executor. */
#ifndef CALLS_EXECUTOR_H
#define CALLS_EXECUTOR_H

#include "calls/fitting.h"
#include "calls/forest.h"
#include "calls/journal.h"
#include "calls/table.h"

/* Fill in the fields up to `ask` and zero the rest. It must not move once it has started. */
typedef struct executor {
    const tch_engine *engine;
    journal log;
    uint32_t max_touches; /* as in tch_config */
    /* Each delegate is a heap block that its release hook frees, for a sanitizer to watch. */
    bool free_delegates;
    /* Optional: the body of every callback. It may make calls, and says whether it might have. */
    bool (*react)(void *context, const journal_entry *callback);
    void *context;
    /* Optional: gets each question to an open shape. It and `react` may set `answer`. */
    bool (*ask)(void *context, const journal_entry *question);
    bool answer;
    ARRAY(call) samples; /* of OP_SAMPLE, for executor_input_with_samples; it frees them */

    void *self;         /* the engine's instance */
    meter memory;       /* what it takes through its allocator hooks */
    uint64_t callbacks; /* of touches */
    uint64_t work;      /* callbacks of every sort, and verdicts */

    /* The rest is private. */
    ARRAY(struct actor *) actors;
    operands for_input; /* made once, as clearing them for each event would be slow */
    forest tree;
    ARRAY(tch_node) nodes; /* the latest of each number */
    struct {               /* bounds on their way to one call */
        ARRAY(void *) delegates;
        ARRAY(tch_handle) handles;
        ARRAY(tch_rect) bounds;
        ARRAY(uint32_t) numbers;
    } bulk;
    finger_table *fingers;        /* for an engine with traits */
    ARRAY(call) postponed;        /* input from callbacks, for one that cannot nest it */
    uint64_t era;                 /* counts remove-alls, from 1 */
    bool has_pointers;            /* such a call has been made, so touches have details */
    uint32_t depth;               /* of callbacks */
    const journal_entry *running; /* the innermost callback, while it reacts */
    size_t *questions;            /* during a query: counts the calls of shape hooks */
} executor;

/* Resets the engine. False if that fails; call executor_finish either way. */
bool executor_start(executor *x);

/* Destroys the instance, which may run release hooks, and frees all that is private. */
void executor_finish(executor *x);

/* The engine must not lack the call (call_lacks), whose subject is not ON_SCRIPT. Returns the
 * engine's last status, or TCH_ERROR_NOT_FOUND if there was nothing to send. */
tch_status executor_call(executor *x, const call *wanted);

/* Input from outside any callback, which uses up `samples`. A move goes with them, as from a
 * coalescing queue, where the engine can take that. */
tch_status executor_input_with_samples(executor *x, const call *input);

/* Several of OP_RECT, which go as one call where the engine has one for that. */
void executor_add_to_bulk(executor *x, const call *rect);
void executor_send_bulk(executor *x);

#endif
