/* A queue as a whole: its life and its statistics. */
#include "ring.h"

enum { DEFAULT_CAPACITY = 16384 };

/* Positions wrap at once, and not after days, so that every test crosses that point. */
#define FIRST_POSITION (UINT32_MAX - 31)

_Static_assert(1 + TCH_MAX_POINTERS * 3 / 2 <= TCH_MAX_CONTACTS, "no pointer event is longer");

tch_status tch_queue_create(const tch_queue_config *config, tch_queue **out) {
    tch_queue_config chosen = config ? *config : (tch_queue_config){0};
    uint32_t wanted = chosen.capacity ? chosen.capacity : DEFAULT_CAPACITY;
    lender memory;
    *out = NULL;
    if (!tchi_lender_init(&memory, &chosen.allocator) || wanted < TCH_QUEUE_MIN_CAPACITY ||
        wanted > TCH_QUEUE_MAX_CAPACITY || chosen.max_touches > TCH_MAX_CONTACTS) {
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

    size_t records = capacity + (capacity < TCH_MAX_CONTACTS ? capacity : TCH_MAX_CONTACTS);
    size_t run_bytes = chosen.coalesce ? sizeof(move_run) + capacity * sizeof(tch_sample) : 0;
    /* A small queue, as on a microcontroller, keeps the moves of as many fingers as can be down. */
    size_t slots = capacity < TCH_MAX_CONTACTS ? TCH_MAX_TOUCHES : TCH_MAX_CONTACTS;
    slots = chosen.max_touches ? chosen.max_touches : slots;
    size_t shelf_bytes = slots * SHELF_BYTES_A_SLOT;
    size_t bytes =
        LINE_PAIR + sizeof(tch_queue) + records * sizeof(tch_contact) + shelf_bytes + run_bytes;
    void *block = tchi_allocate(&memory, bytes, 1);
    if (!block) {
        return TCH_ERROR_NO_MEMORY;
    }
    /* Touching every page now keeps page faults out of the producer's calls. */
    memset(block, 0, bytes);
    tch_queue *queue = align_up(block, LINE_PAIR);
    ring made = {(tch_contact *)(queue + 1), (uint32_t)capacity - 1};
    char *shelf = (char *)(made.records + records);
    tchi_shelf_init(&queue->producer.shelf, &queue->consumer.shelf, shelf, (uint32_t)slots);
    queue->producer.ring = queue->consumer.ring = made;
    queue->producer.move_limit = (uint32_t)(usable - reserve);
    queue->producer.next = queue->producer.easy_end = record_at(made, FIRST_POSITION);
    queue->producer.lap = lap_at(made, FIRST_POSITION);
    queue->producer.lap_start = FIRST_POSITION & ~made.mask;
    queue->producer.wake = chosen.wake;
    queue->producer.wake_context = chosen.wake_context;
    queue->consumer.sleeps = chosen.wake;
    store_release(&queue->wakes_asked, 1);
    queue->producer.head_seen = queue->consumer.head = FIRST_POSITION;
    store_release(&queue->head, FIRST_POSITION);
    store_release(&queue->milestone, FIRST_POSITION);
    queue->producer.pushed_at_gap = UINT64_MAX;
    queue->consumer.run = chosen.coalesce ? (move_run *)(shelf + shelf_bytes) : NULL;
    queue->memory = memory;
    queue->block = block;
    *out = queue;
    return TCH_OK;
}

void tch_queue_destroy(tch_queue *queue) {
    if (queue) {
        lender memory = queue->memory;
        tchi_free(&memory, queue->block, memory.bytes, 1);
    }
}

tch_queue_stats tch_queue_get_stats(const tch_queue *queue) {
    /* In this order, so that no more are rescued than shed. */
    uint64_t rescued = counter_read(&queue->consumer.rescued);
    uint64_t refused_moves = counter_read(&queue->shed);
    uint64_t lost = counter_read(&queue->producer.lost);
    return (tch_queue_stats){
        .produced = counter_read(&queue->producer.pushed) + refused_moves + lost,
        .delivered = counter_read(&queue->consumer.delivered) + rescued,
        .coalesced = counter_read(&queue->consumer.coalesced),
        .dropped = refused_moves - rescued + lost,
        .shed = refused_moves - rescued,
        .gaps = counter_read(&queue->consumer.gaps),
    };
}
