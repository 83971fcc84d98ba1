#include "cli/guard.h"

#include "support/memory.h"
#include "support/status.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    STACK_BYTES = 1 << 20,
    TICK_NS = 100000000,
    HANG_TICKS = 30,
    HANG_REPORT_TICKS = 30,
    CRASH_REPORT_TICKS = 200,
};

static pid_t owner;
static bool has_plug_in, finished;
static atomic_uint threads_inside, stalled_ticks;
static atomic_uint report_ticks; /* left to a report; 0 until one begins */
static _Thread_local const guard_site *volatile here;
static _Thread_local bool has_stack, is_reporting;

static bool engine_is_suspect(void) {
    return getpid() == owner && (here || has_plug_in);
}

static void start_ticking(void) {
    struct timeval period = {.tv_usec = TICK_NS / 1000};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

/* Not safe in a signal handler, but the process is lost anyway, and the ticks end a deadlock. */
static _Noreturn void report(const char *cause, unsigned ticks, const char *what) {
    if (is_reporting) {
        _exit(EXIT_FINDING);
    }
    is_reporting = true;
    for (unsigned none = 0; !atomic_compare_exchange_strong(&report_ticks, &none, ticks);
         none = 0) {
        pause(); /* another thread came first */
    }
    start_ticking();
    guard_site site = here ? *here : (guard_site){0};
    fflush(stdout); /* a plug-in's own */
    if (site.name && site.line) {
        fail("%s:%" PRIu64 ": the engine %s", site.name, site.line, what);
    } else {
        fail("%s%sthe engine %s", site.name ? site.name : "", site.name ? ": " : "", what);
    }
    if (site.last_words) {
        site.last_words(site.context, cause);
    }
    _exit(EXIT_FINDING);
}

static void on_crash(int signal_number) {
    if (!engine_is_suspect()) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
        return;
    }
    char what[80];
    snprintf(what, sizeof what, "crashed (%s)", strsignal(signal_number));
    report("crash", CRASH_REPORT_TICKS, what);
}

static void on_sanitizer_death(void) {
    if (engine_is_suspect() && !finished) {
        report("crash", CRASH_REPORT_TICKS, "crashed (see the sanitizer's report)");
    }
}

static void on_early_exit(int status, void *unused) {
    (void)unused;
    bool is_ours = finished || (status == EXIT_BAD_INPUT && has_failed());
    if (engine_is_suspect() && !is_ours) {
        char what[80];
        snprintf(what, sizeof what, "exited with status %d", status);
        report("exit", CRASH_REPORT_TICKS, what);
    }
}

static void on_tick(int signal_number) {
    if (getpid() != owner) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    } else if (atomic_load(&report_ticks)) {
        if (atomic_fetch_sub(&report_ticks, 1) == 1) {
            _exit(EXIT_FINDING);
        }
    } else if (atomic_load(&threads_inside) &&
               ++stalled_ticks > HANG_TICKS + (here ? here->slack_ns / TICK_NS : 0)) {
        report("hang", HANG_REPORT_TICKS, "hung: a call did not return after the interrupt");
    }
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = on_tick,
                               .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART};
    sigaction(SIGALRM, &action, NULL);
    action.sa_handler = on_crash;
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction before;
        sigaction(fatal[i], NULL, &before);
        if (before.sa_handler == SIG_DFL) { /* a sanitizer's own report says more */
            sigaction(fatal[i], &action, NULL);
        }
    }
    void (*set_death_callback)(void (*)(void)) = NULL;
    *(void **)&set_death_callback = dlsym(RTLD_DEFAULT, "__sanitizer_set_death_callback");
    if (set_death_callback) {
        set_death_callback(on_sanitizer_death);
    }
}

void guard_start(bool plug_in) {
    if (!owner) {
        owner = getpid();
        catch_signals();
        on_exit(on_early_exit, NULL);
    }
    if (plug_in) {
        has_plug_in = true;
        interrupt_notify(start_ticking);
    }
}

int guard_finish(int status) {
    finished = true;
    progress_clear();
    if (fflush(results()) != 0 || ferror(results())) {
        return fail("cannot write to standard output: %s", strerror(errno));
    }
    return status;
}

/* Runaway recursion leaves a handler no room on the thread's own stack. */
static void give_thread_a_stack(void) {
    void *memory =
        mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory != MAP_FAILED) {
        sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = STACK_BYTES}, NULL);
    }
    has_stack = true;
}

const guard_site *guard_move(const guard_site *site) {
    if (!has_stack) {
        give_thread_a_stack();
    }
    const guard_site *before = here;
    here = site;
    if (site && !before) {
        threads_inside++;
    } else if (before && !site) {
        threads_inside--;
    }
    return before;
}

void guard_step(void) {
    atomic_store_explicit(&stalled_ticks, 0, memory_order_relaxed);
}

void guard_command(void *site, bool running, uint32_t line) {
    ((guard_site *)site)->line = line;
    guard_move(running ? site : NULL);
    guard_step();
}
