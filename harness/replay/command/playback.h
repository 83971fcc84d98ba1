/* Plays a recording's events into an engine under the checker, and into the conversions. */
#ifndef REPLAY_PLAYBACK_H
#define REPLAY_PLAYBACK_H

#include "cli/allow_option.h"
#include "guard/guard.h"
#include "replay/command/conversion.h"
#include "replay/tape.h"
#include "scenario/runner.h"

enum { CONVERSION_SCN, CONVERSION_SEED, CONVERSION_COUNT };

typedef struct playback {
    const tch_engine *engine;
    const char *device; /* as in recording_options */
    rule_set allowed;
    bool own_scene; /* `scene` is the user's; otherwise it starts empty and is built here */
    scenario scene;
    guard_site in_scene; /* with the name of the user's */
    conversion conversions[CONVERSION_COUNT];

    /* The outcome. */
    recording found;
    run_result result;
    uint64_t events, judged_events;
    uint64_t fault_lines[MOST_RULES_BROKEN]; /* of the frame that had each, or 0 */
    bool interrupted;
    bool is_scenario; /* the file was, and has become `scene` */

    /* The rest is private. */
    tape opening;
    ARRAY(uint64_t) event_lines; /* of a scenario */
    runner *runner;
    bool running;
    guard_site in_recording;
} playback;

/* The figures cover the whole file even if a rule is broken early. False: see in->error. */
bool playback_run(playback *play, lines *in);

#endif
