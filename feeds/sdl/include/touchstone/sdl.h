/* Feeds the fingers, mouse and pens of SDL2 (2.0.18 or later) or SDL3 to a dispatcher or a queue.
 * It is all in this header, which serves whichever SDL has been included before it.
 *
 *     tch_sdl_feed feed = {.dispatcher = dispatcher, .window = window};
 *     while (SDL_PollEvent(&event)) {
 *         tch_sdl_handle(&feed, &event);
 *     }
 *
 * Threads    One thread at a time may use a feed. It must be one that may ask SDL about windows.
 * Ownership  A feed holds nothing that needs freeing. What it points to stays yours.
 * Touches    The mouse is a touch while its left button is down, and a pen while its tip is. Both
 *            hover otherwise. SDL's imitations of one device by another are left out, as are
 *            trackpads' fingers. Losing the focus cancels everything. Times are microseconds.
 * Errors     tch_sdl_handle passes on those of tch_input_pointers or tch_queue_push_pointers.
 */
#ifndef TOUCHSTONE_SDL_H
#define TOUCHSTONE_SDL_H

#ifndef SDL_MAJOR_VERSION
#error "Include SDL.h or SDL3/SDL.h before touchstone/sdl.h"
#endif

#include <math.h>
#include <touchstone/queue.h>

/* A finger's device is its SDL_TouchID. These are the two that SDL keeps for imitations. */
#define TCH_SDL_MOUSE UINT64_MAX
#define TCH_SDL_PEN (UINT64_MAX - 1)

/* Give `dispatcher` or `queue`, and zero the rest. */
typedef struct tch_sdl_feed {
    tch_dispatcher *dispatcher;
    tch_queue *queue;
    SDL_Window *window; /* other windows' events are left out; NULL: those of all windows count */
    /* What a finger's 0..1 is scaled to; one that is zero is the window's. If the renderer converts
     * events, give its logical size in SDL2, and 1 by 1 in SDL3. */
    float width, height;

    /* The feed's own. */
    uint16_t mouse_buttons;
    float pen_pressure;
    Uint32 pens_down[TCH_MAX_HOVERS]; /* their ids, which are never 0 */
} tch_sdl_feed;

/* Give it every event. It ignores those that are not about pointers or focus, and returns OK. */
static inline tch_status tch_sdl_handle(tch_sdl_feed *feed, const SDL_Event *event);

/* The clock of the times that it gives. */
static inline uint64_t tch_sdl_now(void);

/* ---- The rest is private. First, what differs between the versions. ---- */

#if SDL_MAJOR_VERSION >= 3

#define TCHI_SDL(two, three) three

static inline uint64_t tch_sdl_now(void) {
    return SDL_GetTicksNS() / 1000;
}

static inline uint64_t tchi_sdl_time(const SDL_Event *event) {
    return event->common.timestamp / 1000;
}

#else

#define TCHI_SDL(two, three) two

static inline uint64_t tch_sdl_now(void) {
    return SDL_GetTicks64() * 1000;
}

/* Its 32 bits of milliseconds wrap after 49 days. */
static inline uint64_t tchi_sdl_time(const SDL_Event *event) {
    uint64_t now = SDL_GetTicks64();
    return (now + (uint64_t)(int32_t)(event->common.timestamp - (uint32_t)now)) * 1000;
}

#endif

static inline tch_status tchi_sdl_send(const tch_sdl_feed *feed, const SDL_Event *cause,
                                       uint32_t action, uint64_t device, tch_contact contact,
                                       const tch_detail *detail) {
    tch_pointer_event event = {action, 1, &contact, detail, device, tchi_sdl_time(cause)};
    return feed->queue ? tch_queue_push_pointers(feed->queue, &event)
                       : tch_input_pointers(feed->dispatcher, &event);
}

static inline tch_status tchi_sdl_cancel_all(tch_sdl_feed *feed) {
    feed->mouse_buttons = 0;
    SDL_zeroa(feed->pens_down);
    if (feed->queue) {
        tch_queue_cancel_all(feed->queue);
        return TCH_OK;
    }
    return tch_cancel_all(feed->dispatcher);
}

/* An event has no window where the pointer is over none, or the platform does not say. */
static inline bool tchi_sdl_is_ours(const tch_sdl_feed *feed, Uint32 window) {
    return !feed->window || !window || window == SDL_GetWindowID(feed->window);
}

/* ---- Fingers ---- */

static inline tch_status tchi_sdl_finger(const tch_sdl_feed *feed, const SDL_Event *event,
                                         tch_phase phase) {
    const SDL_TouchFingerEvent *finger = &event->tfinger;
    uint64_t device = (uint64_t)finger->TCHI_SDL(touchId, touchID);
    /* A finger that is down may stray over another window, and must still end. */
    if (device >= TCH_SDL_PEN ||
        (phase == TCH_BEGAN && !tchi_sdl_is_ours(feed, finger->windowID)) ||
        SDL_GetTouchDeviceType((SDL_TouchID)device) > SDL_TOUCH_DEVICE_DIRECT) {
        return TCH_OK;
    }
    int width = 0, height = 0;
    if (feed->width == 0 || feed->height == 0) {
        SDL_Window *window = feed->window ? feed->window : SDL_GetWindowFromID(finger->windowID);
        SDL_GetWindowSize(window ? window : SDL_GetKeyboardFocus(), &width, &height);
    }
    tch_contact contact = {(uint64_t)finger->TCHI_SDL(fingerId, fingerID),
                           finger->x * (feed->width == 0 ? (float)width : feed->width),
                           finger->y * (feed->height == 0 ? (float)height : feed->height)};
    tch_detail detail = {finger->pressure, 0, TCH_FINGER};
    return tchi_sdl_send(feed, event, phase, device, contact, &detail);
}

/* ---- The mouse. All mice move one cursor, whose id is 0. ---- */

/* SDL has the middle button before the right one. */
static inline uint16_t tchi_sdl_buttons(Uint32 state) {
    return (uint16_t)((state & ~6U) | (state & SDL_BUTTON_MMASK) << 1 |
                      (state & SDL_BUTTON_RMASK) >> 1);
}

static inline bool tchi_sdl_is_mouse(Uint32 which) {
    return which != SDL_TOUCH_MOUSEID && TCHI_SDL(true, which != SDL_PEN_MOUSEID);
}

static inline tch_status tchi_sdl_mouse(const tch_sdl_feed *feed, const SDL_Event *event,
                                        uint32_t action, float x, float y) {
    tch_contact contact = {0, x, y};
    tch_detail detail = {0, feed->mouse_buttons, TCH_MOUSE};
    return tchi_sdl_send(feed, event, action, TCH_SDL_MOUSE, contact, &detail);
}

static inline tch_status tchi_sdl_motion(tch_sdl_feed *feed, const SDL_Event *event) {
    const SDL_MouseMotionEvent *motion = &event->motion;
    if (!tchi_sdl_is_mouse(motion->which) || !tchi_sdl_is_ours(feed, motion->windowID)) {
        return TCH_OK;
    }
    bool was_down = feed->mouse_buttons & TCH_BUTTON_PRIMARY;
    bool is_down = was_down && (motion->state & SDL_BUTTON_LMASK);
    /* A press that came from elsewhere is no touch, and one whose release was lost is cancelled. */
    feed->mouse_buttons = tchi_sdl_buttons(is_down ? motion->state : motion->state & ~1U);
    uint32_t action = is_down    ? (uint32_t)TCH_MOVED
                      : was_down ? (uint32_t)TCH_CANCELLED
                                 : (uint32_t)TCH_HOVERED;
    return tchi_sdl_mouse(feed, event, action, (float)motion->x, (float)motion->y);
}

static inline tch_status tchi_sdl_button(tch_sdl_feed *feed, const SDL_Event *event, bool down) {
    const SDL_MouseButtonEvent *button = &event->button;
    if (!tchi_sdl_is_mouse(button->which) || button->button < 1 || button->button > 16 ||
        (!tchi_sdl_is_ours(feed, button->windowID) && (down || !feed->mouse_buttons))) {
        return TCH_OK;
    }
    float x = (float)button->x, y = (float)button->y;
    uint16_t before = feed->mouse_buttons, changed = tchi_sdl_buttons(1U << (button->button - 1));
    feed->mouse_buttons = (uint16_t)(down ? before | changed : before & ~changed);
    if (feed->mouse_buttons & TCH_BUTTON_PRIMARY) {
        return tchi_sdl_mouse(feed, event, changed == TCH_BUTTON_PRIMARY ? TCH_BEGAN : TCH_MOVED, x,
                              y);
    }
    tch_status ended =
        before & TCH_BUTTON_PRIMARY ? tchi_sdl_mouse(feed, event, TCH_ENDED, x, y) : TCH_OK;
    return ended == TCH_OK ? tchi_sdl_mouse(feed, event, TCH_HOVERED, x, y) : ended;
}

/* ---- Pens, which SDL2 shows as fingers or as the mouse ---- */

#if SDL_MAJOR_VERSION >= 3

/* Returns whether the pen was down. */
static inline bool tchi_sdl_note_pen(tch_sdl_feed *feed, SDL_PenID pen, bool is_down) {
    bool was_down = false;
    int vacant = 0;
    for (int at = 0; at < TCH_MAX_HOVERS; at++) {
        if (feed->pens_down[at] == pen) {
            was_down = true;
            feed->pens_down[at] = 0;
        }
        vacant = feed->pens_down[at] ? vacant : at;
    }
    if (is_down) {
        feed->pens_down[vacant] = pen;
    }
    return was_down;
}

/* If it is down. With no detail and no finite point, the touch is cancelled as it was. */
static inline tch_status tchi_sdl_cancel_pen(tch_sdl_feed *feed, const SDL_Event *event,
                                             SDL_PenID pen) {
    tch_contact contact = {pen, NAN, NAN};
    return tchi_sdl_note_pen(feed, pen, false)
               ? tchi_sdl_send(feed, event, TCH_CANCELLED, TCH_SDL_PEN, contact, NULL)
               : TCH_OK;
}

/* All of these events start as a motion does. */
static inline tch_status tchi_sdl_pen(tch_sdl_feed *feed, const SDL_Event *event) {
    const SDL_PenMotionEvent *pen = &event->pmotion;
    bool lifts = event->type == SDL_EVENT_PEN_UP, lands = event->type == SDL_EVENT_PEN_DOWN;
    bool is_down = lands || (!lifts && (pen->pen_state & SDL_PEN_INPUT_DOWN));
    if (event->type == SDL_EVENT_PEN_AXIS) {
        if (event->paxis.axis != SDL_PEN_AXIS_PRESSURE) {
            return TCH_OK;
        }
        feed->pen_pressure = event->paxis.value;
    }
    feed->pen_pressure = lifts ? 0 : feed->pen_pressure;
    bool is_ours = tchi_sdl_is_ours(feed, pen->windowID);
    tch_contact contact = {pen->which, pen->x, pen->y};
    tch_detail detail = {
        is_down ? feed->pen_pressure : 0, (uint16_t)((pen->pen_state & 0x3e) | (is_down ? 1U : 0U)),
        (uint16_t)(pen->pen_state & SDL_PEN_INPUT_ERASER_TIP ? TCH_ERASER : TCH_PEN)};
    if (is_down) {
        if (lands && is_ours) {
            tchi_sdl_note_pen(feed, pen->which, true);
        }
        return is_ours ? tchi_sdl_send(feed, event, lands ? TCH_BEGAN : TCH_MOVED, TCH_SDL_PEN,
                                       contact, &detail)
                       : TCH_OK;
    }
    tch_status status = TCH_OK;
    if (lifts && is_ours) {
        tchi_sdl_note_pen(feed, pen->which, false);
        status = tchi_sdl_send(feed, event, TCH_ENDED, TCH_SDL_PEN, contact, &detail);
    } else {
        status = tchi_sdl_cancel_pen(feed, event, pen->which);
    }
    return status == TCH_OK ? tchi_sdl_send(feed, event, is_ours ? TCH_HOVERED : TCH_GONE,
                                            TCH_SDL_PEN, contact, &detail)
                            : status;
}

static inline tch_status tchi_sdl_pen_gone(tch_sdl_feed *feed, const SDL_Event *event) {
    tch_contact contact = {event->pproximity.which, 0, 0};
    tch_status status = tchi_sdl_cancel_pen(feed, event, event->pproximity.which);
    return status == TCH_OK ? tchi_sdl_send(feed, event, TCH_GONE, TCH_SDL_PEN, contact, NULL)
                            : status;
}

#endif

/* ---- Events ---- */

static inline tch_status tchi_sdl_window(tch_sdl_feed *feed, const SDL_Event *event, Uint32 what) {
    if (what == TCHI_SDL(SDL_WINDOWEVENT_LEAVE, SDL_EVENT_WINDOW_MOUSE_LEAVE) &&
        tchi_sdl_is_ours(feed, event->window.windowID)) {
        return tchi_sdl_mouse(feed, event, TCH_GONE, 0, 0);
    }
    if (what == TCHI_SDL(SDL_WINDOWEVENT_FOCUS_LOST, SDL_EVENT_WINDOW_FOCUS_LOST) &&
        tchi_sdl_is_ours(feed, event->window.windowID)) {
        return tchi_sdl_cancel_all(feed);
    }
    return TCH_OK;
}

static inline tch_status tch_sdl_handle(tch_sdl_feed *feed, const SDL_Event *event) {
    switch (event->type) {
    case TCHI_SDL(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN):
        return tchi_sdl_finger(feed, event, TCH_BEGAN);
    case TCHI_SDL(SDL_FINGERMOTION, SDL_EVENT_FINGER_MOTION):
        return tchi_sdl_finger(feed, event, TCH_MOVED);
    case TCHI_SDL(SDL_FINGERUP, SDL_EVENT_FINGER_UP):
        return tchi_sdl_finger(feed, event, TCH_ENDED);
    case TCHI_SDL(SDL_MOUSEMOTION, SDL_EVENT_MOUSE_MOTION):
        return tchi_sdl_motion(feed, event);
    case TCHI_SDL(SDL_MOUSEBUTTONDOWN, SDL_EVENT_MOUSE_BUTTON_DOWN):
        return tchi_sdl_button(feed, event, true);
    case TCHI_SDL(SDL_MOUSEBUTTONUP, SDL_EVENT_MOUSE_BUTTON_UP):
        return tchi_sdl_button(feed, event, false);
    case TCHI_SDL(SDL_APP_WILLENTERBACKGROUND, SDL_EVENT_WILL_ENTER_BACKGROUND):
        return tchi_sdl_cancel_all(feed);
#if SDL_MAJOR_VERSION >= 3
    case SDL_EVENT_FINGER_CANCELED:
        return tchi_sdl_finger(feed, event, TCH_CANCELLED);
    case SDL_EVENT_PEN_DOWN:
    case SDL_EVENT_PEN_UP:
    case SDL_EVENT_PEN_MOTION:
    case SDL_EVENT_PEN_BUTTON_DOWN:
    case SDL_EVENT_PEN_BUTTON_UP:
    case SDL_EVENT_PEN_AXIS:
        return tchi_sdl_pen(feed, event);
    case SDL_EVENT_PEN_PROXIMITY_OUT:
        return tchi_sdl_pen_gone(feed, event);
    default:
        return tchi_sdl_window(feed, event, event->type);
#else
    case SDL_WINDOWEVENT:
        return tchi_sdl_window(feed, event, event->window.event);
    default:
        return TCH_OK;
#endif
    }
}

#undef TCHI_SDL

#endif
