#include "judge/history.h"

#include "scenario/scenario.h"
#include "system/footprint.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LARGEST_ENTRY = 2 * TCH_MAX_CONTACTS * sizeof(tch_contact) };

static size_t bytes_kept(const journal *kept) {
    return (size_t)(kept->next - kept->start);
}

static void reserve(journal *kept, size_t more) {
    size_t used = bytes_kept(kept);
    size_t capacity = (size_t)(kept->end - kept->start);
    if (used + more > capacity) {
        kept->start = memory_grow(kept->start, &capacity, used + more, 1);
        kept->next = kept->start + used;
        kept->end = kept->start + capacity;
    }
}

void history_make_resident(history *past, size_t bytes) {
    reserve(&past->kept, bytes);
    memory_touch(past->kept.next, (size_t)(past->kept.end - past->kept.next));
}

void history_free(history *past) {
    free(past->kept.start);
}

void history_add(history *past, const call *made, const entry_head *callback) {
    bool opens = !call_is_input(made) && history_bytes(past) == 0;
    reserve(&past->kept, LARGEST_ENTRY);
    if (callback) {
        journal_add(&past->kept, &(journal_entry){.head = {ENTRY_CALLBACK, callback->hook,
                                                           .value = callback->value}});
    }
    journal_keep_call(&past->kept, made);
    past->opening = opens ? bytes_kept(&past->kept) : past->opening;
}

size_t history_bytes(const history *past) {
    return bytes_kept(&past->kept) - past->opening;
}

void history_restart(history *past, const call *state, size_t count) {
    past->kept.next = past->kept.start;
    past->opening = 0;
    for (size_t i = 0; i < count; i++) {
        history_add(past, &state[i], NULL);
    }
    past->restarted = true;
}

static const char *numbered(char letter, uint32_t number, number_name name) {
    snprintf(name, sizeof(number_name), "%c%" PRIu32, letter, number);
    return name;
}

const char *handler_name(uint32_t number, number_name name) {
    return numbered('h', number, name);
}

static void write_call(const call *made, const entry_head *callback, FILE *out) {
    number_name names[4];
    call command[] = {{.code = OP_ON}, *made};
    command[1].name = handler_name(made->delegate, names[0]);
    command[1].node = numbered('n', made->node_number, names[1]);
    command[1].parent = numbered(made->code == OP_LAYER ? 'h' : 'n', made->parent_number, names[2]);
    if (callback) {
        command[0].name = handler_name(callback->value, names[3]);
        command[0].choice = callback->hook;
    }
    command_write(command + !callback, out);
}

/* What a call's callbacks did is written first, as hooks that the call then fires. That is exact
 * because a handler makes changes only in its first callback of a call. */
void history_write(const history *past, FILE *out) {
    if (past->restarted) {
        fputs("# The run was long, so this starts from the handlers as they were near its end.\n",
              out);
    }
    journal_cursor cursor = {past->kept.start, .end = past->kept.next};
    const journal_entry *entry = journal_next(&cursor);
    while (entry) {
        call outermost = *entry->made;
        while ((entry = journal_next(&cursor)) != NULL && entry->head.type == ENTRY_CALLBACK) {
            entry_head callback = entry->head;
            write_call(journal_next(&cursor)->made, &callback, out);
        }
        write_call(&outermost, NULL, out);
    }
}
