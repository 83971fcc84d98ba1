/* What the parts of the runner share. */
#ifndef SCENARIO_RUNNING_H
#define SCENARIO_RUNNING_H

#include "scenario/names.h"
#include "scenario/runner.h"

#include <touchstone/layers.h>

typedef struct actor actor;

/* What the engine holds for a name. */
typedef struct delegate_block {
    actor *actor;
} delegate_block;

/* Everything that belongs to a name, registered or not. */
struct actor {
    runner *runner;
    const char *name;
    uint32_t number;
    delegate_block *block; /* NULL until it is next needed */
    delegate_block lasting_block;
    scenario *hooks; /* NULL, or the commands armed for each of HOOK_COUNT callbacks */

    tch_handle handles[KIND_COUNT]; /* the latest, stale or not */
    uint64_t added_in[KIND_COUNT];  /* runner.era while it is registered */
    bool bounded;                   /* for an engine without bounds */
    tch_rect bounds;

    tch_layer layer; /* the latest */
    bool has_layer;
    handler_kind layer_kind;
};

struct runner {
    runner_config config;
    const tch_engine *engine;
    void *self;
    tch_dispatcher *library; /* self, if the engine is the library */
    checker *checker;        /* optional */
    run_result result;

    names actor_names, node_names;
    ARRAY(actor *) actors;
    ARRAY(tch_node) nodes; /* the latest of each name */

    struct { /* bounds on their way to one call */
        ARRAY(void *) delegates;
        ARRAY(tch_handle) handles;
        ARRAY(tch_rect) bounds;
        ARRAY(uint32_t) numbers;
    } bulk;

    uint64_t era; /* counts remove-alls, from 1 */
    uint64_t time, work;
    uint32_t depth;               /* of callbacks */
    uint32_t allocations_to_fail; /* the last of this many fails */
    bool fails_onward;            /* and so do all after it */
    uint32_t failures_held;       /* while not 0, allocations are not counted */
};

/* runner.c */
actor *actor_named(runner *r, const char *name);
void *actor_delegate(actor *a);
bool runner_goes_on(runner *r); /* also charges one unit of work */
void runner_stop(runner *r, run_outcome outcome, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
FILE *runner_trace(const runner *r); /* NULL if there is none, or it has ended */

/* These bracket each call into the engine. The second says whether it was accepted. */
static inline void call_begin(runner *r, const call *made) {
    if (r->checker) {
        checker_call(r->checker, made);
    }
}

static inline bool call_end(runner *r, tch_status status) {
    if (r->checker) {
        checker_return(r->checker, status);
    }
    return status == TCH_OK;
}

/* callbacks.c */
tch_targeted_desc targeted_desc(const call *add, bool declines); /* with no delegate */
tch_standard_desc standard_desc(const call *add);
void on_release(void *delegate);
bool fire_hooks(actor *a, uint32_t hook); /* the body of every callback; false if none was armed */
void callback_end(runner *r, bool claimed);

/* commands.c */
void perform(runner *r, const op *command);
void perform_input(runner *r, tch_phase phase, const tch_contact *contacts, size_t count,
                   uint64_t time);

/* registration.c */
/* False if the op names a node that has never existed. */
bool describe_add(actor *a, const op *o, const tch_rect *bounds, call *add, tch_route *route);
tch_handle handle_of(const actor *a, handler_kind kind);
void perform_registration(runner *r, const op *o);
void bulk_add(actor *a, const op *rect);
void bulk_send(runner *r);

/* repeat.c */
void perform_repeat(runner *r, const op *repeat);

/* routing.c and layers.c */
bool find_node(runner *r, const char *name, uint32_t *number, tch_node *node); /* false: null */
void perform_routing(runner *r, const op *o);
void perform_layers(runner *r, const op *o);

static inline actor *actor_of(void *delegate) {
    return ((delegate_block *)delegate)->actor;
}

static inline tch_rect rect_of(const op *o) {
    return (tch_rect){o->reals[0], o->reals[1], o->reals[2], o->reals[3]};
}

#endif
