#include "cores.h"

#include "support/clock.h"
#include "support/status.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

static cpu_set_t allowed;

static void read_allowed(void) {
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        exit(fail("cannot list this process's cores: %s", strerror(errno)));
    }
}

int core_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_allowed);
    return CPU_COUNT(&allowed);
}

void pin_to_core(int nth) {
    if (nth == ANY_CORE) {
        return;
    }
    nth %= core_count();
    size_t core = 0;
    while (!CPU_ISSET(core, &allowed) || nth-- > 0) {
        core++;
    }
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    if (sched_setaffinity(0, sizeof one, &one) != 0) {
        exit(fail("cannot pin a thread to core %zu: %s", core, strerror(errno)));
    }
}

void leave_core(int core) {
    if (core_count() > 1 && core == sched_getcpu()) {
        cpu_set_t others = allowed;
        CPU_CLR((size_t)core, &others);
        sched_setaffinity(0, sizeof others, &others);
        sched_setaffinity(0, sizeof allowed, &allowed);
    }
}

void sleep_until(uint64_t deadline_ns) {
    struct timespec deadline = {(time_t)(deadline_ns / NS_PER_SECOND),
                                (long)(deadline_ns % NS_PER_SECOND)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
}
