#include "command/output.h"

#include "support/quantity.h"
#include "trace/output.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SOAK_ROWS_SHOWN = 10 };
#define MIB 1048576.0

static void print_time(uint64_t ns, FILE *out) {
    fprintf(out, " %11s", SHOW(ns, UNIT_ASCII_TIME));
}

static void print_quantiles(const char *label, const histogram *values, FILE *out) {
    quantiles q = quantiles_of(values);
    fprintf(out, "%-24s", label);
    print_time(q.p50, out);
    print_time(q.p99, out);
    print_time(q.p999, out);
    print_time(q.max, out);
    fputc('\n', out);
}

static void print_verdict(const verdict *judged, uint64_t violations, FILE *out) {
    fprintf(out,
            "judged %" PRIu64 " of %" PRIu64 " events; violations: %" PRIu64
            ", stuck fingers: %" PRIu64 "\n",
            judged->judged_events, judged->events, violations, judged->stuck);
}

static void print_findings(const settings *run, const verdict *judged, FILE *out) {
    for (size_t i = 0; i < judged->waived.count; i++) {
        fprintf(out, "\n%s broke the rule `%s`: %s\nThat is waived.%s\n", run->engine->name,
                judged->waived.items[i].rule, judged->waived.items[i].message,
                run->engine->rules == TCH_RULES_EXACT ? " What followed was not judged." : "");
    }
    for (size_t i = 0; i < judged->violations.count; i++) {
        const finding *found = &judged->violations.items[i];
        fprintf(out, "\n%s broke the rule `%s`: %s\n", run->engine->name, found->rule,
                found->message);
        if (found->scenario) {
            char *command = settings_command_for(run, found->scenario, false);
            fprintf(out, "To reproduce it: %s\n", command);
            free(command);
        }
    }
}

void print_plan(const settings *run, FILE *out) {
    fprintf(out, "%s, profile %s, seed %" PRIu64 ": %" PRIu32 " handlers, ", run->engine->name,
            run->profile, run->seed, run->crowd.handlers);
    if (run->recording && run->speed > 0) {
        fprintf(out, "%s at %g times its pace", run->recording, run->speed);
    } else if (run->recording) {
        fprintf(out, "%s unthrottled", run->recording);
    } else if (run->rate_hz > 0) {
        fprintf(out, "%" PRIu32 " fingers at %.15g Hz", run->fingers, run->rate_hz);
    } else {
        fprintf(out, "%" PRIu32 " fingers unthrottled", run->fingers);
    }
    if (run->pairs > 1) {
        fprintf(out, ", in each of %" PRIu32 " pairs", run->pairs);
    }
    fprintf(out, ", for %g s\n", run->seconds);
    fflush(out);
}

static void print_footprint(const footprint *memory, FILE *out) {
    fprintf(out, "\n%10s %14s %14s %16s\n", "seconds", "resident MiB", "engine MiB", "delivered");
    size_t shown = memory->count < SOAK_ROWS_SHOWN ? memory->count : SOAK_ROWS_SHOWN;
    for (size_t i = 1; i <= shown; i++) {
        const footprint_row *row = &memory->rows[i * memory->count / shown - 1];
        fprintf(out, "%10.1f %14.2f %14.2f %16" PRIu64 "\n", row->seconds,
                (double)row->resident_bytes / MIB, (double)row->engine_bytes / MIB, row->delivered);
    }
    if (footprint_has_trend(memory)) {
        fprintf(out, "Memory %s: %+.2f MiB over the second half.\n",
                footprint_is_flat(memory) ? "is flat" : "GROWS",
                (double)footprint_growth(memory) / MIB);
    }
}

static void print_slowest_handlers(const load_result *result, FILE *out) {
    json_object *handlers = trace_slowest_handlers(result->traces.items, result->traces.count);
    fprintf(out, "\n%-24s%12s%12s%12s\n", "slowest handlers", "longest", "mean", "callbacks");
    for (size_t i = 0; i < json_object_array_length(handlers); i++) {
        json_object *row = json_object_array_get_idx(handlers, i);
        fprintf(out, "%-24s", json_object_get_string(json_object_object_get(row, "name")));
        print_time(json_object_get_uint64(json_object_object_get(row, "max_ns")), out);
        print_time(json_object_get_uint64(json_object_object_get(row, "mean_ns")), out);
        fprintf(out, "%12s\n", json_object_get_string(json_object_object_get(row, "callbacks")));
    }
    json_object_put(handlers);
}

void print_load_result(const settings *run, const load_result *result, FILE *out) {
    fprintf(out, "\n%-24s%12s%12s%12s%12s\n", "", "p50", "p99", "p99.9", "max");
    print_quantiles("latency", &result->measured.latency, out);
    print_quantiles("  producer lateness", &result->measured.lateness, out);
    print_quantiles("  queue wait", &result->measured.queue_wait, out);
    print_quantiles("  dispatch", &result->measured.dispatch, out);
    print_quantiles("floor (empty consumer)", &result->floor, out);

    const tch_queue_stats *counts = &result->counts;
    fprintf(out,
            "\n%" PRIu64 " samples produced %s %" PRIu64 " delivered + %" PRIu64
            " coalesced + %" PRIu64 " dropped",
            counts->produced, counts_add_up(counts) ? "=" : "IS NOT", counts->delivered,
            counts->coalesced, counts->dropped);
    if (counts->dropped) {
        fprintf(out, " (%" PRIu64 " moves; %" PRIu64 " gaps)", counts->shed, counts->gaps);
    }
    fprintf(out, "\n%.0f samples a second for %.2f s%s\n",
            (double)counts->delivered / result->seconds, result->seconds,
            result->interrupted ? " (interrupted)" : "");
    fprintf(out, "%" PRIu64 " callbacks, which made %" PRIu64 " changes\n",
            result->judged.done.callbacks, result->judged.done.changes);
    if (run->crowd.scenery) {
        const activity *done = &result->judged.done;
        fprintf(out,
                "%" PRIu64 " scene changes, %" PRIu64 " modals, %" PRIu64 " reorders, %" PRIu64
                " transforms, %" PRIu64 " steals, %" PRIu64 " gestures\n",
                done->scene_changes, done->modals, done->reorders, done->transforms, done->steals,
                done->gestures);
    }
    print_verdict(&result->judged, result->violations, out);
    if (run->traces) {
        print_slowest_handlers(result, out);
    }
    if (run->soak) {
        print_footprint(&result->memory, out);
    }
    print_findings(run, &result->judged, out);
}

static void print_cell(const sweep_cell *cell, FILE *out) {
    fprintf(out, "%-14s %9" PRIu32, cell->run.engine->name, cell->run.crowd.handlers);
    if (cell->skipped) {
        fprintf(out, "  skipped: %s\n", cell->skipped);
        return;
    }
    fprintf(out, " %13.0f %13.0f", cell->sustained_rate_hz * cell->run.fingers,
            cell->peak_samples_per_second);
    const load_point *full = cell->points;
    while (full->rate_hz < cell->sustained_rate_hz) {
        full++;
    }
    print_time(cell->points[0].latency.p50, out);
    print_time(cell->points[0].latency.p99, out);
    print_time(full->latency.p50, out);
    print_time(full->latency.p99, out);
    fputc('\n', out);
}

void print_sweep(const sweep_cell *cells, size_t count, FILE *out) {
    fprintf(out, "\n%52s%24s%24s\n", "samples a second", "at the lightest load",
            "at the sustained rate");
    fprintf(out, "%-14s %9s %13s %13s%12s%12s%12s%12s\n", "engine", "handlers", "sustained",
            "retrying", "p50", "p99", "p50", "p99");
    size_t violations = 0, measured = 0;
    verdict sum = {0};
    for (size_t i = 0; i < count; i++) {
        if (cells[i].measured || cells[i].skipped) {
            print_cell(&cells[i], out);
        }
        violations += cells[i].judged.violations.count;
        measured += cells[i].measured;
        sum.events += cells[i].judged.events;
        sum.judged_events += cells[i].judged.judged_events;
        sum.stuck += cells[i].judged.stuck;
    }
    fprintf(out, "\nmeasured %zu of %zu rows, and ", measured, count);
    print_verdict(&sum, violations, out);
    for (size_t i = 0; i < count; i++) {
        print_findings(&cells[i].run, &cells[i].judged, out);
    }
}
