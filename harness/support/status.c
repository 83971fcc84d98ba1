#include "support/status.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static atomic_bool interrupt_seen;
static bool progress_shown;

int fail(const char *format, ...) {
    progress_clear();
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    fputs("touchstone: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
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
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupted(void) {
    return atomic_load_explicit(&interrupt_seen, memory_order_relaxed);
}
