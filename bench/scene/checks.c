/* An engine that skips work must not look fast. */
#include "scene/scene.h"

#include <inttypes.h>

enum { CHECKED_TAPS = 4 };

bool scene_check_counters(scene *s) {
    uint64_t counted = 0;
    for (uint32_t i = 0; s->widgets && i < s->count; i++) {
        counted += s->widgets[i].calls;
        s->widgets[i].calls = 0;
    }
    uint64_t expected = s->expected;
    s->expected = 0;
    return counted == expected ||
           scene_fail(s, "expected %" PRIu64 " callbacks, counted %" PRIu64, expected, counted);
}

/* The priority at which the offer of `point` ends. */
static int32_t swallowing_priority(const scene *s, tch_point point) {
    int32_t first = INT32_MAX;
    for (uint32_t i = 0; s->desc.swallow && i < s->count; i++) {
        const widget *w = &s->widgets[i];
        if (widget_holds(w, point) && w->claims && w->priority < first) {
            first = w->priority;
        }
    }
    return first;
}

static bool check_tap(scene *s) {
    scene_tap(s);
    s->expected += s->tap_callbacks;
    tch_point point = s->points[s->cursor];
    int32_t last = swallowing_priority(s, point);
    for (uint32_t i = 0; i < s->count; i++) {
        const widget *w = &s->widgets[i];
        bool holds = widget_holds(w, point);
        /* Ties with the swallower may go either way, as dialects differ. */
        if (w->calls ? !holds || w->priority > last : holds && w->priority < last) {
            return scene_fail(s, "a tap at %g,%g %s", (double)point.x, (double)point.y,
                              w->calls ? "reached the wrong handler" : "missed a handler");
        }
    }
    return scene_check_counters(s);
}

bool scene_check_routing(scene *s) {
    bool right = true;
    for (int i = 0; right && i < CHECKED_TAPS; i++) {
        right = check_tap(s);
    }
    return right;
}
