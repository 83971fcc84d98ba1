#include "worker/coverage.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { MODULES_MAX = 1024, BLOCK = 64 };

typedef struct module {
    uint8_t *counters;
    size_t count, first_edge;
} module;

static module modules[MODULES_MAX];
static size_t module_count, edge_count;
static uint8_t ranges[UINT8_MAX + 1]; /* by count */

/* 1, 2, 3, 4, 5 to 8, 9 to 16, 17 to 64, and more: limits in engines lie just below these starts.
 */
__attribute__((constructor)) static void fill_ranges(void) {
    for (size_t count = 0; count < sizeof ranges; count++) {
        ranges[count] = (uint8_t)((count > 1) + (count > 2) + (count > 3) + (count > 4) +
                                  (count > 8) + (count > 16) + (count > 64));
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is clang's. */
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) {
    bool is_repeat = module_count && modules[module_count - 1].counters == start;
    if (!is_repeat && module_count < MODULES_MAX) {
        modules[module_count++] = (module){start, (size_t)(end - start), edge_count};
        edge_count += (size_t)(end - start);
    }
}

size_t coverage_edge_count(void) {
    return edge_count;
}

void coverage_clear(void) {
    coverage_take_gains(NULL, 0, NULL, 0);
}

/* A bit for each counter that is not 0, the first lowest. */
static uint64_t bits_of(const uint8_t *counters, size_t count) {
    uint64_t met = 0;
    for (size_t i = 0; i < count; i++) {
        met |= (uint64_t)(counters[i] != 0) << i;
    }
    return met;
}

static inline uint64_t bits_of_block(const uint8_t *counters) {
#ifdef __SSE2__
    uint64_t zeros = 0;
    for (size_t i = 0; i < BLOCK; i += sizeof(__m128i)) {
        __m128i some = _mm_loadu_si128((const __m128i *)(counters + i));
        zeros |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(some, _mm_setzero_si128())) << i;
    }
    return ~zeros;
#else
    static const uint8_t unmet[BLOCK];
    return __builtin_memcmp(counters, unmet, BLOCK) == 0 ? 0 : bits_of(counters, BLOCK);
#endif
}

/* Lists every feature that was met, and clears. It has one branch to guess for each. */
static size_t take_features(uint32_t *features) {
    size_t count = 0;
    for (size_t i = 0; i < module_count; i++) {
        const module part = modules[i];
        for (size_t at = 0; at < part.count; at += BLOCK) {
            uint8_t *block = part.counters + at;
            uint64_t met =
                at + BLOCK <= part.count ? bits_of_block(block) : bits_of(block, part.count - at);
            for (; met; met &= met - 1) {
                size_t place = (size_t)__builtin_ctzll(met);
                size_t edge = (part.first_edge + at + place) % EDGES_MAX;
                features[count++ % EDGES_MAX] = (uint32_t)(edge * RANGES + ranges[block[place]]);
                block[place] = 0;
            }
        }
    }
    return count < EDGES_MAX ? count : EDGES_MAX;
}

/* The costs are read in a pass of their own, so that the cache's misses overlap. */
size_t coverage_take_gains(const cost_level *costs, cost_level cost, uint32_t *gains, size_t room) {
    static uint32_t features[EDGES_MAX];
    size_t met = take_features(features);
    size_t count = 0;
    for (size_t i = 0; i < met && count < room; i++) {
        if (__builtin_expect(level_is_gain(cost, costs[features[i]]), 0)) {
            gains[count++] = features[i];
        }
    }
    return count;
}
