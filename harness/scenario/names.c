#include "scenario/names.h"

#include "support/rng.h"

#include <stdlib.h>
#include <string.h>

/* Gives a record that points to the text. */
static name_record key_of(const char *text) {
    uint64_t hash = 0;
    size_t length = 0;
    for (; text[length]; length++) {
        hash = (hash ^ (unsigned char)text[length]) * UINT64_C(0x100000001b3);
    }
    return (name_record){(char *)text, (uint32_t)length, .hash = (uint32_t)rng_next(&(rng){hash})};
}

/* Names are short, and in a fuzzer a sanitizer intercepts strcmp. */
static bool is_same(const name_record *a, const name_record *b) {
    bool same = a->hash == b->hash && a->length == b->length;
    for (size_t i = 0; same && i < a->length; i++) {
        same = a->text[i] == b->text[i];
    }
    return same;
}

/* The place that holds this name, or the empty one where it belongs. */
static uint32_t *place_of(const names *all, name_record key) {
    for (size_t i = key.hash;; i++) {
        uint32_t *place = &all->table[i & (all->table_size - 1)];
        if (!*place || is_same(&all->records.items[*place - 1], &key)) {
            return place;
        }
    }
}

static void grow(names *all) {
    free(all->table);
    all->table_size = all->table_size ? 4 * all->table_size : 32;
    all->table = memory_zeroed(all->table_size, sizeof *all->table);
    for (uint32_t i = 0; i < all->records.count; i++) {
        *place_of(all, all->records.items[i]) = i + 1;
    }
}

uint32_t names_number(names *all, const char *text) {
    if (2 * all->records.count >= all->table_size) {
        grow(all);
    }
    name_record key = key_of(text);
    uint32_t *place = place_of(all, key);
    if (!*place) {
        key.text = memcpy(memory_zeroed(key.length + 1, 1), text, key.length);
        *ARRAY_PUSH(all->records) = key;
        *place = (uint32_t)all->records.count;
    }
    return *place - 1;
}

bool names_find(const names *all, const char *text, uint32_t *number) {
    uint32_t place = all->table ? *place_of(all, key_of(text)) : 0;
    *number = place - 1;
    return place != 0;
}

void names_free(names *all) {
    for (size_t i = 0; i < all->records.count; i++) {
        free(all->records.items[i].text);
    }
    free(all->records.items);
    free(all->table);
}

bool names_note_kind(names *all, const call *o) {
    if (!call_adds(o) || o->code == OP_GESTURE) {
        return false;
    }
    uint32_t number = names_number(all, o->name);
    uint8_t before = all->records.items[number].kinds;
    uint8_t kind = call_adds_targeted(o) ? 1 : 2;
    all->records.items[number].kinds |= kind;
    return before && !(before & kind);
}
