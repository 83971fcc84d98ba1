#include "command/triage/trial.h"

#include <string.h>

fate trial_run(trial *self, worker *on, const char *script, uint32_t deeds, outcome *made) {
    desk *shared = on->at.shared;
    shared->deeds = self->deeds | deeds;
    shared->shuffle_seed = rng_next(&self->random);
    shared->tasks[0] = self->terms;
    shared->tasks[0].size = strlen(script);
    memcpy(shared->text, script, shared->tasks[0].size);
    fate met = worker_run(on, 0, 1, (patience){self->timeout_seconds, 0}, &(uint32_t){0});
    *made = met == FATE_DONE ? shared->outcomes[0] : (outcome){0};
    return met;
}

void trial_renew(trial *self, bool whole_stacks) {
    worker_renew(self->now, whole_stacks);
    if (self->old) {
        worker_renew(self->old, whole_stacks);
    }
}

void trial_settle(trial *self) {
    worker_settle(self->now);
    if (self->old) {
        worker_settle(self->old);
    }
}

void trial_forget(trial *self) {
    worker_forget(self->now);
    if (self->old) {
        worker_forget(self->old);
        worker_forget(self->second_old);
    }
}
