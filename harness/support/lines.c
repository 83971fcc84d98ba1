#include "support/lines.h"

#include "support/memory.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ESCAPE "\033"
#define NO_BREAK_SPACE_LEAD "\xc2"

enum { CHUNK = 1 << 16, NO_DESCRIPTOR = -1, LEAST_ROOM = sizeof "\xf0\x90\x80\x80" };

/* Bytes that have been fetched and not yet converted. */
typedef struct utf16_input {
    iconv_t converter;
    char *buffer, *next;
    size_t left, capacity;
} utf16_input;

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
    in->capacity = size < CHUNK ? size + LEAST_ROOM : CHUNK;
    in->buffer = memory_zeroed(in->capacity, 1);
}

void lines_close(lines *in) {
    if (in->descriptor != NO_DESCRIPTOR) {
        close(in->descriptor);
    }
    if (in->utf16) {
        iconv_close(in->utf16->converter);
        free(in->utf16->buffer);
        free(in->utf16);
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

/* What comes before a broken character is returned first, so that the error has the right line. */
static size_t fetch_utf16(lines *in, char *to, size_t room) {
    utf16_input *wide = in->utf16;
    for (char *end = to;;) {
        size_t converted = iconv(wide->converter, &wide->next, &wide->left, &end, &room);
        if (end > to) {
            return (size_t)(end - to);
        }
        if (converted == (size_t)-1 && errno == EILSEQ) {
            in->number++;
            return lines_fail(in, "the file starts as UTF-16, but this is no UTF-16 character");
        }
        wide->next = memmove(wide->buffer, wide->next, wide->left);
        size_t size = fetch(in, wide->buffer + wide->left, wide->capacity - wide->left);
        if (!size) {
            return 0;
        }
        wide->left += size;
    }
}

/* Appends to the unread bytes, which always have a NUL after them. False at the end. */
static bool refill(lines *in) {
    if (in->drained) {
        return false;
    }
    in->end -= in->start;
    if (in->start) {
        memmove(in->buffer, in->buffer + in->start, in->end);
        in->start = 0;
    }
    if (in->end + LEAST_ROOM > in->capacity) {
        in->buffer = memory_grow(in->buffer, &in->capacity, in->end + LEAST_ROOM, 1);
    }
    size_t size =
        (in->utf16 ? fetch_utf16 : fetch)(in, in->buffer + in->end, in->capacity - in->end - 1);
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

const unsigned char *lines_peek(lines *in, size_t wanted, size_t *size) {
    while (in->end - in->start < wanted && !in->error && refill(in)) {
    }
    *size = in->end - in->start;
    return (const unsigned char *)in->buffer + in->start;
}

void lines_skip(lines *in, size_t size) {
    in->start += size;
}

/* The bytes read so far become the converter's input. */
static void begin_utf16(lines *in) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        in->error = memory_format("%s: cannot convert UTF-16: %s", in->name, strerror(errno));
        return;
    }
    in->utf16 = memory_zeroed(1, sizeof *in->utf16);
    *in->utf16 = (utf16_input){converter, in->buffer, in->buffer + in->start, in->end - in->start,
                               in->capacity};
    in->buffer = memory_zeroed(in->capacity, 1);
    in->start = in->end = 0;
    in->drained = false;
}

static void begin_text(lines *in) {
    static const char utf8_mark[] = "\xef\xbb\xbf";
    size_t size;
    const char *start = (const char *)lines_peek(in, strlen(utf8_mark), &size);
    in->is_text = true;
    if (text_starts(start, utf8_mark)) {
        lines_skip(in, strlen(utf8_mark));
    } else if (!in->error && (text_starts(start, "\xff\xfe") || text_starts(start, "\xfe\xff"))) {
        begin_utf16(in);
    }
}

char *lines_whole(lines *in, int most_mebibytes) {
    size_t limit = (size_t)most_mebibytes << 20;
    begin_text(in);
    lines_peek(in, limit + 1, &in->length);
    if (!in->error && in->length > limit) {
        in->error = memory_format("%s: larger than the limit of %d MiB", in->name, most_mebibytes);
    }
    return in->error ? NULL : in->buffer + in->start;
}

/* How far into the unread text, from `length` on, lies one of `stops`, a zero byte or the end. */
static inline size_t find_any(lines *in, size_t length, const char *stops) {
    do {
        length += strcspn(in->buffer + in->start + length, stops);
    } while (in->start + length == in->end && length <= LINES_MAX_LENGTH && !in->error &&
             refill(in));
    return length;
}

char *lines_next(lines *in) {
    if (!in->is_text) {
        begin_text(in);
    }
    if (in->after_cr) {
        in->after_cr = false;
        finish_ending(in);
    }
    size_t length = find_any(in, 0, "\r\n" ESCAPE NO_BREAK_SPACE_LEAD);
    char stop = in->buffer[in->start + length];
    in->may_be_styled = stop == *ESCAPE || stop == *NO_BREAK_SPACE_LEAD;
    length = in->may_be_styled ? find_any(in, length, "\r\n") : length;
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
    in->lacks_ending = last;
    in->number++;
    if (length > LINES_MAX_LENGTH) {
        lines_fail(in, "the line is longer than %d bytes", LINES_MAX_LENGTH);
    } else if (ending == '\0' && !last) {
        lines_fail(in, "a zero byte: the file is not UTF-8, nor UTF-16 with a byte order mark");
    }
    return in->error ? NULL : text;
}
