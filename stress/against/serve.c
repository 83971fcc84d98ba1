/* The process that runs one build, a turn at a time. */
#include "against/against.h"

#include "against/orders.h"
#include "cli/errand.h"
#include "cli/supervisor.h"
#include "runs/load_run.h"
#include "support/status.h"

#include <stdlib.h>
#include <unistd.h>

enum { HANG_SECONDS = 10 };

typedef struct server {
    settings *runs;
    bool (*open)(settings *run);
} server;

static void describe_fault(answer *reply, const settings *run, const load_result *result) {
    const finding *first = result->judged.violations.count ? result->judged.violations.items : NULL;
    snprintf(reply->rule, sizeof reply->rule, "%s",
             first                  ? first->rule
             : result->judged.stuck ? "stuck"
                                    : "counts");
    snprintf(reply->message, sizeof reply->message, "%s", first ? first->message : "");
    if (first && first->scenario) {
        char *command = settings_command_for(run, first->scenario, true);
        snprintf(reply->scenario, sizeof reply->scenario, "%s", first->scenario);
        snprintf(reply->reproduce, sizeof reply->reproduce, "%s", command);
        free(command);
    }
}

static double median_since(histogram *earlier, const histogram *now) {
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        earlier->buckets[i] = now->buckets[i] - earlier->buckets[i];
    }
    earlier->count = now->count - earlier->count;
    earlier->max = now->max;
    double median = earlier->count ? (double)histogram_percentile(earlier, 50) : 0;
    *earlier = *now;
    return median;
}

static void await_turn(const timings *so_far) {
    static histogram latency, dispatch; /* a process serves one run */
    answer reply = {.measured.of = {[LATENCY_P50] = median_since(&latency, &so_far->latency),
                                    [DISPATCH_P50] = median_since(&dispatch, &so_far->dispatch)}};
    errand_answer(&reply, sizeof reply);
    if (!errand_take(&(order){0}, sizeof(order))) {
        _exit(EXIT_WELL); /* the other build has ended the contest */
    }
}

static int serve_one_run(void *context) {
    const server *self = context;
    order asked;
    if (!errand_take(&asked, sizeof asked)) {
        return EXIT_BAD_INPUT;
    }
    settings *run = &self->runs[asked.side];
    run->seed = asked.seed;
    run->await_turn = await_turn;
    load_result *result = self->open(run) ? load_run(run) : NULL;
    answer reply = {.is_over = true};
    if (result) {
        const timings *times = &result->measured;
        reply.has_run = result->counts.delivered > 0;
        reply.measured =
            (figures){{[LATENCY_P50] = (double)histogram_percentile(&times->latency, 50),
                       [DISPATCH_P50] = (double)histogram_percentile(&times->dispatch, 50),
                       [DISPATCH_P99] = (double)histogram_percentile(&times->dispatch, 99),
                       [LATENCY_P99] = (double)histogram_percentile(&times->latency, 99),
                       [DROPPED] = (double)result->counts.dropped},
                      (double)result->counts.produced};
        if (!load_result_is_well(result)) {
            describe_fault(&reply, run, result);
        }
        load_result_free(result);
    }
    errand_answer(&reply, sizeof reply);
    return EXIT_WELL;
}

int against_serve(settings *runs, bool (*open)(settings *run)) {
    return errand_serve(serve_one_run, &(server){runs, open},
                        supervisor_hang_seconds(HANG_SECONDS));
}
