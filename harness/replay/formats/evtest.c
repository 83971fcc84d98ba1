/* evtest: "Event: time 1.5, type 3 (EV_ABS), code 0 (ABS_X), value 7". Versions differ in their
 * names, such as (Absolute) and (X), so the numbers are read. */
#include "replay/formats/readers.h"
#include "replay/formats/scan.h"
#include "support/text.h"

enum { LONGEST_NAME = 48, OTHER_SYNC = SYN_MAX, HEX_VALUE_DIGITS = 8, TERMINAL_WIDTH = 80 };

/* "WORD NUMBER (NAME)" */
SCANNER scan_named(const char **at, const char *word, uint16_t *number) {
    const char *end = *at;
    uint64_t digits;
    if (!scan_text(&end, word) || !scan_digits(&end, UINT16_MAX, &digits) ||
        !scan_text(&end, "(")) {
        return false;
    }
    if (!(end = memchr(end, ')', strnlen(end, LONGEST_NAME)))) {
        return false;
    }
    *at = end + 1 + (end[1] == ')'); /* ((null)) */
    *number = (uint16_t)digits;
    return true;
}

static bool scan_value(const char **at, evdev_event *event) {
    if (event->type != EV_MSC || (event->code != MSC_SCAN && event->code != MSC_RAW)) {
        return scan_int(at, &event->value);
    }
    uint32_t bits;
    bool found = scan_hex(at, 1, HEX_VALUE_DIGITS, &bits);
    event->value = found ? (int32_t)bits : 0;
    return found;
}

/* An editor may have turned hyphens into dashes. */
static const char *skip_rule(const char *at) {
    do {
        at += strspn(at, "-+<> \t");
    } while (scan_text(&at, "\xe2\x80\x93") || scan_text(&at, "\xe2\x80\x94"));
    return at;
}

/* A name between two rules. The oldest evtest says "Config Sync" for all but SYN_REPORT, and one
 * release prints the name of the type that has the code's number. */
static bool scan_sync(const char **at, uint16_t *code) {
    static const struct {
        const char *name;
        uint16_t code;
    } names[] = {
        {"syn_report", SYN_REPORT}, {"report sync", SYN_REPORT},
        {"ev_syn", SYN_REPORT},     {"syn_mt_report", SYN_MT_REPORT},
        {"mt sync", SYN_MT_REPORT}, {"config sync", SYN_MT_REPORT},
        {"ev_rel", SYN_MT_REPORT},  {"syn_dropped", SYN_DROPPED},
        {"ev_abs", SYN_DROPPED},    {"syn_config", OTHER_SYNC},
        {"?", OTHER_SYNC},          {"(null)", OTHER_SYNC},
    };
    const char *end = skip_rule(*at);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (scan_text(&end, names[i].name)) {
            *code = names[i].code;
            *at = skip_rule(end);
            return true;
        }
    }
    return false;
}

/* python-evdev's evtest leaves out "Event:" and the first comma. */
const char *evtest_read_event(reader *to, const char *text) {
    const char *at = text;
    entry found = {.kind = ENTRY_EVENT};
    evdev_event *event = &found.event;
    scan_text(&at, "event:");
    if (!scan_text(&at, "time") || !scan_time(&at, &found.time_us)) {
        return NULL;
    }
    scan_text(&at, ",");
    if (scan_named(&at, "type", &event->type)) {
        if (!scan_named(&at, ", code", &event->code) || !scan_text(&at, ", value") ||
            !scan_value(&at, event) || (is_word_character(*at) && *at != 'E')) {
            return NULL;
        }
        if (!*at && at - text == TERMINAL_WIDTH && event->type != EV_MSC) {
            to->evtest.last = found;
            to->evtest.may_go_on = true;
        }
    } else if (!scan_sync(&at, &event->code)) {
        return NULL;
    }
    reader_add(to, found);
    return at;
}

/* A line of digits finishes the last value. Its frame is still open, so the event is sent again. */
static const char *read_end_of_value(reader *to, const char *text) {
    entry whole = to->evtest.last;
    int64_t value = whole.event.value;
    for (; is_digit(*text) && value && value == (int32_t)value; text++) {
        value = value * 10 + (value < 0 ? '0' - *text : *text - '0');
    }
    if (*skip_blanks(text) || value != (int32_t)value) {
        return NULL;
    }
    whole.event.value = (int32_t)value;
    reader_add(to, whole);
    return text;
}

static const char *read_capability(reader *to, const char *at) {
    static const char *const unused[] = {"value", "fuzz", "flat", "resolution", "state"};
    entry *declared = &to->evtest.declared;
    int32_t number;
    if (text_starts(at, "EVENT")) {
        return NULL; /* xinput's */
    }
    if (scan_named(&at, "event type", &declared->event.type)) {
        return at;
    }
    if (scan_named(&at, "event code", &declared->event.code)) {
        if (declared->event.type == EV_KEY) {
            reader_add(to, (entry){ENTRY_KEY, .event = declared->event});
        }
        return scan_text(&at, "state") && !scan_int(&at, &number) ? NULL : at;
    }
    if (!declared->event.type) {
        return NULL;
    }
    if (scan_text(&at, "min")) {
        return scan_int(&at, &declared->low) ? at : NULL;
    }
    if (!scan_text(&at, "max")) {
        return scan_any_text(&at, unused, COUNT_OF(unused)) && scan_int(&at, &number) ? at : NULL;
    }
    if (!scan_int(&at, &declared->high)) {
        return NULL;
    }
    declared->kind = ENTRY_RANGE;
    reader_add(to, *declared);
    return at;
}

static const char *read_header(reader *to, const char *at) {
    static const char *const phrases[] = {
        "supported events:", "properties:", "key repeat handling:",
        "testing ... (interrupt to exit)"};
    static const char *const starts_of_lines[] = {
        "input driver version", "input device id:",    "property type",       "repeat type",
        "repeat code",          "no device specified", "not running as root", "select the device"};
    evtest_state *state = &to->evtest;
    if (scan_text(&at, "available devices:") ||
        (state->lists_devices && scan_text(&at, "/dev/input/event"))) {
        state->lists_devices = true;
        return end_of_line(at);
    }
    state->lists_devices = false;
    if (scan_text(&at, "input device name:")) {
        reader_add(to, (entry){ENTRY_NAMED_DEVICE, .text = unquoted(rest_of_line(at))});
        return end_of_line(at);
    }
    if (scan_any_text(&at, starts_of_lines, COUNT_OF(starts_of_lines))) {
        return end_of_line(at);
    }
    return scan_any_text(&at, phrases, COUNT_OF(phrases)) ? at : read_capability(to, at);
}

const char *evtest_read(reader *to, const char *text) {
    bool goes_on = to->evtest.may_go_on && is_digit(*text);
    to->evtest.may_go_on = false;
    const char *end = goes_on ? read_end_of_value(to, text) : evtest_read_event(to, text);
    if (end) {
        to->evtest.declared = (entry){0};
        return end;
    }
    end = skip_rule(text); /* the end of a rule, or the start of an event, that was wrapped */
    if (end > text && (!*end || text_starts(end, "Event"))) {
        return end;
    }
    return scan_text(&end, "event: ") && !*end ? end : read_header(to, text);
}
