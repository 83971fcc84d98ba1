/* The queue's state, which its producer and consumer share. */
#ifndef TCHI_RING_H
#define TCHI_RING_H

#include "../base/geometry.h"
#include "../base/memory.h"
#include "../dispatch/input.h"
#include "shelf.h"

#include <touchstone/queue.h>

#include <stdalign.h>

/* An event is a header and its contacts, each one record. A header's kind is a phase or a mark.
 * Or it is a pointer event's (event_kind.h), and then a record with the device and the packed
 * entries follow. */
enum { MARK_GAP = TCH_CANCELLED + 1, MARK_CANCEL };

/* The producer writes the seal last. There is no shared tail, whose line both cores would fight
 * over at each event: the consumer reads on until it meets a record that is not sealed. */
typedef struct header {
    uint64_t time;
    shared_word seal; /* the kind, the lap and the count; 0 where the next event will start */
} header;

/* A mark may fill the ring, and then it is followed by an old header. The lap tells that apart. */
enum { EVEN_LAP = 1 << 5, ODD_LAP = 1 << 6, SEAL_COUNT_SHIFT = 8 };

_Static_assert(sizeof(header) <= sizeof(tch_contact), "a header takes one record");

enum { SMALLEST_EVENT = 2, RECORDS_A_LINE = CACHE_LINE / sizeof(tch_contact) };

/* Positions count records from the start, modulo 2^32. An event that starts near the end of the
 * ring runs on into spare records behind it, so it is always read in place, in one piece. */
typedef struct ring {
    tch_contact *records;
    uint32_t mask;
} ring;

typedef struct move_run {
    tch_pointer_event merged; /* each finger's last entry */
    tch_contact contacts[TCH_MAX_CONTACTS];
    tch_detail details[TCH_MAX_POINTERS];
    trail trails[TCH_MAX_CONTACTS];
    uint32_t last_event[TCH_MAX_CONTACTS];
    tch_sample samples[]; /* and after those in use, their pressures */
} move_run;

/* Gives a dispatcher a pointer event, which is coalesced if it has trails. */
typedef tch_status (*pointer_input_fn)(tch_dispatcher *d, const tch_pointer_event *event,
                                       trail *trails);

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the padding is the point. */
struct tch_queue {
    alignas(LINE_PAIR) struct {
        ring ring;
        tch_contact *next; /* the tail's record */
        /* A plain event that ends by here takes the short way: it has room, and neither wraps nor
         * passes a milestone. No event does while the shelf or the wake hook has to hear of each.
         */
        tch_contact *easy_end;
        uint32_t lap, lap_start; /* the tail's, and the position of its first record */
        uint32_t head_seen;
        bool has_shed;       /* the consumer may not be done with the shelf */
        uint32_t move_limit; /* the most records in use after a move */
        counter pushed, lost;
        uint64_t pushed_at_gap; /* `pushed` at the latest gap's mark; UINT64_MAX: none to share */
        shelf_writer shelf;
        void (*wake)(void *context);
        void *wake_context;
    } producer;
    alignas(LINE_PAIR) counter shed; /* published once the moves are on the shelf */
    shared_word milestone;           /* the tail, when it last passed a multiple of the stride */
    alignas(LINE_PAIR) shared_word head;
    counter collected; /* the shelf's serials up to here are done with */
    /* The consumer wants a wake-up while these differ. */
    alignas(LINE_PAIR) shared_word wakes_given;
    shared_word wakes_asked;
    /* Set before the first pointer event is published, so that other programs do not link it. */
    pointer_input_fn input_pointers;
    alignas(LINE_PAIR) struct {
        ring ring;
        uint32_t head;
        uint32_t last_drain; /* its records */
        bool active, sleeps;
        move_run *run; /* NULL unless coalescing */
        uint64_t collected;
        counter delivered, coalesced, gaps;
        counter rescued; /* shed moves that were delivered from the shelf */
        shelf_reader shelf;
    } consumer;
    lender memory;
    void *block;
};

INLINE tch_contact *record_at(ring in, uint32_t position) {
    return &in.records[position & in.mask];
}

INLINE uint32_t seal_of(const tch_contact *record) {
    return load_acquire(&((const header *)(const void *)record)->seal);
}

INLINE uint64_t time_of(const tch_contact *record) {
    return ((const header *)(const void *)record)->time;
}

INLINE uint32_t lap_at(ring in, uint32_t position) {
    return position & (in.mask + 1) ? ODD_LAP : EVEN_LAP;
}

INLINE uint32_t kind_in(uint32_t seal) {
    return seal % EVEN_LAP;
}

INLINE uint32_t count_in(uint32_t seal) {
    return seal >> SEAL_COUNT_SHIFT;
}

INLINE uint32_t records_for(uint32_t kind, uint32_t count) {
    return (kind & KIND_POINTERS ? 2 : 1) + packed_length(count, kind & KIND_DETAILS);
}

/* Reads the sealed event at `position` in place, and returns its kind. */
INLINE uint32_t event_at(ring in, uint32_t position, tch_pointer_event *event) {
    const tch_contact *first = record_at(in, position), *next = first + 1;
    uint32_t seal = seal_of(first), kind = kind_in(seal);
    *event = (tch_pointer_event){action_of(kind), count_in(seal), .time = time_of(first)};
    if (kind & KIND_POINTERS) {
        event->device = next++->id;
    }
    unpack_entries(event, next, kind & KIND_DETAILS);
    return kind;
}

/* Merges the like moved events that start at `head` and lie before `tail`, and counts the contacts
 * that went in. Returns the position after them. */
uint32_t tchi_coalesce(move_run *run, ring in, uint32_t head, uint32_t tail, uint64_t *contacts);

/* The two pushes, for a valid event that is not empty. */
tch_status tchi_queue_try_push(tch_queue *queue, uint32_t kind, const tch_pointer_event *event);
tch_status tchi_queue_push(tch_queue *queue, uint32_t kind, const tch_pointer_event *event);

#endif
