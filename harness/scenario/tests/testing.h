/* What the scenario tests share. */
#ifndef SCENARIO_TESTS_TESTING_H
#define SCENARIO_TESTS_TESTING_H

#include "engine/engines.h"
#include "scenario/runner.h"
#include "support/rng.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define PICK(random, list) ((list)[rng_below(random, COUNT_OF(list))])

/* The caller frees each text. */
char *trace_of(runner_config config, lines *in, run_result *result); /* closes `in` */
char *text_of(const scenario *s);

/* The first fault of the engine on the scenario FOLDER/NAME.scn is of this rule. */
void assert_file_breaks(const tch_engine *engine, const char *folder, const char *name,
                        rule broken);

lines lines_of(const char *text);

typedef struct roughness {
    const tch_engine *engine; /* calls that it lacks are left out */
    uint32_t commands;
    uint32_t crowd; /* the most that a repeat makes */
    op_code last_op;
} roughness;

/* Few names, ids and places, so that commands meet; many of them inside callbacks. */
scenario random_scenario(rng *random, const roughness *how);

/* For the library: routing, and layers if `last_op` is one of theirs. */
scenario dense_scenario(rng *random, const roughness *how);

#endif
