/* The command's end of a worker (worker/protocol.h). It starts one when it is needed, and again
 * whenever that dies. One thread at a time may use it. */
#ifndef FUZZ_WORKER_H
#define FUZZ_WORKER_H

#include "command/workers/pace.h"
#include "guard/child.h"
#include "worker/protocol.h"

/* One build of an engine, as all of its workers see it. */
typedef struct build {
    const char *program; /* the sanitized twin */
    const char *engine;  /* as --engine gave it */
    int costs;           /* a descriptor from shared_memory */
    const char *scene;   /* NULL, or what runs before each task */
    bool copies_scene;   /* each task has a copy of the process that has set it up */
} build;

/* The desk and the log, which workers that never run at once may share. */
typedef struct station {
    desk *shared;
    int descriptor, log;
} station;

/* Fill in the first three fields and zero the rest. */
typedef struct worker {
    const build *of;
    station at;
    pace *clock;
    int status;        /* of the last death, as from waitpid */
    bool has_loaded;   /* the engine, ever */
    bool whole_stacks; /* as worker_renew was told */
    bool is_renewed;   /* otherwise, with a nominal clock, its code lies at fixed addresses */

    /* The rest is private. */
    int socket;
    child process; /* the one that was started */
    child server;  /* that one, or its copy; 0 if none is ready */
} worker;

typedef enum fate {
    FATE_DONE,
    FATE_CRASH,
    FATE_HANG,
    FATE_ABANDONED, /* at Ctrl-C or the deadline */
} fate;

/* Zeroed memory that a worker can map by the descriptor. */
void *shared_memory(size_t size, int *descriptor);

station station_open(void);
void station_close(station *place);

void worker_dismiss(worker *self);

/* Waits until the engine is loaded, has been reset once, and has its scene. */
fate worker_ready(worker *self);

/* Of one that is ready. An engine with threads cannot be copied. */
bool worker_is_copy(const worker *self);

/* The next run has a new process. `whole_stacks` records where each block was allocated and freed,
 * which is slow. */
void worker_renew(worker *self, bool whole_stacks);

/* Undoes worker_renew where the search needs that, for its speed or so that it repeats. */
void worker_settle(worker *self);

/* The next run has none of the earlier runs' state, though it may share their addresses. */
void worker_forget(worker *self);

typedef struct patience {
    double call_seconds;  /* a call that takes longer is a hang */
    uint64_t deadline_ns; /* 0: none */
} patience;

/* Runs the desk's tasks from `first`. Unless all are done, *finished says which was running.
 * With copies_scene, there must be only one. */
fate worker_run(worker *self, uint32_t first, uint32_t count, patience limits, uint32_t *finished);

/* What the engine and the sanitizers wrote during the last run. The caller frees it. */
char *worker_output(const worker *self);

#endif
