#include "scenario/trace.h"

#include "scenario/numbers.h"
#include "scenario/op.h"

#include <string.h>

enum { TOUCH_ROOM = 8 * NUMBER_ROOM };

static char *print_point(char *to, const char *before, tch_point point) {
    to = print_real(mempcpy(to, before, strlen(before)), point.x);
    *to++ = ',';
    return print_real(to, point.y);
}

/* One thread writes a trace, so it goes without stdio's lock. */
void trace_touches(FILE *out, const char *name, handler_kind kind, tch_phase phase,
                   const tch_touch *const *touches, size_t count) {
    fputs_unlocked(name, out);
    putc_unlocked(' ', out);
    fputs_unlocked(hook_words[phase], out);
    for (size_t i = 0; i < count; i++) {
        char text[TOUCH_ROOM];
        text[0] = ' ';
        char *end = print_point(print_unsigned(text + 1, touches[i]->slot), "@", touches[i]->point);
        if (kind == KIND_TARGETED && phase != TCH_BEGAN) {
            end = print_point(end, " from ", touches[i]->previous);
            end = print_point(end, " start ", touches[i]->start);
        }
        fwrite_unlocked(text, 1, (size_t)(end - text), out);
    }
    putc_unlocked('\n', out);
}

void trace_hook(FILE *out, const char *name, uint32_t hook, const float *sample) {
    fprintf(out, "%s %s", name, hook_words[hook]);
    if (sample) {
        fprintf(out, " %g,%g,%g", sample[0], sample[1], sample[2]);
    }
    fputc('\n', out);
}

void trace_why(FILE *out, const char *name, const char *verdict, const char *cause) {
    fprintf(out, "%s why %s%s%s\n", name, verdict, cause ? " " : "", cause ? cause : "");
}
