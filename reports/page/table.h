/* A table of text, for a page, a Markdown summary or a terminal. */
#ifndef REPORTS_TABLE_H
#define REPORTS_TABLE_H

#include "page/text.h"
#include "support/memory.h"

#include <stdbool.h>

typedef enum tone { TONE_PLAIN, TONE_GOOD, TONE_WARNING, TONE_BAD, TONE_COUNT } tone;

typedef struct table_cell {
    char *text;
    tone tone;
    double value; /* what a chart draws; NAN for text */
} table_cell;

/* Zero is empty. Columns come first, then cells, row after row. */
typedef struct table {
    size_t columns;
    ARRAY(table_cell) cells;
} table;

/* Titles are separated by '|'; one that starts with '>' heads a column of figures. */
table table_with(const char *titles);
void table_column(table *grid, const char *title, bool figures);

void table_take(table *grid, char *text); /* owns `text` */
#define table_text(grid, ...) table_take(grid, memory_format(__VA_ARGS__))
void table_value(table *grid, double value, unit in);
void table_tone(table *grid, tone of_last_cell);
size_t table_rows(const table *grid);
void table_free(table *grid);

void table_write_html(const table *grid, FILE *out);
void table_write_markdown(const table *grid, FILE *out);
void table_write_terminal(const table *grid, FILE *out);

const char *tone_name(tone of);

#endif
