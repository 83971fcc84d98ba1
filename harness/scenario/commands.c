/* Performs a command: hooks and input here, the rest in the files beside. */
#include "scenario/running.h"

void perform_input(runner *r, tch_phase phase, const tch_contact *contacts, size_t count,
                   uint64_t time) {
    if (r->checker) {
        call_begin(r, &(call){.type = CALL_INPUT,
                              .phase = phase,
                              .contacts = contacts,
                              .count = count,
                              .time = time});
    }
    call_end(r, r->engine->input(r->self, phase, contacts, count, time));
}

static void arm(runner *r, const op *on) {
    actor *a = actor_named(r, on->name);
    if (!a->hooks) {
        a->hooks = memory_zeroed(HOOK_COUNT, sizeof *a->hooks);
    }
    scenario_append(&a->hooks[on->choice], on + 1, command_length(on + 1));
}

static void set_viewport(runner *r, const op *o) {
    call made = {.type = CALL_SET_VIEWPORT,
                 .origin = {o->reals[0], o->reals[1]},
                 .scale = {o->reals[2], o->reals[3]}};
    call_begin(r, &made);
    call_end(r, r->engine->set_viewport(r->self, made.origin, made.scale));
}

void perform(runner *r, const op *command) {
    if (!runner_goes_on(r)) {
        return;
    }
    switch (command->code) {
    case OP_BEGAN:
    case OP_MOVED:
    case OP_ENDED:
    case OP_CANCELLED:
        perform_input(r, (tch_phase)command->code, command->contacts, command->contact_count,
                      ++r->time);
        break;
    case OP_TAP:
        perform_input(r, TCH_BEGAN, command->contacts, command->contact_count, ++r->time);
        perform_input(r, TCH_ENDED, command->contacts, command->contact_count, ++r->time);
        break;
    case OP_VIEWPORT:
        set_viewport(r, command);
        break;
    case OP_DISPATCH:
        call_begin(r, &(call){.type = CALL_SET_ENABLED, .enabled = command->choice});
        call_end(r, r->engine->set_enabled(r->self, command->choice));
        break;
    case OP_CANCEL_ALL:
        call_begin(r, &(call){.type = CALL_CANCEL_ALL});
        call_end(r, r->engine->cancel_all(r->self));
        break;
    case OP_FAIL_ALLOCATION:
        r->allocations_to_fail = (uint32_t)command->number;
        r->fails_onward = command->given & WITH_ONWARD;
        break;
    case OP_INDEX_NOW:
        tch_index_now(r->library); /* it changes nothing that the checker knows of */
        break;
    case OP_ON:
        arm(r, command);
        break;
    case OP_REPEAT:
        perform_repeat(r, command);
        break;
    default:
        if (command->code >= OP_LAYER) {
            perform_layers(r, command);
        } else if (command->code >= OP_NODE) {
            perform_routing(r, command);
        } else {
            perform_registration(r, command);
        }
    }
}
