/* Several commands that together reach a state which single edits would seldom build, since
 * coverage rewards none of the steps towards it. Each is added at the text's end. */
#ifndef FUZZ_STORIES_H
#define FUZZ_STORIES_H

#include "mutator/editor.h"

/* A few handlers, and one touch with something happening at each step. Most faults lie in these. */
void story_plain(editor *e);

/* One of: a gesture made many times over, a few dozen handlers that are reordered, a handler that
 * is added in a callback and then used, handlers that come and go, callbacks that each cause the
 * next, dozens of fingers, a tree that changes under a finger, and a deep one. */
void story_deep(editor *e);

/* Watchers, and pointers from several devices that cross them. */
void story_pointers(editor *e);

/* Crowds of handlers, piled up or spread out. Some move, leave and come back, and taps all over the
 * crowd follow each change. */
void story_crowds(editor *e);

/* Recognisers on nested nodes, and fingers that tap, rest, drag and pinch on them. */
void story_gestures(editor *e);

#endif
