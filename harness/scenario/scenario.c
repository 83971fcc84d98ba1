#include "scenario/scenario.h"

#include "scenario/reader.h"

#include <stdlib.h>

void scenario_append(scenario *s, const call *calls, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(s->calls) = call_copy(&calls[i]);
    }
}

void scenario_free(scenario *s) {
    for (size_t i = 0; i < s->calls.count; i++) {
        call_free(&s->calls.items[i]);
    }
    free(s->calls.items);
    *s = (scenario){0};
}

static bool read_all(scenario *s, lines *in, FILE *warnings) {
    reader *r = reader_create(in);
    for (const call *command; (command = reader_next(r)) != NULL;) {
        scenario_append(s, command, command_length(command));
    }
    if (reader_max_touches(r)) {
        s->max_touches = reader_max_touches(r);
    }
    if (warnings) {
        reader_warn_of_cut(r, warnings);
    }
    reader_destroy(r);
    return !in->error;
}

bool scenario_read(scenario *s, lines *in) {
    return read_all(s, in, NULL);
}

bool scenario_load(scenario *s, lines *in) {
    return read_all(s, in, stderr);
}
