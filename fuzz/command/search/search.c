#include "command/search/search.h"

#include "command/findings/files.h"
#include "command/search/job.h"
#include "command/workers/stack.h"
#include "command/workers/symbols.h"
#include "mutator/mutate.h"
#include "support/clock.h"
#include "support/text.h"
#include "support/threads.h"
#include "targets/checked_run.h"

#include <inttypes.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_US = 10000,
    TIMELINE_POINTS = 100,
    STORE_SECONDS = 30,
    GRACE_SECONDS = 5, /* for the first batches, however short the run */
    SEED_WORK_LIMIT = 1 << 20,
    MUTANT_BYTES = 4096,      /* or a quarter of that more than its parent has */
    TOUR_BYTES = 1 << 16,     /* the same, after a scene */
    COPIED_SCENE_WORK = 1536, /* a smaller scene is set up sooner than a process is copied */
    LINEAGE = 4,              /* mutants in a row, each of the one before */
};

struct search {
    const search_plan *plan;
    search_result *result;
    job_setting setting;
    tally counts;
    job *first;
    fate start; /* of the engine that is judged */
    tch_engine abilities;
    landmarks scene;
    input_list stored;
    atomic_size_t next_seed, next_stored;
    _Atomic uint64_t drawn; /* towards the plan's executions; it may overshoot them */
    _Atomic uint64_t fruitful_ns;
    atomic_uint jobs_running;
    uint64_t search_start_ns;
};

/* ---- Opening ---- */

static engine_facts facts_of(const worker *loaded) {
    const desk *shared = loaded->at.shared;
    engine_facts facts = {.rules = shared->engine.rules, .instrumented = shared->has_coverage};
    snprintf(facts.name, sizeof facts.name, "%.255s",
             loaded->has_loaded ? shared->engine_name : loaded->of->engine);
    return facts;
}

/* The engine's death as it starts is a finding, but the old build's leaves nothing to judge by. */
static bool has_started(worker *on, fate met, bool is_judged) {
    if (met == FATE_DONE || met == FATE_ABANDONED) {
        return met == FATE_DONE || !fail("no verdict: the run was interrupted");
    }
    bool is_refused = !on->has_loaded && met == FATE_CRASH && WIFEXITED(on->status) &&
                      WEXITSTATUS(on->status) == EXIT_BAD_INPUT;
    if (is_judged && !is_refused) {
        return true;
    }
    char *output = worker_output(on);
    char *readable = stack_readable(output);
    fputs(readable, stderr);
    free(readable);
    free(output);
    if (!is_refused) {
        fail("%s crashed or hung as it started, so there is nothing to compare with",
             on->of->engine);
    }
    return false;
}

search *search_open(const search_plan *plan, findings *found, search_result *result) {
    search *self = memory_zeroed(1, sizeof *self);
    corpus *kept = corpus_create();
    self->plan = plan;
    self->result = result;
    self->setting =
        (job_setting){{{plan->program, found->engine, .costs = corpus_costs(kept, SIDE_NOW)},
                       {plan->program, found->against, .costs = corpus_costs(kept, SIDE_OLD)}},
                      kept,
                      found,
                      &self->counts,
                      plan->checks,
                      plan->executions > 0,
                      plan->timeout_seconds,
                      .start_ns = clock_now_ns()};
    self->first = job_create(&self->setting, plan->seed);
    worker *now = self->first->judge.whole.now;
    worker *old = self->first->judge.whole.old;
    self->start = worker_ready(now);
    if (!has_started(now, self->start, true) ||
        (old && !has_started(old, worker_ready(old), false))) {
        search_close(self);
        return NULL;
    }
    *result = (search_result){.engine = facts_of(now)};
    self->abilities = (old ? old : now)->at.shared->engine;
    if (old) {
        result->against = facts_of(old);
        /* Two sound builds need not allocate alike, so the same failure would not meet both. */
        self->abilities.features &= ~(uint32_t)TCH_ENGINE_ALLOCATOR;
    }
    return self;
}

void search_close(search *self) {
    job_destroy(self->first);
    corpus_destroy(self->setting.kept);
    landmarks_free(&self->scene);
    inputs_free(&self->stored);
    symbols_close();
    free(self);
}

/* ---- Replaying ---- */

/* False, after printing why, if the engine cannot run all of it. */
static bool replay_whole(search *self, const char *path, const char *text) {
    job *only = self->first;
    job_add(only, (attempt){name_copy(text), .is_stored = true, .stands_alone = self->plan->scene});
    job_run(only, 0);
    side judge = only->judge.whole.old ? SIDE_OLD : SIDE_NOW;
    return only->batch->outcomes[judge].ending != RUN_UNSUPPORTED ||
           !fail("%s: %.511s", path, only->stations[judge].shared->messages[RULE_COUNT]);
}

static bool is_looked_for(const search *self, symptom_kind kind) {
    const findings *found = self->setting.found;
    if (kind == SYMPTOM_DIFFERENCE) {
        return found->against && !findings_waive(found, "difference");
    }
    return kind == SYMPTOM_RULE ? self->plan->checks
                                : kind != SYMPTOM_LEAK || !findings_waive(found, "leak");
}

static void replay_known(search *self) {
    findings *found = self->setting.found;
    for (size_t i = 0, count = found->list.count; i < count; i++) {
        finding *listed = found->replayed = found->list.items[i];
        if (!is_looked_for(self, listed->seen.kind)) {
            listed->standing = STANDING_UNJUDGED;
            continue;
        }
        uint64_t times = listed->times;
        bool is_judged = replay_whole(self, listed->file, listed->text) && !interrupted();
        listed->standing = is_judged && listed->times == times ? STANDING_FIXED : STANDING_LISTED;
        self->result->left_unjudged |= !is_judged;
    }
    found->replayed = NULL;
}

static bool ran_to_its_end(const search *self, const attempt *tried, side of) {
    const engine_facts *facts = of == SIDE_NOW ? &self->result->engine : &self->result->against;
    return tried->fates[of] == FATE_DONE &&
           !(tried->outcomes[of].broken && facts->rules == TCH_RULES_EXACT);
}

static bool can_be_copied(worker *staged) {
    return !staged || (worker_ready(staged) == FATE_DONE && worker_is_copy(staged));
}

/* False if nothing can follow it. */
static bool set_scene(search *self, const input *scene) {
    if (!replay_whole(self, scene->path, scene->text)) {
        return false;
    }
    job_setting *setting = &self->setting;
    const attempt *tried = self->first->batch;
    bool is_whole = ran_to_its_end(self, tried, SIDE_NOW);
    if (!is_whole || (setting->found->against && !ran_to_its_end(self, tried, SIDE_OLD))) {
        return !fail("%s: the scene does not run to its end%s, so nothing can follow it",
                     scene->path, is_whole ? " on the old build" : "");
    }
    self->scene = landmarks_of(scene->text);
    setting->scene_ns = tried->ns;
    setting->scene_work = tried->outcomes[SIDE_NOW].work;
    for (side each = 0; each < SIDE_COUNT; each++) {
        setting->staged_builds[each] = setting->builds[each];
        setting->staged_builds[each].scene = scene->text;
    }
    job_take_scene(self->first);
    const trial *staged = &self->first->judge.search;
    bool is_large = setting->scene_work >= COPIED_SCENE_WORK;
    bool copies = is_large && can_be_copied(staged->now) && can_be_copied(staged->old);
    setting->staged_builds[SIDE_NOW].copies_scene = copies;
    setting->staged_builds[SIDE_OLD].copies_scene = copies;
    if (is_large && !copies && !interrupted()) {
        fail("the engine has threads, so it cannot be copied, and each input sets the scene up "
             "again");
    }
    return true;
}

/* ---- The jobs ---- */

/* After a scene the engine has started, so it is too late for `max-touches`. */
static void comment_out_limits(char *text) {
    for (char *line = text; *line; line += text_next_line(line) - line) {
        line += strspn(line, " \t");
        if (strncasecmp(line, "max-touches", strlen("max-touches")) == 0) {
            *line = '#';
        }
    }
}

static void add_input(const search *self, job *to, const char *text, attempt added) {
    added.text = name_copy(text);
    if (self->plan->scene) {
        comment_out_limits(added.text);
    }
    added.work_limit += 2 * self->setting.scene_work;
    job_add(to, added);
}

static bool add_seeds(search *self, job *to) {
    const input_list *seeds = &self->plan->seeds;
    for (size_t i = 0; job_has_room(to) && (i = self->next_seed++) < seeds->count;) {
        add_input(self, to, seeds->items[i].text, (attempt){.work_limit = SEED_WORK_LIMIT});
    }
    return to->count > 0;
}

static bool may_draw(const search *self, const job *to) {
    return job_has_room(to) && (!self->plan->executions || self->drawn < self->plan->executions);
}

static void add_drawn(search *self, job *to, const char *text, attempt added) {
    if (!self->plan->executions || self->drawn++ < self->plan->executions) {
        added.work_limit = FUZZ_WORK_LIMIT;
        add_input(self, to, text, added);
    }
}

static bool add_stored(search *self, job *to) {
    for (size_t i = 0; may_draw(self, to) && (i = self->next_stored++) < self->stored.count;) {
        add_drawn(self, to, self->stored.items[i].text, (attempt){.is_stored = true});
    }
    return to->count > 0;
}

static void add_mutants(search *self, job *to, mutator *editing) {
    rng *random = &to->random;
    corpus *kept = self->setting.kept;
    while (may_draw(self, to)) {
        member parent = 0;
        char *start = corpus_pick(kept, random, &parent);
        size_t room =
            MAX(self->plan->scene ? TOUR_BYTES : MUTANT_BYTES, strlen(start) + MUTANT_BYTES / 4);
        char *text = memory_zeroed(room + 1, 1);
        size_t size = (size_t)(stpcpy(text, start) - text);
        if (rng_one_in(random, 4)) {
            char *other = corpus_pick(kept, random, &(member){0});
            size = mutate_cross(start, size, other, strlen(other), text, room, rng_next(random));
            free(other);
        }
        for (int i = 0; i < LINEAGE && may_draw(self, to); i++) {
            size = mutate_text(editing, text, size, room, rng_next(random));
            text[size] = '\0';
            if (hazards_admit(&to->known, text, random)) {
                add_drawn(self, to, text, (attempt){.parent = parent});
            }
        }
        free(text);
        free(start);
    }
}

/* Time spent on findings is given back, up to as much again. */
static uint64_t deadline_of(const search *self) {
    uint64_t ns = (uint64_t)(self->plan->seconds * NS_PER_SECOND);
    uint64_t owed = self->fruitful_ns / self->plan->jobs;
    bool has_begun = self->counts.callbacks || ns == 0;
    return self->search_start_ns + ns + (has_begun ? MIN(owed, ns) : GRACE_SECONDS * NS_PER_SECOND);
}

static bool must_stop(const search *self) {
    return interrupted() ||
           (self->plan->fails_fast && findings_count(self->setting.found, STANDING_NEW));
}

static void work(search *self, job *mine) {
    mutator *editing = mutator_create(&self->abilities, self->plan->scene ? &self->scene : NULL);
    mine->judge.insists = true;
    while (!must_stop(self) && add_seeds(self, mine)) {
        job_run(mine, 0);
    }
    mine->judge.insists = false;
    while (!must_stop(self) && may_draw(self, mine) && clock_now_ns() < deadline_of(self)) {
        if (!add_stored(self, mine)) {
            add_mutants(self, mine, editing);
        }
        uint64_t before = mine->judge.fruitful_ns;
        /* Long enough for a hang that began in time to be seen as one. */
        job_run(mine,
                deadline_of(self) + (uint64_t)(2 * self->plan->timeout_seconds * NS_PER_SECOND));
        self->fruitful_ns += mine->judge.fruitful_ns - before;
    }
    mutator_destroy(editing);
}

typedef struct job_thread {
    search *of;
    uint32_t number;
    pthread_t thread;
} job_thread;

static void *run_job(void *argument) {
    const job_thread *self = argument;
    search *all = self->of;
    job *mine = self->number
                    ? job_create(&all->setting, (uint64_t)self->number << 32 | all->plan->seed)
                    : all->first;
    if (self->number && all->plan->scene) {
        job_take_scene(mine);
    }
    work(all, mine);
    if (self->number) {
        job_destroy(mine);
    }
    all->jobs_running--;
    return NULL;
}

/* ---- Watching ---- */

static void take_stock(search *self, FILE *log) {
    search_result *result = self->result;
    result->judged = self->counts.judged;
    result->cut_short = self->counts.cut_short;
    result->unsteady = self->counts.unsteady;
    result->unexamined = self->counts.unexamined;
    result->callbacks = self->counts.callbacks;
    result->corpus_inputs = corpus_size(self->setting.kept);
    result->end = (search_point){(double)(clock_now_ns() - self->setting.start_ns) / NS_PER_SECOND,
                                 self->counts.executions, corpus_edges(self->setting.kept)};
    const search_plan *plan = self->plan;
    double done = MAX(result->end.seconds / MAX(plan->seconds, 1),
                      plan->executions ? (double)self->drawn / (double)plan->executions : 0);
    char *state = memory_format("%.1f s (%.0f%%): %" PRIu64 " executions, %" PRIu64
                                " edges, %.0f%% cut short, %zu found",
                                result->end.seconds, 100 * MIN(done, 1), result->end.executions,
                                result->end.edges, 100 * search_share(result, result->cut_short),
                                findings_count(self->setting.found, STANDING_NEW));
    if (done * (double)TIMELINE_POINTS >= (double)result->timeline.count) {
        *ARRAY_PUSH(result->timeline) = result->end;
        fprintf(log, "%s\n", state);
    }
    progress("%s", state);
    free(state);
}

static void run_jobs(search *self, FILE *log) {
    uint32_t count = self->plan->jobs;
    self->jobs_running = count;
    job_thread *threads = memory_zeroed(count, sizeof *threads);
    uint64_t stored_at_ns = self->search_start_ns = clock_now_ns();
    for (uint32_t i = 0; i < count; i++) {
        threads[i] = (job_thread){self, .number = i};
        thread_start(&threads[i].thread, run_job, &threads[i]);
    }
    while (self->jobs_running) {
        usleep(TICK_US);
        take_stock(self, log);
        if (clock_now_ns() - stored_at_ns > STORE_SECONDS * NS_PER_SECOND) {
            corpus_store(self->setting.kept, self->plan->corpus);
            stored_at_ns = clock_now_ns();
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        pthread_join(threads[i].thread, NULL);
    }
    free(threads);
}

static void replay_and_search(search *self, FILE *log) {
    findings *found = self->setting.found;
    const search_plan *plan = self->plan;
    input_list earlier = files_read_earlier(found);
    replay_known(self);
    for (size_t i = 0; i < earlier.count; i++) {
        replay_whole(self, earlier.items[i].path, earlier.items[i].text);
    }
    if (!interrupted()) {
        files_retire(found, &earlier, plan->corpus);
    }
    inputs_free(&earlier);
    if (plan->scene && !set_scene(self, plan->scene)) {
        self->result->left_unjudged = true;
        return;
    }
    if (plan->seconds > 0) {
        inputs_read(plan->corpus, INPUTS_ALL, &self->stored);
    }
    run_jobs(self, log);
}

void search_run(search *self, FILE *log) {
    triage *judge = &self->first->judge;
    judge->insists = true;
    if (self->start == FATE_DONE) {
        replay_and_search(self, log);
    } else {
        symptom death = symptom_of_death(judge->whole.now, self->start);
        triage_death(judge, "", &death);
    }
    take_stock(self, log);
    self->setting.found->unsaved |= !corpus_store(self->setting.kept, self->plan->corpus);
}
