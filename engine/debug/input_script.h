/* Pad input as text, one change a line: `60 1 Right+A`, `90 1 -`, `120 reset`. docs/console.md has
 * the format. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/nes/recording.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NesRecording, nes_recording_clear)

/* Adds the script's changes to `recording`. `start` gives the file, and the line on which `text`
 * begins. Returns false, with an error for the first bad line. */
bool input_script_parse(const char *text, Span start, NesRecording *recording,
                        Diagnostics *diagnostics);

/* Whether it uses pad 3 or 4. */
bool input_script_needs_four_score(const NesRecording *recording);
