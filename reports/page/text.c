#include "page/text.h"

#include "support/memory.h"
#include "support/status.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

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
