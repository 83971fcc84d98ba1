/* Defines libFuzzer's mutator and crossover for scenario text. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include <touchstone/engine.h>

/* Call this first. Mutations then use only what the engine supports. */
void mutate_for_engine(const tch_engine *engine);

#endif
