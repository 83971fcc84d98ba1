/* Interleaves the queue's calls on one thread, the producer's also in the middle of a drain. One
 * dispatcher is fed through the queue and another directly with what the queue accepted, with a
 * cancel for each gap and each pointer's latest shed move. Both must tell the same story.
 *
 * The input is three bytes of settings, then a byte for each call, and two more for a push. */
#include "support/memory.h"
#include "targets/queue_story.h"

#include <touchstone/queue.h>

enum { DEFAULT_CAPACITY = 16384 };

typedef enum step {
    STEP_PUSH,
    STEP_PUSH_MOVES,
    STEP_TRY_PUSH,
    STEP_CANCEL_ALL,
    STEP_DRAIN,
    STEP_CONSUME,
    STEP_RETURN, /* from the callback that is making calls */
    STEP_COUNT,
} step;

typedef enum outlet { TO_DISPATCHER, TO_SINK, TO_SINK_WITHOUT_POINTERS } outlet;

typedef struct expected {
    recipe source;
    bool cancels_all, shed;
    bool unkept[TCH_MAX_CONTACTS];   /* the entries of a shed event that must not arrive */
    bool outdated[TCH_MAX_CONTACTS]; /* and those that need not, as later news was accepted */
} expected;

typedef struct trial {
    const uint8_t *data, *end;
    tch_queue_config config;
    tch_queue *queue;
    listener queued, direct;
    ARRAY(expected) accepted;
    /* Records of `accepted`: its marks may have merged, and a drain may not have freed its own. */
    size_t event_records, doubtful_records;
    uint64_t time, produced, dropped, shed, losses, sunk;
    size_t kept, latest; /* moves in `accepted`, and those of them that are not outdated */
    /* The queue may have had no room for an outdated move, so the stories may differ; or for a
     * latest one, so even the touches that are down may. */
    bool crowded, overcrowded;
    bool draining, woken;
    unsigned allocations_left;
} trial;

static uint8_t next_byte(trial *self) {
    return self->data < self->end ? *self->data++ : 0;
}

/* ---- The consumer ---- */

static void sink_event(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                       uint64_t time) {
    trial *self = context;
    self->sunk += count;
    REQUIRE(tch_input(self->queued.dispatcher, phase, contacts, count, time) == TCH_OK);
}

static void sink_pointers(void *context, const tch_pointer_event *pointers) {
    trial *self = context;
    self->sunk += pointers->count;
    REQUIRE(tch_input_pointers(self->queued.dispatcher, pointers) == TCH_OK);
}

static void sink_cancel_all(void *context) {
    trial *self = context;
    REQUIRE(tch_cancel_all(self->queued.dispatcher) == TCH_OK);
}

static tch_status take(trial *self, outlet to, size_t *count) {
    tch_sink sink = {sink_event, sink_cancel_all, self, to == TO_SINK ? sink_pointers : NULL};
    self->woken = false;
    return to == TO_DISPATCHER ? tch_drain(self->queued.dispatcher, self->queue, count)
                               : tch_queue_consume(self->queue, &sink, count);
}

typedef struct forecast {
    size_t least, most; /* events and cancels */
    uint64_t ignored;   /* contacts that a sink has no function for */
} forecast;

static forecast feed_directly(trial *self, outlet to) {
    tch_dispatcher *direct = self->direct.dispatcher;
    forecast counts = {0};
    size_t run = 0; /* contacts in the plain moves just before */
    for (size_t i = 0; i < self->accepted.count; i++) {
        const expected *next = &self->accepted.items[i];
        event made;
        make_event(&made, &next->source, next->unkept);
        uint32_t action = made.whole.action, count = made.whole.count;
        if (next->shed && count == 0) {
            continue;
        }
        bool may_merge = self->config.coalesce && action == TCH_MOVED && !next->shed;
        bool joins_run = may_merge && !next->source.of_pointers;
        counts.least += !may_merge && !next->cancels_all;
        counts.most += !run || !joins_run || run + count > TCH_MAX_CONTACTS;
        run = joins_run ? run + count : 0;
        if (next->cancels_all) {
            REQUIRE(tch_cancel_all(direct) == TCH_OK);
        } else if (next->source.of_pointers && to != TO_SINK_WITHOUT_POINTERS) {
            REQUIRE(tch_input_pointers(direct, &made.whole) == TCH_OK);
        } else if (action <= TCH_CANCELLED) {
            REQUIRE(tch_input(direct, action, made.contacts, count, made.whole.time) == TCH_OK);
        } else {
            counts.ignored += count;
        }
    }
    self->accepted.count = self->kept = self->latest = 0;
    return counts;
}

static void drain(trial *self, outlet to) {
    size_t count = SIZE_MAX;
    if (self->draining) {
        REQUIRE(take(self, to, &count) == TCH_ERROR_BUSY && count == 0);
        return;
    }
    self->queued.misses_samples = self->direct.misses_samples =
        to != TO_DISPATCHER && self->config.coalesce;
    self->overcrowded |= self->crowded && to == TO_SINK_WITHOUT_POINTERS; /* it merges devices */
    size_t kept = self->kept;
    forecast counts = feed_directly(self, to);
    size_t taken = self->doubtful_records += self->event_records;
    self->event_records = 0;
    uint64_t unsunk = tch_queue_get_stats(self->queue).delivered - self->sunk + counts.ignored;
    self->draining = true;
    REQUIRE(take(self, to, &count) == TCH_OK);
    self->draining = false;
    self->doubtful_records -= taken;
    self->shed -= kept;
    self->dropped -= kept;
    REQUIRE(self->overcrowded || hash_of_touches(&self->queued) == hash_of_touches(&self->direct));
    if (!self->crowded) {
        REQUIRE(counts.least <= count && count <= counts.most);
        REQUIRE(to == TO_DISPATCHER ||
                tch_queue_get_stats(self->queue).delivered - self->sunk == unsunk);
        REQUIRE(memcmp(&self->queued.heard, &self->direct.heard, sizeof(story)) == 0);
    }
}

/* ---- The producer ---- */

static void wake(void *context) {
    trial *self = context;
    REQUIRE(!self->woken);
    self->woken = true;
}

static void expect_wake(const trial *self) {
    REQUIRE(self->woken == (self->config.wake != NULL));
}

static void expect_cancel(trial *self) {
    *ARRAY_PUSH(self->accepted) = (expected){.cancels_all = true};
    self->doubtful_records++;
}

static size_t capacity_of(const trial *self) {
    size_t capacity = self->config.capacity ? TCH_QUEUE_MIN_CAPACITY : DEFAULT_CAPACITY;
    while (capacity < self->config.capacity) {
        capacity *= 2;
    }
    return capacity;
}

static size_t most_kept(const trial *self) {
    size_t by_default = capacity_of(self) < 256 ? 64 : 256;
    return self->config.max_touches ? self->config.max_touches : by_default;
}

static bool is_move(const recipe *source) {
    return source->action == TCH_MOVED || source->action == TCH_HOVERED;
}

static size_t room_for(const trial *self, const recipe *source) {
    size_t capacity = capacity_of(self);
    size_t reserve = self->config.reserve ? self->config.reserve : capacity / 4;
    return capacity - 1 - (is_move(source) ? reserve : 0);
}

static size_t records_of(const recipe *source) {
    return 1 + source->count + source->of_pointers +
           (source->has_details ? (source->count + 1) / 2 : 0);
}

static void forget_kept_move(trial *self, const recipe *later, uint64_t id) {
    for (size_t at = self->accepted.count; at-- > 0;) {
        expected *old = &self->accepted.items[at];
        bool is_alike =
            old->shed && old->source.action == later->action && old->source.device == later->device;
        for (uint32_t i = 0; is_alike && i < old->source.count; i++) {
            if (!old->unkept[i] && contact_of(&old->source, i).id == id) {
                old->unkept[i] = true;
                self->kept--;
                self->latest -= !old->outdated[i];
                return;
            }
        }
    }
}

static bool repeats_an_id(const tch_contact *contacts, uint32_t at) {
    uint32_t first = 0;
    while (contacts[first].id != contacts[at].id) {
        first++;
    }
    return first < at;
}

static void expect_kept_moves(trial *self, const recipe *source, const tch_contact *contacts) {
    expected shed = {*source, .shed = true};
    size_t kept = 0;
    for (uint32_t i = 0; i < source->count && !self->overcrowded; i++) {
        shed.unkept[i] = isnan(contacts[i].x) || repeats_an_id(contacts, i);
        if (!shed.unkept[i] && self->kept > 0) {
            forget_kept_move(self, source, contacts[i].id);
        }
        kept += !shed.unkept[i];
    }
    *ARRAY_PUSH(self->accepted) = shed;
    self->kept += kept;
    self->latest += kept;
    bool may_be_full = self->event_records + self->doubtful_records >= capacity_of(self);
    self->crowded |= self->kept > most_kept(self) || (is_of_hovers(source) && may_be_full);
    self->overcrowded |= self->latest > most_kept(self);
}

/* `news` is NULL for a cancel of all touches. */
static bool outdates(const recipe *news, const tch_contact *contacts, const recipe *old,
                     uint64_t id) {
    if (!news || news->device != old->device) {
        return !news;
    }
    uint32_t at = 0;
    while (at < news->count && contacts[at].id != id) {
        at++;
    }
    if (news->action == TCH_LIVE) {
        return at == news->count;
    }
    bool ends = news->action != TCH_BEGAN && !is_move(news);
    return is_of_hovers(news) == is_of_hovers(old) && at < news->count &&
           (ends || !isnan(contacts[at].x));
}

static void outdate_kept_moves(trial *self, const recipe *news, const tch_contact *contacts) {
    for (size_t at = 0; at < self->accepted.count && self->latest > 0; at++) {
        expected *old = &self->accepted.items[at];
        for (uint32_t i = 0; old->shed && i < old->source.count; i++) {
            if (!old->unkept[i] && !old->outdated[i] &&
                outdates(news, contacts, &old->source, contact_of(&old->source, i).id)) {
                old->outdated[i] = true;
                self->latest--;
            }
        }
    }
}

static void account(trial *self, const recipe *source, const tch_contact *contacts,
                    tch_status status, bool may_wait) {
    size_t records = records_of(source), room = room_for(self, source);
    if (status == TCH_OK) {
        outdate_kept_moves(self, source, contacts);
        *ARRAY_PUSH(self->accepted) = (expected){.source = *source};
        self->produced += source->count;
        self->event_records += records;
        REQUIRE(self->event_records <= room);
        expect_wake(self);
        return;
    }
    REQUIRE(self->event_records + self->doubtful_records + records > room);
    REQUIRE(status == (may_wait && records > room ? TCH_ERROR_LIMIT : TCH_ERROR_FULL));
    if (may_wait) {
        return;
    }
    self->produced += source->count;
    self->dropped += source->count;
    if (is_move(source)) {
        self->shed += source->count;
        expect_kept_moves(self, source, contacts);
        expect_wake(self);
    } else {
        self->losses++;
        expect_cancel(self);
    }
}

/* `choice` is from 0 to 36. Its lowest values give plain events, and its highest is no action. */
static recipe read_recipe(trial *self, unsigned choice, bool moves) {
    enum { FIRST_OF_POINTERS = 12, NO_ACTION = 36 };
    uint8_t size = next_byte(self);
    recipe source = {.pattern = next_byte(self), .time = ++self->time};
    source.of_pointers = choice >= FIRST_OF_POINTERS && (choice < NO_ACTION || size & 4);
    source.has_details = source.of_pointers && size & 8;
    source.device = source.of_pointers && size & 16 ? UINT64_C(1) << 40 : 0;
    uint32_t actions = source.of_pointers ? TCH_LIVE + 1 : TCH_CANCELLED + 1;
    uint32_t move = source.of_pointers && choice % 2 ? TCH_HOVERED : TCH_MOVED;
    source.action = moves ? move : choice == NO_ACTION ? actions : choice % actions;
    uint32_t limit = source.of_pointers ? TCH_MAX_POINTERS : TCH_MAX_CONTACTS;
    source.count = size < 0xe0   ? size % 4U
                   : size < 0xfe ? (size - 0xdfU) * limit / 32
                                 : limit + (size == 0xff);
    return source;
}

static void push(trial *self, recipe source, bool may_wait) {
    event made;
    make_event(&made, &source, NULL);
    tch_status status =
        source.of_pointers
            ? (may_wait ? tch_queue_try_push_pointers : tch_queue_push_pointers)(self->queue,
                                                                                 &made.whole)
            : (may_wait ? tch_queue_try_push : tch_queue_push)(
                  self->queue, source.action, made.contacts, source.count, source.time);
    if (source.action > (source.of_pointers ? (uint32_t)TCH_LIVE : TCH_CANCELLED)) {
        REQUIRE(status == TCH_ERROR_INVALID);
    } else if (source.count >
               (source.of_pointers ? (uint32_t)TCH_MAX_POINTERS : TCH_MAX_CONTACTS)) {
        REQUIRE(status == TCH_ERROR_LIMIT);
    } else if (source.count == 0 && source.action != TCH_LIVE) {
        REQUIRE(status == TCH_OK);
    } else {
        account(self, &source, made.contacts, status, may_wait);
    }
}

/* ---- The trial ---- */

static void check_counts(const trial *self) {
    tch_queue_stats stats = tch_queue_get_stats(self->queue);
    REQUIRE(stats.produced == self->produced && stats.gaps <= self->losses);
    REQUIRE(stats.dropped - stats.shed == self->dropped - self->shed);
    /* In mid-drain, some kept moves have arrived and others have not. */
    REQUIRE(self->crowded ||
            (self->draining ? stats.shed <= self->shed : stats.shed == self->shed));
    REQUIRE(self->config.coalesce || stats.coalesced == 0);
    if (self->accepted.count == 0 && !self->draining) {
        REQUIRE(stats.produced == stats.delivered + stats.coalesced + stats.dropped);
    }
}

static void run_steps(void *context) {
    trial *self = context;
    while (self->data < self->end) {
        uint8_t byte = next_byte(self);
        step chosen = (step)(byte % STEP_COUNT);
        unsigned choice = byte / STEP_COUNT;
        if (chosen == STEP_RETURN && self->draining) {
            return;
        }
        if (chosen <= STEP_TRY_PUSH) {
            push(self, read_recipe(self, choice, chosen == STEP_PUSH_MOVES),
                 chosen == STEP_TRY_PUSH);
        } else if (chosen == STEP_CANCEL_ALL) {
            tch_queue_cancel_all(self->queue);
            outdate_kept_moves(self, NULL, NULL);
            expect_cancel(self);
            expect_wake(self);
        } else {
            outlet sink = choice % 2 ? TO_SINK : TO_SINK_WITHOUT_POINTERS;
            drain(self, chosen == STEP_CONSUME ? sink : TO_DISPATCHER);
        }
        check_counts(self);
    }
}

static void *allocate(void *context, size_t size) {
    trial *self = context;
    REQUIRE(!self->queue);
    return self->allocations_left-- > 0 ? malloc(size) : NULL;
}

static void deallocate(void *context, void *memory, size_t size) {
    (void)context;
    memset(memory, 0, size); /* a sanitizer catches a size that is too large */
    free(memory);
}

static tch_status create_queue(trial *self) {
    uint8_t capacity = next_byte(self);
    uint8_t reserve = next_byte(self);
    uint8_t flags = next_byte(self);
    self->config =
        (tch_queue_config){.capacity = capacity < 0xf0 ? capacity % 40U : (capacity - 0xefU) * 128U,
                           .reserve = reserve % 32U,
                           .coalesce = flags & 1,
                           .allocator = {flags & 2 ? allocate : NULL,
                                         flags & 2 && flags != 0xff ? deallocate : NULL, self},
                           .wake = flags & 4 ? wake : NULL,
                           .wake_context = self,
                           .max_touches = reserve / 32U};
    self->config.capacity = capacity == 0xff ? TCH_QUEUE_MAX_CAPACITY + 1 : self->config.capacity;
    self->allocations_left = flags >> 3;
    self->config = flags == 0xfe ? (tch_queue_config){0} : self->config;
    tch_queue *queue = NULL;
    tch_status status = tch_queue_create(flags == 0xfe ? NULL : &self->config, &queue);
    REQUIRE((status == TCH_OK) == (queue != NULL));
    self->queue = queue;
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trial self = {.data = data, .end = size ? data + size : data};
    self.queued = (listener){.react = run_steps, .context = &self};
    if (create_queue(&self) == TCH_OK) {
        start_listening(&self.queued);
        start_listening(&self.direct);
        run_steps(&self);
        drain(&self, TO_DISPATCHER);
        check_counts(&self);
    }
    tch_queue_destroy(self.queue);
    tch_destroy(self.queued.dispatcher);
    tch_destroy(self.direct.dispatcher);
    free(self.accepted.items);
    return 0;
}
