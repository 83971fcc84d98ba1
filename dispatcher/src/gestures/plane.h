/* Vectors, and the way between the screen and a recogniser's space. */
#ifndef TCHI_PLANE_H
#define TCHI_PLANE_H

#include "../tree/tree.h"

INLINE fine_point fine(tch_point point) {
    return (fine_point){point.x, point.y};
}

INLINE fine_point plus(fine_point a, fine_point b) {
    return (fine_point){a.x + b.x, a.y + b.y};
}

INLINE fine_point minus(fine_point a, fine_point b) {
    return (fine_point){a.x - b.x, a.y - b.y};
}

INLINE fine_point times(fine_point a, double factor) {
    return (fine_point){a.x * factor, a.y * factor};
}

INLINE double dot(fine_point a, fine_point b) {
    return a.x * b.x + a.y * b.y;
}

INLINE double cross(fine_point a, fine_point b) {
    return a.x * b.y - a.y * b.x;
}

INLINE fine_point way(tch_point from, tch_point to) {
    return minus(fine(to), fine(from));
}

INLINE bool is_longer(fine_point vector, double length) {
    return dot(vector, vector) > length * length;
}

INLINE tch_point finite_or_zero(fine_point point) {
    return LIKELY(point_is_finite(rounded(point))) ? rounded(point) : (tch_point){0, 0};
}

/* A space's axes and origin, as they lie on the screen. */
typedef struct frame {
    fine_point x, y, origin;
} frame;

INLINE fine_point vector_to_screen(const frame *of, fine_point vector) {
    return plus(times(of->x, vector.x), times(of->y, vector.y));
}

/* The way back from the screen. The factor is kept apart, so that terms which cancel give zero. */
typedef struct inverse_frame {
    fine_point by_x, by_y, origin;
    double factor;
} inverse_frame;

INLINE inverse_frame inverse_of(frame own) {
    return (inverse_frame){
        {own.y.y, -own.x.y}, {-own.y.x, own.x.x}, own.origin, 1 / cross(own.x, own.y)};
}

/* Not finite where the space is collapsed. */
INLINE fine_point vector_to_local(const inverse_frame *of, fine_point vector) {
    return times(plus(times(of->by_x, vector.x), times(of->by_y, vector.y)), of->factor);
}

/* In the space above it. */
INLINE frame frame_of_group(const group *own) {
    const tch_transform *by = &own->transform;
    return LIKELY(own->transformed) ? (frame){{by->a, by->b}, {by->c, by->d}, {by->tx, by->ty}}
                                    : (frame){{1, 0}, {0, 1}, {0, 0}};
}

INLINE frame frame_of_space(const tree *scene, uint32_t home) {
    if (!home) {
        return (frame){{1, 0}, {0, 1}, {0, 0}};
    }
    frame own = frame_of_group(group_at(scene, home));
    while ((home = home_of(scene, home))) {
        frame step = frame_of_group(group_at(scene, home));
        own = (frame){vector_to_screen(&step, own.x), vector_to_screen(&step, own.y),
                      plus(vector_to_screen(&step, own.origin), step.origin)};
    }
    return own;
}

/* These stand in for the maths library, which many platforms keep apart from libc. The first takes
 * a number that is positive and finite. */
double tchi_square_root(double value);
double tchi_angle_of(fine_point vector);

#endif
