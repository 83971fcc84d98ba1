#include "passes.h"

#include "../dispatch/cancel.h"
#include "../dispatch/input.h"
#include "../dispatch/nodes.h"
#include "../dispatch/sweep.h"

void tchi_end_hook(tch_dispatcher *d) {
    after_callback(d);
    end_event(d);
}

void tchi_run_hook(tch_dispatcher *d, uint32_t index, uint32_t callback, tch_layer_fn hook,
                   void *delegate) {
    if (hook) {
        CALL_USER(d, SUBJECT_LAYER, index, callback, hook(delegate));
        tchi_end_hook(d);
    }
}

void tchi_layer_register(tch_dispatcher *d, uint32_t index) {
    layer_data *self = layer_at(d, index);
    self->touch.node = find_node(d, self->touch_node);
    if (self->touch.node || !self->touch_node.bits) {
        self->handler = tchi_add_promised(d, &self->touch, self->promise);
        if (has_recorder(d)) {
            d->recorder->layer_registered(d, index, self->handler);
        }
        tchi_added_on_node(d, &self->touch);
        end_event(d);
    }
}

void tchi_layer_unregister(tch_dispatcher *d, const layer_data *self) {
    if (tch_is_registered(d, self->handler)) {
        if (d->watching) {
            d->watching->dismiss(d, self->handler);
        }
        tchi_cancel_handler(d, self->handler.bits, 0);
        tch_remove(d, self->handler);
        end_event(d);
    }
}

void tchi_layer_listen(tch_dispatcher *d, uint32_t index, bool listening) {
    if (listening || d->director->listener == index) {
        d->director->listener = listening ? index : ROOT;
    }
}

static void show_owned_node(tch_dispatcher *d, const layer_data *self, bool visible) {
    uint32_t owned = find_node(d, self->owned);
    if (owned) {
        tchi_set_visible(d, owned, visible);
        end_event(d);
        if (!visible) {
            tchi_sweep(d);
        }
    }
}

static void visit_layer(tch_dispatcher *d, uint32_t index, layer_state state) {
    layer_data *self = layer_at(d, index);
    self->state = state;
    tchi_layer_listen(d, index, state == LAYER_FINISHED && self->switches[SWITCH_ACCELEROMETER].on);
    if (state == LAYER_OUT) {
        tchi_layer_unregister(d, self);
        show_owned_node(d, self, false);
    } else if (state == LAYER_ENTERED) {
        show_owned_node(d, self, true);
        if (self->switches[SWITCH_TOUCH].on) {
            tchi_layer_register(d, index);
        }
    }
    tchi_run_hook(d, index, CALLBACK_EXIT + state, self->hooks[state], self->touch.delegate);
}

void tchi_layers_pass(tch_dispatcher *d, uint32_t top, layer_state state) {
    for (uint32_t at = top; at; at = forest_next(&d->director->layers, top, at)) {
        layer_state now = layer_at(d, at)->state;
        if (state == LAYER_OUT ? now != LAYER_OUT : now + 1 == state) {
            visit_layer(d, at, state);
        }
    }
}
