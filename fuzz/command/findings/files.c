#include "command/findings/files.h"

#include "cli/outputs.h"
#include "cli/result.h"
#include "cli/rules_option.h"
#include "cli/sanitized.h"
#include "command/findings/folder.h"
#include "support/directory.h"
#include "support/text.h"

#include <inttypes.h>

enum { COMMENT_WIDTH = 96 };

#define REPRODUCE "Reproduce: "

/* Frees `text`. Wrapping is for prose; a command to paste stays on one line. */
static void write_comment(FILE *out, char *text, size_t width) {
    for (const char *rest = text; *rest;) {
        size_t length = strcspn(rest, "\r\n");
        const char *space = length > width ? memrchr(rest, ' ', width) : NULL;
        length = space ? (size_t)(space - rest) : length;
        fprintf(out, "#%s%.*s\n", length ? " " : "", (int)length, rest);
        rest += length + (rest[length] != '\0');
    }
    free(text);
}

static char *reproducing_command(const findings *all, const finding *found) {
    symptom_kind kind = found->seen.kind;
    if (kind != SYMPTOM_LEAK && kind != SYMPTOM_DIFFERENCE) {
        bool checks = !all->against || all->rules;
        const char *words[] = {
            "touchstone", "run",       checks ? rules_option_for_run() : "--quiet",
            "--engine",   all->engine, found->file};
        return result_command_line(COUNT_OF(words), words);
    }
    const char *words[12] = {"touchstone", "fuzz",      "--seconds", "0",
                             "--seeds",    found->file, "--engine",  all->engine};
    int count = 8;
    const char *options[][2] = {{"--against", all->against}, {"--rules", all->rules}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i][1]) {
            words[count++] = options[i][0];
            words[count++] = options[i][1];
        }
    }
    return result_command_line(count, words);
}

static char *compose(const findings *all, const finding *found, const char *script,
                     const char *evidence) {
    const symptom *seen = &found->seen;
    text_builder text;
    FILE *out = text_begin(&text);
    write_comment(out, memory_format("%s: %s", seen->name, seen->explanation), COMMENT_WIDTH);
    if (seen->kind == SYMPTOM_RULE) {
        write_comment(out, memory_format("The rule: %s", rule_promise(seen->broken)),
                      COMMENT_WIDTH);
    }
    if (seen->kind == SYMPTOM_DIFFERENCE) {
        write_comment(out, memory_format("\n%s\n", evidence), SIZE_MAX);
    }
    char *command = reproducing_command(all, found);
    const char *setting = seen->kind == SYMPTOM_CRASH ? SANITIZED_VARIABLE "=1 " : "";
    write_comment(out, memory_format(REPRODUCE "%s%s", setting, command), SIZE_MAX);
    free(command);
    fputs(script, out);
    return text_end(&text);
}

static bool is_spared(const findings *all, const char *path) {
    bool spared = false;
    for (size_t i = 0; i < COUNT_OF(all->spared); i++) {
        for (size_t each = 0; each < all->spared[i]->count; each++) {
            spared |= folder_is_same_file(path, all->spared[i]->items[each].path);
        }
    }
    return spared;
}

/* Each file of a finding starts with its name. */
static bool may_replace(const char *path, const char *name) {
    char *mark = memory_format("# %s:", name);
    bool replaceable = output_is_replaceable(path, mark);
    free(mark);
    return replaceable;
}

static void save(findings *all, const char *path, const char *name, const char *text) {
    if (!may_replace(path, name)) {
        fail("will not replace %s: it is not a finding that touchstone wrote", path);
        all->unsaved = true;
    } else if (!is_spared(all, path)) {
        all->unsaved |= !directory_make_for(path) || !result_save_text(path, text, strlen(text));
    }
}

static char *log_beside(const char *file) {
    return memory_format("%.*s.log", (int)(strlen(file) - strlen(".scn")), file);
}

void files_save(findings *all, finding *found, const char *script, const char *evidence) {
    const char *name = found->seen.name;
    free(found->file);
    free(found->text);
    found->file = memory_format("%s/%s%s.scn", all->directory,
                                found->standing == STANDING_KNOWN ? "known/" : "", name);
    found->text = compose(all, found, script, evidence);
    if (evidence && found->seen.kind != SYMPTOM_DIFFERENCE) {
        char *path = log_beside(found->file);
        char *log = memory_format("# %s:\n%s", name, evidence);
        save(all, path, name, log);
        free(log);
        free(path);
    }
    save(all, found->file, name, found->text);
}

void files_withdraw(findings *all, finding *found) {
    char *log = log_beside(found->file);
    const char *paths[] = {found->file, log};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (may_replace(paths[i], found->seen.name) && !is_spared(all, paths[i])) {
            unlink(paths[i]);
        }
    }
    free(log);
    free(found->file);
    free(found->text);
    found->file = found->text = NULL;
}

static bool read_name(const char *text, symptom *named) {
    char name[NAME_ROOM];
    char colon = '\0';
    size_t gap = *text == '#' ? 1 + strspn(text + 1, " \t\xc2\xa0") : 0; /* or no-break spaces */
    return gap && sscanf(text + gap, "%127[^: \n]%c", name, &colon) == 2 && colon == ':' &&
           symptom_named(name, named);
}

bool files_read_known(findings *all, const char *folder) {
    input_list files = {0};
    bool is_well = inputs_read(folder, INPUTS_SCENARIOS, &files);
    for (size_t i = 0; is_well && i < files.count; i++) {
        input *file = &files.items[i];
        symptom named;
        if (!read_name(file->text, &named)) {
            is_well = !fail("%s:1: a known finding starts with its name, as in '# swallow:'; keep "
                            "the first line that 'touchstone fuzz' wrote",
                            file->path);
        } else if ((is_well = input_is_scenario(file))) {
            findings_list(all, &named, file->path, file->text);
            *file = (input){0};
        }
    }
    inputs_free(&files);
    return is_well;
}

void files_accept(findings *all, const char *folder) {
    for (size_t i = 0; i < all->list.count; i++) {
        finding *found = all->list.items[i];
        if (!finding_stands(found, STANDING_NEW)) {
            continue;
        }
        char *path = memory_format("%s/%s.scn", folder, found->seen.name);
        for (unsigned copy = 2; access(path, F_OK) == 0; copy++) {
            free(path);
            path = memory_format("%s/%s.%u.scn", folder, found->seen.name, copy);
        }
        if (result_save_text(path, found->text, strlen(found->text))) {
            fprintf(stderr, "Accepted %s\n", path);
            found->standing = STANDING_LISTED;
        }
        free(path);
    }
}

static bool is_finding(const input *file, symptom *named) {
    const char *base = basename(file->path);
    return read_name(file->text, named) && strstr(file->text, "# " REPRODUCE) &&
           text_starts(base, named->name) && strcmp(base + strlen(named->name), ".scn") == 0;
}

input_list files_read_earlier(const findings *all) {
    input_list files = {0};
    input_list earlier = {0};
    char *known = memory_format("%s/known", all->directory);
    inputs_read(all->directory, INPUTS_SCENARIOS_ON_TOP, &files);
    if (access(known, F_OK) == 0) {
        inputs_read(known, INPUTS_SCENARIOS_ON_TOP, &files);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (is_finding(&files.items[i], &(symptom){0})) {
            *ARRAY_PUSH(earlier) = files.items[i];
            files.items[i] = (input){0};
        }
    }
    inputs_free(&files);
    free(known);
    return earlier;
}

static bool is_current(const findings *all, const char *path) {
    bool current = false;
    for (size_t i = 0; i < all->list.count; i++) {
        current |= all->list.items[i]->file && strcmp(all->list.items[i]->file, path) == 0;
    }
    return current;
}

void files_retire(findings *all, const input_list *earlier, const char *corpus) {
    for (const input *file = earlier->items; file < ARRAY_END(*earlier); file++) {
        symptom named;
        if (!read_name(file->text, &named) || is_current(all, file->path) ||
            findings_waive(all, named.name) || is_spared(all, file->path)) {
            continue;
        }
        char *kept = memory_format("%s/was-%s-%016" PRIx64 ".scn", corpus, named.name,
                                   text_hash(file->text));
        char *log = log_beside(file->path);
        if (rename(file->path, kept) == 0) {
            fprintf(stderr, "%s is no finding of this run; it is now %s\n", file->path, kept);
            if (may_replace(log, named.name) || output_is_replaceable(log, "Sanitizer")) {
                unlink(log);
            }
        }
        free(log);
        free(kept);
    }
}
