/* Which ops an engine cannot do. */
#include "engine/engines.h"
#include "scenario/runner.h"

enum { ROUTE_OPTIONS = WITH_NODE | WITH_INTERCEPT | WITH_HOLD | WITH_OVERLAY };

static const char *unless(bool present, const char *what) {
    return present ? NULL : what;
}

static bool ids_fit_an_int(const op *o) {
    for (uint32_t i = 0; i < o->contact_count; i++) {
        int64_t id = (int64_t)o->contacts[i].id;
        if (id < INT32_MIN || id > INT32_MAX) {
            return false;
        }
    }
    return true;
}

const char *runner_lacks(const tch_engine *engine, const op *o) {
    if (engine == &engine_touchstone) {
        return NULL;
    }
    if (o->code >= OP_NODE || (op_adds(o) && (op_options(o) & ROUTE_OPTIONS)) ||
        (o->code == OP_ON && o->choice > HOOK_RELEASE)) {
        return "routing and layers";
    }
    if (op_is_input(o)) {
        return unless((engine->features & TCH_ENGINE_WIDE_IDS) || ids_fit_an_int(o),
                      "ids that do not fit an int");
    }
    switch (o->code) {
    case OP_STANDARD:
        return unless(engine->add_standard, "standard handlers");
    case OP_REMOVE:
        return unless(!(o->given & WITH_HANDLE), "removal by handle");
    case OP_REMOVE_ALL:
        return unless(engine->remove_all, "remove_all");
    case OP_PRIORITY:
        return unless(engine->set_priority, "set_priority");
    case OP_NO_RECT:
        return unless(!(engine->features & TCH_ENGINE_BOUNDS), "a way to take bounds away");
    case OP_VIEWPORT:
        return unless(engine->set_viewport, "set_viewport");
    case OP_DISPATCH:
        return unless(engine->set_enabled, "set_enabled");
    case OP_CANCEL_ALL:
        return unless(engine->cancel_all, "cancel_all");
    case OP_CANCEL:
        return "a way to cancel one handler";
    case OP_INDEX_NOW:
        return "an index";
    case OP_FAIL_ALLOCATION:
        return unless(engine->features & TCH_ENGINE_ALLOCATOR, "allocator hooks");
    case OP_ON:
        return unless(o->choice != HOOK_RELEASE || (engine->features & TCH_ENGINE_RELEASE),
                      "release hooks");
    default:
        return NULL;
    }
}
