/* Runs one test of an engine in a process of its own, so that a crash or a hang is a result. */
#ifndef ENGINE_CHECK_TRIAL_H
#define ENGINE_CHECK_TRIAL_H

#include "checker/checker.h"

typedef enum trial_outcome {
    TRIAL_PASSED,
    TRIAL_SKIPPED, /* the engine lacks a feature */
    TRIAL_WAIVED,  /* allowed rules explain all its faults */
    TRIAL_FAILED,
    TRIAL_DIED,
} trial_outcome;

typedef struct trial {
    trial_outcome outcome;
    fault_list faults; /* of trial_rules */
    char message[640]; /* unless it passed, or has faults */
} trial;

/* An engine that this process never loads, as a plug-in's threads would not survive a fork. */
typedef struct candidate {
    const char *argument; /* as typed */
    bool prints_reports;  /* a sanitizer's, whole; otherwise a trial's message has the summary */
    char name[256];
    uint32_t features, traits;
    tch_rules rules;
    bool has_nodes;
    uint32_t dialect; /* trials judge by this one, whatever the engine declares */
} candidate;

/* Fills in what `tried->argument` declares. If it is no engine, this says why and exits. */
trial trial_load(candidate *tried);

/* The scenario under the checker. Under the contract, the heap must not grow as it is repeated. */
trial trial_rules(const candidate *tried, const char *text, rule_set allowed);

/* The scenario several times, between runs that leave a mess: every trace must be the same. */
trial trial_determinism(const candidate *tried, const char *text);

/* The declared features that no scenario shows: instances and the allocator. */
trial trial_features(const candidate *tried);

#endif
