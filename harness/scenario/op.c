#include "scenario/op.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const hook_words[HOOK_COUNT] = {"began",          "moved",   "ended",
                                            "cancelled",      "release", "enter",
                                            "enter-finished", "exit",    "accelerated"};
static const char *const switch_words[] = {"off", "on"};
static const char *const kind_words[] = {"targeted", "standard"};

/* Each gives the fields of an op_arg, to go between braces. */
#define NAME .type = ARG_NAME, .label = "NAME"
#define CONTACTS .type = ARG_CONTACTS, .label = "ID X Y [ID X Y]..."
#define INTEGER(text, from, to) .type = ARG_INTEGER, .label = (text), .low = (from), .high = (to)
#define PRIORITY INTEGER("P", INT32_MIN, INT32_MAX)
#define REALS(text, n) .type = ARG_REALS, .label = (text), .count = (n)
#define RECT REALS("X Y W H", 4)
#define CHOICE(text, list) \
    .type = ARG_CHOICE, .label = (text), .words = (list), .count = COUNT_OF(list)
#define PHASES .type = ARG_SET, .label = "PHASE...", .words = hook_words, .count = HOOK_RELEASE
#define OPTION(word, bit) .keyword = (word), .flag = (bit)
#define FLAG(word, bit) .type = ARG_FLAG, OPTION(word, bit)
#define NODE .type = ARG_NODE, .label = "NODE"
#define PARENT .type = ARG_PARENT, .label = "PARENT"
#define SWITCH CHOICE("on|off", switch_words)
#define TRANSITION FLAG("transition", WITH_TRANSITION)

/* clang-format off */
#define PRIORITY_ARG {OPTION("priority", WITH_PRIORITY), PRIORITY}
#define HANDLER_ARGS \
    {OPTION("only", WITH_ONLY), PHASES}, {OPTION("node", WITH_NODE), NODE}, \
    {FLAG("overlay", WITH_OVERLAY)}, {FLAG("both", WITH_BOTH)}
#define TARGETED_ARGS \
    {FLAG("swallow", WITH_SWALLOW)}, {FLAG("decline", WITH_DECLINE)}, \
    {OPTION("rect", WITH_RECT), RECT}, {FLAG("intercept", WITH_INTERCEPT)}, \
    {FLAG("hold", WITH_HOLD)}

const op_info op_table[OP_COUNT] = {
    [OP_BEGAN] = {"began", .args = {{CONTACTS}}},
    [OP_MOVED] = {"moved", .args = {{CONTACTS}}},
    [OP_ENDED] = {"ended", .args = {{CONTACTS}}},
    [OP_CANCELLED] = {"cancelled", .args = {{CONTACTS}}},
    [OP_TAP] = {"tap", .args = {{CONTACTS}}},
    [OP_TARGETED] = {"targeted", .args = {{NAME}, PRIORITY_ARG, TARGETED_ARGS, HANDLER_ARGS}},
    [OP_STANDARD] = {"standard", .args = {{NAME}, PRIORITY_ARG, HANDLER_ARGS}},
    [OP_REMOVE] = {"remove", .args = {
        {NAME}, {OPTION("handle", WITH_HANDLE), CHOICE("targeted|standard", kind_words)}}},
    [OP_REMOVE_ALL] = {.word = "remove-all"},
    [OP_PRIORITY] = {"priority", .args = {{NAME}, {PRIORITY}}},
    [OP_RECT] = {"rect", .args = {{NAME}, {RECT}}},
    [OP_NO_RECT] = {"no-rect", .args = {{NAME}}},
    [OP_VIEWPORT] = {"viewport", .args = {{REALS("X Y SCALE_X SCALE_Y", 4)}}},
    [OP_DISPATCH] = {"dispatch", .args = {{SWITCH}}},
    [OP_CANCEL_ALL] = {.word = "cancel-all"},
    [OP_CANCEL] = {"cancel", .args = {{NAME}}},
    [OP_FAIL_ALLOCATION] = {"fail-allocation", .args = {
        {INTEGER("N", 0, INT32_MAX)}, {FLAG("onward", WITH_ONWARD)}}},
    [OP_INDEX_NOW] = {.word = "index-now"},
    [OP_ON] = {"on", .prefix = true, .args = {{NAME}, {CHOICE("PHASE", hook_words)}}},
    [OP_REPEAT] = {"repeat", .prefix = true, .args = {
        {INTEGER("N", 1, TCH_MAX_HANDLERS)}, {OPTION("step", WITH_STEP), REALS("DX DY", 2)}}},
    [OP_MAX_TOUCHES] = {"max-touches", .args = {{INTEGER("N", 1, TCH_MAX_TOUCHES)}}},

    [OP_NODE] = {"node", .args = {
        {NODE}, {OPTION("in", WITH_PARENT), PARENT},
        {OPTION("z", WITH_Z), INTEGER("N", INT32_MIN, INT32_MAX)},
        {OPTION("clip", WITH_RECT), RECT}}},
    [OP_REMOVE_NODE] = {"remove-node", .args = {{NODE}}},
    [OP_PARENT] = {"parent", .args = {{NODE}, {OPTION(NULL, WITH_PARENT), PARENT}}},
    [OP_Z] = {"z", .args = {{NODE}, {INTEGER("N", INT32_MIN, INT32_MAX)}}},
    [OP_RAISE] = {"raise", .args = {{NODE}}},
    [OP_CLIP] = {"clip", .args = {{NODE}, {OPTION(NULL, WITH_RECT), RECT}}},
    [OP_HIDE] = {"hide", .args = {{NODE}}},
    [OP_SHOW] = {"show", .args = {{NODE}}},
    [OP_MODAL] = {"modal", .args = {{NODE}}},
    [OP_END_MODAL] = {"end-modal", .args = {{NODE}}},
    [OP_STEAL] = {"steal", .args = {{NAME}, {INTEGER("SLOT", 0, TCH_MAX_TOUCHES - 1)}}},
    [OP_WHY] = {"why", .args = {{REALS("X Y", 2)}}},

    [OP_LAYER] = {"layer", .args = {
        {NAME}, {OPTION("in", WITH_PARENT), PARENT}, {FLAG("touch", WITH_TOUCH)},
        {FLAG("accelerometer", WITH_ACCELEROMETER)}, {FLAG("targeted", WITH_TARGETED)},
        PRIORITY_ARG, TARGETED_ARGS, HANDLER_ARGS}},
    [OP_REMOVE_LAYER] = {"remove-layer", .args = {{NAME}}},
    [OP_TOUCH] = {"touch", .args = {{NAME}, {SWITCH}}},
    [OP_ACCELEROMETER] = {"accelerometer", .args = {{NAME}, {SWITCH}}},
    [OP_REPLACE_SCENE] = {"replace-scene", .args = {{NAME}, {TRANSITION}}},
    [OP_PUSH_SCENE] = {"push-scene", .args = {{NAME}, {TRANSITION}}},
    [OP_POP_SCENE] = {"pop-scene", .args = {{TRANSITION}}},
    [OP_END_TRANSITION] = {.word = "end-transition"},
    [OP_ACCELERATE] = {"accelerate", .args = {{REALS("X Y Z", 3)}}},
};
/* clang-format on */

size_t command_length(const op *command) {
    size_t length = 1;
    while (op_table[command[length - 1].code].prefix) {
        length++;
    }
    return length;
}

static void *duplicate(const void *data, size_t size) {
    return memcpy(memory_zeroed(size, 1), data, size);
}

char *name_copy(const char *name) {
    return name ? duplicate(name, strlen(name) + 1) : NULL;
}

op op_copy(const op *original) {
    op copy = *original;
    copy.name = name_copy(original->name);
    copy.node = name_copy(original->node);
    copy.parent = name_copy(original->parent);
    copy.contacts = op_is_input(original)
                        ? duplicate(original->contacts, copy.contact_count * sizeof(tch_contact))
                        : NULL;
    return copy;
}

void op_free(op *copy) {
    free((void *)copy->name);
    free((void *)copy->node);
    free((void *)copy->parent);
    free((void *)copy->contacts);
}
