/* The delegate, and the callbacks that all engines and the floors share. They have a file to
 * themselves so that nothing inlines them. */
#ifndef BENCH_WIDGET_H
#define BENCH_WIDGET_H

#include <touchstone/gestures.h>
#include <touchstone/pointers.h>

typedef struct widget {
    tch_rect tile;
    uint32_t calls;
    int32_t priority; /* lower goes first, whatever the engine's dialect */
    bool claims;
} widget;

/* Without branches: mispredicted ones would swamp an engine's distance from the floor. */
static inline bool widget_holds(const widget *w, tch_point p) {
    tch_rect r = w->tile;
    return (p.x >= r.x) & (p.x < r.x + r.w) & (p.y >= r.y) & (p.y < r.y + r.h);
}

bool widget_began(void *delegate, const tch_touch *touch);
bool widget_began_if_inside(void *delegate, const tch_touch *touch);
void widget_touched(void *delegate, const tch_touch *touch);
void widget_touched_by_all(void *delegate, const tch_touch *const *touches, size_t count);
void widget_recognised(void *context, const tch_gesture *gesture);
/* A stay counts once for each point that was inside, and once too often if it never ends. */
void widget_crossed(void *delegate, tch_crossing crossing, const tch_touch *pointer);

#endif
