/* Handlers in dispatch order, each with a small box: a B+tree whose leaves are tested sixteen
 * entries at a time. Most lists are one leaf; the tree keeps changes cheap when thousands of
 * handlers lie on one spot. */
#ifndef TCH_ORDER_LIST_H
#define TCH_ORDER_LIST_H

#include "handler.h"
#include "heap.h"

/* A spare lane has NO_HANDLER, its priority, and a box that holds nothing. */
typedef struct leaf {
    box_lanes boxes;
    uint32_t handlers[LANES];
    int32_t priorities[LANES];
    struct leaf *next, *previous;
    uint32_t count;
} leaf;

typedef struct small_box {
    int8_t edge[4];
} small_box;

/* Zero is empty. */
typedef struct order_list {
    leaf *first;
    struct branch *root; /* NULL while there is one leaf */
} order_list;

/* Nodes come in slabs, which never move, so growth causes no long pause. */
typedef struct node_pool {
    heap *memory;
    struct slab *slabs;
    union tree_node *spare;
    uint32_t spare_count;
} node_pool;

/* False, with nothing changed, if memory ran out. Handlers may share a key, as they do while the
 * router hands out new ones. */
bool tch_order_list_insert(order_list *list, node_pool *pool, const handler *handlers,
                           uint32_t index, small_box bounds);

/* The handler must be in the list, with the key that it was inserted under. */
void tch_order_list_erase(order_list *list, node_pool *pool, const handler *handlers,
                          uint32_t index);

/* Starts loading the first leaves of a list that has several. A walk alone would wait for each. */
void tch_order_list_prefetch(const order_list *list);

void tch_node_pool_free(node_pool *pool);

#endif
