/* A process that runs an engine which may crash or hang. */
#ifndef FUZZ_CHILD_H
#define FUZZ_CHILD_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct child {
    pid_t pid;  /* 0 once it has ended */
    int status; /* then, as from waitpid */
} child;

/* The child gets `channel` as CHANNEL_FD and writes its standard error to `log`. It does not hear
 * Ctrl-C, and it dies with this process. Symbolizing makes a crash slow but its report readable. */
child child_start(char *const *argv, int channel, int log, bool symbolize);
bool child_alive(child *process);
void child_stop(child *process);

/* A clock that stands still while the child waits for a core, so that a busy machine is not taken
 * for a hang. */
uint64_t child_clock_ns(const child *process);

#endif
