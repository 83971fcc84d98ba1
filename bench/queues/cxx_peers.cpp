// Boost.Lockfree and atomic_queue.
#include "queues/queues.h"

#include <atomic_queue/atomic_queue.h>
#include <boost/lockfree/spsc_queue.hpp>

#include <algorithm>
#include <cstring>

namespace {

// What an event is made from, so that a queue can build it in place.
struct Move {
    const frame *frames;
    uint64_t time;
};

template <uint32_t Contacts> struct Event {
    event_header header;
    tch_contact contacts[Contacts];

    Event() = default;
    Event(const Move &move) : header{move.time, TCH_MOVED, Contacts} {
        std::memcpy(contacts, move.frames[move.time % FRAMES].contacts, sizeof contacts);
    }
    void count(tally *seen) const {
        tally_event(seen, static_cast<tch_phase>(header.phase), contacts, header.count,
                    header.time);
    }
};

using Single = Event<1>;
using Frame = Event<FINGERS>;

template <typename Attempt> auto until_done(Attempt attempt) {
    for (unsigned turns = 0;; queue_wait(&turns)) {
        if (auto done = attempt()) {
            return done;
        }
    }
}

// It adds a slot of its own.
template <typename E, unsigned Slots>
using BoostQueue = boost::lockfree::spsc_queue<E, boost::lockfree::capacity<Slots - 1>>;

// Boost has several ways in and out, and the fastest depends on the event's size. Small events are
// pushed by value and consumed in place.
struct alignas(64) BoostSingles {
    BoostQueue<Single, PEER_SINGLES> queue;

    void push(const Single &event) {
        until_done([&] { return queue.push(event); });
    }
    void consume(tally *seen) {
        until_done([&] { return queue.consume_all([=](const Single &e) { e.count(seen); }); });
    }
};

// Large ones are built in place and popped in bulk.
struct alignas(64) BoostFrames {
    BoostQueue<Frame, PEER_FRAMES> queue;

    void push(const Move &move) {
        until_done([&] { return queue.push(&move, &move + 1) != &move; });
    }
    void consume(tally *seen) {
        Frame events[96];
        size_t count = until_done([&] { return queue.pop(events); });
        std::for_each(events, events + count, [=](const Frame &e) { e.count(seen); });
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

template <typename Peer> constexpr queue_ops ops() {
    return {
        []() -> void * { return new (std::nothrow) Peer; },
        [](void *peer) { delete static_cast<Peer *>(peer); },
        [](void *peer, const frame *frames, uint64_t first, uint64_t end) {
            for (uint64_t time = first; time < end; time++) {
                static_cast<Peer *>(peer)->push(Move{frames, time});
            }
        },
        [](void *peer, tally *seen, uint64_t end) {
            while (seen->events < end) {
                static_cast<Peer *>(peer)->consume(seen);
            }
        },
    };
}

} // namespace

const queue_kind queue_boost = {"boost", ops<BoostSingles>(), ops<BoostFrames>()};
const queue_kind queue_atomic_queue = {"atomic_queue", ops<Atomic<Single, PEER_SINGLES>>(),
                                       ops<Atomic<Frame, PEER_FRAMES>>()};
