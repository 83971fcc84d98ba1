/* The commands that `on` has armed, until their callbacks come. */
#include "scenario/running.h"

#include <stdlib.h>

enum { MAX_DEPTH = 200 }; /* for engines that nest callbacks, and could overflow the stack */

void hooks_make_room(runner *r) {
    while (r->hooks.count < r->delegate_names.records.count) {
        *ARRAY_PUSH(r->hooks) = NULL;
    }
}

void hooks_arm(runner *r, const call *on) {
    uint32_t delegate = names_number(&r->delegate_names, on->name);
    hooks_make_room(r);
    scenario **hooks = &r->hooks.items[delegate];
    *hooks = *hooks ? *hooks : memory_zeroed(HOOK_COUNT, sizeof **hooks);
    scenario_append(&(*hooks)[on->choice], on, command_length(on));
    if (on->given & WITH_BRIEFLY) {
        *ARRAY_PUSH(r->brief_hooks) = &(*hooks)[on->choice];
    }
}

/* Moves out the commands that `leaves` chooses by their `on`, and keeps the order of both parts. */
static scenario take_hooks(scenario *armed, bool (*leaves)(call *on)) {
    scenario taken = {0};
    size_t kept = 0;
    bool starts = true, leaving = false;
    for (call *o = armed->calls.items; o < armed->calls.items + armed->calls.count; o++) {
        leaving = starts ? leaves(o) : leaving;
        starts = !op_table[o->code].prefix;
        *(leaving ? ARRAY_PUSH(taken.calls) : &armed->calls.items[kept++]) = *o;
    }
    armed->calls.count = kept;
    return taken;
}

static bool is_due(call *on) {
    return !(on->given & WITH_SKIP) || on->number-- == 0;
}

static bool is_brief(call *on) {
    return on->given & WITH_BRIEFLY;
}

static bool fire(runner *r, scenario *hooks, unsigned hook) {
    if (!hooks[hook].calls.count) {
        return false;
    }
    scenario due = take_hooks(&hooks[hook], is_due);
    if (++r->depth > MAX_DEPTH) {
        runner_stop(r, RUN_STOPPED, "the engine nested more than %d callbacks", MAX_DEPTH);
    }
    for (size_t i = 0; i < due.calls.count; i += command_length(&due.calls.items[i])) {
        const call *command = &due.calls.items[i + 1];
        if (hook != HOOK_SHAPE || command->code == OP_ANSWER) {
            perform(r, command);
        }
    }
    r->depth--;
    scenario_free(&due);
    return true;
}

bool hooks_fire(void *context, const journal_entry *callback) {
    runner *r = context;
    entry_head head = callback->head;
    scenario *hooks = head.value < r->hooks.count ? r->hooks.items[head.value] : NULL;
    /* A tap is its recogniser's `ended` too. */
    bool is_tap = head.hook == HOOK_TAP || head.hook == HOOK_DOUBLE_TAP;
    bool fired = hooks && is_tap && fire(r, hooks, TCH_ENDED);
    return (hooks && fire(r, hooks, head.hook)) || fired;
}

void hooks_expire(runner *r) {
    for (size_t i = 0; i < r->brief_hooks.count; i++) {
        scenario *armed = r->brief_hooks.items[i];
        scenario missed = armed->calls.count ? take_hooks(armed, is_brief) : (scenario){0};
        if (missed.calls.count && !r->in_snapshot && !r->result.missed_line) {
            r->result.missed_line = missed.calls.items->line;
        }
        scenario_free(&missed);
    }
    r->brief_hooks.count = 0;
}

void hooks_free(runner *r) {
    for (size_t i = 0; i < r->hooks.count; i++) {
        for (size_t hook = 0; r->hooks.items[i] && hook < HOOK_COUNT; hook++) {
            scenario_free(&r->hooks.items[i][hook]);
        }
        free(r->hooks.items[i]);
    }
    free(r->hooks.items);
    free(r->brief_hooks.items);
}
