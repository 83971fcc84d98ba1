/* Reads text a line at a time, in constant memory. A line ends in LF, CRLF, CR CR LF or CR, and a
 * UTF-8 byte order mark is dropped. UTF-16, binary data and overlong lines are errors. */
#ifndef SUPPORT_LINES_H
#define SUPPORT_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LINES_MAX_LENGTH = 1 << 20 };

typedef struct lines {
    const char *name; /* for messages: the path, or "standard input" */
    uint64_t number;  /* of the line last returned, from 1 */
    size_t length;    /* of that line */
    char *error;      /* NULL, or the first failure as "NAME:LINE: cause" */

    /* The rest is private. */
    int descriptor;
    const char *memory;
    size_t memory_left;
    char *buffer;
    size_t start, end, capacity;
    bool drained, after_cr;
} lines;

/* "-" is standard input. Sets `error` and returns false if the file cannot be opened. `path` must
 * outlive the reader. Call lines_close either way. */
bool lines_open(lines *in, const char *path);

/* `name` and `data` must outlive the reader; `data` is never written. */
void lines_open_memory(lines *in, const char *name, const void *data, size_t size);

/* The next line, terminated and without its ending. The caller may overwrite it, and it is valid
 * until the next call. NULL at the end, and once `error` is set. */
char *lines_next(lines *in);

/* For parsers: sets `error` at the current line, unless it is set already. Returns false. */
bool lines_fail(lines *in, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Also frees `error`. */
void lines_close(lines *in);

#endif
