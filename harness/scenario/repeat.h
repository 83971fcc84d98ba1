/* The copies of a command that its `repeat` prefix stands for. */
#ifndef SCENARIO_REPEAT_H
#define SCENARIO_REPEAT_H

#include "calls/table.h"

/* Room for one copy, which the caller frees. */
call *repeat_room(const call *repeat);

/* Writes the copy for a turn, from 0, over the one before. */
void repeat_copy(call *copy, const call *repeat, uint32_t turn);

#endif
