#ifndef SUPPORT_DIRECTORY_H
#define SUPPORT_DIRECTORY_H

#include "support/memory.h"
#include "support/status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

#endif
