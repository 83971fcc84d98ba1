/* The queue's consumer. */
#include "../dispatch/state.h"
#include "ring.h"

/* Where events go: a dispatcher or, if there is none, a sink. */
typedef struct target {
    tch_dispatcher *dispatcher;
    tch_sink sink;
} target;

typedef struct outcome {
    tch_status status;
    size_t events;
} outcome;

INLINE tch_status deliver_plain(target to, bool to_dispatcher, uint32_t phase,
                                const tch_contact *contacts, uint32_t count, uint64_t time) {
    if (to_dispatcher) {
        return tch_input(to.dispatcher, (tch_phase)phase, contacts, count, time);
    }
    to.sink.event(to.sink.context, (tch_phase)phase, contacts, count, time);
    return TCH_OK;
}

/* `trails` is NULL unless the event is coalesced. */
static tch_status deliver_event(const tch_queue *queue, const target *to, uint32_t kind,
                                const tch_pointer_event *event, trail *trails) {
    if (to->dispatcher && (kind & KIND_POINTERS)) {
        return queue->input_pointers(to->dispatcher, event, trails);
    }
    if (to->dispatcher && trails) {
        tchi_input_trails(to->dispatcher, event, trails);
    } else if ((kind & KIND_POINTERS) && to->sink.pointers) {
        to->sink.pointers(to->sink.context, event);
    } else if (event->action <= TCH_CANCELLED) {
        return deliver_plain(*to, to->dispatcher, event->action, event->contacts, event->count,
                             event->time);
    }
    return TCH_OK;
}

static void deliver_mark(tch_queue *queue, const target *to, uint32_t kind) {
    count_up(&queue->consumer.gaps, kind == MARK_GAP);
    if (to->dispatcher) {
        (void)tch_cancel_all(to->dispatcher);
    } else {
        to->sink.cancel_all(to->sink.context);
    }
}

INLINE void note_status(tch_status *so_far, tch_status status) {
    *so_far = status == TCH_OK ? *so_far : status;
}

typedef struct progress {
    tch_status status;
    uint32_t records;
} progress;

/* Delivers the mark, the run of moves or the pointer event at `head`. */
static NOINLINE progress deliver_other(tch_queue *queue, target to, uint32_t head, uint32_t tail) {
    tch_pointer_event event;
    uint32_t kind = event_at(queue->consumer.ring, head, &event);
    move_run *run = queue->consumer.run;
    if (kind == MARK_GAP || kind == MARK_CANCEL) {
        deliver_mark(queue, &to, kind);
        return (progress){TCH_OK, 1};
    }
    if (run && event.action == TCH_MOVED) {
        uint64_t contacts;
        uint32_t end = tchi_coalesce(run, queue->consumer.ring, head, tail, &contacts);
        count_up(&queue->consumer.delivered, run->merged.count);
        count_up(&queue->consumer.coalesced, contacts - run->merged.count);
        return (progress){deliver_event(queue, &to, kind, &run->merged, run->trails), end - head};
    }
    count_up(&queue->consumer.delivered, event.count);
    return (progress){deliver_event(queue, &to, kind, &event, NULL),
                      records_for(kind, event.count)};
}

/* Delivers the plain event at `head`, and those after it that repeat its seal and start within
 * `records`. Going by the seal, no load has to wait for the one before. Returns how many. */
INLINE uint32_t deliver_alike(target to, bool to_dispatcher, const tch_contact *next,
                              uint32_t records, uint32_t seal, tch_status *status) {
    const tch_contact *end = next + records;
    uint32_t events = 0, count = count_in(seal);
    do {
        uint64_t time = time_of(next);
        note_status(status, deliver_plain(to, to_dispatcher, kind_in(seal), next + 1, count, time));
        next += (size_t)count + 1;
        events++;
    } while (next < end && seal_of(next) == seal);
    return events;
}

INLINE uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

INLINE void deliver_ring(tch_queue *queue, target to, bool to_dispatcher, uint32_t tail,
                         outcome *so_far) {
    ring in = queue->consumer.ring;
    uint32_t highest_plain = queue->consumer.run ? TCH_BEGAN : TCH_CANCELLED;
    /* Room goes back in batches: often enough for the producer, too seldom to share a line. */
    uint32_t head = queue->consumer.head, given_back = head, batch = in.mask / 4 + 1;
    while (head != tail) {
        uint32_t seal = seal_of(record_at(in, head));
        if (UNLIKELY(kind_in(seal) > highest_plain)) {
            progress made = deliver_other(queue, to, head, tail);
            note_status(&so_far->status, made.status);
            so_far->events++;
            head += made.records;
        } else {
            uint32_t records =
                least(tail - head, batch - (head & (batch - 1))); /* so it does not wrap */
            uint32_t events = deliver_alike(to, to_dispatcher, record_at(in, head), records, seal,
                                            &so_far->status);
            count_up(&queue->consumer.delivered, (uint64_t)events * count_in(seal));
            so_far->events += events;
            head += events * (1 + count_in(seal));
        }
        if ((head ^ given_back) >= batch || head == tail) {
            store_release(&queue->head, given_back = head);
        }
    }
    queue->consumer.head = head;
}

/* Delivers the ring up to `tail`, with each kept move in its place. `shed` was read after `tail`,
 * so it covers every move that was shed ahead of a record there. */
static NOINLINE outcome deliver_with_shelf(tch_queue *queue, const target *to, uint32_t tail,
                                           uint64_t shed) {
    shelf_reader *shelf = &queue->consumer.shelf;
    uint32_t count = tchi_shelf_collect(shelf, queue->consumer.collected, shed);
    uint32_t head = queue->consumer.head;
    while (count > 0 && shelf->events[count - 1].position - head > tail - head) {
        shed = shelf->events[--count].serial - 1; /* it follows records that came too late */
    }
    queue->consumer.collected = shed;
    counter_publish(&queue->collected, shed);

    outcome so_far = {TCH_OK, 0};
    for (uint32_t first = 0;; so_far.events++) {
        const shed_event *event = &shelf->events[first];
        deliver_ring(queue, *to, to->dispatcher, first < count ? event->position : tail, &so_far);
        if (first == count) {
            return so_far;
        }
        tch_pointer_event moves = {
            action_of(event->kind),  1,
            &shelf->contacts[first], event->kind & KIND_DETAILS ? &shelf->details[first] : NULL,
            event->device,           event->time};
        while (first + moves.count < count && event[moves.count].serial == event->serial) {
            moves.count++;
        }
        note_status(&so_far.status, deliver_event(queue, to, event->kind, &moves, NULL));
        counter_publish(&queue->consumer.rescued,
                        counter_own(&queue->consumer.rescued) + moves.count);
        first += moves.count;
    }
}

/* Found before any callback runs, so that a drain leaves what its callbacks push. No room is given
 * back meanwhile, so the search ends. Each load waits for the one before on purpose: if the
 * processor could guess ahead, it would take away the lines that the producer is about to write. */
INLINE uint32_t find_tail(ring in, uint32_t position) {
    for (uint32_t seal; (seal = seal_of(record_at(in, position))) & lap_at(in, position);) {
        const tch_contact *first = record_at(in, position), *next = first;
        do {
            next += LIKELY(!(seal & KIND_POINTERS)) ? (size_t)count_in(seal) + 1
                                                    : records_for(kind_in(seal), count_in(seal));
            prefetch(next + RECORDS_A_LINE);
        } while (next <= in.records + in.mask && ((seal = seal_of(next)) & lap_at(in, position)));
        position += (uint32_t)(next - first);
    }
    return position;
}

/* One screen frame's input is much like the last. Asked for all at once, its lines come from the
 * other core in one trip. So does a lone event, with the record that shows it to be the last. */
INLINE uint32_t find_news(tch_queue *queue) {
    enum { MOST_PREFETCHED = 256 };
    ring in = queue->consumer.ring;
    uint32_t head = queue->consumer.head;
    uint32_t likely = least(queue->consumer.last_drain, MOST_PREFETCHED);
    for (uint32_t at = 0; at <= likely; at += RECORDS_A_LINE) {
        prefetch(record_at(in, head + SMALLEST_EVENT + at));
    }
    uint32_t milestone = load_acquire(&queue->milestone);
    /* A branch, so that the search of a short queue need not wait for the milestone. */
    uint32_t tail =
        milestone - head - 1 <= in.mask ? find_tail(in, milestone) : find_tail(in, head);
    queue->consumer.last_drain = tail - head;
    return tail;
}

/* Whatever the producer publishes, either the drain that follows sees it, or it wakes us. */
INLINE void ask_to_be_woken(tch_queue *queue) {
    if (UNLIKELY(queue->consumer.sleeps)) {
        uint32_t next = load_acquire(&queue->wakes_given) + 1;
        (void)store_then_load(&queue->wakes_asked, next, &queue->wakes_given);
    }
}

INLINE tch_status consume(tch_queue *queue, target to, bool to_dispatcher, size_t *count) {
    ask_to_be_woken(queue);
    uint32_t tail = find_news(queue);
    uint64_t shed = counter_read(&queue->shed);
    outcome result = {TCH_OK, 0};
    queue->consumer.active = true;
    if (UNLIKELY(shed > queue->consumer.collected)) {
        target copy = to; /* so that `to` can stay in registers */
        result = deliver_with_shelf(queue, &copy, tail, shed);
    } else if (tail != queue->consumer.head) {
        deliver_ring(queue, to, to_dispatcher, tail, &result);
    }
    queue->consumer.active = false;
    if (count) {
        *count = result.events;
    }
    return result.status;
}

static tch_status refuse(tch_queue *queue, size_t *count) {
    ask_to_be_woken(queue);
    if (count) {
        *count = 0;
    }
    return TCH_ERROR_BUSY;
}

tch_status tch_drain(tch_dispatcher *dispatcher, tch_queue *queue, size_t *count) {
    if (is_busy(dispatcher) || queue->consumer.active) {
        return refuse(queue, count);
    }
    return consume(queue, (target){.dispatcher = dispatcher}, true, count);
}

tch_status tch_queue_consume(tch_queue *queue, const tch_sink *sink, size_t *count) {
    if (queue->consumer.active) {
        return refuse(queue, count);
    }
    return consume(queue, (target){.sink = *sink}, false, count);
}
