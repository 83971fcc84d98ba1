/* Where a user's scene has its handlers and nodes, so that mutations can aim at them. */
#ifndef FUZZ_LANDMARKS_H
#define FUZZ_LANDMARKS_H

#include "scenario/names.h"

typedef struct landmark {
    tch_rect rect; /* in its node's space */
    uint32_t node; /* its number plus 1, or 0 */
} landmark;

/* Zero is empty. Neighbours in the scene's text have neighbouring numbers. */
typedef struct landmarks {
    names handlers, nodes;
    ARRAY(landmark) places;          /* by handler */
    ARRAY(uint32_t) parents;         /* by node, as in a landmark */
    ARRAY(tch_transform) transforms; /* by node */
    ARRAY(uint32_t) crowds;          /* by node: the handlers on it and below it */
} landmarks;

landmarks landmarks_of(const char *scene);
/* Where on the screen a point of this landmark's space lies. */
tch_point landmark_on_screen(const landmarks *scene, const landmark *place, tch_point point);
void landmarks_free(landmarks *scene);

#endif
