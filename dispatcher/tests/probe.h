/* A delegate that counts what it hears, and can act from inside a callback. */
#ifndef TESTS_PROBE_H
#define TESTS_PROBE_H

#include "common.h"

typedef struct probe {
    unsigned heard[4]; /* touches, by phase */
    unsigned releases;
    tch_touch last;
    tch_handle handle;
    void (*action)(struct probe *self, tch_phase phase, const tch_touch *touch);
    void *context;
} probe;

tch_targeted_desc probe_targeted(probe *self);
tch_standard_desc probe_standard(probe *self);

/* Touches that it has heard begin and not end. */
unsigned probe_holding(const probe *self);

/* A cmocka fixture whose state is a dispatcher. Closing it fails the test if memory leaked. */
extern ledger fixture_ledger;
int fixture_open(void **state);
int fixture_close(void **state);
#define DISPATCHER_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_open, fixture_close)

#endif
