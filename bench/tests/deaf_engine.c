/* A plug-in that accepts everything and calls nobody, and so must fail every check. */
#include <touchstone/engine.h>

static void *reset(const tch_config *config) {
    return (void *)config; /* never read */
}

static tch_status add(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    (void)self, (void)desc, (void)handle;
    return TCH_OK;
}

static tch_status forget(void *self, void *delegate) {
    (void)self, (void)delegate;
    return TCH_OK;
}

static tch_status input(void *self, tch_phase phase, const tch_contact *contacts, size_t count,
                        uint64_t time) {
    (void)self, (void)phase, (void)contacts, (void)count, (void)time;
    return TCH_OK;
}

const tch_engine touchstone_engine = {.version = TCH_ENGINE_VERSION,
                                      .name = "deaf",
                                      .reset = reset,
                                      .add_targeted = add,
                                      .remove = forget,
                                      .input = input};
