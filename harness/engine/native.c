/* The library as an engine. Every hot entry compiles to one jump. */
#include "engine/engines.h"

static void *reset(const tch_config *config) {
    tch_dispatcher *dispatcher = NULL;
    tch_create(config, &dispatcher);
    return dispatcher;
}

static void destroy(void *self) {
    tch_destroy(self);
}

static tch_status add_targeted(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    return tch_add_targeted(self, desc, handle);
}

static tch_status add_standard(void *self, const tch_standard_desc *desc, tch_handle *handle) {
    return tch_add_standard(self, desc, handle);
}

static tch_status remove_delegate(void *self, void *delegate) {
    return tch_remove_delegate(self, delegate);
}

static void remove_all(void *self) {
    tch_remove_all(self);
}

static tch_status input(void *self, tch_phase phase, const tch_contact *contacts, size_t count,
                        uint64_t time) {
    return tch_input(self, phase, contacts, count, time);
}

static tch_status set_priority(void *self, void *delegate, tch_handle handle, int32_t priority) {
    (void)delegate;
    return tch_set_priority(self, handle, priority);
}

static tch_status set_bounds(void *self, void *const *delegates, const tch_handle *handles,
                             const tch_rect *bounds, size_t count) {
    (void)delegates;
    return tch_set_bounds_many(self, handles, bounds, count);
}

static tch_status set_viewport(void *self, tch_point origin, tch_point scale) {
    return tch_set_viewport(self, origin, scale);
}

static tch_status set_enabled(void *self, bool enabled) {
    return tch_set_enabled(self, enabled);
}

static tch_status cancel_all(void *self) {
    return tch_cancel_all(self);
}

const tch_engine engine_touchstone = {
    .version = TCH_ENGINE_VERSION,
    .name = "touchstone",
    .features = TCH_ENGINE_BOUNDS | TCH_ENGINE_RELEASE | TCH_ENGINE_WIDE_IDS |
                TCH_ENGINE_INSTANCES | TCH_ENGINE_ALLOCATOR,
    .reset = reset,
    .destroy = destroy,
    .add_targeted = add_targeted,
    .remove = remove_delegate,
    .input = input,
    .add_standard = add_standard,
    .remove_all = remove_all,
    .set_priority = set_priority,
    .set_bounds = set_bounds,
    .set_viewport = set_viewport,
    .set_enabled = set_enabled,
    .cancel_all = cancel_all,
};
