#include "compare/gate.h"

#include "results/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of one comparison, over all its benchmarks. */
static const double false_alarm_chance = 0.02;

/* A process has luck, in where its code and data lie, that its repetitions share and so cannot
 * show. Mostly it is about this large, but its tail is heavy. */
static const double luck = 0.025;

/* Sizes are not wholly independent, so many weak signs must not add up to an alarm. */
static const double weakest_evidence = 0.05;

/* One workload on one engine, at each of its sizes. */
typedef struct family {
    ARRAY(gate_case *) members;
    double p;
} family;

typedef ARRAY(family) family_list;

typedef struct reference {
    double change, disagreement;
} reference;

static double error_of_mean_log(const sample_list *times) {
    double count = (double)times->count;
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < times->count; i++) {
        mean += log(times->items[i]) / count;
    }
    for (size_t i = 0; i < times->count; i++) {
        squares += pow(log(times->items[i]) - mean, 2);
    }
    return sqrt(squares / (count - 1) / count);
}

/* Three repetitions can agree by chance, so none is taken as steadier than the typical subject. */
static void measure(gate_case *cases, size_t count) {
    double *noises = memory_zeroed(count, sizeof *noises);
    size_t subjects = 0;
    for (size_t i = 0; i < count; i++) {
        gate_case *c = &cases[i];
        c->before_ns = median_of(c->before.items, c->before.count);
        c->after_ns = median_of(c->after.items, c->after.count);
        c->change = log(c->after_ns) - log(c->before_ns);
        c->noise = hypot(error_of_mean_log(&c->before), error_of_mean_log(&c->after));
        if (c->role == GATE_SUBJECT) {
            noises[subjects++] = c->noise;
        }
    }
    double typical = median_of(noises, subjects);
    for (size_t i = 0; i < count; i++) {
        cases[i].noise = fmax(cases[i].noise, typical);
    }
    free(noises);
}

/* The floors, or with a `workload` its peers. Leaves `found` alone if there are none. */
static void find_reference(const gate_case *cases, size_t count, const char *workload,
                           reference *found) {
    sample_list changes = {0};
    for (const gate_case *c = cases; c < cases + count; c++) {
        if (workload ? c->role == GATE_PEER && strcmp(c->workload, workload) == 0
                     : c->role == GATE_FLOOR) {
            *ARRAY_PUSH(changes) = c->change;
        }
    }
    if (changes.count == 0) {
        return;
    }
    double middle = median_of(changes.items, changes.count);
    double range = changes.items[changes.count - 1] - changes.items[0];
    for (size_t i = 0; i < changes.count; i++) {
        changes.items[i] = fabs(changes.items[i] - middle);
    }
    /* Peers are few, and each takes a change of cores in its own way. */
    *found = (reference){middle, workload ? range : median_of(changes.items, changes.count)};
    /* A floor has luck too. Unless others confirm it, it may excuse but not accuse. */
    if (changes.count < 3) {
        found->change = fmax(middle, 0);
    }
    free(changes.items);
}

static family *family_of(family_list *families, const gate_case *c) {
    for (size_t i = families->count; i-- > 0;) {
        const gate_case *first = families->items[i].members.items[0];
        if (strcmp(first->workload, c->workload) == 0 && strcmp(first->engine, c->engine) == 0) {
            return &families->items[i];
        }
    }
    family *added = ARRAY_PUSH(*families);
    *added = (family){0};
    return added;
}

static double p_of(double change, double noise, double least) {
    return change > least ? heavy_tail(change / noise) : 1;
}

/* Luck strikes one size at a time, so sizes that agree are strong evidence. That k of n have a
 * p-value of at most p has a chance of at most C(n, k) p^k. This takes the best k, and pays for
 * the choice. Each change is taken as `scale` times itself, plus `shift`. */
static void test_family(family *f, double scale, double shift, double least) {
    size_t n = f->members.count;
    double *p = memory_zeroed(n, sizeof *p);
    for (size_t i = 0; i < n; i++) {
        const gate_case *c = f->members.items[i];
        p[i] = p_of(scale * c->change + shift, c->noise, least);
    }
    sort_ascending(p, n);
    f->p = 1;
    double ways = 1;
    size_t choices = f->members.items[0]->shares_luck ? 1 : n;
    for (size_t k = 1; k <= choices && p[k - 1] <= weakest_evidence; k++) {
        ways *= (double)(n - k + 1) / (double)k;
        f->p = fmin(f->p, (double)choices * ways * pow(p[k - 1], (double)k));
    }
    free(p);
}

static void mark(family_list *families, gate_outcome outcome, double least) {
    double sign = outcome == GATE_SLOWER ? 1 : -1;
    double *p = memory_zeroed(families->count, sizeof *p);
    for (size_t i = 0; i < families->count; i++) {
        test_family(&families->items[i], sign, 0, least);
        p[i] = families->items[i].p;
    }
    double threshold = holm_threshold(p, families->count, false_alarm_chance);
    for (const family *f = families->items; f < families->items + families->count; f++) {
        for (size_t i = 0; i < f->members.count; i++) {
            gate_case *c = f->members.items[i];
            double own = p_of(sign * c->change, c->noise, least);
            if (f->p <= threshold && own <= weakest_evidence) {
                c->outcome = outcome;
            } else if (outcome == GATE_SLOWER && own <= false_alarm_chance) {
                c->outcome = GATE_SUSPECT;
            }
        }
    }
    free(p);
}

static double typical_resolution(family_list *families, double least) {
    double *resolutions = memory_zeroed(families->count, sizeof *resolutions);
    for (size_t i = 0; i < families->count; i++) {
        double missed = least;
        double caught = least + 10;
        while (caught - missed > 1e-3) {
            double change = (missed + caught) / 2;
            test_family(&families->items[i], 0, change, least);
            bool counts = families->items[i].p <= false_alarm_chance / (double)families->count;
            *(counts ? &caught : &missed) = change;
        }
        resolutions[i] = caught;
    }
    double typical = median_of(resolutions, families->count);
    free(resolutions);
    return exp(typical);
}

gate_summary gate_judge(gate_case *cases, size_t count, double tolerance) {
    measure(cases, count);
    reference floors = {0};
    find_reference(cases, count, NULL, &floors);
    family_list families = {0};
    for (gate_case *c = cases; c < cases + count; c++) {
        if (c->role == GATE_SUBJECT) {
            reference machine = floors;
            find_reference(cases, count, c->workload, &machine);
            c->change -= machine.change;
            c->noise = hypot(c->noise, hypot(machine.disagreement, luck));
            c->outcome = GATE_SAME;
            family *own = family_of(&families, c);
            *ARRAY_PUSH(own->members) = c;
        }
    }
    double least = log1p(tolerance);
    mark(&families, GATE_SLOWER, least);
    mark(&families, GATE_FASTER, least);
    gate_summary summary = {exp(floors.change), typical_resolution(&families, least)};
    for (size_t i = 0; i < families.count; i++) {
        free(families.items[i].members.items);
    }
    free(families.items);
    return summary;
}
