#include "support/quantity.h"

#include "support/memory.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each suffix is for values a thousand times those of the one before. */
static const char *const suffixes[][4] = {
    [UNIT_COUNT] = {""},
    [UNIT_NUMBER] = {""},
    [UNIT_TIME] = {" ns", " µs", " ms", " s"},
    [UNIT_ASCII_TIME] = {" ns", " us", " ms", " s"},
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

quantity quantity_beside(double value, double limit) {
    quantity shown = quantity_of(value, UNIT_NUMBER);
    bool looks_equal = value != limit && (strcmp(shown.text, SHOW(limit, UNIT_NUMBER)) == 0 ||
                                          strtod(shown.text, NULL) == limit);
    for (int digits = 4; looks_equal && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(shown.text, sizeof shown.text, "%.*g", digits, value);
        looks_equal = strtod(shown.text, NULL) == limit;
    }
    return shown;
}
