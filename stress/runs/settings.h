/* What a run does, and the named profiles that give the defaults. */
#ifndef STRESS_SETTINGS_H
#define STRESS_SETTINGS_H

#include "cli/allow_option.h"
#include "crowd/crowd.h"
#include "lane/lane.h"

enum { MAX_STRESS_HANDLERS = 1000000, MAX_PAIRS = 64, MAX_AUTOMATIC_QUEUE = 1 << 22 };

typedef struct settings {
    const char *profile, *summary;
    double rate_hz; /* 0: unthrottled */
    crowd_config crowd;
    uint32_t queue_capacity; /* 0: one second of input */
    cadence drains;
    uint32_t pairs;
    bool hostile;

    /* No profile sets the rest. */
    bool coalesce, pin, soak, traces;
    uint32_t fingers;
    const tch_engine *engine;
    const char *engine_argument; /* as typed */
    const char *recording;       /* NULL: the simulator */
    const char *failure_directory;
    double speed; /* of the recording */
    double seconds, floor_seconds;
    double grace_seconds; /* after the stream's end, for a backlog */
    uint64_t seed;
    size_t history_bytes; /* kept for a failure's scenario */
    rule_set allowed;
    /* Optional: a run that takes turns with another waits here before each, and they are short.
     * `so_far` is of its first pair. */
    void (*await_turn)(const timings *so_far);
} settings;

/* The first is the default; a NULL `profile` ends them. */
extern const settings profiles[];

/* NULL if there is none. */
const settings *profile_named(const char *name);

uint64_t nanoseconds(double seconds);

/* The capacity of a queue in which `seconds` of the stream's moves fit, within the limit above. */
uint32_t settings_queue_for(const settings *run, double seconds);

/* For the nth pair. The source is NULL if it cannot be opened, and has printed why. */
lane_config settings_lane(const settings *run, uint32_t nth);
source *settings_source(const settings *run, uint32_t nth);
int settings_consumer_core(const settings *run, uint32_t nth);

/* The command that judges a scenario as this run would, for the caller to free. */
char *settings_command_for(const settings *run, const char *scenario, bool from_any_folder);

#endif
