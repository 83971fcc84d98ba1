#include "scenario/op.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

static const char *const hook_words[] = {"began", "moved", "ended", "cancelled", "release"};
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

const op_info op_table[OP_COUNT] = {
    [OP_BEGAN] = {"began", .args = {{CONTACTS}}},
    [OP_MOVED] = {"moved", .args = {{CONTACTS}}},
    [OP_ENDED] = {"ended", .args = {{CONTACTS}}},
    [OP_CANCELLED] = {"cancelled", .args = {{CONTACTS}}},
    [OP_TAP] = {"tap", .args = {{CONTACTS}}},
    [OP_TARGETED] = {"targeted", .args = {{NAME},
                                          {OPTION("priority", WITH_PRIORITY), PRIORITY},
                                          {FLAG("swallow", WITH_SWALLOW)},
                                          {FLAG("decline", WITH_DECLINE)},
                                          {OPTION("rect", WITH_RECT), RECT},
                                          {OPTION("only", WITH_ONLY), PHASES},
                                          {FLAG("both", WITH_BOTH)}}},
    [OP_STANDARD] = {"standard", .args = {{NAME},
                                          {OPTION("priority", WITH_PRIORITY), PRIORITY},
                                          {OPTION("only", WITH_ONLY), PHASES},
                                          {FLAG("both", WITH_BOTH)}}},
    [OP_REMOVE] = {"remove", .args = {{NAME},
                                      {OPTION("handle", WITH_HANDLE),
                                       CHOICE("targeted|standard", kind_words)}}},
    [OP_REMOVE_ALL] = {.word = "remove-all"},
    [OP_PRIORITY] = {"priority", .args = {{NAME}, {PRIORITY}}},
    [OP_RECT] = {"rect", .args = {{NAME}, {RECT}}},
    [OP_NO_RECT] = {"no-rect", .args = {{NAME}}},
    [OP_VIEWPORT] = {"viewport", .args = {{REALS("X Y SCALE_X SCALE_Y", 4)}}},
    [OP_DISPATCH] = {"dispatch", .args = {{CHOICE("on|off", switch_words)}}},
    [OP_CANCEL_ALL] = {.word = "cancel-all"},
    [OP_CANCEL] = {"cancel", .args = {{NAME}}},
    [OP_FAIL_ALLOCATION] = {"fail-allocation", .args = {{INTEGER("N", 1, INT32_MAX)}}},
    [OP_ON] = {"on", .prefix = true,
               .args = {{NAME}, {CHOICE("began|moved|ended|cancelled|release", hook_words)}}},
    [OP_REPEAT] = {"repeat", .prefix = true,
                   .args = {{INTEGER("N", 1, TCH_MAX_HANDLERS)},
                            {OPTION("step", WITH_STEP), REALS("DX DY", 2)}}},
    [OP_MAX_TOUCHES] = {"max-touches", .args = {{INTEGER("N", 1, TCH_MAX_TOUCHES)}}},
};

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

static const char *duplicate_name(const char *name) {
    return name ? duplicate(name, strlen(name) + 1) : NULL;
}

op op_copy(const op *original) {
    op copy = *original;
    copy.name = duplicate_name(original->name);
    copy.node = duplicate_name(original->node);
    copy.contacts = op_is_input(original)
                        ? duplicate(original->contacts, copy.contact_count * sizeof(tch_contact))
                        : NULL;
    return copy;
}

void op_free(op *copy) {
    free((void *)copy->name);
    free((void *)copy->node);
    free((void *)copy->contacts);
}
