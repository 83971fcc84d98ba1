#include "against/scores.h"

#include "cli/json_put.h"
#include "support/sorting.h"

#include <math.h>
#include <stdlib.h>

/* A tail is mostly the machine's stalls, so only a far larger change can be told from luck. */
static const struct {
    const char *name, *unit;
    double least_tolerance;
} measures[MEASURES] = {
    [LATENCY_P50] = {"latency p50", "ns", 0},         [DISPATCH_P50] = {"dispatch p50", "ns", 0},
    [DISPATCH_P99] = {"dispatch p99", "ns", 0.25},    [LATENCY_P99] = {"latency p99", "ns", 1},
    [DROPPED] = {"dropped samples", "samples", 0.25},
};

static const double widest_tail_ratio = 4;    /* one stall of the machine can make it 1,000 */
static const double negligible_drops = 0.001; /* of the samples; it also keeps a ratio finite */

scores scores_begin(double tolerance) {
    scores self = {0};
    for (size_t i = 0; i < MEASURES; i++) {
        double own = fmax(tolerance, measures[i].least_tolerance);
        self.changes[i] = (series){.tolerance = own, .margin = fmax(LEAST_MARGIN, own)};
    }
    return self;
}

void scores_free(scores *self) {
    for (size_t i = 0; i < MEASURES; i++) {
        series_free(&self->changes[i]);
    }
    for (size_t i = 0; i < MEDIANS; i++) {
        free(self->turn_ratios[i].items);
    }
}

/* Latency depends on where the host puts the two threads, which changes from moment to moment. So
 * a median is set against that of the other build's nearest turn. */
void scores_add_turn(scores *self, const figures *now, const figures *old) {
    for (size_t i = 0; i < MEDIANS; i++) {
        if (now->of[i] > 0 && old->of[i] > 0) {
            *ARRAY_PUSH(self->turn_ratios[i]) = now->of[i] / old->of[i];
        }
    }
}

static double ratio_in_round(scores *self, size_t measure, const figures *now, const figures *old) {
    if (measure < MEDIANS && self->turn_ratios[measure].count > 0) {
        return median_of(self->turn_ratios[measure].items, self->turn_ratios[measure].count);
    }
    double offset = measure == DROPPED ? negligible_drops * old->produced : 1;
    double ratio = (now->of[measure] + offset) / (old->of[measure] + offset);
    return measure == LATENCY_P99 ? fmax(1 / widest_tail_ratio, fmin(ratio, widest_tail_ratio))
                                  : ratio;
}

static void show(double *shown, size_t measure, double figure) {
    *shown = measure == DROPPED || *shown == 0 ? *shown + figure : fmin(*shown, figure);
}

void scores_add_round(scores *self, const figures *now, const figures *old) {
    for (size_t i = 0; i < MEASURES; i++) {
        if (self->changes[i].verdict == SERIES_UNCLEAR) {
            series_add(&self->changes[i], old->of[i], ratio_in_round(self, i, now, old));
            show(&self->shown[i][NEW], i, now->of[i]);
            show(&self->shown[i][OLD], i, old->of[i]);
        }
    }
    for (size_t i = 0; i < MEDIANS; i++) {
        self->turn_ratios[i].count = 0;
    }
}

/* The figures rise together, so one that is worse leaves nothing worth waiting for. */
bool scores_are_in_doubt(const scores *self) {
    bool any_unclear = false, any_worse = false;
    for (size_t i = 0; i < MEASURES; i++) {
        any_unclear |= self->changes[i].verdict == SERIES_UNCLEAR;
        any_worse |= self->changes[i].verdict == SERIES_WORSE;
    }
    return any_unclear && !any_worse;
}

void scores_put_json(scores *self, json_object *rows) {
    for (size_t i = 0; i < MEASURES; i++) {
        json_object *row = push_row(rows);
        put_text(row, "name", measures[i].name);
        put_text(row, "measure", measures[i].name);
        put_text(row, "unit", measures[i].unit);
        series_put_json(&self->changes[i], row);
        if (i >= LATENCY_P99 && self->changes[i].olds.count > 0) {
            put_real(row, "old", self->shown[i][OLD]);
            put_real(row, "new", self->shown[i][NEW]);
            json_object_object_del(row, "low");
            json_object_object_del(row, "high");
        }
    }
}
