/* Names, comments and conditions as a reader should see them. The pool owns each result. */
#pragma once

#include "content/generate/routine.h"

/* "move-player" and "Move player", from move_player or MovePlayer. The id may be "". */
const char *words_id(Pool *pool, const char *name);
const char *words_title(Pool *pool, const char *name);

/* Markdown that shows `text` as it is; but a name of the program's, if one is given, is code. */
const char *words_escape(Pool *pool, const Program *program, const char *text);

/* Lines of a comment as paragraphs of Markdown, each followed by a blank line. */
const char *words_prose(Pool *pool, const Program *program, const GPtrArray *comments);

/* "a, b and c" */
const char *words_list(Pool *pool, const GPtrArray *items);

/* "player_x is 1 or less", "Up is held". `quote` stands on each side of a name. */
const char *condition_words(const Routine *routine, const Condition *condition, const char *quote);
const char *condition_formula(const Routine *routine, const Condition *condition);

/* A swept input, by its index in a Case. */
const Input *routine_input(const Routine *routine, int index);

/* The names of the registers and flags that must come back unchanged. */
GPtrArray *routine_kept(const Routine *routine);
