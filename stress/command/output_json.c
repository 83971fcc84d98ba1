#include "command/output.h"

#include "cli/json_put.h"
#include "engine/engines.h"
#include "support/status.h"
#include "trace/output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { WHOLE_SCENARIO_BYTES = 32 << 10, SCENARIO_ENDING_BYTES = 1500 };

static const double curve_percentiles[] = {0,  10, 20, 30,   40,   50,   60,    70,    80,     90,
                                           95, 98, 99, 99.5, 99.8, 99.9, 99.95, 99.99, 99.999, 100};

static void put_quantiles(json_object *to, const char *key, quantiles q) {
    json_object *out = put_child(to, key, json_object_new_object());
    put_count(out, "p50", q.p50);
    put_count(out, "p99", q.p99);
    put_count(out, "p999", q.p999);
    put_count(out, "max", q.max);
}

static void put_curve(json_object *to, const char *key, const histogram *values) {
    json_object *curve = put_child(to, key, json_object_new_array());
    for (size_t i = 0; i < COUNT_OF(curve_percentiles); i++) {
        json_object *row = push_row(curve);
        put_real(row, "percentile", curve_percentiles[i]);
        put_count(row, "ns", histogram_percentile(values, curve_percentiles[i]));
    }
}

/* A short scenario goes in whole, so that the result is enough to see the fault again. */
static void put_scenario(json_object *out, const settings *run, const char *path) {
    char *command = settings_command_for(run, path, true);
    put_text(out, "scenario", path);
    put_text(out, "reproduce", command);
    free(command);
    struct stat status;
    FILE *in = stat(path, &status) == 0 ? fopen(path, "re") : NULL;
    if (!in) {
        return;
    }
    bool is_whole = status.st_size <= WHOLE_SCENARIO_BYTES;
    char *text = memory_zeroed(WHOLE_SCENARIO_BYTES + 1, 1);
    fseek(in, is_whole ? 0 : status.st_size - SCENARIO_ENDING_BYTES, SEEK_SET);
    if (fread(text, 1, WHOLE_SCENARIO_BYTES, in) > 0) {
        put_text(out, is_whole ? "scenario_text" : "scenario_ending",
                 is_whole ? text : text + strcspn(text, "\n") + 1);
    }
    free(text);
    fclose(in);
}

/* The first goes under `key`, and any others in a list under `further_key`. */
static void put_findings(json_object *to, const settings *run, const char *key,
                         const char *further_key, const finding_list *all) {
    json_object *further =
        all->count > 1 ? put_child(to, further_key, json_object_new_array()) : NULL;
    for (size_t i = 0; i < all->count; i++) {
        json_object *out = i ? push_row(further) : put_child(to, key, json_object_new_object());
        put_text(out, "rule", all->items[i].rule);
        put_text(out, "message", all->items[i].message);
        if (all->items[i].scenario) {
            put_scenario(out, run, all->items[i].scenario);
        }
    }
}

static void put_verdict(json_object *to, const settings *run, const verdict *judged,
                        uint64_t violations) {
    put_text(to, "rules", rules_name(run->engine->rules));
    put_count(to, "events", judged->events);
    put_count(to, "judged_events", judged->judged_events);
    put_count(to, "stuck", judged->stuck);
    put_count(to, "violations", violations);
    put_findings(to, run, "violation", "further_violations", &judged->violations);
    put_findings(to, run, "waived", "further_waived", &judged->waived);
}

static void put_footprint(json_object *to, const footprint *memory, const tch_engine *engine) {
    json_object *rows = put_child(to, "memory", json_object_new_array());
    for (const footprint_row *at = memory->rows; at < memory->rows + memory->count; at++) {
        json_object *row = push_row(rows);
        put_real(row, "seconds", at->seconds);
        put_count(row, "resident_bytes", at->resident_bytes);
        if (engine->features & TCH_ENGINE_ALLOCATOR) {
            put_count(row, "engine_bytes", at->engine_bytes);
        }
        put_count(row, "delivered", at->delivered);
    }
    if (footprint_has_trend(memory)) {
        put_number(to, "memory_growth_bytes", footprint_growth(memory));
        put_flag(to, "memory_flat", footprint_is_flat(memory));
    }
}

void settings_to_json(const settings *run, json_object *out) {
    put_text(out, "engine", run->engine->name);
    put_text(out, "profile", run->profile);
    put_text(out, "source", run->recording ? run->recording : "simulator");
    put_count(out, "seed", run->seed);
    put_count(out, "handlers", run->crowd.handlers);
    put_real(out, "rate_hz", run->recording ? 0 : run->rate_hz);
    put_count(out, "fingers", run->recording ? 0 : run->fingers);
    if (run->recording) {
        put_real(out, "speed", run->speed);
    }
    put_count(out, "pairs", run->pairs);
    put_flag(out, "coalesce", run->coalesce);
    allow_put_json(out, run->allowed);
}

void load_result_to_json(const settings *run, const load_result *result, json_object *out) {
    settings_to_json(run, out);
    put_count(out, "queue_capacity", result->queue_capacity);
    put_real(out, "seconds", result->seconds);
    put_flag(out, "interrupted", result->interrupted);
    put_count(out, "produced", result->counts.produced);
    put_count(out, "delivered", result->counts.delivered);
    put_count(out, "coalesced", result->counts.coalesced);
    put_count(out, "dropped", result->counts.dropped);
    put_count(out, "shed", result->counts.shed);
    put_count(out, "gaps", result->counts.gaps);
    put_real(out, "samples_per_second", round((double)result->counts.delivered / result->seconds));
    put_count(out, "callbacks", result->judged.done.callbacks);
    put_count(out, "changes", result->judged.done.changes);
    put_count(out, "scene_changes", result->judged.done.scene_changes);
    put_count(out, "modals", result->judged.done.modals);
    put_count(out, "reorders", result->judged.done.reorders);
    put_count(out, "transforms", result->judged.done.transforms);
    put_count(out, "steals", result->judged.done.steals);
    put_count(out, "gestures", result->judged.done.gestures);
    put_verdict(out, run, &result->judged, result->violations);
    put_quantiles(out, "latency_ns", quantiles_of(&result->measured.latency));
    put_quantiles(out, "floor_ns", quantiles_of(&result->floor));
    put_quantiles(out, "lateness_ns", quantiles_of(&result->measured.lateness));
    put_quantiles(out, "queue_wait_ns", quantiles_of(&result->measured.queue_wait));
    put_quantiles(out, "dispatch_ns", quantiles_of(&result->measured.dispatch));
    put_curve(out, "latency_curve", &result->measured.latency);
    put_curve(out, "floor_curve", &result->floor);
    if (run->traces) {
        put_child(out, "slowest_handlers",
                  trace_slowest_handlers(result->traces.items, result->traces.count));
    }
    if (run->soak) {
        put_footprint(out, &result->memory, run->engine);
    }
}

static void put_cell(json_object *out, const sweep_cell *cell) {
    put_text(out, "engine", cell->run.engine->name);
    put_count(out, "handlers", cell->run.crowd.handlers);
    put_verdict(out, &cell->run, &cell->judged, cell->judged.violations.count);
    if (!cell->measured) {
        put_text(out, "skipped", cell->skipped ? cell->skipped : "interrupted");
        return;
    }
    put_real(out, "sustained_samples_per_second", cell->sustained_rate_hz * cell->run.fingers);
    put_real(out, "sustained_rate_hz", cell->sustained_rate_hz);
    put_real(out, "peak_samples_per_second", round(cell->peak_samples_per_second));
    json_object *load = put_child(out, "load", json_object_new_array());
    for (const load_point *point = cell->points; point < cell->points + SWEEP_POINTS; point++) {
        json_object *row = push_row(load);
        put_real(row, "rate_hz", point->rate_hz);
        put_real(row, "samples_per_second", point->rate_hz * cell->run.fingers);
        put_real(row, "run_seconds", point->run_seconds);
        put_real(row, "shed_fraction", point->shed_fraction);
        put_quantiles(row, "latency_ns", point->latency);
    }
}

void sweep_to_json(const sweep_cell *cells, size_t count, json_object *out) {
    put_text(out, "profile", cells->run.profile);
    put_count(out, "seed", cells->run.seed);
    put_count(out, "fingers", cells->run.fingers);
    put_flag(out, "coalesce", cells->run.coalesce);
    allow_put_json(out, cells->run.allowed);
    put_count(out, "runs", SWEEP_RUNS);
    put_real(out, "shed_limit", SWEEP_SHED_LIMIT);
    put_flag(out, "interrupted", interrupted());
    json_object *results = put_child(out, "results", json_object_new_array());
    size_t violations = 0;
    for (size_t i = 0; i < count; i++) {
        put_cell(push_row(results), &cells[i]);
        violations += cells[i].judged.violations.count;
    }
    put_count(out, "violations", violations);
}
