#include "page/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *tone_name(tone of) {
    static const char *const names[TONE_COUNT] = {"plain", "good", "warning", "bad"};
    return names[of];
}

/* A title's value tells only whether its column holds figures. */
static bool holds_figures(const table *grid, size_t column) {
    return !isnan(grid->cells.items[column].value);
}

void table_column(table *grid, const char *title, bool figures) {
    *ARRAY_PUSH(grid->cells) =
        (table_cell){memory_format("%s", title), TONE_PLAIN, figures ? 0 : NAN};
    grid->columns++;
}

table table_with(const char *titles) {
    table grid = {0};
    char *copy = memory_format("%s", titles);
    for (char *rest = copy, *title; (title = strsep(&rest, "|"));) {
        table_column(&grid, title + (*title == '>'), *title == '>');
    }
    free(copy);
    return grid;
}

void table_take(table *grid, char *text) {
    *ARRAY_PUSH(grid->cells) = (table_cell){text, TONE_PLAIN, NAN};
}

void table_value(table *grid, double value, unit in) {
    *ARRAY_PUSH(grid->cells) =
        (table_cell){memory_format("%s", SHOW(value, in)), TONE_PLAIN, value};
}

void table_tone(table *grid, tone of_last_cell) {
    grid->cells.items[grid->cells.count - 1].tone = of_last_cell;
}

size_t table_rows(const table *grid) {
    return grid->columns > 0 ? grid->cells.count / grid->columns - 1 : 0;
}

void table_free(table *grid) {
    for (size_t i = 0; i < grid->cells.count; i++) {
        free(grid->cells.items[i].text);
    }
    free(grid->cells.items);
}

static void write_html_row(const table *grid, size_t row, FILE *out) {
    const char *tag = row == 0 ? "th" : "td";
    fputs("<tr>", out);
    for (size_t column = 0; column < grid->columns; column++) {
        const table_cell *cell = &grid->cells.items[row * grid->columns + column];
        fprintf(out, "<%s class=\"%s%s\"", tag, tone_name(cell->tone),
                holds_figures(grid, column) ? " figure" : "");
        if (row > 0 && isfinite(cell->value)) {
            fprintf(out, " data-value=\"%.9g\"", cell->value);
        }
        fputc('>', out);
        write_html(out, cell->text);
        fprintf(out, "</%s>", tag);
    }
    fputs("</tr>\n", out);
}

void table_write_html(const table *grid, FILE *out) {
    fputs("<div class=\"scroll\" tabindex=\"0\"><table><thead>", out);
    write_html_row(grid, 0, out);
    fputs("</thead><tbody>\n", out);
    for (size_t row = 1; row <= table_rows(grid); row++) {
        write_html_row(grid, row, out);
    }
    fputs("</tbody></table></div>\n", out);
}

static void write_markdown_row(const table *grid, size_t row, FILE *out) {
    for (size_t column = 0; column < grid->columns; column++) {
        const table_cell *cell = &grid->cells.items[row * grid->columns + column];
        const char *stress = cell->tone >= TONE_WARNING ? "**" : "";
        fprintf(out, "| %s", stress);
        write_markdown(out, cell->text);
        fprintf(out, "%s ", stress);
    }
    fputs("|\n", out);
}

void table_write_markdown(const table *grid, FILE *out) {
    write_markdown_row(grid, 0, out);
    for (size_t column = 0; column < grid->columns; column++) {
        fputs(holds_figures(grid, column) ? "|--:" : "|---", out);
    }
    fputs("|\n", out);
    for (size_t row = 1; row <= table_rows(grid); row++) {
        write_markdown_row(grid, row, out);
    }
    fputc('\n', out);
}

static int characters_in(const char *utf8) {
    int count = 0;
    for (; *utf8; utf8++) {
        count += (*utf8 & 0xc0) != 0x80;
    }
    return count;
}

void table_write_terminal(const table *grid, FILE *out) {
    int *widths = memory_zeroed(grid->columns, sizeof *widths);
    for (size_t i = 0; i < grid->cells.count; i++) {
        int width = characters_in(grid->cells.items[i].text);
        int *widest = &widths[i % grid->columns];
        *widest = width > *widest ? width : *widest;
    }
    for (size_t i = 0; i < grid->cells.count; i++) {
        size_t column = i % grid->columns;
        const char *text = grid->cells.items[i].text;
        int padding = widths[column] - characters_in(text);
        int before = holds_figures(grid, column) ? padding : 0;
        fprintf(out, "%*s", before, "");
        write_terminal(out, text);
        if (column + 1 < grid->columns) {
            fprintf(out, "%*s", padding - before + 2, "");
        } else {
            fputc('\n', out);
        }
    }
    free(widths);
}
