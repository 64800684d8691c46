/* The parts of a lesson that show the solution. Each appends Markdown. */
#pragma once

#include "content/generate/routine.h"

/* The code in steps, each with its comments as prose and what was measured of it. */
void append_walk(const Routine *routine, GString *text);

/* One call instruction by instruction, and then each boundary's two calls side by side. */
void append_traces(const Routine *routine, GString *text);

/* The routine's blocks and branches, as an SVG picture. */
const char *flow_diagram(const Routine *routine);
