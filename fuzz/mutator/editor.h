/* A scenario as lines of text, so that only a line that changes is read or written. */
#ifndef FUZZ_EDITOR_H
#define FUZZ_EDITOR_H

#include "mutator/generate.h"

#include <stdio.h>

enum { NEW_TEXT_MAX = 4096, PREFIXES_MAX = 3 };

typedef struct editor {
    generator draw;
    char *text;
    size_t size, max_size;
    char *new_text; /* room for NEW_TEXT_MAX */
    FILE *writer;   /* into that */
} editor;

typedef struct span {
    size_t from, to;
} span;

static inline uint32_t below(editor *e, size_t limit) {
    return rng_below(&e->draw.random, (uint32_t)limit);
}

static inline span editor_end(const editor *e) {
    return (span){e->size, e->size};
}

size_t editor_line_start(const char *text, size_t at);
size_t editor_line_end(const editor *e, size_t at);
span editor_any_line(editor *e);
span editor_any_gap(editor *e);

/* As much of it as fits new_text, terminated. It lasts until the next edit. */
char *editor_copy(editor *e, span part);

/* These do nothing if the result would not fit, or the engine lacks the command. */
void editor_replace(editor *e, span old, const char *text, size_t length);
void editor_write(editor *e, span old, const call *command);

/* One random command, or a few that belong together. */
void editor_insert_commands(editor *e, span gap);

#endif
