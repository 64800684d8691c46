/* A console's past, as snapshots from which any moment can be run to again. A moment is a count of
 * CPU cycles. It holds the last 40 seconds or so of play, in 12 MB. */
#pragma once

#include "engine/check/stage.h"

typedef struct Timeline Timeline;

Timeline *timeline_new(void);
Timeline *timeline_copy(const Timeline *timeline); /* cheap: they share their snapshots */
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* Forgets everything, and starts at the console's present: for power-on, or a change of ROM. */
void timeline_restart(Timeline *timeline, const Nes *nes);

/* Call after any change from outside, such as a reset or a poke. It forgets what was to come. */
void timeline_note_edit(Timeline *timeline, const Nes *nes);

/* Call at least once a frame as the console runs. */
void timeline_follow(Timeline *timeline, const Nes *nes);

/* Sets the console's pads, and notes that as an edit if it is one. */
void timeline_set_pads(Timeline *timeline, Nes *nes, const uint8_t pads[NES_PADS]);

/* The first and the last moment. These and the rest need a timeline that is not empty. */
uint64_t timeline_start(const Timeline *timeline);
uint64_t timeline_end(const Timeline *timeline);

/* Puts the console at most a frame before `moment`, or at the start. */
void timeline_rewind(const Timeline *timeline, Nes *nes, uint64_t moment);

/* The moment of the first edit after `moment`, or UINT64_MAX. A console that gets there must be
 * rewound to it, which makes the edit. */
uint64_t timeline_next_edit(const Timeline *timeline, uint64_t moment);
