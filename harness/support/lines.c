#include "support/lines.h"

#include "support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, NO_DESCRIPTOR = -1 };

static void fail_file(lines *in) {
    in->error = memory_format("%s: %s", in->name, strerror(errno));
}

bool lines_open(lines *in, const char *path) {
    bool standard = strcmp(path, "-") == 0;
    *in = (lines){.name = standard ? "standard input" : path, .capacity = CHUNK};
    in->buffer = memory_zeroed(in->capacity, 1);
    in->descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (in->descriptor == NO_DESCRIPTOR) {
        fail_file(in);
    }
    return !in->error;
}

void lines_open_memory(lines *in, const char *name, const void *data, size_t size) {
    *in = (lines){.name = name, .descriptor = NO_DESCRIPTOR, .memory = data, .memory_left = size};
    in->capacity = size < CHUNK ? size + 2 : CHUNK;
    in->buffer = memory_zeroed(in->capacity, 1);
}

void lines_close(lines *in) {
    if (in->descriptor != NO_DESCRIPTOR) {
        close(in->descriptor);
    }
    free(in->buffer);
    free(in->error);
    *in = (lines){.descriptor = NO_DESCRIPTOR};
}

bool lines_fail(lines *in, const char *format, ...) {
    if (!in->error) {
        char cause[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        in->error = memory_format("%s:%" PRIu64 ": %s", in->name, in->number, cause);
    }
    return false;
}

static size_t fetch(lines *in, char *to, size_t room) {
    if (in->descriptor == NO_DESCRIPTOR) {
        size_t size = room < in->memory_left ? room : in->memory_left;
        if (size) {
            memcpy(to, in->memory, size);
            in->memory += size;
            in->memory_left -= size;
        }
        return size;
    }
    ssize_t size = TEMP_FAILURE_RETRY(read(in->descriptor, to, room));
    if (size < 0) {
        fail_file(in);
        return 0;
    }
    return (size_t)size;
}

/* Appends to the unread bytes, which always have a NUL after them. False at the end. */
static bool refill(lines *in) {
    if (in->drained) {
        return false;
    }
    in->end -= in->start;
    memmove(in->buffer, in->buffer + in->start, in->end);
    in->start = 0;
    if (in->end + 1 == in->capacity) {
        in->buffer = memory_grow(in->buffer, &in->capacity, in->capacity + 1, 1);
    }
    size_t size = fetch(in, in->buffer + in->end, in->capacity - in->end - 1);
    in->end += size;
    in->buffer[in->end] = '\0';
    in->drained = size == 0;
    return !in->drained;
}

/* Any run of CRs before an LF is one ending. Without the LF, each further CR is an empty line. */
static void finish_ending(lines *in) {
    uint64_t empty_lines = 0;
    while ((in->start < in->end || refill(in)) && in->buffer[in->start] == '\r') {
        in->start++;
        empty_lines++;
    }
    if (in->buffer[in->start] == '\n') {
        in->start++;
    } else {
        in->number += empty_lines;
    }
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static char *check_first_line(lines *in, char *text) {
    static const char utf8_mark[] = "\xef\xbb\xbf";
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) {
        lines_fail(in, "the file is UTF-16 or UTF-32 text; save it as UTF-8");
    } else if (starts_with(text, utf8_mark)) {
        in->length -= strlen(utf8_mark);
        return text + strlen(utf8_mark);
    }
    return text;
}

char *lines_next(lines *in) {
    if (in->after_cr) {
        in->after_cr = false;
        finish_ending(in);
    }
    size_t length = 0;
    do {
        length += strcspn(in->buffer + in->start + length, "\r\n");
    } while (in->start + length == in->end && length <= LINES_MAX_LENGTH && !in->error &&
             refill(in));
    if (in->error || in->start == in->end) {
        return NULL;
    }

    char *text = in->buffer + in->start;
    char ending = text[length];
    bool last = in->start + length == in->end;
    text[length] = '\0';
    in->start += length + !last;
    in->after_cr = ending == '\r';
    in->length = length;
    if (++in->number == 1) {
        text = check_first_line(in, text);
    }
    if (length > LINES_MAX_LENGTH) {
        lines_fail(in, "the line is longer than %d bytes", LINES_MAX_LENGTH);
    } else if (ending == '\0' && !last) {
        lines_fail(in, "a zero byte: the file is binary or UTF-16, and must be UTF-8 text");
    }
    return in->error ? NULL : text;
}
