/* Settles the lanes whose result may depend on the entry state: either finds a state that breaks
 * one, or shows that none does.
 *
 * A run names a source to blame for its doubt. Unless proving runs clear that, the hunt tries each
 * value of the source, now as a known, and goes on in the same way with whatever doubt is left. */
#pragma once

#include "engine/check/sweep.h"

/* What a hunt could not settle, because there were too many entry states to try. */
typedef struct {
    uint32_t groups; /* a bit for each */
    Case first;      /* set where there are any */
    int first_group; /* one that it is of */
} Unsettled;

/* Looks among the batches that the sweep marked as in doubt, for a state that fails a group which
 * has passed so far. Returns true, with `*witness`, when it finds one. Either way, no state fails
 * such a group unless it is in `*unsettled`. */
bool witness_hunt(const Sweep *sweep, EntryState *witness, Unsettled *unsettled);

/* Makes a source known to a run, with its value as it is. Returns false when there is no room, or
 * when knowing it has been of no use. */
bool start_know(Start *start, Source source);
