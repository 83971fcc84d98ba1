#include "command/summary.h"

#include "cli/allow_option.h"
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

static json_object *point_json(const search_point *point) {
    json_object *object = json_object_new_object();
    json_object_object_add(object, "seconds", json_object_new_double(point->seconds));
    json_object_object_add(object, "executions", json_object_new_uint64(point->executions));
    json_object_object_add(object, "edges", json_object_new_uint64(point->edges));
    return object;
}

static json_object *finding_json(const finding *found, int kind) {
    json_object *object = json_object_new_object();
    json_object_object_add(object, "rule", json_object_new_string(finding_kind_name(kind)));
    json_object_object_add(object, "explanation",
                           json_object_new_string(found->explanation.message));
    json_object_object_add(object, "file", json_object_new_string(found->file));
    json_object_object_add(object, "scenario", json_object_new_string(found->text));
    json_object_object_add(object, "commands", json_object_new_uint64(found->commands));
    json_object_object_add(object, "seconds", json_object_new_double(found->seconds));
    json_object_object_add(object, "reproduced", json_object_new_boolean(found->reproduced));
    return object;
}

static json_object *add_child(json_object *parent, const char *key, json_object *value) {
    json_object_object_add(parent, key, value);
    return value;
}

void fuzz_summary_to_json(const summary *run, json_object *object) {
    const search_result *result = run->result;
    add_child(object, "engine", json_object_new_string(run->found->referee->welcome.message));
    add_child(object, "engine_file",
              json_object_new_string(folder_engine_file(run->found->engine)));
    add_child(object, "seed", json_object_new_uint64(run->plan->seed));
    add_child(object, "seconds", json_object_new_double(result->end.seconds));
    add_child(object, "interrupted", json_object_new_boolean(interrupted()));
    add_child(object, "executions", json_object_new_uint64(result->end.executions));
    add_child(object, "executions_per_second", json_object_new_double(search_rate(result)));
    add_child(object, "cut_short", json_object_new_uint64(result->cut_short));
    add_child(object, "cut_short_share", json_object_new_double(search_cut_short_share(result)));
    add_child(object, "corpus_inputs", json_object_new_uint64(count_inputs(run->plan->corpus)));

    json_object *coverage = add_child(object, "coverage", json_object_new_object());
    add_child(coverage, "instrumented", json_object_new_boolean(run->instrumented));
    add_child(coverage, "edges", json_object_new_uint64(result->end.edges));

    allow_put_json(object, run->found->allowed);
    json_object *found = add_child(object, "findings", json_object_new_array());
    for (int kind = 0; kind < FINDING_KINDS; kind++) {
        if (run->found->kinds[kind].file) {
            json_object_array_add(found, finding_json(&run->found->kinds[kind], kind));
        }
    }
    json_object *timeline = add_child(object, "timeline", json_object_new_array());
    for (size_t i = 0; i < result->timeline.count; i++) {
        json_object_array_add(timeline, point_json(&result->timeline.items[i]));
    }
}
