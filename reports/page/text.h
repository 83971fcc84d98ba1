/* Numbers as people read them, and text that stays text wherever it is written. */
#ifndef REPORTS_TEXT_H
#define REPORTS_TEXT_H

#include <stdio.h>

typedef enum unit {
    UNIT_COUNT,  /* 12,345 */
    UNIT_NUMBER, /* 12.3 */
    UNIT_TIME,   /* from nanoseconds: 12.3 µs */
    UNIT_BYTES,  /* 12.3 MB */
    UNIT_RATE,   /* 12.3 M/s */
    UNIT_RATIO,  /* 12.3× */
    UNIT_SHARE,  /* from 0.123: 12.3% */
} unit;

typedef struct quantity {
    char text[40];
} quantity;

/* To three significant digits; a dash if `value` is not finite. */
quantity quantity_of(double value, unit in);

/* These last until the end of the statement. */
#define SHOW(value, in) (quantity_of((double)(value), in).text)
#define COUNT(value) SHOW(value, UNIT_COUNT)
#define TIME(value) SHOW(value, UNIT_TIME)
#define PLURAL(count) ((count) == 1 ? "" : "s")

/* A stream into memory. It must not move while open. */
typedef struct text_buffer {
    FILE *out;
    char *text; /* as of the last fflush(out) */
    size_t length;
} text_buffer;

void text_buffer_open(text_buffer *buffer);
void text_buffer_free(text_buffer *buffer);

void write_html(FILE *out, const char *text); /* as content, or as a quoted attribute */
void write_element(FILE *out, const char *tag, const char *text);
void write_markdown(FILE *out, const char *text); /* within a line or a table's cell */
void write_terminal(FILE *out, const char *text); /* within a line */

#endif
