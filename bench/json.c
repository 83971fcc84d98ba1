#include "cli/result.h"
#include "goals.h"
#include "output.h"
#include "support/status.h"

#include <math.h>

static void put_text(json_object *object, const char *key, const char *text) {
    json_object_object_add(object, key, json_object_new_string(text));
}

static void put_count(json_object *object, const char *key, uint64_t count) {
    json_object_object_add(object, key, json_object_new_uint64(count));
}

/* JSON has no NaN, so a figure that was not measured is left out. */
static void put_figure(json_object *object, const char *key, double value) {
    if (isfinite(value)) {
        char text[32];
        snprintf(text, sizeof text, "%.6g", value);
        json_object_object_add(object, key, json_object_new_double_s(value, text));
    }
}

static json_object *add_entry(json_object *array, const benchmark *b) {
    json_object *entry = json_object_new_object();
    json_object_array_add(array, entry);
    put_text(entry, "name", b->name);
    put_text(entry, "workload", b->scene.workload->name);
    put_text(entry, "engine", b->subject->name);
    put_count(entry, "n", b->scene.count);
    return entry;
}

static void put_figures(json_object *entry, const suite *s, const benchmark *b) {
    put_text(entry, "iteration", b->scene.workload->method->iteration);
    put_count(entry, "repetitions", (uint64_t)b->sample_count);
    json_object_object_add(entry, "warm", json_object_new_boolean(!b->is_cold));
    put_figure(entry, "median_ns", benchmark_median(b));
    put_figure(entry, "min_ns", benchmark_quantile(b, 0));
    put_figure(entry, "max_ns", benchmark_quantile(b, 1));
    put_figure(entry, "spread", benchmark_spread(b));
    put_figure(entry, "calls", suite_calls(s, b));
    put_figure(entry, "speedup", suite_speedup(s, b));
    put_figure(entry, "bytes_per_handler", b->bytes_per_handler);
    put_figure(entry, "allocations_per_iteration", benchmark_allocations(b));
    put_figure(entry, "core_round_trip_ns", benchmark_core_trip_ns(b));
    if (b->latency.samples) {
        json_object *times = json_object_new_object();
        json_object_object_add(entry, "latency", times);
        put_count(times, "samples", b->latency.samples);
        put_count(times, "p50_ns", b->latency.p50_ns);
        put_count(times, "p99_ns", b->latency.p99_ns);
        put_count(times, "max_ns", b->latency.max_ns);
    }
}

static void add_summary(json_object *summary, const suite *s, const benchmark *b) {
    static const char *const roles[] = {"engine", "classic", "empty", "floor", "peer"};
    json_object *entry = add_entry(summary, b);
    put_text(entry, "role", roles[b->subject->role]);
    if (b->scene.error) {
        put_text(entry, "error", b->scene.error);
    } else if (b->sample_count == 0) {
        put_text(entry, "skipped", b->scene.skipped ? b->scene.skipped : "interrupted");
    } else {
        put_figures(entry, s, b);
    }
}

static void add_goals(json_object *goals, const suite *s, const benchmark *b) {
    judgement judged[MAX_GOALS];
    size_t count = goals_judge(s, b, judged);
    for (const judgement *j = judged; j < judged + count; j++) {
        json_object *entry = add_entry(goals, b);
        put_text(entry, "goal", j->goal);
        put_figure(entry, "value", j->value);
        put_figure(entry, "limit", j->limit);
        put_text(entry, "bound", j->at_least ? "min" : "max");
        put_text(entry, "unit", j->unit);
        put_text(entry, "verdict", verdict_names[j->verdict]);
    }
}

static void describe(json_object *context, const suite *s, int argc, const char **argv) {
    /* Results get published, so they name no host and no path. */
    json_object_object_del(context, "host_name");
    json_object_object_del(context, "executable");
    result_describe(context, "bench", argc, argv);
    put_figure(context, "call_ns", suite_call_ns(s));
    put_count(context, "clock_ns", s->clock_ns);
    put_count(context, "seed", s->inputs->seed);
    put_count(context, "repetitions", (uint64_t)s->pace->repetitions);
    json_object_object_add(context, "quick", json_object_new_boolean(s->pace == &pace_quick));
    json_object_object_add(context, "interrupted", json_object_new_boolean(interrupted()));
}

static bool has_finite(const json_object *row, const char *key) {
    return isfinite(json_object_get_double(json_object_object_get(row, key)));
}

/* The coefficient of variation of all-zero times is NaN. */
static void drop_undefined_rows(json_object *rows) {
    for (size_t i = json_object_array_length(rows); i-- > 0;) {
        const json_object *row = json_object_array_get_idx(rows, i);
        if (!has_finite(row, "real_time") || !has_finite(row, "cpu_time")) {
            json_object_array_del_idx(rows, i, 1);
        }
    }
}

json_object *output_json(const suite *s, const char *google_json, int argc, const char **argv) {
    json_object *document = json_tokener_parse(google_json);
    if (!document) {
        return NULL;
    }
    describe(json_object_object_get(document, "context"), s, argc, argv);
    drop_undefined_rows(json_object_object_get(document, "benchmarks"));
    json_object *summary = json_object_new_array();
    json_object *goals = json_object_new_array();
    json_object_object_add(document, "summary", summary);
    json_object_object_add(document, "goals", goals);
    for (size_t i = 0; i < s->benchmarks.count; i++) {
        add_summary(summary, s, &s->benchmarks.items[i]);
        add_goals(goals, s, &s->benchmarks.items[i]);
    }
    return document;
}
