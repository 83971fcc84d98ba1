/* The feed, through pipes. The linker sends ioctl here, so that a pipe can pose as a panel. */
#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <touchstone/evdev.h>
#include <unistd.h>

#include <cmocka.h>

// clang-format off
#define ABS(name, to) {.type = EV_ABS, .code = ABS_##name, .value = (to)}
#define KEY(name, to) {.type = EV_KEY, .code = BTN_##name, .value = (to)}
#define SYN(name) {.input_event_sec = 2, .input_event_usec = 5, .type = EV_SYN, .code = SYN_##name}
// clang-format on
#define LAND(id, x, y) ABS(MT_TRACKING_ID, id), ABS(MT_POSITION_X, x), ABS(MT_POSITION_Y, y)
#define SEND(to, ...) \
    send_bytes(to, (struct input_event[]){__VA_ARGS__}, sizeof((struct input_event[]){__VA_ARGS__}))

/* Two slots, on axes from 0 to 999. */
static struct panel {
    bool present;
    int32_t slot, id[2], x[2], y[2];
} panel;

int __wrap_ioctl(int descriptor, unsigned long request, void *answer);
int __wrap_ioctl(int descriptor, unsigned long request, void *answer) {
    (void)descriptor;
    if (!panel.present) {
        errno = ENOTTY;
        return -1;
    }
    unsigned long number = _IOC_NR(request);
    if (number == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) {
        uint64_t axes = 1ULL << ABS_MT_SLOT | 1ULL << ABS_MT_TRACKING_ID | 1ULL << ABS_MT_PRESSURE |
                        1ULL << ABS_MT_POSITION_X | 1ULL << ABS_MT_POSITION_Y;
        memcpy(answer, &axes, sizeof axes);
    } else if (request == EVIOCGABS(ABS_MT_SLOT)) {
        *(struct input_absinfo *)answer = (struct input_absinfo){panel.slot, .maximum = 1};
    } else if (request == EVIOCGABS(ABS_MT_POSITION_X) || request == EVIOCGABS(ABS_MT_POSITION_Y)) {
        *(struct input_absinfo *)answer = (struct input_absinfo){.maximum = 999};
    } else if (request == EVIOCGABS(ABS_MT_PRESSURE)) {
        *(struct input_absinfo *)answer = (struct input_absinfo){.maximum = 16};
    } else if (number == _IOC_NR(EVIOCGMTSLOTS(0)) && *(int32_t *)answer != ABS_MT_PRESSURE) {
        int32_t *values = answer;
        memcpy(values + 1,
               values[0] == ABS_MT_TRACKING_ID  ? panel.id
               : values[0] == ABS_MT_POSITION_X ? panel.x
                                                : panel.y,
               sizeof panel.id);
    }
    return 0;
}

typedef struct piped {
    int ends[2];
    tch_evdev *feed;
} piped;

static tch_queue *queue;
static char heard[256];
static uint64_t last_id, last_time;

static int set_up(void **state) {
    (void)state;
    panel = (struct panel){0};
    return (int)tch_queue_create(NULL, &queue);
}

static int tear_down(void **state) {
    (void)state;
    tch_queue_destroy(queue);
    return 0;
}

static piped plug_in(tch_evdev_config config) {
    piped one;
    config.queue = queue;
    assert_int_equal(pipe2(one.ends, O_NONBLOCK), 0);
    assert_int_equal(tch_evdev_create(one.ends[0], &config, &one.feed), TCH_OK);
    return one;
}

static void unplug(piped one) {
    tch_evdev_destroy(one.feed);
    close(one.ends[0]);
    close(one.ends[1]);
}

static tch_status send_bytes(piped to, const void *bytes, size_t size) {
    assert_int_equal(write(to.ends[1], bytes, size), size);
    return tch_evdev_read(to.feed);
}

static void hear(void *context, tch_phase phase, const tch_contact *contacts, size_t count,
                 uint64_t time) {
    (void)context;
    for (size_t i = 0; i < count; i++) {
        snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%c%u@%g,%g ", "BMEC"[phase],
                 (uint32_t)contacts[i].id, contacts[i].x, contacts[i].y);
        last_id = contacts[i].id;
    }
    last_time = time;
}

static void never_cancel_all(void *context) {
    (void)context;
    fail();
}

static void expect(const char *touches) {
    heard[0] = '\0';
    assert_int_equal(
        tch_queue_consume(queue, &(tch_sink){hear, never_cancel_all, NULL, NULL}, NULL), 0);
    assert_string_equal(heard, touches);
}

static void events_may_come_a_byte_at_a_time(void **state) {
    (void)state;
    piped one = plug_in((tch_evdev_config){0});
    assert_int_equal(tch_evdev_read(one.feed), TCH_OK);
    struct input_event drag[] = {LAND(7, 10, 20), SYN(REPORT), ABS(MT_POSITION_X, 11), SYN(REPORT)};
    for (size_t i = 0; i < sizeof drag; i++) {
        assert_int_equal(send_bytes(one, (char *)drag + i, 1), TCH_OK);
    }
    expect("B1@10,20 M1@11,20 ");
    assert_int_equal(last_time, 2000005);
    unplug(one);
    expect("C1@11,20 ");
}

static void one_call_empties_a_backlog(void **state) {
    (void)state;
    piped one = plug_in((tch_evdev_config){0});
    struct input_event backlog[1000] = {[996] = LAND(7, 10, 20), SYN(REPORT)};
    send_bytes(one, backlog, sizeof backlog);
    expect("B1@10,20 ");
    unplug(one);
}

static void two_devices_keep_their_ids_and_their_ends_apart(void **state) {
    (void)state;
    piped left = plug_in((tch_evdev_config){0}), right = plug_in((tch_evdev_config){0});
    SEND(left, LAND(1, 1, 2), SYN(REPORT));
    expect("B1@1,2 ");
    uint64_t left_id = last_id;
    SEND(right, LAND(1, 3, 4), SYN(REPORT));
    expect("B1@3,4 ");
    assert_int_not_equal(last_id, left_id);
    close(left.ends[1]);
    left.ends[1] = -1;
    assert_int_equal(tch_evdev_read(left.feed), TCH_ERROR_NOT_FOUND);
    expect("C1@1,2 ");
    assert_int_equal(last_id, left_id);
    unplug(left);
    unplug(right);
}

static void count_event(void *context, const tch_pointer_event *event) {
    (void)event;
    ++*(int *)context;
}

static bool keep_touch(void *kept, const tch_touch *touch) {
    *(tch_touch *)kept = *touch;
    return true;
}

static void keep_move(void *kept, const tch_touch *touch) {
    keep_touch(kept, touch);
}

static void note_crossing(void *kept, tch_crossing crossing, const tch_touch *pointer) {
    keep_touch(kept, pointer);
    heard[strlen(heard)] = "EILD"[crossing];
}

static void a_pen_reaches_a_handler_whole(void **state) {
    (void)state;
    int events = 0;
    piped pen = plug_in((tch_evdev_config){.width = 200,
                                           .height = 100,
                                           .range = {100, 1000, 400, -1000},
                                           .device = 77,
                                           .observe = count_event,
                                           .context = &events});
    tch_dispatcher *dispatcher;
    tch_handle canvas;
    tch_touch seen = {0};
    tch_targeted_desc desc = {.delegate = &seen, .began = keep_touch, .moved = keep_move};
    assert_int_equal(tch_create(NULL, &dispatcher), TCH_OK);
    assert_int_equal(tch_add_targeted(dispatcher, &desc, &canvas), TCH_OK);
    assert_int_equal(tch_watch(dispatcher, canvas, TCH_WATCH_HOVERS, note_crossing), TCH_OK);
    memset(heard, 0, sizeof heard);

    SEND(pen, KEY(TOOL_RUBBER, 1), ABS(X, 200), ABS(Y, 900), ABS(PRESSURE, 2), SYN(REPORT));
    tch_drain(dispatcher, queue, NULL);
    assert_true(tch_is_hover(&seen) && seen.point.x == 50 && seen.point.y == 10);

    SEND(pen, KEY(TOUCH, 1), ABS(PRESSURE, 819), SYN(REPORT));
    tch_drain(dispatcher, queue, NULL);
    assert_true(!tch_is_hover(&seen) && seen.kind == TCH_ERASER && seen.device == 77);
    assert_true(seen.pressure == 0.2F && seen.buttons == TCH_BUTTON_PRIMARY);

    SEND(pen, KEY(STYLUS, 1), ABS(PRESSURE, 4095), SYN(REPORT));
    tch_drain(dispatcher, queue, NULL);
    assert_true(seen.pressure == 1 && seen.buttons == (TCH_BUTTON_PRIMARY | TCH_BUTTON_SECONDARY));

    SEND(pen, KEY(TOUCH, 0), SYN(REPORT));
    unplug(pen);
    tch_drain(dispatcher, queue, NULL);
    assert_string_equal(heard, "ELEL");
    assert_int_equal(events, 7);
    tch_destroy(dispatcher);
}

static void note_pressure(void *context, const tch_pointer_event *event) {
    *(float *)context = event->details[0].pressure;
}

static void pressure_is_a_share_of_the_declared_range(void **state) {
    (void)state;
    float pressure = 0;
    panel = (struct panel){true, .id = {-1, -1}};
    piped one = plug_in((tch_evdev_config){.observe = note_pressure, .context = &pressure});
    SEND(one, LAND(1, 1, 2), ABS(MT_PRESSURE, 4), SYN(REPORT));
    assert_true(pressure == 0.25F);
    unplug(one);
}

static void count_begun(void *context, const tch_pointer_event *event) {
    assert_in_range(event->count, 1, TCH_MAX_POINTERS);
    *(uint32_t *)context += event->action == TCH_BEGAN ? event->count : 0;
}

static void more_fingers_than_an_event_holds_all_begin(void **state) {
    (void)state;
    uint32_t begun = 0;
    piped one = plug_in((tch_evdev_config){.observe = count_begun, .context = &begun});
    for (int32_t i = 0; i < 200; i++) {
        SEND(one, ABS(MT_SLOT, i), LAND(i, i, i));
    }
    SEND(one, SYN(REPORT));
    assert_int_equal(begun, 200);
    unplug(one);
}

static void a_limit_cancels_and_reading_goes_on(void **state) {
    (void)state;
    piped one = plug_in((tch_evdev_config){0});
    assert_int_equal(SEND(one, LAND(1, 1, 2), SYN(REPORT), ABS(MT_SLOT, 255), LAND(2, 9, 9),
                          SYN(REPORT), ABS(MT_SLOT, 1), LAND(3, 3, 4), SYN(REPORT)),
                     TCH_ERROR_LIMIT);
    expect("B1@1,2 C1@1,2 B2@3,4 ");
    unplug(one);
}

static void a_device_is_asked_for_what_it_will_not_repeat(void **state) {
    (void)state;
    panel = (struct panel){true, .slot = 1, .id = {-1, -1}, .x = {0, 300}, .y = {0, 400}};
    piped one = plug_in((tch_evdev_config){.width = 500, .height = 2000});
    SEND(one, ABS(MT_TRACKING_ID, 5), ABS(MT_POSITION_Y, 410), SYN(REPORT));
    expect("B1@150,820 ");

    panel = (struct panel){true, .slot = 0, .id = {6, -1}, .x = {20, 300}, .y = {30, 410}};
    SEND(one, SYN(DROPPED), SYN(REPORT), LAND(4, 999, 999), SYN(REPORT));
    expect("C1@150,820 B2@10,60 ");
    SEND(one, ABS(MT_TRACKING_ID, -1), SYN(REPORT));
    expect("E2@10,60 ");
    unplug(one);
}

static void events_before_the_first_read_keep_their_times(void **state) {
    (void)state;
    panel = (struct panel){true, .id = {-1, -1}};
    piped one = plug_in((tch_evdev_config){0});
    struct timespec then;
    clock_gettime(CLOCK_MONOTONIC, &then);
    struct input_event report = SYN(REPORT);
    report.input_event_sec = then.tv_sec;
    report.input_event_usec = then.tv_nsec / 1000;
    nanosleep(&(struct timespec){.tv_nsec = 10000}, NULL);
    SEND(one, LAND(1, 1, 2), report);
    expect("B1@1,2 ");
    assert_int_equal(last_time, (uint64_t)then.tv_sec * 1000000 + (uint64_t)then.tv_nsec / 1000);
    unplug(one);
}

static void *refuse(void *context, size_t size) {
    (void)context;
    (void)size;
    return NULL;
}

static void never_free(void *context, void *memory, size_t size) {
    (void)memory;
    (void)size;
    never_cancel_all(context);
}

static void mistakes_are_refused(void **state) {
    (void)state;
    piped one = plug_in((tch_evdev_config){0});
    tch_evdev *feed;
    const tch_evdev_config plain = {.queue = queue};
    const tch_evdev_config invalid[] = {
        {0},
        {.queue = queue, .width = 9, .height = 9},
        {.queue = queue, .width = 9, .range = {0, 0, 9, 9}},
        {.queue = queue, .allocator.allocate = refuse},
    };
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++) {
        assert_int_equal(tch_evdev_create(one.ends[0], &invalid[i], &feed), TCH_ERROR_INVALID);
    }
    assert_int_equal(tch_evdev_create(-1, &plain, &feed), TCH_ERROR_INVALID);
    tch_evdev_config starved = {.queue = queue, .allocator = {refuse, never_free, NULL}};
    assert_int_equal(tch_evdev_create(one.ends[0], &starved, &feed), TCH_ERROR_NO_MEMORY);
    assert_null(feed);
    assert_int_equal(tch_evdev_create(one.ends[1], &plain, &feed), TCH_OK);
    assert_int_equal(tch_evdev_read(feed), TCH_ERROR_INVALID);
    assert_int_equal(errno, EBADF);
    tch_evdev_destroy(feed);
    unplug(one);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(events_may_come_a_byte_at_a_time),
        TEST(one_call_empties_a_backlog),
        TEST(two_devices_keep_their_ids_and_their_ends_apart),
        TEST(a_pen_reaches_a_handler_whole),
        TEST(pressure_is_a_share_of_the_declared_range),
        TEST(more_fingers_than_an_event_holds_all_begin),
        TEST(a_limit_cancels_and_reading_goes_on),
        TEST(a_device_is_asked_for_what_it_will_not_repeat),
        TEST(events_before_the_first_read_keep_their_times),
        TEST(mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
