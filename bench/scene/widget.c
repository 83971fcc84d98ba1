#include "scene/widget.h"

bool widget_began(void *delegate, const tch_touch *touch) {
    (void)touch;
    widget *w = delegate;
    w->calls++;
    return w->claims;
}

bool widget_began_if_inside(void *delegate, const tch_touch *touch) {
    return widget_holds(delegate, touch->point) && widget_began(delegate, touch);
}

void widget_touched(void *delegate, const tch_touch *touch) {
    (void)touch;
    ((widget *)delegate)->calls++;
}

void widget_touched_by_all(void *delegate, const tch_touch *const *touches, size_t count) {
    (void)touches;
    (void)count;
    ((widget *)delegate)->calls++;
}

void widget_recognised(void *context, const tch_gesture *gesture) {
    (void)gesture;
    ((widget *)context)->calls++;
}

void widget_crossed(void *delegate, tch_crossing crossing, const tch_touch *pointer) {
    static const int32_t counts[] = {
        [TCH_ENTERED] = 2, [TCH_INSIDE] = 1, [TCH_LEFT] = -1, [TCH_DROPPED] = -1};
    (void)pointer;
    ((widget *)delegate)->calls += (uint32_t)counts[crossing];
}
