/* A layer registers in the middle of a scene change, where failure could be neither reported nor
 * undone. So its memory is found when it is created, and every other add leaves that room free. */
#include "../callbacks.h"
#include "../standard.h"
#include "../table.h"
#include "../targeted.h"
#include "model.h"

static bool make_room_in_core(tch_dispatcher *d, uint32_t adds) {
    while (d->table.used + adds > d->table.capacity) {
        if (tch_table_grow(&d->table, &d->memory) != TCH_OK) {
            return false;
        }
    }
    while (d->passing + adds >= d->claim_room) {
        if (!tch_grow_claims(d)) {
            return false;
        }
    }
    d->standard.members += adds;
    bool has_room = tch_standard_reserve(d);
    d->standard.members -= adds;
    return has_room;
}

bool tch_stage_make_room(tch_dispatcher *d) {
    stage *s = stage_of(d);
    uint32_t adds = s->promised + 1, indices = d->table.used + adds;
    return s->keeping_promise || (ARRAY_RESERVE(&d->memory, s->seats, indices) &&
                                  ARRAY_RESERVE(&d->memory, s->run, indices) &&
                                  (!s->promised || make_room_in_core(d, adds)));
}

callback_set *tch_stage_promise(tch_dispatcher *d, const any_fn callbacks[4], bool standard) {
    stage *s = stage_of(d);
    s->promised++;
    if (!tch_stage_make_room(d) ||
        !tch_callbacks_select(&d->callbacks, &d->memory, callbacks, standard)) {
        s->promised--;
        return NULL;
    }
    d->callbacks.latest->users++;
    return d->callbacks.latest;
}

void tch_stage_withdraw(tch_dispatcher *d, callback_set *promise) {
    stage_of(d)->promised--;
    callbacks_leave(&d->callbacks, &d->memory, promise);
}

void tch_stage_keep_promise(tch_dispatcher *d, bool keeping) {
    stage_of(d)->keeping_promise = keeping;
    /* A busy dispatcher would need more memory to make the add wait. */
    d->gate = keeping ? d->gate & ~(uint32_t)GATE_BUSY : d->gate | GATE_BUSY;
}
