/* A crowd of handlers on nodes, in several shapes, and the operations that can be done to each of
 * its members. It lives in the fixture's dispatcher. */
#ifndef STAGE_CROWD_H
#define STAGE_CROWD_H

#include "fixture.h"

enum { MOST_MEMBERS = 2500, SHAPE_COUNT = 10, OPERATION_COUNT = 27 };

enum trait {
    PILED = 1 << 0,   /* all are under the finger */
    CHAINED = 1 << 1, /* each node is the child of the one before */
    TRANSFORMED = 1 << 2,
    STANDARD = 1 << 3,
    LAYERS = 1 << 4, /* the handlers are those of one scene's layers, which own the nodes */
    SCENES = 1 << 5, /* each layer is a scene on the stack */
};

typedef struct operation {
    const char *name;
    void (*each)(int);
    unsigned needs;
    unsigned excused; /* one call goes through the whole depth, as it must */
} operation;

typedef enum manner { OLDEST_FIRST, NEWEST_FIRST, FROM_A_CALLBACK, MANNERS } manner;

extern const unsigned shapes[SHAPE_COUNT]; /* sets of traits */
extern const operation operations[OPERATION_COUNT];
extern const char *const manner_names[MANNERS];

/* Leaves a finger down on the crowd. */
void crowd_gather(const operation *done, unsigned shape, int count);

/* Does the operation to all, lifts the finger and taps, which pays for anything that was put off.
 */
void crowd_operate(manner how);

void crowd_disperse(void);

#endif
