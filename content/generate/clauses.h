/* The part of a contract that its author states, in annotations and options. */
#pragma once

#include "content/generate/routine.h"

/* Adds a clause for each such annotation, and for the source's constants and tables that they name.
 */
bool clauses_from_notes(Routine *routine);

/* An item's name in a contract. */
const char *item_name(Pool *pool, const SurveyItem *item);

/* Whether a clause of that section is about the item, under any name. */
bool clauses_cover(const Routine *routine, const char *section, const SurveyItem *item);

/* Whether a formula or an example's inputs name it. */
bool clauses_mention(const Routine *routine, const char *name);
