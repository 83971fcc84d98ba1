#include "scenario/numbers.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_DIGITS = 15, G_DIGITS = 6 };

static const double powers_of_ten[EXACT_DIGITS + 1] = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static const char *take_digits(const char *text, uint64_t *value) {
    for (; *text >= '0' && *text <= '9'; text++) {
        *value = *value * 10 + (uint64_t)(*text - '0');
    }
    return text;
}

bool parse_real(const char *word, float *value) {
    const char *start = word + (*word == '-');
    uint64_t digits = 0;
    const char *point = take_digits(start, &digits);
    const char *end = *point == '.' ? take_digits(point + 1, &digits) : point;
    if (!*end && point != start && end - start <= EXACT_DIGITS) {
        double size = (double)digits / powers_of_ten[end == point ? 0 : end - point - 1];
        *value = (float)(start == word ? size : -size);
        return true;
    }
    char *rest = NULL;
    *value = (float)strtod(word, &rest);
    return rest != word && !*rest;
}

static bool parse_few_digits(const char *word, uint64_t *value) {
    *value = 0;
    const char *end = take_digits(word, value);
    return !*end && end != word && end - word <= EXACT_DIGITS;
}

bool parse_integer(const char *word, int64_t *value) {
    uint64_t size = 0;
    if (parse_few_digits(word + (*word == '-'), &size)) {
        *value = *word == '-' ? -(int64_t)size : (int64_t)size;
        return true;
    }
    char *rest = NULL;
    errno = 0;
    *value = strtoll(word, &rest, 10);
    return rest != word && !*rest && !errno;
}

bool parse_id(const char *word, uint64_t *value) {
    if (parse_few_digits(word, value)) {
        return true;
    }
    if (*word == '-') {
        int64_t negative = 0;
        bool parsed = parse_integer(word, &negative);
        *value = (uint64_t)negative;
        return parsed;
    }
    char *rest = NULL;
    errno = 0;
    const char *end = word + strspn(word, "0123456789");
    *value = strtoull(word, &rest, *end == 'x' || *end == 'X' ? 16 : 10);
    return rest != word && !*rest && !errno;
}

static char *print_padded(char *to, uint32_t value, int width) {
    for (int i = width - 1; i >= 0; i--, value /= 10) {
        to[i] = (char)('0' + value % 10);
    }
    return to + width;
}

char *print_unsigned(char *to, uint32_t value) {
    int width = 1;
    for (uint32_t rest = value; rest >= 10; rest /= 10) {
        width++;
    }
    return print_padded(to, value, width);
}

char *print_real(char *to, float value) {
    double size = fabs((double)value);
    if (!(size < 999999 && (size >= 1e-3 || size == 0))) {
        return to + snprintf(to, NUMBER_ROOM, "%g", (double)value);
    }
    if (signbit(value)) {
        *to++ = '-';
    }
    if (size == (uint32_t)size) {
        return print_unsigned(to, (uint32_t)size);
    }
    int decimals = 0;
    while (size * powers_of_ten[decimals] < powers_of_ten[G_DIGITS - 1]) {
        decimals++;
    }
    /* The product is exact in a double, so this rounds as printf does. */
    uint32_t digits = (uint32_t)lrint(size * powers_of_ten[decimals]);
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    uint32_t unit = (uint32_t)powers_of_ten[decimals];
    to = print_unsigned(to, digits / unit);
    if (decimals > 0) {
        *to++ = '.';
        to = print_padded(to, digits % unit, decimals);
    }
    return to;
}

char *print_exact_real(char *to, float value) {
    char *end = print_real(to, value);
    if (fabsf(value) < 999999 && value == (float)(int32_t)value) {
        return end;
    }
    *end = '\0';
    float back = 0;
    for (int digits = G_DIGITS + 1;
         digits <= FLT_DECIMAL_DIG && parse_real(to, &back) && back != value; digits++) {
        snprintf(to, NUMBER_ROOM, "%.*g", digits, (double)value);
    }
    return to + strlen(to);
}
