#include "results/faults.h"

#include "results/extent.h"

#include <string.h>

bool engine_is_baseline(const char *engine) {
    return strcmp(engine, BASELINE_ENGINE) == 0;
}

bool fault_is_among(const fault *wanted, const fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(faults[i].engine, wanted->engine) == 0 &&
            strcmp(faults[i].rule, wanted->rule) == 0 &&
            (strcmp(wanted->rule, "crash") != 0 ||
             strcmp(faults[i].explanation, wanted->explanation) == 0)) {
            return true;
        }
    }
    return false;
}

/* Under `scenario`, a stress run has the path, and the other kinds have the text. */
static fault read_fault(node finding, const char *engine, const char *explanation) {
    bool has_file = node_has(finding, "file") || finding.file->kind == RESULT_FUZZ;
    return (fault){engine,
                   node_text(finding, node_has(finding, "name") ? "name" : "rule"),
                   node_text(finding, explanation),
                   node_text_or_empty(finding, has_file ? "scenario" : "scenario_text"),
                   node_text_or_empty(finding, "scenario_ending"),
                   node_text_or_empty(finding, has_file ? "file" : "scenario"),
                   node_text_or_empty(finding, "reproduce")};
}

static void read_findings(node run, const char *engine, const char *explanation,
                          fault_list *found) {
    node findings = node_list(run, "findings");
    for (size_t i = 0; i < node_length(findings); i++) {
        *ARRAY_PUSH(*found) = read_fault(node_at(findings, i), engine, explanation);
    }
}

static void add_if(bool holds, node run, const char *rule, const char *explanation,
                   fault_list *found) {
    if (holds) {
        *ARRAY_PUSH(*found) = (fault){node_text(run, "engine"), rule, explanation, "", "", "", ""};
    }
}

static void read_run(node run, fault_list *found) {
    size_t earlier = found->count;
    if (run.file->kind == RESULT_REPLAY) {
        read_findings(run, node_text(run, "engine"), "message", found);
    } else if (node_has(run, "violation")) {
        *ARRAY_PUSH(*found) =
            read_fault(node_object(run, "violation"), node_text(run, "engine"), "message");
    }
    if (node_has(run, "further_violations")) {
        node further = node_list(run, "further_violations");
        for (size_t i = 0; i < node_length(further); i++) {
            *ARRAY_PUSH(*found) =
                read_fault(node_at(further, i), node_text(run, "engine"), "message");
        }
    }
    add_if(node_amount(run, "violations") > 0 && found->count == earlier, run, "a rule", "", found);
    add_if(node_amount_or_nan(run, "stuck") > 0, run, "stuck", "A finger was left down.", found);
    add_if(node_has(run, "memory_flat") && !node_flag(run, "memory_flat"), run, "memory",
           "Memory kept growing.", found);
}

static void read_counts(node run, fault_list *found) {
    double dropped = node_amount(run, "dropped");
    double accounted = node_amount(run, "delivered") + node_amount(run, "coalesced") + dropped;
    add_if(run_fell_behind(run) && !engine_is_baseline(node_text(run, "engine")), run, "dropped",
           "Samples were dropped under a load that should drop none.", found);
    add_if(accounted != node_amount(run, "produced"), run, "counts",
           "The samples that were delivered, coalesced and dropped are not those produced.", found);
}

void faults_read(result_file *file, fault_list *found) {
    node root = file->root;
    if (file->unfinished || file->kind == RESULT_PAIRED) {
        if (node_has(root, "findings")) {
            const char *engine = node_has(root, "engine") ? node_text(root, "engine") : "an engine";
            read_findings(root, engine, "message", found);
        }
    } else if (file->kind == RESULT_FUZZ) {
        read_findings(root, node_text(root, "engine"), "explanation", found);
    } else if (result_has_runs(file)) {
        node runs = result_runs(file);
        for (size_t i = 0; i < node_length(runs); i++) {
            read_run(node_at(runs, i), found);
        }
        if (file->kind == RESULT_STRESS || file->kind == RESULT_SOAK) {
            read_counts(root, found);
        }
    }
}

bool result_is_gate(result_file *file) {
    return file->kind == RESULT_FUZZ &&
           (node_has(file->root, "against") || node_has(file->root, "known_folder"));
}
