#include "command/search/job.h"

#include "support/clock.h"

#include <stdlib.h>
#include <sys/param.h>

enum { BATCH_NS = 20000000, BATCH_BYTES = 1 << 20, WORKER_SECONDS = 5 };

/* Tearing a scene down takes about as long as setting it up. So that this costs an input the same
 * whatever the scene's size, it is done once for so much of the scene's work. */
enum { SCENE_WORK_AN_INPUT = 128 };

/* Once a hang has been met, later ones only cost time. */
static const double known_hang_seconds = 0.1;

static side side_count(const job *self) {
    return self->setting->builds[SIDE_OLD].engine ? SIDE_COUNT : SIDE_OLD;
}

static trial hire(job *self, crew *hired, const build *builds) {
    const job_setting *setting = self->setting;
    bool compares = side_count(self) > SIDE_OLD;
    for (side each = 0; each < side_count(self); each++) {
        hired->sides[each] = (worker){&builds[each], self->stations[each], .clock = &self->clock};
    }
    hired->second_old = hired->sides[SIDE_OLD];
    hired->second_old.is_renewed = true;
    self->searching = hired;
    return (trial){
        &hired->sides[SIDE_NOW],  compares ? &hired->sides[SIDE_OLD] : NULL,
        &hired->second_old,       (setting->checks ? DO_CHECK : 0U) | (compares ? DO_DIGEST : 0U),
        setting->timeout_seconds, .random = {rng_next(&self->random)}};
}

job *job_create(const job_setting *setting, uint64_t seed) {
    job *self = memory_zeroed(1, sizeof *self);
    self->setting = setting;
    self->clock.is_nominal = setting->is_repeatable;
    self->random = (rng){seed};
    for (side each = 0; each < side_count(self); each++) {
        self->stations[each] = station_open();
    }
    trial whole = hire(self, &self->whole, setting->builds);
    self->judge = (triage){whole, whole, setting->found, setting->start_ns,
                           .paced_start_ns = pace_now_ns(&self->clock)};
    return self;
}

void job_take_scene(job *self) {
    self->judge.search = hire(self, &self->staged, self->setting->staged_builds);
    self->judge.scene_ns = self->setting->scene_ns;
    for (side each = 0; each < side_count(self); each++) {
        self->stations[each].shared->deeds = self->judge.search.deeds;
    }
}

static void dismiss(crew *hired) {
    worker_dismiss(&hired->sides[SIDE_NOW]);
    worker_dismiss(&hired->sides[SIDE_OLD]);
    worker_dismiss(&hired->second_old);
}

void job_destroy(job *self) {
    dismiss(&self->whole);
    dismiss(&self->staged);
    for (side each = 0; each < side_count(self); each++) {
        station_close(&self->stations[each]);
    }
    free(self);
}

static bool copies_scene(const job *self) {
    return self->searching->sides->of->copies_scene;
}

bool job_has_room(const job *self) {
    double usual_ns = self->known.all_useful_ns / (self->known.all_runs + 1);
    return self->count == 0 ||
           (self->count < BATCH_MAX && self->count < self->known.all_runs &&
            self->count * usual_ns < (double)BATCH_NS && self->bytes < BATCH_BYTES);
}

void job_add(job *self, attempt added) {
    added.fates[SIDE_NOW] = added.fates[SIDE_OLD] = FATE_ABANDONED;
    uint64_t inputs_a_teardown = 1 + self->setting->scene_work / SCENE_WORK_AN_INPUT;
    added.leaves_standing = copies_scene(self) && ++self->added % inputs_a_teardown;
    self->batch[self->count++] = added;
    self->bytes += strlen(added.text);
}

static void fill_desk(const job *self, desk *shared) {
    size_t offset = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        size_t size = strlen(self->batch[i].text);
        shared->tasks[i] =
            (task){offset, size, self->batch[i].work_limit, self->batch[i].leaves_standing};
        memcpy(shared->text + offset, self->batch[i].text, size);
        offset += size;
    }
    shared->deeds = self->judge.search.deeds | DO_FOLLOW;
}

static bool is_death(fate met) {
    return met == FATE_CRASH || met == FATE_HANG;
}

/* Returns the time that they took. */
static uint64_t collect(job *self, side of, uint32_t first, uint32_t end) {
    const desk *shared = self->stations[of].shared;
    uint64_t ns = 0;
    for (uint32_t i = first, gains_start = 0; i < end; i++) {
        attempt *tried = &self->batch[i];
        outcome made = tried->outcomes[of] = shared->outcomes[i];
        uint32_t gains_end = MIN(MAX(made.gains_end, gains_start), GAINS_MAX);
        if (gains_end > gains_start && !tried->stands_alone && made.ending != RUN_BAD_INPUT &&
            !is_death(tried->fates[SIDE_NOW])) {
            candidate offered = {tried->text, tried->is_stored, tried->kept};
            corpus_offer(self->setting->kept, &offered, of, made.cost, shared->gains + gains_start,
                         gains_end - gains_start);
            tried->kept = offered.kept;
        }
        gains_start = gains_end;
        tried->fates[of] = FATE_DONE;
        tried->ns += made.ns;
        ns += made.ns;
    }
    return ns;
}

/* Runs the first `count` attempts, and returns how many of them it came to. */
static uint32_t run_side(job *self, side of, uint32_t count, uint64_t deadline_ns) {
    worker *on = &self->searching->sides[of];
    bool is_hasty = !self->judge.insists && findings_expect_hangs(self->setting->found);
    patience limits = {is_hasty ? known_hang_seconds : self->setting->timeout_seconds, deadline_ns};
    fill_desk(self, on->at.shared);
    for (uint32_t first = 0, next = 0; first < count; first = next) {
        uint64_t start = pace_now_ns(&self->clock);
        fate met = worker_run(on, first, copies_scene(self) ? first + 1 : count, limits, &next);
        uint64_t useful_ns = collect(self, of, first, next);
        if (met == FATE_ABANDONED) {
            return next;
        }
        if (is_death(met)) {
            attempt *lethal = &self->batch[next++];
            lethal->fates[of] = met;
            limits.call_seconds = met == FATE_HANG ? known_hang_seconds : limits.call_seconds;
            if (of == SIDE_NOW) {
                lethal->death = memory_zeroed(1, sizeof(symptom));
                *lethal->death = symptom_of_death(on, met);
            }
            fill_desk(self, on->at.shared);
            worker_ready(on);
        }
        if (is_death(met) || copies_scene(self)) {
            uint64_t spent_ns = pace_now_ns(&self->clock) - start;
            self->batch[next - 1].ns += spent_ns - MIN(spent_ns, useful_ns);
        }
    }
    return count;
}

static void judge_attempt(job *self, attempt *tried) {
    tally *counts = self->setting->counts;
    const outcome *now = &tried->outcomes[SIDE_NOW];
    const outcome *old = side_count(self) > SIDE_OLD ? &tried->outcomes[SIDE_OLD] : NULL;
    bool old_died = old && is_death(tried->fates[SIDE_OLD]);
    counts->executions++;
    if (tried->death) {
        tried->death->shared = old_died;
        triage_death(&self->judge, tried->text, tried->death);
    }
    if (tried->death || old_died) {
        counts->cut_short++;
        return;
    }
    run_outcome ending = (old ? old : now)->ending;
    judgement result = triage_outcome(&self->judge, tried->text, now, old);
    if (result != JUDGED) {
        ++*(result == UNSTEADY ? &counts->unsteady : &counts->unexamined);
    } else if (now->broken && self->stations[SIDE_NOW].shared->engine.rules == TCH_RULES_EXACT) {
        counts->cut_short++;
    } else if (ending != RUN_BAD_INPUT && ending != RUN_UNSUPPORTED) {
        counts->judged++;
        counts->callbacks += now->callbacks;
    }
}

void job_run(job *self, uint64_t deadline_ns) {
    /* What an engine is known to lose, be it memory or slots, must not pile up. */
    if (self->known.all_useful_ns - self->forgot_at_ns > WORKER_SECONDS * NS_PER_SECOND) {
        self->forgot_at_ns = self->known.all_useful_ns;
        trial_forget(&self->judge.search);
    }
    /* What the engine has run must be judged, so the old build has no deadline. */
    uint32_t count = run_side(self, SIDE_NOW, self->count, deadline_ns);
    count = side_count(self) > SIDE_OLD ? run_side(self, SIDE_OLD, count, 0) : count;
    for (attempt *tried = self->batch; tried < self->batch + self->count; tried++) {
        if (tried < self->batch + count) {
            hazards_learn(&self->known, tried->text, tried->ns,
                          tried->death || is_death(tried->fates[SIDE_OLD]));
            self->judge.whole.terms = (task){.work_limit = tried->work_limit};
            self->judge.search.terms = self->judge.whole.terms;
            self->judge.search.terms.leaves_standing = tried->leaves_standing;
            /* A parent whose offspring raise doubts that come to nothing is chosen less often. */
            uint64_t before_ns = self->judge.all_fruitless_ns;
            judge_attempt(self, tried);
            corpus_charge(self->setting->kept, tried->parent,
                          tried->ns + self->judge.all_fruitless_ns - before_ns);
        }
        free(tried->death);
        free(tried->text);
    }
    self->count = 0;
    self->bytes = 0;
}
