/* Android's getevent: [TIME] [DEVICE:] TYPE CODE VALUE, each in hex or as a label. */
#include "replay/readers.h"
#include "replay/scan.h"

#include <ctype.h>
#include <libevdev/libevdev.h>

enum { LABEL_SIZE = 48, VALUE_DIGITS = 8, UNKNOWN_CODE = UINT16_MAX };

/* A word of the form PREFIX_NAME, in upper case. */
static bool scan_label(const char **at, char label[LABEL_SIZE]) {
    const char *start = skip_blanks(*at);
    size_t length = 0;
    for (;
         length < LABEL_SIZE - 1 && (isalnum((unsigned char)start[length]) || start[length] == '_');
         length++) {
        label[length] = (char)toupper((unsigned char)start[length]);
    }
    label[length] = '\0';
    if (!memchr(label, '_', length)) {
        return false;
    }
    *at = start + length;
    return true;
}

static bool scan_type(const char **at, uint16_t *type) {
    char label[LABEL_SIZE];
    if (scan_hex_code(at, 4, type)) {
        return true;
    }
    int number = scan_label(at, label) ? libevdev_event_type_from_name(label) : -1;
    *type = (uint16_t)number;
    return number >= 0;
}

/* Vendors add labels of their own, so one that is not known is still an event. */
static bool scan_code(const char **at, uint16_t type, uint16_t *code) {
    char label[LABEL_SIZE];
    if (scan_hex_code(at, 4, code)) {
        return true;
    }
    if (!scan_label(at, label)) {
        return false;
    }
    int number = libevdev_event_code_from_name(type, label);
    if (number >= 0) {
        *code = (uint16_t)number;
    } else if (strcmp(label, "BTN_MOUSE") == 0) { /* getevent's names for two buttons */
        *code = BTN_LEFT;
    } else {
        *code = strcmp(label, "BTN_DIGI") == 0 ? BTN_TOOL_PEN : UNKNOWN_CODE;
    }
    return true;
}

/* A number needs all its digits, so that one that was cut short is not misread. */
static bool scan_value(const char **at, int32_t *value) {
    static const char *const key_states[] = {"UP", "DOWN", "REPEAT"};
    uint32_t bits;
    if (scan_hex(at, VALUE_DIGITS, VALUE_DIGITS, &bits)) {
        *value = (int32_t)bits;
        return true;
    }
    for (*value = 0; *value <= 2; ++*value) {
        if (scan_text(at, key_states[*value])) {
            return true;
        }
    }
    char tool[LABEL_SIZE]; /* MT_TOOL_FINGER and its kin, which change nothing here */
    *value = 0;
    return scan_label(at, tool) && strncmp(tool, "MT_TOOL_", strlen("MT_TOOL_")) == 0;
}

/* "[  12.000345]", or "12-345:" before Android 4.1. Other brackets are a terminal's own stamps. */
static const char *read_time(const char *at, uint64_t *time_us) {
    *time_us = NO_TIME;
    const char *close;
    while (*at == '[' && (close = strchr(at, ']'))) {
        uint64_t time;
        at++;
        if (scan_time(&at, &time) && skip_blanks(at) == close) {
            *time_us = time;
        }
        at = skip_blanks(close + 1);
    }
    const char *end = at;
    uint64_t seconds, microseconds;
    if (scan_digits(&end, UINT32_MAX, &seconds) && *end++ == '-' &&
        scan_digits(&end, US_PER_SECOND - 1, &microseconds) && *end == ':') {
        *time_us = seconds * US_PER_SECOND + microseconds;
        return end + 1;
    }
    return at;
}

/* With -n, the next event starts right after the value. */
static bool may_follow_value(const char *at) {
    uint16_t type;
    return ends_word(*at) || *at == '[' || *at == '/' || scan_hex_code(&at, 4, &type);
}

static bool is_device_prefix(span word) {
    return word.length && word.start[word.length - 1] == ':' &&
           (memchr(word.start, '/', word.length) ||
            strncmp(word.start, "event", strlen("event")) == 0);
}

static bool read_event(const char *at, entry *found) {
    at = read_time(at, &found->time_us);
    span word = next_word(at);
    if (is_device_prefix(word)) {
        found->text = (span){word.start, word.length - 1};
        at = word.start + word.length;
    }
    evdev_event *event = &found->event;
    if (!scan_type(&at, &event->type) || !scan_code(&at, event->type, &event->code) ||
        !scan_value(&at, &event->value) || !may_follow_value(at)) {
        return false;
    }
    at = skip_blanks(at);
    uint64_t rate;
    if (*at && scan_text(&at, "rate")) {
        scan_digits(&at, UINT32_MAX, &rate);
        at = skip_blanks(at);
    }
    found->rest = *at && *at != '#' ? at : NULL;
    return true;
}

/* "N: PATH" */
static bool read_path(const char *at, entry *found) {
    int32_t number;
    if (!scan_text(&at, "device") || !scan_int(&at, &number) || !scan_text(&at, ":")) {
        return false;
    }
    found->text = next_word(at);
    return found->text.length > 0;
}

static span unquoted(span text) {
    bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
    return quoted ? (span){text.start + 1, text.length - 2} : text;
}

/* From -p or -i: "[ABS (0003):] CODE : value V, min LOW, max HIGH, ..." */
static bool read_range(const char *at, entry *found) {
    int32_t value;
    scan_text(&at, "ABS (0003):");
    return scan_code(&at, EV_ABS, &found->event.code) && scan_text(&at, ": value") &&
           scan_int(&at, &value) && scan_text(&at, ", min") && scan_int(&at, &found->low) &&
           scan_text(&at, ", max") && scan_int(&at, &found->high);
}

entry_kind getevent_read(const char *line, entry *found) {
    if (read_event(line, found)) {
        return ENTRY_EVENT;
    }
    const char *at = line;
    if (scan_text(&at, "add")) {
        return read_path(at, found) ? ENTRY_ADD_DEVICE : ENTRY_UNKNOWN;
    }
    if (scan_text(&at, "remove")) {
        return read_path(at, found) ? ENTRY_REMOVE_DEVICE : ENTRY_UNKNOWN;
    }
    if (scan_text(&at, "name:")) {
        found->text = unquoted(rest_of_line(at));
        return ENTRY_DEVICE_NAME;
    }
    return read_range(at, found) ? ENTRY_RANGE : ENTRY_UNKNOWN;
}
