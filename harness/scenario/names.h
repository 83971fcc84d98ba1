/* Numbers distinct names from 0, in the order met. */
#ifndef SCENARIO_NAMES_H
#define SCENARIO_NAMES_H

#include "calls/table.h"
#include "support/memory.h"

typedef struct name_record {
    char *text;
    uint32_t length, hash;
    uint8_t kinds; /* of names_note_kind */
} name_record;

/* Zero is empty. */
typedef struct names {
    ARRAY(name_record) records;
    uint32_t *table; /* a name's number plus 1, or 0 */
    size_t table_size;
} names;

uint32_t names_number(names *all, const char *text);
bool names_find(const names *all, const char *text, uint32_t *number); /* adds nothing */
void names_free(names *all);

/* Records the kind of handler that a call adds, if any. True if that gives a name its second. */
bool names_note_kind(names *all, const call *o);

#endif
