/* A course and one student's work on it: what both front ends open.
 *
 * Grading is exercise_grade, which needs no profile. Drafts, history and settings are db/profile.h.
 * The calls here wait for the disk. */
#pragma once

#include "app/core/setup.h"
#include "content/course.h"
#include "db/profile.h"

/* The course that `setup` names: a folder, its course.ini, or a pack. */
Course *workspace_load_course(const Setup *setup, Diagnostics *diagnostics);

/* The same, as course_load_for loads it. */
Course *workspace_load_course_for(const Setup *setup, const char *exercise,
                                  Diagnostics *diagnostics);

/* The profile that `setup` names, opened for that course. */
Profile *workspace_open_profile(const Setup *setup, const Course *course, GError **error);

/* Whether there is a model solution, and the lab's settings let this student see it. */
bool workspace_may_open_solution(const Exercise *exercise, Standing standing);

/* An answer and its verdict in the form in which they are stored. */
Attempt *workspace_attempt(const Exercise *exercise, const Answer *answer, const Verdict *verdict);

/* Stores an answer with its verdict, and with the files of its own that it included. */
bool workspace_record(Profile *profile, const Exercise *exercise, const Answer *answer,
                      const Verdict *verdict, GError **error);

/* What the editor should hold: the draft, or else the last attempt, or else the starter.
 * The caller frees it. NULL on failure. */
char *workspace_resume_text(Profile *profile, const Exercise *exercise, GError **error);

/* The id of the warning that the next two give. */
#define WORKSPACE_LEFT_OUT "left-out"

/* Exercise id -> GBytes: the latest passing answer to each of the game's routines. One that needs
 * files of its own is left out, with a warning. The caller may add the text in the editor, with a
 * key from g_strdup. Empty for a NULL profile; NULL on failure. */
GHashTable *workspace_game_answers(Profile *profile, const Game *game, Diagnostics *diagnostics,
                                   GError **error);

/* As game_build. But a right answer may not fit in a game, and is then removed from `answers` with
 * a warning, unless it is for the exercise `kept`, which may be NULL. */
Program *workspace_build_game(const Game *game, GHashTable *answers, const char *kept,
                              Diagnostics *diagnostics);
