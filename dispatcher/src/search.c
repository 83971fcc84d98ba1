#include "search.h"

#include "index_heap.h"

/* What ordering the scanned hits costs, in boxes scanned. */
enum { HIT_WORK = 4, HEAP_TAKE_WORK = 80 };

uint32_t tch_scan(const tch_dispatcher *d, tch_point point) {
    const uint32_t *next = d->table.scanned, *end = next + d->scanned_count;
    const box *boxes = d->table.boxes;
    uint32_t *hit = d->table.hits;
    for (; end - next >= 4; next += 4) {
        uint32_t first = next[0], second = next[1], third = next[2], fourth = next[3];
        bool holds[4] = {box_holds(&boxes[first], point), box_holds(&boxes[second], point),
                         box_holds(&boxes[third], point), box_holds(&boxes[fourth], point)};
        *hit = first;
        hit += holds[0];
        *hit = second;
        hit += holds[1];
        *hit = third;
        hit += holds[2];
        *hit = fourth;
        hit += holds[3];
    }
    for (; next < end; next++) {
        *hit = *next;
        hit += box_holds(&boxes[*next], point);
    }
    return (uint32_t)(hit - d->table.hits);
}

INLINE order_key head_key(const tch_dispatcher *d, const cursor *at) {
    return key_of(handler_at(d, at->in->handlers[lowest_bit(at->lanes)]));
}

/* Most offers end at their first handler, so at first only the least hit is found, and put last. */
static void put_least_hit_last(tch_dispatcher *d, uint32_t count) {
    uint32_t *hits = d->table.hits, least = 0;
    order_key least_key = key_of(handler_at(d, hits[0]));
    for (uint32_t other = 1; other < count; other++) {
        order_key key = key_of(handler_at(d, hits[other]));
        if (key_before(key, least_key)) {
            least = other;
            least_key = key;
        }
    }
    uint32_t index = hits[least];
    hits[least] = hits[count - 1];
    hits[count - 1] = index;
    d->sorting_work += (uint64_t)HIT_WORK * count;
}

void tch_search_merge(tch_dispatcher *d, search *found, tch_point point, uint32_t hit_count,
                      bool with_unbounded) {
    /* One step at a time for all levels, so that their cache misses overlap. */
    cursor *sources = found->sources;
    uint32_t lists = 0, count = 0;
    for (uint64_t levels = d->space.levels_used; levels; levels &= levels - 1) {
        cursor at;
        cursor_at_cell(&at, &d->space, lowest_bit(levels), point);
        prefetch(at.in);
        sources[lists] = at;
        lists += at.in != NULL;
    }
    if (with_unbounded && d->unbounded.list.first) {
        sources[lists++] = (cursor){.in = d->unbounded.list.first};
    }
    for (uint32_t list = 0; list < lists; list++) {
        cursor_enter(&sources[list], sources[list].in);
    }
    for (uint32_t list = 0; list < lists; list++) {
        cursor at = sources[list];
        if (cursor_seek(&at)) {
            found->heads[count] = head_key(d, &at);
            sources[count++] = at;
        }
    }
    found->point = point;
    found->source_count = found->taken = count;
    found->hit_count = hit_count;
    found->hits_are_heap = false;
    found->least_hit_is_last = true;
    if (hit_count > 1) {
        put_least_hit_last(d, hit_count);
    }
}

/* The least scanned hit, if it goes before `rival`; otherwise NO_HANDLER. */
static uint32_t take_hit(tch_dispatcher *d, search *found, order_key rival) {
    uint32_t *hits = d->table.hits;
    if (found->least_hit_is_last) {
        uint32_t least = hits[found->hit_count - 1];
        if (!key_before(key_of(handler_at(d, least)), rival)) {
            return NO_HANDLER;
        }
        found->least_hit_is_last = false;
        found->hit_count--;
        return least;
    }
    if (!found->hits_are_heap) {
        index_heap_make(d, goes_before, hits, found->hit_count);
        found->hits_are_heap = true;
    }
    if (!key_before(key_of(handler_at(d, hits[0])), rival)) {
        return NO_HANDLER;
    }
    d->sorting_work += HEAP_TAKE_WORK;
    return index_heap_take(d, goes_before, hits, &found->hit_count);
}

uint32_t tch_search_next(tch_dispatcher *d, search *found) {
    for (;;) {
        uint32_t taken = found->taken;
        if (taken < found->source_count) {
            if (cursor_seek(&found->sources[taken])) {
                found->heads[taken] = head_key(d, &found->sources[taken]);
            } else {
                found->source_count--;
                found->sources[taken] = found->sources[found->source_count];
                found->heads[taken] = found->heads[found->source_count];
            }
        }
        order_key least = key_of(handler_at(d, NO_HANDLER));
        taken = found->taken = found->source_count;
        for (uint32_t source = 0; source < found->source_count; source++) {
            bool before = key_before(found->heads[source], least);
            taken = before ? source : taken;
            least.tie = before ? found->heads[source].tie : least.tie;
            least.priority = before ? found->heads[source].priority : least.priority;
        }
        uint32_t index = found->hit_count > 0 ? take_hit(d, found, least) : NO_HANDLER;
        if (index != NO_HANDLER || found->source_count == 0) {
            return index;
        }
        found->taken = taken;
        index = cursor_take(&found->sources[taken]);
        if (LIKELY(box_holds(&d->table.boxes[index], found->point))) {
            return index;
        }
    }
}
