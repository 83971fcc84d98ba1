#include "worker/coverage.h"

#include <endian.h>
#include <string.h>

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

/* A bit for each of eight counters that is not 0, the first lowest. */
static inline uint64_t bits_of(const uint8_t *counters) {
    const uint64_t low_sevens = UINT64_C(0x7f7f7f7f7f7f7f7f);
    uint64_t word;
    memcpy(&word, counters, sizeof word);
    word = le64toh(word);
    uint64_t tops = (((word & low_sevens) + low_sevens) | word) & ~low_sevens;
    return tops * UINT64_C(0x0002040810204081) >> 56;
}

static inline uint64_t bits_of_block(const uint8_t *counters) {
    uint64_t any = 0;
    for (size_t i = 0; i < BLOCK; i += sizeof any) {
        uint64_t word;
        memcpy(&word, counters + i, sizeof word);
        any |= word;
    }
    uint64_t met = 0;
#pragma GCC unroll 8
    for (size_t i = 0; any && i < BLOCK; i += 8) {
        met |= bits_of(counters + i) << i;
    }
    return met;
}

static uint64_t bits_of_rest(const uint8_t *counters, size_t count) {
    uint64_t met = 0;
    for (size_t i = 0; i < count; i++) {
        met |= (uint64_t)(counters[i] != 0) << i;
    }
    return met;
}

/* This runs after every scenario, so it has one branch to guess for each counter that was met. */
size_t coverage_take_gains(const cost_level *costs, cost_level cost, uint32_t *gains, size_t room) {
    size_t count = 0;
    for (size_t i = 0; i < module_count; i++) {
        const module part = modules[i];
        for (size_t at = 0; at < part.count; at += BLOCK) {
            uint8_t *block = part.counters + at;
            uint64_t met = at + BLOCK <= part.count ? bits_of_block(block)
                                                    : bits_of_rest(block, part.count - at);
            for (; met; met &= met - 1) {
                size_t place = (size_t)__builtin_ctzll(met);
                size_t edge = (part.first_edge + at + place) % EDGES_MAX;
                uint32_t feature = (uint32_t)(edge * RANGES + ranges[block[place]]);
                block[place] = 0;
                if (count < room && __builtin_expect(level_is_gain(cost, costs[feature]), 0)) {
                    gains[count++] = feature;
                }
            }
        }
    }
    return count;
}
