/* The queue's producer. */
#include "ring.h"

/* The consumer's core has copies of the ring's lines. Claiming them this many records early keeps
 * the producer's stores from waiting for each in turn. Much earlier, and that core's prefetcher
 * takes them back. */
enum { WRITE_AHEAD = 32, WRITE_AHEAD_OF_SINGLES = 48 };

/* A drain that is far behind looks for the last event from the latest milestone. They are this many
 * records apart, too far for the two cores to fight over the line that holds them. */
enum { MILESTONE_STRIDE = 512 };

INLINE uint32_t tail_of(const tch_queue *queue) {
    return queue->producer.lap_start +
           (uint32_t)(queue->producer.next - queue->producer.ring.records);
}

INLINE uint32_t records_in_use(const tch_queue *queue) {
    return tail_of(queue) - queue->producer.head_seen;
}

/* The consumer's position is read only when the last one seen leaves too little room. */
static bool has_room(tch_queue *queue, uint32_t records, uint32_t limit) {
    if (records_in_use(queue) + records > limit) {
        queue->producer.head_seen = load_acquire(&queue->head);
    }
    return records_in_use(queue) + records <= limit;
}

/* `after` is where the next event will start, and is cleared if it is free. */
INLINE void write_event(tch_queue *queue, uint32_t kind, const tch_pointer_event *event,
                        tch_contact *after, bool after_is_free) {
    header *first = (header *)(void *)queue->producer.next;
    tch_contact *entries = queue->producer.next + 1;
    uint32_t seal = kind | queue->producer.lap | event->count << SEAL_COUNT_SHIFT;
    queue->producer.next = after;
    count_up(&queue->producer.pushed, event->count);
    first->time = event->time;
    if (kind & KIND_POINTERS) {
        entries++->id = event->device;
    }
    pack_entries(entries, event);
    if (after_is_free) {
        store_release(&((header *)(void *)after)->seal, 0);
    }
    store_release(&first->seal, seal);
}

static void plan_easy_way(tch_queue *queue) {
    uint32_t limit = queue->producer.move_limit, used = records_in_use(queue);
    uint32_t room =
        used < limit && !queue->producer.has_shed && !queue->producer.wake ? limit - used : 0;
    uint32_t to_turn = ~tail_of(queue) & queue->producer.ring.mask & (MILESTONE_STRIDE - 1);
    queue->producer.easy_end = queue->producer.next + (room < to_turn ? room : to_turn);
}

/* There is room. */
static void publish(tch_queue *queue, uint32_t kind, const tch_pointer_event *event) {
    ring in = queue->producer.ring;
    uint32_t start = tail_of(queue), end = start + records_for(kind, event->count);
    prefetch_to_write(record_at(in, end + WRITE_AHEAD));
    write_event(queue, kind, event, record_at(in, end), end - queue->producer.head_seen <= in.mask);
    if ((start ^ end) >= MILESTONE_STRIDE) {
        store_release(&queue->milestone, end);
    }
    queue->producer.lap = lap_at(in, end);
    queue->producer.lap_start = end & ~in.mask;
    plan_easy_way(queue);
}

/* Call after publishing anything. Either a drain that is starting sees that, or this sees the
 * drain's request. */
static void wake_consumer(tch_queue *queue) {
    if (queue->producer.wake) {
        uint32_t given = load_acquire(&queue->wakes_given);
        uint32_t asked = store_then_load(&queue->wakes_given, given, &queue->wakes_asked);
        if (asked != given) {
            store_release(&queue->wakes_given, asked);
            queue->producer.wake(queue->producer.wake_context);
        }
    }
}

/* Events leave one record free, so only a ring that ends in a mark can be too full for one. */
static bool has_room_for_mark(tch_queue *queue) {
    return has_room(queue, 1, queue->producer.ring.mask + 1);
}

static void mark(tch_queue *queue, uint32_t kind) {
    tchi_shelf_supersede_all(&queue->producer.shelf);
    if (has_room_for_mark(queue)) {
        publish(queue, kind, &(tch_pointer_event){0});
    }
    wake_consumer(queue);
}

static void tell_shelf(tch_queue *queue, const tch_pointer_event *event) {
    if (counter_read(&queue->collected) == counter_own(&queue->shed)) {
        queue->producer.shelf.used = 0;
        queue->producer.has_shed = false;
    } else {
        tchi_shelf_supersede(&queue->producer.shelf, event);
    }
}

tch_status tchi_queue_try_push(tch_queue *queue, uint32_t kind, const tch_pointer_event *event) {
    uint32_t limit = can_be_shed(kind) ? queue->producer.move_limit : queue->producer.ring.mask;
    if (!has_room(queue, records_for(kind, event->count), limit)) {
        return records_for(kind, event->count) > limit ? TCH_ERROR_LIMIT : TCH_ERROR_FULL;
    }
    publish(queue, kind, event);
    if (queue->producer.has_shed) {
        tell_shelf(queue, event);
    }
    wake_consumer(queue);
    return TCH_OK;
}

/* Unlike a move, a hover starts something, which a later loss or cancel must end. So it shares no
 * earlier mark with them, and is kept only if there is room for a mark behind it. */
static bool make_way_for_hover(tch_queue *queue) {
    queue->producer.pushed_at_gap = UINT64_MAX;
    return has_room_for_mark(queue);
}

static void shed(tch_queue *queue, uint32_t kind, const tch_pointer_event *event) {
    shed_event origin = {counter_own(&queue->shed) + event->count, event->time, event->device,
                         tail_of(queue), kind};
    if (event->action != TCH_HOVERED || make_way_for_hover(queue)) {
        tchi_shelf_keep(&queue->producer.shelf, origin, event, counter_read(&queue->collected));
    }
    counter_publish(&queue->shed, origin.serial);
    queue->producer.has_shed = true;
    plan_easy_way(queue);
    wake_consumer(queue);
}

/* Losses with no contact pushed, and no hover shed, between them share a mark. */
static void lose(tch_queue *queue, size_t count) {
    count_up(&queue->producer.lost, count);
    if (queue->producer.pushed_at_gap != counter_own(&queue->producer.pushed)) {
        queue->producer.pushed_at_gap = counter_own(&queue->producer.pushed);
        mark(queue, MARK_GAP);
    }
}

tch_status tchi_queue_push(tch_queue *queue, uint32_t kind, const tch_pointer_event *event) {
    if (tchi_queue_try_push(queue, kind, event) == TCH_OK) {
        return TCH_OK;
    }
    if (can_be_shed(kind)) {
        shed(queue, kind, event);
    } else {
        lose(queue, event->count);
    }
    return TCH_ERROR_FULL;
}

/* ---- Plain events ---- */

static NOINLINE tch_status push_carefully(tch_queue *queue, tch_phase phase,
                                          const tch_contact *contacts, size_t count, uint64_t time,
                                          bool may_drop) {
    if ((unsigned)phase > TCH_CANCELLED) {
        return TCH_ERROR_INVALID;
    }
    if (count == 0 || count > TCH_MAX_CONTACTS) {
        return count == 0 ? TCH_OK : TCH_ERROR_LIMIT;
    }
    tch_pointer_event event = {phase, (uint32_t)count, contacts, .time = time};
    return (may_drop ? tchi_queue_push : tchi_queue_try_push)(queue, phase, &event);
}

INLINE void push_easily(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                        size_t count, uint64_t time) {
    tch_contact *line = queue->producer.next, *after = line + count + 1;
    do {
        prefetch_to_write(line + (count == 1 ? WRITE_AHEAD_OF_SINGLES : WRITE_AHEAD));
    } while ((line += RECORDS_A_LINE) < after);
    write_event(queue, action_of(phase),
                &(tch_pointer_event){phase, (uint32_t)count, contacts, .time = time}, after, true);
}

INLINE tch_status push_plain(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                             size_t count, uint64_t time, bool may_drop) {
    size_t room = (size_t)(queue->producer.easy_end - queue->producer.next);
    if (UNLIKELY((unsigned)phase > TCH_CANCELLED || count >= room)) {
        return push_carefully(queue, phase, contacts, count, time, may_drop);
    }
    if (count == 1) {
        push_easily(queue, phase, contacts, 1, time); /* with no loops */
    } else if (LIKELY(count - 1 < TCH_MAX_CONTACTS)) {
        push_easily(queue, phase, contacts, count, time);
    } else {
        return push_carefully(queue, phase, contacts, count, time, may_drop);
    }
    return TCH_OK;
}

tch_status tch_queue_try_push(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                              size_t count, uint64_t time) {
    return push_plain(queue, phase, contacts, count, time, false);
}

tch_status tch_queue_push(tch_queue *queue, tch_phase phase, const tch_contact *contacts,
                          size_t count, uint64_t time) {
    return push_plain(queue, phase, contacts, count, time, true);
}

void tch_queue_cancel_all(tch_queue *queue) {
    mark(queue, MARK_CANCEL);
}
