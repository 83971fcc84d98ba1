#include "sections/sections.h"

#include "results/extent.h"

#include <stdlib.h>
#include <string.h>

char *label_among(const file_list *files, const result_file *file) {
    return files->count > 1 ? memory_format(" (%s)", file->name) : memory_format("%s", "");
}

void label_runs(const file_list *files) {
    for (size_t i = 0; i < files->count; i++) {
        node run = files->items[i]->root;
        bool is_alone = true;
        for (size_t j = 0; j < files->count; j++) {
            node other = files->items[j]->root;
            is_alone &= i == j || files->items[i]->kind != files->items[j]->kind ||
                        strcmp(node_text(run, "engine"), node_text(other, "engine")) != 0 ||
                        strcmp(node_text_or_empty(run, "profile"),
                               node_text_or_empty(other, "profile")) != 0;
        }
        files->items[i]->label =
            is_alone ? memory_format("%s", "") : label_among(files, files->items[i]);
    }
}

static char *describe_origin(node origin) {
    node machine = node_object(origin, "machine");
    double cores = node_amount(machine, "cores");
    return memory_format("%s, %s core%s, %s, %s. Built by %s from touchstone %s, commit %s.",
                         node_text(machine, "cpu"), COUNT(cores), PLURAL(cores),
                         node_text(machine, "arch"), node_text(machine, "os"),
                         node_text(origin, "compiler"), node_text(origin, "version"),
                         node_text(origin, "commit"));
}

static void note_machines(page *report, const file_list *files) {
    json_object *users = json_object_new_object(); /* description -> the names of its files */
    for (size_t i = 0; i < files->count; i++) {
        result_file *file = files->items[i];
        if (!file->origin.json) {
            continue;
        }
        char *description = describe_origin(file->origin);
        const char *earlier = json_object_get_string(json_object_object_get(users, description));
        char *names =
            memory_format("%s%s%s", earlier ? earlier : "", earlier ? ", " : "", file->name);
        json_object_object_add(users, description, json_object_new_string(names));
        free(names);
        free(description);
    }
    bool several = json_object_object_length(users) > 1;
    json_object_iter machine;
    json_object_object_foreachC(users, machine) {
        page_note(report, "%s%s%s", several ? json_object_get_string(machine.val) : "",
                  several ? ": " : "", machine.key);
    }
    if (several) {
        page_verdict(report, TONE_PLAIN, "The results come from more than one machine or build.");
    }
    json_object_put(users);
}

static void warn_of_doubts(page *report, result_file *file) {
    if (file->unfinished) {
        report_unfinished(report, file);
        return;
    }
    const char *shortfall = extent_shortfall(file, NULL);
    if (shortfall) {
        page_verdict(report, TONE_WARNING, "%s is partial: %s.", file->name, shortfall);
    }
    bool timed = file->kind != RESULT_FUZZ && file->kind != RESULT_REPLAY;
    if (timed && strstr(node_text_or_empty(file->origin, "compiler"), "sanitized")) {
        page_verdict(report, TONE_WARNING, "%s was timed under a sanitizer.", file->name);
    }
}

/* One line for each day and commit. */
static void add_bylines(page *report, const file_list *files) {
    json_object *seen = json_object_new_object();
    for (size_t i = 0; i < files->count; i++) {
        node origin = files->items[i]->origin;
        char *text =
            memory_format("Measured on %.10s at commit %s", node_text_or_empty(origin, "date"),
                          node_text_or_empty(origin, "commit"));
        if (origin.json && !json_object_object_get(seen, text)) {
            json_object_object_add(seen, text, json_object_new_string(files->items[i]->name));
        }
        free(text);
    }
    json_object_iter line;
    json_object_object_foreachC(seen, line) {
        bool several = json_object_object_length(seen) > 1;
        page_byline(report, "%s%s%s%s", line.key, several ? " (" : "",
                    several ? json_object_get_string(line.val) : "", several ? ")" : "");
    }
    json_object_put(seen);
}

void report_origins(page *report, const file_list *files) {
    add_bylines(report, files);
    page_enter(report, SECTION_ORIGIN);
    note_machines(report, files);
    table commands = table_with("Result|Date|Seed|Command");
    for (size_t i = 0; i < files->count; i++) {
        result_file *file = files->items[i];
        /* As written: a seed has more digits than a double holds. */
        const char *seed =
            json_object_get_string(json_object_object_get(file->origin.json, "seed"));
        table_text(&commands, "%s", file->name);
        table_text(&commands, "%s", node_text_or_empty(file->origin, "date"));
        table_text(&commands, "%s", seed ? seed : "");
        table_text(&commands, "%s",
                   file->origin.json ? node_text(file->origin, "command") : "hyperfine");
        warn_of_doubts(report, file);
    }
    page_table(report, &commands, EVERYWHERE);
}
