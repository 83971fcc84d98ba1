/* The queue's consumer. */
#include "ring.h"

/* Where events go: a dispatcher or, if there is none, a sink. */
typedef struct target {
    tch_dispatcher *dispatcher;
    tch_sink sink;
} target;

static void deliver_mark(tch_queue *queue, target to, uint32_t kind) {
    count_up(&queue->consumer.gaps, kind == MARK_GAP);
    if (to.dispatcher) {
        (void)tch_cancel_all(to.dispatcher);
    } else {
        to.sink.cancel_all(to.sink.context);
    }
}

static uint64_t deliver_run(tch_queue *queue, target to, uint64_t head, uint64_t tail) {
    move_run *run = queue->consumer.run;
    uint64_t contacts = 0;
    head = tch_coalesce(run, queue->consumer.ring, head, tail, &contacts);
    count_up(&queue->consumer.delivered, run->count);
    count_up(&queue->consumer.coalesced, contacts - run->count);
    if (to.dispatcher) {
        tch_input_trails(to.dispatcher, run->contacts, run->trails, run->count);
    } else {
        to.sink.event(to.sink.context, TCH_MOVED, run->contacts, run->count, run->time);
    }
    return head;
}

INLINE tch_status consume(tch_queue *queue, target to, bool to_dispatcher, size_t *count) {
    ring in = queue->consumer.ring;
    uint64_t head = queue->consumer.head;
    /* Asked for together with the tail, a lone event arrives in one trip between cores, not two. */
    prefetch(record_at(in, head));
    uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_acquire);
    uint64_t highest_plain = queue->consumer.run ? TCH_BEGAN : TCH_CANCELLED;
    tch_status status = TCH_OK;
    size_t events = 0;
    queue->consumer.active = true;
    while (head != tail) {
        /* Room goes back in batches: often enough for the producer, too seldom to share a line. */
        uint64_t batch = in.mask / 4 + 1, batch_end = tail - head > batch ? head + batch : tail;
        uint64_t delivered = 0;
        for (; head < batch_end; events++) {
            header next = header_at(in, head);
            if (UNLIKELY(next.kind > highest_plain) && next.kind > TCH_CANCELLED) {
                deliver_mark(queue, to, next.kind);
            } else if (UNLIKELY(next.kind > highest_plain) && next.kind == TCH_MOVED) {
                head = deliver_run(queue, to, head, tail);
                continue;
            } else if (to_dispatcher) {
                tch_status result = tch_input(to.dispatcher, (tch_phase)next.kind,
                                              record_at(in, head) + 1, next.count, next.time);
                status = result == TCH_OK ? status : result;
            } else {
                to.sink.event(to.sink.context, (tch_phase)next.kind, record_at(in, head) + 1,
                              next.count, next.time);
            }
            delivered += next.count;
            head += 1 + next.count;
        }
        count_up(&queue->consumer.delivered, delivered);
        atomic_store_explicit(&queue->head, head, memory_order_release);
    }
    queue->consumer.head = head;
    queue->consumer.active = false;
    if (count) {
        *count = events;
    }
    return status;
}

static tch_status refuse(size_t *count) {
    if (count) {
        *count = 0;
    }
    return TCH_ERROR_BUSY;
}

tch_status tch_drain(tch_dispatcher *dispatcher, tch_queue *queue, size_t *count) {
    if (is_busy(dispatcher) || queue->consumer.active) {
        return refuse(count);
    }
    return consume(queue, (target){.dispatcher = dispatcher}, true, count);
}

tch_status tch_queue_consume(tch_queue *queue, const tch_sink *sink, size_t *count) {
    if (queue->consumer.active) {
        return refuse(count);
    }
    return consume(queue, (target){.sink = *sink}, false, count);
}
