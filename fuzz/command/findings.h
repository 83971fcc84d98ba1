/* The faults of one run: each is shrunk, confirmed in a fresh process and saved as DIR/KIND.scn. */
#ifndef FUZZ_FINDINGS_H
#define FUZZ_FINDINGS_H

#include "command/referee.h"

typedef struct finding {
    char *file; /* NULL until one is found */
    char *text; /* of that file */
    verdict explanation;
    size_t commands;
    double seconds; /* into the run */
    bool reproduced;
    unsigned examples; /* shrunk so far */
} finding;

typedef struct findings {
    referee *referee;
    const char *directory, *engine;
    double timeout_seconds;
    rule_set allowed;
    bool unsaved; /* a file could not be written */
    finding kinds[FINDING_KINDS];
} findings;

const char *finding_kind_name(int kind);

/* The rules that are waived or found. A fault that one of them may have caused is no finding. */
rule_set findings_excused(const findings *all);

/* True until a finding of this kind is short and beyond doubt, or enough examples have been tried.
 */
bool findings_want(const findings *all, int kind);
void findings_offer(findings *all, int kind, const sample *example, double seconds);

/* Judges the files that an earlier run left. Those that now pass move into `corpus`. */
void findings_recheck(findings *all, const char *corpus);

size_t findings_count(const findings *all);
void findings_free(findings *all);

#endif
