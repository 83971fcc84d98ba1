/* SDL's events go in, directly and through a queue, and a story of callbacks comes out. */
#ifdef WITH_SDL3
#include <SDL3/SDL.h>
#define SDL(two, three) three
#else
#include <SDL.h>
#define SDL(two, three) two
#endif

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <touchstone/sdl.h>

#include <cmocka.h>

static tch_sdl_feed feed;
static Uint32 window_id;
static tch_touch last;
static char story[512];

static void narrate(const char *what, const tch_touch *touch) {
    size_t used = strlen(story);
    (void)snprintf(story + used, sizeof story - used, "%s %c %g,%g b%d; ", what,
                   "fpem"[touch->kind], (double)touch -> point.x, (double)touch->point.y,
                   touch->buttons);
    last = *touch;
}

static bool began(void *delegate, const tch_touch *touch) {
    (void)delegate;
    narrate("began", touch);
    return true;
}

#define NARRATOR(phase) \
    static void phase(void *delegate, const tch_touch *touch) { \
        (void)delegate; \
        narrate(#phase, touch); \
    }
NARRATOR(moved)
NARRATOR(ended)
NARRATOR(cancelled)

static void crossed(void *delegate, tch_crossing crossing, const tch_touch *pointer) {
    (void)delegate;
    narrate(crossing == TCH_LEFT ? "left" : "hover", pointer);
}

static void expect(const char *wanted) {
    if (feed.queue) {
        assert_int_equal(tch_drain(feed.dispatcher, feed.queue, NULL), TCH_OK);
    }
    assert_string_equal(story, wanted);
    story[0] = '\0';
}

static void send_event(SDL_Event event) {
    event.common.timestamp = SDL(7, 7000000);
    assert_int_equal(tch_sdl_handle(&feed, &event), TCH_OK);
}

static void finger(int step, SDL_TouchID device, float x, Uint32 window) {
    const Uint32 types[] = {SDL(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN),
                            SDL(SDL_FINGERMOTION, SDL_EVENT_FINGER_MOTION),
                            SDL(SDL_FINGERUP, SDL_EVENT_FINGER_UP)};
    send_event((SDL_Event){.tfinger = {.type = types[step],
                                       .SDL(touchId, touchID) = device,
                                       .SDL(fingerId, fingerID) = 1,
                                       .x = x,
                                       .y = 0.5F,
                                       .pressure = 0.75F,
                                       .windowID = window}});
}

static void motion(Uint32 which, Uint32 state) {
    send_event((SDL_Event){.motion = {.type = SDL(SDL_MOUSEMOTION, SDL_EVENT_MOUSE_MOTION),
                                      .windowID = window_id,
                                      .which = which,
                                      .state = state,
                                      .x = 3,
                                      .y = 4}});
}

static void button(Uint32 which, Uint8 number, bool down) {
    Uint32 type = down ? SDL(SDL_MOUSEBUTTONDOWN, SDL_EVENT_MOUSE_BUTTON_DOWN)
                       : SDL(SDL_MOUSEBUTTONUP, SDL_EVENT_MOUSE_BUTTON_UP);
    send_event((SDL_Event){.button = {.type = type,
                                      .windowID = window_id,
                                      .which = which,
                                      .button = number,
                                      .x = 1,
                                      .y = 2}});
}

static void window_event(Uint32 what, Uint32 window) {
    SDL_Event event = {.window = {.type = SDL(SDL_WINDOWEVENT, what), .windowID = window}};
    SDL(event.window.event = (Uint8)what, (void)0);
    send_event(event);
}

static void fingers(void) {
    finger(TCH_BEGAN, 5, 0.25F, window_id);
    finger(TCH_BEGAN, 6, 0.5F, window_id);
    finger(TCH_BEGAN, 7, 0.5F, window_id + 1);
    finger(TCH_BEGAN, SDL_MOUSE_TOUCHID, 0.5F, window_id);
    finger(TCH_MOVED, 5, 1, window_id);
    finger(TCH_ENDED, 6, 0, window_id + 1);
    expect("began f 50,50 b0; began f 100,50 b0; moved f 200,50 b0; ended f 0,50 b0; ");
    assert_true(last.device == 6 && last.pressure == 0.75F && last.time == 7000);
    window_event(SDL(SDL_WINDOWEVENT_FOCUS_LOST, SDL_EVENT_WINDOW_FOCUS_LOST), window_id + 1);
    expect("");
    window_event(SDL(SDL_WINDOWEVENT_FOCUS_LOST, SDL_EVENT_WINDOW_FOCUS_LOST), window_id);
    expect("cancelled f 200,50 b0; ");
}

static void one_side_given(void) {
    feed.width = 40;
    finger(TCH_BEGAN, 5, 0.25F, window_id);
    feed.width = 0;
    feed.height = 40;
    finger(TCH_ENDED, 5, 0.25F, window_id);
    feed.height = 0;
    expect("began f 10,50 b0; ended f 50,20 b0; ");
}

static void mouse(void) {
    button(SDL_TOUCH_MOUSEID, SDL_BUTTON_LEFT, true);
    motion(SDL_TOUCH_MOUSEID, SDL_BUTTON_LMASK);
    motion(0, SDL_BUTTON_LMASK); /* pressed elsewhere */
    button(0, SDL_BUTTON_RIGHT, true);
    expect("hover m 3,4 b0; hover m 1,2 b2; ");
    button(0, SDL_BUTTON_LEFT, true);
    motion(0, SDL_BUTTON_LMASK | SDL_BUTTON_RMASK | SDL_BUTTON_MMASK);
    button(0, SDL_BUTTON_RIGHT, false);
    button(0, SDL_BUTTON_LEFT, false);
    expect("began m 1,2 b3; moved m 3,4 b7; moved m 1,2 b5; ended m 1,2 b4; hover m 1,2 b4; ");
    button(0, SDL_BUTTON_LEFT, true);
    motion(0, 0); /* the release was lost */
    window_event(SDL(SDL_WINDOWEVENT_LEAVE, SDL_EVENT_WINDOW_MOUSE_LEAVE), window_id);
    expect("began m 1,2 b5; cancelled m 3,4 b0; left m 1,2 b4; ");
}

#ifdef WITH_SDL3
static void pen(Uint32 type, SDL_PenInputFlags state) {
    send_event((SDL_Event){.paxis = {.type = type,
                                     .windowID = window_id,
                                     .which = 2,
                                     .pen_state = state,
                                     .x = 8,
                                     .y = 9,
                                     .axis = SDL_PEN_AXIS_PRESSURE,
                                     .value = 0.5F}});
}

static void pens(void) {
    pen(SDL_EVENT_PEN_MOTION, 0);
    pen(SDL_EVENT_PEN_DOWN, SDL_PEN_INPUT_DOWN);
    button(SDL_PEN_MOUSEID, SDL_BUTTON_LEFT, true);
    finger(TCH_BEGAN, SDL_PEN_TOUCHID, 0, window_id);
    pen(SDL_EVENT_PEN_AXIS, SDL_PEN_INPUT_DOWN);
    pen(SDL_EVENT_PEN_BUTTON_DOWN, SDL_PEN_INPUT_DOWN | SDL_PEN_INPUT_BUTTON_1);
    expect("hover p 8,9 b0; began p 8,9 b1; moved p 8,9 b1; moved p 8,9 b3; ");
    assert_true(last.pressure == 0.5F && last.device == TCH_SDL_PEN && last.id == 2);
    pen(SDL_EVENT_PEN_UP, 0);
    pen(SDL_EVENT_PEN_DOWN, SDL_PEN_INPUT_DOWN | SDL_PEN_INPUT_ERASER_TIP);
    expect("ended p 8,9 b0; hover p 8,9 b0; began e 8,9 b1; ");
    assert_true(last.pressure == 0);
    pen(SDL_EVENT_PEN_PROXIMITY_OUT, 0);
    expect("cancelled e 8,9 b1; left p 8,9 b0; ");
}

static void a_pen_whose_lift_was_lost_is_cancelled(void) {
    pen(SDL_EVENT_PEN_DOWN, SDL_PEN_INPUT_DOWN);
    pen(SDL_EVENT_PEN_MOTION, 0);
    pen(SDL_EVENT_PEN_PROXIMITY_OUT, 0);
    expect("began p 8,9 b1; cancelled p 8,9 b1; hover p 8,9 b0; left p 8,9 b0; ");
}

static void a_pen_that_is_up_leaves_with_no_cancel(void) {
    tch_stats before = tch_get_stats(feed.dispatcher);
    pen(SDL_EVENT_PEN_DOWN, SDL_PEN_INPUT_DOWN);
    send_event((SDL_Event){.pproximity = {.type = SDL_EVENT_PEN_PROXIMITY_OUT, .which = 3}});
    pen(SDL_EVENT_PEN_UP, 0);
    pen(SDL_EVENT_PEN_PROXIMITY_OUT, 0);
    expect("began p 8,9 b1; ended p 8,9 b0; hover p 8,9 b0; left p 8,9 b0; ");
    tch_stats after = tch_get_stats(feed.dispatcher);
    assert_int_equal(after.ignored_unknown_id, before.ignored_unknown_id);
    assert_int_equal(after.ignored_not_finite, before.ignored_not_finite);
}
#endif

static void every_device(void **state) {
    (void)state;
    SDL(SDL_setenv("SDL_VIDEODRIVER", "dummy", 1), SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy"));
    assert_true(SDL(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_Init(SDL_INIT_VIDEO)));
    SDL_Window *window =
        SDL(SDL_CreateWindow("", 0, 0, 200, 100, 0), SDL_CreateWindow("", 200, 100, 0));
    window_id = SDL_GetWindowID(window);
    for (int queued = 0; queued < 2; queued++) {
        tch_handle all;
        feed = (tch_sdl_feed){.window = window};
        assert_int_equal(tch_create(NULL, &feed.dispatcher), TCH_OK);
        assert_true(!queued || tch_queue_create(NULL, &feed.queue) == TCH_OK);
        tch_targeted_desc desc = {NULL, began, moved, ended, .cancelled = cancelled};
        assert_int_equal(tch_add_targeted(feed.dispatcher, &desc, &all), TCH_OK);
        assert_int_equal(tch_watch(feed.dispatcher, all, TCH_WATCH_HOVERS, crossed), TCH_OK);
        fingers();
        one_side_given();
        mouse();
        SDL((void)0, pens());
        SDL((void)0, a_pen_whose_lift_was_lost_is_cancelled());
        SDL((void)0, a_pen_that_is_up_leaves_with_no_cancel());
        tch_queue_destroy(feed.queue);
        tch_destroy(feed.dispatcher);
    }
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_device)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
