/* What a replay found, for people and as JSON. */
#ifndef REPLAY_SUMMARY_H
#define REPLAY_SUMMARY_H

#include "replay/command/playback.h"

#include <json-c/json.h>

void summary_print(const playback *play, const char *file, FILE *out);
void summary_add_json(const playback *play, const char *file, json_object *to);

#endif
