/* A source that is a whole NES program becomes a game of the course, so that Play runs a student's
 * routine in its place. */
#pragma once

#include "content/generate/routine.h"

typedef struct WholeProgram WholeProgram;

/* NULL for a source that makes no ROM. `id` names the game. */
WholeProgram *whole_program_new(Pool *pool, const Source *source, const char *id);

/* Puts a proved routine's solution.s in place of its code, and sets its `game`, if the program then
 * still builds and shows the same picture. */
void whole_program_take(WholeProgram *self, Routine *routine);

/* Undoes the last taking. */
void whole_program_give_back(WholeProgram *self);

/* Adds the game's files, and the lesson PROGRAM_LESSON, which lists the Excerpts of `untaught`. */
#define PROGRAM_LESSON "program"
void whole_program_write(const WholeProgram *self, const char *title, const GPtrArray *untaught,
                         Generated *generated);
