/* Boxes, and the tests of many at once. All the vector code is here, each piece beside its plain
 * twin. */
#ifndef TCHI_VECTORS_H
#define TCHI_VECTORS_H

#include "platform.h"

#include <math.h>

#if HAS_VECTORS
/* A vector is passed in one register. Four floats go in two, and stall the load that joins them. */
typedef float four_floats __attribute__((vector_size(16), aligned(4)));
#else
typedef float four_floats[4];
#endif

/* Two corners: x0, y0, x1, y1. The first is inside, and the second is not. */
typedef struct box {
    four_floats edge;
} box;

enum { LANES = 16 };

/* Sixteen small boxes, one array for each edge. Both corners are inside. */
typedef struct box_lanes {
    int8_t edge[4][LANES];
} box_lanes;

/* Four whole numbers, one for each edge of a box. */
typedef struct edge_steps {
    int32_t edge[4];
} edge_steps;

typedef struct small_box {
    int8_t edge[4];
} small_box;

enum { STEP_LIMIT = 1 << 30 };

#if HAS_VECTORS

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));
typedef int8_t byte16 __attribute__((vector_size(16)));
typedef uint64_t word2 __attribute__((vector_size(16)));

INLINE float4 load_float4(const void *from) {
    float4 value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE box box_of_vector(float4 edges) {
    return (box){edges};
}

#if defined(__SSE2__)

#include <emmintrin.h>

INLINE uint32_t true_lanes(byte16 truth) {
    return (uint32_t)_mm_movemask_epi8((__m128i)truth);
}

INLINE byte16 narrowed(int4 a, int4 b, int4 c, int4 d) {
    return (byte16)_mm_packs_epi16(_mm_packs_epi32((__m128i)a, (__m128i)b),
                                   _mm_packs_epi32((__m128i)c, (__m128i)d));
}

INLINE uint32_t true_lanes_of_four(int4 a, int4 b, int4 c, int4 d) {
    return true_lanes(narrowed(a, b, c, d));
}

/* A bit for each of four vectors whose first two lanes alone are true. */
INLINE uint32_t true_in_first_half(int4 a, int4 b, int4 c, int4 d) {
    return (uint32_t)_mm_movemask_ps((__m128)((int4)narrowed(a, b, c, d) == 0xffff));
}

INLINE float4 lesser_lanes(float4 a, float4 b) {
    return _mm_min_ps(a, b);
}

INLINE float4 greater_lanes(float4 a, float4 b) {
    return _mm_max_ps(a, b);
}

#else

INLINE uint32_t true_lanes(byte16 truth) {
    const uint64_t own_bit = UINT64_C(0x8040201008040201), sum = UINT64_C(0x0101010101010101);
    word2 bits = (word2)truth & own_bit;
    return (uint32_t)(bits[0] * sum >> 56 | bits[1] * sum >> 56 << 8);
}

INLINE uint32_t true_lanes_of_four(int4 a, int4 b, int4 c, int4 d) {
    const int4 own_bit = {1, 2, 4, 8};
    int4 bits = (a & own_bit) | (b & own_bit) << 4 | (c & own_bit) << 8 | (d & own_bit) << 12;
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

INLINE uint32_t true_in_first_half(int4 a, int4 b, int4 c, int4 d) {
    uint32_t lanes = true_lanes_of_four(a, b, c, d);
    lanes &= ~lanes >> 2;
    return (lanes & lanes >> 1 & 0x1111) * 0x249 >> 9 & 0xf; /* brings every fourth bit together */
}

INLINE float4 choose_lanes(int4 truth, float4 if_true, float4 if_false) {
    return (float4)((truth & (int4)if_true) | (~truth & (int4)if_false));
}

INLINE float4 lesser_lanes(float4 a, float4 b) {
    return choose_lanes((int4)(a < b), a, b);
}

INLINE float4 greater_lanes(float4 a, float4 b) {
    return choose_lanes((int4)(a > b), a, b);
}

#endif

INLINE int4 edges_reached(const box *bounds, tch_point point) {
    return (int4)(bounds->edge <= (float4){point.x, point.y, point.x, point.y});
}

INLINE bool box_holds(const box *bounds, tch_point point) {
    return true_lanes((byte16)edges_reached(bounds, point)) == 0x00ff;
}

/* A bit for each box that holds the point. `count` is 4, 8, 12 or 16. */
INLINE uint32_t boxes_holding(const box *boxes, uint32_t count, tch_point point) {
    uint32_t found = 0;
#pragma GCC unroll 4
    for (uint32_t at = 0; at < count; at += 4) {
        found |= true_in_first_half(
                     edges_reached(&boxes[at], point), edges_reached(&boxes[at + 1], point),
                     edges_reached(&boxes[at + 2], point), edges_reached(&boxes[at + 3], point))
                 << at;
    }
    return found;
}

INLINE bool box_equals(const box *a, const box *b) {
    return true_lanes((byte16)(a->edge == b->edge)) == 0xffff;
}

INLINE bool boxes_share_edge(box a, box b) {
    return true_lanes((byte16)(a.edge == b.edge)) != 0;
}

INLINE bool box_is_finite(box bounds) {
    return true_lanes((byte16)(bounds.edge * 0.0F == 0.0F)) == 0xffff;
}

/* False if the rectangle is not finite. */
INLINE bool box_from_rect(box *bounds, const tch_rect *rect) {
    float4 given = load_float4(rect);
    *bounds = box_of_vector(given + (float4)(word2){0, ((word2)given)[0]});
    return box_is_finite(box_of_vector(given));
}

/* Whether the width and the height are above 0 and finite. */
INLINE bool box_has_area(box bounds) {
    int4 edges = (int4)bounds.edge;
    float4 sizes = (float4)(int4){edges[2], edges[3], edges[0], edges[1]} - bounds.edge;
    return true_lanes((byte16)(sizes < (float4){INFINITY, INFINITY, 0, 0})) == 0xffff;
}

/* The least box around two that are not empty. */
INLINE box box_around(box a, box b) {
    float4 low = lesser_lanes(a.edge, b.edge);
    float4 high = greater_lanes(a.edge, b.edge);
    return box_of_vector((float4)(word2){((word2)low)[0], ((word2)high)[1]});
}

INLINE box box_overlap(box a, box b) {
    float4 low = greater_lanes(a.edge, b.edge), high = lesser_lanes(a.edge, b.edge);
    return box_of_vector((float4)(word2){((word2)low)[0], ((word2)high)[1]});
}

/* Edge by edge. */
INLINE box box_sum(box a, box b) {
    return box_of_vector(a.edge + b.edge);
}

INLINE box box_product(box a, box b) {
    return box_of_vector(a.edge * b.edge);
}

INLINE box box_magnitude(box of) {
    return box_of_vector((float4)((int4)of.edge & INT32_MAX));
}

/* A step never decreases as its edge grows. The scale is not negative. */
INLINE edge_steps steps_of(box bounds, tch_point scale) {
    const float4 limit = (float4){1, 1, 1, 1} * (float)STEP_LIMIT;
    float4 scaled = bounds.edge * (float4){scale.x, scale.y, scale.x, scale.y};
    int4 whole = __builtin_convertvector(lesser_lanes(greater_lanes(scaled, -limit), limit), int4);
    edge_steps steps;
    memcpy(&steps, &whole, sizeof steps);
    return steps;
}

/* A bit for each lane whose box has the point inside it, or else, if `or_on_edge`, on its edge. */
INLINE uint32_t lanes_holding(const box_lanes *lanes, int8_t x, int8_t y, bool or_on_edge) {
    byte16 x0, y0, x1, y1;
    memcpy(&x0, lanes->edge[0], LANES);
    memcpy(&y0, lanes->edge[1], LANES);
    memcpy(&x1, lanes->edge[2], LANES);
    memcpy(&y1, lanes->edge[3], LANES);
    return or_on_edge ? true_lanes((byte16)((x0 > x) | (y0 > y) | (x > x1) | (y > y1))) ^ 0xffff
                      : true_lanes((byte16)((x0 < x) & (y0 < y) & (x < x1) & (y < y1)));
}

/* A bit for each of LANES values that equals the wanted one. */
INLINE uint32_t lanes_equal(const uint32_t *values, uint32_t wanted) {
    int32_t same = (int32_t)wanted;
    return true_lanes_of_four((int4)((int4)load_float4(values) == same),
                              (int4)((int4)load_float4(values + 4) == same),
                              (int4)((int4)load_float4(values + 8) == same),
                              (int4)((int4)load_float4(values + 12) == same));
}

#else

INLINE bool box_holds(const box *bounds, tch_point point) {
    const float *edge = bounds->edge;
    return edge[0] <= point.x && edge[1] <= point.y && point.x < edge[2] && point.y < edge[3];
}

INLINE uint32_t boxes_holding(const box *boxes, uint32_t count, tch_point point) {
    uint32_t found = 0;
    for (uint32_t at = 0; at < count; at++) {
        found |= (uint32_t)box_holds(&boxes[at], point) << at;
    }
    return found;
}

INLINE bool box_equals(const box *a, const box *b) {
    return a->edge[0] == b->edge[0] && a->edge[1] == b->edge[1] && a->edge[2] == b->edge[2] &&
           a->edge[3] == b->edge[3];
}

INLINE bool boxes_share_edge(box a, box b) {
    return a.edge[0] == b.edge[0] || a.edge[1] == b.edge[1] || a.edge[2] == b.edge[2] ||
           a.edge[3] == b.edge[3];
}

INLINE bool box_is_finite(box bounds) {
    const float *edge = bounds.edge;
    return edge[0] * 0.0F == edge[1] * 0.0F && edge[2] * 0.0F == edge[3] * 0.0F;
}

INLINE bool box_from_rect(box *bounds, const tch_rect *rect) {
    *bounds = (box){{rect->x, rect->y, rect->x + rect->w, rect->y + rect->h}};
    return box_is_finite((box){{rect->x, rect->y, rect->w, rect->h}});
}

INLINE bool box_has_area(box bounds) {
    float width = bounds.edge[2] - bounds.edge[0], height = bounds.edge[3] - bounds.edge[1];
    return width > 0 && width < INFINITY && height > 0 && height < INFINITY;
}

INLINE box box_around(box a, box b) {
    for (int low = 0, high = 2; low < 2; low++, high++) {
        a.edge[low] = a.edge[low] < b.edge[low] ? a.edge[low] : b.edge[low];
        a.edge[high] = a.edge[high] > b.edge[high] ? a.edge[high] : b.edge[high];
    }
    return a;
}

INLINE box box_overlap(box a, box b) {
    for (int low = 0, high = 2; low < 2; low++, high++) {
        a.edge[low] = a.edge[low] > b.edge[low] ? a.edge[low] : b.edge[low];
        a.edge[high] = a.edge[high] < b.edge[high] ? a.edge[high] : b.edge[high];
    }
    return a;
}

INLINE box box_sum(box a, box b) {
    for (int at = 0; at < 4; at++) {
        a.edge[at] += b.edge[at];
    }
    return a;
}

INLINE box box_product(box a, box b) {
    for (int at = 0; at < 4; at++) {
        a.edge[at] *= b.edge[at];
    }
    return a;
}

INLINE box box_magnitude(box of) {
    for (int at = 0; at < 4; at++) {
        of.edge[at] = of.edge[at] < 0 ? -of.edge[at] : of.edge[at];
    }
    return of;
}

INLINE int32_t step_of(float coordinate, float scale) {
    float scaled = coordinate * scale;
    scaled = scaled > (float)-STEP_LIMIT ? scaled : (float)-STEP_LIMIT;
    return (int32_t)(scaled < (float)STEP_LIMIT ? scaled : (float)STEP_LIMIT);
}

INLINE edge_steps steps_of(box bounds, tch_point scale) {
    return (edge_steps){{step_of(bounds.edge[0], scale.x), step_of(bounds.edge[1], scale.y),
                         step_of(bounds.edge[2], scale.x), step_of(bounds.edge[3], scale.y)}};
}

INLINE uint32_t lanes_holding(const box_lanes *lanes, int8_t x, int8_t y, bool or_on_edge) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < LANES; i++) {
        found |=
            (uint32_t)(lanes->edge[0][i] < x + or_on_edge && lanes->edge[1][i] < y + or_on_edge &&
                       x < lanes->edge[2][i] + or_on_edge && y < lanes->edge[3][i] + or_on_edge)
            << i;
    }
    return found;
}

INLINE uint32_t lanes_equal(const uint32_t *values, uint32_t wanted) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < LANES; i++) {
        found |= (uint32_t)(values[i] == wanted) << i;
    }
    return found;
}

#endif

/* The steps less those of a middle, each cut off to a byte. */
INLINE small_box small_box_of(edge_steps steps, int32_t middle_x, int32_t middle_y) {
    small_box small;
#if HAS_VECTORS && defined(__SSE2__)
    __m128i far =
        (__m128i)((int4)load_float4(&steps) - (int4){middle_x, middle_y, middle_x, middle_y});
    far = _mm_packs_epi32(far, far);
    int32_t bytes = _mm_cvtsi128_si32(_mm_packs_epi16(far, far));
    memcpy(&small, &bytes, sizeof small);
#else
    for (int at = 0; at < 4; at++) {
        int32_t far = steps.edge[at] - (at % 2 ? middle_y : middle_x);
        small.edge[at] = (int8_t)(far < INT8_MIN ? INT8_MIN : far > INT8_MAX ? INT8_MAX : far);
    }
#endif
    return small;
}

#endif
