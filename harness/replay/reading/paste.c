#include "replay/reading/paste.h"

#include "replay/formats/scan.h"

enum { ESCAPE = 0x1b };

static const char no_break_space[] = "\xc2\xa0";
static const char *const tags[] = {"&gt;",   "&nbsp;",  "<br>",   "<br />",
                                   "<pre>",  "</pre>",  "<code>", "</code>",
                                   "[code]", "[/code]", "{code}", "{noformat}"};

static const char *skip_fence(const char *at) {
    const char *end = at + strspn(at, "`~");
    const char *language = end;
    while (is_word_character(*language)) {
        language++;
    }
    return end - at >= 3 && !*skip_blanks(language) ? language : end;
}

const char *paste_skip_markup(const char *at) {
    for (;;) {
        switch (*(at = skip_blanks(at))) {
        case '>':
            at++;
            continue;
        case '`':
        case '~':
            at = skip_fence(at);
            continue;
        case '&':
        case '<':
        case '[':
        case '{':
            if (is_blank(at[1]) || is_digit(at[1]) || !scan_any_text(&at, tags, COUNT_OF(tags))) {
                return at;
            }
            continue;
        default:
            return at;
        }
    }
}

static void cut_closing_markup(char *line, size_t length) {
    while (length && (line[length - 1] == '`' || line[length - 1] == '>')) {
        size_t cut = line[length - 1] == '`';
        for (size_t i = 0; i < COUNT_OF(tags) && !cut; i++) {
            size_t size = strlen(tags[i]);
            cut = size <= length && strcmp(line + length - size, tags[i]) == 0 ? size : 0;
        }
        if (!cut) {
            return;
        }
        line[length -= cut] = '\0';
    }
}

/* A line of quoted-printable that ends in '=' goes on in the next, and "=5F" is a byte. */
static char *decode(paste *from, const char *line, size_t *length) {
    size_t size = 0;
    for (bool goes_on = true; goes_on && line;) {
        ARRAY_RESERVE(from->decoded, size + from->in->length + 1);
        size = (size_t)(stpcpy(from->decoded.items + size, line) - from->decoded.items);
        goes_on = *line && size < LINES_MAX_LENGTH && from->decoded.items[size - 1] == '=';
        if (goes_on) {
            from->decoded.items[--size] = '\0';
            line = lines_next(from->in);
        }
    }
    char *to = from->decoded.items;
    for (const char *at = to; *at;) {
        char next = *at++;
        uint32_t byte;
        if (next == '=' && !is_blank(*at) && scan_hex(&at, 2, 2, &byte)) {
            next = (char)(byte < ' ' ? ' ' : byte);
        }
        *to++ = next;
    }
    *to = '\0';
    *length = (size_t)(to - from->decoded.items);
    return from->decoded.items;
}

/* Drops a terminal's colours, and turns no-break spaces into spaces. Returns the new length. */
static size_t make_plain(char *line) {
    char *to = line;
    for (const char *at = line; *at;) {
        if (at[0] == ESCAPE && at[1] == '[') {
            at += 2 + strspn(at + 2, "0123456789;?");
            at += *at != '\0';
        } else if (at[0] == no_break_space[0] && at[1] == no_break_space[1]) {
            *to++ = ' ';
            at += 2;
        } else {
            *to++ = *at++;
        }
    }
    *to = '\0';
    return (size_t)(to - line);
}

const char *paste_next(paste *from) {
    char *line = lines_next(from->in);
    if (!line) {
        return NULL;
    }
    size_t length = from->in->length;
    const char *header = line;
    if (lower_case(*line) == 'c' && scan_text(&header, "content-transfer-encoding:")) {
        from->is_quoted_printable = scan_text(&header, "quoted-printable");
    } else if (from->is_quoted_printable) {
        line = decode(from, line, &length);
    }
    if (from->in->may_be_styled || from->is_quoted_printable) {
        length = make_plain(line);
    }
    cut_closing_markup(line, length);
    return is_word_character(*line) ? line : paste_skip_markup(line);
}
