/* Reads text a line at a time, in constant memory. A file is UTF-8, or UTF-16 with a byte order
 * mark, and comes out as UTF-8 without the mark. A line ends in LF, CRLF, CR CR LF or CR. Binary
 * data and overlong lines are errors. */
#ifndef SUPPORT_LINES_H
#define SUPPORT_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LINES_MAX_LENGTH = 1 << 20 };

typedef struct lines {
    const char *name;   /* for messages: the path, or "standard input" */
    uint64_t number;    /* of the line last returned, from 1 */
    size_t length;      /* of that line */
    bool lacks_ending;  /* the file ends in it */
    bool may_be_styled; /* if not, it has no terminal's escape and no no-break space */
    char *error;        /* NULL, or the first failure as "NAME:LINE: cause" */

    /* The rest is private. */
    int descriptor;
    const char *memory;
    size_t memory_left;
    char *buffer;
    size_t start, end, capacity;
    struct utf16_input *utf16;
    bool drained, after_cr, is_text;
} lines;

/* "-" is standard input. Sets `error` and returns false if the file cannot be opened. `path` must
 * outlive the reader. Call lines_close either way. */
bool lines_open(lines *in, const char *path);

/* `name` and `data` must outlive the reader; `data` is never written. */
void lines_open_memory(lines *in, const char *name, const void *data, size_t size);

/* The next line, terminated and without its ending. The caller may overwrite it, and it is valid
 * until the next call. NULL at the end, and once `error` is set. */
char *lines_next(lines *in);

/* In place of lines: all the text, terminated, with its size in `length`. It is valid until
 * lines_close. NULL if `error` is set, as it is beyond the limit. */
char *lines_whole(lines *in, int most_mebibytes);

/* For a file that may not be text, before any is read: the next bytes as they are, of which there
 * are `*size`. That is at least `wanted`, except at the end. lines_skip moves on. */
const unsigned char *lines_peek(lines *in, size_t wanted, size_t *size);
void lines_skip(lines *in, size_t size);

/* For parsers: sets `error` at the current line, unless it is set already. Returns false. */
bool lines_fail(lines *in, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Also frees `error`. */
void lines_close(lines *in);

#endif
