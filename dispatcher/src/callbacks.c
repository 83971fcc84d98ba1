#include "callbacks.h"

/* Unused sets are kept while the table is this small, so that handlers of a few kinds can come and
 * go without allocating. */
enum { KEPT_SETS = 256, FIRST_BUCKETS = 8 };

static void ignore_touch(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
}

static void ignore_touches(void *delegate, const tch_touch *const *touches, size_t count) {
    (void)delegate;
    (void)touches;
    (void)count;
}

static callback_set **bucket_for(const callback_table *table, const any_fn given[4]) {
    uint64_t mixed = 0;
    for (int phase = 0; phase < 4; phase++) {
        mixed = 31 * mixed + (uintptr_t)given[phase];
    }
    return &table->buckets[hash_word(mixed, 32) & (table->bucket_count - 1)];
}

static void chain(callback_table *table, callback_set *set) {
    callback_set **bucket = bucket_for(table, set->given);
    set->next = *bucket;
    *bucket = set;
}

static bool grow_buckets(callback_table *table, heap *memory) {
    callback_table grown = *table;
    grown.bucket_count = table->buckets ? 2 * table->bucket_count : FIRST_BUCKETS;
    grown.buckets = tch_heap_allocate(memory, grown.bucket_count, sizeof(callback_set *));
    if (!grown.buckets) {
        return false;
    }
    memset(grown.buckets, 0, grown.bucket_count * sizeof(callback_set *));
    for (uint32_t at = 0; table->buckets && at < table->bucket_count; at++) {
        for (callback_set *set = table->buckets[at], *next; set; set = next) {
            next = set->next;
            chain(&grown, set);
        }
    }
    tch_heap_free(memory, table->buckets, table->bucket_count, sizeof(callback_set *));
    *table = grown;
    return true;
}

static callback_set *new_set(callback_table *table, heap *memory, const any_fn given[4],
                             bool standard) {
    if (table->count == table->bucket_count && !grow_buckets(table, memory)) {
        return NULL;
    }
    callback_set *set = tch_heap_allocate(memory, 1, sizeof *set);
    if (!set) {
        return NULL;
    }
    *set = (callback_set){.standard = standard};
    any_fn absent = standard ? (any_fn)ignore_touches : (any_fn)ignore_touch;
    for (int phase = 0; phase < 4; phase++) {
        set->given[phase] = given[phase];
        set->on[phase] = given[phase] ? given[phase] : absent;
    }
    chain(table, set);
    table->count++;
    return set;
}

bool tch_callbacks_select(callback_table *table, heap *memory, const any_fn given[4],
                          bool standard) {
    callback_set *set = table->buckets ? *bucket_for(table, given) : NULL;
    while (set && !callbacks_match(set, given, standard)) {
        set = set->next;
    }
    set = set ? set : new_set(table, memory, given, standard);
    if (!set) {
        return false;
    }
    set->users++;
    if (table->latest) {
        callbacks_leave(table, memory, table->latest);
    }
    table->latest = set;
    return true;
}

void tch_callbacks_discard(callback_table *table, heap *memory, callback_set *unused) {
    if (table->count <= KEPT_SETS) {
        return;
    }
    callback_set **link = bucket_for(table, unused->given);
    while (*link != unused) {
        link = &(*link)->next;
    }
    *link = unused->next;
    table->count--;
    tch_heap_free(memory, unused, 1, sizeof *unused);
}

void tch_callbacks_free(callback_table *table, heap *memory) {
    for (uint32_t at = 0; at < table->bucket_count; at++) {
        for (callback_set *set = table->buckets[at], *next; set; set = next) {
            next = set->next;
            tch_heap_free(memory, set, 1, sizeof *set);
        }
    }
    tch_heap_free(memory, table->buckets, table->bucket_count, sizeof(callback_set *));
}
