#include "lane/pen.h"

#include "support/memory.h"
#include "support/rng.h"

#include <stdlib.h>

/* Odds are one in so many. */
enum {
    VISIT_ODDS = 256,  /* of events */
    STEP_ODDS = 4,     /* of events, during a visit */
    MISSING_ODDS = 16, /* of steps: a live list lacks the pen, which ends the visit */
    PEN_DEVICE = 1,
};

static const uint32_t visit[] = {TCH_HOVERED, TCH_HOVERED, TCH_BEGAN,   TCH_MOVED, TCH_MOVED,
                                 TCH_MOVED,   TCH_ENDED,   TCH_HOVERED, TCH_GONE};

typedef struct pen {
    source source;
    source *fingers;
    rng random;
    uint64_t due_ns; /* of the fingers' latest event */
    size_t step;     /* of its visit; 0 while it is away */
    tch_contact tip;
    tch_detail detail;
} pen;

static tch_pointer_event take_step(pen *self) {
    self->tip.x = rng_between(&self->random, 0, SOURCE_WIDTH);
    self->tip.y = rng_between(&self->random, 0, SOURCE_HEIGHT);
    self->detail = (tch_detail){rng_between(&self->random, 0, 1), TCH_BUTTON_PRIMARY, TCH_PEN};
    uint32_t action = rng_one_in(&self->random, MISSING_ODDS) ? TCH_LIVE : visit[self->step];
    bool leaves = action == TCH_LIVE || action == TCH_GONE;
    self->step = leaves ? 0 : self->step + 1;
    return (tch_pointer_event){action, action != TCH_LIVE, &self->tip,
                               leaves ? NULL : &self->detail, .device = PEN_DEVICE};
}

static void next_event(source *stream, source_event *event) {
    pen *self = (pen *)stream;
    if (rng_one_in(&self->random, self->step ? STEP_ODDS : VISIT_ODDS)) {
        *event = (source_event){self->due_ns, .input = take_step(self)};
    } else {
        self->fingers->next(self->fingers, event);
        self->due_ns = event->due_ns;
    }
}

static void destroy(source *stream) {
    pen *self = (pen *)stream;
    self->fingers->destroy(self->fingers);
    free(self);
}

source *pen_source_create(source *fingers, uint64_t seed) {
    pen *self = memory_zeroed(1, sizeof *self);
    *self = (pen){{next_event, destroy}, fingers, .random = {seed}};
    return &self->source;
}
