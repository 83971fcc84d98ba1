#ifndef SUPPORT_DIRECTORY_H
#define SUPPORT_DIRECTORY_H

#include "support/memory.h"
#include "support/status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* As mkdir -p. Prints why on failure. */
static inline bool directory_make(const char *path) {
    char *prefix = memory_format("%s/", path);
    bool made = true;
    for (char *slash = prefix; made && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = mkdir(prefix, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    if (!made || !*path) {
        fail("cannot make the directory '%s': %s", path, strerror(made ? ENOENT : errno));
    }
    free(prefix);
    return made && *path;
}

/* Makes the directory that is to hold the file `path`. */
static inline bool directory_make_for(const char *path) {
    const char *slash = strrchr(path, '/');
    char *directory = memory_format("%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    bool made = directory_make(directory);
    free(directory);
    return made;
}

/* Says early, and with nothing made, whether files could be saved in `path`. Prints why not. */
static inline bool directory_can_make(const char *path) {
    char *nearest = memory_format("%s%s/", path[0] == '/' ? "" : "./", path);
    bool usable = false;
    for (char *slash; !usable && (slash = strrchr(nearest, '/')); *slash = '\0') {
        slash[1] = '\0';
        usable = *path && access(nearest, W_OK) == 0;
        if (!usable && (!*path || errno != ENOENT)) {
            break;
        }
    }
    if (!usable) {
        fail("cannot save files in '%s': %s", path, strerror(*path ? errno : ENOENT));
    }
    free(nearest);
    return usable;
}

#endif
