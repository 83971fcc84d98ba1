#include "notices.h"

void tchi_look_into(arena *a, const recogniser *r) {
    a->inward = inverse_of(frame_of(r));
    a->inward_for = r->handle;
    a->inward_epoch = a->dispatcher->scene.epoch;
}

void tchi_zero_unless_finite(tch_gesture *gesture) {
    gesture->point = finite_or_zero(fine(gesture->point));
    gesture->delta = finite_or_zero(fine(gesture->delta));
}

void tchi_tell_press(recogniser *r) {
    if (r->shown_pressed != r->pressed && r->show_pressed) {
        r->shown_pressed = r->pressed;
        CALL_USER(r->dispatcher, SUBJECT_HANDLER, (uint32_t)r->handle.bits,
                  r->pressed ? CALLBACK_PRESSED : CALLBACK_UNPRESSED,
                  r->show_pressed(r->context, r->pressed));
    }
}

void tchi_tell_end(arena *a, notice news) {
    tch_gesture gesture;
    look_into(a, news.to);
    describe(a, news.to, news.phase, fine(news.point), fine(news.velocity), &gesture);
    gesture.velocity = gesture.delta;
    gesture.delta = (tch_point){0, 0};
    news.to->recognised(news.to->context, &gesture);
}

/* Both come from the fingers' places about their middle, so neither depends on which fingers they
 * are. Fingers within the slop of one another give neither, or a scale could reach 0. */
static void measure_pinch(arena *a, const recogniser *r, fine_point from, fine_point to,
                          tch_gesture *gesture) {
    double size_before = 0, size_after = 0, seen_before = 0, seen_after = 0;
    fine_point turn = {0, 0};
    for (uint64_t left = r->owned; left; left &= left - 1) {
        fine_point before = minus(fine(first_of(a, left)->told), from);
        fine_point after = minus(fine(first_of(a, left)->point), to);
        seen_before += 2 * dot(before, before);
        seen_after += 2 * dot(after, after);
        before = vector_to_local(&a->inward, before);
        after = vector_to_local(&a->inward, after);
        size_before += dot(before, before);
        size_after += dot(after, after);
        turn = plus(turn, (fine_point){dot(before, after), cross(before, after)});
    }
    double growth = size_after / size_before, least = a->slop * a->slop;
    if (seen_before > least && seen_after > least && growth > FLT_MIN && growth < FLT_MAX) {
        gesture->scale = (float)tchi_square_root(growth);
        gesture->rotation = (float)tchi_angle_of(turn);
    }
}

void tchi_tell_motion(arena *a, recogniser *r, tch_phase phase) {
    fine_point from = {0, 0}, to = {0, 0};
    bool is_news = phase == TCH_BEGAN;
    int count = 0;
    for (uint64_t left = r->owned; left; left &= left - 1, count++) {
        const contest *touch = first_of(a, left);
        from = plus(from, fine(touch->told));
        to = plus(to, fine(touch->point));
        is_news |= !same_point(touch->told, touch->point);
    }
    if (!is_news) {
        return;
    }
    double share = 1.0 / count;
    from = times(from, share);
    to = times(to, share);
    tch_gesture gesture;
    look_into(a, r);
    describe(a, r, phase, to, minus(to, from), &gesture);
    if (r->kind == TCH_PINCH) {
        measure_pinch(a, r, from, to, &gesture);
    }
    for (uint64_t left = r->owned; left; left &= left - 1) {
        first_of(a, left)->told = first_of(a, left)->point;
    }
    call_moving(a, r, &gesture);
}

void tchi_tell_notices(arena *a) {
    after_callback(a->dispatcher);
    while (a->notice_count > 0) {
        notice next = a->notices[a->notices_told++];
        /* A pan's notice is always the last, so one that hands on finds all the room. */
        if (a->notices_told == a->notice_count) {
            a->notices_told = a->notice_count = 0;
        }
        if (!next.to->handler) {
            continue;
        }
        if (next.of_press) {
            tchi_tell_press(next.to);
        } else if (next.phase >= TCH_ENDED) {
            tchi_tell_end(a, next);
        } else {
            tchi_tell_motion(a, next.to, next.phase);
        }
        after_callback(a->dispatcher);
    }
}
