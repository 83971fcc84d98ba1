#include "command/triage/triage.h"

#include "command/triage/shrink.h"
#include "support/clock.h"
#include "support/status.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    SHRINK_SECONDS = 10,
    KNOWN_SHRINK_SECONDS = 2,
    SCENES_A_SHRINK_SECOND = 3, /* each of those is longer by the time of this many scenes */
    CROWD_SIZE = 256,           /* from which a scene's `repeat` is written out */
    /* An engine that tosses a coin as it starts passes for steady once in 4^10 / 2 tries. */
    DECIDING_PROCESSES = 10,
    FURTHER_PROCESSES = 2, /* once the verdict is a failure anyway */
    FRUITLESS_SHARE = 6,   /* each doubt may waste one part in this many of the time */
    SPELL_NS = 400000000,
    SHARED_GROWTHS_MAX = 8,
};

/* Waiting out the whole timeout for each candidate would take minutes. */
static const double shrink_timeout_seconds = 0.1;

typedef struct shrinking {
    trial on;
    symptom seen;
    bool forgets; /* each candidate meets an engine that has run no other */
    uint64_t deadline_ns;
} shrinking;

static uint64_t now_ns(const trial *on) {
    return pace_now_ns(on->now->clock);
}

static bool has_time(void *context) {
    const shrinking *self = context;
    return now_ns(&self->on) < self->deadline_ns;
}

/* A fault that both builds have may shrink to one that only the new build has, but not back. */
static bool still_shows(void *context, const char *candidate) {
    shrinking *self = context;
    symptom seen = self->seen;
    if (self->forgets) {
        trial_forget(&self->on);
    }
    if (!symptom_shows(&self->on, candidate, &seen, 0) || (seen.shared && !self->seen.shared)) {
        return false;
    }
    self->seen = seen;
    return true;
}

static unsigned processes_needed(const triage *self) {
    if (!self->whole.old) {
        return 1;
    }
    return findings_count(self->found, STANDING_NEW) ? FURTHER_PROCESSES : DECIDING_PROCESSES;
}

/* What does not come again in a new process is the machine's doing, or chance, or an earlier
 * run's. Only with one build is a crash or a broken rule a fault whichever it is. */
static bool counts_unconfirmed(const triage *self, const symptom *seen) {
    return !self->whole.old && (seen->kind == SYMPTOM_RULE || seen->kind == SYMPTOM_CRASH);
}

/* *seen follows the scenario as it shrinks, and loses its evidence. */
static char *shrunk(const triage *self, const trial *on, const char *example, symptom *seen,
                    bool forgets) {
    uint64_t second_ns = NS_PER_SECOND + SCENES_A_SHRINK_SECOND * self->scene_ns;
    uint64_t seconds = seen->shared ? KNOWN_SHRINK_SECONDS : SHRINK_SECONDS;
    shrinking attempt = {*on, *seen, forgets, now_ns(on) + seconds * second_ns};
    attempt.seen.evidence = NULL;
    attempt.on.timeout_seconds = shrink_timeout_seconds;
    attempt.on.old = seen->shared ? NULL : attempt.on.old;
    char *script = shrink(example, (shrink_tests){still_shows, has_time, &attempt});
    *seen = attempt.seen;
    return script;
}

/* NULL unless it still shows in new processes. */
static char *shrink_and_confirm(triage *self, const char *example, symptom *seen, bool forgets) {
    symptom narrowed = *seen;
    char *script = shrunk(self, &self->whole, example, &narrowed, forgets);
    if (!symptom_shows(&self->whole, script, &narrowed, processes_needed(self))) {
        free(script);
        return NULL;
    }
    free(seen->evidence);
    *seen = narrowed;
    return script;
}

static const char *scene_of(const triage *self) {
    return self->search.now->of->scene;
}

static char *after_scene(const triage *self, const char *script) {
    return memory_format("%s%s", scene_of(self) ? scene_of(self) : "", script);
}

/* The input is shrunk first, while the scene need not be set up for each try. A crowd of the scene
 * is written out, so that all but the handlers that matter can go. */
static char *start_for_shrinking(triage *self, const char *example, const symptom *seen) {
    if (!scene_of(self) || seen->kind == SYMPTOM_LEAK) {
        return after_scene(self, example);
    }
    symptom narrowed = *seen;
    char *rest = shrunk(self, &self->search, example, &narrowed, false);
    char *tidy = shrink_tidy(scene_of(self));
    char *unrolled = shrink_unrolled(tidy, CROWD_SIZE, INT32_MAX);
    char *start = memory_format("%s%s", unrolled, rest);
    if (strcmp(tidy, unrolled) != 0 && !symptom_shows(&self->whole, start, &narrowed, 0)) {
        free(start);
        start = after_scene(self, rest);
    }
    free(unrolled);
    free(tidy);
    free(rest);
    return start;
}

/* Whether it was a finding. */
static bool investigate(triage *self, const char *example, const symptom *seen) {
    double seconds = (double)(clock_now_ns() - self->start_ns) / NS_PER_SECOND;
    symptom confirmed = *seen;
    /* After a fault that outlasts a reset, every scenario differs. Few of them are its cause. */
    if (seen->kind == SYMPTOM_DIFFERENCE && !symptom_shows(&self->search, example, &confirmed, 1)) {
        return false;
    }
    char *start = start_for_shrinking(self, example, &confirmed);
    char *script = shrink_and_confirm(self, start, &confirmed, false);
    bool reproduced = script;
    free(start);
    if (!script) {
        char *untidy = after_scene(self, example);
        char *whole = shrink_tidy(untidy);
        free(untidy);
        symptom_rename_crash(&self->whole, whole, &confirmed);
        free(confirmed.evidence);
        confirmed.evidence = NULL;
        reproduced = symptom_shows(&self->whole, whole, &confirmed, processes_needed(self));
        /* The shrinking may have leant on what earlier runs left in the engine. */
        script = reproduced ? shrink_and_confirm(self, whole, &confirmed, true) : NULL;
        free(script ? whole : NULL);
        script = script ? script : whole;
    }
    bool is_finding = reproduced || counts_unconfirmed(self, seen);
    if (is_finding) {
        findings_keep(self->found, &(example_found){&confirmed, script, reproduced, seconds});
    }
    free(confirmed.evidence);
    free(script);
    return is_finding;
}

/* False if it came to nothing. */
static bool pursue(triage *self, const char *script, const symptom *seen) {
    finding *claimed = findings_claim(self->found, seen);
    if (!claimed) {
        return true;
    }
    uint64_t start = now_ns(&self->whole);
    bool is_finding = investigate(self, script, seen);
    findings_release(self->found, claimed, is_finding);
    self->fruitful_ns += is_finding ? now_ns(&self->whole) - start : 0;
    return is_finding;
}

/* A run that may yet pass must look into all that could fail it. Otherwise doubts are looked into
 * in spells, since those after the first meet clean workers and cost less. */
static bool has_time_for(triage *self, doubt kind) {
    uint64_t budget_ns = (now_ns(&self->whole) - self->paced_start_ns) / FRUITLESS_SHARE;
    self->rests[kind] = self->fruitless_ns[kind] > budget_ns + (self->rests[kind] ? 0 : SPELL_NS);
    return self->insists || !self->rests[kind] ||
           (kind != DOUBT_GROWTH && !findings_count(self->found, STANDING_NEW));
}

typedef struct stopwatch {
    uint64_t start_ns, fruitful_ns;
} stopwatch;

static stopwatch begin_doubt(const triage *self) {
    return (stopwatch){now_ns(&self->whole), self->fruitful_ns};
}

static void end_doubt(triage *self, doubt kind, stopwatch began) {
    bool was_slow = self->search.now->whole_stacks;
    trial_settle(&self->whole);
    trial_settle(&self->search);
    if (was_slow) {
        worker_ready(self->search.now); /* so that the doubt is charged for the start */
    }
    uint64_t ns = now_ns(&self->whole) - began.start_ns - (self->fruitful_ns - began.fruitful_ns);
    self->fruitless_ns[kind] += ns;
    self->all_fruitless_ns += ns;
}

static judgement follow(triage *self, doubt kind, const char *script, const symptom *seen) {
    if (self->whole.old && !seen->shared && !has_time_for(self, kind)) {
        return UNEXAMINED;
    }
    stopwatch began = begin_doubt(self);
    pursue(self, script, seen);
    end_doubt(self, kind, began);
    return JUDGED;
}

void triage_death(triage *self, const char *script, const symptom *death) {
    follow(self, DOUBT_DEATH, script, death);
}

static judgement follow_difference(triage *self, doubt kind, const char *script) {
    if (!has_time_for(self, kind)) {
        return UNEXAMINED;
    }
    stopwatch began = begin_doubt(self);
    symptom seen = {.kind = SYMPTOM_DIFFERENCE};
    bool is_real = symptom_shows(&self->search, script, &seen, 0) && pursue(self, script, &seen);
    end_doubt(self, kind, began);
    return is_real ? JUDGED : UNSTEADY;
}

/* ---- Growth of the heap ----
 * LeakSanitizer is slow, so it is asked once for each amount by which runs make the heap grow. */

/* Where the old build grows as much, the amount is negative. */
static int64_t growth_key(int64_t now, int64_t old) {
    return now > MAX(old, 0) ? now - MAX(old, 0) : -now;
}

static bool *examined(triage *self, int64_t key) {
    return &self->growth_examined[(uint64_t)key % GROWTHS_REMEMBERED];
}

static bool is_unexamined(triage *self, int64_t now, int64_t old) {
    int64_t key = growth_key(now, old);
    return now > 0 && (self->insists || (!*examined(self, key) &&
                                         (key > 0 || self->shared_growths < SHARED_GROWTHS_MAX)));
}

/* Caches and one-time allocations stop growing; a leak does not. */
static int64_t steady_growth(trial *on, worker *build_of, const char *script) {
    int64_t least = INT64_MAX;
    for (int run = 0; run < 2 && least > 0; run++) {
        outcome made;
        trial_run(on, build_of, script, 0, &made);
        least = MIN(least, made.growth);
    }
    return least;
}

static judgement follow_growth(triage *self, const char *script) {
    if (!has_time_for(self, DOUBT_GROWTH)) {
        return UNEXAMINED;
    }
    stopwatch began = begin_doubt(self);
    trial *on = &self->whole;
    char *whole = after_scene(self, script);
    int64_t now = steady_growth(on, on->now, whole);
    int64_t old = now > 0 && on->old ? steady_growth(on, on->old, whole) : 0;
    if (is_unexamined(self, now, old)) {
        *examined(self, growth_key(now, old)) = true;
        self->shared_growths += growth_key(now, old) < 0;
        symptom_list leaks = symptom_find_leaks(on, whole);
        for (size_t i = 0; i < leaks.count; i++) {
            pursue(self, script, &leaks.items[i]);
        }
        free(leaks.items);
    }
    free(whole);
    end_doubt(self, DOUBT_GROWTH, began);
    return JUDGED;
}

static judgement worse(judgement one, judgement other) {
    return one > other ? one : other;
}

judgement triage_outcome(triage *self, const char *script, const outcome *now, const outcome *old) {
    judgement result = JUDGED;
    for (rule broken = 0; now->broken && broken < RULE_COUNT; broken++) {
        if (now->broken & rule_bit(broken)) {
            symptom seen = symptom_of_rule(broken, now->suspects);
            seen.shared = old && (old->broken & rule_bit(broken));
            result = worse(result, follow(self, DOUBT_RULE, script, &seen));
        }
    }
    if (is_unexamined(self, now->growth, old ? old->growth : 0) &&
        !((now->broken | self->found->allowed_rules) & rule_bit(RULE_LEAK))) {
        result = worse(result, follow_growth(self, script));
    }
    if (old && now->digest != old->digest && !findings_waive(self->found, "difference")) {
        doubt kind = now->unordered_digest == old->unordered_digest ? DOUBT_ORDER : DOUBT_CALLBACKS;
        result = worse(result, follow_difference(self, kind, script));
    }
    return result;
}
