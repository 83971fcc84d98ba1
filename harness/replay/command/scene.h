/* The handlers that a recording is played against when the user gives none. */
#ifndef REPLAY_SCENE_H
#define REPLAY_SCENE_H

#include "replay/tape.h"
#include "scenario/scenario.h"

#include <touchstone/engine.h>

/* Lays handlers over the points of `opening`, which is closed and not empty, and appends those that
 * the engine supports. */
void scene_build(scenario *scene, const tape *opening, const tch_engine *engine);

#endif
