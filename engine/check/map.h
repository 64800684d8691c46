/* Draws the failure map from a finished sweep. */
#pragma once

#include "engine/check/sweep.h"

/* Runs the batches that failed again. `base` is the counterexample. Returns NULL where the contract
 * has no axes. */
FailureMap *map_draw(const Sweep *sweep, const Case *base);
