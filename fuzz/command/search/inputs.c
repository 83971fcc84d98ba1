#include "command/search/inputs.h"

#include "scenario/reader.h"
#include "support/text.h"
#include "worker/protocol.h"

#include <fts.h>

/* For a text whose last line has no ending. If it is a capture, this warns of the cut. */
static bool is_cut_capture(const char *path, const char *text, size_t size) {
    lines in;
    lines_open_memory(&in, path, text, size);
    reader *source = reader_create(&in);
    while (reader_next(source)) {
    }
    reader_warn_of_cut(source, stderr);
    bool is_capture = reader_is_capture(source);
    reader_destroy(source);
    lines_close(&in);
    return is_capture;
}

static bool read_file(const char *path, input_list *list) {
    lines in;
    text_builder text;
    FILE *out = text_begin(&text);
    size_t size = 0, ended_size = 0;
    lines_open(&in, path);
    for (const char *line; !in.error && (line = lines_next(&in));) {
        fprintf(out, "%s\n", line);
        if ((size += in.length + 1) > SCENE_MAX) {
            lines_fail(&in, "the file has over %d MiB; 'repeat' makes a scene shorter",
                       SCENE_MAX >> 20);
        }
        ended_size = in.lacks_ending ? ended_size : size;
    }
    char *whole = text_end(&text);
    bool is_read = !in.error;
    if (is_read) {
        if (ended_size < size && is_cut_capture(path, whole, size - 1)) {
            whole[ended_size] = '\0';
        }
        *ARRAY_PUSH(*list) = (input){memory_format("%s", path), whole};
    } else {
        fail("%s", in.error);
        free(whole);
    }
    lines_close(&in);
    return is_read;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_chosen(const FTSENT *entry, input_choice choice) {
    const char *dot = strrchr(entry->fts_name, '.');
    if (entry->fts_level == 0 || dot == entry->fts_name) {
        return entry->fts_level == 0;
    }
    if (entry->fts_info == FTS_D) {
        return choice != INPUTS_SCENARIOS_ON_TOP;
    }
    return choice == INPUTS_ALL || (dot && strcasecmp(dot, ".scn") == 0);
}

bool inputs_read(const char *path, input_choice choice, input_list *list) {
    FTS *walk = fts_open((char *const[]){(char *)path, NULL}, FTS_LOGICAL, by_name);
    bool is_well = walk || !fail("'%s' is no file or folder", path);
    for (FTSENT *entry; is_well && (entry = fts_read(walk));) {
        bool is_file =
            entry->fts_info == FTS_F || (entry->fts_info == FTS_DEFAULT && !entry->fts_level);
        if (!is_chosen(entry, choice)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_errno) {
            is_well = !fail("%s: %s", entry->fts_path, strerror(entry->fts_errno));
        } else if (is_file && !read_file(entry->fts_path, list)) {
            is_well = choice != INPUTS_SCENARIOS && entry->fts_level > 0;
        }
    }
    if (walk) {
        fts_close(walk);
    }
    return is_well;
}

void inputs_free(input_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
        free(list->items[i].text);
    }
    free(list->items);
    *list = (input_list){0};
}

bool input_is_scenario(const input *file) {
    lines in;
    lines_open_memory(&in, file->path, file->text, strlen(file->text));
    reader *source = reader_create(&in);
    while (reader_next(source)) {
    }
    reader_destroy(source);
    bool is_well = !in.error || !fail("%s", in.error);
    lines_close(&in);
    return is_well;
}
