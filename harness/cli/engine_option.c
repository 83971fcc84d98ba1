#include "cli/engine_option.h"

#include "cli/sanitized.h"
#include "support/status.h"

#include <stdlib.h>

const tch_engine *engine_option_open(const char *name) {
    if (!sanitized_admit(name)) {
        return NULL;
    }
    char *error = NULL;
    const tch_engine *engine = engine_open(name, &error);
    if (!engine) {
        fail("%s", error);
        free(error);
    }
    return engine;
}
