#include "sections/sections.h"

#include "results/faults.h"

#include <stdlib.h>
#include <string.h>

void report_faults(page *report, result_file *file, const char *engine, char *trial) {
    fault_list faults = {0};
    faults_read(file, &faults);
    text_buffer rules;
    text_buffer_open(&rules);
    const char *previous = NULL;
    for (size_t i = 0; i < faults.count; i++) {
        const fault *broken = &faults.items[i];
        if (strcmp(broken->engine, engine) != 0 ||
            (previous && strcmp(broken->rule, previous) == 0)) {
            continue;
        }
        fprintf(rules.out, "%s%s", previous ? ", " : "", broken->rule);
        previous = broken->rule;
        page_listing(report, memory_format("%s: %s", engine, broken->rule), broken->explanation,
                     broken->scenario);
    }
    fflush(rules.out);
    if (!previous) {
        page_verdict(report, TONE_GOOD, "%s broke no rule in %s.", engine, trial);
    } else if (engine_is_baseline(engine)) {
        page_verdict(report, TONE_PLAIN, "%s, the baseline, showed its known faults in %s: %s.",
                     engine, trial, rules.text);
    } else {
        page_verdict(report, TONE_BAD, "%s failed in %s: %s.", engine, trial, rules.text);
    }
    text_buffer_free(&rules);
    free(faults.items);
    free(trial);
}
