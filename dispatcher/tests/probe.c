#include "probe.h"

static void hear(probe *self, tch_phase phase, const tch_touch *const *touches, size_t count) {
    self->heard[phase] += (unsigned)count;
    self->last = *touches[count - 1];
    if (self->action) {
        self->action(self, phase, touches[0]);
    }
}

#define CALLBACKS(name, phase) \
    static void name##_many(void *self, const tch_touch *const *touches, size_t count) { \
        hear(self, phase, touches, count); \
    } \
    static void name##_one(void *self, const tch_touch *touch) { \
        hear(self, phase, &touch, 1); \
    }

CALLBACKS(began, TCH_BEGAN)
CALLBACKS(moved, TCH_MOVED)
CALLBACKS(ended, TCH_ENDED)
CALLBACKS(cancelled, TCH_CANCELLED)

static bool claim(void *self, const tch_touch *touch) {
    began_one(self, touch);
    return true;
}

static void release(void *self) {
    ((probe *)self)->releases++;
}

tch_targeted_desc probe_targeted(probe *self) {
    return (tch_targeted_desc){self,      claim,         moved_one,
                               ended_one, cancelled_one, .release = release};
}

tch_standard_desc probe_standard(probe *self) {
    return (tch_standard_desc){self,       began_many,     moved_many,
                               ended_many, cancelled_many, .release = release};
}

unsigned probe_holding(const probe *self) {
    return self->heard[TCH_BEGAN] - self->heard[TCH_ENDED] - self->heard[TCH_CANCELLED];
}

ledger fixture_ledger;

int fixture_open(void **state) {
    fixture_ledger = (ledger){0};
    tch_config config = {.allocator = ledger_allocator(&fixture_ledger)};
    return tch_create(&config, (tch_dispatcher **)state) != TCH_OK;
}

int fixture_close(void **state) {
    return tch_destroy(*state) != TCH_OK || fixture_ledger.bytes != 0;
}
