/* Settles the lanes whose result may depend on the entry state: either finds a state that breaks
 * one, or shows that none does.
 *
 * A run names a source to blame for its doubt. The hunt tries each value of that source, now as a
 * known, and goes on in the same way with whatever doubt is left. */
#pragma once

#include "engine/check/sweep.h"

typedef enum {
    HUNT_CLEARED, /* no entry state fails a group that has passed so far */
    HUNT_FOUND,
    HUNT_GAVE_UP, /* there were too many states to try them all, and none of those tried does */
} HuntResult;

/* Looks among the batches that the sweep marked as in doubt. `*witness` is set for HUNT_FOUND. */
HuntResult witness_hunt(const Sweep *sweep, EntryState *witness);

/* Makes a source known to a run, with its value as it is. Returns false when there is no room. */
bool start_know(Start *start, Source source);
