/* Warm-up, and then one repetition a round. An engine's scene stays open between its turns, unless
 * the engine is a singleton. */
#include "histogram/histogram.h"
#include "suite/life.h"
#include "support/status.h"
#include "timed/shim.h"

#include <math.h>
#include <stdlib.h>

#define MS UINT64_C(1000000)

enum {
    WARM_ITERATIONS = 2048, /* an engine may take hundreds of taps to index its handlers */
    LATENCY_SAMPLES = 20000,
};

const pace pace_full = {.repetitions = MAX_REPETITIONS,
                        .repetition_ns = 15 * MS,
                        .warm_iterations = WARM_ITERATIONS,
                        .warm_limit_ns = 1000 * MS,
                        .setup_limit_ns = 10000 * MS,
                        .patience_ns = 8000 * MS};
const pace pace_quick = {.repetitions = 3,
                         .repetition_ns = 5 * MS,
                         .warm_iterations = WARM_ITERATIONS,
                         .warm_limit_ns = 250 * MS,
                         .setup_limit_ns = 300 * MS,
                         .patience_ns = 400 * MS};
const pace pace_counted = {.setup_limit_ns = 600000 * MS};

static void warm_by_tapping(benchmark *b, const pace *p) {
    uint64_t deadline = clock_now_ns() + p->warm_limit_ns;
    uint64_t done = 0;
    for (; done < p->warm_iterations && clock_now_ns() < deadline; done++) {
        run_taps(&b->scene, 1);
        guard_step();
    }
    b->is_cold |= done < p->warm_iterations;
}

/* Runs ever longer until the scene is warm and its speed is known. Returns the iterations that fill
 * a repetition. */
static uint64_t warm_up(benchmark *b, const pace *p) {
    if (method_of(b)->runs_once) {
        method_of(b)->run(&b->scene, benchmark_batch(b));
        return benchmark_batch(b);
    }
    uint64_t batch = benchmark_batch(b);
    uint64_t deadline = clock_now_ns() + p->warm_limit_ns;
    double previous_ns = 0;
    for (uint64_t batches = 1, done = batch;; batches *= 2, done += batches * batch) {
        double batch_ns = (double)method_of(b)->run(&b->scene, batches * batch) / (double)batches;
        guard_step();
        b->first_ns = batches == 1 ? batch_ns : b->first_ns;
        /* The better of two, so that one stall cannot shorten every repetition. */
        double best_ns = batches > 1 && previous_ns < batch_ns ? previous_ns : batch_ns;
        uint64_t wanted = 1 + (uint64_t)((double)p->repetition_ns / (best_ns + 0.1));
        bool is_warm = done >= p->warm_iterations && batches > 1 && batches * 8 >= wanted;
        if (is_warm || clock_now_ns() > deadline || interrupted()) {
            b->is_cold |= done < p->warm_iterations;
            return wanted * batch;
        }
        previous_ns = batch_ns;
    }
}

/* Times events one by one, apart from the repetitions, which reading the clock would slow. */
static void measure_latency(benchmark *b, const pace *p) {
    const method *m = method_of(b);
    uint64_t cycle = m->steps ? m->steps(&b->scene) : 1;
    uint64_t batch = benchmark_batch(b);
    histogram *times = memory_zeroed(1, sizeof *times);
    uint64_t deadline = clock_now_ns() + p->repetition_ns;
    do {
        for (uint64_t i = 0; i < cycle; i++) {
            histogram_add(times, m->step ? m->step(&b->scene) : m->run(&b->scene, batch), 1);
            guard_step();
        }
    } while (times->count < LATENCY_SAMPLES && clock_now_ns() < deadline);
    b->latency = (latency){times->count, histogram_percentile(times, 50),
                           histogram_percentile(times, 99), times->max};
    free(times);
}

/* Other benchmarks have used the caches. Half a repetition refills them, but random taps on a large
 * scene need about two for each handler, or the figure would depend on what else is in the run. */
static void refill_caches(benchmark *b) {
    uint64_t iterations = b->iterations / 2;
    uint64_t coverage = 2 * (uint64_t)b->scene.count;
    if (method_of(b)->holds_scene && coverage > iterations) {
        iterations = coverage < 4 * b->iterations ? coverage : 4 * b->iterations;
    }
    iterations -= iterations % benchmark_batch(b);
    if (iterations > 0) {
        method_of(b)->run(&b->scene, iterations);
    }
}

/* Opens, warms and enters the scene. The first time, it also settles the length of a repetition. */
static bool open_scene(benchmark *b, const pace *p) {
    uint64_t start = clock_now_ns();
    if (!benchmark_open(b)) {
        return false;
    }
    if (method_of(b)->seldom_begins) {
        warm_by_tapping(b, p);
    }
    benchmark_enter(b);
    /* Where every batch repeats a slow set-up, that has been warm-up enough. */
    bool is_slow = !method_of(b)->holds_scene && clock_now_ns() - start > p->warm_limit_ns;
    uint64_t iterations = is_slow ? benchmark_batch(b) : warm_up(b, p);
    if (b->visits == 1) {
        b->iterations = iterations;
    }
    refill_caches(b);
    if (b->visits == 1 && !is_slow && !method_of(b)->runs_once) {
        measure_latency(b, p);
    }
    return true;
}

static bool resume_scene(benchmark *b) {
    benchmark_enter(b);
    refill_caches(b);
    return true;
}

static bool takes_turn(const suite *s, const benchmark *b) {
    /* Results need their unit, even after an interrupt. */
    return scene_is_sound(&b->scene) && (b == s->unit || !interrupted()) &&
           b->spent_ns < s->pace->patience_ns;
}

static uint64_t prepare(void *context, size_t index) {
    suite *s = context;
    benchmark *b = &s->benchmarks.items[index];
    b->visits++;
    s->visits++;
    b->is_ready = false;
    b->site.name = b->name;
    guard_move(&b->site);
    if (b->visits == 1 && suite_outgrows_rival(s, b)) {
        scene_skip(&b->scene, "its first iteration would take too long");
    }
    if (takes_turn(s, b)) {
        progress("%3zu%% %s",
                 100 * s->visits / (s->benchmarks.count * (size_t)s->pace->repetitions), b->name);
        uint64_t start = clock_now_ns();
        b->is_ready = b->is_open ? resume_scene(b) : open_scene(b, s->pace);
        b->spent_ns += b->visits > 1 ? clock_now_ns() - start : 0;
    }
    return b->iterations;
}

static shim_outcome time_repetition(benchmark *b) {
    scene *s = &b->scene;
    uint64_t allocations = s->memory.allocations;
    uint64_t start = clock_now_ns();
    uint64_t ns = method_of(b)->run(s, b->iterations);
    b->spent_ns += clock_now_ns() - start;
    bool is_metered = s->self && s->engine->features & TCH_ENGINE_ALLOCATOR;
    b->allocations += is_metered ? (double)(s->memory.allocations - allocations) : NAN;
    benchmark_note_bytes(b);
    if (!benchmark_leave(b)) {
        return (shim_outcome){.error = s->error ? s->error : ""};
    }
    b->core_trips_ns[b->sample_count] = (double)s->core_trip_ns;
    b->samples_ns[b->sample_count++] = (double)ns / (double)b->iterations;
    return (shim_outcome){.ns = ns};
}

static shim_outcome repeat(void *context, size_t index) {
    const suite *s = context;
    benchmark *b = &s->benchmarks.items[index];
    shim_outcome outcome = {.error = b->scene.error ? b->scene.error : ""};
    guard_step();
    if (b->is_ready) {
        outcome = time_repetition(b);
    }
    const tch_engine *engine = b->scene.engine;
    /* A queue is cheap to make again, and its speed depends on where in memory it falls. */
    bool is_kept = engine && engine->features & TCH_ENGINE_INSTANCES;
    if (!is_kept || b->visits == s->pace->repetitions || !takes_turn(s, b)) {
        benchmark_close(b);
    }
    guard_move(NULL);
    return outcome;
}

static const char *name_of(void *context, size_t index) {
    return ((const suite *)context)->benchmarks.items[index].name;
}

static uint64_t clock_cost_ns(void) {
    enum { READINGS = 1000 };
    uint64_t best = UINT64_MAX;
    for (int round = 0; round < 5; round++) {
        uint64_t start = clock_now_ns();
        for (int i = 1; i < READINGS; i++) {
            clock_now_ns();
        }
        uint64_t ns = (clock_now_ns() - start) / READINGS;
        best = ns < best ? ns : best;
    }
    return best;
}

char *suite_measure(suite *s) {
    s->clock_ns = clock_cost_ns();
    char *json = shim_run(&(shim_suite){.context = s,
                                        .count = s->benchmarks.count,
                                        .repetitions = s->pace->repetitions,
                                        .name = name_of,
                                        .prepare = prepare,
                                        .repeat = repeat});
    progress_clear();
    return json;
}
