/* The student's side: making a hand-in from a profile. */
#pragma once

#include "app/core/workspace.h"
#include "db/hand_in.h"

/* The profile's settings that remember who hands in. */
#define HAND_IN_ID_SETTING "student-id"
#define HAND_IN_NAME_SETTING "student-name"

/* Past this many answers to one exercise, a hand-in keeps the best and the latest. */
enum { HAND_IN_MOST_ANSWERS = 100 };

/* Every distinct attempt and each latest draft. A NULL id or name is the one given last time; with
 * none, the name is the profile's, unless that is the default one. */
HandIn *hand_in_gather(Profile *profile, const Course *course, const Setup *setup, const char *id,
                       const char *name, GError **error);

/* Writes it, and remembers its id and name. Of what is at `path`, only a hand-in is replaced. */
bool hand_in_save(const HandIn *hand_in, Profile *profile, const char *path, GError **error);

/* How many exercises it answers. */
guint hand_in_exercise_count(const HandIn *hand_in);
