#include "scenario/scenario.h"

#include "scenario/reader.h"

#include <stdlib.h>

void scenario_append(scenario *s, const op *ops, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(s->ops) = op_copy(&ops[i]);
    }
}

void scenario_free(scenario *s) {
    for (size_t i = 0; i < s->ops.count; i++) {
        op_free(&s->ops.items[i]);
    }
    free(s->ops.items);
    *s = (scenario){0};
}

bool scenario_read(scenario *s, lines *in) {
    reader *r = reader_create(in);
    for (const op *command; (command = reader_next(r)) != NULL;) {
        scenario_append(s, command, command_length(command));
    }
    if (reader_max_touches(r)) {
        s->max_touches = reader_max_touches(r);
    }
    reader_destroy(r);
    return !in->error;
}
