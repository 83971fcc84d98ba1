/* The command line of `touchstone stress`. */
#ifndef STRESS_ARGUMENTS_H
#define STRESS_ARGUMENTS_H

#include "runs/settings.h"

/* Options that take a value. */
typedef enum option_id {
    OPTION_ENGINE,
    OPTION_RULES,
    OPTION_PROFILE,
    OPTION_HANDLERS,
    OPTION_RATE,
    OPTION_FINGERS,
    OPTION_SECONDS,
    OPTION_GRACE,
    OPTION_SEED,
    OPTION_QUEUE,
    OPTION_PAIRS,
    OPTION_RECORDING,
    OPTION_SPEED,
    OPTION_JSON,
    OPTION_OUT,
    OPTION_TRACE,
    OPTION_AGAINST,
    OPTION_TOLERANCE,
    OPTION_PATIENCE,
    OPTION_COUNT,
} option_id;

typedef struct arguments {
    /* One run; or NEW's and OLD's; or a sweep's, by handlers and then by engine, each with the
     * whole sweep's seconds. */
    ARRAY(settings) runs;
    const char *json, *trace; /* optional */
    bool is_paired;
    double tolerance_percent, seconds_for_doubts;
    int sweep, list_profiles;

    char **values[OPTION_COUNT]; /* as typed: NULL, or a list that ends in NULL */
    char **allow;
    int soak, quick, coalesce, pin;
} arguments;

/* Prints why and returns false on bad usage. Call arguments_free either way. */
bool arguments_parse(arguments *parsed, int argc, const char **argv);
bool arguments_open_engines(arguments *parsed); /* of the runs; prints why not */
bool arguments_open_engine(settings *run);
void arguments_free(arguments *parsed);

#endif
