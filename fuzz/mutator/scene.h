/* The mutations of an input that follows a user's scene. */
#ifndef FUZZ_MUTATOR_SCENE_H
#define FUZZ_MUTATOR_SCENE_H

#include "mutator/editor.h"

/* Aims at a handler of the scene that a line already names, so that edits meet; or at any. */
void scene_focus(editor *e);

/* Most times, adds stories all over the scene. Copying a scene has its price, so each input puts a
 * larger one to more use. */
void scene_tour(editor *e);

/* A command that goes through the whole scene takes as long as setting it up. The larger the scene,
 * the fewer inputs keep theirs. */
void scene_ration_sweeps(editor *e);

#endif
