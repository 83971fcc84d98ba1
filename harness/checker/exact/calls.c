/* When each call of <touchstone/touchstone.h> is refused, and what it does otherwise. */
#include "checker/exact/gestures/gestures.h"
#include "checker/exact/model.h"

#include "calls/table.h"

bool call_waits(model *c, const call *made) {
    return (call_is_input(made) && (made->contact_count > 0 || made->code == OP_LIVE)) ||
           made->code == OP_WAIT || (made->code >= OP_DISPATCH && made->code <= OP_CANCEL) ||
           (is_layer_call(made) && layer_call_waits(c, made));
}

bool call_counts(model *c, const call *made) {
    return is_layer_call(made) ? layer_call_counts(c, made) : made->code != OP_CANCEL;
}

static unsigned refuse_missing(model *c, const call *made) {
    return refuse_if(!registered_handler(c, made->delegate, call_kind(made)), TCH_ERROR_NOT_FOUND);
}

static unsigned add_refusals(model *c, const call *made) {
    return refuse_if(made->code != OP_GESTURE && own_handler(c, made->delegate, call_kind(made)),
                     TCH_ERROR_DUPLICATE) |
           refuse_if(made->node_number && !node_numbered(c, made->node_number),
                     TCH_ERROR_NOT_FOUND) |
           refuse_if(c->destroyed, TCH_ERROR_BUSY) |
           (c->features & TCH_ENGINE_BOUNDS ? refuse_bad_rect(call_rect(made)) : 0);
}

static unsigned viewport_refusals(const float *v) {
    bool finite = isfinite(v[0]) && isfinite(v[1]) && isfinite(v[2]) && isfinite(v[3]);
    return refuse_if(!finite || v[2] == 0 || v[3] == 0, TCH_ERROR_INVALID);
}

static unsigned own_refusals(model *c, const call *made) {
    if (is_gesture_call(made)) {
        return made->code == OP_GESTURE ? add_refusals(c, made) : gesture_refusals(c, made);
    }
    if (made->code == OP_TAKE_HOLD || made->code == OP_DROP_HOLD) {
        return hold_refusals(c, made);
    }
    switch (op_table[made->code].subject) {
    case ON_INPUT:
        return refuse_if(
            made->contact_count >
                (call_has_pointers(made) ? (uint32_t)TCH_MAX_POINTERS : (uint32_t)TCH_MAX_CONTACTS),
            TCH_ERROR_LIMIT);
    case ON_NEW_HANDLER:
        return add_refusals(c, made);
    case ON_DELEGATE:
        return made->given & WITH_HANDLE
                   ? refuse_missing(c, made)
                   : refuse_if(!own_handler(c, made->delegate, KIND_TARGETED) &&
                                   !own_handler(c, made->delegate, KIND_STANDARD),
                               TCH_ERROR_NOT_FOUND);
    case ON_HANDLERS:
        if (made->code == OP_RECT || made->code == OP_NO_RECT) {
            return refuse_missing(c, made) | refuse_bad_rect(call_rect(made)) |
                   refuse_if(call_kind(made) == KIND_STANDARD, TCH_ERROR_INVALID);
        }
        return made->code == OP_STEAL   ? steal_refusals(c, made)
               : made->code == OP_WATCH ? watch_refusals(c, made)
                                        : refuse_missing(c, made);
    case ON_NODE:
        return node_refusals(c, made);
    default:
        return is_layer_call(made)         ? layer_refusals(c, made)
               : made->code == OP_VIEWPORT ? viewport_refusals(made->reals)
                                           : 0;
    }
}

unsigned call_refusals(model *c, const call *made) {
    unsigned refusals = own_refusals(c, made);
    if (c->destroyed && call_waits(c, made)) {
        /* Whether layers still exist by now is not laid down. */
        refusals |= 1U << TCH_ERROR_BUSY | refuse_if(is_layer_call(made), TCH_ERROR_INVALID);
    }
    return refusals;
}

static void remove_delegate(model *c, uint32_t number) {
    for (handler_kind kind = 0; kind < KIND_COUNT; kind++) {
        handler *h = own_handler(c, number, kind);
        if (h) {
            model_remove(c, h);
        }
    }
}

static void remove_all(model *c) {
    while (!LIST_EMPTY(&c->registered)) {
        model_remove(c, LIST_FIRST(&c->registered));
    }
}

static void ask_input(model *c, const call *made) {
    if (call_waits(c, made)) {
        task_ask(c, (task){.run = model_run_input,
                           .cause = c->in_callback ? RULE_SERIAL : NO_RULE,
                           .value = made->code,
                           .flag = made->details,
                           .device = made->device,
                           .first = c->contacts.count - made->contact_count,
                           .count = made->contact_count,
                           .time = made->time});
    }
}

static void ask_cancel_handler(model *c, handler *h) {
    task_ask(c, (task){.run = run_cancel_handler,
                       .cause = RULE_RECOVER,
                       .handler = h,
                       .generation = h->registration});
}

void call_apply(model *c, const call *made) {
    switch (made->code) {
    case OP_TARGETED:
    case OP_STANDARD:
        model_add(c, made);
        break;
    case OP_REMOVE:
        if (made->given & WITH_HANDLE) {
            model_remove(c, registered_handler(c, made->delegate, call_kind(made)));
        } else {
            remove_delegate(c, made->delegate);
        }
        break;
    case OP_REMOVE_ALL:
        remove_all(c);
        break;
    case OP_PRIORITY:
    case OP_RECT:
    case OP_NO_RECT:
        model_change(c, registered_handler(c, made->delegate, call_kind(made)), made);
        break;
    case OP_VIEWPORT:
        c->viewport = *made;
        break;
    case OP_BEGAN:
    case OP_MOVED:
    case OP_ENDED:
    case OP_CANCELLED:
    case OP_HOVER:
    case OP_GONE:
    case OP_LIVE:
        ask_input(c, made);
        break;
    case OP_SAMPLE:
        input_add_sample(c, made);
        break;
    case OP_WATCH:
        watch_apply(c, made);
        break;
    case OP_REFRESH_POINTERS:
        task_ask(c, (task){.run = run_crossing_at_rest, .value = RESTED});
        break;
    case OP_CANCEL_ALL:
        task_ask(
            c, (task){.run = run_cancel_all, .cause = c->in_callback ? RULE_SERIAL : RULE_RECOVER});
        break;
    case OP_CANCEL:
        ask_cancel_handler(c, registered_handler(c, made->delegate, call_kind(made)));
        break;
    case OP_DISPATCH:
        task_ask(c, (task){.run = run_switch,
                           .cause = RULE_RECOVER,
                           .value = OFF_BY_HOST,
                           .flag = made->choice});
        break;
    case OP_DESTROY:
        c->destroyed = true;
        remove_all(c);
        layers_abandon(c);
        break;
    case OP_STEAL:
        steal_apply(c, made);
        break;
    case OP_TAKE_HOLD:
    case OP_DROP_HOLD:
        hold_apply(c, made);
        break;
    case OP_SWALLOW:
        c->hushed |= slot_bit((uint32_t)made->number);
        break;
    case OP_FAIL_ALLOCATION:
        c->allocations_fail |= made->number > 0;
        break;
    case OP_INDEX_NOW:
        break; /* no callback shows it */
    default:
        (is_layer_call(made)     ? layer_apply
         : is_gesture_call(made) ? gesture_apply
                                 : node_apply)(c, made);
    }
}
