/* How a result reaches the disk: written beside its file, then renamed over it. */
#include "cli/result.h"

#include "support/memory.h"
#include "support/status.h"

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
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
            named.st_dev == output.st_dev && named.st_ino == output.st_ino);
}

static int directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* The file that `path` leads to, which need not exist yet. NULL if it is a device, a pipe or an
 * open descriptor, which a rename would not reach. */
static char *replaceable_file(const char *path) {
    char *file = memory_format("%s", path);
    for (int links = 0; links < MAX_LINKS; links++) {
        struct stat status;
        if (lstat(file, &status) != 0 || S_ISREG(status.st_mode)) {
            return file;
        }
        char link[PATH_MAX];
        ssize_t length = readlink(file, link, sizeof link);
        if (length <= 0 || strstr(file, "/dev/fd/") == file || strstr(file, "/proc/") == file) {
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

static bool write_all(FILE *out, const char *text, size_t length) {
    return fwrite(text, 1, length, out) == length && fflush(out) == 0;
}

/* With no `text`, only tries whether a draft can be made. */
static bool replace(const char *file, const char *text, size_t length) {
    char *draft = NULL;
    FILE *out = open_draft(file, &draft);
    bool done = out && (!text || (write_all(out, text, length) && fsync(fileno(out)) == 0 &&
                                  rename(draft, file) == 0));
    int cause = errno;
    if (out) {
        fclose(out);
        unlink(draft);
    }
    free(draft);
    errno = cause;
    return done;
}

/* With no `text`, only checks: opening a pipe would wait for its reader, then end its input. */
static bool append(const char *path, const char *text, size_t length) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (!text) {
        return access(path, W_OK) == 0;
    }
    FILE *out = fopen(path, "a");
    if (!out) {
        return false;
    }
    bool written = write_all(out, text, length);
    return fclose(out) == 0 && written;
}

static bool save(const char *path, const char *text, size_t length) {
    char *file = NULL;
    bool done = false;
    if (is_standard_output(path)) {
        progress_clear();
        done = !text || write_all(stdout, text, length);
    } else {
        file = replaceable_file(path);
        done = file ? replace(file, text, length) : append(path, text, length);
    }
    if (!done) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
    free(file);
    return done;
}

bool result_can_save(const char *path) {
    return save(path, NULL, 0);
}

bool result_save_text(const char *path, const char *text, size_t length) {
    return save(path, text ? text : "", length);
}

bool result_save(const char *path, json_object *object) {
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    char *text = memory_format("%s\n", json_object_to_json_string_ext(object, style));
    bool done = save(path, text, strlen(text));
    free(text);
    return done;
}
