#include "support/status.h"

#include "support/printable.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_MESSAGE = 1 << 15 };

static atomic_bool interrupt_seen;
static bool progress_shown;
static _Thread_local bool failed;
static FILE *kept_output;

FILE *results(void) {
    return kept_output ? kept_output : stdout;
}

int results_flush(int status) {
    progress_clear();
    if (fflush(results()) != 0 || ferror(results())) {
        return fail("cannot write to standard output: %s", strerror(errno));
    }
    return status;
}

void results_divert_others(bool diverted) {
    fflush(stdout);
    if (diverted && !kept_output) {
        kept_output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
        setvbuf(stdout, NULL, _IONBF, 0);
    }
    if (kept_output) {
        dup2(diverted ? STDERR_FILENO : fileno(kept_output), STDOUT_FILENO);
    }
}

bool has_failed(void) {
    return failed;
}

int fail(const char *format, ...) {
    failed = true;
    progress_clear();
    fflush(results());
    char message[LONGEST_MESSAGE]; /* not from the heap, which may be what failed */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "touchstone: %s\n", make_printable(message));
    return EXIT_BAD_INPUT;
}

void progress(const char *format, ...) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    progress_clear();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    progress_shown = true;
}

void progress_clear(void) {
    if (progress_shown) {
        fputs("\r\033[K", stderr);
        progress_shown = false;
    }
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    atomic_store(&interrupt_seen, true);
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupted(void) {
    return atomic_load_explicit(&interrupt_seen, memory_order_relaxed);
}

int status_of_check(bool has_finding) {
    if (has_finding) {
        return EXIT_FINDING;
    }
    return interrupted() ? fail("no verdict: the run was interrupted") : EXIT_WELL;
}
