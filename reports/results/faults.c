#include "results/faults.h"

#include <string.h>

bool engine_is_baseline(const char *engine) {
    return strcmp(engine, BASELINE_ENGINE) == 0;
}

bool fault_is_among(const fault *wanted, const fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(faults[i].engine, wanted->engine) == 0 &&
            strcmp(faults[i].rule, wanted->rule) == 0) {
            return true;
        }
    }
    return false;
}

static void read_findings(node root, const char *explanation, fault_list *found) {
    node findings = node_list(root, "findings");
    for (size_t i = 0; i < node_length(findings); i++) {
        node finding = node_at(findings, i);
        *ARRAY_PUSH(*found) =
            (fault){node_text(root, "engine"), node_text(finding, "rule"),
                    node_text(finding, explanation), node_text_or_empty(finding, "scenario")};
    }
}

static void read_violation(node run, fault_list *found) {
    if (node_amount(run, "violations") == 0) {
        return;
    }
    fault broken = {node_text(run, "engine"), "a rule", "", ""};
    if (node_has(run, "violation")) {
        node first = node_object(run, "violation");
        broken.rule = node_text(first, "rule");
        broken.explanation = node_text(first, "message");
    }
    *ARRAY_PUSH(*found) = broken;
}

static void read_run(node run, fault_list *found) {
    const char *engine = node_text(run, "engine");
    read_violation(run, found);
    if (node_amount_or_nan(run, "stuck") > 0) {
        *ARRAY_PUSH(*found) = (fault){engine, "stuck", "A finger was left down.", ""};
    }
    if (node_has(run, "memory_flat") && !node_flag(run, "memory_flat")) {
        *ARRAY_PUSH(*found) = (fault){engine, "memory", "Memory kept growing.", ""};
    }
}

static void read_sweep(node root, fault_list *found) {
    node results = node_filter(node_list(root, "results"), node_was_measured);
    for (size_t i = 0; i < node_length(results); i++) {
        read_violation(node_at(results, i), found);
    }
}

void faults_read(result_file *file, fault_list *found) {
    if (file->kind == RESULT_FUZZ) {
        read_findings(file->root, "explanation", found);
    } else if (file->kind == RESULT_REPLAY) {
        read_findings(file->root, "message", found);
    } else if (file->kind == RESULT_SWEEP) {
        read_sweep(file->root, found);
    } else if (file->kind == RESULT_STRESS || file->kind == RESULT_SOAK) {
        read_run(file->root, found);
    }
}
