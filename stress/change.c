#include "change.h"

#include <inttypes.h>
#include <stdio.h>

const char *handler_name(uint32_t number, change_name name) {
    snprintf(name, sizeof(change_name), "h%" PRIu32, number);
    return name;
}

call change_as_call(const change *made, const tch_engine *engine) {
    static const call_type types[OP_COUNT] = {
        [OP_TARGETED] = CALL_ADD,           [OP_STANDARD] = CALL_ADD,
        [OP_REMOVE] = CALL_REMOVE_DELEGATE, [OP_PRIORITY] = CALL_SET_PRIORITY,
        [OP_RECT] = CALL_SET_BOUNDS,
    };
    bool bounded = made->given & WITH_RECT && engine->features & TCH_ENGINE_BOUNDS;
    return (call){.type = types[made->code],
                  .delegate = made->subject,
                  .kind = made->given & WITH_RECT ? KIND_TARGETED : KIND_STANDARD,
                  .priority = made->number,
                  .phases = ALL_PHASES,
                  .release = engine->features & TCH_ENGINE_RELEASE,
                  .swallow = made->given & WITH_SWALLOW,
                  .bounds = bounded ? &made->rect : NULL};
}

op change_as_op(const change *made, change_name name) {
    return (op){.code = made->code,
                .given = made->given,
                .name = handler_name(made->subject, name),
                .number = made->number,
                .reals = {made->rect.x, made->rect.y, made->rect.w, made->rect.h}};
}
