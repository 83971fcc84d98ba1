/* The queue's state, which its producer and consumer share. */
#ifndef TCH_RING_H
#define TCH_RING_H

#include "input.h"

#include <touchstone/queue.h>

#include <stdalign.h>
#include <stdatomic.h>

/* An event is a header and its contacts, each one record. A header's kind is a phase or a mark. */
enum { MARK_GAP = TCH_CANCELLED + 1, MARK_CANCEL };

typedef struct header {
    uint64_t time;
    uint32_t kind, count;
} header;

_Static_assert(sizeof(header) == sizeof(tch_contact), "a header takes one record");

/* Positions count records from the start, and never wrap. An event that starts near the end of the
 * ring runs on into spare records behind it, so it is always read in place, in one piece. */
typedef struct ring {
    tch_contact *records;
    uint64_t mask;
} ring;

/* Written by one thread, read by any. */
typedef _Atomic uint64_t counter;

typedef struct move_run {
    size_t count; /* of fingers */
    uint64_t time;
    tch_contact contacts[TCH_MAX_CONTACTS];
    trail trails[TCH_MAX_CONTACTS];
    uint64_t last_event[TCH_MAX_CONTACTS];
    tch_sample samples[];
} move_run;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the padding is the point. */
struct tch_queue {
    alignas(LINE_PAIR) struct {
        ring ring;
        uint64_t tail, head_seen;
        uint64_t limits[4]; /* by phase: the most records in use after its event */
        uint64_t gap_end;   /* the tail just after the latest gap's mark */
        counter pushed, shed, lost;
    } producer;
    alignas(LINE_PAIR) _Atomic uint64_t tail;
    alignas(LINE_PAIR) _Atomic uint64_t head;
    alignas(LINE_PAIR) struct {
        ring ring;
        uint64_t head;
        bool active;
        move_run *run; /* NULL unless coalescing */
        counter delivered, coalesced, gaps;
    } consumer;
    heap memory;
    void *block;
};

INLINE void count_up(counter *total, uint64_t more) {
    uint64_t before = atomic_load_explicit(total, memory_order_relaxed);
    atomic_store_explicit(total, before + more, memory_order_relaxed);
}

INLINE tch_contact *record_at(ring in, uint64_t position) {
    return &in.records[position & in.mask];
}

INLINE header header_at(ring in, uint64_t position) {
    header found;
    memcpy(&found, record_at(in, position), sizeof found);
    return found;
}

/* Merges the moved events that start at `head` and lie before `tail`, and counts the contacts that
 * went in. Returns the position after them. */
uint64_t tch_coalesce(move_run *run, ring in, uint64_t head, uint64_t tail, uint64_t *contacts);

#endif
