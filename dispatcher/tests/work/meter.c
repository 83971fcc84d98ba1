/* Prints a table for gate.sh, with a row for each step of each story. */
#include "meter.h"

#include <inttypes.h>
#include <stdio.h>

static char story[100];
static uint64_t blocks;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler calls it */
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    blocks++;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void story_begin(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(story, sizeof story, format, values);
    va_end(values);
    assert_int_equal(fixture_open(NULL), 0);
    step_skipped();
}

void story_end(void) {
    fixture_close(NULL);
}

void step_skipped(void) {
    blocks = 0;
    fx.memory.allocations = 0;
    fx.memory.peak_bytes = fx.memory.bytes;
}

void step_done(const char *name) {
    uint64_t work = blocks;
    printf("%s: %s\t%" PRIu64 "\t%zu\t%zu\t%zu\t%" PRIu32 "\n", story, name, work,
           fx.memory.allocations, fx.memory.peak_bytes, fx.memory.bytes,
           tch_get_stats(fx.dispatcher).scanned);
    step_skipped();
}

int main(void) {
    puts("step\tblocks\tallocations\tbytes at the peak\tbytes held\titems scanned");
    tell_input_stories();
    tell_layout_stories();
    tell_crowd_stories();
    return 0;
}
