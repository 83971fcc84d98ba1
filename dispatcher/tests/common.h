/* What the library's tests share: cmocka, and an allocator that counts and can refuse. */
#ifndef TESTS_COMMON_H
#define TESTS_COMMON_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <touchstone/touchstone.h>

#define assert_ok(call) assert_int_equal((call), TCH_OK)

/* The small build scans where the others index. */
#if defined(TCH_SMALL) && TCH_SMALL
enum { HAS_INDEX = 0 };
#else
enum { HAS_INDEX = 1 };
#endif

typedef struct ledger {
    size_t allocations, bytes, peak_bytes;
    size_t failing; /* the number of the allocation to refuse; 0 for none */
    bool keeps_failing;
} ledger;

static inline void *ledger_allocate(void *context, size_t size) {
    ledger *book = context;
    book->allocations++;
    if (book->failing && (book->allocations == book->failing ||
                          (book->keeps_failing && book->allocations > book->failing))) {
        return NULL;
    }
    book->bytes += size;
    book->peak_bytes = book->bytes > book->peak_bytes ? book->bytes : book->peak_bytes;
    return malloc(size);
}

static inline void ledger_deallocate(void *context, void *memory, size_t size) {
    ((ledger *)context)->bytes -= size;
    free(memory);
}

static inline tch_allocator ledger_allocator(ledger *book) {
    return (tch_allocator){ledger_allocate, ledger_deallocate, book};
}

static inline tch_status send_one(tch_dispatcher *d, tch_phase phase, uint64_t id, float x,
                                  float y) {
    return tch_input(d, phase, &(tch_contact){id, x, y}, 1, 0);
}

static inline void tap_at(tch_dispatcher *d, float x, float y) {
    assert_ok(send_one(d, TCH_BEGAN, 1, x, y));
    assert_ok(send_one(d, TCH_ENDED, 1, x, y));
}

#endif
