#include "command/workers/worker.h"

#include "support/clock.h"
#include "support/status.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/personality.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MS = 10, START_SECONDS = 60, REPORT_SECONDS = 30, OUTPUT_MAX = 1 << 18 };

/* What things take on a nominal clock: about what they do with a small engine. */
enum {
    START_NS = 30000000,
    COPY_NS = 1000000,
    REPORT_NS = 5000000,
    SHUFFLE_NS = 500000,
    LEAK_CHECK_NS = 50000000,
    TASK_NS = 15000,
    COST_NS = 70,       /* for each unit of an outcome's cost */
    TRANSCRIPT_NS = 30, /* for each byte */
};

/* The command names the frames itself, once for each address. */
#define SANITIZER_OPTIONS \
    "symbolize=0:halt_on_error=1:abort_on_error=0:log_path=stderr:color=never:print_summary=1:" \
    "stack_trace_format=DEFAULT:report_error_type=1:leak_check_at_exit=0:" \
    "max_allocation_size_mb=4096"

static int or_exit(int result) {
    if (result < 0) {
        exit(fail("cannot prepare a worker: %s", strerror(errno)));
    }
    return result;
}

void *shared_memory(size_t size, int *descriptor) {
    int first = or_exit(memfd_create("touchstone-fuzz", MFD_CLOEXEC));
    *descriptor = or_exit(fcntl(first, F_DUPFD, CHANNEL_FD + 1));
    close(first);
    or_exit(ftruncate(*descriptor, (off_t)size));
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, *descriptor, 0);
    or_exit(memory == MAP_FAILED ? -1 : 0);
    return memory;
}

station station_open(void) {
    station place = {.log = or_exit(memfd_create("worker-log", MFD_CLOEXEC))};
    or_exit(fcntl(place.log, F_SETFL, O_APPEND));
    place.shared = shared_memory(sizeof(desk), &place.descriptor);
    return place;
}

void station_close(station *place) {
    munmap(place->shared, sizeof(desk));
    close(place->descriptor);
    close(place->log);
}

void worker_dismiss(worker *self) {
    if (self->process.pid) {
        kill(-self->process.pid, SIGKILL); /* its copy too, before the desk is used again */
        child_stop(&self->process);
        close(self->socket);
    }
    self->server = (child){0};
}

void worker_renew(worker *self, bool whole_stacks) {
    worker_dismiss(self);
    self->whole_stacks = whole_stacks;
    self->is_renewed = true;
}

void worker_settle(worker *self) {
    if (self->whole_stacks || (self->is_renewed && self->clock->is_nominal)) {
        worker_dismiss(self);
        self->whole_stacks = self->is_renewed = false;
    }
}

char *worker_output(const worker *self) {
    off_t end = lseek(self->at.log, 0, SEEK_END);
    size_t size = (size_t)MIN(MAX(end, 0), OUTPUT_MAX);
    char *output = memory_zeroed(size + 1, 1);
    ssize_t got = pread(self->at.log, output, size, end - (off_t)size);
    for (ssize_t i = 0; i < got; i++) {
        output[i] = (char)(output[i] ? output[i] : ' ');
    }
    return output;
}

static bool is_reporting(const worker *self) {
    char *output = worker_output(self);
    bool begun = strstr(output, "Sanitizer") || strstr(output, ": runtime error: ");
    free(output);
    return begun;
}

static bool receive(const worker *self, notice *heard) {
    return TEMP_FAILURE_RETRY(recv(self->socket, heard, sizeof *heard, 0)) == sizeof *heard;
}

bool worker_is_copy(const worker *self) {
    return self->server.pid != self->process.pid;
}

void worker_forget(worker *self) {
    if (!self->server.pid) {
        return;
    }
    notice heard = {0};
    bool lives_on = worker_is_copy(self);
    if (lives_on) {
        kill(self->server.pid, SIGKILL);
        while ((lives_on = receive(self, &heard)) && heard.type != NOTICE_DIED) {
        }
        self->server = (child){0};
    }
    if (!lives_on) {
        worker_dismiss(self);
    }
}

static fate await(worker *self, child *watched, patience limits, notice *heard) {
    struct pollfd reply = {.fd = self->socket, .events = POLLIN};
    bool is_starting = watched == &self->process;
    uint64_t steps = 0;
    uint64_t since = UINT64_MAX;
    while (poll(&reply, 1, POLL_MS) <= 0) {
        uint64_t now = child_clock_ns(watched);
        bool gets_on = steps != self->at.shared->steps;
        since = gets_on ? now : MIN(since, now);
        steps = self->at.shared->steps;
        double waited = (double)(now - since) / NS_PER_SECOND;
        double limit = self->at.shared->in_engine && !is_starting ? limits.call_seconds
                                                                  : (double)START_SECONDS;
        if (interrupted() || (limits.deadline_ns && clock_now_ns() > limits.deadline_ns)) {
            return FATE_ABANDONED;
        }
        if (waited > limit && (waited > limit + (double)REPORT_SECONDS || !is_reporting(self))) {
            return FATE_HANG;
        }
    }
    if (!receive(self, heard)) {
        /* A sanitizer's report ends the channel before the process. */
        waitid(P_PID, (id_t)self->process.pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
        worker_dismiss(self);
        self->status = self->process.status;
        return FATE_CRASH;
    }
    if (heard->type == NOTICE_DIED) {
        self->server = (child){0};
        self->status = heard->value;
        return FATE_CRASH;
    }
    return FATE_DONE;
}

static void start(worker *self) {
    int ends[2];
    or_exit(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends));
    or_exit(ftruncate(self->at.log, 0));
    desk *shared = self->at.shared;
    shared->scene_size = self->of->scene ? strlen(self->of->scene) : 0;
    memcpy(shared->scene, self->of->scene ? self->of->scene : "", shared->scene_size);
    self->clock->nominal_ns += START_NS + COST_NS * shared->scene_size;
    char desk_descriptor[16];
    char costs[16];
    snprintf(desk_descriptor, sizeof desk_descriptor, "%d", self->at.descriptor);
    snprintf(costs, sizeof costs, "%d", self->of->costs);
    const char *argv[] = {self->of->program, WORKER_COMMAND, self->of->engine,
                          desk_descriptor,   costs,          NULL};
    /* With no frame at all, the sanitizer cannot report a bad free. */
    const char *options =
        self->whole_stacks ? SANITIZER_OPTIONS : SANITIZER_OPTIONS ":malloc_context_size=1";
    /* An engine that hashes addresses would take other branches in each run. A sandbox may refuse.
     */
    unsigned long usual = (unsigned)personality(UINT32_MAX);
    personality(usual | (self->clock->is_nominal && !self->is_renewed ? ADDR_NO_RANDOMIZE : 0U));
    self->process = child_start((char *const *)argv, ends[1], self->at.log, options);
    personality(usual);
    self->socket = ends[0];
    close(ends[1]);
}

fate worker_ready(worker *self) {
    if (!self->process.pid) {
        start(self);
    }
    while (!self->server.pid) {
        notice heard;
        fate met = await(self, &self->process, (patience){0}, &heard);
        if (met != FATE_DONE) {
            worker_dismiss(self);
            return met;
        }
        self->has_loaded = true;
        self->clock->nominal_ns += COPY_NS;
        self->server = (child){.pid = heard.type == NOTICE_READY ? heard.value : 0};
    }
    return FATE_DONE;
}

static void count_nominal_time(worker *self, uint32_t first, uint32_t end, uint64_t death_ns) {
    const desk *shared = self->at.shared;
    self->clock->nominal_ns +=
        death_ns + (shared->deeds & DO_SHUFFLE ? SHUFFLE_NS : 0U) +
        (shared->deeds & DO_FIND_LEAKS ? LEAK_CHECK_NS : 0U) +
        (shared->deeds & DO_EXPLAIN ? TRANSCRIPT_NS * MIN(shared->transcript_size, SCENARIO_MAX)
                                    : 0);
    for (uint32_t i = first; self->clock->is_nominal && i < end; i++) {
        outcome *made = &self->at.shared->outcomes[i];
        self->clock->nominal_ns += made->ns = TASK_NS + (uint64_t)COST_NS * made->cost;
    }
}

fate worker_run(worker *self, uint32_t first, uint32_t count, patience limits, uint32_t *finished) {
    *finished = first;
    fate met = worker_ready(self);
    if (met != FATE_DONE) {
        return met;
    }
    desk *shared = self->at.shared;
    shared->first = shared->finished = first;
    shared->count = count;
    shared->in_engine = false;
    or_exit(ftruncate(self->at.log, 0));
    send(self->socket, "", 1, MSG_NOSIGNAL); /* if it has died, that is heard next */
    met = await(self, &self->server, limits, &(notice){0});
    if (met == FATE_HANG || met == FATE_ABANDONED || self->of->copies_scene) {
        worker_forget(self);
    }
    *finished = met == FATE_DONE ? count : MIN(MAX(shared->finished, first), count - 1);
    count_nominal_time(self, first, *finished,
                       met == FATE_HANG    ? (uint64_t)(limits.call_seconds * NS_PER_SECOND)
                       : met == FATE_CRASH ? REPORT_NS
                                           : 0);
    return met;
}
