#include "support/threads.h"

#include "support/memory.h"
#include "support/plain_locale.h"

typedef struct task {
    void *(*body)(void *);
    void *argument;
} task;

static void *begin(void *given) {
    task asked = *(task *)given;
    free(given);
    locale_keep_plain();
    return asked.body(asked.argument);
}

void thread_start(pthread_t *thread, void *(*body)(void *), void *argument) {
    task *asked = memory_zeroed(1, sizeof *asked);
    *asked = (task){body, argument};
    int error = pthread_create(thread, NULL, begin, asked);
    if (error) {
        exit(fail("cannot start a thread: %s", strerror(error)));
    }
}
