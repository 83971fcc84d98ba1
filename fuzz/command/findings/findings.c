#include "command/findings/findings.h"

#include "command/findings/files.h"
#include "command/triage/shrink.h"
#include "support/text.h"

#include <strings.h>

enum { SHORT_COMMANDS = 5, EXAMPLES_MAX = 6 };

bool findings_open(findings *all) {
    pthread_mutex_init(&all->lock, NULL);
    for (char *const *name = all->allowed; name && *name; name++) {
        symptom named;
        if (!symptom_named(*name, &named)) {
            fail("--allow: no rule is called '%s'; give a finding's name, or crash, timeout, "
                 "difference, or one of these:",
                 *name);
            for (rule each = 0; each < RULE_COUNT; each++) {
                fprintf(stderr, "  %s\n", rule_name(each));
            }
            return false;
        }
        all->allowed_rules |= named.kind == SYMPTOM_RULE ? rule_bit(named.broken) : 0;
    }
    return true;
}

void findings_free(findings *all) {
    for (size_t i = 0; i < all->list.count; i++) {
        free(all->list.items[i]->file);
        free(all->list.items[i]->text);
        free(all->list.items[i]);
    }
    free(all->list.items);
    pthread_mutex_destroy(&all->lock);
}

bool findings_waive(const findings *all, const char *name) {
    bool is_rule = rule_named(name) != RULE_COUNT; /* "scene" is no waiver of "scene-serial" */
    for (char *const *allowed = all->allowed; allowed && *allowed; allowed++) {
        size_t length = strlen(*allowed);
        if (strncasecmp(name, *allowed, length) == 0 &&
            (!name[length] || (name[length] == '-' && !is_rule))) {
            return true;
        }
    }
    return false;
}

/* A listed fault that the old build shares is no excuse for a scenario that the old build passes.
 */
static bool covers(const finding *found, const symptom *seen) {
    return symptom_is(&found->seen, seen) &&
           (found->standing != STANDING_LISTED || !found->seen.shared || seen->shared);
}

static finding *find(const findings *all, const symptom *seen, standing wanted) {
    for (size_t i = 0; i < all->list.count; i++) {
        finding *found = all->list.items[i];
        if (found->standing == wanted && covers(found, seen)) {
            return found;
        }
    }
    return NULL;
}

static finding *add(findings *all, const symptom *seen, standing given) {
    finding *added = memory_zeroed(1, sizeof *added);
    *added = (finding){*seen, .standing = given};
    added->seen.evidence = NULL;
    return *ARRAY_PUSH(all->list) = added;
}

void findings_list(findings *all, const symptom *named, char *file, char *text) {
    finding *listed = add(all, named, STANDING_LISTED);
    char *tidy = shrink_tidy(text);
    listed->file = file;
    listed->text = text;
    listed->commands = shrink_count_commands(tidy);
    listed->reproduced = true;
    free(tidy);
}

static standing standing_of(const findings *all, const symptom *seen) {
    if (find(all, seen, STANDING_LISTED)) {
        return STANDING_LISTED;
    }
    if (all->allowed && findings_waive(all, seen->name)) {
        return STANDING_WAIVED;
    }
    /* Whether the search meets what a fix has left over is luck, so that must not be a failure. */
    bool is_left_over = !all->against && find(all, seen, STANDING_FIXED);
    return seen->shared || is_left_over ? STANDING_KNOWN : STANDING_NEW;
}

static finding *entry_for(findings *all, const symptom *seen) {
    symptom *listed = all->replayed ? &all->replayed->seen : NULL;
    if (listed && (symptom_is(listed, seen) ||
                   (seen->site && report_names_are_akin(listed->name, seen->name)))) {
        listed->site = seen->site;
        listed->shared = seen->shared;
        return all->replayed;
    }
    standing given = standing_of(all, seen);
    finding *found = find(all, seen, given);
    return found ? found : add(all, seen, given);
}

/* A fault that a waived, listed or found rule may have caused is no finding. */
static bool is_explained(const findings *all, const symptom *seen) {
    rule_set excused = all->allowed_rules;
    for (size_t i = 0; seen->suspects && i < all->list.count; i++) {
        const finding *found = all->list.items[i];
        bool is_broken = found->seen.kind == SYMPTOM_RULE && found->reproduced;
        excused |=
            is_broken && found->standing != STANDING_FIXED ? rule_bit(found->seen.broken) : 0;
    }
    return seen->suspects & excused;
}

static bool takes_examples(const finding *found) {
    return found->standing == STANDING_NEW || found->standing == STANDING_KNOWN;
}

/* With two builds another job's sighting may come to nothing, and then it cannot stand for this. */
static bool wants_example(const findings *all, const finding *found) {
    bool is_in_doubt = all->against && found->standing == STANDING_NEW && !found->file;
    bool is_cheap = found->seen.kind == SYMPTOM_RULE || !found->reproduced;
    bool is_plain = found->reproduced && found->commands <= SHORT_COMMANDS && !found->seen.suspects;
    return takes_examples(found) && (!found->claims || is_in_doubt) && !is_plain &&
           found->examples < (is_cheap ? EXAMPLES_MAX : 1);
}

finding *findings_claim(findings *all, const symptom *seen) {
    pthread_mutex_lock(&all->lock);
    finding *found = entry_for(all, seen);
    found->times++;
    bool is_wanted = wants_example(all, found) && !is_explained(all, seen);
    found->claims += is_wanted;
    pthread_mutex_unlock(&all->lock);
    return is_wanted ? found : NULL;
}

void findings_release(findings *all, finding *claimed, bool was_real) {
    pthread_mutex_lock(&all->lock);
    claimed->claims--;
    /* Examples that shrink to another name must not use up the tries of one that is never kept. */
    claimed->examples += was_real && (claimed->file || claimed->standing == STANDING_KNOWN);
    pthread_mutex_unlock(&all->lock);
}

/* Earlier findings that this broken rule explains are none. */
static void withdraw_suspected(findings *all, rule broken) {
    for (size_t i = 0; i < all->list.count; i++) {
        finding *found = all->list.items[i];
        if (takes_examples(found) && found->file && (found->seen.suspects & rule_bit(broken))) {
            files_withdraw(all, found);
            found->reproduced = false;
            found->examples = 0;
        }
    }
}

static bool improves_on(const finding *found, const example_found *example, size_t commands) {
    bool was_sure = !found->seen.suspects, is_sure = !example->seen->suspects;
    return !found->reproduced ||
           (example->reproduced && (was_sure == is_sure ? commands < found->commands : is_sure));
}

void findings_keep(findings *all, const example_found *example) {
    const symptom *seen = example->seen;
    size_t commands = shrink_count_commands(example->script);
    pthread_mutex_lock(&all->lock);
    finding *found = entry_for(all, seen);
    if (takes_examples(found) && !is_explained(all, seen) &&
        improves_on(found, example, commands)) {
        if (example->reproduced && seen->kind == SYMPTOM_RULE) {
            withdraw_suspected(all, seen->broken);
        }
        found->seconds = found->file ? found->seconds : example->seconds;
        if (found->file && strcmp(found->seen.name, seen->name) != 0) {
            files_withdraw(all, found);
        }
        found->seen = *seen;
        found->seen.evidence = NULL;
        found->commands = commands;
        found->reproduced = example->reproduced;
        if (!example->reproduced) {
            found->seen.suspects = 0;
            snprintf(found->seen.explanation, sizeof found->seen.explanation, "%s",
                     interrupted()
                         ? "seen while fuzzing, which was interrupted before it was confirmed."
                         : "seen while fuzzing, but not in a fresh process. The engine's reset may "
                           "keep some state; 'touchstone check-engine' tests that.");
        }
        files_save(all, found, example->script, seen->evidence);
    }
    pthread_mutex_unlock(&all->lock);
}

size_t findings_count(findings *all, standing wanted) {
    size_t count = 0;
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; i < all->list.count; i++) {
        count += finding_stands(all->list.items[i], wanted);
    }
    pthread_mutex_unlock(&all->lock);
    return count;
}

bool findings_expect_hangs(findings *all) {
    bool expected = false;
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; i < all->list.count; i++) {
        const finding *found = all->list.items[i];
        expected |= found->seen.kind == SYMPTOM_TIMEOUT && found->standing != STANDING_FIXED &&
                    finding_stands(found, found->standing);
    }
    pthread_mutex_unlock(&all->lock);
    return expected;
}
