#include "trace/output.h"

#include "calls/table.h"
#include "cli/json_put.h"
#include "cli/outputs.h"
#include "cli/result.h"
#include "judge/history.h"
#include "support/quantity.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

enum { HANDLERS_NAMED = 5 };

typedef struct track {
    json_object *events;
    size_t process, thread;
} track;

static json_object *add_event(const track *on, const char *phase, const char *name) {
    json_object *event = push_row(on->events);
    put_text(event, "ph", phase);
    put_text(event, "name", name);
    put_count(event, "pid", on->process);
    put_count(event, "tid", on->thread);
    return event;
}

static json_object *arguments_of(json_object *event) {
    return put_child(event, "args", json_object_new_object());
}

/* With every digit, or a long run's slices would no longer nest. */
static void put_microseconds(json_object *event, const char *key, uint64_t ns) {
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64 ".%03" PRIu64, ns / 1000, ns % 1000);
    put_child(event, key, json_object_new_double_s((double)ns / 1000, text));
}

static json_object *add_slice(const track *on, const char *category, const char *name,
                              uint64_t start_ns, uint64_t end_ns) {
    json_object *event = add_event(on, "X", name);
    put_text(event, "cat", category);
    put_microseconds(event, "ts", start_ns);
    put_microseconds(event, "dur", end_ns - start_ns);
    return event;
}

static void add_callbacks(const track *on, const traced_event *event) {
    for (size_t i = 0; i < MIN(event->callbacks, KEPT_CALLBACKS); i++) {
        const callback_span *span = &event->spans[i];
        number_name handler;
        char *name =
            memory_format("%s %s", handler_name(span->handler, handler), hook_words[span->hook]);
        if (span->start_ns >= event->times.taken_ns) { /* or it was of a cancel-all before */
            add_slice(on, "callback", name, span->start_ns, span->end_ns);
        }
        free(name);
    }
}

/* Events wait side by side, but the slices of a track must nest, so each has its own. */
static void add_traced_event(const track *on, const traced_event *event, size_t rank) {
    const event_times *at = &event->times;
    uint64_t pushed_ns = at->taken_ns - MIN(at->wait_ns, at->taken_ns);
    uint64_t due_ns = pushed_ns - MIN(at->lateness_ns, pushed_ns);
    char *title = memory_format("#%02zu: %s", rank, TIME(event->score_ns));
    put_text(arguments_of(add_event(on, "M", "thread_name")), "name", title);
    free(title);
    json_object *details =
        arguments_of(add_slice(on, "event", op_table[at->action].word, due_ns, at->done_ns));
    put_count(details, "samples", at->samples);
    put_count(details, "callbacks", event->callbacks);
    add_slice(on, "stage", "producer lateness", due_ns, pushed_ns);
    add_slice(on, "stage", "queue wait", pushed_ns, at->taken_ns);
    add_slice(on, "stage", "dispatch", at->taken_ns, at->done_ns);
    add_callbacks(on, event);
}

static int slowest_first(const void *left, const void *right) {
    const traced_event *a = left, *b = right;
    return (b->score_ns > a->score_ns) - (b->score_ns < a->score_ns);
}

static void add_ranking(track *on, tracer *pair, ranking by, size_t pair_number) {
    static const char *const titles[] = {"Highest latency", "Longest dispatch"};
    on->process = ++on->thread;
    char *title = pair_number ? memory_format("%s, pair %zu", titles[by], pair_number)
                              : memory_format("%s", titles[by]);
    put_text(arguments_of(add_event(on, "M", "process_name")), "name", title);
    free(title);
    qsort(pair->slowest[by], KEPT_EVENTS, sizeof(traced_event), slowest_first);
    for (size_t i = 0; i < KEPT_EVENTS && pair->slowest[by][i].score_ns > 0; i++) {
        on->thread++;
        add_traced_event(on, &pair->slowest[by][i], i + 1);
    }
}

bool trace_claim(const char *path) {
    return output_claim_text(path, "\"touchstone-trace\"", "a trace");
}

bool trace_save(const char *path, tracer *const *pairs, size_t count, int argc, const char **argv) {
    json_object *root = json_object_new_object();
    result_describe(put_child(root, "otherData", json_object_new_object()), "trace", argc, argv);
    put_text(root, "displayTimeUnit", "ns");
    track on = {.events = put_child(root, "traceEvents", json_object_new_array())};
    for (size_t i = 0; i < count; i++) {
        for (ranking by = 0; by < RANKINGS; by++) {
            add_ranking(&on, pairs[i], by, count > 1 ? i + 1 : 0);
        }
    }
    bool is_saved = result_save(path, root);
    json_object_put(root);
    return is_saved;
}

typedef struct ranked_handler {
    handler_times times;
    uint32_t number;
    size_t pair;
} ranked_handler;

json_object *trace_slowest_handlers(tracer *const *pairs, size_t count) {
    ranked_handler top[HANDLERS_NAMED + 1] = {0};
    for (size_t pair = 0; pair < count; pair++) {
        for (uint32_t number = 0; number < pairs[pair]->handler_count; number++) {
            ranked_handler next = {pairs[pair]->handlers[number], number, pair};
            size_t place = HANDLERS_NAMED;
            for (; place > 0 && next.times.max_ns > top[place - 1].times.max_ns; place--) {
                top[place] = top[place - 1];
            }
            top[place] = next;
        }
    }
    json_object *list = json_object_new_array();
    for (const ranked_handler *h = top; h < top + HANDLERS_NAMED && h->times.callbacks > 0; h++) {
        json_object *row = push_row(list);
        number_name handler;
        char *name = count > 1 ? memory_format("%s of pair %zu", handler_name(h->number, handler),
                                               h->pair + 1)
                               : memory_format("%s", handler_name(h->number, handler));
        put_text(row, "name", name);
        put_count(row, "callbacks", h->times.callbacks);
        put_count(row, "mean_ns", h->times.total_ns / h->times.callbacks);
        put_count(row, "max_ns", h->times.max_ns);
        free(name);
    }
    return list;
}
