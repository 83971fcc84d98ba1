/* Captures into memory. A handler's name is its probe's context. */
#ifndef CAPTURE_PAPER_H
#define CAPTURE_PAPER_H

#include "../probe.h"

#include <string.h>
#include <touchstone/capture.h>
#include <touchstone/gestures.h>
#include <touchstone/layers.h>
#include <touchstone/pointers.h>

typedef struct sheet {
    char text[1 << 16];
    size_t size, writes;
    size_t failing; /* the number of the first write to refuse; 0 for none */
} sheet;

static sheet paper;

static inline bool write_down(void *context, const char *text, size_t size) {
    sheet *to = context;
    if (++to->writes >= to->failing && to->failing) {
        return false;
    }
    assert_in_range(size, 1, sizeof to->text - 1 - to->size);
    memcpy(to->text + to->size, text, size);
    to->text[to->size += size] = '\0';
    return true;
}

static inline const char *name_by_context(void *context, const void *delegate) {
    (void)context;
    return ((const probe *)delegate)->context;
}

static inline tch_status start(tch_dispatcher *d, size_t keep) {
    memset(&paper, 0, sizeof paper);
    return tch_capture_start(
        d, &(tch_capture_config){keep ? NULL : write_down, keep, &paper, name_by_context, NULL});
}

static inline void add(tch_dispatcher *d, probe *p, const tch_rect *bounds) {
    tch_targeted_desc desc = probe_targeted(p);
    desc.bounds = bounds;
    assert_ok(tch_add_targeted(d, &desc, &p->handle));
}

static inline void clear_paper(void) {
    paper.text[paper.size = 0] = '\0';
}

/* Compares what has been written, and clears it. */
#define assert_written(expected) \
    do { \
        assert_string_equal(paper.text, expected); \
        clear_paper(); \
    } while (0)

#endif
