/* The interface through which the touchstone tool drives a dispatcher. To test your own, build a
 * shared library that defines `touchstone_engine`, and pass its path to --engine. It needs only
 * the types of <touchstone/touchstone.h>, not the library.
 *
 * Threads    One thread at a time calls an instance. Callbacks call back into it.
 * Ownership  Arguments are valid during the call only; delegates, until the next destroy or their
 *            release hook.
 * Errors     Return TCH_OK where your dispatcher reports nothing.
 */
#ifndef TOUCHSTONE_ENGINE_H
#define TOUCHSTONE_ENGINE_H

#include <touchstone/touchstone.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TCH_ENGINE_VERSION = 1 };

/* What the dispatcher does itself. The harness works within what is missing. */
enum tch_engine_feature {
    TCH_ENGINE_BOUNDS = 1 << 0,    /* honours desc->bounds, and has set_bounds */
    TCH_ENGINE_RELEASE = 1 << 1,   /* runs release hooks */
    TCH_ENGINE_WIDE_IDS = 1 << 2,  /* keeps all 64 bits of an id; otherwise ids fit an int */
    TCH_ENGINE_INSTANCES = 1 << 3, /* is no singleton: instances may live side by side */
    TCH_ENGINE_ALLOCATOR = 1 << 4, /* takes its memory from config->allocator */
};

/* Where it differs from the rules on purpose. */
enum tch_engine_dialect {
    TCH_DIALECT_OLDEST_FIRST = 1 << 0, /* among equal priorities */
    TCH_DIALECT_HIGH_FIRST = 1 << 1,   /* a higher priority goes first */
    TCH_DIALECT_LATE_REMOVAL = 1 << 2, /* a removed handler may still be called in that event */
};

typedef struct tch_engine {
    uint32_t version; /* TCH_ENGINE_VERSION */
    const char *name;
    uint32_t features, dialect;
    uint32_t max_touches; /* a fixed limit; 0 if config->max_touches is honoured */

    /* Returns a dispatcher with no handler and no touch, or NULL on failure. A singleton clears
     * itself here and returns itself. The result is `self` below. */
    void *(*reset)(const tch_config *config);
    void (*destroy)(void *self); /* optional for a singleton, which is then reset instead */

    /* Whatever an add stores in *handle comes back beside the delegate; use either. */
    tch_status (*add_targeted)(void *self, const tch_targeted_desc *desc, tch_handle *handle);
    tch_status (*remove)(void *self, void *delegate);
    tch_status (*input)(void *self, tch_phase phase, const tch_contact *contacts, size_t count,
                        uint64_t time);

    /* The rest is optional. */
    tch_status (*add_standard)(void *self, const tch_standard_desc *desc, tch_handle *handle);
    void (*remove_all)(void *self);
    tch_status (*set_priority)(void *self, void *delegate, tch_handle handle, int32_t priority);
    tch_status (*set_bounds)(void *self, void *const *delegates, const tch_handle *handles,
                             const tch_rect *bounds, size_t count);
    tch_status (*set_viewport)(void *self, tch_point origin, tch_point scale);
    tch_status (*set_enabled)(void *self, bool enabled);
    tch_status (*cancel_all)(void *self);
} tch_engine;

TCH_API extern const tch_engine touchstone_engine;

#ifdef __cplusplus
}
#endif

#endif
