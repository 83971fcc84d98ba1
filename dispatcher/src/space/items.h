/* What spaces hold, and the store that all the spaces of one owner share.
 *
 * An item is a box with a key. Items come from two pools that the owner fills, whose pages start
 * with an item_page; an item's id is its index, plus SECOND_POOL in the second. */
#ifndef TCHI_ITEMS_H
#define TCHI_ITEMS_H

#include "../base/geometry.h"
#include "../base/pool.h"

enum { NO_ITEM = 0, SECOND_POOL = 1 << 30 };

/* The greater is in front. Items may share a key only if it has KEY_SHARED. */
typedef struct order_key {
    uint64_t major, minor;
} order_key;

enum { KEY_SHARED = 1 }; /* in `minor` */

/* Keys are large, so passing two costs more than comparing them. */
ALWAYS_INLINE bool key_is_less(order_key a, order_key b) {
#if HAS_VECTORS && defined(__SIZEOF_INT128__)
    return ((__uint128_t)a.major << 64 | a.minor) < ((__uint128_t)b.major << 64 | b.minor);
#else
    return (a.major < b.major) | ((a.major == b.major) & (a.minor < b.minor));
#endif
}

ALWAYS_INLINE bool keys_are_equal(order_key a, order_key b) {
    return (a.major == b.major) & (a.minor == b.minor);
}

/* Keeps the greater key, without a branch. True if that is the new one. */
ALWAYS_INLINE bool raise_key(order_key *greatest, order_key key) {
    bool is_greater = key_is_less(*greatest, key);
    greatest->major = is_greater ? key.major : greatest->major;
    greatest->minor = is_greater ? key.minor : greatest->minor;
    return is_greater;
}

typedef enum item_place {
    ITEM_OUTSIDE, /* in no space */
    ITEM_EMPTY,   /* in one, but it holds no point */
    ITEM_CHAINED, /* in the space's chain, by its link */
    ITEM_GRIDDED,
    ITEM_LOOSE, /* in the space's array, at its link; its box is there too */
} item_place;

/* Apart from the item, so that moving many touches little memory. */
typedef struct item_tag {
    record_head head;
    uint32_t home; /* the owner's name for its space */
    /* Not bytes, since a store to one of those makes a compiler reload all that it knew. */
    unsigned moved_in : 16; /* a frame of the store */
    unsigned place : 8;
    unsigned level : 8; /* of the grid, while there */
} item_tag;

typedef struct item {
    box bounds;
    order_key key;
} item;

typedef struct item_page {
    item_tag tags[PAGE_RECORDS];
    item items[PAGE_RECORDS];
} item_page;

typedef struct item_store {
    pool pools[2];
    pool leaves, branches;
    lender *memory;
    /* The store has no clock. For it a frame ends when an item moves a second time, when a touch
     * begins, or after much other work. */
    uint16_t frame;
    uint32_t other_work;
    uint32_t restless_count;      /* loose items of large spaces */
    uint32_t pace;                /* how many of them are looked at in each frame */
    struct large_space *restless; /* a ring of those spaces */
} item_store;

INLINE item_page *item_page_of(const item_store *store, uint32_t id) {
    return pool_page(&store->pools[id / SECOND_POOL], id % SECOND_POOL);
}

INLINE item_tag *tag_at(const item_store *store, uint32_t id) {
    return &item_page_of(store, id)->tags[place_in_page(id)];
}

INLINE item *item_at(const item_store *store, uint32_t id) {
    return &item_page_of(store, id)->items[place_in_page(id)];
}

/* For code that stores as it goes, after which a compiler would look them up again. */
typedef struct item_parts {
    uint32_t id;
    item_tag *tag;
    item *own;
} item_parts;

INLINE item_parts parts_of(const item_store *store, uint32_t id) {
    return (item_parts){id, tag_at(store, id), item_at(store, id)};
}

#endif
