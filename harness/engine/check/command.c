/* touchstone check-engine */
#include "cli/allow_option.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/rules_option.h"
#include "cli/sanitized.h"
#include "engine/check/probes.h"
#include "engine/check/trial.h"
#include "engine/engines.h"
#include "support/memory.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* By bit. */
static const char *const feature_names[] = {"bounds",    "release",  "wide-ids", "instances",
                                            "allocator", "statuses", "shapes",   NULL};
static const char *const trait_names[] = {
    "one-target",     "cannot-decline",   "no-priorities",   "bubbling",
    "groups-fingers", "integers",         "no-nested-input", "no-malformed-input",
    "no-cancel",      "numbered-fingers", "no-ids",          "no-history",
    "only-offsets",   "on-screen",        "broadcast",       NULL};
static const char *const dialect_names[] = {"oldest-first", "high-first", "late-removal", NULL};
enum {
    DIALECT_SETS = 1 << (COUNT_OF(dialect_names) - 1),
    MOST_SHOWN = 3 /* failures in a row of the contract */
};

typedef struct survey {
    trial *trials; /* by probe */
    rule_set allowed;
    size_t failures;
    bool died;
    bool misbehaved; /* in more than a leak, which no dialect excuses */
} survey;

static void print_flags(uint32_t flags, const char *const *names) {
    for (size_t bit = 0; names[bit]; bit++) {
        if (flags >> bit & 1) {
            fprintf(results(), " %s", names[bit]);
        }
    }
    fputs(flags ? "" : " none", results());
}

static void print_failure(const probe *tried, const char *message) {
    fprintf(results(), "%13s%s: %s\n", "", tried->title, message);
    for (const char *line = tried->text; *line; line = text_next_line(line)) {
        fprintf(results(), "%17s%.*s\n", "", (int)text_line_length(line), line);
    }
}

static bool is_by_contract(const candidate *engine) {
    return engine->rules == TCH_RULES_CONTRACT;
}

static rule_set rules_of(const candidate *engine) {
    rule_set of_nodes = rule_bit(RULE_VISIBLE) | rule_bit(RULE_CLIP) | rule_bit(RULE_TRANSFORM) |
                        rule_bit(RULE_SHAPE) | rule_bit(RULE_PICK);
    return is_by_contract(engine) ? CONTRACT_RULES
                                  : CORE_RULES | (engine->has_nodes ? of_nodes : 0);
}

/* The contract holds in any scenario, so all are tried against it. */
static bool applies(const candidate *engine, const probe *tried) {
    return is_by_contract(engine) || (rules_of(engine) & rule_bit(tried->tries));
}

static survey take_survey(const candidate *engine, rule_set allowed) {
    survey taken = {.trials = memory_zeroed(probe_count, sizeof(trial)), .allowed = allowed};
    for (size_t i = 0; i < probe_count; i++) {
        progress("%s: %s", rule_name(probes[i].tries), probes[i].title);
        trial *result = &taken.trials[i];
        bool has_hooks = probes[i].tries != RULE_RELEASE || (engine->features & TCH_ENGINE_RELEASE);
        *result = has_hooks && applies(engine, &probes[i])
                      ? trial_rules(engine, probes[i].text, allowed)
                      : (trial){.outcome = TRIAL_SKIPPED};
        taken.failures += result->outcome >= TRIAL_FAILED;
        taken.misbehaved |= first_unwaived(&result->faults, allowed | rule_bit(RULE_LEAK)) != NULL;
        taken.died |= result->outcome == TRIAL_DIED;
    }
    progress_clear();
    return taken;
}

/* The contract's row for crashes and hangs. The exact rules count them against the probe's rule. */
#define NO_RULE RULE_COUNT

/* What a probe's trial says in one row. A fault counts against the rule that the checker named,
 * which may not be the probe's. */
static trial_outcome outcome_in_row(const candidate *engine, const survey *taken, size_t i,
                                    rule row, const char **message) {
    const trial *done = &taken->trials[i];
    for (const checker_fault *f = done->faults.items; f < ARRAY_END(done->faults); f++) {
        if (f->broken == row) {
            *message = f->message;
            return fault_is_waived(f, taken->allowed) ? TRIAL_WAIVED : TRIAL_FAILED;
        }
    }
    *message = done->message;
    if (done->outcome >= TRIAL_FAILED && !done->faults.count) {
        return row == (is_by_contract(engine) ? NO_RULE : probes[i].tries) ? TRIAL_FAILED
                                                                           : TRIAL_SKIPPED;
    }
    bool was_judged =
        done->outcome == TRIAL_PASSED || (is_by_contract(engine) && done->faults.count);
    return was_judged && (probes[i].tries == row || row == NO_RULE) ? TRIAL_PASSED : TRIAL_SKIPPED;
}

static void print_row(const candidate *engine, const survey *taken, rule row) {
    size_t counts[TRIAL_DIED] = {0};
    size_t total = 0;
    const char *message = NULL;
    for (size_t i = 0; i < probe_count; i++) {
        total += probes[i].tries == row;
        counts[outcome_in_row(engine, taken, i, row, &message)]++;
    }
    bool is_usual = row == NO_RULE ? is_by_contract(engine) : rules_of(engine) & rule_bit(row);
    if (!is_usual && !counts[TRIAL_FAILED] && !counts[TRIAL_WAIVED]) {
        return;
    }
    fprintf(results(), "%-12s ", row == NO_RULE ? "survival" : rule_name(row));
    if (counts[TRIAL_FAILED]) {
        fputs("BROKEN\n", results());
    } else if (counts[TRIAL_WAIVED]) {
        fprintf(results(), "waived (failed probes: %zu)\n", counts[TRIAL_WAIVED]);
    } else if (!counts[TRIAL_PASSED]) {
        fputs("not tested\n", results());
    } else if (counts[TRIAL_PASSED] < total) {
        fprintf(results(), "kept, as far as %zu of %zu probes show\n", counts[TRIAL_PASSED], total);
    } else {
        fputs("kept\n", results());
    }
    size_t shown = 0, most = is_by_contract(engine) && row != NO_RULE ? MOST_SHOWN : probe_count;
    for (size_t i = 0; i < probe_count && shown < most; i++) {
        if (outcome_in_row(engine, taken, i, row, &message) == TRIAL_FAILED) {
            print_failure(&probes[i], message);
            shown++;
        }
    }
    if (shown < counts[TRIAL_FAILED]) {
        fprintf(results(), "%13sand %zu more\n", "", counts[TRIAL_FAILED] - shown);
    }
}

/* Probes that killed the engine are left out: the rules' rows report those. */
static bool print_determinism(const candidate *engine, const survey *taken) {
    size_t compared = 0;
    for (size_t i = 0; i < probe_count; i++) {
        if (taken->trials[i].outcome == TRIAL_DIED || taken->trials[i].outcome == TRIAL_SKIPPED) {
            continue;
        }
        trial result = trial_determinism(engine, probes[i].text);
        if (result.outcome != TRIAL_PASSED) {
            bool is_free = is_by_contract(engine) && result.outcome != TRIAL_DIED;
            fprintf(results(), "determinism  %s\n",
                    is_free ? "unsteady, which the contract allows" : "BROKEN");
            print_failure(&probes[i], result.message);
            return is_free;
        }
        compared++;
    }
    fprintf(results(), "determinism  %s\n", compared ? "kept" : "not tested");
    return true;
}

static bool mends_a_probe(const candidate *variant, const survey *taken) {
    for (size_t i = 0; i < probe_count; i++) {
        if (taken->trials[i].outcome >= TRIAL_FAILED &&
            trial_rules(variant, probes[i].text, taken->allowed).outcome < TRIAL_FAILED) {
            return true;
        }
    }
    return false;
}

static void suggest_dialect(const candidate *engine, const survey *declared) {
    size_t failures = declared->failures;
    candidate variant = *engine;
    uint32_t best = engine->dialect;
    size_t fewest = failures;
    for (variant.dialect = 0; variant.dialect < DIALECT_SETS; variant.dialect++) {
        uint32_t changed = variant.dialect ^ engine->dialect;
        if (!changed || (is_by_contract(engine) && (changed & TCH_DIALECT_OLDEST_FIRST))) {
            continue; /* the contract leaves ties free */
        }
        if (!mends_a_probe(&variant, declared)) {
            continue;
        }
        survey taken = take_survey(&variant, declared->allowed);
        if (taken.failures < fewest) {
            fewest = taken.failures;
            best = variant.dialect;
        }
        free(taken.trials);
    }
    if (fewest < failures) {
        fputs("\nIf the difference is meant, declare the dialect", results());
        print_flags(best, dialect_names);
        fprintf(results(), ": %zu probes fail with it, instead of %zu.\n", fewest, failures);
    }
}

static void print_extent(const candidate *engine, const survey *taken) {
    size_t judged = 0, total = 0;
    for (size_t i = 0; i < probe_count; i++) {
        judged += taken->trials[i].outcome != TRIAL_SKIPPED;
        total += applies(engine, &probes[i]);
    }
    fprintf(results(), "\nJudged %zu of %zu probes.\n", judged, total);
}

static int check(candidate *engine, rule_set allowed) {
    trial loading = trial_load(engine);
    if (loading.outcome != TRIAL_PASSED) {
        fail("%s", loading.message);
        return EXIT_FINDING;
    }
    fprintf(results(), "engine       %s\nfeatures    ", engine->name);
    print_flags(engine->features, feature_names);
    fputs("\ndialect     ", results());
    print_flags(engine->dialect, dialect_names);
    fputs("\ntraits      ", results());
    print_flags(engine->traits, trait_names);
    fprintf(results(), "\nrules        %s\n\n", rules_name(engine->rules));

    trial features = trial_features(engine);
    if (features.outcome != TRIAL_PASSED) {
        fprintf(results(), "adapter      BROKEN\n%13s%s\n", "", features.message);
        return EXIT_FINDING;
    }
    survey taken = take_survey(engine, allowed);
    bool deterministic = print_determinism(engine, &taken);
    for (rule which = 0; which <= NO_RULE; which++) {
        print_row(engine, &taken, which);
    }
    print_extent(engine, &taken);
    if (taken.misbehaved && deterministic && !taken.died) {
        suggest_dialect(engine, &taken);
    }
    free(taken.trials);
    return taken.failures || !deterministic ? EXIT_FINDING : EXIT_WELL;
}

int check_engine_command(int argc, const char **argv) {
    char *rules = NULL;
    char **allow = NULL;
    int verbose = 0;
    rule_set allowed = 0;
    const struct poptOption table[] = {RULES_OPTION(&rules),
                                       ALLOW_OPTION(&allow),
                                       {"verbose", 'v', POPT_ARG_NONE, &verbose, 0,
                                        "print a sanitizer's whole report of each crash", NULL},
                                       POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    int status = EXIT_BAD_INPUT;
    if (options_parse(&parsed, argc, argv, table, "touchstone|classic|PLUGIN [OPTION...]", 1, 1) &&
        allow_option_read(allow, &allowed) && rules_option_read(rules) &&
        sanitized_admit(parsed.operands[0])) {
        status = check(&(candidate){parsed.operands[0], .prints_reports = verbose}, allowed);
    }
    options_free(&parsed);
    options_free_list(allow);
    free(rules);
    return status;
}
