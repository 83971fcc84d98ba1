/* The kernel's input events, and the fingers that the three touch protocols make of them. */
#ifndef REPLAY_EVDEV_H
#define REPLAY_EVDEV_H

#include <linux/input-event-codes.h>
#include <stdbool.h>
#include <stdint.h>

enum { EVDEV_MAX_SLOTS = 255, EVDEV_MAX_PACKETS = 64 };

typedef struct evdev_event {
    uint16_t type, code;
    int32_t value;
} evdev_event;

/* The kernel sends only what has changed, so a recording may lack an axis for a while. */
typedef struct position {
    int32_t x, y;
    bool has_x, has_y;
} position;

static inline void position_set(position *at, bool is_x, int32_t value) {
    *(is_x ? &at->x : &at->y) = value;
    *(is_x ? &at->has_x : &at->has_y) = true;
}

static inline bool position_known(const position *at) {
    return at->has_x && at->has_y;
}

typedef struct finger {
    uint64_t key; /* the same from down to up, and no other finger's on this device */
    position at;
    bool joined; /* its landing is not in the recording */
} finger;

/* Every finger that is down when a frame ends. */
typedef struct finger_list {
    uint32_t count;
    finger items[EVDEV_MAX_SLOTS + 1];
} finger_list;

typedef enum button_state { BUTTON_UNSEEN, BUTTON_UP, BUTTON_DOWN } button_state;

/* What the protocols of one device share. */
typedef struct device_common {
    uint64_t last_key;
    button_state touch; /* BTN_TOUCH */
    bool touch_changed; /* in this frame */
} device_common;

#endif
