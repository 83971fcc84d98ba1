#include "cli/outputs.h"

#include "cli/result.h"
#include "engine/engines.h"
#include "support/lines.h"
#include "support/memory.h"
#include "support/status.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIGNATURE_WITHIN = 512 };

/* A file by its identity. One that does not exist yet is a name in a directory. */
typedef struct place {
    dev_t device;
    ino_t inode;
    char *new_name;
    const char *path;
    bool is_input;
} place;

static ARRAY(place) taken;

void outputs_spare(const char *input) {
    struct stat status;
    bool is_standard = input && strcmp(input, "-") == 0;
    if (input && (is_standard ? fstat(STDIN_FILENO, &status) : stat(input, &status)) == 0 &&
        S_ISREG(status.st_mode)) {
        *ARRAY_PUSH(taken) = (place){status.st_dev, status.st_ino, NULL, input, true};
    }
}

void outputs_spare_engine(const char *name) {
    outputs_spare(engine_built_in(name) ? NULL : name);
}

static place place_of(const char *path) {
    struct stat status = {0};
    place found = {.path = path};
    char *file = result_replaced_file(path);
    if (file && stat(file, &status) != 0) {
        found.new_name = memory_format("%s", basename(file));
        *basename(file) = '\0';
        stat(*file ? file : ".", &status);
    } else if (!file && strcmp(path, "-") != 0) {
        stat(path, &status);
    }
    free(file);
    found.device = status.st_dev;
    found.inode = found.new_name || S_ISREG(status.st_mode) ? status.st_ino : 0;
    return found;
}

static bool take_place(const char *path) {
    place wanted = place_of(path);
    *ARRAY_PUSH(taken) = wanted;
    for (const place *other = taken.items; other < taken.items + taken.count - 1; other++) {
        if (wanted.inode && other->inode == wanted.inode && other->device == wanted.device &&
            (!wanted.new_name || strcmp(wanted.new_name, other->new_name) == 0)) {
            fail("will not write %s: it is also the %s %s", path,
                 other->is_input ? "input" : "output", other->path);
            return false;
        }
    }
    return true;
}

/* Opens what saving to `path` would replace, and returns its name. NULL: nothing is at stake. */
static char *open_at_stake(const char *path, lines *in) {
    char *file = result_replaced_file(path);
    struct stat status;
    if (file && stat(file, &status) == 0 && status.st_size > 0) {
        lines_open(in, file);
        return file;
    }
    free(file);
    return NULL;
}

static bool refuse(const char *path, const char *what) {
    fail("will not replace %s: it is not %s that touchstone wrote; delete it, or name another file",
         path, what);
    return false;
}

bool output_is_replaceable(const char *path, const char *signature) {
    lines in;
    char *file = open_at_stake(path, &in);
    if (!file) {
        return true;
    }
    size_t size;
    const unsigned char *start = lines_peek(&in, SIGNATURE_WITHIN, &size);
    bool is_ours = memmem(start, size < SIGNATURE_WITHIN ? size : SIGNATURE_WITHIN, signature,
                          strlen(signature));
    lines_close(&in);
    free(file);
    return is_ours;
}

bool output_claim_text(const char *path, const char *signature, const char *what) {
    return result_can_save(path) && take_place(path) &&
           (output_is_replaceable(path, signature) || refuse(path, what));
}

/* NULL unless the text is one result of that kind, and no more. */
static json_object *parse_result(const char *text, const char *kind) {
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *root = json_tokener_parse_ex(tokener, text, -1);
    json_tokener_free(tokener);
    const char *found = result_kind_of(root);
    if (found && strcmp(found, kind) == 0) {
        return root;
    }
    json_object_put(root);
    return NULL;
}

bool output_claim_result(const char *path, const char *kind, json_object **earlier) {
    *earlier = NULL;
    if (!result_can_save(path) || !take_place(path)) {
        return false;
    }
    lines in;
    char *file = open_at_stake(path, &in);
    if (!file) {
        return true;
    }
    const char *text = lines_whole(&in, RESULT_MAX_MEBIBYTES);
    char *what = memory_format("a %s result", kind);
    bool is_ours = (text && (*earlier = parse_result(text, kind))) || refuse(path, what);
    free(what);
    lines_close(&in);
    free(file);
    return is_ours;
}
