/* Which benchmarks a run holds. */
#include "builds/builds.h"
#include "engine/engines.h"
#include "goals/goals.h"
#include "peers/peers.h"
#include "queues/queues.h"
#include "suite/baselines.h"
#include "support/status.h"

#include <math.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

static bool is_taken(const suite *s, const char *name) {
    for (size_t i = 0; i < s->subjects.count; i++) {
        if (strcmp(s->subjects.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A plug-in may call itself anything, but a benchmark's name must be unique and have three parts.
 */
static char *plug_in_name(const suite *s, const char *wanted) {
    static const char *const reserved[] = {"touchstone", "classic", "empty", "floor"};
    char *base = memory_format("%s", wanted);
    for (char *at = base; (at = strpbrk(at, "/ \t"));) {
        *at = '_';
    }
    bool clashes = is_taken(s, base);
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        clashes |= strcmp(base, reserved[i]) == 0;
    }
    char *name = memory_format("%s", base);
    for (int copy = 2; clashes; copy++) {
        free(name);
        name = memory_format("%s-%d", base, copy);
        clashes = is_taken(s, name);
    }
    free(base);
    return name;
}

static bool has_our_queue(const suite *s) {
    return is_taken(s, queue_touchstone.name);
}

static void add_engine(suite *s, const tch_engine *engine, role wanted) {
    for (size_t i = 0; i < s->subjects.count; i++) {
        if (s->subjects.items[i].engine == engine) {
            return;
        }
    }
    subject next = {.engine = engine, .role = wanted, .fitted = inputs_fit(s->inputs, engine)};
    if (engine == &engine_touchstone) {
        next.queue = &queue_touchstone;
    } else if (engine == &engine_classic) {
        next.role = ROLE_CLASSIC;
    } else if (engine == &engine_empty) {
        next.role = ROLE_EMPTY;
    } else if (engine == &engine_floor) {
        next.role = ROLE_FLOOR;
        next.queue = has_our_queue(s) ? &queue_floor : NULL;
    }
    bool is_plug_in = next.role == wanted && !next.queue;
    next.name = is_plug_in ? plug_in_name(s, engine->name) : memory_format("%s", engine->name);
    next.queue = is_plug_in ? build_queue(engine) : next.queue;
    *ARRAY_PUSH(s->subjects) = next;
}

static void add_subjects(suite *s, const suite_options *options) {
    for (size_t i = 0; i < options->engine_count; i++) {
        add_engine(s, options->engines[i], ROLE_ENGINE);
    }
    if (s->counts) {
        return;
    }
    for (size_t i = 0; i < options->rival_count; i++) {
        add_engine(s, options->rivals[i], ROLE_RIVAL);
    }
    add_engine(s, &engine_floor, ROLE_ENGINE);
    for (const index_peer *peer = index_peers; peer < index_peers + index_peer_count; peer++) {
        if (peer->engine && !is_taken(s, peer->name)) {
            *ARRAY_PUSH(s->subjects) =
                (subject){memory_format("%s", peer->name), ROLE_INDEX, peer->engine, .index = peer};
        }
    }
    for (size_t i = 0; has_our_queue(s) && queue_peers[i]; i++) {
        *ARRAY_PUSH(s->subjects) = (subject){memory_format("%s", queue_peers[i]->name), ROLE_PEER,
                                             .queue = queue_peers[i]};
    }
}

static bool is_for_rivals(const workload *w) {
    static const char *const names[] = {
        "tap",    "tap-tree",  "drag",    "churn",        "first-tap",   "load",   "scroll",
        "camera", "carousels", "sprites", "hidden-pages", "beside-pile", "windows"};
    bool found = w->kind == WORKLOAD_SCRIPT;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        found |= strcmp(w->name, names[i]) == 0;
    }
    return found;
}

static bool runs_on(const workload *w, const subject *on) {
    if (on->role == ROLE_RIVAL && !is_for_rivals(w)) {
        return false;
    }
    if (w->kind == WORKLOAD_QUEUE) {
        return on->queue && (on->role != ROLE_FLOOR || w->method != &method_round_trip);
    }
    if (on->index) {
        return index_peer_runs(on->index, w->name);
    }
    return on->engine && workload_suits(w, on->engine) &&
           (on->role != ROLE_FLOOR || w->kind == WORKLOAD_WITH_FLOOR);
}

static void add_benchmark(suite *s, const workload *w, const subject *on, uint32_t count) {
    *ARRAY_PUSH(s->benchmarks) = (benchmark){
        .name = memory_format("%s/%s/%u", w->name, on->name, count),
        .subject = on,
        .scene = {.engine = w->kind == WORKLOAD_QUEUE ? NULL : on->engine,
                  .queue = on->queue,
                  .workload = w,
                  .inputs = on->fitted ? on->fitted : s->inputs,
                  .count = count,
                  .setup_limit_ns = s->pace->setup_limit_ns},
        .iterations = 1,
        .bytes_per_handler = NAN,
        .instructions = NAN,
    };
}

static void add_workload(suite *s, const workload *w, const suite_options *options) {
    const uint32_t *sizes = w->only_count ? &w->only_count : options->sizes;
    for (size_t size = 0; size < (w->only_count ? 1 : options->size_count); size++) {
        for (size_t i = 0; i < s->subjects.count; i++) {
            if (runs_on(w, &s->subjects.items[i])) {
                add_benchmark(s, w, &s->subjects.items[i], sizes[size]);
            }
        }
    }
}

bool suite_compile_filter(regex_t *pattern, const char *filter) {
    int error = regcomp(pattern, filter ? filter : "", REG_EXTENDED | REG_NOSUB);
    if (error) {
        char cause[128];
        regerror(error, pattern, cause, sizeof cause);
        fail("--filter '%s': %s", filter, cause);
    }
    return !error;
}

static bool select_by_name(suite *s, const char *filter) {
    regex_t pattern;
    if (!suite_compile_filter(&pattern, filter)) {
        return false;
    }
    bool any = false;
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        benchmark *b = &s->benchmarks.items[i];
        bool is_wanted = s->for_goals ? goals_apply_to(s, b)
                                      : filter || b->scene.workload->kind != WORKLOAD_EXTRA;
        b->selected = is_wanted && regexec(&pattern, b->name, 0, NULL, 0) == 0;
        any |= b->selected;
    }
    regfree(&pattern);
    if (!any && s->for_goals) {
        fail("--goals: none of the chosen benchmarks has a goal; they are the library's alone");
    } else if (!any) {
        fail("--filter '%s' matches no benchmark (see 'touchstone bench --list --filter .')",
             filter);
    }
    return any;
}

static void select_references(suite *s) {
    benchmark *all = s->benchmarks.items;
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        for (size_t other = 0; all[i].selected && other < s->benchmarks.count; other++) {
            all[other].selected |= goals_refer_to(s, &all[i], &all[other]);
        }
    }
}

static void drop_unselected(suite *s) {
    size_t kept = 0;
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        if (s->benchmarks.items[i].selected) {
            s->benchmarks.items[kept++] = s->benchmarks.items[i];
        } else {
            free(s->benchmarks.items[i].name);
        }
    }
    s->benchmarks.count = kept;
}

static benchmark *find_or_add_unit(suite *s) {
    const workload *broadcast = workloads;
    while (broadcast->method != &method_broadcast) {
        broadcast++;
    }
    const subject *on = s->subjects.items;
    while (on->role != ROLE_FLOOR) {
        on++;
    }
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        benchmark *b = &s->benchmarks.items[i];
        if (b->subject == on && benchmark_is(b, broadcast->name, UNIT_HANDLERS)) {
            return b;
        }
    }
    add_benchmark(s, broadcast, on, UNIT_HANDLERS);
    return &s->benchmarks.items[s->benchmarks.count - 1];
}

/* Some need a clock. And the library is counted as a plug-in, which the tool cannot call directly.
 */
static bool can_be_counted(const workload *w) {
    return !w->method->times_stalls && !w->method->has_two_threads && !(w->needs & NEEDS_LIBRARY);
}

bool suite_plan(suite *s, const suite_options *options) {
    *s = (suite){.pace = options->pace,
                 .inputs = inputs_draw(options->seed),
                 .for_goals = options->for_goals,
                 .counts = options->counts};
    s->inputs->script = options->script;
    add_subjects(s, options);
    for (size_t i = 0; i < workload_count; i++) {
        if ((workloads[i].kind == WORKLOAD_SCRIPT) == (options->script != NULL) &&
            (!s->counts || can_be_counted(&workloads[i]))) {
            add_workload(s, &workloads[i], options);
        }
    }
    if (!select_by_name(s, options->filter)) {
        return false;
    }
    if (s->for_goals) {
        select_references(s);
    }
    drop_unselected(s);
    s->unit = s->counts ? NULL : find_or_add_unit(s);
    return true;
}

void suite_free(suite *s) {
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        free(s->benchmarks.items[i].name);
        free(s->benchmarks.items[i].scene.error);
        free(s->benchmarks.items[i].scene.skipped);
    }
    for (size_t i = 0; i < s->subjects.count; i++) {
        free(s->subjects.items[i].name);
        free(s->subjects.items[i].fitted);
    }
    free(s->benchmarks.items);
    free(s->subjects.items);
    free(s->inputs);
}
