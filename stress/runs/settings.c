#include "runs/settings.h"

#include "cli/result.h"
#include "cli/rules_option.h"
#include "engine/engines.h"
#include "lane/pen.h"
#include "replay/recording_source.h"
#include "source/simulator.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MS = 1000000, /* in nanoseconds */
    SOME = ALL_CALLBACKS / 16,
    MOST = ALL_CALLBACKS * 7 / 8,
    MIN_AUTOMATIC_QUEUE = 1024,
    UNTHROTTLED_QUEUE = 16384,
    FASTEST_PANEL_HZ = 1000, /* assumed of a recording, to size its queue */
};

#define PROFILE(name, text, rate, size, changes, count) \
    .profile = (name), .summary = (text), .rate_hz = (rate), .crowd.handlers = (size), \
    .crowd.changing = (changes), .pairs = (count)

const settings profiles[] = {
    {PROFILE("changing", "one callback in 16 changes a registration", 8000, 10000, SOME, 1)},
    {PROFILE("steady", "no handler changes", 8000, 10000, 0, 1)},
    {PROFILE("churn", "most callbacks change a registration", 8000, 10000, MOST, 1)},
    {PROFILE("game-loop", "drained at 60 Hz, with stalls of up to 500 ms", 8000, 10000, SOME, 1),
     .drains = {NS_PER_SECOND / 60, 500 * MS}},
    {PROFILE("overflow", "a queue of 64 records, and stalls", 8000, 10000, SOME, 1),
     .drains = {MS, 20 * MS}, .queue_capacity = 64},
    {PROFILE("hostile", "lost ends, repeated ids and cancel storms", 8000, 10000, SOME, 1),
     .hostile = true},
    {PROFILE("pairs", "four touch threads, each with its own dispatcher", 8000, 10000, SOME, 4)},
    {PROFILE("scenes", "scene changes, modals, reorders, transforms, steals and gestures", 8000,
             10000, SOME, 1),
     .crowd.scenery = true},
    {PROFILE("throughput", "an unthrottled producer that retries", 0, 100000, 0, 1)},
    {.profile = NULL},
};

const settings *profile_named(const char *name) {
    const settings *found = profiles;
    while (found->profile && strcasecmp(found->profile, name) != 0) {
        found++;
    }
    return found->profile ? found : NULL;
}

uint64_t nanoseconds(double seconds) {
    return (uint64_t)llround(seconds * (double)NS_PER_SECOND);
}

/* A scan takes a record for each finger and for each of up to four events, or half as much again
 * with a recording's details. Moves may use three quarters of the queue. */
uint32_t settings_queue_for(const settings *run, double seconds) {
    double rate_hz = run->recording ? (double)FASTEST_PANEL_HZ * run->speed : run->rate_hz;
    double records = seconds * rate_hz * (run->fingers + 4) * (run->recording ? 1.5 : 1) * 4 / 3;
    if (rate_hz == 0) {
        return UNTHROTTLED_QUEUE;
    }
    return (uint32_t)fmin(fmax(records, MIN_AUTOMATIC_QUEUE), MAX_AUTOMATIC_QUEUE);
}

int settings_consumer_core(const settings *run, uint32_t nth) {
    return run->pin ? 2 * (int)nth : ANY_CORE;
}

lane_config settings_lane(const settings *run, uint32_t nth) {
    return (lane_config){
        .pace = {.duration_ns = nanoseconds(run->seconds),
                 .grace_ns = nanoseconds(run->grace_seconds),
                 .unthrottled = (run->recording ? run->speed : run->rate_hz) == 0,
                 .shares_core = 2 * (int)run->pairs > core_count()},
        .drains = run->drains,
        .queue_capacity = run->queue_capacity ? run->queue_capacity : settings_queue_for(run, 1),
        .coalesce = run->coalesce,
        .producer_core = run->pin ? settings_consumer_core(run, nth) + 1 : ANY_CORE,
        .seed = run->seed + nth};
}

source *settings_source(const settings *run, uint32_t nth) {
    bool takes_pointers = !call_lacks(run->engine, &(call){.code = OP_HOVER});
    if (run->recording) {
        return recording_source_open(run->recording, run->speed > 0 ? run->speed : 1,
                                     takes_pointers);
    }
    source *fingers = simulator_create(
        &(simulator_config){run->seed + nth, run->rate_hz, run->fingers, .hostile = run->hostile});
    return run->crowd.scenery && takes_pointers ? pen_source_create(fingers, ~(run->seed + nth))
                                                : fingers;
}

char *settings_command_for(const settings *run, const char *scenario, bool from_any_folder) {
    char *plug_in = from_any_folder && !engine_built_in(run->engine_argument)
                        ? realpath(run->engine_argument, NULL)
                        : NULL;
    const char *words[] = {"touchstone run", rules_option_for_run(), "--engine",
                           plug_in ? plug_in : run->engine_argument, scenario};
    char *command = result_command_line(COUNT_OF(words), words);
    free(plug_in);
    return command;
}
