/* A space: a set of items that can be searched by point. A store may have any number.
 *
 * The smallest keep their items in a chain, which takes no memory. Small ones keep them loose, in
 * an array that is scanned. Large ones put each item in a grid as it comes, and leave loose only
 * those that keep moving; at the end of each frame, some that have stopped go back. When memory
 * runs out an item falls back to the array and then to the chain, so no change can fail.
 * The small build has only chains, which it keeps in order from the greatest key.
 *
 * No space of a store may change while one is being searched, but to take in an empty item. */
#ifndef TCHI_SPACE_H
#define TCHI_SPACE_H

#include "grid.h"

typedef struct large_space {
    grid index;
    struct space *whole;
    struct large_space *previous, *next; /* in the store's ring, while it has loose items */
    uint32_t hand;                       /* the loose items below this are yet to be looked at */
} large_space;

/* Zero is empty. It must not move. */
typedef struct space {
    large_space *large;
    box *loose; /* spare ones are empty; the items' ids follow */
    uint32_t loose_count, loose_capacity;
    uint32_t first_chained;
    uint32_t count;   /* of items that are not empty */
    bool is_in_order; /* the loose items are, with the front one last */
} space;

INLINE bool is_large(const space *of) {
    return !TCH_SMALL && of->large;
}

INLINE bool is_loose(const item_tag *tag) {
    return !TCH_SMALL && tag->place == ITEM_LOOSE;
}

void tchi_store_init(item_store *store, lender *memory);

/* Its spaces are freed first. The two pools of items are freed too. */
void tchi_store_free(item_store *store);

/* Puts some loose items that have stopped moving back in their grids. */
void tchi_store_tidy(item_store *store);

INLINE void store_end_frame(item_store *store) {
    store->frame++;
    if (!TCH_SMALL && UNLIKELY(store->restless)) {
        tchi_store_tidy(store);
    }
}

/* Counts calls that move nothing, since they too show that time passes. */
INLINE void store_count_work(item_store *store, uint32_t calls) {
    enum { LEAST_FRAME = 1024 };
    if (!TCH_SMALL && UNLIKELY(store->restless) &&
        (store->other_work += calls) > store->restless_count + LEAST_FRAME) {
        store_end_frame(store);
    }
}

/* The item is outside, and has its box and key. */
void tchi_space_insert(item_store *store, space *in, uint32_t id);

/* The item keeps its box and key. */
void tchi_space_remove(item_store *store, space *from, uint32_t id);

/* For an item of this space, or one that is outside. */
void tchi_space_move(item_store *store, space *in, uint32_t id, box bounds);
void tchi_space_rekey(item_store *store, space *in, uint32_t id, order_key key);

/* Comes before the move of a gridded item whose box may be too large. Returns true if the box that
 * it has will do. Otherwise it may add room to *bounds for the next few steps. */
bool tchi_space_nudge(item_store *store, uint32_t id, box *bounds);

/* Sorts up to LANES loose items, which stay in order until there are more. A search may ask. */
void tchi_space_keep_in_order(const item_store *store, space *in);

/* Puts all of a large space's items in its grid. False if memory ran out. */
bool tchi_space_index_all(item_store *store, space *in);

/* The space is empty, or its store goes too. */
void tchi_space_free(item_store *store, space *freed);

/* For a space that is not large: the bounds of its items, and their greatest key. */
box tchi_space_survey(const item_store *store, const space *of, order_key *greatest);

INLINE uint32_t *loose_ids(const space *of) {
    return (uint32_t *)(void *)(of->loose + of->loose_capacity);
}

/* For an item of this space, or one that is outside. */
INLINE box *space_box(const item_store *store, const space *in, uint32_t id) {
    const item_tag *tag = tag_at(store, id);
    return is_loose(tag) ? &in->loose[tag->head.link] : &item_at(store, id)->bounds;
}

/* The fast way to move many loose items, once tchi_space_move has had the first. The box is not
 * empty. */
INLINE void space_slide(box *loose, item_tag *tag, box bounds, uint16_t frame) {
    box *held = &loose[tag->head.link];
    if (LIKELY(!box_equals(held, &bounds))) {
        *held = bounds;
        tag->moved_in = frame;
    }
}

#endif
