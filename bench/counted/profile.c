/* Reads the format that count.c asks for: names and positions in full, and the cache's events. */
#include "counted/profile.h"

#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EVENTS "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw"
enum { LINE, IR, DR, DW, I1MR, D1MR, D1MW, ILMR, DLMR, DLMW, COLUMNS };

enum { CYCLES_A_FIRST_LEVEL_MISS = 5, CYCLES_A_LAST_LEVEL_MISS = 35 };

typedef struct reader {
    profile *into;
    const char *tool;
    bool in_tool, in_libc, calls_allocator;
    bool is_of_call; /* the next costs are a callee's, which has them under its own name too */
    bool has_events, has_totals;
    char *function;
} reader;

double cost_cycles(cost spent) {
    return spent.instructions + (double)CYCLES_A_FIRST_LEVEL_MISS * spent.first_level_misses +
           (double)CYCLES_A_LAST_LEVEL_MISS * spent.last_level_misses;
}

static const char *after(const char *line, const char *key) {
    return text_starts(line, key) ? line + strlen(key) : NULL;
}

static bool is_allocator(const char *name) {
    static const char *const allocators[] = {"malloc",   "calloc",        "realloc",
                                             "memalign", "aligned_alloc", "posix_memalign"};
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        const char *rest = after(name, allocators[i]);
        if (rest && (*rest == '\0' || *rest == '@')) {
            return true;
        }
    }
    return false;
}

static cost *cost_of_function(profile *self, const char *name) {
    for (size_t i = self->functions.count; i-- > 0;) {
        if (strcmp(self->functions.items[i].name, name) == 0) {
            return &self->functions.items[i].own;
        }
    }
    function_cost *added = ARRAY_PUSH(self->functions);
    *added = (function_cost){.name = memory_format("%s", name)};
    return &added->own;
}

static void add_columns(cost *to, const double *columns) {
    to->instructions += columns[IR];
    to->first_level_misses += columns[D1MR] + columns[D1MW];
    to->last_level_misses += columns[DLMR] + columns[DLMW];
}

static void read_costs(reader *self, char *line) {
    double columns[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        columns[i] = (double)strtoull(line, &line, 10); /* trailing zeros are left out */
    }
    self->into->all_instructions += columns[IR];
    if (!self->in_tool && self->function && columns[IR] > 0) {
        add_columns(&self->into->engine, columns);
        add_columns(cost_of_function(self->into, self->function), columns);
    }
}

static void read_line(reader *self, char *line) {
    if (*line >= '0' && *line <= '9') {
        if (!self->is_of_call) {
            read_costs(self, line);
        }
        self->is_of_call = false;
    } else if (after(line, "ob=")) {
        self->in_tool = strcmp(after(line, "ob="), self->tool) == 0;
        self->in_libc = after(basename(line), "libc.so") != NULL;
    } else if (after(line, "fn=")) {
        free(self->function);
        self->function = memory_format("%s", after(line, "fn="));
    } else if (after(line, "cfn=")) {
        self->calls_allocator = !self->in_libc && is_allocator(after(line, "cfn="));
    } else if (after(line, "calls=")) {
        self->is_of_call = true;
        self->into->allocations +=
            self->calls_allocator ? (double)strtoull(after(line, "calls="), NULL, 10) : 0;
    }
    self->has_events |= after(line, EVENTS) != NULL;
    self->has_totals |= after(line, "totals:") != NULL;
}

static int dearest_first(const void *left, const void *right) {
    const function_cost *a = left, *b = right;
    double excess = b->own.instructions - a->own.instructions;
    return excess != 0 ? (excess > 0) - (excess < 0) : strcmp(a->name, b->name);
}

bool profile_read(profile *self, const char *path, const char *tool) {
    *self = (profile){0};
    FILE *in = fopen(path, "re");
    if (!in) {
        return false;
    }
    reader reading = {.into = self, .tool = tool};
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, in) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        read_line(&reading, line);
    }
    free(line);
    free(reading.function);
    fclose(in);
    if (self->functions.count > 0) {
        qsort(self->functions.items, self->functions.count, sizeof(function_cost), dearest_first);
    }
    return reading.has_events && reading.has_totals;
}

void profile_free(profile *self) {
    for (size_t i = 0; i < self->functions.count; i++) {
        free(self->functions.items[i].name);
    }
    free(self->functions.items);
    *self = (profile){0};
}
