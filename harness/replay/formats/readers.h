/* The readers of the text formats, which turn text into entries. */
#ifndef FORMATS_READERS_H
#define FORMATS_READERS_H

#include "replay/formats/entry.h"
#include "support/memory.h"

enum { EVENT_FIELDS = 5, LIBINPUT_TEXT_SIZE = 128, LABEL_SIZE = 48, KNOWN_LABELS = 64 };

typedef struct known_label {
    int type, number;
    size_t length;
    char text[LABEL_SIZE];
} known_label;

typedef struct getevent_state {
    bool lists; /* codes of `listed_type`, in a header */
    uint16_t listed_type;
    known_label labels[KNOWN_LABELS];
} getevent_state;

typedef struct evtest_state {
    bool lists_devices;
    entry declared; /* the type and code that the header has come to */
    entry last;     /* the last event, if a terminal may have wrapped it inside its value */
    bool may_go_on;
} evtest_state;

typedef enum libinput_section {
    SECTION_NONE, /* nothing has shown yet that this is libinput's file */
    SECTION_OTHER,
    SECTION_CODES,
    SECTION_ABSINFO,
    SECTION_EVDEV,
} libinput_section;

typedef struct libinput_state {
    libinput_section section;
    int64_t number_key; /* such as the type or the axis that a list is of */
    int64_t fields[EVENT_FIELDS];
    size_t field_count;
    char node[LIBINPUT_TEXT_SIZE], name[LIBINPUT_TEXT_SIZE];
} libinput_state;

/* Zero is the start; free(entries.items) is the end. */
typedef struct reader {
    ARRAY(entry) entries; /* their text lasts until the next read */
    uint32_t evemu_key_bytes;
    getevent_state getevent;
    evtest_state evtest;
    libinput_state libinput;
} reader;

/* Each reads what `text` starts with, appends any entries, and returns the place after it. NULL:
 * it is not of this format. `text` starts with no blank, ends in a NUL and is not empty. */
const char *evemu_read(reader *to, const char *text);
const char *evtest_read(reader *to, const char *text);
const char *getevent_read(reader *to, const char *text);
const char *libinput_read(reader *to, const char *text);

/* The same, for an event alone. */
const char *evtest_read_event(reader *to, const char *text);
const char *getevent_read_event(reader *to, const char *text);

static inline void reader_add(reader *to, entry found) {
    *ARRAY_PUSH(to->entries) = found;
}

#endif
