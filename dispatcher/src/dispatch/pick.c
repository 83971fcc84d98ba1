/* What is under a point. */
#include "nodes.h"
#include "query.h"

tch_status tch_pick(tch_dispatcher *dispatcher, tch_point point, tch_hit *hits, size_t capacity,
                    size_t *count) {
    tch_dispatcher *d = dispatcher;
    tch_status status = check_query(d, point);
    size_t stored = 0;
    if (status == TCH_OK) {
        bool outermost = begin_query(d);
        hit_search search = hits_from(d, &d->query_finds, point, hits_glance(d, point));
        for (handler *hit; stored < capacity && (hit = hits_next(&search));) {
            if (is_on_shape(d, hit, point)) {
                hits[stored++] =
                    (tch_hit){handle_of(hit), owner_of(hit), node_handle(d, hit->seat.node),
                              local_point(d, hit, point)};
            }
        }
        end_query(d, outermost);
    }
    *count = stored;
    return status;
}
