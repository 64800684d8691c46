/* The pictures and links in an author's Markdown. */
#pragma once

#include "content/generate/routine.h"

/* Copies each file that the routine's lesson links to from beside the source, and warns of a link
 * that then still leads nowhere. Call it once every lesson is written. */
void routine_follow_links(const Routine *routine, Diagnostics *diagnostics);
