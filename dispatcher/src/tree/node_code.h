/* The way from code that every program links to the code for nodes. In the small build it leads
 * through pointers that the first node sets, so a program without nodes links none of that code. */
#ifndef TCHI_NODE_CODE_H
#define TCHI_NODE_CODE_H

#include "tree.h"

typedef struct node_code {
    void (*lodge)(tree *scene, uint32_t id, uint32_t precedence);
    void (*contents_changed)(tree *scene, uint32_t home, box bounds, uint32_t precedence,
                             bool moving);
    bool (*drawn_before)(tree *scene, uint32_t a, uint32_t b);
    tch_point (*point_in)(tree *scene, uint32_t home, tch_point point);
    struct obstacle (*obstacle)(tree *scene, const seat *taken, const box *bounds, tch_point point);
} node_code;

INLINE bool has_node_code(const tree *scene) {
    return !TCH_SMALL || scene->code;
}

/* The function tchi_NAME, where has_node_code. */
#if TCH_SMALL
#define NODE_CODE(scene, name) (scene)->code->name
#else
#define NODE_CODE(scene, name) tchi_##name
#endif

#endif
