/* A user's adapter, linked in by touchstone_add_fuzzer(). */
#include "targets/subject.h"

extern const char *touchstone_fuzz_allowed;

const tch_engine *subject_engine(void) {
    return &touchstone_engine;
}

const char *subject_allowed(void) {
    return touchstone_fuzz_allowed;
}
