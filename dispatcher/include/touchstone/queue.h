/* A lock-free queue that carries events from one producer thread to one consumer thread. The
 * manual is docs/queue.md.
 *
 * Threads    One thread at a time may make the producer's calls, which are wait-free, and one at a
 *            time the consumer's. They may be the same thread.
 * Ownership  The configuration and each event are copied during the call. The contexts of the hooks
 *            must outlive the queue. Nothing allocates after creation.
 * Errors     Pointers must be valid; only those marked optional may be NULL.
 * Overflow   Moves and hovers are left out ("shed") first, as they may not use the reserve. But
 *            each finger's latest shed move is kept aside, and arrives in its place in the stream.
 *            If another event does not fit either, it is dropped, its place is marked as a gap, and
 *            the consumer cancels all touches there. So no finger sticks, and once the queue is
 *            empty, produced = delivered + coalesced + dropped.
 */
#ifndef TOUCHSTONE_QUEUE_H
#define TOUCHSTONE_QUEUE_H

#include <touchstone/pointers.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TCH_QUEUE_MIN_CAPACITY = 4, TCH_QUEUE_MAX_CAPACITY = 1 << 26 };

typedef struct tch_queue tch_queue;

/* Room is counted in 16-byte records. An event of n contacts takes n + 1, and one is always kept
 * for a gap's mark. A tch_pointer_event takes one more, and one for every two details. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): new fields go last */
typedef struct tch_queue_config {
    uint32_t capacity; /* rounded up to a power of two; 0: 16384 */
    uint32_t reserve;  /* records that moves may not use; 0: a quarter of the capacity */
    bool coalesce;     /* merge each run of moved events that one drain finds into one event */
    tch_allocator allocator;
    /* Optional, so that the consumer can sleep. The producer calls it at its first push or cancel
     * since the latest drain began. It must leave a signal that lasts until the consumer takes it,
     * as sem_post does, and the consumer must drain after each. Then no wake-up is lost. */
    void (*wake)(void *context);
    void *wake_context;
    /* For how many fingers shed moves are kept, at 120 bytes each, up to 256. 0: 256, or 64 if the
     * capacity is 128 or less. */
    uint32_t max_touches;
} tch_queue_config;

/* `config` is optional. Errors: INVALID (a capacity or max_touches out of range, a reserve that
 * leaves no room for a move), NO_MEMORY; *out is then NULL. */
TCH_API tch_status tch_queue_create(const tch_queue_config *config, tch_queue **out);

/* Both threads must be done with it. NULL is accepted. */
TCH_API void tch_queue_destroy(tch_queue *queue);

/* ---- Producer ---- */

/* OK: the event crosses whole. FULL: it was shed or dropped, and counted; carry on, and do not push
 * it again. Other errors: INVALID (phase), LIMIT (over TCH_MAX_CONTACTS). */
TCH_API tch_status tch_queue_push(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                                  size_t count, uint64_t time);

/* For a producer that can wait: FULL changes and counts nothing, so the call can be repeated. An
 * event that even an empty queue would refuse gives LIMIT. */
TCH_API tch_status tch_queue_try_push(tch_queue *queue, tch_phase phase,
                                      const tch_contact *contacts, size_t count, uint64_t time);

/* The same two for tch_input_pointers. Errors: INVALID (action), LIMIT (over TCH_MAX_POINTERS). */
TCH_API tch_status tch_queue_push_pointers(tch_queue *queue, const tch_pointer_event *event);
TCH_API tch_status tch_queue_try_push_pointers(tch_queue *queue, const tch_pointer_event *event);

/* Has the consumer cancel all touches at this place in the stream. It always fits. */
TCH_API void tch_queue_cancel_all(tch_queue *queue);

/* ---- Consumer ---- */

/* Dispatches what the queue holds at the call, so it returns however fast the producer is.
 * `count` is optional and gets the number of events and cancels.
 * Errors: BUSY (from a callback; drain again before sleeping); NO_MEMORY (a began or a hover was
 * refused; the rest was dispatched). */
TCH_API tch_status tch_drain(tch_dispatcher *dispatcher, tch_queue *queue, size_t *count);

/* Takes events for something other than a dispatcher. `contacts` is valid during the call. */
typedef struct tch_sink {
    void (*event)(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                  uint64_t time);
    void (*cancel_all)(void *context);
    void *context;
    /* Optional: takes what was pushed as a tch_pointer_event. Without it, those of the four phases
     * go to `event`, and the others nowhere. */
    void (*pointers)(void *context, const tch_pointer_event *event);
} tch_sink;

/* tch_drain for a sink. A coalesced event has each finger's last point and the run's last time.
 * Error: BUSY (from this queue's own sink or drain). */
TCH_API tch_status tch_queue_consume(tch_queue *queue, const tch_sink *sink, size_t *count);

/* ---- Any thread ---- */

/* All but `gaps` count contacts. Each is exact, and they add up once both threads are at rest. A
 * move that was kept aside counts as shed and dropped until it arrives, and then as delivered. */
typedef struct tch_queue_stats {
    uint64_t produced, delivered, coalesced, dropped;
    uint64_t shed; /* the part of `dropped` that was moves */
    uint64_t gaps; /* times that the consumer cancelled all touches because of an overflow */
} tch_queue_stats;

TCH_API tch_queue_stats tch_queue_get_stats(const tch_queue *queue);

#ifdef __cplusplus
}
#endif

#endif
