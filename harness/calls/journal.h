/* The one account of what passed between the executor and an engine, in the order in which it did:
 *
 *     ENTRY_CALL (began)
 *         ENTRY_CALLBACK (a, began)
 *             ENTRY_CALL (remove b)  ENTRY_RETURN
 *         ENTRY_LEAVE
 *         ENTRY_CALLBACK (b, release)  ENTRY_LEAVE
 *     ENTRY_RETURN
 *
 * A journal gives each entry to its reader at once or, while a clock runs, keeps it for later. */
#ifndef CALLS_JOURNAL_H
#define CALLS_JOURNAL_H

#include "calls/call.h"

#include <string.h>

typedef enum entry_type {
    ENTRY_CALL,     /* made */
    ENTRY_RETURN,   /* value: the status */
    ENTRY_CALLBACK, /* value: the delegate; hook; for a phase, kind and touches; or a sample */
    ENTRY_REREAD,   /* the same again, late in a callback that made calls */
    ENTRY_LEAVE,    /* value: whether a targeted began claimed */
    ENTRY_QUESTION, /* to a shape hook, outside queries; value: the delegate; sample: the point */
    /* Only a reader gets the next two. */
    ENTRY_VERDICTS, /* made: a `why`; value: how many verdicts; questions */
    ENTRY_ANSWER,   /* made: another query; value: how many replies; status; questions */
    ENTRY_LEAK,     /* last of all; value: the bytes that the engine did not give back */
} entry_type;

/* A tch_verdict, by numbers. */
typedef struct why_verdict {
    uint32_t delegate;
    handler_kind kind;
    tch_reach reach;
    uint32_t cause; /* the node; with TCH_REACH_BEHIND the swallower's delegate; else 0 */
} why_verdict;

/* A hit of `pick`, the result of a conversion, or a touch of `local`. The rest is zero. */
typedef struct query_reply {
    uint32_t delegate, node, slot;
    bool has_no_place;
    tch_point point, previous, start;
} query_reply;

typedef struct entry_head {
    uint8_t type;
    uint8_t hook;  /* a tch_phase or a HOOK_ */
    uint8_t count; /* of touches */
    bool standard : 1;
    bool of_layer : 1;   /* one of a layer's hooks, its release too */
    bool of_gesture : 1; /* one of a recogniser's, likewise; it has no touches */
    bool outside : 1;    /* of a shape, or of bounds that the executor tests for the engine */
    bool detailed : 1;   /* its touches, or its input, may have a device and details */
    uint32_t value;
} entry_head;

/* What it points to is valid while it is being read. */
typedef struct journal_entry {
    entry_head head;
    const call *made;
    const tch_touch *const *touches;
    const float *sample;        /* x, y and z */
    const tch_gesture *gesture; /* where entry_has_gesture */
    const why_verdict *verdicts;
    const query_reply *replies;
    tch_status status;
    size_t questions; /* that the query put to shape hooks */
} journal_entry;

static inline bool entry_has_gesture(entry_head head) {
    return head.of_gesture && head.type == ENTRY_CALLBACK && head.hook != HOOK_RELEASE &&
           head.hook < HOOK_PRESSED;
}

/* Zero is one that nobody reads. */
typedef struct journal {
    void (*read)(void *context, const journal_entry *entry);
    unsigned char *start, *next, *end; /* or else room, aligned as malloc's is */
    void (*make_room)(void *context);  /* must move `next` back, or `end` on */
    void *context;
} journal;

/* The parts of a tch_touch that the checker judges: the leading one, and the device and details. */
enum {
    KEPT_TOUCH_SIZE = offsetof(tch_touch, skipped),
    KEPT_DETAIL_SIZE = offsetof(tch_touch, skipped_pressures) - offsetof(tch_touch, device),
    KEPT_SAMPLE_SIZE = 4 * sizeof(float)
};

/* Any entry. Those that every event brings have quicker ways in, below. */
void journal_add(journal *log, const journal_entry *entry);

/* Returns the place of the body. */
static inline unsigned char *journal_keep_head(journal *log, entry_head head, size_t body_size) {
    if (__builtin_expect(sizeof head + body_size > (size_t)(log->end - log->next), 0)) {
        log->make_room(log->context);
    }
    unsigned char *at = log->next;
    log->next = at + sizeof head + body_size;
    return (unsigned char *)memcpy(at, &head, sizeof head) + sizeof head;
}

static inline void journal_show(const journal *log, const journal_entry *entry) {
    if (log->read) {
        log->read(log->context, entry);
    }
}

/* An entry that has only a value. */
static inline void journal_add_value(journal *log, entry_type type, uint32_t value) {
    if (log->start) {
        journal_keep_head(log, (entry_head){(uint8_t)type, .value = value}, 0);
    } else {
        journal_show(log, &(journal_entry){.head = {(uint8_t)type, .value = value}});
    }
}

void journal_keep_call(journal *log, const call *made);

static inline void journal_add_call(journal *log, const call *made) {
    if (log->start) {
        journal_keep_call(log, made);
    } else {
        journal_show(log, &(journal_entry){{.type = ENTRY_CALL}, .made = made});
    }
}

/* A callback with head.count touches. */
__attribute__((always_inline)) static inline void
journal_add_touches(journal *log, entry_head head, const tch_touch *const *touches) {
    if (!log->start) {
        journal_show(log, &(journal_entry){head, .touches = touches});
        return;
    }
    size_t size = KEPT_TOUCH_SIZE + (head.detailed ? KEPT_DETAIL_SIZE : 0U);
    unsigned char *body = journal_keep_head(log, head, head.count * size);
    for (size_t i = 0; i < head.count; i++, body += size) {
        memcpy(body, touches[i], KEPT_TOUCH_SIZE);
        if (head.detailed) {
            memcpy(body + KEPT_TOUCH_SIZE, (const char *)touches[i] + offsetof(tch_touch, device),
                   KEPT_DETAIL_SIZE);
        }
    }
}

/* A whole callback that makes no call, and whose touches have no details, with its ENTRY_LEAVE.
 * False if the journal does not keep entries, or has no room for these. */
static inline bool journal_try_callback(journal *log, entry_head head,
                                        const tch_touch *const *touches, bool claims) {
    size_t size = 2 * sizeof head + head.count * (size_t)KEPT_TOUCH_SIZE;
    unsigned char *at = log->next;
    if (size > (uintptr_t)log->end - (uintptr_t)at) {
        return false;
    }
    log->next = at + size;
    memcpy(at, &head, sizeof head);
    at += sizeof head;
    for (size_t i = 0; i < head.count; i++, at += KEPT_TOUCH_SIZE) {
        memcpy(at, touches[i], KEPT_TOUCH_SIZE);
    }
    memcpy(at, &(entry_head){ENTRY_LEAVE, .value = claims}, sizeof head);
    return true;
}

/* Walks what a journal has kept. Set `at` and `end`; the rest is room for the entry. */
typedef struct journal_cursor {
    const unsigned char *at, *end;
    journal_entry entry;
    call input;
    tch_touch touches[TCH_MAX_TOUCHES + 1];
    const tch_touch *pointers[TCH_MAX_TOUCHES + 1];
} journal_cursor;

/* Valid until the next call; NULL at the end. */
const journal_entry *journal_next(journal_cursor *cursor);

#endif
