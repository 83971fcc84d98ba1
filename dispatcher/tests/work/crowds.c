/* Each operation on nodes and layers, done to a whole crowd. */
#include "../stage/crowd.h"
#include "meter.h"

static void tell(const operation *done, unsigned shape, manner how, int count) {
    story_begin("%d of shape %u, %s, %s", count, shape, done->name, manner_names[how]);
    crowd_gather(done, shape, count);
    step_skipped();
    crowd_operate(how);
    step_done("operate");
    crowd_disperse();
    step_done("disperse");
    story_end();
}

void tell_crowd_stories(void) {
    for (const operation *done = operations; done < operations + OPERATION_COUNT; done++) {
        for (const unsigned *shape = shapes; shape < shapes + SHAPE_COUNT; shape++) {
            if ((*shape & done->needs) == done->needs) {
                tell(done, *shape, OLDEST_FIRST, 12);
                tell(done, *shape, OLDEST_FIRST, 200);
                tell(done, *shape, NEWEST_FIRST, 80);
                tell(done, *shape, FROM_A_CALLBACK, 5);
                tell(done, *shape, FROM_A_CALLBACK, 300);
            }
        }
    }
}
