/* A dispatcher with a counting allocator, and handlers that write what they hear to a log. */
#ifndef STAGE_FIXTURE_H
#define STAGE_FIXTURE_H

#include "../common.h"

#include <touchstone/layers.h>

#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_open, fixture_close)

typedef struct fixture {
    tch_dispatcher *dispatcher;
    ledger memory;
    char log[4096];
} fixture;

extern fixture fx;

/* A delegate. It logs "NAME:WHAT " for each callback, and runs `action` in the one named `when`. */
typedef struct actor {
    const char *name;
    const char *when;
    void (*action)(struct actor *);
    tch_handle handle;
    tch_node node;
    tch_layer layer;
} actor;

int fixture_open(void **state);
/* Fails the test if memory leaked. */
int fixture_close(void **state);

tch_targeted_desc actor_targeted(actor *self);
tch_standard_desc actor_standard(actor *self);
/* With both switches on. */
tch_layer_desc actor_layer(actor *self, tch_layer parent);

tch_node new_node(tch_node parent);
void add_actor(actor *self, tch_route route);
void finger(tch_phase phase, float x, float y);
void tap(float x, float y);

/* Compares the log, and clears it. */
#define assert_log(expected) \
    do { \
        assert_string_equal(fx.log, expected); \
        fx.log[0] = '\0'; \
    } while (0)

static const tch_node no_node = {0};
static const tch_layer no_layer = {0};

#endif
