/* How `touchstone fuzz` talks to a worker, a process that runs scenarios on one engine and may die
 * at any moment. The command fills the desk, which is shared memory, and sends a byte; the worker
 * answers with a notice. The engine may write over the desk, so the command trusts none of it. */
#ifndef FUZZ_PROTOCOL_H
#define FUZZ_PROTOCOL_H

#include "scenario/runner.h"

/* The twin's arguments: this word, the engine, and the descriptors of the desk and the costs. */
#define WORKER_COMMAND "worker"

enum {
    BATCH_MAX = 256,
    SCENARIO_MAX = 256 << 20, /* bytes; only the pages that are used take memory */
    SCENE_MAX = SCENARIO_MAX / 4,
    GAINS_MAX = 1 << 18,
    LEAK_RUNS = 4,
    /* A feature is an edge of the code, and one of eight ranges for how often it was taken. */
    EDGES_MAX = 1 << 21,
    RANGES = 8,
    FEATURE_COUNT = EDGES_MAX * RANGES,
};

typedef enum notice_type { NOTICE_LOADED, NOTICE_READY, NOTICE_DONE, NOTICE_DIED } notice_type;

typedef struct notice {
    notice_type type;
    int value; /* READY: the process that serves; DIED: its status, as from waitpid */
} notice;

/* What to do besides running, as bits. */
enum {
    DO_CHECK = 1 << 0,
    DO_FOLLOW = 1 << 1,     /* list each scenario's gains */
    DO_EXPLAIN = 1 << 2,    /* write the transcript and the messages, for a batch of one */
    DO_SHUFFLE = 1 << 3,    /* first put the heap's free blocks in a new order */
    DO_FIND_LEAKS = 1 << 4, /* run it LEAK_RUNS more times, then have LeakSanitizer report */
    DO_DIGEST = 1 << 5,     /* without it, the transcript is empty */
};

typedef struct task {
    size_t offset, size; /* in desk.text */
    uint64_t work_limit;
    /* No closing taps are made and nothing is destroyed, so the process must run nothing more. */
    bool leaves_standing;
} task;

typedef struct outcome {
    run_outcome ending;
    rule_set broken, suspects;
    uint64_t digest, unordered_digest; /* of the transcript's lines */
    uint64_t work, callbacks, ns;      /* not those of the scene */
    int64_t growth;                    /* of the heap, in bytes */
    uint32_t cost;                     /* of keeping it as a start for others; never 0 */
    uint32_t gains_end;                /* its gains follow those of the one before */
} outcome;

typedef struct desk {
    tch_engine engine; /* only for whether a member is NULL */
    char engine_name[256];
    bool has_coverage;

    uint32_t deeds;
    uint32_t first, count;
    uint64_t shuffle_seed;
    task tasks[BATCH_MAX];

    volatile uint32_t finished; /* tasks, those before `first` included */
    volatile uint64_t steps;    /* calls that the engine has come back from */
    volatile bool in_engine;
    outcome outcomes[BATCH_MAX];
    /* Features that no kept scenario has, or none at nearly so low a cost. */
    uint32_t gains[GAINS_MAX];
    char messages[RULE_COUNT + 1][512]; /* by rule; the last says what the engine lacks */

    /* One line for each touch of each callback: "COMMAND\tBRIEF\tDETAIL\n". COMMAND is the number
     * of the scenario's line, in TRANSCRIPT_DIGITS digits; all nines is after the last. */
    size_t transcript_size;
    char transcript[SCENARIO_MAX];
    char text[SCENARIO_MAX];

    /* A worker that finds a scene here as it starts runs each task after it. It sets the scene up
     * before it makes its copies, so a copy's first task does not wait for that. */
    size_t scene_size;
    char scene[SCENE_MAX];
} desk;

enum { TRANSCRIPT_DIGITS = 9, TRANSCRIPT_END = 999999999 };

/* Four levels for each doubling, from 1. A byte a feature keeps those in use within the cache. */
typedef uint8_t cost_level;

static inline cost_level level_of(uint32_t cost) {
    uint64_t quarters = 4 * ((uint64_t)cost + 1);
    int doublings = 61 - __builtin_clzll(quarters);
    return (cost_level)(4 * doublings + (int)(quarters >> doublings) - 3);
}

/* `known` is the lowest level at which the feature has been had, or 0. */
static inline bool level_is_gain(cost_level level, cost_level known) {
    return (cost_level)(known - 1) > level;
}

#endif
