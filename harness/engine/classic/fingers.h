/* The classic engine's view: platform ids become slots, and raw points become touches. */
#ifndef ENGINE_CLASSIC_FINGERS_H
#define ENGINE_CLASSIC_FINGERS_H

#include <touchstone/touchstone.h>

/* Sets of slots are bit masks. */
typedef struct fingers {
    uint64_t usable, down;
    uint64_t in_event; /* not to be reused while an outer event still reads them */
    tch_point origin, scale;
    tch_touch touches[TCH_MAX_TOUCHES];
} fingers;

static inline unsigned lowest_slot(uint64_t slots) {
    return (unsigned)__builtin_ctzll(slots);
}

void fingers_init(fingers *view, uint32_t max_touches);
tch_status fingers_set_viewport(fingers *view, tch_point origin, tch_point scale);

/* These return the slots that the event is for. */
uint64_t fingers_begin(fingers *view, const tch_contact *contacts, size_t count, uint64_t time);
uint64_t fingers_update(fingers *view, bool lift, const tch_contact *contacts, size_t count,
                        uint64_t time);
uint64_t fingers_lift_all(fingers *view);

#endif
