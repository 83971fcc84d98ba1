/* Text that stays text wherever it is written. */
#ifndef REPORTS_TEXT_H
#define REPORTS_TEXT_H

#include "support/quantity.h"

#include <stdio.h>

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
