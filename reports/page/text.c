#include "page/text.h"

#include "support/memory.h"
#include "support/status.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Each suffix is for values a thousand times those of the one before. */
static const char *const suffixes[][4] = {
    [UNIT_COUNT] = {""},
    [UNIT_NUMBER] = {""},
    [UNIT_TIME] = {" ns", " µs", " ms", " s"},
    [UNIT_BYTES] = {" B", " kB", " MB", " GB"},
    [UNIT_RATE] = {"/s", " k/s", " M/s", " G/s"},
    [UNIT_RATIO] = {"×"},
    [UNIT_SHARE] = {"%"},
};

static int decimals_for(double size) {
    return size == 0 || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
}

/* Writes `digits`, with commas between the thousands of its whole part, then `suffix`. */
static quantity grouped(const char *digits, const char *suffix) {
    quantity result = {{0}};
    char *out = result.text;
    size_t whole = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0 && digits[i - 1] != '-') {
            *out++ = ',';
        }
        *out++ = digits[i];
    }
    snprintf(out, sizeof result.text - (size_t)(out - result.text), "%s", suffix);
    return result;
}

quantity quantity_of(double value, unit in) {
    value *= in == UNIT_SHARE ? 100 : 1;
    if (!isfinite(value)) {
        return (quantity){"–"};
    }
    size_t step = 0;
    while (fabs(value) >= 999.5 && step + 1 < COUNT_OF(suffixes[in]) && suffixes[in][step + 1]) {
        value /= 1000;
        step++;
    }
    char digits[24];
    double size = fabs(value);
    if (size >= 1e15 || (size > 0 && size < 0.1 && in != UNIT_COUNT)) {
        quantity result;
        snprintf(result.text, sizeof result.text, "%.2g%s", value, suffixes[in][step]);
        return result;
    }
    bool whole = in == UNIT_COUNT || (step == 0 && value == round(value) && in != UNIT_RATIO);
    snprintf(digits, sizeof digits, "%.*f", whole ? 0 : decimals_for(size), value);
    return grouped(digits, suffixes[in][step]);
}

void text_buffer_open(text_buffer *buffer) {
    buffer->out = open_memstream(&buffer->text, &buffer->length);
    if (!buffer->out) {
        exit(fail("out of memory"));
    }
}

void text_buffer_free(text_buffer *buffer) {
    fclose(buffer->out);
    free(buffer->text);
}

static char printable(char byte) {
    return iscntrl((unsigned char)byte) ? (char)' ' : byte;
}

void write_html(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text == '\n' ? '\n' : printable(*text), out);
        }
    }
}

void write_element(FILE *out, const char *tag, const char *text) {
    fprintf(out, "<%s>", tag);
    write_html(out, text);
    fprintf(out, "</%s>\n", tag);
}

static bool is_markup(const char *text, size_t at) {
    unsigned char previous = at > 0 ? (unsigned char)text[at - 1] : ' ';
    unsigned char next = (unsigned char)text[at + 1];
    switch (text[at]) {
    case '_': /* emphasis, except inside a word */
        return !isalnum(previous) || !isalnum(next);
    case ':': /* a link or an emoji, except in a sentence or a time of day */
        return next != ' ' && !(isdigit(previous) && isdigit(next));
    case '.': /* a link */
        return at >= 3 && strncasecmp(text + at - 3, "www", 3) == 0;
    case '-':
    case '+': /* a list */
        return at == 0 && next == ' ';
    default:
        return strchr("\\`*[]<>|&~#$@", text[at]);
    }
}

void write_markdown(FILE *out, const char *text) {
    for (size_t i = 0; text[i]; i++) {
        if (is_markup(text, i)) {
            fputc('\\', out);
        }
        fputc(printable(text[i]), out);
    }
}

void write_terminal(FILE *out, const char *text) {
    for (; *text; text++) {
        fputc(printable(*text), out);
    }
}
