/* A crowd's calls on the engine. */
#include "crowd/scenery.h"

static void note_change(crowd *self, handler *target, const call *made) {
    if (made->code == OP_REMOVE) {
        target->age = 0;
    } else if (made->code == OP_RECT) {
        target->add.rect = made->rect;
    } else if (made->code != OP_PRIORITY || made->number != target->add.number) {
        target->add.number = made->number;
        target->age = ++self->newest;
    }
}

tch_status crowd_change(crowd *self, const call *wanted) {
    tch_status status = executor_call(&self->engine, wanted);
    bool is_on_handler =
        (wanted->code < OP_NODE && wanted->code != OP_WATCH) || wanted->code == OP_GESTURE;
    if (status == TCH_OK && is_on_handler) {
        note_change(self, &self->handlers[wanted->delegate], wanted);
    }
    return status;
}

void crowd_input(crowd *self, const tch_pointer_event *event) {
    self->turn++;
    if (self->scenery && scenery_tick(self)) {
        self->turn++;
    }
    call *input = &self->input;
    input->code = (op_code)event->action;
    input->given = event->device ? WITH_DEVICE : 0;
    input->contacts = event->contacts;
    input->details = event->details;
    input->device = event->device;
    input->contact_count = event->count;
    input->time = self->scenery ? ++self->clock : event->time;
    executor_call(&self->engine, input);
}

void crowd_cancel_all(crowd *self) {
    self->turn++;
    executor_call(&self->engine, &(call){.code = OP_CANCEL_ALL});
}
