#include "command/child.h"

#include "session.h"
#include "support/clock.h"
#include "support/memory.h"
#include "support/status.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void add_options(const char *variable, const char *options) {
    const char *users = getenv(variable);
    char *joined = memory_format("%s:%s", users ? users : "", options);
    setenv(variable, joined, 1);
    free(joined);
}

static _Noreturn void become(char *const *argv, int channel, int log, bool symbolize) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    dup2(channel, CHANNEL_FD);
    fcntl(CHANNEL_FD, F_SETFD, 0);
    const char *options = symbolize ? "symbolize=1" : "symbolize=0";
    add_options("ASAN_OPTIONS", options);
    add_options("UBSAN_OPTIONS", options);
    execv(argv[0], argv);
    _exit(fail("%s: %s", argv[0], strerror(errno)));
}

child child_start(char *const *argv, int channel, int log, bool symbolize) {
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0) {
        exit(fail("cannot start %s: %s", argv[0], strerror(errno)));
    }
    if (pid == 0) {
        become(argv, channel, log, symbolize);
    }
    return (child){.pid = pid};
}

bool child_alive(child *process) {
    if (process->pid && waitpid(process->pid, &process->status, WNOHANG) != 0) {
        process->pid = 0;
    }
    return process->pid != 0;
}

void child_stop(child *process) {
    if (process->pid) {
        kill(process->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(process->pid, &process->status, 0));
        process->pid = 0;
    }
}

uint64_t child_clock_ns(const child *process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/schedstat", process->pid);
    unsigned long long waited = 0;
    FILE *statistics = fopen(path, "re");
    if (statistics) {
        if (fscanf(statistics, "%*u %llu", &waited) != 1) {
            waited = 0;
        }
        fclose(statistics);
    }
    return clock_now_ns() - waited;
}
