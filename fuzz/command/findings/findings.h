/* All that one run has found, by name. Any thread may call these, but the list may be read only
 * once the search is over. */
#ifndef FUZZ_FINDINGS_H
#define FUZZ_FINDINGS_H

#include "command/search/inputs.h"
#include "command/triage/symptom.h"

#include <pthread.h>

typedef enum standing {
    STANDING_NEW,      /* only these fail a run */
    STANDING_KNOWN,    /* the old build has it too, or the known folder names it */
    STANDING_LISTED,   /* a file of the known folder, which still shows it */
    STANDING_FIXED,    /* a file of the known folder, which no longer does */
    STANDING_UNJUDGED, /* a file of the known folder, of a kind that this run does not look for */
    STANDING_WAIVED,
} standing;

typedef struct finding {
    symptom seen; /* without its evidence */
    standing standing;
    char *file, *text; /* NULL until an example is kept, and if it is waived */
    size_t commands;
    double seconds; /* into the run */
    bool reproduced;
    uint64_t times;    /* that the search met it */
    unsigned examples; /* shrunk so far */
    unsigned claims;   /* of jobs that are looking for one */
} finding;

/* Fill in the first six fields, and call findings_open. */
typedef struct findings {
    const char *directory;
    const char *engine, *against; /* as typed; `against` may be NULL */
    const char *rules;            /* as typed, or NULL */
    char *const *allowed;         /* as typed: a list that NULL ends, or NULL */
    const input_list *spared[2];  /* files that are never replaced or moved */

    rule_set allowed_rules;
    ARRAY(finding *) list;
    finding *replayed; /* the listed one whose own scenario is running */
    bool unsaved;      /* a file could not be written */
    pthread_mutex_t lock;
} findings;

/* False, after printing why, if `allowed` has what no finding could be called. */
bool findings_open(findings *all);
void findings_free(findings *all);

/* Whether `allowed` has the name, or the part of it before a dash. */
bool findings_waive(const findings *all, const char *name);

/* Adds a file of the known folder, and takes its two texts over. */
void findings_list(findings *all, const symptom *named, char *file, char *text);

/* Counts a sighting. Unless NULL is returned, a better example is wanted, and the caller looks
 * for one until findings_release. */
finding *findings_claim(findings *all, const symptom *seen);
void findings_release(findings *all, finding *claimed, bool was_real);

typedef struct example_found {
    const symptom *seen;
    const char *script;
    bool reproduced; /* in a new process */
    double seconds;
} example_found;

/* Saves it, if it is the best of its name so far. */
void findings_keep(findings *all, const example_found *example);

static inline bool finding_stands(const finding *found, standing wanted) {
    return found->standing == wanted && (found->file || wanted == STANDING_WAIVED);
}

size_t findings_count(findings *all, standing wanted);

/* Whether a hang has been found, listed or waived. */
bool findings_expect_hangs(findings *all);

#endif
