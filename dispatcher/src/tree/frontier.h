/* The finds of one search, in order.
 *
 * The front find of a group that has just been opened mostly goes before all the rest, so a search
 * can go down to a handler and order nothing else. Only if it must go further do the finds enter a
 * pairing heap, where each costs one comparison until it is near the top. */
#ifndef TCHI_FRONTIER_H
#define TCHI_FRONTIER_H

#include "../space/find.h"
#include "order.h"

/* It starts with clear finds, no top, and the rest zero. */
typedef struct frontier {
    finds *found;
    uint32_t top;     /* NO_FIND while the heap is empty */
    uint32_t entered; /* the finds from here on are yet to enter it */
    bool may_repeat;  /* an item may be found twice, or after its turn */
} frontier;

/* The rest of a pile, whose items come next for as long as their keys are above a limit. So they
 * can be taken straight from it, and the heap need not know. */
typedef struct pile_run {
    pile_cursor *cursor; /* NULL if there is no run */
    order_key limit;
    bool is_all; /* nothing else is left, and no keys are shared */
} pile_run;

/* In the id of a find. */
#define FIND_TAKEN UINT32_C(0x80000000)

/* Takes the first item. It is NO_ITEM at the end, and means nothing if the finds are incomplete. */
uint32_t tchi_frontier_take(tree *scene, frontier *order);

/* Adds one item, from any space. */
void tchi_frontier_add(tree *scene, frontier *order, uint32_t id);

/* The first of the finds from `start` on, which are of one space. */
find *tchi_first_find(tree *scene, const finds *found, uint32_t start);

/* A find that has the precedence of its group goes before all earlier finds, as the group did. */
INLINE bool find_leads(const frontier *order, const find *of) {
    return precedence_in(*of->key) == of->from.precedence && !order->may_repeat;
}

/* Adds what a space has at a point. `precedence` is that of its group, which was the last taken. */
INLINE void frontier_open(tree *scene, frontier *order, const space *opened, tch_point point,
                          uint32_t precedence) {
    space_find(&scene->store, opened, point, (opening){order->found->list.count, precedence},
               order->found);
}

/* The run behind the item that was taken last. It is good until the frontier next changes. */
INLINE void frontier_start_run(const tree *scene, const frontier *order, pile_run *run) {
    const finds *found = order->found;
    const find *taken = found->list.at, *second = NULL;
    if (order->top != NO_FIND && order->entered == found->list.count) {
        taken = &found->list.at[order->top];
        second = taken->child == NO_FIND ? NULL : &found->list.at[taken->child];
    } else if (found->list.count != 1) {
        return;
    }
    if (taken->cursor &&
        (!second || (second->sibling == NO_FIND && second->from.number == taken->from.number))) {
        run->cursor = cursor_at(found, taken->cursor);
        run->limit = second ? *second->key : (order_key){0, 0};
        run->is_all = !second && scene->nodes.count == 0;
    }
}

/* The run's next item, which pile_pass takes. NO_ITEM if the heap must decide. */
INLINE uint32_t run_peek(const tree *scene, const pile_run *run) {
    uint32_t id = pile_peek(&scene->store, run->cursor);
    if (run->is_all) {
        return id;
    }
    if (!id || is_group(id)) {
        return NO_ITEM;
    }
    order_key key = item_at(&scene->store, id)->key;
    if (key.minor & KEY_SHARED) {
        uint32_t behind = pile_item_behind(run->cursor);
        if (!behind || keys_are_equal(item_at(&scene->store, behind)->key, key)) {
            return NO_ITEM;
        }
    }
    return key_is_less(run->limit, key) ? id : NO_ITEM;
}

/* frontier_open, and then tchi_frontier_take. */
INLINE uint32_t frontier_descend(tree *scene, frontier *order, const space *opened, tch_point point,
                                 uint32_t precedence) {
    finds *found = order->found;
    uint32_t start = found->list.count;
    frontier_open(scene, order, opened, point, precedence);
    if (found->list.count > start) {
        find *first = found->list.count == start + 1 ? &found->list.at[start]
                                                     : tchi_first_find(scene, found, start);
        if (LIKELY(start == 0 || find_leads(order, first))) {
            first->id |= FIND_TAKEN;
            return first->id & ~FIND_TAKEN;
        }
    }
    return tchi_frontier_take(scene, order);
}

#endif
