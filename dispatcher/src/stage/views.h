/* What a node inherits from its ancestors, and what that means for its handlers. */
#ifndef TCH_STAGE_VIEWS_H
#define TCH_STAGE_VIEWS_H

#include "model.h"

/* Mends the views from the nearest good ancestor down to this node. */
void tch_view_refresh(stage *s, uint32_t index);

/* Call after changing the node's parent, clip or visibility. */
void tch_view_expire(stage *s, uint32_t index);

/* The node itself if it is no deeper than `depth`. */
uint32_t tch_ancestor_at(stage *s, uint32_t index, uint32_t depth);

INLINE const view *view_of(stage *s, uint32_t index) {
    if (UNLIKELY(s->views.at[index].epoch != s->epoch)) {
        tch_view_refresh(s, index);
    }
    return &s->views.at[index];
}

INLINE bool is_under(stage *s, uint32_t index, uint32_t ancestor) {
    return tch_ancestor_at(s, index, view_of(s, ancestor)->depth) == ancestor;
}

INLINE bool is_blocked(stage *s, const handler *of) {
    return s->modal && !(of->flags & HANDLER_OVERLAY) && !is_under(s, of->node, s->modal);
}

INLINE const box *window_of(stage *s, uint32_t index) {
    window_name name = s->window_names.at[index];
    return LIKELY(name.epoch == (uint8_t)s->epoch) ? &s->windows.at[name.slot]
                                                   : &view_of(s, index)->window;
}

INLINE bool is_reachable(stage *s, const handler *of, tch_point point) {
    return box_holds(window_of(s, of->node), point) && !is_blocked(s, of);
}

#endif
