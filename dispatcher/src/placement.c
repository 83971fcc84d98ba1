#include "placement.h"

enum {
    /* A sweep visits one handler for this much of the last search's work, counted in boxes scanned,
     * which keeps the cost of the two alike. */
    SWEEP_SHARE = 128,
    LEAST_SWEEP = 2,
    LONGEST_PAUSE = 64,
    SORTING_PAYS = 8, /* in a pile, a scan is dear however small the scene */
};

enum { PACKED_BYTES = sizeof(bound_call) + sizeof(uint32_t) };

static void unbounded_changed(everywhere *unbounded, uint32_t count) {
    unbounded->count = count;
    unbounded->walked = 0;
    unbounded->packed_count = 0;
}

bool tch_placement_list_unbounded(tch_dispatcher *d, uint32_t index) {
    const small_box whole = {{INT8_MIN, INT8_MIN, INT8_MAX, INT8_MAX}};
    if (!tch_order_list_insert(&d->unbounded.list, &d->space.pool, d->table.handlers, index,
                               whole)) {
        return false;
    }
    unbounded_changed(&d->unbounded, d->unbounded.count + 1);
    return true;
}

static void plan_grid(tch_dispatcher *d) {
    box sample[GRID_SAMPLE];
    uint32_t count = d->scanned_count < GRID_SAMPLE ? d->scanned_count : GRID_SAMPLE;
    for (uint32_t at = 0; at < count; at++) {
        /* One from each stretch of the list, unevenly, or a repeating layout would fool it. */
        uint64_t fine = (uint64_t)at << 16 | hash_word((uint64_t)at * at, 64 - 16);
        sample[at] = d->table.boxes[d->table.scanned[fine * d->scanned_count / count >> 16]];
    }
    tch_grid_plan(&d->space, sample, count, d->scanned_count);
}

/* If memory has run out, the handler just stays scanned. */
static void move_to_index(tch_dispatcher *d, uint32_t index) {
    const box *bounds = &d->table.boxes[index];
    place where = PLACE_NOWHERE;
    if (is_unbounded(bounds)) {
        if (!tch_placement_list_unbounded(d, index)) {
            return;
        }
        where = PLACE_EVERYWHERE;
    } else if (bounds->edge[0] < bounds->edge[2] && bounds->edge[1] < bounds->edge[3]) {
        if (!d->space.levels_used) {
            plan_grid(d);
        }
        if (!tch_grid_insert(&d->space, d->table.handlers, index, bounds)) {
            return;
        }
        where = PLACE_GRID;
    }
    placement_unscan(d, index);
    d->table.tags[index].place = where;
}

/* The sweep runs down the list, so an entry that fills a hole has been passed already. Its step
 * does not shrink during a pass, which therefore takes at most SWEEP_SHARE events. */
void tch_placement_sweep(tch_dispatcher *d) {
    uint64_t work = d->scanned_count + d->sorting_work;
    uint64_t payment = d->stats.targeted + SORTING_PAYS * d->sorting_work;
    d->sorting_work = 0;
    uint64_t most = LEAVER_DEBT + LONGEST_PAUSE * payment;
    uint64_t debt = d->sweep_debt < most ? d->sweep_debt : most;
    if (payment < LEAVER_DEBT && debt > payment) {
        d->sweep_debt = debt - payment;
        return;
    }
    d->sweep_debt = 0;
    uint32_t at = d->sweep_at, step = LEAST_SWEEP + (uint32_t)(work / SWEEP_SHARE);
    if (at == 0 || at > d->scanned_count) {
        at = d->scanned_count;
    } else if (step < d->sweep_step) {
        step = d->sweep_step;
    }
    d->sweep_step = step;
    d->sweep_at = at > step ? at - step : 0;
    while (at-- > d->sweep_at) {
        uint32_t index = d->table.scanned[at];
        if (d->table.tags[index].place == PLACE_SCANNED_FRESH) {
            d->table.tags[index].place = PLACE_SCANNED_STILL;
        } else {
            move_to_index(d, index);
        }
    }
}

tch_status tch_index_now(tch_dispatcher *dispatcher) {
    if (is_busy(dispatcher)) {
        return TCH_ERROR_BUSY;
    }
    for (uint32_t at = dispatcher->scanned_count; at-- > 0;) {
        move_to_index(dispatcher, dispatcher->table.scanned[at]);
        if (dispatcher->scanned_count > at) {
            return TCH_ERROR_NO_MEMORY;
        }
    }
    return TCH_OK;
}

void tch_placement_unindex(tch_dispatcher *d, uint32_t index) {
    if (d->table.tags[index].place == PLACE_GRID) {
        tch_grid_erase(&d->space, d->table.handlers, index, &d->table.boxes[index]);
    } else if (d->table.tags[index].place == PLACE_EVERYWHERE) {
        tch_order_list_erase(&d->unbounded.list, &d->space.pool, d->table.handlers, index);
        unbounded_changed(&d->unbounded, d->unbounded.count - 1);
    }
}

void tch_placement_pack(tch_dispatcher *d) {
    everywhere *unbounded = &d->unbounded;
    unbounded->walked = 0;
    if (unbounded->count > unbounded->packed_capacity) {
        bound_call *grown = tch_heap_grow(&d->memory, unbounded->calls, &unbounded->packed_capacity,
                                          unbounded->count, PACKED_BYTES);
        if (!grown) {
            return;
        }
        unbounded->calls = grown;
        unbounded->indices = (uint32_t *)(grown + unbounded->packed_capacity);
    }
    uint32_t count = 0;
    for (const leaf *from = unbounded->list.first; from; from = from->next) {
        for (uint32_t lane = 0; lane < from->count; lane++, count++) {
            const handler *packed = handler_at(d, from->handlers[lane]);
            unbounded->calls[count] =
                (bound_call){packed->callbacks->on[TCH_BEGAN], packed->delegate};
            unbounded->indices[count] = from->handlers[lane];
        }
    }
    unbounded->packed_count = count;
}

void tch_placement_free(tch_dispatcher *d) {
    tch_heap_free(&d->memory, d->unbounded.calls, d->unbounded.packed_capacity, PACKED_BYTES);
    tch_grid_free(&d->space);
}
