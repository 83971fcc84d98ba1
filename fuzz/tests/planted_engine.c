/* Classic as a singleton plug-in, with the faults that the name of its file's folder lists. So each
 * copy is a build with the same name and symbols as the others. */
#include "engine/engines.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* The header declares it const, but the constructor below fills it in. */
TCH_API tch_engine exported __asm__("touchstone_engine");

static char folder[256];
static struct {
    void *classic;
    unsigned depth, cancels, adds;
    void *removed[2]; /* the last two, the latest first */
    void *returned;   /* was added again after another had gone too */
} only;
static unsigned char coin;
static void *volatile lost;

static bool has(const char *fault) {
    return strstr(folder, fault);
}

/* NOLINTBEGIN(clang-analyzer-*): these faults are the point. */
__attribute__((noinline)) static void use_freed(void) {
    volatile char *volatile block = malloc(1);
    free((void *)block);
    *block = 0;
}

__attribute__((noinline)) static void lose_memory(void) {
    lost = malloc(40);
    lost = NULL;
}

__attribute__((noinline)) static void misuse_heap(void) {
    lost = malloc(has("huge") ? (size_t)0 - 64 + only.depth : 1);
    free(lost);
    free(lost);
}
/* NOLINTEND(clang-analyzer-*) */

static void *reset(const tch_config *config) {
    if (only.classic) {
        engine_classic.destroy(only.classic);
    } else if (has("once")) {
        lose_memory();
    }
    if (has("stillborn")) {
        abort();
    }
    FILE *tally = has("tallied") ? fopen("resets", "a") : NULL;
    if (tally) {
        fputc('\n', tally);
        fclose(tally);
    }
    unsigned cancels = has("sticky") ? only.cancels : 0;
    memset(&only, 0, sizeof only);
    only.cancels = cancels;
    return only.classic = engine_classic.reset(&(tch_config){.max_touches = config->max_touches});
}

static tch_status add_targeted(void *self, const tch_targeted_desc *desc, tch_handle *handle) {
    tch_targeted_desc changed = *desc;
    only.adds++;
    changed.priority += has("dozens") && only.adds == 18;
    changed.cancelled = has("latecomer") && only.depth ? NULL : changed.cancelled;
    const tch_rect *bounds = desc->bounds;
    changed.swallow &= !(has("distant") && bounds && bounds->x > 6495 && bounds->x < 7000 &&
                         bounds->y == 70 && bounds->w == 9);
    only.returned = desc->delegate == only.removed[1] ? desc->delegate : only.returned;
    return engine_classic.add_targeted(self, &changed, handle);
}

static tch_status remove_delegate(void *self, void *delegate) {
    tch_status status = engine_classic.remove(self, delegate);
    if (status == TCH_OK) {
        only.removed[1] = only.removed[0];
        only.removed[0] = delegate;
    }
    return status;
}

static tch_status set_bounds(void *self, void *const *delegates, const tch_handle *handles,
                             const tch_rect *bounds, size_t count) {
    bool is_lost = has("returned") && *delegates == only.returned;
    return is_lost ? TCH_OK : engine_classic.set_bounds(self, delegates, handles, bounds, count);
}

static tch_status set_priority(void *self, void *delegate, tch_handle handle, int32_t priority) {
    if (has("rare") && only.depth) {
        use_freed();
    }
    return has("unsorted") ? TCH_OK : engine_classic.set_priority(self, delegate, handle, priority);
}

static bool goes_backwards(void) {
    void *first = malloc(40);
    void *second = malloc(40);
    bool backwards =
        has("address") ? (uintptr_t)first > (uintptr_t)second : has("coin") && coin % 2;
    free(first);
    free(second);
    return backwards;
}

static tch_status input(void *self, tch_phase phase, const tch_contact *contacts, size_t count,
                        uint64_t time) {
    if (has("frequent") && only.depth) {
        use_freed();
    }
    if (has("leaky") && phase == TCH_CANCELLED && count > 1) {
        lose_memory();
    }
    while (count > 1 &&
           ((has("spins") && phase == TCH_CANCELLED) || (has("stalls") && phase == TCH_MOVED))) {
        lost = NULL;
    }
    if ((has("twice") || has("huge")) && phase == TCH_CANCELLED) {
        misuse_heap();
    }
    only.cancels += phase == TCH_CANCELLED;
    if ((has("fifth") && only.cancels >= 5 && phase == TCH_BEGAN) ||
        (has("nested") && only.depth == 63)) {
        return TCH_OK;
    }
    tch_contact ordered[TCH_MAX_CONTACTS];
    bool backwards = goes_backwards();
    for (size_t i = 0; i < count; i++) {
        ordered[i] = contacts[backwards ? count - 1 - i : i];
    }
    only.depth++;
    tch_status status = engine_classic.input(self, phase, ordered, count, time);
    only.depth--;
    return status;
}

static void *idle(void *unused) {
    pause();
    return unused;
}

__attribute__((constructor)) static void assemble(void) {
    Dl_info file;
    dladdr(folder, &file);
    const char *end = strrchr(file.dli_fname, '/');
    const char *start = end;
    while (start > file.dli_fname && start[-1] != '/') {
        start--;
    }
    memcpy(folder, start, (size_t)(end - start) % sizeof folder);
    if (getrandom(&coin, 1, 0) != 1 ||
        (has("threads") && pthread_create(&(pthread_t){0}, NULL, idle, NULL))) {
        abort();
    }
    exported = engine_classic;
    exported.name = "planted";
    exported.features = TCH_ENGINE_BOUNDS;
    exported.reset = reset;
    exported.destroy = NULL;
    exported.add_targeted = add_targeted;
    exported.set_priority = set_priority;
    exported.remove = remove_delegate;
    exported.set_bounds = set_bounds;
    exported.input = input;
    exported.add_standard = has("lacking") ? NULL : exported.add_standard;
}
