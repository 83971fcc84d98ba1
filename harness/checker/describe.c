/* Puts a fault into words. Callbacks are quoted as the trace would print them. */
#include "checker/model.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TOUCHES_SHOWN = 4 };

void fault_begin(checker *c, rule broken) {
    c->faulted = true;
    c->fault.broken = broken;
}

void fault_say(checker *c, const char *format, ...) {
    size_t used = strlen(c->fault.message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(c->fault.message + used, sizeof c->fault.message - used, format, arguments);
    va_end(arguments);
}

void fault_say_name(checker *c, uint32_t number) {
    if (c->config.name) {
        fault_say(c, "%.60s", c->config.name(c->config.context, number));
    } else {
        fault_say(c, "#%" PRIu32, number);
    }
}

/* `in_full` adds what a trace leaves out. */
static void say_touch(checker *c, const tch_touch *t, bool history, bool in_full) {
    int digits = in_full ? 9 : 6;
    fault_say(c, " %" PRIu32 "@%.*g,%.*g", t->slot, digits, t->point.x, digits, t->point.y);
    if (history || in_full) {
        fault_say(c, " from %.*g,%.*g start %.*g,%.*g", digits, t->previous.x, digits,
                  t->previous.y, digits, t->start.x, digits, t->start.y);
    }
    if (in_full) {
        fault_say(c, " (id %" PRId64 ", time %" PRIu64 ")", (int64_t)t->id, t->time);
    }
}

static void say_callback(checker *c, const sighting *s, bool in_full) {
    static const char *const phases[] = {"began", "moved", "ended", "cancelled"};
    static const char *const hooks[] = {"enter", "enter-finished", "exit", "accelerated",
                                        "release (layer)"};
    if (s->type == NO_CALLBACK) {
        fault_say(c, "no more callbacks");
        return;
    }
    if (in_full && s->type == TOUCH_CALLBACK) {
        fault_say(c, s->kind == KIND_TARGETED ? "targeted " : "standard ");
    }
    fault_say(c, "'");
    fault_say_name(c, s->delegate);
    fault_say(c, " %s",
              s->type == TOUCH_CALLBACK ? phases[s->phase]
              : s->type == LAYER_HOOK   ? hooks[s->hook]
                                        : "release");
    for (size_t i = 0; i < s->count && i < MAX_TOUCHES_SHOWN; i++) {
        say_touch(c, s->touches[i], s->kind == KIND_TARGETED && s->phase != TCH_BEGAN, in_full);
    }
    if (s->count > MAX_TOUCHES_SHOWN) {
        fault_say(c, " and %zu more", s->count - MAX_TOUCHES_SHOWN);
    }
    if (s->sample) {
        fault_say(c, " %g,%g,%g", s->sample[0], s->sample[1], s->sample[2]);
    }
    fault_say(c, "'");
}

void fault_say_sighting(checker *c, const sighting *seen) {
    say_callback(c, seen, false);
}

static void say_expected(checker *c, bool in_full) {
    const expectation *wanted = &c->expected;
    tch_touch touches[TCH_MAX_TOUCHES];
    const tch_touch *pointers[TCH_MAX_TOUCHES];
    sighting s = {.type = wanted->type, .touches = pointers};
    if (wanted->type == TOUCH_CALLBACK) {
        s.delegate = wanted->handler->delegate;
        s.kind = wanted->handler->kind;
        s.phase = wanted->phase;
        for (uint64_t slots = wanted->slots; slots; slots &= slots - 1, s.count++) {
            touches[s.count] = expected_touch(c, first_slot(slots));
            pointers[s.count] = &touches[s.count];
        }
    } else if (wanted->type == LAYER_HOOK) {
        s.delegate = wanted->delegate;
        s.hook = wanted->hook;
        s.sample = wanted->hook == LAYER_ACCELERATED ? wanted->sample : NULL;
    } else if (wanted->type == RELEASE_HOOK && c->releases_due) {
        while (!release_is_due(&c->delegates.items[s.delegate])) {
            s.delegate++;
        }
    } else if (wanted->type == RELEASE_HOOK) {
        fault_say(c, "the release of a layer that has no unreleased child");
        return;
    }
    say_callback(c, &s, in_full);
}

static bool say_both(checker *c, const sighting *seen, bool in_full) {
    const char *message = c->fault.message;
    c->fault.message[0] = '\0';
    fault_say(c, "expected ");
    size_t first = strlen(message);
    say_expected(c, in_full);
    size_t length = strlen(message) - first;
    fault_say(c, ", but saw ");
    size_t second = strlen(message);
    say_callback(c, seen, in_full);
    return strncmp(message + first, message + second, length) != 0;
}

void fault_say_mismatch(checker *c, const sighting *seen) {
    if (!say_both(c, seen, false)) {
        say_both(c, seen, true);
    }
}

static const char *status_name(unsigned status) {
    static const char *const names[] = {"OK",        "INVALID", "NO_MEMORY", "DUPLICATE",
                                        "NOT_FOUND", "BUSY",    "LIMIT",     "FULL"};
    return status < COUNT_OF(names) ? names[status] : "an unknown status";
}

void fault_say_status(checker *c, const open_call *open, tch_status status) {
    static const struct {
        const char *words;
        bool names_delegate;
    } calls[] = {
        [CALL_ADD] = {"adding ", true},
        [CALL_REMOVE] = {"removing a handler of ", true},
        [CALL_REMOVE_DELEGATE] = {"removing ", true},
        [CALL_REMOVE_ALL] = {"removing all", false},
        [CALL_SET_PRIORITY] = {"setting the priority of ", true},
        [CALL_SET_BOUNDS] = {"setting the bounds of ", true},
        [CALL_SET_VIEWPORT] = {"setting the viewport", false},
        [CALL_INPUT] = {"the input", false},
        [CALL_CANCEL_ALL] = {"cancelling all", false},
        [CALL_CANCEL_HANDLER] = {"cancelling ", true},
        [CALL_SET_ENABLED] = {"switching dispatch", false},
        [CALL_DESTROY] = {"destroying the dispatcher", false},
        [CALL_NODE_CREATE] = {"creating the node", false},
        [CALL_NODE_DESTROY] = {"destroying the node", false},
        [CALL_NODE_SET_PARENT] = {"setting the node's parent", false},
        [CALL_NODE_SET_Z] = {"setting the node's z", false},
        [CALL_NODE_RAISE] = {"raising the node", false},
        [CALL_NODE_SET_CLIP] = {"setting the node's clip", false},
        [CALL_NODE_SET_VISIBLE] = {"hiding or showing the node", false},
        [CALL_MODAL_OPEN] = {"opening the modal", false},
        [CALL_MODAL_CLOSE] = {"closing the modal", false},
        [CALL_STEAL] = {"the steal by ", true},
        [CALL_LAYER_CREATE] = {"creating the layer ", true},
        [CALL_LAYER_DESTROY] = {"destroying the layer ", true},
        [CALL_LAYER_SET_TOUCH] = {"switching touch for ", true},
        [CALL_LAYER_SET_ACCELEROMETER] = {"switching the accelerometer for ", true},
        [CALL_SCENE_REPLACE] = {"replacing the scene with ", true},
        [CALL_SCENE_PUSH] = {"pushing the scene ", true},
        [CALL_SCENE_POP] = {"popping the scene", false},
        [CALL_SCENE_END_TRANSITION] = {"ending the transition", false},
        [CALL_ACCELERATE] = {"the sample", false},
    };
    fault_say(c, "expected %s", calls[open->made.type].words);
    if (calls[open->made.type].names_delegate) {
        fault_say_name(c, open->made.delegate);
    }
    unsigned refusals = open->refusals & ~(1U << TCH_ERROR_NO_MEMORY);
    fault_say(c, " to return %s, but saw %s", status_name(refusals ? first_slot(refusals) : TCH_OK),
              status_name(status));
}
