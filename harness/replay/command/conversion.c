#include "replay/command/conversion.h"

#include "calls/fitting.h"
#include "cli/outputs.h"
#include "cli/result.h"
#include "support/directory.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define SIGNATURE "# Converted by touchstone replay.\n"

/* The fuzzer is slow on a long seed, and learns little from a long run of moves. */
enum { SEED_BYTES = 4096, SEED_MOVES_IN_A_ROW = 2 };

static bool fail_draft(const conversion *out) {
    fail("cannot write a temporary file for %s: %s", out->path, strerror(errno));
    return false;
}

bool conversion_open(conversion *out) {
    if (!out->path) {
        return true;
    }
    if ((out->is_seed && !directory_make_for(out->path)) ||
        !output_claim_text(out->path, SIGNATURE, "a converted recording")) {
        return false;
    }
    out->draft = tmpfile();
    return (out->draft && fputs(SIGNATURE, out->draft) >= 0) || fail_draft(out);
}

/* How many calls come before the first input that starts beyond a seed's length. */
static size_t calls_in_seed(const scenario *scene) {
    const call *calls = scene->calls.items;
    text_builder text;
    FILE *measure = text_begin(&text);
    fputs(SIGNATURE, measure);
    size_t count = 0;
    while (count < scene->calls.count &&
           !(call_is_input(&calls[count]) && ftell(measure) > SEED_BYTES)) {
        command_write(&calls[count], measure);
        count += command_length(&calls[count]);
    }
    free(text_end(&text));
    return count;
}

void conversion_add_scene(conversion *out, const scenario *scene) {
    if (out->draft) {
        scenario kept = *scene;
        kept.calls.count = out->is_seed ? calls_in_seed(scene) : scene->calls.count;
        scenario_write(&kept, out->draft);
    }
}

static void add_to_seed(conversion *out, const call *input) {
    out->moves_in_a_row = input->code == OP_MOVED ? out->moves_in_a_row + 1 : 0;
    if (out->full || out->moves_in_a_row > SEED_MOVES_IN_A_ROW) {
        return;
    }
    off_t before = ftello(out->draft);
    command_write(input, out->draft);
    if (ftello(out->draft) > SEED_BYTES) {
        out->full = true;
        fseeko(out->draft, before, SEEK_SET);
    }
}

void conversion_add_input(conversion *out, const call *input) {
    if (!out->draft) {
        return;
    }
    if (!out->is_seed) {
        if (input->time != out->time) {
            out->time = input->time;
            command_write(&(call){OP_CLOCK, .time = input->time}, out->draft);
        }
        command_write(input, out->draft);
    } else if (input->code <= OP_CANCELLED) {
        call plain = plain_input(input);
        add_to_seed(out, &plain);
    }
}

bool conversion_save(conversion *out) {
    if (!out->draft) {
        return true;
    }
    if (fflush(out->draft) != 0 || ferror(out->draft) ||
        ftruncate(fileno(out->draft), ftello(out->draft)) != 0) {
        return fail_draft(out);
    }
    return result_save_file(out->path, out->draft);
}

void conversion_close(conversion *out) {
    if (out->draft) {
        fclose(out->draft);
    }
}
