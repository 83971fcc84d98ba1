/* Performs a command: the runner's own here, and each call by the executor. */
#include "scenario/repeat.h"
#include "scenario/running.h"

#include <stdlib.h>

static call with_numbers(runner *r, const call *named) {
    call made = *named;
    size_t left = 0;
    for (size_t i = 0; i < CALL_NAMES; i++) {
        left += made.names[i] != NULL;
    }
    for (const op_arg *arg = op_table[made.code].args; left && arg->type != ARG_END; arg++) {
        if (arg_is_name(arg) && arg_is_given(arg, &made)) {
            left--;
            size_t i = arg->type - ARG_NAME;
            made.numbers[i] = call_names_node(&made, i)
                                  ? 1 + names_number(&r->node_names, made.names[i])
                                  : names_number(&r->delegate_names, made.names[i]);
        }
    }
    return made;
}

static void feed(runner *r, op_code phase, const call *input) {
    bool has_samples = r->engine.samples.count && r->engine.depth == 0;
    (has_samples ? executor_input_with_samples : executor_call)(
        &r->engine,
        &(call){phase, input->given & WITH_DEVICE, .contacts = input->contacts,
                .details = input->details, .device = input->device,
                .contact_count = input->contact_count, .time = r->time += !r->clock_is_set});
}

static void pass_time(runner *r, call wait) {
    uint64_t rate = r->ticks_per_second ? r->ticks_per_second : USUAL_TICKS_PER_SECOND;
    wait.time = r->time += (uint64_t)llround(wait.reals[0] * (double)rate / 1000);
    executor_call(&r->engine, &wait);
}

static void perform_repeat(runner *r, const call *repeat) {
    call *copy = repeat_room(repeat);
    for (uint32_t turn = 0; turn < (uint32_t)repeat->number && runner_goes_on(r); turn++) {
        runner_tell_watch(r, true, r->result.line);
        repeat_copy(copy, repeat, turn);
        if (copy->code == OP_RECT) {
            executor_add_to_bulk(&r->engine, (const call[]){with_numbers(r, copy)});
        } else {
            perform(r, copy);
        }
    }
    executor_send_bulk(&r->engine);
    free(copy);
}

void perform(runner *r, const call *command) {
    if (!runner_goes_on(r)) {
        return;
    }
    if (command->code == OP_TAP) {
        feed(r, OP_BEGAN, command);
        feed(r, OP_ENDED, command);
    } else if (call_is_input(command)) {
        feed(r, command->code, command);
    } else if (command->code == OP_WAIT) {
        pass_time(r, *command);
    } else if (command->code == OP_TIMING) {
        if (executor_call(&r->engine, command) == TCH_OK) {
            r->ticks_per_second = call_timing(command).ticks_per_second;
        }
    } else if (command->code == OP_ON) {
        hooks_arm(r, command);
    } else if (command->code == OP_ANSWER) {
        r->engine.answer = command->choice;
    } else if (command->code == OP_CLOCK) {
        r->time = command->time;
        r->clock_is_set = true;
    } else if (command->code == OP_SAMPLE) {
        *ARRAY_PUSH(r->engine.samples) = *command;
    } else if (command->code == OP_SNAPSHOT) {
        r->in_snapshot = command->choice;
    } else if (command->code == OP_REPEAT) {
        perform_repeat(r, command);
    } else {
        executor_call(&r->engine, (const call[]){with_numbers(r, command)});
    }
}
