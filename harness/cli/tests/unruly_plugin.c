/* The library as a singleton with no destroy. When a touch ends, it does what MISDEED names. */
#include "engine/engines.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *only;
static const char *misdeed = "";
static volatile bool forever = true;

static bool is(const char *name) {
    return strcmp(misdeed, name) == 0;
}

static int recurse(int depth) { /* NOLINT(misc-no-recursion) */
    volatile int frame[64] = {depth};
    return forever ? recurse(depth + 1) + frame[0] : 0;
}

static void *reset(const tch_config *config) {
    tch_destroy(only);
    return only = engine_touchstone.reset(config);
}

static tch_status add(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    return tch_add_targeted(self, desc, handle);
}

static tch_status remove_delegate(void *self, void *delegate) {
    return tch_remove_delegate(self, delegate);
}

static tch_status input(void *self, tch_phase phase, const tch_contact *contacts, size_t count,
                        uint64_t time) {
    static bool done;
    if (phase == TCH_ENDED && !done) {
        done = true;
        puts("a plug-in's log");
        if (is("crash")) {
            raise(SIGSEGV);
        } else if (is("recursion")) {
            recurse(0);
        } else if (is("exit")) {
            exit(0);
        } else if (is("hang")) {
            raise(SIGTERM);
            while (forever) {
            }
        }
    }
    return tch_input(self, phase, contacts, count, time);
}

__attribute__((constructor)) static void load(void) {
    const char *chosen = getenv("MISDEED");
    misdeed = chosen ? chosen : "";
    if (is("load")) {
        abort();
    }
}

__attribute__((destructor)) static void unload(void) {
    if (only && tch_get_stats(only).targeted) {
        puts("handlers were left");
    }
}

const tch_engine touchstone_engine = {.version = TCH_ENGINE_VERSION,
                                      .name = "unruly",
                                      .reset = reset,
                                      .add_targeted = add,
                                      .remove = remove_delegate,
                                      .input = input};
