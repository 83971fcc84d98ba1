// Boost.Lockfree and atomic_queue.
#include "queues/queues.h"

#include <atomic_queue/atomic_queue.h>
#include <boost/lockfree/spsc_queue.hpp>

#include <cstring>

namespace {

template <uint32_t Contacts> struct Event {
    event_header header;
    tch_contact contacts[Contacts];

    Event() = default;
    Event(const frame *frames, uint64_t time) : header{time, TCH_MOVED, Contacts} {
        std::memcpy(contacts, frames[time % FRAMES].contacts, sizeof contacts);
    }
    void count(tally *seen) const {
        tally_event(seen, static_cast<tch_phase>(header.phase), contacts, header.count,
                    header.time);
    }
};

// One push an event; consume_all drains in place and publishes once a batch.
template <typename E, unsigned Slots> struct alignas(64) Boost {
    boost::lockfree::spsc_queue<E, boost::lockfree::capacity<Slots - 1>> queue; // it adds a slot

    void push(const E &event) {
        for (unsigned turns = 0; !queue.push(event);) {
            queue_wait(&turns);
        }
    }
    void consume(tally *seen) {
        for (unsigned turns = 0; !queue.consume_all([=](const E &event) { event.count(seen); });) {
            queue_wait(&turns);
        }
    }
};

// In single-producer mode. Its blocking calls never read the other side's index, which makes them
// its fastest; they wait as queue_wait does, but never yield.
template <typename E, unsigned Slots> struct Atomic {
    atomic_queue::AtomicQueue2<E, Slots, false, true, false, true> queue;

    void push(const E &event) {
        queue.push(event);
    }
    void consume(tally *seen) {
        queue.pop().count(seen);
    }
};

template <template <typename, unsigned> class Peer, uint32_t Contacts, unsigned Slots>
constexpr queue_ops ops() {
    using Queue = Peer<Event<Contacts>, Slots>;
    return {
        []() -> void * { return new (std::nothrow) Queue; },
        [](void *queue) { delete static_cast<Queue *>(queue); },
        [](void *queue, const frame *frames, uint64_t first, uint64_t end) {
            for (uint64_t time = first; time < end; time++) {
                static_cast<Queue *>(queue)->push({frames, time});
            }
        },
        [](void *queue, tally *seen, uint64_t end) {
            while (seen->events < end) {
                static_cast<Queue *>(queue)->consume(seen);
            }
        },
    };
}

template <template <typename, unsigned> class Peer> constexpr queue_kind kind(const char *name) {
    return {name, ops<Peer, 1, PEER_SINGLES>(), ops<Peer, FINGERS, PEER_FRAMES>()};
}

} // namespace

const queue_kind queue_boost = kind<Boost>("boost");
const queue_kind queue_atomic_queue = kind<Atomic>("atomic_queue");
