/* A result file of any kind, and checked access to its fields. */
#ifndef REPORTS_RESULT_FILE_H
#define REPORTS_RESULT_FILE_H

#include <json-c/json.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum result_kind {
    RESULT_BENCH,
    RESULT_COUNT,
    RESULT_PAIRED,
    RESULT_HYPERFINE,
    RESULT_STRESS,
    RESULT_SOAK,
    RESULT_SWEEP,
    RESULT_FUZZ,
    RESULT_REPLAY,
    RESULT_KIND_COUNT
} result_kind;

/* A place in a file. `json` is NULL where an optional field is absent. */
typedef struct node {
    struct result_file *file;
    json_object *json;
} node;

typedef struct result_file {
    const char *path;
    const char *name; /* what a page calls it; the path, to begin with */
    char *label;      /* optional, and freed with the file: what tells its run from a like one */
    result_kind kind;
    const char *unfinished; /* NULL, or why the file has no figures */
    node root;
    node origin; /* holds the machine, commit and command; absent if hyperfine alone wrote it */
    json_object *derived; /* owns what node_group, node_index and node_filter make */
    bool of_rival;        /* its engine is a rival in a benchmark result of the same report */
    bool faulty;          /* a field was missing or of the wrong type, and that has been printed */
} result_file;

/* Prints why and returns false unless `path` is a whole result of a known kind and version. "-" is
 * standard input. `file` must not move afterwards. Call result_file_close either way. */
bool result_file_open(result_file *file, const char *path);
/* The same, for a result that this process has made. */
bool result_file_adopt(result_file *file, const char *name, json_object *result);
void result_file_close(result_file *file);

const char *result_kind_name(result_kind kind);

/* Whether it is a stress, soak, sweep, fuzz or replay result; and each run in a finished one. */
bool result_has_runs(const result_file *file);
node result_runs(result_file *file);

/* A field that is missing or of another type marks the file faulty and reads as zero or empty, so
 * a reader checks once, at its end. Only a file's first fault is printed. */
double node_number(node parent, const char *key); /* finite */
double node_amount(node parent, const char *key); /* finite, and not negative */
const char *node_text(node parent, const char *key);
node node_object(node parent, const char *key);
node node_list(node parent, const char *key);

/* The same for optional fields, which may also be null. */
bool node_has(node parent, const char *key);
bool node_flag(node parent, const char *key);            /* false if absent */
double node_amount_or_nan(node parent, const char *key); /* NAN if absent */
const char *node_text_or_empty(node parent, const char *key);
node node_object_or_empty(node parent, const char *key);
node node_list_or_empty(node parent, const char *key);

size_t node_length(node list);
node node_at(node list, size_t index); /* an object */
const char *node_text_at(node list, size_t index);

/* Splits a list of objects into lists that agree in `key` and, unless it is NULL,
 * `second_key`, in the order of first appearance. They last as long as the file. */
node node_group(node list, const char *key, const char *second_key);
node node_group_at(node groups, size_t index);

/* An index of the objects of `list` by the text of `key`, which lasts as long as the file; and the
 * list of those that have one text, which may be empty. */
node node_index(node list, const char *key);
node node_matches(node index, const char *text);
node node_first_match(node index, const char *text); /* absent if there is none */

/* A list of the objects of `list` for which `keep` is true. It lasts as long as the file. */
node node_filter(node list, bool (*keep)(node item));

/* Whether a benchmark or a sweep's row has figures, and not a reason for their absence. */
bool node_was_measured(node row);

/* Whether a benchmark ran out of time to warm up, so that its figures overstate its cost. */
bool node_was_cold(node row);

/* Such as the "p99" of a stress run's "latency_ns"; NAN if absent. */
double node_quantile(node run, const char *measure, const char *which);

/* Whether a command that hyperfine timed ever failed. */
bool node_ever_failed(node row);

/* Marks the file faulty, for a value of the right type that makes no sense. */
void node_reject(node parent, const char *key, const char *cause);

#endif
