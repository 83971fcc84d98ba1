/* evemu-record: a letter and a colon say what each line is. */
#include "replay/readers.h"
#include "replay/scan.h"

#include <ctype.h>

/* E: SECONDS TYPE CODE VALUE */
static entry_kind read_event(const char *at, entry *found) {
    bool whole = scan_time(&at, &found->time_us) && scan_hex_code(&at, 1, &found->event.type) &&
                 scan_hex_code(&at, 1, &found->event.code) && scan_int(&at, &found->event.value);
    at = skip_blanks(at);
    return whole && (!*at || *at == '#') ? ENTRY_EVENT : ENTRY_UNKNOWN;
}

/* A: CODE MIN MAX FUZZ FLAT [RESOLUTION] */
static entry_kind read_range(const char *at, entry *found) {
    bool whole = scan_hex_code(&at, 1, &found->event.code) && scan_int(&at, &found->low) &&
                 scan_int(&at, &found->high);
    return whole ? ENTRY_RANGE : ENTRY_UNKNOWN;
}

entry_kind evemu_read(const char *line, entry *found) {
    if (line[1] != ':') {
        return ENTRY_UNKNOWN;
    }
    const char *at = line + 2;
    uint16_t first_field;
    switch (toupper((unsigned char)line[0])) {
    case 'E':
        return read_event(at, found);
    case 'A':
        return read_range(at, found);
    case 'N':
        found->text = rest_of_line(at);
        return ENTRY_NAMED_DEVICE;
    case 'I': /* id, properties, capabilities, LEDs and switches */
    case 'P':
    case 'B':
    case 'L':
    case 'S':
        return scan_hex_code(&at, 1, &first_field) ? ENTRY_NOTHING : ENTRY_UNKNOWN;
    default:
        return ENTRY_UNKNOWN;
    }
}
