#include "worker/serve.h"

#include "cli/engine_option.h"
#include "guard/child.h"
#include "support/clock.h"
#include "support/status.h"
#include "targets/checked_run.h"
#include "worker/asan_heap.h"
#include "worker/coverage.h"
#include "worker/milestones.h"
#include "worker/pool.h"
#include "worker/protocol.h"
#include "worker/transcript.h"

#include <errno.h>
#include <sanitizer/lsan_interface.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BYTES_A_UNIT_OF_WORK = 4 };

typedef struct server {
    const tch_engine *engine;
    desk *shared;
    const cost_level *costs;
    uint32_t call_depth;
    transcript heard;
    milestones reached;
    size_t scene_size;
    runner *staged;         /* NULL, or a run that has come to the scene's end */
    int64_t unstaged_bytes; /* of the heap, before that run */
} server;

static void watch(void *context, bool running, uint32_t line) {
    server *self = context;
    self->shared->in_engine = running;
    self->shared->steps++;
    if (running) {
        self->heard.line = line ? line : TRANSCRIPT_END;
    }
}

static void observe(void *context, const journal_entry *entry, const char *name) {
    server *self = context;
    self->call_depth += entry->head.type == ENTRY_CALL;
    if (entry->head.type == ENTRY_RETURN && --self->call_depth == 0) {
        self->shared->steps++;
    }
    milestones_read(&self->reached, entry);
    if (!self->heard.closed) {
        transcript_read(&self->heard, entry, name);
    }
}

static void note_faults(desk *shared, const run_result *result, outcome *made) {
    for (size_t i = 0; i < result->faults.count; i++) {
        const checker_fault *fault = &result->faults.items[i];
        made->broken |= rule_bit(fault->broken);
        made->suspects |= fault->suspects;
        memcpy(shared->messages[fault->broken], fault->message, sizeof *shared->messages);
    }
    if (result->outcome == RUN_UNSUPPORTED) {
        memcpy(shared->messages[RULE_COUNT], result->message, sizeof *shared->messages);
    }
}

static runner_config config_for(server *self, uint64_t work_limit) {
    runner_config config = checked_config(self->engine);
    config.check = self->shared->deeds & DO_CHECK;
    config.work_limit = work_limit;
    config.watch = watch;
    config.observe = observe;
    config.watch_context = self;
    return config;
}

static void start_listening(server *self, transcript heard) {
    self->call_depth = 0;
    self->heard = heard;
    self->reached = (milestones){0};
}

static void stage_scene(server *self) {
    if (!self->scene_size || self->staged) {
        return;
    }
    start_listening(self, (transcript){.closed = true});
    self->unstaged_bytes = heap_bytes();
    lines in;
    lines_open_memory(&in, "scene", self->shared->scene, self->scene_size);
    self->staged = runner_open((const runner_config[]){config_for(self, 0)}, &in);
    lines_close(&in);
    coverage_clear();
}

static run_result run_after_scene(server *self, const task *wanted) {
    runner *staged = self->staged;
    self->staged = NULL;
    run_result before = runner_result(staged);
    lines in;
    lines_open_memory(&in, "input", self->shared->text + wanted->offset, wanted->size);
    runner_continue(staged, &in, wanted->work_limit);
    run_result result = wanted->leaves_standing ? runner_result(staged) : runner_finish(staged);
    result.outcome = in.error ? RUN_BAD_INPUT : result.outcome;
    result.faults.count = in.error ? 0 : result.faults.count;
    lines_close(&in);
    result.work -= before.work;
    result.callbacks -= before.callbacks;
    return result;
}

/* An engine that cannot be destroyed holds a run's memory until it is next reset. */
static int64_t growth_since(server *self, int64_t bytes) {
    if (!self->engine->destroy && heap_bytes() > bytes) {
        run_text(&(runner_config){self->engine, .watch = watch, .watch_context = self}, "", 0);
    }
    return heap_bytes() - bytes;
}

static outcome run(server *self, const task *wanted, FILE *text) {
    desk *shared = self->shared;
    stage_scene(self);
    start_listening(self, (transcript){.text = text, .closed = !(shared->deeds & DO_DIGEST)});
    int64_t bytes = self->staged ? self->unstaged_bytes : heap_bytes();
    uint64_t start = clock_now_ns();
    run_result result =
        self->staged ? run_after_scene(self, wanted)
                     : run_text((const runner_config[]){config_for(self, wanted->work_limit)},
                                shared->text + wanted->offset, wanted->size);
    if (result.outcome == RUN_UNSUPPORTED) {
        self->heard.line = result.line;
        transcript_refuse(&self->heard, result.message);
    }
    uint64_t cost = 1 + wanted->size + BYTES_A_UNIT_OF_WORK * result.work;
    int64_t growth = wanted->leaves_standing ? 0 : growth_since(self, bytes);
    outcome made = {result.outcome,
                    .digest = self->heard.digest,
                    .unordered_digest = self->heard.unordered_digest,
                    .work = result.work,
                    .callbacks = result.callbacks,
                    .ns = clock_now_ns() - start,
                    .growth = growth,
                    .cost = (uint32_t)MIN(cost, UINT32_MAX)};
    note_faults(shared, &result, &made);
    return made;
}

static outcome run_and_explain(server *self, const task *wanted) {
    desk *shared = self->shared;
    FILE *text = fmemopen(shared->transcript, sizeof shared->transcript, "w");
    if (!text) {
        _exit(fail("cannot write a transcript: %s", strerror(errno)));
    }
    outcome made = run(self, wanted, text);
    fflush(text);
    shared->transcript_size = (size_t)ftell(text);
    fclose(text);
    return made;
}

/* LeakSanitizer overlooks all that was allocated outside these runs, and so whatever an engine
 * allocates only once. */
static void report_leaks(server *self, const task *wanted) {
    __lsan_enable();
    for (int i = 0; i < LEAK_RUNS; i++) {
        run(self, wanted, NULL);
    }
    __lsan_disable();
    __lsan_do_recoverable_leak_check();
}

static void run_batch(server *self) {
    desk *shared = self->shared;
    uint32_t deeds = shared->deeds;
    size_t gains = 0;
    if (deeds & DO_FOLLOW) {
        coverage_clear();
    }
    if (deeds & DO_SHUFFLE) {
        heap_shuffle(shared->shuffle_seed);
    }
    for (uint32_t i = shared->first; i < shared->count; i++) {
        const task *wanted = &shared->tasks[i];
        outcome made = deeds & DO_EXPLAIN ? run_and_explain(self, wanted) : run(self, wanted, NULL);
        if (deeds & DO_FIND_LEAKS) {
            report_leaks(self, wanted);
        }
        if (deeds & DO_FOLLOW) {
            gains += coverage_take_gains(self->costs, level_of(made.cost), shared->gains + gains,
                                         GAINS_MAX - gains);
        }
        made.gains_end = (uint32_t)gains;
        shared->outcomes[i] = made;
        shared->finished = i + 1;
    }
}

static bool tell(notice_type type, int value) {
    return send(CHANNEL_FD, &(notice){type, value}, sizeof(notice), MSG_NOSIGNAL) > 0;
}

static _Noreturn void serve(server *self) {
    char order = 0;
    bool is_heard = tell(NOTICE_READY, getpid());
    while (is_heard && TEMP_FAILURE_RETRY(recv(CHANNEL_FD, &order, 1, 0)) == 1) {
        run_batch(self);
        is_heard = tell(NOTICE_DONE, 0);
    }
    _exit(EXIT_WELL);
}

static bool has_one_thread(void) {
    struct stat threads;
    return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
}

/* A copy of this process is far cheaper than loading the engine again after each crash. It would
 * lack the engine's threads, though, so an engine that has any is served from here. */
static _Noreturn void keep_serving(server *self) {
    bool is_heard = has_one_thread();
    while (is_heard) {
        child copy = child_fork();
        if (!copy.pid) {
            break;
        }
        TEMP_FAILURE_RETRY(waitpid(copy.pid, &copy.status, 0));
        is_heard = tell(NOTICE_DIED, copy.status);
    }
    serve(self);
}

static void *map(const char *descriptor, size_t size, int rights) {
    void *memory = mmap(NULL, size, rights, MAP_SHARED, (int)strtol(descriptor, NULL, 10), 0);
    if (memory == MAP_FAILED) {
        _exit(fail("cannot share memory with 'touchstone fuzz': %s", strerror(errno)));
    }
    return memory;
}

void worker_main(int argc, const char **argv) {
    static server self;
    if (argc != 3) {
        _exit(fail("only 'touchstone fuzz' starts a worker"));
    }
    __lsan_disable();
    pool_open();
    self.shared = map(argv[1], sizeof(desk), PROT_READ | PROT_WRITE);
    self.costs = map(argv[2], FEATURE_COUNT * sizeof(cost_level), PROT_READ);
    milestones_register();
    size_t own_edges = coverage_edge_count();
    if (!(self.engine = engine_option_load(argv[0]))) {
        _exit(EXIT_BAD_INPUT);
    }
    self.shared->engine = *self.engine;
    self.shared->has_coverage = engine_built_in(argv[0]) || coverage_edge_count() > own_edges;
    snprintf(self.shared->engine_name, sizeof self.shared->engine_name, "%s", self.engine->name);
    tell(NOTICE_LOADED, 0);
    /* Most engines do their slow start, and start their threads, at the first reset. */
    run_text(&(runner_config){.engine = self.engine}, "", 0);
    self.scene_size = self.shared->scene_size;
    if (self.scene_size && (self.shared->deeds & DO_SHUFFLE)) {
        heap_shuffle(self.shared->shuffle_seed);
    }
    stage_scene(&self);
    keep_serving(&self);
}
