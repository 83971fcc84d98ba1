#include "changes.h"

static void apply_priority(tch_dispatcher *d, handler *changed, int32_t priority) {
    if (precedence_of(&d->scene, changed->id) == precedence_for(priority)) {
        return;
    }
    changed->seat.stamp = ++d->scene.stamps;
    if (has_node_code(&d->scene)) {
        NODE_CODE(&d->scene, lodge)(&d->scene, changed->id, precedence_for(priority));
    } else {
        unlodge(&d->scene, changed->id);
        lodge_new(&d->scene, changed->id, &changed->seat, precedence_for(priority));
    }
    if (has_flag(changed, HANDLER_STANDARD)) {
        roster_disorder(d);
    } else {
        unpack_offer(d);
    }
}

INLINE void apply_bounds(tch_dispatcher *d, uint32_t id, box bounds) {
    move_item(&d->scene, id % SECOND_POOL, bounds);
    unpack_offer(d);
}

void tchi_apply_changes(tch_dispatcher *d) {
    for (uint32_t at = 0; at < d->changes.count; at++) {
        const deferred_change *next = &d->changes.at[at];
        if (!is_named(&tag_at(&d->scene.store, next->id % SECOND_POOL)->head)) {
            continue;
        }
        handler *changed = handler_at(d, next->id);
        if (next->kind == CHANGE_BOUNDS) {
            apply_bounds(d, next->id, next->bounds);
        } else if (next->kind == CHANGE_ADD) {
            take_effect(d, changed, next->priority, has_flag(changed, HANDLER_STANDARD));
        } else {
            apply_priority(d, changed, next->priority);
        }
    }
    d->changes.count = 0;
}

static tch_status try_to_defer(tch_dispatcher *d, deferred_change deferred) {
    if (!reserve_change(d)) {
        return TCH_ERROR_NO_MEMORY;
    }
    defer_change(d, deferred);
    return TCH_OK;
}

tch_status tch_set_priority(tch_dispatcher *dispatcher, tch_handle handle, int32_t priority) {
    CAPTURED(dispatcher, set_priority(dispatcher, handle, priority));
    handler *changed = find_handler(dispatcher, handle);
    if (!changed) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (is_busy(dispatcher)) {
        return try_to_defer(
            dispatcher, (deferred_change){CHANGE_PRIORITY, changed->id, {.priority = priority}});
    }
    apply_priority(dispatcher, changed, priority);
    return TCH_OK;
}

tch_status tch_set_bounds(tch_dispatcher *dispatcher, tch_handle handle, const tch_rect *bounds) {
    CAPTURED(dispatcher, set_bounds(dispatcher, handle, bounds));
    const handler *moved = find_handler(dispatcher, handle);
    if (!moved) {
        return TCH_ERROR_NOT_FOUND;
    }
    /* One that holds a point is targeted, so a mover's own record need not be fetched. */
    uint32_t id = (uint32_t)handle.bits % SECOND_POOL;
    box converted;
    if (!box_from_bounds(&converted, bounds) ||
        (tag_at(&dispatcher->scene.store, id)->place <= ITEM_EMPTY &&
         has_flag(moved, HANDLER_STANDARD))) {
        return TCH_ERROR_INVALID;
    }
    if (is_busy(dispatcher)) {
        return try_to_defer(dispatcher,
                            (deferred_change){CHANGE_BOUNDS, id, {.bounds = converted}});
    }
    apply_bounds(dispatcher, id, converted);
    return TCH_OK;
}

/* The tags of one page are far from the next one's, so the processor does not fetch them itself. */
INLINE void prefetch_tags(const item_page *coming) {
    for (size_t at = 0; coming && at < PAGE_RECORDS; at += CACHE_LINE / sizeof(item_tag)) {
        prefetch(&coming->tags[at]);
    }
}

/* Takes entries for as long as they are valid, and their handlers loose in one space, which needs
 * no more than a few stores. Returns how many, and grows *extent, if there is one, to hold them. */
INLINE size_t slide_loose(tree *scene, uint32_t home, const tch_handle *handles,
                          const tch_rect *bounds, size_t count, box *extent) {
    enum { FITS_CACHE = 4096, FETCH_AHEAD = 2 * PAGE_RECORDS }; /* in entries */
    const pool records = *handler_pool(scene);
    box *loose = space_of(scene, home)->loose;
    uint16_t frame = scene->store.frame;
    const tch_handle *next = handles, *end = handles + count;
    /* Handles mostly come in the order of their issue, and so many to a page. */
    for (item_page *page; next < end && (page = pool_page_for(&records, next->bits));) {
        if (count > FITS_CACHE && end - next > FETCH_AHEAD) {
            prefetch_tags(pool_page_for(&records, next[FETCH_AHEAD].bits));
        }
        uint32_t place = place_in_page((uint32_t)next->bits), first = (uint32_t)next->bits - place;
        do {
            item_tag *tag = &page->tags[place];
            box converted;
            box_from_rect(&converted, bounds++);
            if (UNLIKELY(tag->head.generation != (uint32_t)(next->bits >> 32) ||
                         tag->place != ITEM_LOOSE || tag->home != home ||
                         !box_has_area(converted))) {
                return (size_t)(next - handles);
            }
            space_slide(loose, tag, converted, frame);
            if (extent) {
                *extent = box_around(*extent, converted);
            }
        } while (++next < end && (place = (uint32_t)next->bits - first) < PAGE_RECORDS);
    }
    return (size_t)(next - handles);
}

static NOINLINE size_t slide_after(tree *scene, uint32_t moved, const tch_handle *handles,
                                   const tch_rect *bounds, size_t count) {
    uint32_t home = home_of(scene, moved);
    box extent = box_of_nothing();
    if (!home) {
        count = slide_loose(scene, ROOT, handles, bounds, count, NULL);
    } else if ((count = slide_loose(scene, home, handles, bounds, count, &extent)) > 0) {
        tchi_contents_changed(scene, home, extent, 0, true);
    }
    store_count_work(&scene->store, (uint32_t)count);
    return count;
}

tch_status tch_set_bounds_many(tch_dispatcher *dispatcher, const tch_handle *handles,
                               const tch_rect *bounds, size_t count) {
    tch_status first_error = TCH_OK;
    for (size_t at = 0; at < count;) {
        uint32_t id = (uint32_t)handles[at].bits;
        tch_status status = tch_set_bounds(dispatcher, handles[at], &bounds[at]);
        first_error = first_error ? first_error : status;
        at++;
        if (status == TCH_OK && !is_busy_or_captured(dispatcher) &&
            is_loose(tag_at(&dispatcher->scene.store, id))) {
            at += slide_after(&dispatcher->scene, id, handles + at, bounds + at, count - at);
        }
    }
    return first_error;
}

tch_status tch_index_now(tch_dispatcher *dispatcher) {
    CAPTURED(dispatcher, index_now(dispatcher));
    if (is_busy(dispatcher)) {
        return TCH_ERROR_BUSY;
    }
    tree *scene = &dispatcher->scene;
    bool whole = tchi_space_index_all(&scene->store, &scene->root);
    for (uint32_t index = 0; whole && (index = tchi_pool_next(group_pool(scene), index));) {
        whole = tchi_space_index_all(&scene->store, space_of(scene, SECOND_POOL + index));
    }
    return whole ? TCH_OK : TCH_ERROR_NO_MEMORY;
}
