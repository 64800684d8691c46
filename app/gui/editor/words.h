/* What the words of a source file mean: its own symbols, and those of the reference. */
#pragma once

#include "content/reference.h"
#include "engine/asm/program.h"

#include <gtksourceview/gtksource.h>

/* Widens both to the word at `start`, with its `.`, `@` or `$`. Returns it, or NULL where there is
 * none or it is in a comment. The caller frees it. */
char *word_at(GtkTextIter *start, GtkTextIter *end);

/* A symbol's name without its scopes. */
const char *symbol_short_name(const ProgramSymbol *symbol);

/* The symbol that `word` most likely names on that line of `path`, or NULL. */
const ProgramSymbol *symbol_named(const Program *program, const char *path, int line,
                                  const char *word);

/* "variable at $00", "constant: 8" and the like. The caller frees it. */
char *symbol_summary(const ProgramSymbol *symbol);

/* Help on a word, as Pango markup, or NULL. `symbol` may be NULL. The caller frees it. */
char *word_describe(const char *word, const ProgramSymbol *symbol);
