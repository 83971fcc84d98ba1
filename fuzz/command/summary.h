/* What a run reports when it ends. */
#ifndef FUZZ_SUMMARY_H
#define FUZZ_SUMMARY_H

#include "command/search.h"

#include <json-c/json.h>
#include <stdio.h>

typedef struct summary {
    const search_plan *plan;
    const search_result *result;
    const findings *found;
    bool instrumented;
} summary;

void fuzz_summary_print(const summary *run, FILE *out);
void fuzz_summary_to_json(const summary *run, json_object *object);

#endif
