#include "command/triage/difference.h"

#include "command/triage/traces.h"
#include "support/text.h"

#include <sys/param.h>

enum { QUICK_RUNS = 6, RUNS_A_PROCESS = 3 };

/* While most of a large scene is left, shrinking it cannot afford more. */
enum { LARGE_BYTES = 1 << 16, QUICK_LARGE_RUNS = 2 };

/* An engine that orders its callbacks by chance may still be steady in which it makes. */
enum { VIEW_IN_ORDER, VIEW_SORTED, VIEW_COUNT };

typedef struct contrast {
    char *now, *old; /* of the first runs */
    size_t steady;   /* the bytes, NUL included, in which all of the old build's runs agree */
    size_t matched;  /* the most of those that a run of the new build has had */
} contrast;

static size_t bytes_in_common(const char *a, const char *b) {
    size_t count = 0;
    while (a[count] && a[count] == b[count]) {
        count++;
    }
    return count + (a[count] == b[count]);
}

/* Takes the two over. */
static void contrast_add(contrast *view, char *now, char *old) {
    if (!view->old) {
        *view = (contrast){now, old, SIZE_MAX, 0};
    }
    size_t agreed = bytes_in_common(old, view->old);
    size_t matched = bytes_in_common(now, view->old);
    view->steady = MIN(view->steady, agreed);
    view->matched = MAX(view->matched, matched);
    if (old != view->old) {
        free(now);
        free(old);
    }
}

static bool contrast_holds(const contrast *view) {
    return view->matched < view->steady;
}

/* NULL if the worker died. */
static char *take_transcript(trial *on, worker *from, const char *script, outcome *made) {
    if (trial_run(on, from, script, DO_EXPLAIN | DO_SHUFFLE, made) != FATE_DONE) {
        return NULL;
    }
    size_t size = from->at.shared->transcript_size;
    return memory_format("%.*s", (int)MIN(size, SCENARIO_MAX), from->at.shared->transcript);
}

/* Two sound builds need not reach the limit on work at the same callback. */
static bool only_stop_apart(const char *now, const char *old, bool stopped) {
    return stopped && (text_starts(now, old) || text_starts(old, now));
}

/* False once the builds cannot be said to differ. */
static bool run_both(trial *on, worker *old_one, const char *script, contrast *views) {
    outcome made[2] = {0};
    char *now = take_transcript(on, on->now, script, &made[0]);
    char *old = now ? take_transcript(on, old_one, script, &made[1]) : NULL;
    if (!old || made[1].ending == RUN_UNSUPPORTED ||
        only_stop_apart(now, old, made[0].ending == RUN_STOPPED || made[1].ending == RUN_STOPPED)) {
        free(now);
        free(old);
        return false;
    }
    contrast_add(&views[VIEW_SORTED], traces_sorted(now), traces_sorted(old));
    contrast_add(&views[VIEW_IN_ORDER], now, old);
    return contrast_holds(&views[VIEW_IN_ORDER]) || contrast_holds(&views[VIEW_SORTED]);
}

static const contrast *plainest(const contrast *views) {
    return &views[contrast_holds(&views[VIEW_IN_ORDER]) ? VIEW_IN_ORDER : VIEW_SORTED];
}

static bool is_wanted(const contrast *view, const symptom *seen, symptom *found) {
    *found = traces_describe(view->now, view->old);
    return !seen->name[0] || strcmp(seen->name, found->name) == 0;
}

bool difference_shows(trial *on, const char *script, symptom *seen, unsigned processes) {
    contrast views[VIEW_COUNT] = {0};
    symptom found = {0};
    unsigned quick_runs = strlen(script) > LARGE_BYTES ? QUICK_LARGE_RUNS : QUICK_RUNS;
    unsigned runs = processes ? processes * RUNS_A_PROCESS : quick_runs;
    bool shown = true;
    for (unsigned run = 0; shown && run < runs; run++) {
        if (processes && run % RUNS_A_PROCESS == 0) {
            trial_renew(on, false);
        }
        shown = run_both(on, !processes && run % 2 ? on->second_old : on->old, script, views);
        shown = shown && (run + 1 < runs || is_wanted(plainest(views), seen, &found));
    }
    if (shown) {
        const contrast *view = plainest(views);
        *seen = found;
        seen->evidence = processes ? traces_side_by_side(view->now, view->old, script) : NULL;
    }
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        free(views[i].now);
        free(views[i].old);
    }
    return shown;
}
