/* The one hit iterator, for offers, picks and explanations: the targeted handlers that a point
 * reaches, from the front. It does little for those that are never asked for, and cannot fail.
 *
 * It keeps a frontier of the items that hold the point, and opens each group when it comes first.
 * Callbacks may change nodes between steps. The index does not follow until the event ends, so the
 * search also looks under each node that has been revealed, and each handler is judged as its turn
 * comes. */
#ifndef TCHI_HITS_H
#define TCHI_HITS_H

#include "../tree/frontier.h"
#include "../tree/reach.h"
#include "state.h"

typedef struct hit_search {
    tch_dispatcher *dispatcher;
    frontier order;
    pile_run run;
    tch_point point;
    uint32_t glanced;       /* what is left of the answer of hits_glance */
    uint32_t last;          /* the handler whose turn came last */
    uint32_t seen_revealed; /* the head of that list, when it was last looked under */
    uint32_t confined_to;   /* a modal, if nothing outside it has been looked at */
    bool is_resuming;       /* it has yet to get past `last` */
} hit_search;

/* The first step, which is all that most touches of a flat scene need. It gives the front handler
 * whose bounds hold the point, or NO_ITEM, with MAYBE_SEVERAL added if there may be others. */
INLINE uint32_t hits_glance(tch_dispatcher *d, tch_point point) {
    return !TCH_SMALL &&
                   LIKELY(tree_is_calm(&d->scene) && tree_is_flat(&d->scene) && !d->packed.count)
               ? space_glance(&d->scene.store, &d->scene.root, point)
               : MAYBE_SEVERAL;
}

/* `glanced` is from hits_glance, or is MAYBE_SEVERAL. `found` is the search's until it is over. */
INLINE hit_search hits_from(tch_dispatcher *d, finds *found, tch_point point, uint32_t glanced) {
    finds_clear(found);
    return (hit_search){d, {found, .top = NO_FIND}, .point = point, .glanced = glanced};
}

/* Has a new search go on behind a handler that was found some other way. */
INLINE void hits_resume(hit_search *search, uint32_t last) {
    search->last = last;
    search->is_resuming = true;
}

/* The next handler that is within reach and whose bounds hold the point, or NULL. */
handler *tchi_hits_next(hit_search *search);

/* The same, where has_node_code. */
handler *tchi_hits_in_tree(hit_search *search);

/* Whether a handler that the index of a calm tree has found needs no further test at all. */
INLINE bool is_sure_hit(const handler *found) {
    return !has_flag(found, HANDLER_REMOVED | (uint32_t)SEAT_CLIPPED | HANDLER_SHAPED);
}

/* Returns true if the run has given the answer of tchi_hits_next, and ends the run otherwise. */
INLINE bool take_from_run(hit_search *search, handler **answer) {
    tch_dispatcher *d = search->dispatcher;
    if (TCH_SMALL || !search->run.cursor) {
        return false;
    }
    if (LIKELY(tree_is_calm(&d->scene))) {
        uint32_t id = run_peek(&d->scene, &search->run);
        *answer = id ? handler_at(d, id) : NULL;
        if (LIKELY(id && is_sure_hit(*answer))) {
            pile_pass(search->run.cursor);
            search->last = id;
            return true;
        }
        if (!id && search->run.is_all) {
            return true;
        }
    }
    search->run.cursor = NULL;
    return false;
}

/* tchi_hits_next, with a short way through a pile for those who go far. */
INLINE handler *hits_next(hit_search *search) {
    handler *found;
    return take_from_run(search, &found) ? found : tchi_hits_next(search);
}

/* The point in a handler's own space, where it has a place. */
INLINE tch_point local_point(tch_dispatcher *d, const handler *of, tch_point point) {
    return of->seat.node ? point_in(&d->scene, home_of(&d->scene, of->id % SECOND_POOL), point)
                         : point;
}

/* The last test, which runs the user's hook. The dispatcher is busy. */
bool tchi_ask_shape(tch_dispatcher *d, const handler *asked, tch_point point);

INLINE bool is_on_shape(tch_dispatcher *d, const handler *asked, tch_point point) {
    return LIKELY(!has_flag(asked, HANDLER_SHAPED)) || tchi_ask_shape(d, asked, point);
}

#endif
