#include "command/summary.h"

#include "cli/allow_option.h"
#include "cli/json_put.h"
#include "command/folder.h"
#include "support/status.h"

#include <dirent.h>
#include <inttypes.h>

static uint64_t count_inputs(const char *corpus) {
    uint64_t count = 0;
    DIR *directory = opendir(corpus);
    if (directory) {
        for (const struct dirent *entry; (entry = readdir(directory));) {
            count += entry->d_name[0] != '.';
        }
        closedir(directory);
    }
    return count;
}

void fuzz_summary_print(const summary *run, FILE *out) {
    const search_result *result = run->result;
    for (int kind = 0; kind < FINDING_KINDS; kind++) {
        const finding *found = &run->found->kinds[kind];
        if (found->file) {
            fprintf(out, "\n%s (found after %.1f s, %zu commands)\n%s", found->file, found->seconds,
                    found->commands, found->text);
        }
    }
    fprintf(out,
            "\nexecutions  %" PRIu64 " in %.1f s (%.0f a second)%s\n"
            "cut short   %.1f%% ended at a fault that was found or allowed\n",
            result->end.executions, result->end.seconds, search_rate(result),
            interrupted() ? ", interrupted" : "", 100 * search_cut_short_share(result));
    if (result->end.edges) {
        fprintf(out, "coverage    %" PRIu64 " edges of %s\n", result->end.edges,
                run->instrumented ? "the engine and the checker" : "the checker alone");
    } else {
        fputs("coverage    not measured: the run ended while the corpus was being read\n", out);
    }
    fprintf(out, "corpus      %" PRIu64 " inputs in %s\nfindings   ",
            count_inputs(run->plan->corpus), run->plan->corpus);
    for (int kind = 0; kind < FINDING_KINDS; kind++) {
        if (run->found->kinds[kind].file) {
            fprintf(out, " %s", finding_kind_name(kind));
        }
    }
    fputs(findings_count(run->found) ? "\n" : " none\n", out);
}

static void put_point(json_object *object, const search_point *point) {
    put_real(object, "seconds", point->seconds);
    put_count(object, "executions", point->executions);
    put_count(object, "edges", point->edges);
}

static void put_finding(json_object *object, const finding *found, int kind) {
    put_text(object, "rule", finding_kind_name(kind));
    put_text(object, "explanation", found->explanation.message);
    put_text(object, "file", found->file);
    put_text(object, "scenario", found->text);
    put_count(object, "commands", found->commands);
    put_real(object, "seconds", found->seconds);
    put_flag(object, "reproduced", found->reproduced);
}

void fuzz_summary_to_json(const summary *run, json_object *object) {
    const search_result *result = run->result;
    put_text(object, "engine", run->found->referee->welcome.message);
    put_text(object, "engine_file", folder_engine_file(run->found->engine));
    put_count(object, "seed", run->plan->seed);
    put_real(object, "seconds", result->end.seconds);
    put_flag(object, "interrupted", interrupted());
    put_count(object, "executions", result->end.executions);
    put_real(object, "executions_per_second", search_rate(result));
    put_count(object, "cut_short", result->cut_short);
    put_real(object, "cut_short_share", search_cut_short_share(result));
    put_count(object, "corpus_inputs", count_inputs(run->plan->corpus));

    json_object *coverage = put_child(object, "coverage", json_object_new_object());
    put_flag(coverage, "instrumented", run->instrumented);
    put_count(coverage, "edges", result->end.edges);

    allow_put_json(object, run->found->allowed);
    json_object *found = put_child(object, "findings", json_object_new_array());
    for (int kind = 0; kind < FINDING_KINDS; kind++) {
        if (run->found->kinds[kind].file) {
            put_finding(push_row(found), &run->found->kinds[kind], kind);
        }
    }
    json_object *timeline = put_child(object, "timeline", json_object_new_array());
    for (size_t i = 0; i < result->timeline.count; i++) {
        put_point(push_row(timeline), &result->timeline.items[i]);
    }
}
