/* Words and numbers, as the readers meet them. Each scan_ function skips blanks, and moves *at on
 * only if it returns true. They are inline because they are most of the time that a file takes. */
#ifndef FORMATS_SCAN_H
#define FORMATS_SCAN_H

#include "replay/formats/entry.h"

#include <string.h>

#define SCANNER static inline __attribute__((always_inline)) bool

enum { MICROSECOND_DIGITS = 6, US_PER_SECOND = 1000000, MOST_DIGITS = 19 /* fit 64 bits */ };

enum { IS_BLANK = 1, ENDS_WORD = 2, IN_WORD = 4 };

static inline bool is_of_class(char c, int wanted) {
    __extension__ static const uint8_t classes[UINT8_MAX + 1] = {
        [' '] = IS_BLANK | ENDS_WORD, ['\t'] = IS_BLANK | ENDS_WORD,
        ['\0'] = ENDS_WORD,           ['#'] = ENDS_WORD,
        ['0' ... '9'] = IN_WORD,      ['A' ... 'Z'] = IN_WORD,
        ['a' ... 'z'] = IN_WORD,      ['_'] = IN_WORD};
    return classes[(uint8_t)c] & wanted;
}

static inline bool is_blank(char c) {
    return is_of_class(c, IS_BLANK);
}

/* Or a number above 9. */
static inline uint64_t digit_value(char c) {
    return (uint64_t)(uint8_t)c - '0';
}

static inline bool is_digit(char c) {
    return digit_value(c) < 10;
}

static inline bool is_word_character(char c) {
    return is_of_class(c, IN_WORD);
}

static inline bool ends_word(char c) {
    return is_of_class(c, ENDS_WORD);
}

static inline const char *skip_blanks(const char *at) {
    while (is_blank(*at)) {
        at++;
    }
    return at;
}

static inline span next_word(const char *at) {
    span word = {skip_blanks(at), 0};
    while (!ends_word(word.start[word.length])) {
        word.length++;
    }
    return word;
}

static inline span rest_of_line(const char *at) {
    span rest = {skip_blanks(at), 0};
    rest.length = strlen(rest.start);
    while (rest.length && is_blank(rest.start[rest.length - 1])) {
        rest.length--;
    }
    return rest;
}

static inline const char *end_of_line(const char *at) {
    return at + strlen(at);
}

static inline span unquoted(span text) {
    bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
    return quoted ? (span){text.start + 1, text.length - 2} : text;
}

static inline char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* `text` is in lower case, and matches either. A space in it stands for any number of blanks. */
SCANNER scan_text(const char **at, const char *text) {
    const char *end = skip_blanks(*at);
    size_t length = strlen(text);
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++) {
        if (text[i] == ' ') {
            end = skip_blanks(end);
        } else if (*end == text[i] || lower_case(*end) == text[i]) {
            end++;
        } else {
            return false;
        }
    }
    *at = end;
    return true;
}

static inline bool scan_any_text(const char **at, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (scan_text(at, texts[i])) {
            return true;
        }
    }
    return false;
}

/* Or a number above 15. */
static inline uint32_t hex_digit(char c) {
    static const uint8_t one_more[UINT8_MAX + 1] = {
        ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
        12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
    return one_more[(uint8_t)c] - 1U;
}

/* From `fewest` to `most` digits; more may follow. */
SCANNER scan_hex(const char **at, int fewest, int most, uint32_t *value) {
    const char *start = skip_blanks(*at);
    uint32_t sum = 0;
    int count = 0;
#pragma GCC unroll 8
    for (; count < most; count++) {
        uint32_t digit = hex_digit(start[count]);
        if (digit > 15) {
            break;
        }
        sum = sum * 16 + digit;
    }
    if (count < fewest) {
        return false;
    }
    *value = sum;
    *at = start + count;
    return true;
}

/* An event's type or code, as a whole word. */
SCANNER scan_hex_code(const char **at, int fewest, uint16_t *code) {
    const char *end = *at;
    uint32_t value;
    if (!scan_hex(&end, fewest, 4, &value) || !ends_word(*end)) {
        return false;
    }
    *code = (uint16_t)value;
    *at = end;
    return true;
}

/* Decimal, even with leading zeros. */
SCANNER scan_digits(const char **at, uint64_t limit, uint64_t *value) {
    const char *start = skip_blanks(*at), *end = start;
    uint64_t sum = 0;
    for (uint64_t digit; (digit = digit_value(*end)) < 10; end++) {
        sum = sum * 10 + digit;
        if (end - start == MOST_DIGITS) {
            return false;
        }
    }
    if (end == start || sum > limit) {
        return false;
    }
    *value = sum;
    *at = end;
    return true;
}

SCANNER scan_int(const char **at, int32_t *value) {
    const char *end = skip_blanks(*at);
    bool negative = *end == '-';
    end += negative;
    uint64_t magnitude;
    if (!scan_digits(&end, (uint64_t)INT32_MAX + negative, &magnitude)) {
        return false;
    }
    *value = (int32_t)(negative ? -(int64_t)magnitude : (int64_t)magnitude);
    *at = end;
    return true;
}

/* Seconds, with or without a fraction. */
SCANNER scan_time(const char **at, uint64_t *time_us) {
    uint64_t time;
    if (!scan_digits(at, UINT64_MAX / US_PER_SECOND - 1, &time)) {
        return false;
    }
    const char *end = *at + (**at == '.');
#pragma GCC unroll 6
    for (int i = 0; i < MICROSECOND_DIGITS; i++) {
        time = time * 10 + (is_digit(*end) ? digit_value(*end++) : 0);
    }
    while (is_digit(*end)) {
        end++;
    }
    *time_us = time;
    *at = end;
    return true;
}

#endif
