#include "space.h"

enum {
    MOST_CHAINED = 3,
    /* A look at one level of a grid costs as much as a scan of this many. */
    FEW_LOOSE = 32,
    MOST_IN_SMALL = 128,
    /* An item that moves again within this many frames is left loose. */
    RESTLESS_FRAMES = 3,
    /* One that has stayed still for this many goes back to the grid. */
    STILL_FRAMES = 8,
    /* One loose item in this many is looked at in a frame, which costs about what scanning does. */
    TIDY_SHARE = 128,
    LEAST_PACE = 4,
    LOOSE_BYTES = sizeof(box) + sizeof(uint32_t),
};

void tchi_store_init(item_store *store, lender *memory) {
    store->memory = memory;
    if (TCH_SMALL) {
        return;
    }
    store->leaves.memory = store->branches.memory = memory;
    store->leaves.shape = (pool_shape){sizeof(leaf) << PAGE_BITS, sizeof(leaf), PAGE_BITS};
    store->branches.shape =
        (pool_shape){sizeof(branch) << BRANCH_PAGE_BITS, sizeof(branch), BRANCH_PAGE_BITS};
}

void tchi_store_free(item_store *store) {
    tchi_pool_free(&store->pools[0]);
    tchi_pool_free(&store->pools[1]);
    tchi_pool_free(&store->leaves);
    tchi_pool_free(&store->branches);
}

INLINE uint16_t frames_since(const item_store *store, const item_tag *tag) {
    return (uint16_t)(store->frame - tag->moved_in);
}

/* ---- Loose items ---- */

static void join_ring(item_store *store, large_space *joining) {
    large_space *next = store->restless ? store->restless : joining;
    joining->previous = store->restless ? next->previous : joining;
    joining->next = next;
    joining->previous->next = next->previous = joining;
    store->restless = next;
}

static void leave_ring(item_store *store, large_space *leaving) {
    leaving->previous->next = leaving->next;
    leaving->next->previous = leaving->previous;
    if (store->restless == leaving) {
        store->restless = leaving->next == leaving ? NULL : leaving->next;
    }
}

static NOINLINE bool resize_loose(item_store *store, space *in, uint32_t least) {
    space resized = *in;
    resized.loose_capacity = (least + 3) / 4 * 4;
    resized.loose = tchi_allocate_zeroed(store->memory, resized.loose_capacity, LOOSE_BYTES);
    if (!resized.loose) {
        return false;
    }
    if (in->loose) {
        memcpy(resized.loose, in->loose, in->loose_count * sizeof(box));
        memcpy(loose_ids(&resized), loose_ids(in), in->loose_count * sizeof(uint32_t));
    }
    tchi_free(store->memory, in->loose, in->loose_capacity, LOOSE_BYTES);
    *in = resized;
    return true;
}

INLINE void set_loose(space *in, uint32_t at, uint32_t id, item_tag *tag, box bounds) {
    loose_ids(in)[at] = id;
    in->loose[at] = bounds;
    tag->head.link = at;
}

INLINE void copy_loose(const item_store *store, space *in, uint32_t to, uint32_t from) {
    uint32_t id = loose_ids(in)[from];
    set_loose(in, to, id, tag_at(store, id), in->loose[from]);
}

/* Moves an item back among those before it, which are in order. */
static NOINLINE void sink_loose(const item_store *store, space *in, uint32_t at) {
    item_parts sunk = parts_of(store, loose_ids(in)[at]);
    box bounds = in->loose[at];
    for (; at > 0 && key_is_less(sunk.own->key, item_at(store, loose_ids(in)[at - 1])->key); at--) {
        copy_loose(store, in, at, at - 1);
    }
    set_loose(in, at, sunk.id, sunk.tag, bounds);
}

static NOINLINE void close_hole_in_order(const item_store *store, space *in, uint32_t hole) {
    for (; hole + 1 < in->loose_count; hole++) {
        copy_loose(store, in, hole, hole + 1);
    }
}

void tchi_space_keep_in_order(const item_store *store, space *in) {
    for (uint32_t at = 1; at < in->loose_count; at++) {
        sink_loose(store, in, at);
    }
    in->is_in_order = true;
}

INLINE bool put_loose(item_store *store, space *in, item_parts put) {
    uint32_t at = in->loose_count;
    if (UNLIKELY(at == in->loose_capacity) && !resize_loose(store, in, at + at / 2 + 6)) {
        return false;
    }
    set_loose(in, at, put.id, put.tag, put.own->bounds);
    put.tag->place = ITEM_LOOSE;
    in->loose_count = at + 1;
    if (UNLIKELY(in->is_in_order)) {
        sink_loose(store, in, at);
        in->is_in_order = in->loose_count <= LANES;
    }
    if (in->large) {
        store->restless_count++;
        if (at == 0) {
            join_ring(store, in->large);
        }
    }
    return true;
}

INLINE void take_loose(item_store *store, space *from, item_parts taken) {
    uint32_t hole = taken.tag->head.link, last = from->loose_count - 1;
    taken.own->bounds = from->loose[hole];
    if (UNLIKELY(from->is_in_order)) {
        close_hole_in_order(store, from, hole);
    } else {
        copy_loose(store, from, hole, last);
    }
    from->loose[last] = (box){{0}};
    from->loose_count = last;
    if (from->large) {
        store->restless_count--;
        if (last == 0) {
            leave_ring(store, from->large);
        }
        if (UNLIKELY(from->loose_capacity / 8 > last + FEW_LOOSE)) {
            resize_loose(store, from, 2 * last + FEW_LOOSE);
        }
    }
}

static bool index_loose(item_store *store, space *in, uint32_t at) {
    item_parts moved = parts_of(store, loose_ids(in)[at]);
    moved.own->bounds = in->loose[at];
    if (!tchi_grid_insert(store, &in->large->index, moved.id)) {
        return false;
    }
    take_loose(store, in, moved);
    moved.tag->place = ITEM_GRIDDED;
    return true;
}

/* The hand runs down the array, so an item that fills a hole has been passed already. The pace
 * falls only slowly, so that the last of many are not left waiting. */
void tchi_store_tidy(item_store *store) {
    uint32_t pace = LEAST_PACE + store->restless_count / TIDY_SHARE;
    uint32_t slowed = store->pace - (store->pace + 2 * TIDY_SHARE - 1) / (2 * TIDY_SHARE);
    store->pace = pace > slowed ? pace : slowed;
    store->other_work = 0;
    uint32_t left = store->pace < store->restless_count ? store->pace : store->restless_count;
    for (; left > 0 && store->restless; left--) {
        large_space *large = store->restless;
        space *in = large->whole;
        if (large->hand == 0 || large->hand > in->loose_count) {
            large->hand = in->loose_count;
        }
        if (--large->hand == 0) {
            store->restless = large->next;
        }
        if (frames_since(store, tag_at(store, loose_ids(in)[large->hand])) >= STILL_FRAMES) {
            index_loose(store, in, large->hand);
        }
    }
}

/* ---- Coming and going ---- */

static void put_chained(item_store *store, space *in, uint32_t id) {
    uint32_t *link = &in->first_chained;
    while (TCH_SMALL && *link && key_is_less(item_at(store, id)->key, item_at(store, *link)->key)) {
        link = &tag_at(store, *link)->head.link;
    }
    tag_at(store, id)->head.link = *link;
    tag_at(store, id)->place = ITEM_CHAINED;
    *link = id;
}

static bool loosen_chain(item_store *store, space *in) {
    while (in->first_chained) {
        uint32_t next = tag_at(store, in->first_chained)->head.link;
        if (!put_loose(store, in, parts_of(store, in->first_chained))) {
            return false;
        }
        in->first_chained = next;
    }
    return true;
}

static bool make_large(item_store *store, space *in) {
    in->large = tchi_allocate_zeroed(store->memory, 1, sizeof *in->large);
    if (!in->large) {
        return false;
    }
    in->large->whole = in;
    in->large->index.usual_size = tchi_usual_size(in->loose, in->loose_count);
    store->restless_count += in->loose_count;
    if (in->loose_count > 0) {
        join_ring(store, in->large);
    }
    return true;
}

bool tchi_space_index_all(item_store *store, space *in) {
    if (TCH_SMALL) {
        return true;
    }
    if (!in->large && (in->count <= MOST_IN_SMALL || !make_large(store, in))) {
        return in->count <= MOST_IN_SMALL;
    }
    bool going = loosen_chain(store, in);
    while (going && in->loose_count > 0) {
        going = index_loose(store, in, in->loose_count - 1);
    }
    if (going) {
        tchi_free(store->memory, in->loose, in->loose_capacity, LOOSE_BYTES);
        in->loose = NULL;
        in->loose_capacity = 0;
    }
    return going;
}

/* A space is judged as its array grows, so one that stays at some size is not judged for ever. */
static NOINLINE void put_unindexed(item_store *store, space *in, uint32_t id) {
    bool chained = in->count <= MOST_CHAINED && !in->loose && !in->large;
    bool grows = in->loose_count == in->loose_capacity;
    if (chained || !loosen_chain(store, in) || !put_loose(store, in, parts_of(store, id))) {
        put_chained(store, in, id);
    } else if (!in->large &&
               (in->count > MOST_IN_SMALL ||
                (grows && in->count > FEW_LOOSE && tchi_suit_one_level(in->loose, in->count))) &&
               make_large(store, in)) {
        tchi_space_index_all(store, in);
    }
}

INLINE void put_item(item_store *store, space *in, item_parts put, bool restless) {
    item_tag *tag = put.tag;
    uint32_t id = put.id;
    if (UNLIKELY(box_is_empty(put.own->bounds))) {
        tag->place = ITEM_EMPTY;
        return;
    }
    in->count++;
    if (TCH_SMALL) {
        put_chained(store, in, id);
    } else if (in->large && !restless && LIKELY(tchi_grid_insert(store, &in->large->index, id))) {
        tag->place = ITEM_GRIDDED;
    } else if (in->count <= FEW_LOOSE && in->loose_count < in->loose_capacity &&
               !in->first_chained) {
        put_loose(store, in, put);
    } else {
        put_unindexed(store, in, id);
    }
}

INLINE void take_item(item_store *store, space *from, item_parts taken) {
    item_tag *tag = taken.tag;
    uint32_t id = taken.id;
    if (!TCH_SMALL && tag->place == ITEM_GRIDDED) {
        tchi_grid_erase(store, &from->large->index, id);
    } else if (is_loose(tag)) {
        take_loose(store, from, taken);
    } else if (tag->place == ITEM_CHAINED) {
        uint32_t *link = &from->first_chained;
        while (*link != id) {
            link = &tag_at(store, *link)->head.link;
        }
        *link = tag->head.link;
    }
    from->count -= tag->place != ITEM_EMPTY;
    tag->place = ITEM_OUTSIDE;
}

void tchi_space_insert(item_store *store, space *in, uint32_t id) {
    item_parts put = parts_of(store, id);
    put.tag->moved_in = (uint16_t)(store->frame - STILL_FRAMES);
    put_item(store, in, put, false);
    if (put.tag->place != ITEM_EMPTY) {
        store_count_work(store, 1);
    }
}

void tchi_space_remove(item_store *store, space *from, uint32_t id) {
    take_item(store, from, parts_of(store, id));
    if (!is_large(from)) {
        return;
    }
    if (UNLIKELY(from->count == 0)) {
        tchi_space_free(store, from);
    } else if (UNLIKELY(from->large->index.cell_mask / 16 > from->count)) {
        tchi_grid_shrink(store, &from->large->index, from->count);
    }
}

void tchi_space_move(item_store *store, space *in, uint32_t id, box bounds) {
    item_parts moved = parts_of(store, id);
    item_tag *tag = moved.tag;
    box *held = space_box(store, in, id);
    if (!TCH_SMALL && box_equals(held, &bounds)) {
        store_count_work(store, 1);
        return;
    }
    uint16_t rested = frames_since(store, tag);
    bool unindexed = tag->place == ITEM_LOOSE || tag->place == ITEM_CHAINED;
    if ((unindexed && !box_is_empty(bounds)) || tag->place == ITEM_OUTSIDE) {
        *held = bounds;
    } else {
        take_item(store, in, moved);
        moved.own->bounds = bounds;
        put_item(store, in, moved, rested <= RESTLESS_FRAMES);
    }
    tag->moved_in = (uint16_t)(store->frame + (rested == 0));
    if (rested == 0) {
        store_end_frame(store);
    }
}

bool tchi_space_nudge(item_store *store, uint32_t id, box *bounds) {
    const float slack = 0.25F;
    item_tag *tag = tag_at(store, id);
    box room = item_at(store, id)->bounds;
    if (box_equals(&room, bounds) || frames_since(store, tag) <= RESTLESS_FRAMES ||
        !box_has_area(*bounds)) {
        return false;
    }
    if (box_covers(room, *bounds) && box_covers(box_padded(*bounds, 3 * slack), room)) {
        store_count_work(store, 1);
        tag->moved_in = store->frame;
        return true;
    }
    *bounds = box_padded(*bounds, slack);
    return false;
}

void tchi_space_rekey(item_store *store, space *in, uint32_t id, order_key key) {
    item_parts changed = parts_of(store, id);
    bool ordered = changed.tag->place == (TCH_SMALL ? ITEM_CHAINED : ITEM_GRIDDED) ||
                   (is_loose(changed.tag) && in->is_in_order);
    if (ordered) {
        take_item(store, in, changed);
    }
    changed.own->key = key;
    if (ordered) {
        put_item(store, in, changed, false);
    }
}

void tchi_space_free(item_store *store, space *freed) {
    if (is_large(freed)) {
        tchi_grid_free(store, &freed->large->index);
        tchi_free(store->memory, freed->large, 1, sizeof *freed->large);
    }
    tchi_free(store->memory, freed->loose, freed->loose_capacity, LOOSE_BYTES);
    *freed = (space){0};
}

box tchi_space_survey(const item_store *store, const space *of, order_key *greatest) {
    box bounds = box_of_nothing();
    *greatest = (order_key){0, 0};
    for (uint32_t at = 0, chained = of->first_chained; at < of->count; at++) {
        uint32_t id = at < of->loose_count ? loose_ids(of)[at] : chained;
        chained = id == chained ? tag_at(store, id)->head.link : chained;
        order_key key = item_at(store, id)->key;
        *greatest = key_is_less(*greatest, key) ? key : *greatest;
        bounds = box_around(bounds, *space_box(store, of, id));
    }
    return bounds;
}
