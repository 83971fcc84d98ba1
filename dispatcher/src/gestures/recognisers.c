/* Setting up: the arena, its timing, and recognisers. */
#include "../dispatch/nodes.h"
#include "follow.h"
#include "lineups.h"
#include "timers.h"

enum { MOST_MS = 3600 * 1000 };

static bool is_distance(float value) {
    return value >= 0 && value <= FLT_MAX;
}

static bool is_valid(const tch_timing *timing) {
    uint64_t rate = timing->ticks_per_second;
    return (rate == 0 || (rate >= 1000 && rate <= UINT64_C(1000000000000))) &&
           is_distance(timing->slop) && is_distance(timing->double_tap_slop) &&
           timing->long_press_ms <= MOST_MS && timing->double_tap_ms <= MOST_MS;
}

static void apply_timing(arena *a, tch_timing timing) {
    uint64_t rate = timing.ticks_per_second ? timing.ticks_per_second : 1000000;
    a->beat = (tempo){rate, ticks_in(rate, SAMPLE_SPACING_MS), ticks_in(rate, WINDOW_MS),
                      ticks_in(rate, PAUSE_MS)};
    a->slop = timing.slop > 0 ? timing.slop : 10;
    a->double_tap_slop = timing.double_tap_slop > 0 ? timing.double_tap_slop : 4 * a->slop;
    a->long_press = ticks_in(rate, timing.long_press_ms ? timing.long_press_ms : 500);
    a->double_tap_gap = ticks_in(rate, timing.double_tap_ms ? timing.double_tap_ms : 300);
}

/* False if memory ran out. */
static bool ensure_arena(tch_dispatcher *d) {
    size_t bytes = sizeof(arena) + d->max_touches * sizeof(contest) +
                   most_notices(d->max_touches) * sizeof(notice);
    arena *a = d->referee ? NULL : tchi_allocate_zeroed(&d->memory, 1, bytes);
    if (a) {
        a->seam = (referee){.before_event = tchi_before_event,
                            .after_began = tchi_after_began,
                            .deliver_move = TCH_SMALL ? NULL : tchi_deliver_move,
                            .move_one = TCH_SMALL ? NULL : tchi_follow_one,
                            .withdraw = tchi_withdraw,
                            .stop_timers = tchi_stop_timers,
                            .sweep_timers = tchi_sweep_timers,
                            .bytes = bytes};
        a->dispatcher = d;
        a->contests = (contest *)(a + 1);
        a->notices = (notice *)(a->contests + d->max_touches);
        apply_timing(a, (tch_timing){0});
        tchi_open_contests(a, d->down);
        d->referee = &a->seam;
        d->gate |= GATE_TIMED;
    }
    return d->referee != NULL;
}

tch_status tch_set_timing(tch_dispatcher *dispatcher, const tch_timing *timing) {
    CAPTURED(dispatcher, set_timing(dispatcher, timing));
    tch_timing chosen = timing ? *timing : (tch_timing){0};
    if (!is_valid(&chosen)) {
        return TCH_ERROR_INVALID;
    }
    if (!ensure_arena(dispatcher)) {
        return TCH_ERROR_NO_MEMORY;
    }
    apply_timing(arena_of(dispatcher), chosen);
    return TCH_OK;
}

static bool ask_shape(void *delegate, tch_point point) {
    const recogniser *r = delegate;
    return r->shape(r->context, point);
}

static void release_recogniser(void *delegate) {
    recogniser gone = *(recogniser *)delegate;
    tchi_free(&gone.dispatcher->memory, delegate, 1, sizeof gone);
    if (gone.release) {
        gone.release(gone.context);
    }
}

tch_status tch_add_gesture(tch_dispatcher *dispatcher, const tch_gesture_desc *desc,
                           tch_handle *out) {
    CAPTURED(dispatcher, add_gesture(dispatcher, desc, out));
    tch_dispatcher *d = dispatcher;
    registration wanted;
    bool valid =
        read_targeted(&wanted, &(tch_targeted_desc){.began = tchi_join_line,
                                                    .cancelled = tchi_lose_touch,
                                                    .release = release_recogniser,
                                                    .bounds = desc->bounds,
                                                    .shape = desc->shape ? ask_shape : NULL});
    if (!valid || !desc->recognised || (unsigned)desc->kind > TCH_PINCH) {
        return TCH_ERROR_INVALID;
    }
    tch_status status =
        tchi_read_route(d, &wanted, (tch_route){desc->node, true, false, desc->overlay});
    if (status != TCH_OK) {
        return status;
    }
    recogniser *r = ensure_arena(d) ? tchi_allocate(&d->memory, 1, sizeof *r) : NULL;
    if (!r) {
        return TCH_ERROR_NO_MEMORY;
    }
    *r = (recogniser){.context = desc->context,
                      .recognised = desc->recognised,
                      .show_pressed = desc->pressed,
                      .shape = desc->shape,
                      .release = desc->release,
                      .dispatcher = d,
                      .kind = desc->kind,
                      .exclusive = desc->exclusive,
                      .patient = desc->patient};
    wanted.delegate = r;
    wanted.flags |= HANDLER_GESTURE;
    status = tchi_add(d, &wanted, &r->handle);
    if (status != TCH_OK) {
        tchi_free(&d->memory, r, 1, sizeof *r);
        return status;
    }
    r->handler = find_handler(d, r->handle);
    tchi_added_on_node(d, &wanted);
    if (out) {
        *out = r->handle;
    }
    return TCH_OK;
}

tch_status tch_set_coasting(tch_dispatcher *dispatcher, tch_handle pan, bool coasting) {
    CAPTURED(dispatcher, set_coasting(dispatcher, pan, coasting));
    const handler *found = find_handler(dispatcher, pan);
    if (!found) {
        return TCH_ERROR_NOT_FOUND;
    }
    if (!has_flag(found, HANDLER_GESTURE) || !is_pan(found->delegate)) {
        return TCH_ERROR_INVALID;
    }
    ((recogniser *)found->delegate)->coasting = coasting;
    return TCH_OK;
}
