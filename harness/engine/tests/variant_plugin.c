/* The library as a plug-in, altered in the way that the environment variable VARIANT names. */
#include "engine/engines.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The header declares it const, but the constructor below fills it in. */
TCH_API tch_engine exported __asm__("touchstone_engine");

static int32_t adds;

/* Both of these reverse an order by rewriting priorities. */
static tch_status add_high_first(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    tch_targeted_desc changed = *desc;
    changed.priority = ~desc->priority;
    return tch_add_targeted(self, &changed, handle);
}

static tch_status add_oldest_first(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    tch_targeted_desc changed = *desc;
    changed.priority = desc->priority < -999 ? -999 : desc->priority > 999 ? 999 : desc->priority;
    changed.priority = changed.priority * 100000 + adds++;
    return tch_add_targeted(self, &changed, handle);
}

static tch_status add_unsteadily(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    return ++adds % 7 ? tch_add_targeted(self, desc, handle) : TCH_OK;
}

static tch_status refuse_clip(void *self, tch_node node, const tch_rect *clip) {
    (void)self, (void)node, (void)clip;
    return TCH_ERROR_INVALID;
}

static tch_status refuse_pick(void *self, tch_point point, tch_hit *hits, size_t capacity,
                              size_t *count) {
    (void)self, (void)point, (void)hits, (void)capacity;
    *count = 0;
    return TCH_ERROR_INVALID;
}

static tch_status crash(void *self) {
    (void)self;
    abort();
}

static tch_status hang(void *self, tch_point origin, tch_point scale) {
    while (scale.y < 0) {
        pause();
    }
    return tch_set_viewport(self, origin, scale);
}

static void *reset_without_hooks(const tch_config *config) {
    return engine_touchstone.reset(&(tch_config){.max_touches = config->max_touches});
}

static void *reset_singleton(const tch_config *config) {
    static void *only;
    return only = only ? only : engine_touchstone.reset(config);
}

static bool is(const char *variant) {
    const char *chosen = getenv("VARIANT");
    return chosen && strcmp(chosen, variant) == 0;
}

static void alter_declaration(tch_engine *engine) {
    const char *dialect = getenv("DIALECT");
    engine->dialect = dialect ? (uint32_t)strtoul(dialect, NULL, 10) : 0;
    engine->name = is("impostor") ? "classic" : is("no-name") ? NULL : "variant";
    engine->version += is("next-version");
    engine->max_touches = is("many-touches") ? 65 : 0;
    engine->input = is("no-input") ? NULL : engine->input;
    engine->set_bounds = is("no-set-bounds") ? NULL : engine->set_bounds;
    engine->set_handler_bounds = is("no-set-bounds") ? NULL : engine->set_handler_bounds;
}

__attribute__((constructor)) static void choose(void) {
    const tch_engine *whole = &engine_touchstone;
    tch_engine least = {.version = whole->version,
                        .reset = whole->reset,
                        .destroy = whole->destroy,
                        .add_targeted = whole->add_targeted,
                        .remove = whole->remove,
                        .input = whole->input};
    tch_engine engine = *whole;
    if (is("least")) {
        engine = least;
    } else if (is("high-first") || is("oldest-first") || is("unsteady")) {
        engine = least;
        engine.add_targeted = is("high-first") ? add_high_first
                              : is("unsteady") ? add_unsteadily
                                               : add_oldest_first;
    } else if (is("late-removal")) {
        engine = engine_classic;
    } else if (is("refusing")) {
        engine.node_set_clip = refuse_clip;
        engine.pick = refuse_pick;
    } else if (is("crash")) {
        engine.cancel_all = crash;
    } else if (is("hang")) {
        engine.set_viewport = hang;
    } else if (is("own-memory") || is("singleton")) {
        engine.reset = is("singleton") ? reset_singleton : reset_without_hooks;
    }
    alter_declaration(&engine);
    exported = engine;
}
