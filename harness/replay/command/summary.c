#include "replay/command/summary.h"

#include "cli/json_put.h"
#include "engine/engines.h"
#include "support/printable.h"

#include <inttypes.h>

static double seconds(const recording *found) {
    return (double)found->duration_us / 1e6;
}

static size_t skipped_shown(const recording *found) {
    return found->skipped_count < RECORDING_SKIPPED_KEPT ? found->skipped_count
                                                         : RECORDING_SKIPPED_KEPT;
}

static void print_device(recording_device one, FILE *out) {
    fputs("device       ", out);
    if (one.path[0]) {
        fprintf(out, "%s ", make_printable(one.path));
    }
    if (one.name[0]) {
        fprintf(out, "\"%s\" ", make_printable(one.name));
    }
    fprintf(out, "protocol %s, contacts %" PRIu64, one.protocol, one.contacts);
    if (one.pen_contacts) {
        fprintf(out, ", %" PRIu64 " by pen", one.pen_contacts);
    }
    fputc('\n', out);
}

static void print_if_any(const char *label, uint64_t count, const char *meaning, FILE *out) {
    if (count) {
        fprintf(out, "%-12s %" PRIu64 " (%s)\n", label, count, meaning);
    }
}

static void print_skipped(const recording *found, FILE *out) {
    print_if_any("skipped", found->skipped_count, "lines with text that was not understood", out);
    for (size_t i = 0; i < skipped_shown(found); i++) {
        recording_skipped one = found->skipped[i];
        fprintf(out, "  line %" PRIu64 ": %s\n", one.line, make_printable(one.text));
    }
}

static void print_verdict(const playback *play, FILE *out) {
    const run_result *result = &play->result;
    if (!result->faults.count) {
        fprintf(out, "%s: no violation in %" PRIu64 " callbacks%s\n", play->engine->name,
                result->callbacks, play->interrupted ? " (interrupted)" : "");
    }
    if (play->own_scene && play->found.contacts && !result->faults.count && !result->callbacks) {
        fputs("No handler heard a touch. Does the scene need a 'viewport' line for the device's "
              "units?\n",
              out);
    }
    for (size_t i = 0; i < result->faults.count; i++) {
        const checker_fault *fault = &result->faults.items[i];
        fprintf(out, "%s broke the rule '%s'", play->engine->name, rule_name(fault->broken));
        if (play->fault_lines[i]) {
            fprintf(out, " in the frame that ends at line %" PRIu64, play->fault_lines[i]);
        }
        fprintf(out, ": %s\n", fault->message);
        if (fault_is_waived(fault, play->allowed)) {
            fprintf(out, "That is waived.%s\n",
                    result->whole ? "" : " What followed was not judged.");
        }
    }
}

void summary_print(const playback *play, const char *file, FILE *out) {
    const recording *found = &play->found;
    fprintf(out, "%s: %s, %" PRIu64 " frames in %.2f s%s\n", file, found->format, found->frames,
            seconds(found),
            found->timed || !found->frames ? "" : " (no timestamps: 120 frames a second)");
    for (uint32_t i = 0; i < found->device_count; i++) {
        if (found->devices[i].protocol) {
            print_device(found->devices[i], out);
        }
    }
    fprintf(out, "contacts     %" PRIu64, found->contacts);
    if (found->contacts) {
        fprintf(out, ", at most %" PRIu32 " at once, the first at %d,%d", found->max_simultaneous,
                found->first_x, found->first_y);
    }
    fputc('\n', out);
    print_if_any("palms", found->palms, "no touch, or cancelled", out);
    print_if_any("hovering", found->hover_frames, "frames with a pen or finger in the air", out);
    print_if_any("down at end", found->down_at_end, "cancelled", out);
    print_if_any("joined", found->joined, "already down when first seen", out);
    print_if_any("unplaced", found->unplaced, "x or y never came, and is 0", out);
    print_if_any("gaps", found->gaps, "SYN_DROPPED, which cancels a device's fingers", out);
    print_skipped(found, out);
    fprintf(out, "judged       %" PRIu64 " of %" PRIu64 " events\n", play->judged_events,
            play->events);
    print_verdict(play, out);
}

static void put_device(recording_device one, json_object *row) {
    put_text(row, "path", make_printable(one.path));
    put_text(row, "name", make_printable(one.name));
    put_text(row, "protocol", one.protocol);
    put_count(row, "contacts", one.contacts);
    put_count(row, "pen_contacts", one.pen_contacts);
    put_count(row, "number", one.number);
    put_number(row, "min_x", one.x.low);
    put_number(row, "max_x", one.x.high);
    put_number(row, "min_y", one.y.low);
    put_number(row, "max_y", one.y.high);
}

static void put_lists(const recording *found, json_object *to) {
    json_object *devices = put_child(to, "devices", json_object_new_array());
    for (uint32_t i = 0; i < found->device_count; i++) {
        if (found->devices[i].protocol) {
            put_device(found->devices[i], push_row(devices));
        }
    }
    put_count(to, "skipped_lines", found->skipped_count);
    json_object *skipped = put_child(to, "skipped", json_object_new_array());
    for (size_t i = 0; i < skipped_shown(found); i++) {
        recording_skipped one = found->skipped[i];
        json_object *row = push_row(skipped);
        put_count(row, "line", one.line);
        put_text(row, "text", make_printable(one.text));
    }
}

static void put_verdict(const playback *play, json_object *to) {
    put_text(to, "rules", rules_name(play->engine->rules));
    put_count(to, "events", play->events);
    put_count(to, "judged_events", play->judged_events);
    put_count(to, "callbacks", play->result.callbacks);
    allow_put_json(to, play->allowed);
    json_object *findings = put_child(to, "findings", json_object_new_array());
    json_object *waived = NULL, *further = NULL;
    for (size_t i = 0; i < play->result.faults.count; i++) {
        const checker_fault *fault = &play->result.faults.items[i];
        json_object *row = NULL;
        if (!fault_is_waived(fault, play->allowed)) {
            row = push_row(findings);
        } else if (!waived) {
            row = waived = put_child(to, "waived", json_object_new_object());
        } else {
            further = further ? further : put_child(to, "further_waived", json_object_new_array());
            row = push_row(further);
        }
        put_text(row, "rule", rule_name(fault->broken));
        put_text(row, "message", fault->message);
        put_count(row, "line", play->fault_lines[i]);
    }
    put_count(to, "violations", json_object_array_length(findings));
}

void summary_add_json(const playback *play, const char *file, json_object *to) {
    const recording *found = &play->found;
    put_text(to, "file", file);
    put_text(to, "engine", play->engine->name);
    put_flag(to, "interrupted", play->interrupted);
    put_text(to, "recording_format", found->format);
    put_flag(to, "timed", found->timed);
    put_real(to, "seconds", seconds(found));
    put_count(to, "frames", found->frames);
    put_count(to, "samples", found->samples);
    put_count(to, "contacts", found->contacts);
    put_number(to, "max_simultaneous", found->max_simultaneous);
    put_number(to, "down_at_end", found->down_at_end);
    if (found->contacts) {
        put_number(to, "first_x", found->first_x);
        put_number(to, "first_y", found->first_y);
    }
    put_count(to, "palms", found->palms);
    put_count(to, "hover_frames", found->hover_frames);
    put_count(to, "joined", found->joined);
    put_count(to, "unplaced", found->unplaced);
    put_count(to, "gaps", found->gaps);
    put_lists(found, to);
    put_verdict(play, to);
}
