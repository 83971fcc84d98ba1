#include "crowd/set_up.h"

#include "guard/guard.h"
#include "source/source.h"
#include "support/clock.h"
#include "support/status.h"

#include <inttypes.h>

enum { SET_UP_LIMIT_SECONDS = 20, WARM_UP_TAPS = 512 };

/* Adds only get slower as handlers accumulate, so the pace so far gives the least time in all. */
static bool will_overrun(uint64_t start_ns, size_t done, size_t total) {
    double seconds = (double)(clock_now_ns() - start_ns) / (double)NS_PER_SECOND;
    return seconds > 1 && seconds * (double)total / (double)done > (double)SET_UP_LIMIT_SECONDS;
}

char *set_up_handlers(crowd *cast, call_list *calls) {
    const char *name = cast->engine.engine->name;
    uint32_t handlers = cast->config.handlers;
    crowd_describe(cast, calls);
    uint64_t start_ns = clock_now_ns();
    for (size_t done = 0; done < calls->count;) {
        tch_status status = crowd_change(cast, &calls->items[done++]);
        guard_step();
        if (status != TCH_OK) {
            return memory_format("%s refused handler %zu of %" PRIu32 ": %s", name, done, handlers,
                                 tch_status_string(status));
        }
        if (done % 256 == 0 && interrupted()) {
            return memory_format("interrupted while %s was adding its handlers", name);
        }
        if (done % 256 == 0 && will_overrun(start_ns, done, calls->count)) {
            return memory_format("%s would take over %d s to add %" PRIu32 " handlers", name,
                                 SET_UP_LIMIT_SECONDS, handlers);
        }
    }
    return NULL;
}

void set_up_warm(crowd *cast) {
    uint64_t deadline_ns = clock_now_ns() + NS_PER_SECOND;
    for (uint32_t taps = 0;
         taps < WARM_UP_TAPS && taps < cast->config.handlers / 16 && clock_now_ns() < deadline_ns;
         taps++) {
        tch_contact tap = {.x = (float)rng_below(&cast->random, SOURCE_WIDTH)};
        tap.y = (float)rng_below(&cast->random, SOURCE_HEIGHT);
        crowd_input(cast, &(tch_pointer_event){TCH_BEGAN, 1, .contacts = &tap});
        crowd_input(cast, &(tch_pointer_event){TCH_ENDED, 1, .contacts = &tap});
    }
    cast->done = (activity){0};
    cast->engine.callbacks = 0;
}
