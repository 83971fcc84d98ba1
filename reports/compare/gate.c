#include "compare/gate.h"

#include "results/statistics.h"

#include <math.h>
#include <stdlib.h>

static const double false_alarm_chance = 0.01;

static double scatter(const sample_list *times) {
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < times->count; i++) {
        mean += log(times->items[i]) / (double)times->count;
    }
    for (size_t i = 0; i < times->count; i++) {
        squares += pow(log(times->items[i]) - mean, 2);
    }
    return squares / (double)(times->count - 1) / (double)times->count;
}

double gate_judge(gate_case *cases, size_t count, double tolerance) {
    double *values = memory_zeroed(count, sizeof *values);
    size_t floors = 0;
    for (gate_case *c = cases; c < cases + count; c++) {
        c->before_ns = median_of(c->before.items, c->before.count);
        c->after_ns = median_of(c->after.items, c->after.count);
        if (c->role == GATE_FLOOR) {
            values[floors++] = c->after_ns / c->before_ns;
        }
    }
    double machine = median_of(values, floors);
    for (gate_case *c = cases; c < cases + count; c++) {
        c->change = c->after_ns / c->before_ns / machine;
        double margin = student_critical(false_alarm_chance / (double)count,
                                         c->before.count + c->after.count - 2) *
                        sqrt(scatter(&c->before) + scatter(&c->after));
        c->resolution = fmax(1 + tolerance, exp(margin));
        c->outcome = c->change > c->resolution       ? GATE_SLOWER
                     : 1 / c->change > c->resolution ? GATE_FASTER
                                                     : GATE_SAME;
    }
    free(values);
    return machine;
}
