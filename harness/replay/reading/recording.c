#include "replay/recording.h"

#include "replay/formats/foreign.h"
#include "replay/formats/raw.h"
#include "replay/reading/text.h"
#include "support/text.h"

/* An event counts as a line. */
static void read_raw(lines *in, const raw_layout *layout, devices *to, recording *found) {
    found->format = "raw";
    size_t size;
    for (const unsigned char *bytes; bytes = lines_peek(in, layout->size, &size), size;) {
        entry next;
        in->number++;
        if (size < layout->size) {
            found->skipped[found->skipped_count++] =
                (recording_skipped){in->number, "an event that is cut short"};
            return;
        }
        if (!raw_read(layout, bytes, &next)) {
            lines_fail(in,
                       "the file starts as a dump of %zu-byte input events, but this one is "
                       "damaged; 'adb shell' can do that, and 'adb exec-out' does not",
                       layout->size);
            return;
        }
        lines_skip(in, layout->size);
        if (!devices_take(to, &next)) {
            return;
        }
    }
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

static void explain_no_touch(lines *in, const char *device, const char *foreign,
                             const recording *found) {
    text_builder message;
    FILE *out = text_begin(&message);
    fprintf(out, "%s: ", in->name);
    if (foreign) {
        fprintf(out, "this is %s", foreign);
    } else if (!in->number) {
        fputs("the file is empty", out);
    } else if (!found->format && found->device_count) {
        fputs("no events, only a description of devices", out);
    } else if (!found->format) {
        fputs("in no known format: no line is an event as evtest, evemu-record, libinput record or "
              "getevent prints it",
              out);
    } else if (device) {
        fprintf(out, "no touch from a device '%s'", device);
    } else {
        fputs("no touch device: there are events, but no finger with a position", out);
    }
    if (!foreign) {
        list_devices(found, out);
    }
    in->error = text_end(&message);
}

bool recording_read(lines *in, const recording_options *options, recording *found) {
    *found = (recording){0};
    devices *all = devices_create(in, options, found);
    size_t size;
    const unsigned char *start = lines_peek(in, RAW_SAMPLE_SIZE, &size);
    const raw_layout *layout = raw_layout_of(start, size);
    const char *foreign = layout ? NULL : foreign_file(start, size);
    if (layout) {
        read_raw(in, layout, all, found);
    } else if (!foreign) {
        foreign = text_read(in, all, found);
    }
    bool whole = devices_finish(all);
    if (whole && !in->error && found->contacts == found->unplaced && !found->palms &&
        !found->hover_frames) {
        explain_no_touch(in, options->device, foreign, found);
    }
    return !in->error;
}
