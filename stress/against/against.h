/* `stress --against`: two builds take turns at one stream, in new processes for each round. */
#ifndef STRESS_AGAINST_H
#define STRESS_AGAINST_H

#include "runs/settings.h"

#include <json-c/json.h>

typedef struct against_options {
    const settings *runs; /* NEW's, then OLD's */
    double tolerance;     /* of the medians, as a share */
    double seconds_for_doubts;
    int argc;
    const char **argv;
} against_options;

/* Adds what it finds to a described result. */
void against_run(const against_options *options, json_object *result);

/* The other process's side. `open` loads a run's engine, or prints why not. */
int against_serve(settings *runs, bool (*open)(settings *run));

#endif
