#include "text.h"

#include <float.h>

void tchi_flush(text_sink *out) {
    if (out->status == TCH_OK && out->size > 0 && !out->write(out->context, out->held, out->size)) {
        out->status = TCH_ERROR_FULL;
    }
    out->size = 0;
}

enum { GROUP_DIGITS = 8, GROUP = 100000000 };

/* The eight digits of a number below GROUP, one in each byte, with the first in the lowest. Each
 * step halves the digits in a lane, by a multiplication that stands for a division. */
INLINE uint64_t spread_digits(uint32_t value) {
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return tens | (twos - 10 * tens) << 8;
}

INLINE char *print_digits(char *to, uint64_t spread, uint32_t count) {
    uint64_t text = (spread >> 8 * (GROUP_DIGITS - count)) + UINT64_C(0x3030303030303030);
    if (HAS_VECTORS) { /* and so is little-endian */
        memcpy(to, &text, sizeof text);
    } else {
        for (uint32_t at = 0; at < GROUP_DIGITS; at++) {
            to[at] = (char)(text >> 8 * at);
        }
    }
    return to + count;
}

INLINE char *print_small(char *to, uint32_t value) {
    uint64_t spread = spread_digits(value);
    return print_digits(to, spread, GROUP_DIGITS - lowest_bit(spread | bit(63)) / 8);
}

char *tchi_print_unsigned(char *to, uint64_t value) {
    if (value < GROUP) {
        return print_small(to, (uint32_t)value);
    }
    uint64_t high = value / GROUP;
    if (LIKELY(high < GROUP)) {
        to = print_small(to, (uint32_t)high);
    } else {
        to = print_small(to, (uint32_t)(high / GROUP));
        to = print_digits(to, spread_digits((uint32_t)(high % GROUP)), GROUP_DIGITS);
    }
    return print_digits(to, spread_digits((uint32_t)(value % GROUP)), GROUP_DIGITS);
}

char *tchi_print_signed(char *to, int64_t value) {
    if ((uint64_t)value < 10) { /* as most ids are */
        *to = (char)('0' + value);
        return to + 1;
    }
    *to = '-';
    return tchi_print_unsigned(to + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

/* Nine digits tell any float from its neighbours. */
static NOINLINE char *print_with_exponent(char *to, double size) {
    if (!(size <= FLT_MAX)) {
        return (char *)memcpy(to, size > FLT_MAX ? "inf" : "nan", sizeof "inf") + strlen("inf");
    }
    int exponent = 0;
    for (; size >= 1e9; exponent++) {
        size /= 10;
    }
    for (; size < 1e8; exponent--) {
        size *= 10;
    }
    uint32_t digits = (uint32_t)(size + 0.5);
    for (; digits % 10 == 0; exponent++) {
        digits /= 10;
    }
    to = tchi_print_unsigned(to, digits);
    *to = 'e';
    return tchi_print_signed(to + 1, exponent);
}

/* `number` is below twice GROUP, and its last `decimals` digits, up to eight, are not all 0. */
INLINE char *print_with_point(char *to, uint32_t number, uint32_t decimals) {
    uint32_t ninth = number >= GROUP;
    uint64_t spread = spread_digits(number - ninth * GROUP);
    uint32_t significant = GROUP_DIGITS - lowest_bit(spread | ninth) / 8;
    *to = (char)('0' + ninth);
    if (LIKELY(significant > decimals)) {
        to = print_digits(to + ninth, spread, significant) - decimals;
    } else {
        to++;
    }
    *to = '.';
    return print_digits(to + 1, spread, decimals) - (63 - highest_bit(spread)) / 8;
}

/* Whether rounding to a multiple of twice `half` moves a value by clearly under half a `step`. */
INLINE bool reads_back(uint64_t value, uint64_t half, uint64_t step) {
    uint64_t slack = step * 511 / 1024;
    return ((value + slack) & (2 * half - 1)) <= 2 * slack;
}

INLINE char *print_float(char *to, float value) {
    enum { FRACTION_BITS = 23, LAST_EXPONENT = 150, LOG10_OF_2_IN_4096THS = 1233, MOST_SHIFT = 50 };
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    *to = '-';
    to += bits >> 31;
    bits &= INT32_MAX;
    float size;
    memcpy(&size, &bits, sizeof size);
    if (size < (float)GROUP && size == (float)(uint32_t)size) {
        return print_small(to, (uint32_t)size);
    }
    /* The size is the mantissa, shifted right. */
    uint32_t shift = LAST_EXPONENT - (bits >> FRACTION_BITS), least = 1U << FRACTION_BITS;
    if (UNLIKELY(shift - 1 >= MOST_SHIFT)) {
        return print_with_exponent(to, size);
    }
    uint64_t mantissa = bits % least + least, half = bit(shift - 1);
    /* With this many decimals a step is coarser than the float's own, and with one more it is
     * finer. So a shorter number that reads back is the coarser one, less its last zeros. */
    static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint32_t coarse = shift * LOG10_OF_2_IN_4096THS / 4096;
    coarse = coarse < GROUP_DIGITS ? coarse : GROUP_DIGITS - 1;
    uint64_t scale = scales[coarse], scaled = mantissa * scale;
    uint64_t shorter = 10 * ((scaled + half) >> shift), longer = (10 * scaled + half) >> shift;
    uint64_t keeps_shorter = 0 - (uint64_t)reads_back(scaled, half, scale);
    uint64_t digits = longer ^ ((shorter ^ longer) & keeps_shorter); /* no branch to miss */
    if (UNLIKELY(shift > FRACTION_BITS && !reads_back(10 * scaled, half, 10 * scale))) {
        return print_with_exponent(to, size);
    }
    return print_with_point(to, (uint32_t)digits, coarse + 1);
}

char *tchi_print_real(char *to, float value) {
    return print_float(to, value);
}

/* ---- Events, which are most of the text ---- */

void tchi_put_clock(text_sink *out, uint64_t time) {
    static const char start[8] = "clock ";
    char *to = memcpy(text_room(out, sizeof start + NUMBER_ROOM), start, sizeof start);
    to += strlen(start);
    uint64_t low = time - out->epoch;
    if (LIKELY(low < GROUP && out->epoch_size && time >= out->epoch)) {
        memcpy(to, out->epoch_digits, sizeof out->epoch_digits);
        to = print_digits(to + out->epoch_size, spread_digits((uint32_t)low), GROUP_DIGITS);
    } else {
        char *digits = to;
        to = tchi_print_unsigned(digits, time);
        out->epoch = time - time % GROUP;
        out->epoch_size = out->epoch ? (uint32_t)(to - digits) - GROUP_DIGITS : 0;
        memcpy(out->epoch_digits, digits, sizeof out->epoch_digits);
    }
    *to = '\n';
    text_written(out, to + 1);
}

static NOINLINE void put_detail(text_sink *out, tch_detail detail) {
    static const char *const kinds[] = {"", " pen", " eraser", " mouse"};
    put_text(out, detail.kind <= TCH_MOUSE ? kinds[detail.kind] : " kind");
    if (detail.kind > TCH_MOUSE) {
        put_unsigned(out, detail.kind);
    }
    if (detail.pressure != 0) {
        put_text(out, " pressure");
        put_real(out, detail.pressure);
    }
    if (detail.buttons) {
        put_text(out, " buttons");
        put_unsigned(out, detail.buttons);
    }
}

void tchi_put_event(text_sink *out, const tch_pointer_event *event) {
    static const struct {
        char text[15];
        uint8_t size;
    } actions[] = {{"began", 5}, {"moved", 5}, {"ended", 5}, {"cancelled", 9},
                   {"hover", 5}, {"gone", 4},  {"live", 4}};
    char *to = memcpy(text_room(out, sizeof *actions), &actions[event->action], sizeof *actions);
    text_written(out, to + actions[event->action].size);
    for (uint32_t at = 0; at < event->count; at++) {
        tch_contact contact = event->contacts[at];
        to = text_room(out, 3 * (size_t)NUMBER_ROOM);
        *to = ' ';
        to = tchi_print_signed(to + 1, (int64_t)contact.id);
        if (LIKELY(event->action <= TCH_HOVERED)) {
            *to = ' ';
            to = print_float(to + 1, contact.x);
            *to = ' ';
            to = print_float(to + 1, contact.y);
        }
        text_written(out, to);
        if (event->details && event->action <= TCH_HOVERED) {
            /* Details of zero replace a touch's own, so the line must show that it has some. */
            put_text(out, at == 0 && is_blank_detail(event->details[0]) ? " finger" : "");
            put_detail(out, event->details[at]);
        }
    }
    if (event->device) {
        put_text(out, " device");
        put_signed(out, (int64_t)event->device);
    }
}
