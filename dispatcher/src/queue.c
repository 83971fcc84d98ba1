/* The queue's life, and its producer. */
#include "ring.h"

/* The consumer's core has copies of the ring's lines. Claiming them this many records early keeps
 * the producer's stores from waiting for each in turn. */
enum { WRITE_AHEAD = 192, RECORDS_A_LINE = CACHE_LINE / sizeof(tch_contact) };
enum { DEFAULT_CAPACITY = 16384, SMALLEST_EVENT = 2 };

tch_status tch_queue_create(const tch_queue_config *config, tch_queue **out) {
    tch_queue_config chosen = config ? *config : (tch_queue_config){0};
    uint32_t wanted = chosen.capacity ? chosen.capacity : DEFAULT_CAPACITY;
    heap memory;
    *out = NULL;
    if (!tch_heap_init(&memory, &chosen.allocator) || wanted < TCH_QUEUE_MIN_CAPACITY ||
        wanted > TCH_QUEUE_MAX_CAPACITY) {
        return TCH_ERROR_INVALID;
    }
    size_t capacity = TCH_QUEUE_MIN_CAPACITY;
    while (capacity < wanted) {
        capacity *= 2;
    }
    size_t usable = capacity - 1, reserve = chosen.reserve ? chosen.reserve : capacity / 4;
    if (reserve > usable - SMALLEST_EVENT) {
        return TCH_ERROR_INVALID;
    }

    size_t records = capacity + TCH_MAX_CONTACTS;
    size_t run_bytes = chosen.coalesce ? sizeof(move_run) + capacity * sizeof(tch_sample) : 0;
    size_t bytes = LINE_PAIR + sizeof(tch_queue) + records * sizeof(tch_contact) + run_bytes;
    void *block = tch_heap_allocate(&memory, bytes, 1);
    if (!block) {
        return TCH_ERROR_NO_MEMORY;
    }
    /* Touching every page now keeps page faults out of the producer's calls. */
    memset(block, 0, bytes);
    tch_queue *queue = align_up(block, LINE_PAIR);
    ring made = {(tch_contact *)(queue + 1), capacity - 1};
    queue->producer.ring = queue->consumer.ring = made;
    for (int phase = TCH_BEGAN; phase <= TCH_CANCELLED; phase++) {
        queue->producer.limits[phase] = phase == TCH_MOVED ? usable - reserve : usable;
    }
    queue->producer.gap_end = UINT64_MAX;
    queue->consumer.run = chosen.coalesce ? (move_run *)(made.records + records) : NULL;
    queue->memory = memory;
    queue->block = block;
    *out = queue;
    return TCH_OK;
}

void tch_queue_destroy(tch_queue *queue) {
    if (queue) {
        heap memory = queue->memory;
        tch_heap_free(&memory, queue->block, memory.bytes, 1);
    }
}

/* The consumer's position is read only when the last one seen leaves too little room. */
INLINE bool has_room(tch_queue *queue, uint64_t records, uint64_t limit) {
    uint64_t end = queue->producer.tail + records;
    if (LIKELY(end - queue->producer.head_seen <= limit)) {
        return true;
    }
    queue->producer.head_seen = atomic_load_explicit(&queue->head, memory_order_acquire);
    return end - queue->producer.head_seen <= limit;
}

INLINE void publish(tch_queue *queue, uint32_t kind, const tch_contact *contacts, size_t count,
                    uint64_t time) {
    uint64_t tail = queue->producer.tail;
    tch_contact *records = record_at(queue->producer.ring, tail);
    header first = {time, kind, (uint32_t)count};
    for (size_t at = 0; at <= count; at += RECORDS_A_LINE) {
        prefetch_to_write(record_at(queue->producer.ring, tail + WRITE_AHEAD + at));
    }
    memcpy(records, &first, sizeof first);
    for (size_t at = 0; at < count; at++) {
        records[1 + at] = contacts[at];
    }
    queue->producer.tail = tail + 1 + count;
    atomic_store_explicit(&queue->tail, tail + 1 + count, memory_order_release);
}

/* Events leave one record free, so only a ring that ends in a mark can be too full for one. */
static void mark(tch_queue *queue, uint32_t kind) {
    if (has_room(queue, 1, queue->producer.ring.mask + 1)) {
        publish(queue, kind, NULL, 0, 0);
    }
}

INLINE tch_status try_push(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                           size_t count, uint64_t time) {
    if (UNLIKELY((unsigned)phase > TCH_CANCELLED)) {
        return TCH_ERROR_INVALID;
    }
    if (UNLIKELY(count == 0 || count > TCH_MAX_CONTACTS)) {
        return count == 0 ? TCH_OK : TCH_ERROR_LIMIT;
    }
    if (UNLIKELY(!has_room(queue, count + 1, queue->producer.limits[phase]))) {
        return TCH_ERROR_FULL;
    }
    count_up(&queue->producer.pushed, count);
    if (count == 1) {
        publish(queue, phase, contacts, 1, time); /* with no loops */
    } else {
        publish(queue, phase, contacts, count, time);
    }
    return TCH_OK;
}

tch_status tch_queue_try_push(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                              size_t count, uint64_t time) {
    tch_status status = try_push(queue, phase, contacts, count, time);
    if (UNLIKELY(status == TCH_ERROR_FULL) && count + 1 > queue->producer.limits[phase]) {
        return TCH_ERROR_LIMIT;
    }
    return status;
}

tch_status tch_queue_push(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                          size_t count, uint64_t time) {
    tch_status status = try_push(queue, phase, contacts, count, time);
    if (UNLIKELY(status == TCH_ERROR_FULL)) {
        count_up(phase == TCH_MOVED ? &queue->producer.shed : &queue->producer.lost, count);
        if (phase != TCH_MOVED && queue->producer.gap_end != queue->producer.tail) {
            mark(queue, MARK_GAP);
            queue->producer.gap_end = queue->producer.tail;
        }
    }
    return status;
}

void tch_queue_cancel_all(tch_queue *queue) {
    mark(queue, MARK_CANCEL);
}

static uint64_t read_count(const counter *total) {
    return atomic_load_explicit(total, memory_order_relaxed);
}

tch_queue_stats tch_queue_get_stats(const tch_queue *queue) {
    tch_queue_stats stats = {.delivered = read_count(&queue->consumer.delivered),
                             .coalesced = read_count(&queue->consumer.coalesced),
                             .shed = read_count(&queue->producer.shed),
                             .gaps = read_count(&queue->consumer.gaps)};
    stats.dropped = stats.shed + read_count(&queue->producer.lost);
    stats.produced = stats.dropped + read_count(&queue->producer.pushed);
    return stats;
}
