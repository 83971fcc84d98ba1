/* Android's getevent: [TIME] [DEVICE:] TYPE CODE VALUE, each in hex or as a label. */
#include "replay/formats/readers.h"
#include "replay/formats/scan.h"
#include "support/text.h"

#include <ctype.h>
#include <libevdev/libevdev.h>

enum { CODE_DIGITS = 4, VALUE_DIGITS = 8, UNKNOWN_CODE = UINT16_MAX };
enum { LONGEST_STAMP = 40, MOST_STAMPS = 3, LONGEST_PATH = 200 };
enum { NO_LABEL = -1, NAMES_A_TYPE = -1 };

/* Vendors add labels of their own, so a code that is not known still makes an event. */
static int look_up(int type, span word) {
    char label[LABEL_SIZE];
    for (size_t i = 0; i < word.length; i++) {
        label[i] = (char)toupper((unsigned char)word.start[i]);
    }
    label[word.length] = '\0';
    if (!strchr(label, '_')) {
        return NO_LABEL;
    }
    if (type == NAMES_A_TYPE) {
        return libevdev_event_type_from_name(label);
    }
    int number = libevdev_event_code_from_name((unsigned)type, label);
    if (number >= 0) {
        return number;
    }
    if (strcmp(label, "BTN_MOUSE") == 0) { /* getevent's names for two buttons */
        return BTN_LEFT;
    }
    return strcmp(label, "BTN_DIGI") == 0 ? BTN_TOOL_PEN : UNKNOWN_CODE;
}

/* A word of the form PREFIX_NAME. A log has few of them, and libevdev's search would double the
 * time that it takes, so the answers are kept. */
static bool scan_label(reader *to, const char **at, int type, uint16_t *number) {
    span word = {skip_blanks(*at), 0};
    while (word.length < LABEL_SIZE - 1 && is_word_character(word.start[word.length])) {
        word.length++;
    }
    if (!word.length) {
        return false;
    }
    size_t hash = word.length * 5 + (unsigned char)word.start[word.length - 1];
    known_label *known = &to->getevent.labels[hash % KNOWN_LABELS];
    if (known->type != type || known->length != word.length ||
        memcmp(known->text, word.start, word.length) != 0) {
        *known = (known_label){type, look_up(type, word), word.length, ""};
        memcpy(known->text, word.start, word.length);
    }
    if (known->number == NO_LABEL) {
        return false;
    }
    *number = (uint16_t)known->number;
    *at = word.start + word.length;
    return true;
}

SCANNER scan_code(reader *to, const char **at, int type, uint16_t *code) {
    return scan_hex_code(at, CODE_DIGITS, code) || scan_label(to, at, type, code);
}

/* A number needs all its digits, so that one that was cut short is not misread. */
static bool scan_value(const char **at, int32_t *value) {
    static const struct {
        const char *label;
        int32_t value;
    } labels[] = {{"up", 0},
                  {"down", 1},
                  {"repeat", 2},
                  {"mt_tool_finger", EVDEV_TOOL_FINGER},
                  {"mt_tool_pen", EVDEV_TOOL_PEN},
                  {"mt_tool_palm", EVDEV_TOOL_PALM},
                  {"mt_tool_dial", EVDEV_TOOL_FINGER},
                  {"mt_tool_max", EVDEV_TOOL_FINGER}};
    uint32_t bits;
    if (scan_hex(at, VALUE_DIGITS, VALUE_DIGITS, &bits)) {
        *value = (int32_t)bits;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (scan_text(at, labels[i].label)) {
            *value = labels[i].value;
            return true;
        }
    }
    return false;
}

/* "[  12.000345]", or "12-345:" before Android 4.1. Other brackets are a terminal's own stamps. */
static const char *read_time(const char *at, uint64_t *time_us) {
    *time_us = NO_TIME;
    for (int i = 0; i < MOST_STAMPS && *at == '['; i++) {
        const char *end = at + 1;
        uint64_t time;
        if (scan_time(&end, &time) && scan_text(&end, "]")) {
            *time_us = time;
        } else if (!(end = memchr(at, ']', strnlen(at, LONGEST_STAMP)))) {
            break;
        }
        at = skip_blanks(end + (*end == ']'));
    }
    const char *end = at;
    uint64_t seconds, microseconds;
    if (scan_digits(&end, UINT32_MAX, &seconds) && *end++ == '-' &&
        scan_digits(&end, US_PER_SECOND - 1, &microseconds) && *end == ':') {
        *time_us = seconds * US_PER_SECOND + microseconds;
        return skip_blanks(end + 1);
    }
    return at;
}

/* "PATH:", where people may have cut the path down to "event2". */
static const char *read_path(const char *at, span *path) {
    if (*at != '/' && (*at != 'e' || !text_starts(at, "event"))) {
        return at;
    }
    const char *colon = memchr(at, ':', strnlen(at, LONGEST_PATH));
    if (!colon || !is_blank(colon[1]) || memchr(at, ' ', (size_t)(colon - at))) {
        return at;
    }
    *path = (span){at, (size_t)(colon - at)};
    return colon + 1;
}

/* With -n, the next event starts right after the value. */
static bool may_follow_value(const char *at) {
    uint16_t type;
    return !is_word_character(*at) || scan_hex_code(&at, CODE_DIGITS, &type);
}

/* With -n the next event's type runs into the rate, as in " rate 1200003 0039 ffffffff". */
static const char *skip_rate(const char *at) {
    if (!scan_text(&at, "rate")) {
        return at;
    }
    scan_text(&at, "-");
    const char *digits = skip_blanks(at), *end = digits;
    while (is_digit(*end)) {
        end++;
    }
    const char *next = end;
    uint16_t code;
    bool runs_on = end - digits > CODE_DIGITS && scan_hex_code(&next, CODE_DIGITS, &code);
    return runs_on ? end - CODE_DIGITS : end;
}

const char *getevent_read_event(reader *to, const char *text) {
    entry found = {.kind = ENTRY_EVENT};
    evdev_event *event = &found.event;
    const char *at = read_path(read_time(text, &found.time_us), &found.text);
    if (!scan_code(to, &at, NAMES_A_TYPE, &event->type) ||
        !scan_code(to, &at, event->type, &event->code) || !scan_value(&at, &event->value) ||
        !may_follow_value(at)) {
        return NULL;
    }
    to->getevent.lists = false;
    reader_add(to, found);
    return event->type == EV_SYN ? skip_rate(at) : at;
}

/* "device N: PATH" */
static const char *read_device(reader *to, const char *at, entry_kind kind) {
    int32_t number;
    if (!scan_text(&at, "device") || !scan_int(&at, &number) || !scan_text(&at, ":")) {
        return NULL;
    }
    span path = next_word(at);
    if (!path.length) {
        return NULL;
    }
    reader_add(to, (entry){kind, .text = path});
    return path.start + path.length;
}

/* "CODE : value V, min LOW, max HIGH, ..." */
static const char *read_range(reader *to, const char *at) {
    entry found = {.kind = ENTRY_RANGE};
    int32_t value;
    if (!scan_code(to, &at, EV_ABS, &found.event.code) || !scan_text(&at, ": value") ||
        !scan_int(&at, &value) || !scan_text(&at, ", min") || !scan_int(&at, &found.low) ||
        !scan_text(&at, ", max") || !scan_int(&at, &found.high)) {
        return NULL;
    }
    reader_add(to, found);
    return end_of_line(at);
}

/* Codes, where a star marks one that is pressed. */
static const char *read_codes(reader *to, const char *at) {
    entry found = {.kind = ENTRY_KEY};
    uint32_t number;
    for (; *(at = skip_blanks(at)); at += *at == '*') {
        if (scan_hex(&at, CODE_DIGITS, CODE_DIGITS, &number)) {
            found.event.code = (uint16_t)number;
        } else if (text_starts(at, "EV_") ||
                   !scan_code(to, &at, to->getevent.listed_type, &found.event.code)) {
            return NULL;
        }
        if (is_word_character(*at)) {
            return NULL;
        }
        if (to->getevent.listed_type == EV_KEY) {
            reader_add(to, found);
        }
    }
    return at;
}

/* From -p or -i. A type's first line starts like "KEY (0001):". */
static const char *read_listing(reader *to, const char *text) {
    const char *at = text + strnlen(text, strlen("KEY"));
    uint32_t type;
    if (scan_text(&at, "(") && scan_hex(&at, CODE_DIGITS, CODE_DIGITS, &type) &&
        scan_text(&at, "):")) {
        to->getevent.lists = true;
        to->getevent.listed_type = (uint16_t)type;
        text = at;
    }
    const char *end = read_range(to, text);
    return end || !to->getevent.lists ? end : read_codes(to, text);
}

const char *getevent_read(reader *to, const char *text) {
    static const char *const unused[] = {"bus:",           "location:",    "id:",
                                         "version:",       "events:",      "<none>",
                                         "<not available", "input props:", "input_prop_"};
    static const char *const id_parts[] = {"vendor", "product", "version"};
    const char *at = getevent_read_event(to, text);
    if (at) {
        return at;
    }
    at = text;
    if (scan_text(&at, "add")) {
        return read_device(to, at, ENTRY_LISTED_DEVICE);
    }
    if (scan_text(&at, "remove")) {
        return read_device(to, at, ENTRY_REMOVE_DEVICE);
    }
    if (scan_text(&at, "name:")) {
        reader_add(to, (entry){ENTRY_NAME, .text = unquoted(rest_of_line(at))});
        return end_of_line(at);
    }
    if (scan_any_text(&at, unused, COUNT_OF(unused))) {
        to->getevent.lists = false;
        return end_of_line(at);
    }
    uint16_t number;
    if (scan_any_text(&at, id_parts, COUNT_OF(id_parts))) {
        return scan_hex_code(&at, CODE_DIGITS, &number) ? at : NULL;
    }
    return read_listing(to, text);
}
