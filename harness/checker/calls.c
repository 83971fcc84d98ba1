/* When each call of <touchstone/touchstone.h> is refused, and what it does otherwise. */
#include "checker/model.h"

static bool is_layer_call(const call *made) {
    return made->type >= CALL_LAYER_CREATE;
}

bool call_waits(checker *c, const call *made) {
    return (made->type == CALL_INPUT && made->count > 0) ||
           (made->type > CALL_INPUT && made->type <= CALL_SET_ENABLED) ||
           (is_layer_call(made) && layer_call_waits(c, made));
}

static unsigned refuse_missing(checker *c, const call *made) {
    return refuse_if(!registered_handler(c, made->delegate, made->kind), TCH_ERROR_NOT_FOUND);
}

static unsigned add_refusals(checker *c, const call *made) {
    return refuse_if(own_handler(c, made->delegate, made->kind), TCH_ERROR_DUPLICATE) |
           refuse_if(made->node && !node_numbered(c, made->node), TCH_ERROR_NOT_FOUND) |
           refuse_if(c->destroyed, TCH_ERROR_BUSY) |
           (c->features & TCH_ENGINE_BOUNDS ? refuse_bad_rect(made->bounds) : 0);
}

static unsigned own_refusals(checker *c, const call *made) {
    switch (made->type) {
    case CALL_ADD:
        return add_refusals(c, made);
    case CALL_REMOVE:
    case CALL_SET_PRIORITY:
    case CALL_CANCEL_HANDLER:
        return refuse_missing(c, made);
    case CALL_REMOVE_DELEGATE:
        return refuse_if(!own_handler(c, made->delegate, KIND_TARGETED) &&
                             !own_handler(c, made->delegate, KIND_STANDARD),
                         TCH_ERROR_NOT_FOUND);
    case CALL_SET_BOUNDS:
        return refuse_missing(c, made) | refuse_bad_rect(made->bounds) |
               refuse_if(made->kind == KIND_STANDARD, TCH_ERROR_INVALID);
    case CALL_SET_VIEWPORT:
        return refuse_if(!point_is_finite(made->origin) || !point_is_finite(made->scale) ||
                             made->scale.x == 0 || made->scale.y == 0,
                         TCH_ERROR_INVALID);
    case CALL_INPUT:
        return refuse_if((unsigned)made->phase > TCH_CANCELLED, TCH_ERROR_INVALID) |
               refuse_if(made->count > TCH_MAX_CONTACTS, TCH_ERROR_LIMIT);
    case CALL_DESTROY:
        return refuse_if(c->in_callback, TCH_ERROR_BUSY);
    case CALL_REMOVE_ALL:
    case CALL_CANCEL_ALL:
    case CALL_SET_ENABLED:
        return 0;
    case CALL_STEAL:
        return steal_refusals(c, made);
    default:
        return is_layer_call(made) ? layer_refusals(c, made) : node_refusals(c, made);
    }
}

unsigned call_refusals(checker *c, const call *made) {
    unsigned refusals = own_refusals(c, made);
    if (c->destroyed && call_waits(c, made)) {
        /* Whether layers still exist by now is not laid down. */
        refusals |= 1U << TCH_ERROR_BUSY | refuse_if(is_layer_call(made), TCH_ERROR_INVALID);
    }
    return refusals;
}

static void remove_delegate(checker *c, uint32_t number) {
    for (handler_kind kind = 0; kind < KIND_COUNT; kind++) {
        handler *h = own_handler(c, number, kind);
        if (h) {
            model_remove(c, h);
        }
    }
}

static void remove_all(checker *c) {
    while (!LIST_EMPTY(&c->registered)) {
        model_remove(c, LIST_FIRST(&c->registered));
    }
}

static void ask_input(checker *c, const call *made) {
    if (made->count > 0) {
        task_ask(c, (task){.run = model_run_input,
                           .cause = c->in_callback ? RULE_SERIAL : NO_RULE,
                           .value = made->phase,
                           .first = c->contacts.count - made->count,
                           .count = made->count,
                           .time = made->time});
    }
}

static void ask_cancel_handler(checker *c, handler *h) {
    task_ask(c, (task){.run = run_cancel_handler,
                       .cause = RULE_RECOVER,
                       .handler = h,
                       .generation = h->registration});
}

void call_apply(checker *c, const call *made) {
    switch (made->type) {
    case CALL_ADD:
        model_add(c, made);
        break;
    case CALL_REMOVE:
        model_remove(c, registered_handler(c, made->delegate, made->kind));
        break;
    case CALL_REMOVE_DELEGATE:
        remove_delegate(c, made->delegate);
        break;
    case CALL_REMOVE_ALL:
        remove_all(c);
        break;
    case CALL_SET_PRIORITY:
    case CALL_SET_BOUNDS:
        model_change(c, registered_handler(c, made->delegate, made->kind), made);
        break;
    case CALL_SET_VIEWPORT:
        c->origin = made->origin;
        c->scale = made->scale;
        break;
    case CALL_INPUT:
        ask_input(c, made);
        break;
    case CALL_CANCEL_ALL:
        task_ask(
            c, (task){.run = run_cancel_all, .cause = c->in_callback ? RULE_SERIAL : RULE_RECOVER});
        break;
    case CALL_CANCEL_HANDLER:
        ask_cancel_handler(c, registered_handler(c, made->delegate, made->kind));
        break;
    case CALL_SET_ENABLED:
        task_ask(c, (task){.run = run_switch,
                           .cause = RULE_RECOVER,
                           .value = OFF_BY_HOST,
                           .flag = made->enabled});
        break;
    case CALL_DESTROY:
        c->destroyed = true;
        remove_all(c);
        layers_abandon(c);
        break;
    case CALL_STEAL:
        steal_apply(c, made);
        break;
    default:
        (is_layer_call(made) ? layer_apply : node_apply)(c, made);
    }
}
