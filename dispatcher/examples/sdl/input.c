/* All of the game's input. The recognisers settle every conflict themselves. */
#include "shop.h"

static void move_map(void *context, const tch_gesture *gesture) {
    game *self = context;
    self->camera = tch_follow(self->camera, gesture);
    must(tch_node_set_transform(self->dispatcher, self->map, &self->camera));
}

static void drag(void *context, const tch_gesture *pan) {
    scroller *self = context;
    float unused = scroll(pan->dispatcher, self, pan->delta.x + pan->delta.y);
    tch_hand_on(pan, self->is_across ? (tch_point){unused, 0} : (tch_point){0, unused});
    self->speed = pan->velocity.x + pan->velocity.y;
    must(tch_set_coasting(pan->dispatcher, self->pan, self->speed != 0));
}

static void click(void *context, const tch_gesture *tap) {
    (void)tap;
    choose(context);
}

static void press(void *context, bool pressed) {
    ((item *)context)->pressed = pressed;
}

static bool block(void *delegate, const tch_touch *touch) {
    (void)delegate, (void)touch;
    return true;
}

static void add_button(tch_dispatcher *d, item *self, tch_node node) {
    tch_gesture_desc tap = {
        TCH_TAP,         click,           self, node, &self->bounds, .exclusive = true,
        .patient = true, .pressed = press};
    must(tch_add_gesture(d, &tap, NULL));
}

void game_add_input(game *self) {
    tch_dispatcher *d = self->dispatcher;
    must(tch_add_gesture(d, &(tch_gesture_desc){TCH_PAN, move_map, self, .node = self->map}, NULL));
    must(tch_add_gesture(d, &(tch_gesture_desc){TCH_PINCH, move_map, self, .node = self->map},
                         NULL));
    for (int i = 0; i < TOWNS; i++) {
        add_button(d, &self->towns[i], self->map);
    }
    for (scroller *s = self->scrollers; s < self->scrollers + SCROLLERS; s++) {
        tch_gesture_desc pan = {s->is_across ? TCH_PAN_X : TCH_PAN_Y, drag, s, s->content,
                                .bounds = &s->bounds};
        must(tch_add_gesture(d, &pan, &s->pan));
    }
    for (int i = 0; i < SHELVES * CARDS; i++) {
        add_button(d, &self->cards[i / CARDS][i % CARDS],
                   self->scrollers[FIRST_SHELF + i / CARDS].content);
    }
    tch_targeted_desc wall = {self, block, .bounds = &shop_panel, .swallow = true};
    must(tch_add_targeted_on(d, &wall, (tch_route){.node = self->scrollers[SHEET].content}, NULL));
}
