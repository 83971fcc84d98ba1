#include "pile.h"

/* Leaves this small together are merged; the slack keeps the next insert from undoing it. */
enum { MERGE_LIMIT = 12 };

INLINE branch *branch_at(const item_store *store, uint32_t index) {
    return (branch *)(void *)store->branches.pages[index >> BRANCH_PAGE_BITS] +
           index % (1U << BRANCH_PAGE_BITS);
}

INLINE pile_key pile_key_of(const item_store *store, uint32_t id) {
    return (pile_key){item_at(store, id)->key, id};
}

INLINE bool lies_behind(pile_key a, pile_key b) {
    return UNLIKELY(keys_are_equal(a.key, b.key)) ? a.id < b.id : key_is_less(a.key, b.key);
}

/* ---- Leaves, whose items are in order. An erasure leaves a gap, until the room is needed. ---- */

INLINE uint32_t used_lanes(const leaf *in) {
    return lanes_equal(in->items, NO_ITEM) ^ ALL_LANES;
}

INLINE small_box small_box_at(const leaf *in, uint32_t lane) {
    const box_lanes *boxes = &in->boxes;
    return (small_box){
        {boxes->edge[0][lane], boxes->edge[1][lane], boxes->edge[2][lane], boxes->edge[3][lane]}};
}

INLINE void copy_lane(leaf *to, uint32_t to_lane, const leaf *from, uint32_t from_lane) {
    set_lane(to, to_lane, from->items[from_lane], small_box_at(from, from_lane));
}

/* Moves some lanes, in order, to those of `target` from `to` on. Returns the lane after them. */
static uint32_t move_lanes(leaf *target, uint32_t to, leaf *source, uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        uint32_t from = lowest_bit(lanes), id = source->items[from];
        small_box small = small_box_at(source, from);
        clear_lane(source, from);
        set_lane(target, to++, id, small);
    }
    return to;
}

/* Among the lanes before `spare`. Those in front of it move up. */
INLINE void insert_lane(const item_store *store, leaf *in, uint32_t spare, pile_key key,
                        small_box small) {
    for (; spare > 0 &&
           (!in->items[spare - 1] || lies_behind(key, pile_key_of(store, in->items[spare - 1])));
         spare--) {
        copy_lane(in, spare, in, spare - 1);
    }
    set_lane(in, spare, key.id, small);
}

/* The bounds of a leaf's items, which are known to lie within `most`. */
static box leaf_bounds(const item_store *store, const leaf *in, box most) {
    box bounds = box_of_nothing();
    for (uint32_t lanes = used_lanes(in); lanes && !box_equals(&bounds, &most);
         lanes &= lanes - 1) {
        bounds = box_around(bounds, item_at(store, in->items[lowest_bit(lanes)])->bounds);
    }
    return bounds;
}

/* ---- Branches ---- */

static box branch_bounds(const branch *of) {
    box bounds = of->bounds[0];
    for (uint32_t at = 1; at < LANES; at++) {
        bounds = box_around(bounds, of->bounds[at]);
    }
    return bounds;
}

/* 0 if memory ran out. */
static uint32_t new_branch(item_store *store, uint32_t parent, uint32_t height) {
    if (pool_reserve(&store->branches) != TCH_OK) {
        return 0;
    }
    uint32_t index = pool_take(&store->branches);
    branch *made = branch_at(store, index);
    *made = (branch){.parent = parent, .height = height};
    for (uint32_t at = 0; at < LANES; at++) {
        made->bounds[at] = box_of_nothing();
    }
    return index;
}

static void shift_children(branch *in, uint32_t to, uint32_t from) {
    size_t count = in->count - from;
    memmove(in->children + to, in->children + from, count * sizeof *in->children);
    memmove(in->bounds + to, in->bounds + from, count * sizeof *in->bounds);
    memmove(in->least + to, in->least + from, count * sizeof *in->least);
}

static void insert_child(item_store *store, uint32_t parent, uint32_t at, uint32_t child,
                         pile_key least, box bounds) {
    branch *in = branch_at(store, parent);
    shift_children(in, at + 1, at);
    in->count++;
    in->children[at] = child;
    in->least[at] = least;
    in->bounds[at] = bounds;
    if (in->height > 0) {
        branch_at(store, child)->parent = parent;
    }
}

static void erase_child(branch *in, uint32_t at) {
    shift_children(in, at, at + 1);
    in->count--;
    in->children[in->count] = 0;
    in->bounds[in->count] = box_of_nothing();
}

INLINE uint32_t child_for(const branch *in, pile_key key) {
    uint32_t at = in->count - 1;
    while (at > 0 && lies_behind(key, in->least[at])) {
        at--;
    }
    return at;
}

INLINE uint32_t place_in_parent(const item_store *store, const branch *child) {
    const branch *parent = branch_at(store, child->parent);
    uint32_t at = 0;
    while (branch_at(store, parent->children[at]) != child) {
        at++;
    }
    return at;
}

/* ---- Growing. Each step leaves a sound tree, so any may fail. ---- */

static uint32_t new_root(item_store *store, uint32_t height, uint32_t child, box bounds) {
    uint32_t root = new_branch(store, 0, height);
    if (root) {
        insert_child(store, root, 0, child, (pile_key){{0, 0}, 0}, bounds);
    }
    return root;
}

uint32_t tchi_pile_start(item_store *store, uint32_t full_leaf) {
    leaf *in = leaf_at(store, full_leaf);
    for (uint32_t lane = 1; lane < LANES; lane++) {
        insert_lane(store, in, lane, pile_key_of(store, in->items[lane]), small_box_at(in, lane));
    }
    return new_root(store, 0, full_leaf, leaf_bounds(store, in, box_of_everything()));
}

static NOINLINE bool split_branch(item_store *store, uint32_t parent, uint32_t at) {
    branch *above = branch_at(store, parent), *full = branch_at(store, above->children[at]);
    uint32_t front = new_branch(store, parent, full->height);
    if (!front) {
        return false;
    }
    for (uint32_t moved = LANES / 2; moved < LANES; moved++) {
        insert_child(store, front, moved - LANES / 2, full->children[moved], full->least[moved],
                     full->bounds[moved]);
    }
    while (full->count > LANES / 2) {
        erase_child(full, full->count - 1);
    }
    above->bounds[at] = branch_bounds(full);
    const branch *made = branch_at(store, front);
    insert_child(store, parent, at + 1, front, made->least[0], branch_bounds(made));
    return true;
}

/* A pile that grows at its front keeps its leaves full. */
static NOINLINE bool split_leaf(item_store *store, uint32_t parent, uint32_t at, pile_key coming) {
    uint32_t front = new_leaf(store);
    if (!front) {
        return false;
    }
    branch *above = branch_at(store, parent);
    leaf *full = leaf_at(store, above->children[at]), *made = leaf_at(store, front);
    box bounds = above->bounds[at];
    if (at + 1 < above->count || lies_behind(coming, pile_key_of(store, full->items[LANES - 1]))) {
        move_lanes(made, 0, full, ALL_LANES >> LANES / 2 << LANES / 2);
        above->bounds[at] = leaf_bounds(store, full, bounds);
        coming = pile_key_of(store, made->items[0]);
    }
    insert_child(store, parent, at + 1, front, coming, leaf_bounds(store, made, bounds));
    return true;
}

bool tchi_pile_insert(item_store *store, uint32_t *root, uint32_t id, small_box small) {
    const branch *top = branch_at(store, *root);
    if (UNLIKELY(top->count == LANES)) {
        uint32_t higher = new_root(store, top->height + 1, *root, branch_bounds(top));
        if (!higher) {
            return false;
        }
        *root = higher;
    }
    pile_key key = pile_key_of(store, id);
    box bounds = item_at(store, id)->bounds;
    for (uint32_t index = *root;;) {
        branch *through = branch_at(store, index);
        uint32_t at = child_for(through, key), child = through->children[at];
        uint32_t lanes = through->height ? 0 : used_lanes(leaf_at(store, child));
        if (UNLIKELY(through->height ? branch_at(store, child)->count == LANES
                                     : lanes == ALL_LANES)) {
            if (!(through->height ? split_branch(store, index, at)
                                  : split_leaf(store, index, at, key))) {
                return false;
            }
            continue;
        }
        through->bounds[at] = box_around(through->bounds[at], bounds);
        if (through->height == 0) {
            leaf *in = leaf_at(store, child);
            uint32_t spare = highest_bit(2 * lanes + 1);
            insert_lane(store, in, spare < LANES ? spare : move_lanes(in, 0, in, lanes), key,
                        small);
            return true;
        }
        index = child;
    }
}

/* ---- Shrinking ---- */

/* Gives a child smaller bounds, and passes that on upwards. */
static void tighten(const item_store *store, branch *in, uint32_t at, box bounds) {
    while (!box_equals(&in->bounds[at], &bounds)) {
        in->bounds[at] = bounds;
        if (!in->parent) {
            return;
        }
        bounds = branch_bounds(in);
        at = place_in_parent(store, in);
        in = branch_at(store, in->parent);
    }
}

/* Frees an empty leaf, and the branches that this leaves empty. The root has other children. */
static void drop_leaf(item_store *store, branch *in, uint32_t at) {
    pool_give_back(&store->leaves, in->children[at]);
    while (in->count == 1) {
        at = place_in_parent(store, in);
        in = branch_at(store, in->parent);
        pool_give_back(&store->branches, in->children[at]);
    }
    erase_child(in, at);
}

/* Frees the roots that have one child. Returns the pile's only leaf, or 0. */
static uint32_t lower_root(item_store *store, uint32_t *root) {
    while (branch_at(store, *root)->count == 1) {
        const branch *lone = branch_at(store, *root);
        uint32_t child = lone->children[0], height = lone->height;
        pool_give_back(&store->branches, *root);
        if (height == 0) {
            return child;
        }
        *root = child;
        branch_at(store, child)->parent = 0;
    }
    return 0;
}

static NOINLINE void merge_leaf(item_store *store, branch *in, uint32_t at, uint32_t count) {
    if (count > 0) {
        uint32_t other = at > 0 ? at - 1 : 1;
        if (other == in->count ||
            count + count_bits(used_lanes(leaf_at(store, in->children[other]))) > MERGE_LIMIT) {
            return;
        }
        at = at > 0 ? at : 1;
        leaf *back = leaf_at(store, in->children[at - 1]),
             *front = leaf_at(store, in->children[at]);
        move_lanes(back, move_lanes(back, 0, back, used_lanes(back)), front, used_lanes(front));
        in->bounds[at - 1] = box_around(in->bounds[at - 1], in->bounds[at]);
    }
    drop_leaf(store, in, at);
}

uint32_t tchi_pile_erase(item_store *store, uint32_t *root, uint32_t id) {
    pile_key key = pile_key_of(store, id);
    branch *through = branch_at(store, *root);
    uint32_t at = child_for(through, key);
    while (through->height > 0) {
        through = branch_at(store, through->children[at]);
        at = child_for(through, key);
    }
    leaf *in = leaf_at(store, through->children[at]);
    uint32_t lane = lanes_equal(in->items, id), count = count_bits(used_lanes(in) ^ lane);
    clear_lane(in, lowest_bit(lane));
    if (boxes_share_edge(item_at(store, id)->bounds, through->bounds[at])) {
        tighten(store, through, at, leaf_bounds(store, in, through->bounds[at]));
    }
    if (UNLIKELY(count <= MERGE_LIMIT / 2)) {
        merge_leaf(store, through, at, count);
    }
    return lower_root(store, root);
}

/* ---- Searching ---- */

/* Leaves out the front leaf, where the cursor began, and fetches the others that it may try. */
INLINE void enter_branch(const item_store *store, pile_cursor *at, const branch *entered) {
    uint32_t last = entered->count - 1;
    uint32_t has_front = (entered->height == 0) & (entered->children[last] == at->front_leaf);
    at->through = entered;
    at->children = boxes_holding(entered->bounds, LANES, at->point) & ~(has_front << last);
    for (uint32_t left = entered->height ? 0 : at->children; left; left &= left - 1) {
        prefetch_leaf(leaf_at(store, entered->children[lowest_bit(left)]));
    }
}

uint32_t tchi_pile_front_leaf(const item_store *store, uint32_t root) {
    const branch *through = branch_at(store, root);
    while (through->height > 0) {
        through = branch_at(store, through->children[through->count - 1]);
    }
    return through->children[through->count - 1];
}

INLINE void read_next_leaves(const item_store *store, pile_cursor *at) {
    at->unsure = 0;
    for (uint32_t slot = CURSOR_LEAVES; slot-- > 0 && at->children;) {
        uint32_t front = highest_bit(at->children);
        at->children ^= 1U << front;
        read_leaf(at, slot, leaf_at(store, at->through->children[front]));
    }
}

bool tchi_pile_seek(const item_store *store, pile_cursor *at) {
    if (!at->through) {
        enter_branch(store, at, branch_at(store, at->root));
    }
    while (!at->lanes) {
        const branch *through = at->through;
        if (at->children && through->height == 0) {
            read_next_leaves(store, at);
        } else if (at->children) {
            enter_branch(store, at, branch_at(store, through->children[highest_bit(at->children)]));
        } else if (through->parent) {
            enter_branch(store, at, branch_at(store, through->parent));
            at->children &= (1U << place_in_parent(store, through)) - 1;
        } else {
            at->root = 0;
            return false;
        }
    }
    return true;
}
