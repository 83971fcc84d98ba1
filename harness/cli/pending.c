#include "cli/pending.h"

#include "cli/json_put.h"
#include "cli/outputs.h"
#include "cli/result.h"
#include "support/memory.h"
#include "support/status.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { COPIES_MAX = 2 };

typedef struct notes {
    char paths[COPIES_MAX][PATH_MAX], scenario[PATH_MAX], kind[16], engine[256];
} notes;

static notes unshared;
static notes *noted = &unshared;

void pending_share(void) {
    noted = memory_shared(sizeof *noted);
}

void pending_note_engine(const char *name) {
    size_t used = strlen(noted->engine);
    if (strcmp(noted->engine, name) != 0) {
        snprintf(noted->engine + used, sizeof noted->engine - used, "%s%s", used ? " or " : "",
                 name);
    }
}

void pending_note_scenario(const char *path) {
    snprintf(noted->scenario, sizeof noted->scenario, "%s", path);
}

const char *pending_scenario(void) {
    return noted->scenario;
}

/* Takes `earlier` over. Of several unfinished results in a row, each keeps the last whole one. */
static json_object *unfinished_result(const char *why, json_object *earlier, int argc,
                                      const char **argv) {
    json_object *result = json_object_new_object();
    bool has_context = strcmp(noted->kind, "bench") == 0;
    result_describe(has_context ? put_child(result, "context", json_object_new_object()) : result,
                    noted->kind, argc, argv);
    put_text(result, "unfinished", why);
    json_object *whole = json_object_object_get(earlier, "unfinished")
                             ? json_object_object_get(earlier, "earlier")
                             : earlier;
    if (whole) {
        put_child(result, "earlier", json_object_get(whole));
    }
    json_object_put(earlier);
    return result;
}

static bool save_and_free(const char *path, json_object *result) {
    bool saved = result_save(path, result);
    json_object_put(result);
    return saved;
}

/* A pipe or standard output takes only one result. */
static bool takes_many(const char *path) {
    char *file = result_replaced_file(path);
    free(file);
    return file != NULL;
}

bool pending_begin(const char *path, const char *kind, int argc, const char **argv) {
    json_object *earlier = NULL;
    if (!path || !output_claim_result(path, kind, &earlier)) {
        return !path;
    }
    snprintf(noted->paths[noted->paths[0][0] != '\0'], sizeof *noted->paths, "%s", path);
    snprintf(noted->kind, sizeof noted->kind, "%s", kind);
    return !takes_many(path) ||
           save_and_free(path,
                         unfinished_result("the run met bad input, was killed, or is still going",
                                           earlier, argc, argv));
}

static bool conclude(const char *path, const guard_outcome *ending, int argc, const char **argv) {
    if (!path[0] || (ending->late && !takes_many(path))) {
        return true;
    }
    json_object *earlier = NULL;
    if (!output_claim_result(path, noted->kind, &earlier)) {
        return false;
    }
    json_object *result = unfinished_result(ending->message, earlier, argc, argv);
    if (noted->engine[0]) {
        put_text(result, "engine", noted->engine);
    }
    put_count(result, "violations", 1);
    json_object *finding = push_row(put_child(result, "findings", json_object_new_array()));
    put_text(finding, "rule", ending->cause);
    put_text(finding, "message", ending->message);
    if (noted->scenario[0]) {
        put_text(finding, "file", noted->scenario);
    }
    return save_and_free(path, result);
}

bool pending_conclude(const guard_outcome *ending, int argc, const char **argv) {
    if (noted->scenario[0]) {
        fail("the scenario is %s", noted->scenario);
    }
    bool saved = true;
    for (size_t i = 0; i < COPIES_MAX; i++) {
        saved &= conclude(noted->paths[i], ending, argc, argv);
    }
    return saved;
}
