/* The nodes, scrollers, scenes and recognisers around a crowd, and their changes under load, as far
 * as the engine has them. It must have nodes. */
#ifndef STRESS_SCENERY_H
#define STRESS_SCENERY_H

#include "crowd/handler.h"

enum {
    PANELS = 8,
    SCROLLERS = 2 * PANELS,
    SCENES = 4,
    LAYERS_PER_SCENE = 3,
    LAYERS = SCENES * LAYERS_PER_SCENE,
    RECOGNISERS = 3 * PANELS,
    SCENERY_HANDLERS = SCROLLERS + LAYERS + RECOGNISERS,
};

typedef struct scenery scenery;

/* Puts the crowd's planned tiles on nodes, and plans the handlers that follow them. */
void scenery_plan(crowd *cast);
void scenery_free(scenery *self); /* NULL is accepted */

/* No modal is open, no node is hidden and no transition runs. */
bool scenery_is_at_rest(const scenery *self);

/* The parts of crowd_describe that come before and after the handlers. */
void scenery_describe_nodes(const crowd *cast, call_list *out);
void scenery_describe_layers(const crowd *cast, call_list *out);

/* Whether a `watch` goes with this add, and if so which. */
bool scenery_watch(const crowd *cast, const call *add, call *watch);

/* Each may make a change: from a callback, or before an event. The second says whether it did. */
void scenery_act(crowd *cast, const handler *caller, unsigned hook, uint32_t slot);
bool scenery_tick(crowd *cast);

#endif
