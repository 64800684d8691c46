/* Writes a generated course into a folder in which its author may have made edits since.
 *
 * The folder's file `.generated` records what the generator last gave for each path. */
#pragma once

#include "content/generate/generate.h"

/* A file that the author has changed stays, with a note, if the generator gives what it gave
 * before. If both have changed it, that is an error with the id "edited", and nothing is written;
 * or, with `replace`, the author's file is first renamed to NAME.edited. Files that are no longer
 * generated are removed, unless they were edited. */
bool generated_write(const Generated *generated, const char *folder, bool replace,
                     Diagnostics *diagnostics, GError **error);
