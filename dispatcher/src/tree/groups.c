#include "groups.h"

#include "lodging.h"

enum {
    /* The weight of a plain node is the number of nodes and handlers under it in its space. */
    LIGHT = 8,
    MOST_SCATTERED = 64,
    HEAVY = 512,
    /* Handlers that share a key are ordered one by one, so those on one spot weigh this much. */
    PILED_WEIGHT = 64,
    FIRST_WEIGHING = 16,
    MOST_PLAIN_DEPTH = 64,
};

tch_status tchi_group_attach(tree *scene, uint32_t index) {
    tch_status status = pool_reserve(group_pool(scene));
    if (status != TCH_OK) {
        return status;
    }
    node *owner = node_at(scene, index);
    uint32_t id = SECOND_POOL + pool_take(group_pool(scene));
    *tag_at(&scene->store, id) = (item_tag){.head.generation = 1, .home = owner->home};
    *item_at(&scene->store, id) = (item){box_of_nothing(), {0, 0}};
    *group_at(scene, id) =
        (group){.node = index, .clips = owner->flags & NODE_CLIPS, .extent = box_of_nothing()};
    owner->home = id;
    owner->flags |= NODE_GROUP | NODE_NEW_GROUP;
    return TCH_OK;
}

void tchi_group_free(tree *scene, uint32_t id) {
    tchi_space_free(&scene->store, space_of(scene, id));
    tag_at(&scene->store, id)->head.generation = 0;
    pool_give_back(group_pool(scene), id - SECOND_POOL);
}

static void relodge_contents(tree *scene, uint32_t top) {
    uint32_t owner = top;
    while (is_plain(scene, owner)) {
        owner = node_at(scene, owner)->drawn_parent;
    }
    uint32_t home = home_of_node(scene, owner);
    for (uint32_t index = top; index; index = next_in_space(scene, top, index)) {
        node *own = node_at(scene, index);
        if (index != top && (own->flags & NODE_GROUP)) {
            tchi_lodge(scene, own->home, precedence_of(scene, own->home));
            continue;
        }
        own->home = home;
        for (uint32_t id = own->first_seat; id; id = seat_at(scene, id)->next) {
            if (!(seat_at(scene, id)->flags & SEAT_WAITING)) {
                tchi_lodge(scene, id, precedence_of(scene, id));
            }
        }
    }
}

void tchi_relodge(tree *scene, uint32_t index) {
    node *own = node_at(scene, index);
    if (!(own->flags & NODE_GROUP) || (own->flags & NODE_NEW_GROUP)) {
        own->flags &= (uint16_t)~NODE_NEW_GROUP;
        relodge_contents(scene, index);
    }
    if (own->flags & NODE_GROUP) {
        tchi_lodge(scene, own->home, precedence_of(scene, own->home));
    }
}

static bool stays_plain(const tree *scene, uint32_t index) {
    return index && !(node_at(scene, index)->flags & (NODE_GROUP | NODE_TO_GROUP));
}

static uint32_t weight_of_item(tree *scene, uint32_t id, box pile) {
    return box_is_empty(box_overlap(*box_of(scene, id), pile)) ? 1 : PILED_WEIGHT;
}

static bool weighs_over(tree *scene, uint32_t top, uint32_t limit, box pile) {
    uint32_t weight = 0;
    for (uint32_t index = top; index && weight <= limit;) {
        const node *own = node_at(scene, index);
        if (index != top && !stays_plain(scene, index)) {
            weight += own->flags & NODE_GROUP ? weight_of_item(scene, own->home, pile) : 1;
            index = forest_skip(&scene->nodes, top, index);
            continue;
        }
        weight++;
        for (uint32_t id = own->first_seat; id && weight <= limit; id = seat_at(scene, id)->next) {
            weight += weight_of_item(scene, id, pile);
        }
        index = forest_next(&scene->nodes, top, index);
    }
    return weight > limit;
}

static float area_of(box bounds) {
    return box_size(bounds).x * box_size(bounds).y;
}

/* Whether its handlers fill under a sixteenth of the box around them. Most searches that opened
 * such a group would find nothing, and many of them can lie over one point. */
static bool is_scattered(tree *scene, uint32_t top) {
    box around = box_of_nothing();
    float filled = 0;
    for (uint32_t index = top; index; index = forest_next(&scene->nodes, top, index)) {
        if (index != top && !stays_plain(scene, index)) {
            return false;
        }
        for (uint32_t id = node_at(scene, index)->first_seat; id; id = seat_at(scene, id)->next) {
            if (!box_is_empty(*box_of(scene, id))) {
                around = box_around(around, *box_of(scene, id));
                filled += area_of(*box_of(scene, id));
            }
        }
    }
    return filled > 0 && 16 * filled < area_of(around);
}

bool tchi_is_worth_a_group(tree *scene, uint32_t index) {
    return weighs_over(scene, index, LIGHT, box_of_nothing()) &&
           (TCH_SMALL || weighs_over(scene, index, MOST_SCATTERED, box_of_nothing()) ||
            !is_scattered(scene, index));
}

uint32_t tchi_review_growth(tree *scene, uint32_t index, box added) {
    uint32_t top = ROOT, depth = 0;
    for (uint32_t at = index; stays_plain(scene, at); at = node_at(scene, at)->kin.parent) {
        const node *own = node_at(scene, at);
        if ((own->flags & NODE_CLIPS) && !box_is_empty(added) && !box_covers(own->clip, added)) {
            return at;
        }
        if (++depth > MOST_PLAIN_DEPTH) {
            return index;
        }
        top = at;
    }
    /* Weighing is rare, and is done at two growths in a row: that of a node, and of its handler. */
    uint32_t growth = top ? ++node_at(scene, top)->growth & ~1U : 2;
    if ((growth & (growth - 1)) || (growth && growth < FIRST_WEIGHING) ||
        !weighs_over(scene, top, HEAVY, added)) {
        return ROOT;
    }
    /* The lowest heavy node, lest each of a chain of wrappers become a group in turn. */
    while (index != top && !weighs_over(scene, index, HEAVY / 2, added)) {
        index = node_at(scene, index)->kin.parent;
    }
    return index;
}
