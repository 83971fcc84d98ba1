#include "lane/touch_thread.h"

#include "lane/stamp.h"
#include "support/status.h"

#include <sched.h>
#include <sys/prctl.h>

enum {
    SPIN_NS = 300000,   /* a sleep may overrun by this much, so the last of a wait is spun */
    NAP_NS = 2000000,   /* the longest sleep, which bounds the wait for a pause */
    RETRY_PAUSES = 16,  /* between tries at a full queue, to leave its cache lines alone */
    SPUN_RETRIES = 256, /* before yielding between them */
};

static bool is_running(const touch_thread *self) {
    return atomic_load_explicit(&self->state, memory_order_acquire) == THREAD_RUNNING;
}

static void advance_to(touch_thread *self, thread_state state) {
    atomic_store_explicit(&self->state, state, memory_order_release);
}

static void wait_while(const touch_thread *self, thread_state state) {
    while (atomic_load_explicit(&self->state, memory_order_acquire) == state) {
        sched_yield();
    }
}

/* Once the stream is over, the last events lift the pointers that are still there. */
static void fetch_event(touch_thread *self) {
    if (!self->ending) {
        self->stream->next(self->stream, &self->event);
        if (self->pace.unthrottled) {
            self->event.due_ns = self->now_ns;
        }
        self->ending = interrupted() || self->event.due_ns >= self->pace.duration_ns ||
                       self->now_ns >= self->pace.duration_ns + self->pace.grace_ns;
    }
    if (self->ending) {
        self->event = (source_event){.due_ns = self->pace.duration_ns};
        if (self->down.count > 0) {
            self->event.input = held_lift(&self->down, TCH_ENDED);
        }
    }
    self->has_event = true;
}

/* False if a pause comes first. */
static bool wait_until_due(touch_thread *self) {
    uint64_t spin_ns = self->pace.shares_core ? 0 : SPIN_NS;
    while (is_running(self)) {
        self->now_ns = touch_thread_now(self);
        if (self->now_ns >= self->event.due_ns) {
            return true;
        }
        uint64_t left_ns = self->event.due_ns - self->now_ns;
        if (interrupted()) {
            self->event.due_ns = self->now_ns;
        } else if (left_ns > spin_ns) {
            uint64_t nap_ns = left_ns - spin_ns < NAP_NS ? left_ns - spin_ns : NAP_NS;
            sleep_until(self->origin_ns + self->now_ns + nap_ns);
        }
    }
    return false;
}

static tch_status push(tch_queue *queue, const tch_pointer_event *input, bool may_retry) {
    if (input->details || input->device || input->action > TCH_CANCELLED) {
        return (may_retry ? tch_queue_try_push_pointers : tch_queue_push_pointers)(queue, input);
    }
    return (may_retry ? tch_queue_try_push : tch_queue_push)(
        queue, (tch_phase)input->action, input->contacts, input->count, input->time);
}

/* False if the event is to be tried again. */
static bool send_event(touch_thread *self) {
    source_event *event = &self->event;
    if (event->cancel_all) {
        tch_queue_cancel_all(self->queue);
        self->down.count = 0;
        return true;
    }
    event->input.time = stamp_pack(self->now_ns, self->now_ns - event->due_ns);
    tch_status status =
        self->pace.unthrottled ? push(self->queue, &event->input, true) : TCH_ERROR_LIMIT;
    if (status == TCH_ERROR_FULL) {
        return false;
    }
    if (status == TCH_ERROR_LIMIT) { /* no waiting would make it fit */
        push(self->queue, &event->input, false);
    }
    held_follow(&self->down, &event->input);
    return true;
}

static void wait_for_room(const touch_thread *self, unsigned tries) {
    if (self->pace.shares_core || tries > SPUN_RETRIES) {
        sched_yield();
        return;
    }
    for (int i = 0; i < RETRY_PAUSES; i++) {
        cpu_relax();
    }
}

static void produce(touch_thread *self) {
    for (unsigned tries = 0;;) {
        if (!self->has_event) {
            fetch_event(self);
        }
        if (!wait_until_due(self)) {
            return;
        }
        if (self->ending && self->down.count == 0) {
            atomic_store_explicit(&self->finished, true, memory_order_release);
            return;
        }
        if (!send_event(self)) {
            wait_for_room(self, ++tries);
            continue;
        }
        self->has_event = false;
        tries = 0;
    }
}

/* Neither thread should start the stream by waiting for the other's core. */
static void run_until_paused(void *argument) {
    touch_thread *self = argument;
    pin_to_core(self->core);
    if (self->core == ANY_CORE && !self->pace.shares_core) {
        leave_core(self->consumer_core);
    }
    prctl(PR_SET_TIMERSLACK, 1UL); /* by default, a sleep may be 50 us late */
    advance_to(self, THREAD_READY);
    wait_while(self, THREAD_READY);
    if (!atomic_load_explicit(&self->finished, memory_order_relaxed)) {
        produce(self);
    }
}

void touch_thread_resume(touch_thread *producer) {
    producer->consumer_core = sched_getcpu();
    worker_begin(&producer->thread, run_until_paused, producer);
    wait_while(producer, THREAD_PAUSED);
    producer->origin_ns = clock_now_ns() - producer->now_ns;
    advance_to(producer, THREAD_RUNNING);
}

uint64_t touch_thread_pause(touch_thread *producer) {
    advance_to(producer, THREAD_PAUSED);
    uint64_t paused_ns = touch_thread_now(producer);
    worker_wait(&producer->thread);
    if (producer->now_ns < paused_ns) {
        producer->now_ns = paused_ns;
    }
    return producer->now_ns;
}

void touch_thread_close(touch_thread *producer) {
    worker_close(&producer->thread);
}
