#include "worker.h"

#include "support/status.h"

#include <stdlib.h>
#include <string.h>

static void wait_through_signals(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0) {
    }
}

static void *serve(void *argument) {
    worker *self = argument;
    for (wait_through_signals(&self->given); self->job; wait_through_signals(&self->given)) {
        self->job(self->argument);
        sem_post(&self->done);
    }
    return NULL;
}

void worker_begin(worker *self, void (*job)(void *argument), void *argument) {
    if (!self->started) {
        sem_init(&self->given, 0, 0);
        sem_init(&self->done, 0, 0);
        int error = pthread_create(&self->thread, NULL, serve, self);
        if (error) {
            exit(fail("cannot start a thread: %s", strerror(error)));
        }
        self->started = true;
    }
    self->job = job;
    self->argument = argument;
    sem_post(&self->given);
}

void worker_wait(worker *self) {
    wait_through_signals(&self->done);
}

void worker_close(worker *self) {
    if (self->started) {
        worker_begin(self, NULL, NULL);
        pthread_join(self->thread, NULL);
        sem_destroy(&self->given);
        sem_destroy(&self->done);
    }
}
