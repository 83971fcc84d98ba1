/* Random calls, drawn from the call table. Values come from small pools, so that commands meet: the
 * same names, the same ids, points on the edges of rectangles. */
#ifndef FUZZ_GENERATE_H
#define FUZZ_GENERATE_H

#include "calls/table.h"
#include "mutator/landmarks.h"
#include "support/rng.h"

#include <touchstone/engine.h>

typedef struct generator {
    rng random;
    const tch_engine *engine;               /* only what it supports is drawn */
    bool nodes, layers, pointers, gestures; /* draw these too */
    tch_contact *contacts;  /* room for TCH_MAX_CONTACTS, which the latest input call uses */
    const landmarks *scene; /* optional, and with a handler; names and points then tend to be */
    uint32_t focus;         /* those of this handler and its neighbours */
    bool stays_local;       /* nothing is drawn that would spoil the rest of the scene */
    const char *text;       /* so far; the names in it are preferred */
    const size_t *text_size;
} generator;

/* As memmem, which takes longer to prepare than a short text takes to search. */
const char *find_text(const char *text, size_t size, const char *part, size_t length);

/* At a point where handlers are likely. */
tch_contact generate_finger(generator *g, uint64_t id);

/* A call with this code. The engine may lack it, but not for an option. */
call generate_op(generator *g, op_code code);

/* A call that is no prefix. */
call generate_action(generator *g);

/* A call that is no prefix, on this name; or on any, if it is NULL. */
call generate_action_on(generator *g, const char *name);

/* `on` or `repeat`. */
call generate_prefix(generator *g);

/* Draws one argument again, or adds or drops an optional one. */
void generate_change(generator *g, call *o);

#endif
