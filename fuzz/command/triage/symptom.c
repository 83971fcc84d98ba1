#include "command/triage/symptom.h"

#include "command/triage/difference.h"
#include "command/workers/stack.h"
#include "support/text.h"

static const char *const families[SYMPTOM_RULE] = {"crash", "timeout", "leak", "difference"};

const char *symptom_family(const symptom *seen) {
    return seen->kind == SYMPTOM_RULE ? rule_name(seen->broken) : families[seen->kind];
}

bool symptom_is(const symptom *seen, const symptom *other) {
    return strcmp(seen->name, other->name) == 0 || (seen->site && seen->site == other->site);
}

symptom symptom_of_rule(rule broken, rule_set suspects) {
    symptom made = {SYMPTOM_RULE, .broken = broken, .suspects = suspects};
    memcpy(made.name, rule_name(broken), strlen(rule_name(broken)));
    return made;
}

bool symptom_named(const char *name, symptom *named) {
    if (rule_named(name) != RULE_COUNT) {
        *named = symptom_of_rule(rule_named(name), 0);
        return true;
    }
    for (symptom_kind kind = 0; kind < SYMPTOM_RULE; kind++) {
        size_t length = strcspn(name, "-");
        if (length == strlen(families[kind]) && text_starts(name, families[kind])) {
            *named = (symptom){.kind = kind};
            return snprintf(named->name, sizeof named->name, "%s", name) < NAME_ROOM;
        }
    }
    return false;
}

static symptom symptom_signed(symptom_kind kind, const signature *read) {
    symptom made = {.kind = kind, .site = read->site};
    memcpy(made.name, read->name, sizeof made.name);
    memcpy(made.explanation, read->summary, sizeof read->summary);
    return made;
}

symptom symptom_of_death(const worker *dead, fate met) {
    if (met == FATE_HANG) {
        return (symptom){SYMPTOM_TIMEOUT, .name = "timeout"};
    }
    char *output = worker_output(dead);
    signature read = report_crash(output, dead->status);
    free(output);
    return symptom_signed(SYMPTOM_CRASH, &read);
}

/* ---- Leaks ---- */

static signature_list leaks_of(trial *on, worker *build_of, const char *script, bool *lives) {
    if (!build_of->whole_stacks) {
        worker_renew(build_of, true);
    }
    *lives = trial_run(on, build_of, script, DO_FIND_LEAKS, &(outcome){0}) == FATE_DONE;
    char *output = worker_output(build_of);
    if (strstr(output, "LeakSanitizer has encountered a fatal error")) {
        exit(fail("the heap grows, but LeakSanitizer cannot run under a debugger or where ptrace "
                  "is forbidden; to go on without it, add --allow leak"));
    }
    signature_list leaks = report_leaks(output);
    free(output);
    return leaks;
}

/* Of all, if `name` is NULL. */
static uint64_t blocks_in(const signature_list *leaks, const char *name) {
    uint64_t blocks = 0;
    for (size_t i = 0; i < leaks->count; i++) {
        blocks += !name || strcmp(leaks->items[i].name, name) == 0 ? leaks->items[i].blocks : 0;
    }
    return blocks;
}

symptom_list symptom_find_leaks(trial *on, const char *script) {
    bool lives = true;
    signature_list now = leaks_of(on, on->now, script, &lives);
    signature_list old = {0};
    if (now.count) {
        worker_forget(on->now); /* it would report them again */
    }
    if (now.count && on->old) {
        old = leaks_of(on, on->old, script, &lives);
        worker_forget(on->old);
    }
    /* A stale pointer may hide the last run's block. Names alone would not do, since a function
     * that leaks may be renamed. */
    bool leaks_more = lives && blocks_in(&now, NULL) >= blocks_in(&old, NULL) + LEAK_RUNS - 1;
    symptom_list found = {0};
    for (const signature *leak = now.items; leak < ARRAY_END(now); leak++) {
        if (leak->blocks >= LEAK_RUNS - 1) {
            symptom *made = ARRAY_PUSH(found);
            *made = symptom_signed(SYMPTOM_LEAK, leak);
            made->shared =
                on->old && !(leaks_more && leak->blocks > blocks_in(&old, leak->name) + 1);
        }
    }
    free(now.items);
    free(old.items);
    return found;
}

static bool shows_leak(trial *on, const char *script, symptom *seen) {
    outcome made;
    trial_run(on, on->now, script, 0, &made);
    symptom_list leaks = made.growth > 0 ? symptom_find_leaks(on, script) : (symptom_list){0};
    bool shown = false;
    for (size_t i = 0; i < leaks.count && !shown; i++) {
        shown = strcmp(leaks.items[i].name, seen->name) == 0;
        *seen = shown ? leaks.items[i] : *seen;
    }
    free(leaks.items);
    return shown;
}

/* ---- Deaths and rules ---- */

/* With two builds, a fault that goes by addresses must come and go in both. */
static uint32_t shuffling(const trial *on) {
    return on->old ? DO_SHUFFLE : 0;
}

void symptom_rename_crash(trial *on, const char *script, symptom *seen) {
    if (seen->kind != SYMPTOM_CRASH) {
        return;
    }
    worker_renew(on->now, true);
    if (trial_run(on, on->now, script, shuffling(on), &(outcome){0}) == FATE_CRASH) {
        bool shared = seen->shared;
        *seen = symptom_of_death(on->now, FATE_CRASH);
        seen->shared = shared;
    }
}

static bool shows_death(trial *on, const char *script, symptom *seen) {
    fate met = trial_run(on, on->now, script, shuffling(on), &(outcome){0});
    if (met != FATE_CRASH && met != FATE_HANG) {
        return false;
    }
    symptom death = symptom_of_death(on->now, met);
    if (!symptom_is(&death, seen)) {
        return false;
    }
    if (met == FATE_HANG) {
        snprintf(death.explanation, sizeof death.explanation,
                 "the engine did not finish a call of this scenario within %g s",
                 on->timeout_seconds);
    }
    /* An old build that only just finishes is no better. */
    trial hasty = *on;
    hasty.timeout_seconds /= 2;
    death.shared =
        on->old && trial_run(&hasty, on->old, script, DO_SHUFFLE, &(outcome){0}) != FATE_DONE;
    *seen = death;
    return true;
}

/* The possible causes may narrow, and the fault so change its name: a trigger that it does not need
 * is shrunk away, and that rule is cleared. */
static bool shows_rule(trial *on, const char *script, symptom *seen) {
    outcome made;
    trial_run(on, on->now, script, shuffling(on), &made);
    rule_set causes = rule_bit(seen->broken) | seen->suspects;
    if (!(made.broken & causes) || (made.suspects & ~causes)) {
        return false;
    }
    *seen = symptom_of_rule((rule)__builtin_ctzll(made.broken & causes), made.suspects);
    memcpy(seen->explanation, on->now->at.shared->messages[seen->broken],
           sizeof *on->now->at.shared->messages);
    seen->shared = on->old && (trial_run(on, on->old, script, DO_SHUFFLE, &made) != FATE_DONE ||
                               (made.broken & rule_bit(seen->broken)));
    return true;
}

static bool shows_once(trial *on, const char *script, symptom *seen) {
    if (seen->kind == SYMPTOM_RULE) {
        return shows_rule(on, script, seen);
    }
    return seen->kind == SYMPTOM_LEAK ? shows_leak(on, script, seen)
                                      : shows_death(on, script, seen);
}

bool symptom_shows(trial *on, const char *script, symptom *seen, unsigned processes) {
    if (seen->kind == SYMPTOM_DIFFERENCE) {
        return difference_shows(on, script, seen, processes);
    }
    symptom latest = *seen;
    unsigned asked = 0;
    do {
        if (processes) {
            trial_renew(on, true);
        }
        if (!shows_once(on, script, &latest)) {
            return false;
        }
    } while (++asked < processes && !latest.shared && latest.kind != SYMPTOM_TIMEOUT);
    if (processes && (latest.kind == SYMPTOM_CRASH || latest.kind == SYMPTOM_LEAK)) {
        char *output = worker_output(on->now);
        latest.evidence = stack_readable(output);
        free(output);
    }
    *seen = latest;
    return !interrupted();
}
