#include "order_list.h"

enum {
    FANOUT = 13,
    /* A split leaves at least six children a side, so no run of inserts builds a taller tree. */
    MAX_HEIGHT = 28,
    /* Leaves this small together are merged; the slack keeps the next insert from undoing it. */
    MERGE_LIMIT = 12,
    NODE_BYTES = 4 * CACHE_LINE,
    MAX_SLAB_NODES = 64,
    PREFETCHED_LEAVES = 64,
};

/* Key i is the least that child i + 1 may hold. Spare keys are the greatest possible. */
typedef struct branch {
    int32_t priorities[FANOUT - 1];
    uint64_t ties[FANOUT - 1];
    void *children[FANOUT];
    uint16_t count;
    uint16_t height; /* 1: the children are leaves */
} branch;

typedef union tree_node {
    leaf as_leaf;
    branch as_branch;
    union tree_node *next_spare;
    char bytes[NODE_BYTES];
} tree_node;

typedef struct slab {
    struct slab *next;
    size_t nodes;
} slab;

typedef struct path {
    uint32_t depth;
    struct {
        branch *through;
        uint32_t child;
    } step[MAX_HEIGHT];
} path;

static const order_key greatest_key = {UINT64_MAX, INT32_MAX};
static const small_box empty_box = {{INT8_MAX, INT8_MAX, INT8_MIN, INT8_MIN}};

static size_t slab_bytes(size_t nodes) {
    return sizeof(slab) + LINE_PAIR + nodes * sizeof(tree_node);
}

static void give_back(node_pool *pool, void *node) {
    ((tree_node *)node)->next_spare = pool->spare;
    pool->spare = node;
    pool->spare_count++;
}

static void *take(node_pool *pool) {
    tree_node *node = pool->spare;
    pool->spare = node->next_spare;
    pool->spare_count--;
    return node;
}

static bool reserve(node_pool *pool, uint32_t needed) {
    while (pool->spare_count < needed) {
        size_t nodes = pool->slabs ? 2 * pool->slabs->nodes : 2;
        nodes = nodes < MAX_SLAB_NODES ? nodes : MAX_SLAB_NODES;
        slab *added = tch_heap_allocate(pool->memory, slab_bytes(nodes), 1);
        if (!added) {
            return false;
        }
        *added = (slab){pool->slabs, nodes};
        pool->slabs = added;
        tree_node *first = align_up(added + 1, LINE_PAIR);
        while (nodes-- > 0) {
            give_back(pool, first + nodes);
        }
    }
    return true;
}

void tch_node_pool_free(node_pool *pool) {
    while (pool->slabs) {
        slab *freed = pool->slabs;
        pool->slabs = freed->next;
        tch_heap_free(pool->memory, freed, slab_bytes(freed->nodes), 1);
    }
}

/* ---- Leaves ---- */

INLINE void set_lane(leaf *in, uint32_t lane, uint32_t index, int32_t priority, small_box bounds) {
    in->handlers[lane] = index;
    in->priorities[lane] = priority;
    for (int edge = 0; edge < 4; edge++) {
        in->boxes.edge[edge][lane] = bounds.edge[edge];
    }
}

/* The stray lanes that this reads lie within the slab, and the caller overwrites their copies.
 * Arrays go in an order in which no load overlaps an earlier store, which would stall it. */
INLINE void shift_lanes(leaf *in, uint32_t first, int side) {
    if (side < 0) {
        take_neighbours(in->priorities, sizeof in->priorities[0], first, side);
        take_neighbours(in->handlers, sizeof in->handlers[0], first, side);
    }
    for (int turn = 0; turn < 4; turn++) {
        take_neighbours(in->boxes.edge[side < 0 ? 3 - turn : turn], 1, first, side);
    }
    if (side > 0) {
        take_neighbours(in->handlers, sizeof in->handlers[0], first, side);
        take_neighbours(in->priorities, sizeof in->priorities[0], first, side);
    }
}

INLINE void clear_lane(leaf *in, uint32_t lane) {
    set_lane(in, lane, NO_HANDLER, greatest_key.priority, empty_box);
}

static leaf *new_leaf(node_pool *pool) {
    leaf *made = take(pool);
    made->next = made->previous = NULL;
    made->count = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        clear_lane(made, lane);
    }
    return made;
}

/* Appends the lanes of `source` from `first` on to `target`. */
static void move_lanes(leaf *target, leaf *source, uint32_t first) {
    for (uint32_t lane = first; lane < source->count; lane++) {
        small_box bounds;
        for (int edge = 0; edge < 4; edge++) {
            bounds.edge[edge] = source->boxes.edge[edge][lane];
        }
        set_lane(target, target->count++, source->handlers[lane], source->priorities[lane], bounds);
        clear_lane(source, lane);
    }
    source->count = first;
}

/* ---- Branches ---- */

INLINE order_key key_at(const branch *in, uint32_t at) {
    return (order_key){in->ties[at], in->priorities[at]};
}

INLINE void set_key(branch *in, uint32_t at, order_key key) {
    in->ties[at] = key.tie;
    in->priorities[at] = key.priority;
}

static branch *new_branch(node_pool *pool, uint32_t height, void *first_child) {
    branch *made = take(pool);
    *made = (branch){.children = {first_child}, .count = 1, .height = (uint16_t)height};
    for (uint32_t at = 0; at < FANOUT - 1; at++) {
        set_key(made, at, greatest_key);
    }
    return made;
}

static void insert_child(branch *in, uint32_t at, order_key least, void *child) {
    for (uint32_t moved = in->count++; moved > at; moved--) {
        in->children[moved] = in->children[moved - 1];
        set_key(in, moved - 1, key_at(in, moved - 2));
    }
    in->children[at] = child;
    set_key(in, at - 1, least);
}

static void erase_child(branch *in, uint32_t at) {
    for (in->count--; at < in->count; at++) {
        in->children[at] = in->children[at + 1];
        if (at > 0) {
            set_key(in, at - 1, key_at(in, at));
        }
    }
    set_key(in, in->count - 1U, greatest_key);
}

INLINE void prefetch_node(const void *node) {
    for (size_t offset = 0; offset < NODE_BYTES; offset += CACHE_LINE) {
        prefetch((const char *)node + offset);
    }
}

INLINE leaf *descend(const order_list *list, order_key key, path *taken) {
    taken->depth = 0;
    if (LIKELY(!list->root)) {
        prefetch_node(list->first);
        return list->first;
    }
    void *node = list->root;
    for (uint32_t height = list->root->height; height > 0; height--) {
        branch *through = node;
        uint32_t child = count_below(through->priorities, FANOUT - 1, key.priority);
        while (UNLIKELY(child < FANOUT - 1 && !key_before(key, key_at(through, child)))) {
            child++;
        }
        taken->step[taken->depth].through = through;
        taken->step[taken->depth++].child = child;
        node = through->children[child];
        prefetch_node(node);
    }
    return node;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the tree is tall */
static uint32_t prefetch_leaves(const branch *under, uint32_t wanted) {
    for (uint32_t at = 0; at < under->count && wanted > 0; at++) {
        if (under->height > 1) {
            wanted = prefetch_leaves(under->children[at], wanted);
        } else {
            const leaf *soon = under->children[at];
            prefetch(&soon->boxes);
            prefetch(&soon->next);
            wanted--;
        }
    }
    return wanted;
}

void tch_order_list_prefetch(const order_list *list) {
    prefetch_leaves(list->root, PREFETCHED_LEAVES);
}

/* Hangs `added` to the right of the leaf that `taken` leads to, splitting full branches. */
static void hang_leaf(order_list *list, node_pool *pool, path *taken, order_key least,
                      void *added) {
    enum { KEPT = (FANOUT + 1) / 2 };
    while (taken->depth > 0) {
        branch *parent = taken->step[--taken->depth].through;
        uint32_t at = taken->step[taken->depth].child + 1;
        if (parent->count < FANOUT) {
            insert_child(parent, at, least, added);
            return;
        }
        branch *right = new_branch(pool, parent->height, parent->children[KEPT]);
        order_key right_least = key_at(parent, KEPT - 1);
        for (uint32_t moved = KEPT + 1; moved < FANOUT; moved++) {
            insert_child(right, right->count, key_at(parent, moved - 1), parent->children[moved]);
        }
        while (parent->count > KEPT) {
            erase_child(parent, parent->count - 1U);
        }
        insert_child(at > KEPT ? right : parent, at > KEPT ? at - KEPT : at, least, added);
        least = right_least;
        added = right;
    }
    list->root = list->root ? new_branch(pool, list->root->height + 1U, list->root)
                            : new_branch(pool, 1, list->first);
    insert_child(list->root, 1, least, added);
}

/* Returns the half where `key` belongs, or NULL if memory ran out. */
static NOINLINE leaf *split_leaf(order_list *list, node_pool *pool, const handler *handlers,
                                 path *taken, leaf *full, order_key key) {
    if (!reserve(pool, taken->depth + 2)) {
        return NULL;
    }
    leaf *right = new_leaf(pool);
    move_lanes(right, full, LANES / 2);
    right->previous = full;
    right->next = full->next;
    if (full->next) {
        full->next->previous = right;
    }
    full->next = right;
    order_key least = key_of(&handlers[right->handlers[0]]);
    hang_leaf(list, pool, taken, least, right);
    return key_before(key, least) ? full : right;
}

bool tch_order_list_insert(order_list *list, node_pool *pool, const handler *handlers,
                           uint32_t index, small_box bounds) {
    if (UNLIKELY(!list->first)) {
        if (!reserve(pool, 1)) {
            return false;
        }
        list->first = new_leaf(pool);
    }
    order_key key = key_of(&handlers[index]);
    path taken;
    leaf *in = descend(list, key, &taken);
    if (UNLIKELY(in->count == LANES)) {
        in = split_leaf(list, pool, handlers, &taken, in, key);
        if (!in) {
            return false;
        }
    }
    uint32_t lane = count_below(in->priorities, LANES, key.priority);
    while (UNLIKELY(in->priorities[lane] == key.priority) &&
           handlers[in->handlers[lane]].tie < key.tie) {
        lane++;
    }
    shift_lanes(in, lane, -1);
    set_lane(in, lane, index, key.priority, bounds);
    in->count++;
    return true;
}

/* Frees the empty leaf that `taken` leads to, and the branches that this leaves useless. */
static void drop_leaf(order_list *list, node_pool *pool, path *taken, leaf *empty) {
    *(empty->previous ? &empty->previous->next : &list->first) = empty->next;
    if (empty->next) {
        empty->next->previous = empty->previous;
    }
    give_back(pool, empty);
    while (taken->depth > 0) {
        branch *parent = taken->step[--taken->depth].through;
        if (parent->count > 1) {
            erase_child(parent, taken->step[taken->depth].child);
            break;
        }
        give_back(pool, parent);
    }
    while (list->root && list->root->count == 1) {
        branch *lone = list->root;
        list->root = lone->height > 1 ? lone->children[0] : NULL;
        give_back(pool, lone);
    }
}

static NOINLINE void shrink(order_list *list, node_pool *pool, path *taken, leaf *small) {
    if (small->count > 0) {
        uint32_t *child = &taken->step[taken->depth - 1].child;
        if (*child + 1 < taken->step[taken->depth - 1].through->count &&
            small->count + small->next->count <= MERGE_LIMIT) {
            small = small->next;
            ++*child;
        } else if (*child == 0 || small->previous->count + small->count > MERGE_LIMIT) {
            return;
        }
        move_lanes(small->previous, small, 0);
    }
    drop_leaf(list, pool, taken, small);
}

/* Turns the path to the previous leaf, which must exist, and returns that leaf. */
static NOINLINE leaf *step_back(path *taken) {
    uint32_t turn = taken->depth;
    while (turn > 1 && taken->step[turn - 1].child == 0) {
        turn--;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.*): a leaf that has a previous one lies below a branch. */
    void *node = taken->step[turn - 1].through->children[--taken->step[turn - 1].child];
    for (; turn < taken->depth; turn++) {
        branch *through = node;
        taken->step[turn].through = through;
        taken->step[turn].child = through->count - 1U;
        node = through->children[through->count - 1];
    }
    return node;
}

void tch_order_list_erase(order_list *list, node_pool *pool, const handler *handlers,
                          uint32_t index) {
    path taken;
    order_key key = key_of(&handlers[index]);
    leaf *in = descend(list, key, &taken);
    uint32_t lane = count_below(in->priorities, LANES, key.priority);
    while (UNLIKELY(lane == LANES || in->handlers[lane] != index)) {
        if (lane++ == LANES) {
            /* Handlers that share a key may lie on both sides of a split. */
            in = step_back(&taken);
            lane = 0;
        }
    }
    shift_lanes(in, lane, 1);
    clear_lane(in, LANES - 1);
    if (UNLIKELY(--in->count <= (taken.depth > 0 ? MERGE_LIMIT / 2 : 0))) {
        shrink(list, pool, &taken, in);
    }
}
