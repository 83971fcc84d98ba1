#include "mutator/editor.h"

#include "scenario/scenario.h"

#include <string.h>
#include <sys/param.h>

size_t editor_line_start(const char *text, size_t at) {
    const char *newline = memrchr(text, '\n', at);
    return newline ? (size_t)(newline - text) + 1 : 0;
}

size_t editor_line_end(const editor *e, size_t at) {
    const char *newline = memchr(e->text + at, '\n', e->size - at);
    return newline ? (size_t)(newline - e->text) + 1 : e->size;
}

span editor_any_line(editor *e) {
    size_t from = editor_line_start(e->text, below(e, e->size));
    return (span){from, editor_line_end(e, from)};
}

span editor_any_gap(editor *e) {
    size_t at = editor_line_start(e->text, below(e, 5) ? below(e, e->size + 1) : e->size);
    return (span){at, at};
}

char *editor_copy(editor *e, span part) {
    size_t length = MIN(part.to - part.from, NEW_TEXT_MAX - 1);
    e->new_text[length] = '\0';
    return memcpy(e->new_text, e->text + part.from, length);
}

void editor_replace(editor *e, span old, const char *text, size_t length) {
    size_t size = e->size - (old.to - old.from) + length;
    if (size <= e->max_size) {
        memmove(e->text + old.from + length, e->text + old.to, e->size - old.to);
        memcpy(e->text + old.from, text, length);
        e->size = size;
    }
}

void editor_write(editor *e, span old, const call *command) {
    for (size_t i = 0, length = command_length(command); i < length; i++) {
        if (call_lacks(e->draw.engine, &command[i])) {
            return;
        }
    }
    rewind(e->writer);
    command_write(command, e->writer);
    long length = fflush(e->writer) == 0 ? ftell(e->writer) : 0;
    if (length > 0 && length < NEW_TEXT_MAX) {
        editor_replace(e, old, e->new_text, (size_t)length);
    }
}

static void insert_command(editor *e, span gap) {
    call command[PREFIXES_MAX + 1];
    size_t length = 0;
    while (length < PREFIXES_MAX && below(e, 10) < (length ? 1U : 4U)) {
        command[length++] = generate_prefix(&e->draw);
    }
    command[length] = generate_action(&e->draw);
    /* A handler that acts on itself is the commonest case, and the most often wrong. */
    if (command->code == OP_ON && !call_adds(&command[length]) && below(e, 3) == 0) {
        command[length].name = command->name;
    }
    editor_write(e, gap, command);
}

/* Two or three commands on one name from one callback: the first is still waiting for the event's
 * end when the next meets it. */
static void insert_burst(editor *e, span gap) {
    call command[2] = {generate_op(&e->draw, OP_ON), {.name = NULL}};
    if (call_lacks(e->draw.engine, command)) {
        command->choice = TCH_BEGAN;
    }
    for (uint32_t count = below(e, 3) ? 2 : 3; count > 0; count--) {
        command[1] = generate_action_on(&e->draw, command[1].name);
        editor_write(e, gap, command);
        gap.from = gap.to = editor_line_end(e, gap.to);
    }
}

void editor_insert_commands(editor *e, span gap) {
    if (below(e, 4)) {
        insert_command(e, gap);
    } else {
        insert_burst(e, gap);
    }
}
