/* A pen on a second device, which visits now and then with the id of a finger. */
#ifndef STRESS_PEN_H
#define STRESS_PEN_H

#include "source/source.h"

/* The events of `fingers`, which it takes over, with the pen's among them. */
source *pen_source_create(source *fingers, uint64_t seed);

#endif
