#include "hits.h"

#include "recorder.h"

static bool seat_holds(tree *scene, uint32_t id, tch_point point) {
    if (seat_at(scene, id)->flags & SEAT_WAITING) {
        return false;
    }
    spot own = tchi_spot(scene, home_of(scene, id), point);
    return !own.collapsed_by && box_holds(box_of(scene, id), rounded(own.point));
}

/* Goes by the tree and not the index, which may have left out what was hidden or clipped. */
static void look_under(hit_search *search, uint32_t top) {
    tree *scene = &search->dispatcher->scene;
    if (!is_plain(scene, top)) {
        tchi_frontier_add(scene, &search->order, node_at(scene, top)->home);
        return;
    }
    for (uint32_t index = top; index; index = next_in_space(scene, top, index)) {
        const node *own = node_at(scene, index);
        if (own->flags & NODE_GROUP) {
            tchi_frontier_add(scene, &search->order, own->home);
            continue;
        }
        for (uint32_t id = own->first_seat; id; id = seat_at(scene, id)->next) {
            if (seat_holds(scene, id, search->point)) {
                tchi_frontier_add(scene, &search->order, id);
            }
        }
    }
}

/* A search starts under the top modal if nothing outside it can be reached. */
static NOINLINE void look_at_changes(hit_search *search, bool is_new) {
    tree *scene = &search->dispatcher->scene;
    if (is_new && scene->modal && !scene->overlays) {
        search->confined_to = scene->modal;
        look_under(search, scene->modal);
    } else if (is_new || (search->confined_to && search->confined_to != scene->modal)) {
        search->order.may_repeat |= !is_new;
        search->confined_to = ROOT;
        frontier_open(scene, &search->order, &scene->root, search->point, 0);
    }
    search->order.may_repeat |= search->seen_revealed != scene->first_revealed;
    for (uint32_t index = scene->first_revealed; index != search->seen_revealed;
         index = node_at(scene, index)->next_revealed) {
        if (is_named(&node_at(scene, index)->kin.head)) {
            look_under(search, index);
        }
    }
    search->seen_revealed = scene->first_revealed;
}

/* While nodes are pending a group is opened even if it is clipped, as a later callback may bring it
 * back. */
static NOINLINE bool is_clipped_away(hit_search *search, uint32_t id, tch_point inside) {
    tree *scene = &search->dispatcher->scene;
    const node *owner = node_at(scene, group_at(scene, id)->node);
    return !scene->first_pending &&
           !(box_holds(&owner->clip, inside) &&
             plain_clips_hold(scene, owner->kin.parent,
                              point_in(scene, home_of(scene, id), search->point)));
}

/* Opens a group, or the root, and then each group that comes first, until a handler does. */
static NOINLINE uint32_t descend(hit_search *search, uint32_t id) {
    tree *scene = &search->dispatcher->scene;
    aim_at(scene, search->point);
    uint32_t known = ROOT; /* the group whose spot this is */
    spot here = spot_at_root(search->point);
    do {
        const space *contents = &scene->root;
        uint32_t precedence = 0;
        bool is_open = true;
        if (id) {
            group *opened = group_at(scene, id);
            contents = &opened->contents;
            precedence = precedence_of(scene, id);
            here = LIKELY(home_of(scene, id) == known) ? spot_inside(opened, here)
                                                       : tchi_spot(scene, id, search->point);
            known = id;
            remember_spot(scene, opened, here);
            /* Without a transform, a group's box has done the work of its own clip. */
            bool has_clip = opened->clipped | (opened->clips & opened->transformed);
            is_open = !here.collapsed_by &&
                      !(UNLIKELY(has_clip) && is_clipped_away(search, id, rounded(here.point)));
        }
        id = LIKELY(is_open) ? frontier_descend(scene, &search->order, contents,
                                                rounded(here.point), precedence)
                             : tchi_frontier_take(scene, &search->order);
    } while (is_group(id));
    return id;
}

/* With no memory for the heap, each step looks at every handler. */
static NOINLINE uint32_t next_by_scanning(hit_search *search) {
    tree *scene = &search->dispatcher->scene;
    uint32_t best = NO_ITEM;
    for (uint32_t id = 0; (id = tchi_pool_next(handler_pool(scene), id));) {
        if (seat_holds(scene, id, search->point) &&
            (!search->last || tchi_goes_before(scene, search->last, id)) &&
            (!best || tchi_goes_before(scene, id, best))) {
            best = id;
        }
    }
    return best;
}

/* The next handler whose bounds hold the point, whether or not it is within reach. */
INLINE uint32_t next_candidate(hit_search *search) {
    tree *scene = &search->dispatcher->scene;
    uint32_t id = search->glanced & ~MAYBE_SEVERAL;
    if (id) {
        search->glanced -= id;
        search->is_resuming = search->glanced;
        return id;
    }
    bool is_new = search->glanced;
    search->glanced = NO_ITEM;
    if (is_new && LIKELY(tree_is_calm(scene))) {
        id = descend(search, ROOT);
    } else {
        if (UNLIKELY(is_new | !tree_is_calm(scene) | search->confined_to)) {
            look_at_changes(search, is_new);
        }
        id = tchi_frontier_take(scene, &search->order);
        id = is_group(id) ? descend(search, id) : id;
    }
    return UNLIKELY(search->order.found->incomplete) ? next_by_scanning(search) : id;
}

INLINE bool follows_index(const hit_search *search) {
    return !(!tree_is_calm(&search->dispatcher->scene) | search->order.may_repeat |
             search->order.found->incomplete);
}

INLINE bool is_reached(hit_search *search, const handler *found) {
    tch_dispatcher *d = search->dispatcher;
    /* A search that has left the index's own way has not passed through every clip. */
    if (UNLIKELY(!follows_index(search))) {
        return is_within_reach(&d->scene, &found->seat, NULL, search->point);
    }
    return LIKELY(!has_flag(found, SEAT_CLIPPED)) ||
           plain_clips_hold(&d->scene, found->seat.node, local_point(d, found, search->point));
}

INLINE void start_run(hit_search *search) {
    if (!TCH_SMALL && search->order.found->cursors.count) {
        search->run.cursor = NULL;
        if (follows_index(search) && !search->confined_to) {
            frontier_start_run(&search->dispatcher->scene, &search->order, &search->run);
        }
    }
}

handler *tchi_hits_in_tree(hit_search *search) {
    tch_dispatcher *d = search->dispatcher;
    handler *found;
    for (uint32_t id; (id = next_candidate(search));) {
        if (UNLIKELY(search->order.may_repeat | search->is_resuming) && search->last) {
            if (id == search->last) {
                search->is_resuming = false;
                start_run(search);
                if (take_from_run(search, &found)) {
                    return found;
                }
                continue;
            }
            if (!tchi_goes_before(&d->scene, search->last, id)) {
                continue;
            }
            search->is_resuming = false;
        }
        search->last = id;
        found = handler_at(d, id);
        if (!has_flag(found, HANDLER_REMOVED) && is_reached(search, found)) {
            start_run(search);
            return found;
        }
    }
    return NULL;
}

/* Until the small build has a node, its one chain is in the order of the offer. */
INLINE handler *next_in_chain(hit_search *search) {
    tree *scene = &search->dispatcher->scene;
    uint32_t id =
        search->last ? tag_at(&scene->store, search->last)->head.link : scene->root.first_chained;
    for (; id; id = tag_at(&scene->store, id)->head.link) {
        if (box_holds(&item_at(&scene->store, id)->bounds, search->point) &&
            !has_flag(handler_at(search->dispatcher, id), HANDLER_REMOVED)) {
            search->last = id;
            search->is_resuming = true; /* in case the callback makes the first node */
            return handler_at(search->dispatcher, id);
        }
    }
    return NULL;
}

handler *tchi_hits_next(hit_search *search) {
    if (!TCH_SMALL) {
        return tchi_hits_in_tree(search);
    }
    const tch_dispatcher *d = search->dispatcher;
    return d->hits_in_tree ? d->hits_in_tree(search) : next_in_chain(search);
}

bool tchi_ask_shape(tch_dispatcher *d, const handler *asked, tch_point point) {
    tch_point local = local_point(d, asked, point);
    d->gate |= GATE_IN_SHAPE_HOOK;
    before_user_code(d, SUBJECT_HANDLER, asked->id, CALLBACK_SHAPE);
    bool inside = after_user_code(d, asked->callbacks->given.shape(asked->delegate, local));
    d->gate &= ~(uint32_t)GATE_IN_SHAPE_HOOK;
    return inside && !has_flag(asked, HANDLER_REMOVED); /* by a hook that breaks its rule */
}
