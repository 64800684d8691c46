/* What one instruction did, for someone who is learning the 6502. */
#pragma once

#include "engine/debug/trace.h"

/* One or two sentences with the real numbers: "1 − 2 = 255. That borrowed, so carry is clear."
 * `program` may be NULL. The caller frees the result. */
char *effect_words(const TraceRow *row, const Program *program);

/* The same in brief, for a table: "A = 255, C = 0, N = 1" or "player_x = 3". It lists what was
 * written and what changed, and may be empty. The caller frees it. */
char *effect_changes(const TraceRow *row, const Program *program);
