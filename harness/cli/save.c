/* How a result reaches the disk: written beside its file, then renamed over it. */
#include "cli/result.h"

#include "support/memory.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static bool is_standard_output(const char *path) {
    struct stat named;
    struct stat output;
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0 ||
           (stat(path, &named) == 0 && fstat(fileno(results()), &output) == 0 &&
            named.st_dev == output.st_dev && named.st_ino == output.st_ino);
}

static int directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

char *result_replaced_file(const char *path) {
    if (is_standard_output(path)) {
        return NULL;
    }
    char *file = memory_format("%s", path);
    for (int links = 0; links < MAX_LINKS; links++) {
        struct stat status;
        if (lstat(file, &status) != 0 || S_ISREG(status.st_mode)) {
            return file;
        }
        char link[PATH_MAX];
        ssize_t length = readlink(file, link, sizeof link);
        if (length <= 0 || text_starts(file, "/dev/fd/") || text_starts(file, "/proc/")) {
            break;
        }
        char *next = memory_format("%.*s%.*s", link[0] == '/' ? 0 : directory_length(file), file,
                                   (int)length, link);
        free(file);
        file = next;
    }
    free(file);
    return NULL;
}

/* Opens a new file beside `file`, with the permissions that `file` has or would get. */
static FILE *open_draft(const char *file, char **draft) {
    *draft = memory_format("%.*s.touchstone-XXXXXX", directory_length(file), file);
    if (access(file, W_OK) != 0 && (errno != ENOENT || !file[0])) {
        return NULL;
    }
    int descriptor = mkostemp(*draft, O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    mode_t mask = umask(0);
    umask(mask);
    struct stat status;
    fchmod(descriptor, stat(file, &status) == 0 ? status.st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "w");
}

static bool copy(FILE *from, FILE *out) {
    char block[1 << 16];
    size_t length = 0;
    do {
        length = fread(block, 1, sizeof block, from);
    } while (length && fwrite(block, 1, length, out) == length);
    return !length && !ferror(from) && fflush(out) == 0;
}

/* With no `from`, only tries whether a draft can be made. */
static bool replace(const char *file, FILE *from) {
    char *draft = NULL;
    FILE *out = open_draft(file, &draft);
    bool done =
        out && (!from || (copy(from, out) && fsync(fileno(out)) == 0 && rename(draft, file) == 0));
    int cause = errno;
    if (out) {
        fclose(out);
        unlink(draft);
    }
    free(draft);
    errno = cause;
    return done;
}

/* With no `from`, only checks: opening a pipe would wait for its reader, then end its input. */
static bool append(const char *path, FILE *from) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (!from) {
        return access(path, W_OK) == 0;
    }
    FILE *out = fopen(path, "a");
    if (!out) {
        return false;
    }
    bool written = copy(from, out);
    return fclose(out) == 0 && written;
}

static bool save(const char *path, FILE *from) {
    char *file = NULL;
    bool done = false;
    if (is_standard_output(path)) {
        progress_clear();
        done = !from || copy(from, results());
    } else {
        file = result_replaced_file(path);
        done = file ? replace(file, from) : append(path, from);
    }
    if (!done) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
    free(file);
    return done;
}

bool result_can_save(const char *path) {
    return save(path, NULL);
}

bool result_save_file(const char *path, FILE *from) {
    if (!from || ferror(from) || fseek(from, 0, SEEK_SET) != 0) {
        fail("cannot prepare %s: %s", path, strerror(errno));
        return false;
    }
    return save(path, from);
}

bool result_save_text(const char *path, const char *text, size_t length) {
    FILE *from = fmemopen((void *)text, length, "r");
    bool done = result_save_file(path, from);
    if (from) {
        fclose(from);
    }
    return done;
}

bool result_save(const char *path, json_object *object) {
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    char *text = memory_format("%s\n", json_object_to_json_string_ext(object, style));
    bool done = result_save_text(path, text, strlen(text));
    free(text);
    return done;
}
