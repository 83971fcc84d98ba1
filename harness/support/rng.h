/* SplitMix64: the same seed gives the same run on every platform. */
#ifndef SUPPORT_RNG_H
#define SUPPORT_RNG_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state; /* the seed, to begin with */
} rng;

static inline uint64_t rng_next(rng *r) {
    uint64_t mixed = r->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

static inline uint32_t rng_below(rng *r, uint32_t limit) {
    return (uint32_t)(((rng_next(r) >> 32) * limit) >> 32);
}

static inline bool rng_one_in(rng *r, uint32_t odds) {
    return rng_below(r, odds) == 0;
}

static inline float rng_between(rng *r, float low, float high) {
    return low + (high - low) * ((float)(rng_next(r) >> 40) * 0x1p-24F);
}

#endif
