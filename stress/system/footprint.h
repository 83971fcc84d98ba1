/* The process's memory over time. */
#ifndef STRESS_FOOTPRINT_H
#define STRESS_FOOTPRINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FOOTPRINT_ROWS = 600 };

typedef struct footprint_row {
    double seconds;
    uint64_t resident_bytes, engine_bytes, delivered;
} footprint_row;

/* Evenly spaced rows, however many readings there are. Zero is empty. */
typedef struct footprint {
    footprint_row rows[FOOTPRINT_ROWS];
    size_t count;
    uint64_t readings;
    unsigned halvings;
} footprint;

void footprint_add(footprint *memory, footprint_row reading);

/* Whether the second half has two rows to compare. */
bool footprint_has_trend(const footprint *memory);

/* Of resident memory over the second half of the rows; the first half is left for warming up. */
int64_t footprint_growth(const footprint *memory);

/* The growth is at most 1 MiB, or 1% of the first reading. */
bool footprint_is_flat(const footprint *memory);

uint64_t resident_bytes(void);

/* Writes to unused memory, so that using it later takes no page faults. */
void memory_touch(void *memory, size_t size);

/* Zeroed, and touched. */
void *memory_resident(size_t size);

#endif
