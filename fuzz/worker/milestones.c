#include "worker/milestones.h"

#include "worker/coverage.h"

#include <sys/param.h>

enum { OUTSIDE_CALLBACKS = HOOK_COUNT, DEPTH_CLASSES = 7 };

/* A step in a delegate's life is one of these, made inside a callback or outside. */
enum { STEP_CHANGE, STEP_ADD, STEP_REMOVE, STEP_KINDS, STEPS = 2 * STEP_KINDS };
enum { LIVES = STEPS * STEPS * STEPS };

static struct {
    uint8_t calls[OP_DESTROY + 1][HOOK_COUNT + 1][2]; /* by where, and whether on the caller */
    uint8_t callbacks[HOOK_COUNT][2][2][2][2];
    /* Only whether they have been met. */
    uint8_t lives[LIVES];                          /* of a delegate that heard a touch begin */
    uint8_t nested[OP_DESTROY + 1][DEPTH_CLASSES]; /* calls from 2 callbacks deep, 4, 8 and so on */
} counts;

void milestones_register(void) {
    __sanitizer_cov_8bit_counters_init((uint8_t *)&counts, (uint8_t *)(&counts + 1));
}

static void count(uint8_t *counter) {
    *counter += *counter < UINT8_MAX;
}

static uint64_t bit_of(uint32_t delegate) {
    return delegate < MILESTONE_DELEGATES ? UINT64_C(1) << delegate : 0;
}

static void note_step(milestones *run, const call *made) {
    unsigned kind = call_adds(made)           ? STEP_ADD
                    : made->code == OP_REMOVE ? STEP_REMOVE
                                              : STEP_CHANGE;
    uint8_t *life = &run->lives[made->delegate];
    *life = (uint8_t)((*life * STEPS + 2 * kind + (run->depth > 0)) % LIVES);
}

static void read_call(milestones *run, const call *made) {
    const entry_head *caller =
        run->depth ? &run->callbacks[(run->depth - 1) % MILESTONE_DEPTH_MAX] : NULL;
    bool on_caller = caller && made->name && made->delegate == caller->value;
    count(&counts.calls[made->code][caller ? caller->hook : OUTSIDE_CALLBACKS][on_caller]);
    if (run->depth > 1) {
        counts.nested[made->code][MIN(30 - __builtin_clz(run->depth), DEPTH_CLASSES - 1)] = 1;
    }
    if (made->name && made->delegate < MILESTONE_DELEGATES) {
        note_step(run, made);
    }
    if (call_adds(made)) {
        run->added_in_callback |= caller ? bit_of(made->delegate) : 0;
    } else if (made->name) {
        run->changed |= bit_of(made->delegate);
    }
}

void milestones_read(milestones *run, const journal_entry *entry) {
    entry_head head = entry->head;
    if (head.type == ENTRY_CALL) {
        read_call(run, entry->made);
    } else if (head.type == ENTRY_CALLBACK) {
        bool is_late = run->added_in_callback & bit_of(head.value);
        bool is_changed = run->changed & bit_of(head.value);
        count(&counts.callbacks[head.hook][head.standard][is_late][is_changed][run->depth > 0]);
        if (head.hook == TCH_BEGAN && head.value < MILESTONE_DELEGATES) {
            counts.lives[run->lives[head.value]] = 1;
        }
        run->callbacks[run->depth++ % MILESTONE_DEPTH_MAX] = head;
    } else if (head.type == ENTRY_LEAVE) {
        run->depth--;
    }
}
