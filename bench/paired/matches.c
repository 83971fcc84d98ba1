#include "cli/json_put.h"
#include "paired/paired.h"
#include "support/status.h"

#include <regex.h>
#include <stdlib.h>

static const double least_tolerance_of_totals = 0.1;

static bool is_noisy(const benchmark *b) {
    const method *how = method_of(b);
    return how->runs_once || how->has_two_threads;
}

bool match_is_sound(const match *m) {
    return m->sides[NEW] && m->sides[OLD] && scene_is_sound(&m->sides[NEW]->scene) &&
           scene_is_sound(&m->sides[OLD]->scene);
}

static bool totals_matter(const match *m) {
    return match_is_sound(m) && !is_noisy(m->sides[NEW]) && m->times.verdict != SERIES_WORSE;
}

bool match_doubts_totals(const match *m) {
    return totals_matter(m) && m->totals.verdict == SERIES_UNCLEAR;
}

/* A filter may name either build. */
static void add_matches(contest *self, const suite_options *wanted, const regex_t *pattern,
                        size_t side, double tolerance) {
    const suite *own = &self->suites[side];
    for (benchmark *b = own->benchmarks.items; b < ARRAY_END(own->benchmarks); b++) {
        benchmark *twin = suite_find(&self->suites[!side], b->scene.workload->name, b->scene.count);
        if (b->subject != own->subjects.items || (side == OLD && twin) ||
            (!wanted->filter && b->scene.workload->kind == WORKLOAD_EXTRA) ||
            (regexec(pattern, b->name, 0, NULL, 0) != 0 &&
             (!twin || regexec(pattern, twin->name, 0, NULL, 0) != 0))) {
            continue;
        }
        if (!wanted->filter && is_noisy(b)) {
            self->left_out++;
            continue;
        }
        match *added = ARRAY_PUSH(self->matches);
        double coarse = fmax(tolerance, least_tolerance_of_totals);
        *added =
            (match){.times = {.tolerance = tolerance, .margin = fmax(LEAST_MARGIN, tolerance / 2)},
                    .totals = {.tolerance = coarse, .margin = coarse}};
        added->sides[side] = b;
        added->sides[!side] = twin;
    }
}

bool contest_plan(contest *self, const suite_options *wanted, double tolerance) {
    *self = (contest){0};
    for (size_t side = 0; side < SIDES; side++) {
        suite_options alone = *wanted;
        alone.engines = &wanted->engines[side];
        alone.engine_count = 1;
        alone.filter = ".";
        if (!suite_plan(&self->suites[side], &alone)) {
            return false;
        }
    }
    regex_t pattern;
    if (!suite_compile_filter(&pattern, wanted->filter)) {
        return false;
    }
    add_matches(self, wanted, &pattern, NEW, tolerance);
    add_matches(self, wanted, &pattern, OLD, tolerance);
    regfree(&pattern);
    if (self->matches.count == 0) {
        fail("--filter '%s' matches no benchmark of either build", wanted->filter);
    }
    return self->matches.count > 0;
}

void contest_free(contest *self) {
    for (size_t i = 0; i < self->matches.count; i++) {
        series_free(&self->matches.items[i].times);
        series_free(&self->matches.items[i].totals);
    }
    free(self->matches.items);
    suite_free(&self->suites[NEW]);
    suite_free(&self->suites[OLD]);
}

static void put_absence(json_object *row, const char *side_name, const benchmark *b) {
    const char *skipped = b ? b->scene.skipped : "the engine lacks what it needs";
    if (skipped || b->scene.error) {
        char *key = memory_format("%s_%s", side_name, skipped ? "skipped" : "error");
        put_text(row, key, skipped ? skipped : b->scene.error);
        free(key);
    }
}

static json_object *push_change(json_object *rows, const match *m, const char *measure,
                                series *figures) {
    json_object *row = benchmark_push_json(rows, match_benchmark(m));
    put_text(row, "measure", measure);
    put_text(row, "unit", "ns");
    series_put_json(figures, row);
    return row;
}

void contest_put_json(contest *self, json_object *result) {
    put_count(result, "seed", self->suites[NEW].inputs->seed);
    put_flag(result, "interrupted", interrupted() || self->was_cut_short);
    put_count(result, "left_out", self->left_out);
    json_object *rows = put_child(result, "changes", json_object_new_array());
    for (match *m = self->matches.items; m < ARRAY_END(self->matches); m++) {
        json_object *row = push_change(rows, m, "time", &m->times);
        put_absence(row, "old", m->sides[OLD]);
        put_absence(row, "new", m->sides[NEW]);
        bool bars_a_pass = match_doubts_totals(m) && m->times.verdict != SERIES_UNCLEAR;
        if (bars_a_pass || (totals_matter(m) && m->totals.verdict == SERIES_WORSE)) {
            push_change(rows, m, "time, with rare stalls", &m->totals);
        }
    }
}
