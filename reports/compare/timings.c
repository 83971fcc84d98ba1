/* Pairs the benchmarks of two results, and prints what the gate makes of them. */
#include "compare/compare.h"

#include "compare/gate.h"
#include "page/table.h"
#include "results/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A gate that would miss this slowdown in most benchmarks says nothing by passing. */
static const double coarsest_resolution = 2;

typedef struct run {
    node summary;
    node rows, repetitions; /* by name */
} run;

typedef struct pairing {
    ARRAY(gate_case) cases;
    table unjudged;
    size_t subjects, broken;
} pairing;

static bool is_repetition(node row) {
    return strcmp(node_text(row, "run_type"), "iteration") == 0 &&
           !node_flag(row, "error_occurred");
}

static run run_index(result_file *file) {
    node summary = node_list(file->root, "summary");
    node repetitions = node_filter(node_list(file->root, "benchmarks"), is_repetition);
    return (run){summary, node_index(summary, "name"), node_index(repetitions, "run_name")};
}

static sample_list times_of(const run *in, const char *name) {
    node repetitions = node_matches(in->repetitions, name);
    sample_list times = {0};
    for (size_t i = 0; i < node_length(repetitions); i++) {
        node repetition = node_at(repetitions, i);
        if (strcmp(node_text(repetition, "time_unit"), "ns") != 0) {
            node_reject(repetition, "time_unit", "must be \"ns\"");
        }
        double ns = node_amount(repetition, "real_time");
        if (ns > 0) {
            *ARRAY_PUSH(times) = ns;
        }
    }
    return times;
}

static void set_aside(pairing *pairs, const char *name, const char *why, const char *detail) {
    table_text(&pairs->unjudged, "%s", name);
    table_text(&pairs->unjudged, "%s%s", why, detail);
}

static void free_case(gate_case *paired) {
    free(paired->before.items);
    free(paired->after.items);
}

static void pair_measured(pairing *pairs, const run *before, const run *after, node row) {
    const char *name = node_text(row, "name");
    const char *role = node_text(row, "role");
    bool subject = strcmp(role, "engine") == 0;
    if (!subject && strcmp(role, "floor") != 0) {
        return;
    }
    gate_case paired = {.name = name,
                        .role = subject ? GATE_SUBJECT : GATE_FLOOR,
                        .before = times_of(before, name),
                        .after = times_of(after, name)};
    if (paired.before.count < GATE_MIN_REPETITIONS || paired.after.count < GATE_MIN_REPETITIONS) {
        set_aside(pairs, name, "fewer than three repetitions", "");
        free_case(&paired);
        return;
    }
    *ARRAY_PUSH(pairs->cases) = paired;
    pairs->subjects += subject;
}

static void pair_up(pairing *pairs, const run *before, const run *after) {
    for (size_t i = 0; i < node_length(before->summary); i++) {
        node old = node_at(before->summary, i);
        const char *name = node_text(old, "name");
        if (node_was_measured(old) && !node_first_match(after->rows, name).json) {
            set_aside(pairs, name, "vanished", "");
        }
    }
    for (size_t i = 0; i < node_length(after->summary); i++) {
        node row = node_at(after->summary, i);
        const char *name = node_text(row, "name");
        node old = node_first_match(before->rows, name);
        bool was_measured = old.json && node_was_measured(old);
        if (node_has(row, "error")) {
            bool is_new = !node_has(old, "error");
            set_aside(pairs, name,
                      is_new ? "NOW FAILS: " : "still fails: ", node_text(row, "error"));
            pairs->broken += is_new;
        } else if (was_measured && node_was_measured(row)) {
            pair_measured(pairs, before, after, row);
        } else if (was_measured) {
            set_aside(pairs, name, "vanished: ", node_text(row, "skipped"));
        } else if (node_was_measured(row)) {
            set_aside(pairs, name, "new", "");
        }
    }
}

static size_t print_outcomes(const pairing *pairs) {
    static const char *const verdicts[] = {"", "SLOWER", "faster"};
    table grid = table_with("Benchmark|>Old|>New|>Net change|>Counts from|");
    size_t slower = 0;
    for (size_t i = 0; i < pairs->cases.count; i++) {
        const gate_case *judged = &pairs->cases.items[i];
        if (judged->role == GATE_SUBJECT) {
            table_text(&grid, "%s", judged->name);
            table_value(&grid, judged->before_ns, UNIT_TIME);
            table_value(&grid, judged->after_ns, UNIT_TIME);
            table_text(&grid, "%+.1f%%", 100 * (judged->change - 1));
            table_text(&grid, "%+.0f%%", 100 * (judged->resolution - 1));
            table_text(&grid, "%s", verdicts[judged->outcome]);
            slower += judged->outcome == GATE_SLOWER;
        }
    }
    table_write_terminal(&grid, stdout);
    table_free(&grid);
    return slower;
}

static double typical_resolution(const pairing *pairs) {
    sample_list resolutions = {0};
    for (size_t i = 0; i < pairs->cases.count; i++) {
        if (pairs->cases.items[i].role == GATE_SUBJECT) {
            *ARRAY_PUSH(resolutions) = pairs->cases.items[i].resolution;
        }
    }
    double typical = median_of(resolutions.items, resolutions.count);
    free(resolutions.items);
    return typical;
}

static comparison judge(pairing *pairs, double tolerance) {
    if (pairs->subjects == 0 || pairs->subjects == pairs->cases.count) {
        printf("No verdict on speed: the results share no %s with three repetitions or more.\n",
               pairs->subjects == 0 ? "benchmark of an engine under test" : "floor");
        return COMPARISON_UNDECIDED;
    }
    double machine = gate_judge(pairs->cases.items, pairs->cases.count, tolerance);
    size_t slower = print_outcomes(pairs);
    double resolution = typical_resolution(pairs);
    printf("\nThe floor's time changed by %+.1f%%; net changes allow for that.\n"
           "%zu of %zu benchmarks got slower. In a typical one, %+.0f%% would have counted.\n",
           100 * (machine - 1), slower, pairs->subjects, 100 * (resolution - 1));
    if (slower == 0 && resolution > fmax(coarsest_resolution, 1 + tolerance)) {
        puts("No verdict on speed: the runs are too noisy. Use a quieter machine, or no --quick.");
        return COMPARISON_UNDECIDED;
    }
    return slower > 0 ? COMPARISON_REGRESSED : COMPARISON_PASSED;
}

comparison compare_timings(result_file *before, result_file *after, double tolerance) {
    run runs[] = {run_index(before), run_index(after)};
    pairing pairs = {.unjudged = table_with("Not judged|Why")};
    pair_up(&pairs, &runs[0], &runs[1]);
    comparison found = COMPARISON_UNDECIDED;
    if (!before->faulty && !after->faulty) {
        if (table_rows(&pairs.unjudged) > 0) {
            table_write_terminal(&pairs.unjudged, stdout);
            putchar('\n');
        }
        found = judge(&pairs, tolerance);
        if (pairs.broken > 0) {
            printf("%zu benchmark%s newly failed.\n", pairs.broken, PLURAL(pairs.broken));
            found = COMPARISON_REGRESSED;
        }
    }
    for (size_t i = 0; i < pairs.cases.count; i++) {
        free_case(&pairs.cases.items[i]);
    }
    free(pairs.cases.items);
    table_free(&pairs.unjudged);
    return found;
}
