/* Layers and scenes, after Cocos2d's: a layer is registered while its scene is on screen. The exact
 * rules are in docs/layers.md.
 *
 * Threads    As <touchstone/touchstone.h>.
 * Callbacks  A layer's hooks are callbacks, and may call what any callback may. From a callback,
 *            a change waits its turn like input, and may fail as input does (LIMIT, NO_MEMORY). If
 *            it is refused when its turn comes, it does nothing. A new layer exists at once, but
 *            waits to enter. A callback may show, switch and destroy any number of layers, because
 *            only calls that could go on for ever count towards TCH_MAX_WAITING.
 * Ownership  Layers belong to their dispatcher. Leaving the scene stack destroys nothing.
 *            tch_destroy runs each layer's release hook, and no other hook.
 * Errors     A call that fails changes nothing. A stale or null layer, or another dispatcher's,
 *            gives NOT_FOUND. During tch_destroy, changes give BUSY.
 */
#ifndef TOUCHSTONE_LAYERS_H
#define TOUCHSTONE_LAYERS_H

#include <touchstone/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zero is null. Like a handler's handle, it is never issued twice. */
typedef struct tch_layer {
    uint64_t bits;
} tch_layer;

typedef struct tch_acceleration {
    float x, y, z;
    uint64_t time;
} tch_acceleration;

typedef void (*tch_layer_fn)(void *delegate);
typedef void (*tch_acceleration_fn)(void *delegate, const tch_acceleration *sample);

/* Every field is optional. */
typedef struct tch_layer_desc {
    void *delegate;            /* layers and handlers may share one */
    tch_layer parent;          /* null: the layer is a scene */
    bool touch, accelerometer; /* whether it takes that input; both can be switched later */

    /* What it registers: `targeted` if that has a began, else `standard`. Leave their delegate and
     * release zero. */
    tch_standard_desc standard;
    tch_targeted_desc targeted;
    tch_route route;

    tch_layer_fn enter, enter_finished, exit;
    tch_acceleration_fn accelerated;
    tch_release_fn release; /* the layer is destroyed; the delegate may be freed */

    /* The layer owns it: it is hidden while the layer is off screen, and destroyed with it.
     * The layer's handler is on it, unless `route` names another. */
    tch_node node;
} tch_layer_desc;

/* ---- Layers ---- */

/* Appends a layer to its parent's children. If the parent has entered, the layer enters too, with
 * *out already set. Errors: NOT_FOUND (parent, node), INVALID (as for an add; a delegate or release
 * in a handler's descriptor), NO_MEMORY, LIMIT (TCH_MAX_NODES layers). */
TCH_API tch_status tch_layer_create(tch_dispatcher *dispatcher, const tch_layer_desc *desc,
                                    tch_layer *out);

/* Destroys the layer and all below it. They exit first; a scene leaves the stack. */
TCH_API tch_status tch_layer_destroy(tch_dispatcher *dispatcher, tch_layer layer);

/* Switching off cancels the touches that the layer holds, and pointers leave it if it watches. */
TCH_API tch_status tch_layer_set_touch(tch_dispatcher *dispatcher, tch_layer layer, bool enabled);

/* The last layer to finish entering, or to be switched on after that, gets the samples. */
TCH_API tch_status tch_layer_set_accelerometer(tch_dispatcher *dispatcher, tch_layer layer,
                                               bool enabled);

/* The layer's registration, for tch_steal or tch_set_bounds; null while it has none.
 * tch_remove_delegate does not reach it. */
TCH_API tch_handle tch_layer_handler(const tch_dispatcher *dispatcher, tch_layer layer);

/* ---- Scenes ---- */

typedef enum tch_change {
    TCH_CUT,        /* old exit, new enter, new enter_finished */
    TCH_TRANSITION, /* dispatch off, new enter; the rest at tch_scene_end_transition */
} tch_change;

/* Each first ends a transition that is in progress. Replace on an empty stack pushes.
 * Errors: INVALID (`scene` has a parent; `change`), DUPLICATE (it is on the stack), NOT_FOUND (also
 * for pop on an empty stack). */
TCH_API tch_status tch_scene_replace(tch_dispatcher *dispatcher, tch_layer scene,
                                     tch_change change);
TCH_API tch_status tch_scene_push(tch_dispatcher *dispatcher, tch_layer scene, tch_change change);
TCH_API tch_status tch_scene_pop(tch_dispatcher *dispatcher, tch_change change);

/* Dispatch on (unless tch_set_enabled has it off), old exit, new enter_finished.
 * Error: NOT_FOUND (no transition is in progress). */
TCH_API tch_status tch_scene_end_transition(tch_dispatcher *dispatcher);

/* The top of the stack, or null. */
TCH_API tch_layer tch_scene_top(const tch_dispatcher *dispatcher);

/* ---- Accelerometer ---- */

/* Gives the sample to the one layer that listens, if any. Error: INVALID (not finite). */
TCH_API tch_status tch_accelerate(tch_dispatcher *dispatcher, tch_acceleration sample);

#ifdef __cplusplus
}
#endif

#endif
