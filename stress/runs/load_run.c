#include "runs/load_run.h"

#include "support/status.h"

#include <math.h>
#include <stdlib.h>

enum { TURN_NS = 500000000, SHORT_TURNS = 24 };

typedef struct pair {
    subject *tested;
    lane *feed, *floor;
    int core;
    uint64_t until_ns;
    worker thread;
    timings measured, floor_measured;
} pair;

static bool open_pair(pair *self, const settings *run, uint32_t nth, load_result *result) {
    source *stream = settings_source(run, nth);
    source *twin = stream ? settings_source(run, nth) : NULL;
    char *error = NULL;
    self->tested = twin ? subject_create(run, nth, &error) : NULL;
    if (!self->tested) {
        if (error) {
            fail("%s", error);
            free(error);
        }
        source *opened[] = {stream, twin};
        for (size_t i = 0; i < COUNT_OF(opened) && opened[i]; i++) {
            opened[i]->destroy(opened[i]);
        }
        return false;
    }
    if (run->traces) {
        *ARRAY_PUSH(result->traces) = subject_trace(self->tested);
    }
    self->core = settings_consumer_core(run, nth);
    lane_config config = settings_lane(run, nth);
    self->feed = subject_lane(self->tested, &config, stream, &self->measured);
    config.pace.duration_ns = nanoseconds(run->floor_seconds);
    self->floor = lane_create(&config, twin, NULL, &self->floor_measured);
    return true;
}

static void engine_turn(void *argument) {
    pair *self = argument;
    pin_to_core(self->core);
    subject_run(self->tested, self->feed, self->until_ns);
}

static void floor_turn(void *argument) {
    pair *self = argument;
    pin_to_core(self->core);
    lane_run(self->floor, self->until_ns);
}

/* The first pair has the calling thread, so a lone engine never sees another. */
static void run_together(pair *pairs, uint32_t count, void (*turn)(void *)) {
    for (uint32_t i = 1; i < count; i++) {
        worker_begin(&pairs[i].thread, turn, &pairs[i]);
    }
    turn(&pairs[0]);
    for (uint32_t i = 1; i < count; i++) {
        worker_wait(&pairs[i].thread);
    }
}

static double seconds_run(const pair *self) {
    return (double)lane_elapsed_ns(self->feed) / (double)NS_PER_SECOND;
}

static void read_footprint(footprint *memory, const pair *pairs, uint32_t count) {
    footprint_row reading = {seconds_run(&pairs[0]), .resident_bytes = resident_bytes()};
    for (uint32_t i = 0; i < count; i++) {
        reading.engine_bytes += subject_engine_bytes(pairs[i].tested);
        reading.delivered += pairs[i].measured.latency.count;
    }
    footprint_add(memory, reading);
}

static void take_turns(const settings *run, pair *pairs, load_result *result) {
    uint64_t turn_ns = run->await_turn ? 1 + nanoseconds(run->seconds) / SHORT_TURNS : TURN_NS;
    for (bool over = false; !over;) {
        progress("%.1f of %g s", seconds_run(&pairs[0]), run->seconds);
        if (run->await_turn) {
            run->await_turn(&pairs[0].measured);
        }
        for (uint32_t i = 0; i < run->pairs; i++) {
            pairs[i].until_ns += turn_ns;
        }
        run_together(pairs, run->pairs, floor_turn);
        run_together(pairs, run->pairs, engine_turn);
        over = true;
        for (uint32_t i = 0; i < run->pairs; i++) {
            subject_judge(pairs[i].tested);
            over &= lane_is_over(pairs[i].feed) && lane_is_over(pairs[i].floor);
        }
        if (run->soak) {
            read_footprint(&result->memory, pairs, run->pairs);
        }
    }
    progress_clear();
}

static void add_counts(tch_queue_stats *total, tch_queue_stats more) {
    total->produced += more.produced;
    total->delivered += more.delivered;
    total->coalesced += more.coalesced;
    total->dropped += more.dropped;
    total->shed += more.shed;
    total->gaps += more.gaps;
}

static void add_verdict(load_result *result, verdict judged) {
    activity *done = &result->judged.done;
    done->callbacks += judged.done.callbacks;
    done->changes += judged.done.changes;
    done->scene_changes += judged.done.scene_changes;
    done->modals += judged.done.modals;
    done->reorders += judged.done.reorders;
    done->transforms += judged.done.transforms;
    done->steals += judged.done.steals;
    done->gestures += judged.done.gestures;
    result->judged.events += judged.events;
    result->judged.judged_events += judged.judged_events;
    result->judged.stuck += judged.stuck;
    result->violations += judged.violations.count;
    verdict_take_findings(&result->judged, &judged);
}

static void close_pair(pair *self, load_result *result) {
    result->seconds = fmax(result->seconds, seconds_run(self));
    add_counts(&result->counts, lane_counts(self->feed));
    add_verdict(result, subject_finish(self->tested));
    histogram_merge(&result->measured.latency, &self->measured.latency);
    histogram_merge(&result->measured.lateness, &self->measured.lateness);
    histogram_merge(&result->measured.queue_wait, &self->measured.queue_wait);
    histogram_merge(&result->measured.dispatch, &self->measured.dispatch);
    histogram_merge(&result->floor, &self->floor_measured.latency);
    worker_close(&self->thread);
    lane_destroy(self->feed);
    lane_destroy(self->floor);
}

load_result *load_run(const settings *run) {
    load_result *result = memory_zeroed(1, sizeof *result);
    pair *pairs = memory_resident(run->pairs * sizeof *pairs);
    uint32_t opened = 0;
    while (opened < run->pairs && open_pair(&pairs[opened], run, opened, result)) {
        opened++;
    }
    bool has_started = opened == run->pairs;
    if (has_started) {
        take_turns(run, pairs, result);
    }
    result->interrupted = interrupted();
    result->queue_capacity = 1U << (32 - __builtin_clz(settings_lane(run, 0).queue_capacity - 1));
    for (uint32_t i = 0; i < opened; i++) {
        close_pair(&pairs[i], result);
    }
    free(pairs);
    if (!has_started) {
        load_result_free(result);
        return NULL;
    }
    return result;
}

void load_result_free(load_result *result) {
    verdict_free(&result->judged);
    for (size_t i = 0; i < result->traces.count; i++) {
        free(result->traces.items[i]);
    }
    free(result->traces.items);
    free(result);
}

bool counts_add_up(const tch_queue_stats *counts) {
    return counts->produced == counts->delivered + counts->coalesced + counts->dropped;
}

bool load_result_is_well(const load_result *result) {
    return result->violations == 0 && result->judged.stuck == 0 && counts_add_up(&result->counts) &&
           footprint_is_flat(&result->memory);
}
