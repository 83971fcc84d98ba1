#include "search.h"

#include "index_heap.h"

INLINE void add_source(const tch_dispatcher *d, search *found, cursor at) {
    uint32_t head = cursor_next(&at, d, found->point);
    found->sources[found->source_count] = (struct source){key_of(handler_at(d, head)), head, at};
    found->source_count += head != NO_HANDLER;
}

static uint32_t scan(const tch_dispatcher *d, tch_point point) {
    const uint32_t *scanned = d->table.scanned;
    const box *boxes = d->table.boxes;
    uint32_t *hits = d->table.hits;
    size_t count = 0;
    for (size_t at = 0, end = d->scanned_count; at < end; at++) {
        uint32_t index = scanned[at];
        hits[count] = index;
        count += box_holds(&boxes[index], point);
    }
    return (uint32_t)count;
}

void tch_search_begin(tch_dispatcher *d, search *found, tch_point point, bool with_unbounded) {
    found->point = point;
    found->source_count = 0;
    found->first_is_taken = false;
    cursor at;
    for (uint64_t levels = d->space.levels_used; levels; levels &= levels - 1) {
        if (cursor_open_cell(&at, &d->space, lowest_bit(levels), point)) {
            add_source(d, found, at);
        }
    }
    if (with_unbounded && cursor_open(&at, &d->unbounded.list, 0, 0)) {
        add_source(d, found, at);
    }
    found->hit_count = scan(d, point);
    index_heap_make(d, goes_before, d->table.hits, found->hit_count);
}

uint32_t tch_search_next(tch_dispatcher *d, search *found) {
    struct source *sources = found->sources;
    if (found->first_is_taken) {
        sources[0].head = cursor_next(&sources[0].rest, d, found->point);
        sources[0].key = key_of(handler_at(d, sources[0].head));
        if (sources[0].head == NO_HANDLER) {
            sources[0] = sources[--found->source_count];
        }
    }
    uint32_t first = 0;
    for (uint32_t other = 1; other < found->source_count; other++) {
        first = key_before(sources[other].key, sources[first].key) ? other : first;
    }
    if (found->source_count > 1) {
        struct source swapped = sources[first];
        sources[first] = sources[0];
        sources[0] = swapped;
    }
    uint32_t indexed = found->source_count > 0 ? sources[0].head : NO_HANDLER;
    if (found->hit_count > 0 && goes_before(d, d->table.hits[0], indexed)) {
        found->first_is_taken = false;
        return index_heap_take(d, goes_before, d->table.hits, &found->hit_count);
    }
    found->first_is_taken = indexed != NO_HANDLER;
    return indexed;
}
