/* Follows the nesting of calls and callbacks, and tells each monitor when its turn comes. */
#include "checker/contract/state.h"
#include "engine/engines.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

contract *contract_create(const checker_config *config, fault_list *faults) {
    const tch_engine *engine = config->engine;
    contract *c = memory_zeroed(1, sizeof *c);
    c->config = *config;
    c->features = engine->features;
    c->dialect = engine->dialect;
    c->traits = engine->traits;
    c->finger_limit = engine_touch_limit(engine, config->max_touches);
    c->faults = faults;
    c->viewport = (call){OP_VIEWPORT, .reals = {0, 0, 1, 1}};
    c->probe.delegate = UINT32_MAX;
    return c;
}

void contract_destroy(contract *c) {
    fingers_free(c);
    scene_free(c);
    free(c->calls.items);
    free(c->stays.items);
    free(c->callbacks.items);
    free(c);
}

const char *name_for_report(const contract *c, const member *m) {
    return m->delegate == c->probe.delegate ? "a new handler"
                                            : c->config.name(c->config.context, m->delegate);
}

void report(contract *c, rule broken, const member *m, const char *format, ...) {
    checker_fault *fault = c->faults->items;
    while (fault < ARRAY_END(*c->faults) && fault->broken != broken) {
        fault++;
    }
    if (fault < ARRAY_END(*c->faults)) {
        fault->times++;
        return;
    }
    c->faults->count++;
    *fault = (checker_fault){.broken = broken, .times = 1};
    bool in_probe = c->probe.begun && c->calls.count && c->calls.items->made.code != OP_DESTROY;
    const char *quote = m && m->delegate != c->probe.delegate ? "'" : "";
    int used = snprintf(fault->message, sizeof fault->message, "%s%s%.60s%s%s",
                        in_probe ? "in the closing taps, " : "", quote,
                        m ? name_for_report(c, m) : "", quote, m ? " " : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message + used, sizeof fault->message - (size_t)used, format, arguments);
    va_end(arguments);
}

static void begin_call(contract *c, const call *made) {
    c->serials++;
    if (c->calls.count == 0) {
        c->round = c->serials;
        c->calm |= c->finger_count == 0;
    } else {
        c->nested_in = c->round;
    }
    c->upsets += c->calls.count > 0 || made->code > OP_ENDED;
    open_call *open = ARRAY_PUSH(c->calls);
    *open = (open_call){*made, .serial = c->serials};
    scene_called(c, open);
    fingers_called(c, made);
    crossings_called(c, made);
}

static void judge_releases_owed(contract *c) {
    for (size_t i = 0; i < c->parties.count; i++) {
        if (c->parties.items[i]->owed_release) {
            report(c, RULE_LEAK, c->parties.items[i]->members, "was never released");
        }
    }
}

static void end_call(contract *c, tch_status status) {
    const open_call *open = &c->calls.items[c->calls.count - 1];
    scene_returned(c, open, status == TCH_OK);
    fingers_returned(c, &open->made, status == TCH_OK);
    if (open->made.code == OP_TARGETED && status == TCH_OK) {
        crossings_forget(c, party_numbered(c, open->made.delegate)->members);
    }
    if (open->made.code == OP_TARGETED && status != TCH_OK &&
        open->made.delegate == c->probe.delegate) {
        report(c, RULE_FROZEN, party_numbered(c, open->made.delegate)->members,
               "was refused, though no other was left");
    }
    if (c->calls.count == 1 && open->made.code == OP_DESTROY) {
        judge_releases_owed(c);
    }
    if (c->calls.count == 1) {
        fingers_rest(c);
        crossings_rest(c, status == TCH_OK);
    }
    c->calls.count--;
}

static void hear_release(contract *c, party *p) {
    for (handler_kind kind = 0; kind < KIND_COUNT; kind++) {
        p->members[kind].grace = (call_mark){0};
    }
    if (p->members[KIND_TARGETED].registered || p->members[KIND_STANDARD].registered) {
        report(c, RULE_RELEASE, p->members, "was released while it had a handler");
    } else if (!p->owed_release) {
        report(c, RULE_RELEASE, p->members, "was released twice");
    }
    p->owed_release = false;
}

static void begin_callback(contract *c, const journal_entry *entry) {
    entry_head head = entry->head;
    party *p = party_numbered(c, head.value);
    hold *undecided = NULL;
    /* It gets a round of its own, or a call from it would end one and free the hold in hand. */
    if (c->calls.count == 0) {
        c->unprompted = true;
        begin_call(c, &(call){.code = OP_INDEX_NOW});
    }
    if (head.hook == HOOK_RELEASE) {
        hear_release(c, p);
    } else if (hook_is_crossing(head.hook)) {
        judge_crossing(c, p->members, head.hook, entry->touches[0]);
    } else if (head.hook <= TCH_CANCELLED && head.count == 0) {
        judge_presence(c, &p->members[head.standard], head.hook, (tch_point){0, 0});
    }
    for (size_t i = 0; head.hook <= TCH_CANCELLED && i < head.count; i++) {
        undecided = judge_hearing(c, &p->members[head.standard], head.hook, entry->touches[i]);
    }
    *ARRAY_PUSH(c->callbacks) = head.standard ? NULL : undecided;
}

static void end_callback(contract *c, bool claimed) {
    hold *decided = c->callbacks.items[--c->callbacks.count];
    if (decided && !claimed) {
        hold_free(decided);
    } else if (decided && decided->swallows && decided->holder->swallow &&
               decided->held->named_in == c->round) {
        decided->held->swallower = decided;
        decided->held->was_swallowed = true;
    }
    if (c->unprompted && c->callbacks.count == 0) {
        c->unprompted = false;
        end_call(c, TCH_OK);
    }
}

static void hear_question(contract *c, uint32_t delegate) {
    const member *m = &party_numbered(c, delegate)->members[KIND_TARGETED];
    if (!m->registered && !is_open(c, m->grace)) {
        report(c, m->destroyed ? RULE_DESTROYED : RULE_REMOVED, m,
               "was asked for its shape when it was gone");
    }
}

void contract_read(contract *c, const journal_entry *entry) {
    switch ((entry_type)entry->head.type) {
    case ENTRY_CALL:
        begin_call(c, entry->made);
        break;
    case ENTRY_RETURN:
        end_call(c, entry->head.value);
        break;
    case ENTRY_CALLBACK:
        begin_callback(c, entry);
        break;
    case ENTRY_LEAVE:
        end_callback(c, entry->head.value);
        break;
    case ENTRY_LEAK:
        report(c, RULE_LEAK, NULL, "%" PRIu32 " bytes were never given back to the allocator",
               entry->head.value);
        break;
    case ENTRY_QUESTION:
        hear_question(c, entry->head.value);
        break;
    case ENTRY_ANSWER:
        judge_query(c, entry);
        break;
    case ENTRY_REREAD:
    case ENTRY_VERDICTS:
        break;
    }
}
