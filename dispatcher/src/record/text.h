/* Words and numbers on their way to a write hook. The C library's printing is slow, and follows the
 * program's locale. */
#ifndef TCHI_TEXT_H
#define TCHI_TEXT_H

#include "../base/platform.h"

#include <touchstone/capture.h>
#include <touchstone/pointers.h>

enum { TEXT_ROOM = 512, NUMBER_ROOM = 24 };

typedef struct text_sink {
    tch_write_fn write;
    void *context;
    tch_status status; /* once it is not OK, nothing more is written */
    uint32_t size;
    char held[TEXT_ROOM];

    /* The last clock without its last eight digits, which the next ones mostly share. */
    uint64_t epoch;
    uint32_t epoch_size;
    char epoch_digits[12];
} text_sink;

void tchi_flush(text_sink *out);

/* Each writes at most NUMBER_ROOM bytes, and returns the number's end. A real reads back exactly.
 */
char *tchi_print_unsigned(char *to, uint64_t value);
char *tchi_print_signed(char *to, int64_t value);
char *tchi_print_real(char *to, float value);

void tchi_put_clock(text_sink *out, uint64_t time); /* a whole line */
void tchi_put_event(text_sink *out, const tch_pointer_event *event);

/* Where to write up to `size` bytes. Give their end to text_written. */
INLINE char *text_room(text_sink *out, size_t size) {
    if (UNLIKELY(out->size + size > TEXT_ROOM)) {
        tchi_flush(out);
    }
    return out->held + out->size;
}

INLINE void text_written(text_sink *out, const char *end) {
    out->size = (uint32_t)(end - out->held);
}

/* `text` is shorter than TEXT_ROOM. */
INLINE void put_text(text_sink *out, const char *text) {
    size_t size = strlen(text);
    char *to = memcpy(text_room(out, size), text, size);
    text_written(out, to + size);
}

/* These put a space first. */
INLINE void put_unsigned(text_sink *out, uint64_t value) {
    char *to = text_room(out, 1 + NUMBER_ROOM);
    *to = ' ';
    text_written(out, tchi_print_unsigned(to + 1, value));
}

INLINE void put_signed(text_sink *out, int64_t value) {
    char *to = text_room(out, 1 + NUMBER_ROOM);
    *to = ' ';
    text_written(out, tchi_print_signed(to + 1, value));
}

INLINE void put_real(text_sink *out, float value) {
    char *to = text_room(out, 1 + NUMBER_ROOM);
    *to = ' ';
    text_written(out, tchi_print_real(to + 1, value));
}

INLINE bool is_blank_detail(tch_detail detail) {
    return detail.pressure == 0 && !detail.buttons && detail.kind == TCH_FINGER;
}

#endif
