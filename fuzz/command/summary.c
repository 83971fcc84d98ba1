#include "command/summary.h"

#include "cli/json_put.h"
#include "command/findings/folder.h"
#include "engine/engines.h"
#include "support/status.h"

#include <inttypes.h>

const char *fuzz_summary_doubt(const summary *run) {
    const search_result *result = run->result;
    if (interrupted()) {
        return "the run was interrupted";
    }
    if (result->left_unjudged) {
        return "the scene or a known finding could not be run";
    }
    if (search_share(result, result->unsteady) > 0.9) {
        return "the builds differed on nearly every scenario, but never steadily";
    }
    if (run->plan->seconds == 0) {
        return result->judged + result->cut_short ? NULL : "no scenario was judged";
    }
    return result->callbacks ? NULL : "no scenario with a callback was judged to its end";
}

/* Those of one standing: for (size_t i = 0; (found = next_of(run, wanted, &i));). */
static const finding *next_of(const summary *run, standing wanted, size_t *index) {
    while (*index < run->found->list.count) {
        const finding *found = run->found->list.items[(*index)++];
        if (finding_stands(found, wanted)) {
            return found;
        }
    }
    return NULL;
}

/* ---- Text ---- */

static const char *needs_of(symptom_kind kind) {
    return kind == SYMPTOM_RULE   ? "with --rules"
           : kind == SYMPTOM_LEAK ? "without --allow leak"
                                  : "with --against, and without --allow difference";
}

static void print_others(const summary *run, FILE *out, standing wanted, const char *label) {
    const finding *found = NULL;
    for (size_t i = 0; (found = next_of(run, wanted, &i));) {
        fprintf(out, "%-11s %s", label, found->seen.name);
        if (wanted == STANDING_FIXED) {
            fprintf(out, ": %s no longer shows it, and can be deleted\n", found->file);
        } else if (wanted == STANDING_UNJUDGED) {
            fprintf(out, ": %s needs a run %s\n", found->file, needs_of(found->seen.kind));
        } else {
            fprintf(out, " (met %" PRIu64 " time%s)%s%s\n", found->times,
                    found->times == 1 ? "" : "s", found->file ? ": " : "",
                    found->file ? found->file : "");
        }
    }
}

static void print_figures(const summary *run, FILE *out) {
    const search_result *result = run->result;
    fprintf(out, "\nexecutions  %" PRIu64 " in %.1f s (%.0f a second, %" PRIu32 " job%s)%s\n",
            result->end.executions, result->end.seconds, search_rate(result), run->plan->jobs,
            run->plan->jobs == 1 ? "" : "s", interrupted() ? ", interrupted" : "");
    fprintf(out, "judged      %" PRIu64 " to their end (%.1f%%), with %" PRIu64 " callbacks\n",
            result->judged, 100 * search_share(result, result->judged), result->callbacks);
    fprintf(out, "cut short   %.1f%% ended at a fault that was found or allowed\n",
            100 * search_share(result, result->cut_short));
    if (run->found->against) {
        fprintf(out, "unsteady    %.1f%% differed, but not steadily\n",
                100 * search_share(result, result->unsteady));
    }
    if (result->unexamined) {
        fprintf(out, "unexamined  %.1f%% raised a doubt that there was no time for\n",
                100 * search_share(result, result->unexamined));
    }
    fprintf(out, "coverage    %" PRIu64 " edges of %s\n", result->end.edges,
            result->engine.instrumented ? "the engine and the harness" : "the harness alone");
    fprintf(out, "corpus      %zu inputs in %s\n", result->corpus_inputs, run->plan->corpus);
}

void fuzz_summary_print(const summary *run, FILE *out) {
    const finding *found = NULL;
    for (size_t i = 0; (found = next_of(run, STANDING_NEW, &i));) {
        fprintf(out, "\n%s (found after %.1f s, %zu command%s)\n%s", found->file, found->seconds,
                found->commands, found->commands == 1 ? "" : "s", found->text);
    }
    print_figures(run, out);
    print_others(run, out, STANDING_LISTED, "known");
    print_others(run, out, STANDING_KNOWN, "known");
    print_others(run, out, STANDING_WAIVED, "waived");
    print_others(run, out, STANDING_FIXED, "fixed");
    print_others(run, out, STANDING_UNJUDGED, "not judged");
    fputs("findings   ", out);
    for (size_t i = 0; (found = next_of(run, STANDING_NEW, &i));) {
        fprintf(out, " %s", found->seen.name);
    }
    fputs(findings_count(run->found, STANDING_NEW) ? "\n" : " none\n", out);
}

/* ---- JSON ---- */

static void put_point(json_object *object, const search_point *point) {
    put_real(object, "seconds", point->seconds);
    put_count(object, "executions", point->executions);
    put_count(object, "edges", point->edges);
}

static void put_findings(json_object *array, const summary *run, standing wanted) {
    const finding *found = NULL;
    for (size_t i = 0; (found = next_of(run, wanted, &i));) {
        json_object *object = push_row(array);
        put_text(object, "name", found->seen.name);
        put_text(object, "rule", symptom_family(&found->seen));
        put_count(object, "times", found->times);
        if (found->file) {
            put_text(object, "explanation", found->seen.explanation);
            put_text(object, "file", found->file);
            put_text(object, "scenario", found->text);
            put_count(object, "commands", found->commands);
            put_real(object, "seconds", found->seconds);
            put_flag(object, "reproduced", found->reproduced);
        }
    }
}

static void put_setting(const summary *run, json_object *object) {
    const search_result *result = run->result;
    put_text(object, "engine", result->engine.name);
    put_text(object, "engine_file", folder_engine_file(run->found->engine));
    const char *texts[][2] = {
        {"rules", run->plan->checks ? rules_name(result->engine.rules) : NULL},
        {"against", run->found->against},
        {"known_folder", run->known},
        {"scene", run->plan->scene ? run->plan->scene->path : NULL},
        {"no_verdict", fuzz_summary_doubt(run)}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i][1]) {
            put_text(object, texts[i][0], texts[i][1]);
        }
    }
    put_count(object, "seed", run->plan->seed);
    put_count(object, "jobs", run->plan->jobs);
    json_object *allowed = put_child(object, "allowed", json_object_new_array());
    for (char *const *name = run->found->allowed; name && *name; name++) {
        json_object_array_add(allowed, json_object_new_string(*name));
    }
}

void fuzz_summary_to_json(const summary *run, json_object *object) {
    const search_result *result = run->result;
    put_setting(run, object);
    put_real(object, "seconds", result->end.seconds);
    put_flag(object, "interrupted", interrupted());
    put_count(object, "executions", result->end.executions);
    put_real(object, "executions_per_second", search_rate(result));
    put_count(object, "judged", result->judged);
    put_count(object, "callbacks", result->callbacks);
    put_count(object, "unsteady", result->unsteady);
    put_count(object, "unexamined", result->unexamined);
    put_count(object, "cut_short", result->cut_short);
    put_real(object, "cut_short_share", search_share(result, result->cut_short));
    put_count(object, "corpus_inputs", result->corpus_inputs);

    json_object *coverage = put_child(object, "coverage", json_object_new_object());
    put_flag(coverage, "instrumented", result->engine.instrumented);
    put_count(coverage, "edges", result->end.edges);

    put_findings(put_child(object, "findings", json_object_new_array()), run, STANDING_NEW);
    json_object *known = put_child(object, "known", json_object_new_array());
    put_findings(known, run, STANDING_LISTED);
    put_findings(known, run, STANDING_KNOWN);
    put_findings(put_child(object, "fixed", json_object_new_array()), run, STANDING_FIXED);
    put_findings(put_child(object, "unjudged", json_object_new_array()), run, STANDING_UNJUDGED);
    put_findings(put_child(object, "waived_findings", json_object_new_array()), run,
                 STANDING_WAIVED);
    json_object *timeline = put_child(object, "timeline", json_object_new_array());
    for (size_t i = 0; i < result->timeline.count; i++) {
        put_point(push_row(timeline), &result->timeline.items[i]);
    }
}
