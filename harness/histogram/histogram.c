#include "histogram/histogram.h"

#include <math.h>

void histogram_merge(histogram *into, const histogram *from) {
    for (unsigned i = 0; i < HISTOGRAM_BUCKETS; i++) {
        into->buckets[i] += from->buckets[i];
    }
    into->count += from->count;
    into->max = from->max > into->max ? from->max : into->max;
}

static uint64_t bucket_top(unsigned bucket) {
    unsigned row = bucket >> HISTOGRAM_STEP_BITS;
    unsigned shift = row ? row - 1 : 0;
    uint64_t bottom = (uint64_t)(bucket - (shift << HISTOGRAM_STEP_BITS)) << shift;
    return bottom + ((UINT64_C(1) << shift) - 1);
}

uint64_t histogram_percentile(const histogram *h, double percent) {
    /* The factor keeps 99.9% of 1,000 at rank 999, though 99.9 has no exact binary form. */
    double rank = fmax(1, ceil((double)h->count * percent / 100 * (1 - 0x1p-50)));
    uint64_t seen = 0;
    for (unsigned i = 0; i < HISTOGRAM_BUCKETS; i++) {
        seen += h->buckets[i];
        if ((double)seen >= rank) {
            return bucket_top(i) < h->max ? bucket_top(i) : h->max;
        }
    }
    return h->max;
}
