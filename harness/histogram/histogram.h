/* A log-linear histogram of 64-bit values, in constant memory (58 KiB). Values below 256 are kept
 * exactly, and larger ones to within 1 part in 128. Zero is empty. One thread at a time. */
#ifndef HISTOGRAM_HISTOGRAM_H
#define HISTOGRAM_HISTOGRAM_H

#include <stdint.h>

enum {
    HISTOGRAM_STEP_BITS = 7, /* each power of two is cut into 128 equal steps */
    HISTOGRAM_BUCKETS = (64 - HISTOGRAM_STEP_BITS + 1) << HISTOGRAM_STEP_BITS,
};

typedef struct histogram {
    uint64_t count, max; /* both exact */
    uint64_t buckets[HISTOGRAM_BUCKETS];
} histogram;

/* Records `value`, `times` times over; `times` is at least 1. */
static inline void histogram_add(histogram *h, uint64_t value, uint64_t times) {
    int shift = 63 - __builtin_clzll(value | 1U << HISTOGRAM_STEP_BITS) - HISTOGRAM_STEP_BITS;
    h->buckets[((uint64_t)shift << HISTOGRAM_STEP_BITS) + (value >> shift)] += times;
    h->count += times;
    h->max = value > h->max ? value : h->max;
}

void histogram_merge(histogram *into, const histogram *from);

/* The least value that `percent` (0 to 100) of the records do not exceed, rounded up to the top of
 * its bucket but never above `max`. 0 if there are no records. */
uint64_t histogram_percentile(const histogram *h, double percent);

#endif
