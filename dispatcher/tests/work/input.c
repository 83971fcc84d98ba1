/* Each way of feeding input, to each kind of listener. */
#include "meter.h"

#include <touchstone/capture.h>
#include <touchstone/gestures.h>
#include <touchstone/queue.h>

enum { MOST_ACTORS = 700, MOST_FINGERS = 5, STROKES = 3, MOVES = 6, FRAME_TICKS = 8000 };

typedef enum audience {
    CLAIMERS,
    DECLINERS,
    MIXED, /* decliners, of which a few have bounds, and listeners */
    LISTENERS,
    LISTENERS_ON_NODES,
    LAYER_LISTENERS,
    WATCHERS,
    BUTTONS,
    MAPS,
    AUDIENCES
} audience;
typedef enum route { DIRECT, AS_POINTERS, QUEUED, COALESCED, SHED, WRITTEN, KEPT, ROUTES } route;

static struct {
    route route;
    size_t count;
    tch_queue *queue;
    uint64_t time;
    actor actors[MOST_ACTORS];
} cast;

static bool decline(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    return false;
}

static void ignore_crossing(void *delegate, tch_crossing crossing, const tch_touch *pointer) {
    (void)delegate;
    (void)crossing;
    (void)pointer;
}

static void ignore_gesture(void *context, const tch_gesture *gesture) {
    (void)context;
    (void)gesture;
}

static bool ignore_text(void *context, const char *text, size_t size) {
    (void)context;
    (void)text;
    return size > 0;
}

static void add_member(audience kind, size_t i) {
    tch_dispatcher *d = fx.dispatcher;
    actor *self = &cast.actors[i];
    *self = (actor){0};
    tch_targeted_desc targeted = actor_targeted(self);
    tch_standard_desc standard = actor_standard(self);
    if (kind == LAYER_LISTENERS) {
        tch_layer_desc desc = actor_layer(self, i ? cast.actors[0].layer : no_layer);
        assert_ok(tch_layer_create(d, &desc, &self->layer));
        tch_scene_push(d, self->layer, TCH_CUT);
        self->handle = tch_layer_handler(d, self->layer);
    } else if (kind == BUTTONS || kind == MAPS) {
        tch_gesture_desc desc = {(tch_gesture_kind)(kind == MAPS ? TCH_PAN + i % 4 : i % 4),
                                 ignore_gesture, .node = self->node = new_node(no_node)};
        assert_ok(tch_add_gesture(d, &desc, &self->handle));
    } else if (kind == LISTENERS || kind == LISTENERS_ON_NODES || (kind == MIXED && i % 3 == 1)) {
        tch_node_desc desc = {.transform = &(tch_transform){2, 0, 0, 2, 0, 0}};
        assert_ok(kind == LISTENERS_ON_NODES ? tch_node_create(d, &desc, &self->node) : TCH_OK);
        assert_ok(
            tch_add_standard_on(d, &standard, (tch_route){.node = self->node}, &self->handle));
    } else {
        targeted.began = kind == CLAIMERS ? targeted.began : decline;
        targeted.bounds = kind == MIXED && i == 9 ? &(tch_rect){0, 0, 99, 99} : NULL;
        assert_ok(tch_add_targeted(d, &targeted, &self->handle));
    }
    if (kind == WATCHERS) {
        assert_ok(tch_watch(d, self->handle, i % 3 ? TCH_WATCH_HOVERS : TCH_WATCH_TOUCHES,
                            ignore_crossing));
    }
}

static void open_route(void) {
    tch_queue_config config = {cast.route == SHED ? 16 : 256, .coalesce = cast.route == COALESCED};
    assert_ok(tch_queue_create(&config, &cast.queue));
    if (cast.route == WRITTEN || cast.route == KEPT) {
        tch_capture_config capture = {.write = cast.route == WRITTEN ? ignore_text : NULL,
                                      .keep = cast.route == KEPT ? 4000 + 400 * cast.count : 0};
        assert_ok(tch_capture_start(fx.dispatcher, &capture));
    }
}

static bool is_queued(void) {
    return cast.route >= QUEUED && cast.route <= SHED;
}

static void feed(uint32_t action, uint32_t fingers, float travel) {
    tch_contact contacts[MOST_FINGERS];
    tch_detail details[MOST_FINGERS];
    for (uint32_t i = 0; i < fingers; i++) {
        contacts[i] = (tch_contact){7 * (uint64_t)i, 40 * (float)i + travel, travel * (float)i};
        details[i] = (tch_detail){0.5F, TCH_BUTTON_PRIMARY, TCH_PEN};
    }
    cast.time += FRAME_TICKS;
    tch_pointer_event event = {action, fingers, contacts, details, 1, cast.time};
    if (cast.route == AS_POINTERS || action > TCH_CANCELLED) {
        assert_ok(tch_input_pointers(fx.dispatcher, &event));
    } else if (is_queued()) {
        tch_queue_push(cast.queue, (tch_phase)action, contacts, fingers, cast.time);
    } else {
        assert_ok(tch_input(fx.dispatcher, (tch_phase)action, contacts, fingers, cast.time));
    }
}

static void end_frame(void) {
    if (is_queued()) {
        assert_ok(tch_drain(fx.dispatcher, cast.queue, NULL));
    }
}

static void drag(uint32_t fingers) {
    for (int stroke = 0; stroke < STROKES; stroke++) {
        feed(TCH_BEGAN, fingers, 0);
        end_frame();
        for (int move = 1; move <= MOVES; move++) {
            feed(TCH_MOVED, fingers, 4.25F * (float)move);
        }
        end_frame();
        feed(TCH_ENDED, fingers, 30);
        end_frame();
    }
}

static void tap_and_wait(void) {
    for (int stroke = 0; stroke < STROKES; stroke++) {
        feed(TCH_BEGAN, 1, 0);
        feed(TCH_ENDED, 1, 0);
        end_frame();
        assert_ok(tch_advance(fx.dispatcher, cast.time += 30 * (uint64_t)FRAME_TICKS));
    }
}

static void hover(void) {
    for (int move = 1; move <= MOVES; move++) {
        feed(TCH_HOVERED, 2, (float)move);
    }
    assert_ok(tch_refresh_pointers(fx.dispatcher));
    feed(TCH_GONE, 2, 0);
}

/* Each of these is done with two fingers down. */
static void disturb(void) {
    tch_dispatcher *d = fx.dispatcher;
    tch_node aside = new_node(no_node), leaf = new_node(aside);
    for (int round = 0; round < 2; round++) {
        tch_node passing;
        assert_ok(tch_node_create(d, &(tch_node_desc){.hidden = round}, &passing));
        assert_ok(tch_node_destroy(d, passing));
    }
    assert_ok(tch_node_set_visible(d, leaf, false));
    step_done("change nodes at rest");
    assert_ok(tch_node_set_visible(d, leaf, true));
    feed(TCH_BEGAN, 2, 0);
    end_frame();
    step_skipped();
    assert_ok(tch_node_set_parent(d, leaf, new_node(aside)));
    step_done("adopt");
    for (int round = 0; round < 6; round++) {
        assert_ok(tch_node_set_visible(d, aside, round % 2));
        assert_ok(tch_node_set_parent(d, leaf, round % 3 ? aside : no_node));
    }
    step_done("change nodes aside");
    for (size_t i = 0; i < cast.count; i += 4) {
        tch_set_hold(d, cast.actors[i].handle, 0, true);
        tch_steal(d, cast.actors[i / 2].handle, 0);
    }
    step_done("hold and steal");
    for (size_t i = 1; i < cast.count; i += 4) {
        assert_ok(tch_cancel_handler(d, cast.actors[i].handle));
        tch_node_set_visible(d, cast.actors[i - 1].node, false);
    }
    feed(TCH_MOVED, 2, 1);
    end_frame();
    step_done("cancel some");
    for (int move = 2; move < MOVES; move++) {
        feed(TCH_MOVED, 2, (float)move);
    }
    end_frame();
    step_done("drag on");
    for (size_t i = cast.count / 16 + 1; i < cast.count; i++) {
        assert_ok(tch_remove(d, cast.actors[i].handle));
        tch_layer_destroy(d, cast.actors[i].layer);
    }
    step_done("remove most");
    assert_ok(tch_modal_open(d, aside));
    assert_ok(tch_cancel_all(d));
    step_done("cancel all");
}

static void churn(audience kind) {
    for (size_t i = 0; i < 3 * cast.count; i++) {
        actor *self = &cast.actors[i * 7 % cast.count];
        assert_ok(tch_remove(fx.dispatcher, self->handle));
        add_member(kind, (size_t)(self - cast.actors));
    }
    tap_and_wait();
}

static void tell(audience kind, route way, size_t count) {
    static const char *const audiences[AUDIENCES] = {
        "claimers", "decliners", "of all kinds", "listeners", "listeners on nodes",
        "layers",   "watchers",  "buttons",      "maps"};
    static const char *const routes[ROUTES] = {
        "directly", "as pointers", "queued", "coalesced", "shed", "captured", "captured in memory"};
    /* A recogniser is hashed by its address, so the work of adding and removing one varies. */
    bool is_steady = kind != BUTTONS && kind != MAPS;
    story_begin("%zu %s, %s", count, audiences[kind], routes[way]);
    cast.route = way;
    cast.count = count;
    for (size_t i = 0; i < count; i++) {
        add_member(kind, i);
    }
    is_steady ? step_done("add") : step_skipped();
    open_route();
    step_done("open");
    tap_and_wait();
    step_done("tap");
    drag(1);
    step_done("drag");
    drag(MOST_FINGERS);
    step_done("drag with a hand");
    if (kind < LAYER_LISTENERS && way == DIRECT) {
        churn(kind);
        step_done("churn");
    }
    if (is_steady) {
        disturb();
        hover();
        step_done("hover");
    }
    tch_queue_destroy(cast.queue);
    story_end();
}

static void take_event(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                       uint64_t time) {
    (void)context, (void)phase, (void)contacts, (void)count, (void)time;
}

/* The consumer comes after this many events, from a producer that has overflowed the queue once. */
static void tell_of_backlog(size_t events, uint32_t fingers, bool coalesce) {
    enum { CAPACITY = 2048 };
    story_begin("a backlog of %zu events of %u%s", events, fingers, coalesce ? ", coalesced" : "");
    tch_queue_config config = {CAPACITY, .coalesce = coalesce,
                               .allocator = ledger_allocator(&fx.memory)};
    assert_ok(tch_queue_create(&config, &cast.queue));
    step_done("create");
    cast.route = QUEUED;
    for (int round = 0; round < 5; round++) {
        for (size_t i = 0; i < (round == 2 ? CAPACITY : events); i++) {
            feed(TCH_MOVED, fingers, 0);
        }
        step_done((const char *[]){"push", "push again", "overflow", "recover", "go on"}[round]);
        assert_ok(tch_queue_consume(cast.queue, &(tch_sink){.event = take_event}, NULL));
        step_done((const char *[]){"take", "take again", "take all", "take more", "end"}[round]);
    }
    tch_queue_destroy(cast.queue);
    story_end();
}

/* Language bindings make a new function for each handler. These are never called. */
static void tell_of_bindings(uintptr_t kinds) {
    story_begin("%u kinds of callback", (unsigned)kinds);
    for (int round = 0; round < 2; round++) {
        for (uintptr_t i = 0; i < 4 * (uintptr_t)MOST_ACTORS; i++) {
            tch_standard_desc desc = {.delegate = (char *)cast.actors + i};
            /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            desc.ended = (tch_touches_fn)(16 * (i % kinds));
            assert_ok(tch_add_standard(fx.dispatcher, &desc, NULL));
        }
        step_done(round ? "add again" : "add");
        tch_remove_all(fx.dispatcher);
        step_done(round ? "remove again" : "remove");
    }
    story_end();
}

void tell_input_stories(void) {
    for (size_t events = 0; events < 500; events = 7 * events + 1) {
        tell_of_backlog(events, 1, false);
        tell_of_backlog(events, 2, false);
        tell_of_backlog(events, 2, true);
    }
    for (uintptr_t kinds = 1; kinds < 3000; kinds *= 14) {
        tell_of_bindings(kinds);
    }
    for (audience kind = 0; kind < AUDIENCES; kind++) {
        for (route way = 0; way < ROUTES; way++) {
            tell(kind, way, 1);
            tell(kind, way, 4);
        }
        tell(kind, DIRECT, 40);
        tell(kind, DIRECT, MOST_ACTORS);
    }
}
