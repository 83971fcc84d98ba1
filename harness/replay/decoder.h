/* Takes the readers' entries to the devices that they are about. */
#ifndef REPLAY_DECODER_H
#define REPLAY_DECODER_H

#include "replay/readers.h"
#include "replay/recording.h"

typedef struct decoder decoder;

/* The arguments must outlive it. */
decoder *decoder_create(lines *in, const recording_options *options, recording *found);

/* False: the reading must end, on an error or at the callback's wish. */
bool decoder_take(decoder *state, entry_kind kind, const entry *next);

/* Unless there was an error, counts the fingers that are down and cancels them. Frees `state`. */
void decoder_finish(decoder *state);

/* Cuts `text` to fit. */
void span_copy(char to[RECORDING_TEXT_SIZE], span text);

#endif
