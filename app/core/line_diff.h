/* What changed between two texts, by lines. */
#pragma once

#include <glib.h>

/* Every line of both, in order, each after a mark and a space: "-" for one that only `from` has,
 * "+" for one that only `to` has, and a space for the rest. The caller frees it. */
char *line_diff(const char *from, const char *to);
