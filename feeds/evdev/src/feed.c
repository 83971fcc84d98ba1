#include "kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <touchstone/evdev.h>
#include <unistd.h>

/* The bound on reads lets a call return however fast events come. */
enum { EVENTS_A_READ = 256, MOST_READS = 64, US_PER_SECOND = 1000000, NS_PER_US = 1000 };

static const evdev_event report = {EV_SYN, SYN_REPORT, 0}, dropped = {EV_SYN, SYN_DROPPED, 0};

struct tch_evdev {
    tch_evdev_config config;
    int descriptor;
    bool is_device;
    bool restored; /* the decoder holds the device's state, as an open frame */
    tch_point origin, scale;
    uint64_t time;
    evdev_counts counts;
    evdev_decoder decoder;
    size_t held; /* bytes of `events`: a pipe may cut one in two */
    struct input_event events[EVENTS_A_READ];
};

static void send_event(void *context, const tch_pointer_event *raw) {
    tch_evdev *feed = context;
    tch_contact contacts[TCH_MAX_POINTERS];
    for (uint32_t i = 0; i < raw->count; i++) {
        const tch_contact *one = &raw->contacts[i];
        contacts[i] = (tch_contact){(uint64_t)feed->descriptor << 32 | one->id,
                                    (one->x - feed->origin.x) * feed->scale.x,
                                    (one->y - feed->origin.y) * feed->scale.y};
    }
    tch_pointer_event event = {raw->action,  raw->count,          contacts,
                               raw->details, feed->config.device, feed->time};
    if (feed->config.observe) {
        feed->config.observe(feed->config.context, &event);
    }
    if (feed->config.queue) {
        tch_queue_push_pointers(feed->config.queue, &event);
    }
}

static bool is_ready(const tch_evdev *feed) {
    struct pollfd watched = {.fd = feed->descriptor, .events = POLLIN};
    return poll(&watched, 1, 0) > 0 && (watched.revents & POLLIN);
}

/* Events that wait are older than the state that the kernel gives, so they are thrown away. */
static void restore(tch_evdev *feed) {
    for (int i = 0; i < MOST_READS && is_ready(feed) &&
                    read(feed->descriptor, feed->events, sizeof feed->events) > 0;
         i++) {
    }
    /* Not at the next read, or the events that come before it would all get that read's time. */
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    feed->time = (uint64_t)now.tv_sec * US_PER_SECOND + (uint64_t)now.tv_nsec / NS_PER_US;
    feed->held = 0;
    feed->decoder.device.discarding = false;
    tchi_evdev_kernel_restore(feed->descriptor, &feed->decoder);
    feed->restored = true;
}

static void close_restored_frame(tch_evdev *feed) {
    if (feed->restored) {
        feed->restored = false;
        tchi_evdev_decode(&feed->decoder, report);
    }
}

static tch_status decode_held(tch_evdev *feed) {
    tch_status status = TCH_OK;
    size_t count = feed->held / sizeof *feed->events;
    for (const struct input_event *one = feed->events; one < feed->events + count; one++) {
        uint64_t time =
            (uint64_t)one->input_event_sec * US_PER_SECOND + (uint64_t)one->input_event_usec;
        feed->time = time > feed->time ? time : feed->time;
        device_outcome outcome =
            tchi_evdev_decode(&feed->decoder, (evdev_event){one->type, one->code, one->value});
        if (outcome == DEVICE_BAD_SLOT || outcome == DEVICE_TOO_MANY_PACKETS) {
            status = TCH_ERROR_LIMIT;
            outcome = tchi_evdev_decode(&feed->decoder, dropped);
        }
        if (outcome == DEVICE_GAP && feed->is_device) {
            restore(feed);
            close_restored_frame(feed);
            return status;
        }
    }
    feed->held %= sizeof *feed->events;
    memmove(feed->events, feed->events + count, feed->held);
    return status;
}

tch_status tch_evdev_read(tch_evdev *feed) {
    close_restored_frame(feed);
    tch_status status = TCH_OK;
    bool more = true;
    for (int i = 0; more && status == TCH_OK && i < MOST_READS; i++) {
        size_t room = sizeof feed->events - feed->held;
        ssize_t size = read(feed->descriptor, (char *)feed->events + feed->held, room);
        if (size < 0 && (errno == EAGAIN || errno == EINTR)) {
            break;
        }
        if (size <= 0) {
            int cause = errno;
            tchi_evdev_abandon(&feed->decoder);
            errno = cause;
            return size == 0 || cause == ENODEV ? TCH_ERROR_NOT_FOUND : TCH_ERROR_INVALID;
        }
        feed->held += (size_t)size;
        status = decode_held(feed);
        more = (size_t)size == room && is_ready(feed);
    }
    return status;
}

static bool is_usable(float scale) {
    return isfinite(scale) && scale != 0;
}

static bool fit_to_screen(int descriptor, const tch_evdev_config *config, tch_point *origin,
                          tch_point *scale) {
    tch_rect range = config->range;
    if (config->width == 0 && config->height == 0) {
        return true;
    }
    if (range.w == 0 && range.h == 0) {
        range = tchi_evdev_kernel_range(descriptor);
    }
    if (!is_usable(range.w) || !is_usable(range.h) || !isfinite(range.x) || !isfinite(range.y)) {
        return false;
    }
    *origin = (tch_point){range.x, range.y};
    *scale = (tch_point){config->width / range.w, config->height / range.h};
    return config->width > 0 && config->height > 0 && is_usable(scale->x) && is_usable(scale->y);
}

tch_status tch_evdev_create(int descriptor, const tch_evdev_config *config, tch_evdev **out) {
    *out = NULL;
    const tch_allocator *hooks = &config->allocator;
    tch_point origin = {0, 0}, scale = {1, 1};
    if (fcntl(descriptor, F_GETFD) < 0 || (!config->queue && !config->observe) ||
        !hooks->allocate != !hooks->deallocate ||
        !fit_to_screen(descriptor, config, &origin, &scale)) {
        return TCH_ERROR_INVALID;
    }
    tch_evdev *feed =
        hooks->allocate ? hooks->allocate(hooks->context, sizeof *feed) : malloc(sizeof *feed);
    if (!feed) {
        return TCH_ERROR_NO_MEMORY;
    }
    memset(feed, 0, sizeof *feed);
    feed->config = *config;
    feed->config.device = config->device ? config->device : (uint64_t)descriptor;
    feed->descriptor = descriptor;
    feed->origin = origin;
    feed->scale = scale;
    feed->decoder.tracker.sink =
        (evdev_sink){.event = send_event, .context = feed, .counts = &feed->counts};
    feed->is_device = tchi_evdev_kernel_greet(descriptor);
    if (feed->is_device) {
        restore(feed);
    }
    *out = feed;
    return TCH_OK;
}

void tch_evdev_destroy(tch_evdev *feed) {
    if (!feed) {
        return;
    }
    tchi_evdev_abandon(&feed->decoder);
    tch_allocator hooks = feed->config.allocator;
    if (hooks.deallocate) {
        hooks.deallocate(hooks.context, feed, sizeof *feed);
    } else {
        free(feed);
    }
}
