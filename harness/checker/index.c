#include "checker/index.h"

#include "support/rng.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_ENTRIES = 32 }; /* so few share one heap, and need no grid */

static bool goes_before(const index_entry *a, const index_entry *b) {
    if (a->rank != b->rank) {
        return a->rank < b->rank;
    }
    return a->on_node != b->on_node ? a->on_node : a->stamp < b->stamp;
}

/* The frontier only borrows entries, which go on recording their place at home. */
static void put(heap *h, size_t position, index_entry *e) {
    h->entries.items[position] = e;
    if (e->home == h) {
        e->position = position;
    }
}

/* Fills the hole at `position` with `e`, and restores the heap's order. */
static void settle(heap *h, size_t position, index_entry *e) {
    index_entry **items = h->entries.items;
    while (position > 0 && goes_before(e, items[(position - 1) / 2])) {
        put(h, position, items[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    for (size_t child; (child = 2 * position + 1) < h->entries.count; position = child) {
        child += child + 1 < h->entries.count && goes_before(items[child + 1], items[child]);
        if (!goes_before(items[child], e)) {
            break;
        }
        put(h, position, items[child]);
    }
    put(h, position, e);
}

static void push(heap *h, index_entry *e) {
    *ARRAY_PUSH(h->entries) = e;
    settle(h, h->entries.count - 1, e);
}

static void erase(heap *h, size_t position) {
    index_entry *last = h->entries.items[--h->entries.count];
    if (position < h->entries.count) {
        settle(h, position, last);
    }
}

void entry_heap_insert(heap *h, index_entry *e) {
    e->home = h;
    push(h, e);
}

void entry_heap_remove(index_entry *e) {
    erase(e->home, e->position);
}

static uint64_t mix(uint64_t hash, double value) {
    uint64_t bits;
    value += 0.0; /* -0 is the cell of 0 */
    memcpy(&bits, &value, sizeof bits);
    return rng_next(&(rng){hash ^ bits});
}

static heap *cell_at(const point_index *index, uint32_t space, size_t grid_number, double column,
                     double row) {
    uint64_t layer = (uint64_t)space << 20 ^ grid_number;
    return &index->cells[mix(mix(layer, column), row) & (index->cell_count - 1)];
}

/* For cells whose size is the next power of four. */
static double scale_for(double extent) {
    int exponent = ilogb(extent) + 1;
    return ldexp(1, -(exponent + (exponent & 1)));
}

static size_t grid_for(point_index *index, double width, double height) {
    grid wanted = {scale_for(width), scale_for(height)};
    for (size_t i = 0; i < index->grids.count; i++) {
        grid used = index->grids.items[i];
        if (used.x_scale == wanted.x_scale && used.y_scale == wanted.y_scale) {
            return i;
        }
    }
    *ARRAY_PUSH(index->grids) = wanted;
    return index->grids.count - 1;
}

static heap *home_for(point_index *index, const index_entry *e) {
    float right = e->bounds.x + e->bounds.w;
    float bottom = e->bounds.y + e->bounds.h;
    if (e->bounded && (right <= e->bounds.x || bottom <= e->bounds.y)) {
        return &index->nowhere;
    }
    if (!e->bounded || isinf(right) || isinf(bottom)) {
        return &index->everywhere;
    }
    if (index->cell_count == 1) {
        return index->cells;
    }
    size_t number = grid_for(index, (double)right - e->bounds.x, (double)bottom - e->bounds.y);
    grid g = index->grids.items[number];
    return cell_at(index, e->space, number, floor(e->bounds.x * g.x_scale),
                   floor(e->bounds.y * g.y_scale));
}

static bool is_cell(const point_index *index, const heap *h) {
    return h != &index->everywhere && h != &index->nowhere;
}

static void grow(point_index *index) {
    heap *old = index->cells;
    size_t old_count = old ? index->cell_count : 0;
    index->cell_count = old_count == 0 ? 1 : 4 * (old_count == 1 ? FEW_ENTRIES : old_count);
    index->cells = memory_zeroed(index->cell_count, sizeof(heap));
    for (size_t i = 0; i < old_count; i++) {
        for (size_t j = 0; j < old[i].entries.count; j++) {
            index_entry *e = old[i].entries.items[j];
            entry_heap_insert(home_for(index, e), e);
        }
        free(old[i].entries.items);
    }
    free(old);
}

void index_insert(point_index *index, index_entry *e) {
    if (!index->cells || index->entries_in_cells > index->cell_count + FEW_ENTRIES) {
        grow(index);
    }
    entry_heap_insert(home_for(index, e), e);
    index->entries_in_cells += is_cell(index, e->home);
}

void index_remove(point_index *index, index_entry *e) {
    index->entries_in_cells -= is_cell(index, e->home);
    entry_heap_remove(e);
}

void index_free(point_index *index) {
    for (size_t i = 0; i < index->cell_count; i++) {
        free(index->cells[i].entries.items);
    }
    free(index->cells);
    free(index->everywhere.entries.items);
    free(index->nowhere.entries.items);
    free(index->frontier.entries.items);
    free(index->grids.items);
    free(index->points.items);
    free(index->located.items);
}

/* Brings to the frontier the topmost entries at or below `position` that hold the point. */
static void explore(point_index *index, const heap *h, size_t position) {
    if (position >= h->entries.count) {
        return;
    }
    index_entry *e = h->entries.items[position];
    if (entry_holds(e, index->points.items[e->space])) {
        push(&index->frontier, e);
    } else {
        explore(index, h, 2 * position + 1);
        explore(index, h, 2 * position + 2);
    }
}

/* A heap without a hit may be explored again. Leaving it unwritten spares a forked process a page.
 */
static void explore_once(point_index *index, heap *h) {
    size_t found = index->frontier.entries.count;
    if (h->last_search != index->searches) {
        explore(index, h, 0);
    }
    if (index->frontier.entries.count > found) {
        h->last_search = index->searches;
    }
}

void index_locate(point_index *index, uint32_t space, tch_point point) {
    while (index->points.count <= space) {
        *ARRAY_PUSH(index->points) = (tch_point){NAN, NAN};
    }
    index->points.items[space] = point;
    *ARRAY_PUSH(index->located) = space;
}

static void explore_space(point_index *index, uint32_t space) {
    tch_point point = index->points.items[space];
    for (size_t i = 0; i < index->grids.count; i++) {
        double column = floor(point.x * index->grids.items[i].x_scale);
        double row = floor(point.y * index->grids.items[i].y_scale);
        explore_once(index, cell_at(index, space, i, column, row));
        explore_once(index, cell_at(index, space, i, column - 1, row));
        explore_once(index, cell_at(index, space, i, column, row - 1));
        explore_once(index, cell_at(index, space, i, column - 1, row - 1));
    }
}

void index_search(point_index *index, tch_point point) {
    index_locate(index, 0, point);
    index->searches++;
    index->frontier.entries.count = 0;
    explore_once(index, &index->everywhere);
    if (index->cell_count == 1) {
        explore_once(index, index->cells);
    }
    while (index->located.count) {
        explore_space(index, index->located.items[--index->located.count]);
    }
}

index_entry *index_peek(const point_index *index) {
    return index->frontier.entries.count ? index->frontier.entries.items[0] : NULL;
}

index_entry *index_take(point_index *index) {
    index_entry *first = index_peek(index);
    if (first) {
        erase(&index->frontier, 0);
        explore(index, first->home, 2 * first->position + 1);
        explore(index, first->home, 2 * first->position + 2);
    }
    return first;
}
