#include "watchers.h"

#include "cancel.h"
#include "hits.h"

/* What has happened to a pointer. */
typedef enum motion { RESTED, MOVED, LIFTED, VANISHED } motion;

static crossed_list *list_of(watchers *all, const tch_touch *pointer) {
    return &all->crossed[tch_is_hover(pointer) ? pointer->slot - TCH_MAX_TOUCHES
                                               : pointer->slot + TCH_MAX_HOVERS];
}

static bool is_listed(const crossed_list *list, tch_handle handle) {
    for (uint32_t at = 0; at < list->count; at++) {
        if (list->handles[at].bits == handle.bits) {
            return true;
        }
    }
    return false;
}

INLINE void tell(tch_dispatcher *d, tch_handle handle, tch_crossing crossing,
                 const tch_touch *pointer) {
    const handler *watcher = find_handler(d, handle);
    if (LIKELY(watcher)) {
        d->called = watcher;
        CALL_USER(d, SUBJECT_HANDLER, watcher->id, CALLBACK_ENTERED + crossing,
                  watchers_of(d)->callbacks.at[watcher->id](owner_of(watcher), crossing, pointer));
        after_callback(d);
    }
}

/* ---- The search ---- */

INLINE uint32_t sought_by(const tch_touch *pointer) {
    return tch_is_hover(pointer) ? HANDLER_WATCHES_HOVERS : HANDLER_WATCHES_TOUCHES;
}

/* Lists a handler under the pointer if it watches. Returns whether the search is over. */
INLINE bool take_hit(tch_dispatcher *d, const tch_touch *pointer, handler *hit,
                     crossed_list *found) {
    bool watches = has_flag(hit, sought_by(pointer));
    bool hides = has_flag(hit, HANDLER_SWALLOW) &&
                 (tch_is_hover(pointer) || !has_flag(hit, HANDLER_SEE_THROUGH));
    if (!(watches || hides) || !is_on_shape(d, hit, pointer->point)) {
        return false;
    }
    found->handles[found->count] = handle_of(hit);
    found->count += watches;
    return hides || found->count == TCH_MAX_CROSSED;
}

static NOINLINE void search_for_watchers(tch_dispatcher *d, const tch_touch *pointer,
                                         uint32_t glanced, crossed_list *found) {
    hit_search search = hits_from(d, &d->offer_finds, pointer->point, glanced);
    for (handler *hit; (hit = tchi_hits_next(&search)) && !take_hit(d, pointer, hit, found);) {
    }
}

/* In a large scene each of these misses the cache, and would otherwise wait for the record. */
INLINE void fetch_ahead(const tch_dispatcher *d, uint32_t id) {
    prefetch(tag_at(&d->scene.store, id));
    if (id < watchers_of(d)->callbacks.count) {
        prefetch(&watchers_of(d)->callbacks.at[id]);
    }
}

INLINE void find_watchers(tch_dispatcher *d, const tch_touch *pointer, crossed_list *found) {
    if (!(watchers_of(d)->wanted & sought_by(pointer))) {
        return;
    }
    store_count_work(&d->scene.store, 1);
    uint32_t glanced = hits_glance(d, pointer->point), id = glanced & ~MAYBE_SEVERAL;
    if (id && LIKELY(is_sure_hit(handler_at(d, id)))) {
        fetch_ahead(d, id);
        if (take_hit(d, pointer, handler_at(d, id), found) || id == glanced) {
            return;
        }
        found->count = 0; /* the search starts with the same handler */
    }
    if (glanced) {
        search_for_watchers(d, pointer, glanced, found);
    }
}

/* ---- Pointers that move ---- */

static void cross_at(tch_dispatcher *d, const tch_touch *pointer, motion how) {
    crossed_list *before = list_of(watchers_of(d), pointer), *now = &watchers_of(d)->found;
    now->count = 0;
    if (how != VANISHED) {
        find_watchers(d, pointer, now);
    }
    for (uint32_t at = 0; at < before->count; at++) {
        if (!is_listed(now, before->handles[at])) {
            tell(d, before->handles[at], TCH_LEFT, pointer);
        }
    }
    for (uint32_t at = 0; at < now->count; at++) {
        bool is_new = !is_listed(before, now->handles[at]);
        if (is_new || how == MOVED) {
            tell(d, now->handles[at], is_new ? TCH_ENTERED : TCH_INSIDE, pointer);
        }
    }
    before->count = how == LIFTED ? 0 : now->count;
    for (uint32_t at = 0; at < now->count; at++) {
        before->handles[at] = now->handles[at];
        if (how == LIFTED) {
            tell(d, now->handles[at], TCH_DROPPED, pointer);
        }
    }
}

static void cross_touches(tch_dispatcher *d, tch_phase phase, uint64_t slots) {
    motion how = phase == TCH_CANCELLED ? VANISHED : phase == TCH_ENDED ? LIFTED : MOVED;
    for (; slots; slots &= slots - 1) {
        cross_at(d, &d->fingers[lowest_bit(slots)].touch, how);
    }
}

void tchi_move_hovers(tch_dispatcher *d, uint64_t hovers) {
    for (; hovers; hovers &= hovers - 1) {
        cross_at(d, &watchers_of(d)->hovers[lowest_bit(hovers)], MOVED);
    }
}

void tchi_end_hovers(tch_dispatcher *d, uint64_t hovers) {
    for (; hovers; hovers &= hovers - 1) {
        tch_touch *hover = &watchers_of(d)->hovers[lowest_bit(hovers)];
        watchers_of(d)->hovering &= ~bit(lowest_bit(hovers));
        hover->previous = hover->point;
        cross_at(d, hover, VANISHED);
    }
    end_event(d);
}

static void end_all_hovers(tch_dispatcher *d) {
    tchi_end_hovers(d, watchers_of(d)->hovering);
}

/* ---- Pointers at rest ---- */

typedef void (*visit_fn)(tch_dispatcher *d, const tch_touch *pointer, tch_handle leaver);

static void visit_at_rest(tch_dispatcher *d, tch_touch pointer, visit_fn visit, tch_handle leaver) {
    pointer.previous = pointer.point;
    visit(d, &pointer, leaver);
}

/* A whole event. */
static void visit_all(tch_dispatcher *d, visit_fn visit, tch_handle leaver) {
    for (uint64_t left = d->down; left; left &= left - 1) {
        visit_at_rest(d, d->fingers[lowest_bit(left)].touch, visit, leaver);
    }
    for (uint64_t left = watchers_of(d)->hovering; left; left &= left - 1) {
        visit_at_rest(d, watchers_of(d)->hovers[lowest_bit(left)], visit, leaver);
    }
    end_event(d);
}

/* Takes the pointer out of one watcher or, for a null handle, out of those that are shut out. */
static void leave_watchers(tch_dispatcher *d, const tch_touch *pointer, tch_handle leaver) {
    crossed_list *list = list_of(watchers_of(d), pointer);
    uint32_t kept = 0;
    for (uint32_t at = 0; at < list->count; at++) {
        tch_handle handle = list->handles[at];
        const handler *watcher = find_handler(d, handle);
        if (watcher &&
            (leaver.bits ? handle.bits == leaver.bits : is_shut_out(&d->scene, &watcher->seat))) {
            tell(d, handle, TCH_LEFT, pointer);
        } else {
            list->handles[kept++] = handle;
        }
    }
    list->count = kept;
}

static void dismiss_watcher(tch_dispatcher *d, tch_handle leaver) {
    visit_all(d, leave_watchers, leaver);
}

static void sweep_watchers(tch_dispatcher *d) {
    visit_all(d, leave_watchers, (tch_handle){0});
}

static void cross_at_rest(tch_dispatcher *d, const tch_touch *pointer, tch_handle unused) {
    (void)unused;
    cross_at(d, pointer, RESTED);
}

static void refresh_pointers(tch_dispatcher *d, const void *unused) {
    (void)unused;
    if (d->watching) {
        visit_all(d, cross_at_rest, (tch_handle){0});
    }
}

tch_status tch_refresh_pointers(tch_dispatcher *dispatcher) {
    CAPTURED(dispatcher, refresh_pointers(dispatcher));
    return tchi_act_with(dispatcher, TURN_COUNTED, refresh_pointers, "", 0);
}

/* ---- Memory ---- */

static size_t watchers_bytes(const tch_dispatcher *d) {
    return sizeof(watchers) + (TCH_MAX_HOVERS + d->max_touches) * sizeof(crossed_list);
}

static void free_watchers(tch_dispatcher *d) {
    ARRAY_FREE(&d->memory, watchers_of(d)->callbacks);
    tchi_free(&d->memory, d->watching, 1, watchers_bytes(d));
}

bool tchi_start_watching(tch_dispatcher *d) {
    watchers *all = tchi_allocate_zeroed(&d->memory, 1, watchers_bytes(d));
    if (all) {
        static const watch_hooks hooks = {cross_touches, end_all_hovers, sweep_watchers,
                                          dismiss_watcher, free_watchers};
        all->hooks = hooks;
        d->watching = &all->hooks;
    }
    return all;
}
