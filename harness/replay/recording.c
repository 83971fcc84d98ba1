#include "replay/recording.h"

#include "replay/decoder.h"
#include "replay/scan.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct format {
    const char *name;
    entry_kind (*read)(const char *line, entry *found);
} format;

static const format formats[] = {{"evemu", evemu_read}, {"getevent", getevent_read}};

/* The first event settles the format. */
static entry_kind read_entry(const char *text, recording *found, entry *next) {
    entry_kind kind = ENTRY_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(formats) && kind == ENTRY_UNKNOWN; i++) {
        if (!found->format || found->format == formats[i].name) {
            *next = (entry){0};
            kind = formats[i].read(text, next);
            found->format = kind == ENTRY_EVENT ? formats[i].name : found->format;
        }
    }
    return kind;
}

static void note_skipped(recording *found, uint64_t line, const char *text) {
    if (found->skipped_count < RECORDING_SKIPPED_KEPT) {
        found->skipped[found->skipped_count].line = line;
        span_copy(found->skipped[found->skipped_count].text, rest_of_line(text));
    }
    found->skipped_count++;
}

static bool read_line(decoder *state, const lines *in, const char *line, recording *found) {
    const char *start = skip_blanks(line);
    for (const char *text = start; text && *text && *text != '#';) {
        entry next;
        entry_kind kind = read_entry(text, found, &next);
        if (kind == ENTRY_UNKNOWN) {
            if (text == start) { /* what follows an event is someone's note */
                note_skipped(found, in->number, text);
            }
            break;
        }
        if (!decoder_take(state, kind, &next)) {
            return false;
        }
        text = next.rest;
    }
    return true;
}

static void list_devices(const recording *found, FILE *out) {
    const char *lead = "; its devices are ";
    for (uint32_t i = 0; i < found->device_count; i++) {
        const recording_device *one = &found->devices[i];
        if (one->path[0] || one->name[0]) {
            fprintf(out, "%s%s", lead, one->path);
            if (one->name[0]) {
                fprintf(out, "%s\"%s\"", one->path[0] ? " " : "", one->name);
            }
            lead = ", ";
        }
    }
}

static void explain_no_touch(lines *in, const char *device, const recording *found) {
    size_t size;
    FILE *out = open_memstream(&in->error, &size);
    if (!out) {
        lines_fail(in, "no touch");
        return;
    }
    fprintf(out, "%s: ", in->name);
    if (!in->number) {
        fputs("the file is empty", out);
    } else if (!found->format && found->device_count) {
        fputs("no events, only a description of devices", out);
    } else if (!found->format) {
        fputs("in no known format: no line is an event as evemu-record or getevent prints it", out);
    } else if (device) {
        fprintf(out, "no touch from a device '%s'", device);
    } else {
        fputs("no touch device: there are events, but no finger with a position", out);
    }
    list_devices(found, out);
    fclose(out);
}

bool recording_read(lines *in, const recording_options *options, recording *found) {
    *found = (recording){0};
    decoder *state = decoder_create(in, options, found);
    const char *line;
    while ((line = lines_next(in)) && read_line(state, in, line, found)) {
    }
    decoder_finish(state);
    if (!in->error && !line && found->contacts == found->unplaced) {
        explain_no_touch(in, options->device, found);
    }
    return !in->error;
}
