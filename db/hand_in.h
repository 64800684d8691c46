/* The one file that a student gives an instructor: a SQLite file with source in it, and no score.
 */
#pragma once

#include "db/profile.h"

#define HAND_IN_SUFFIX ".zphandin"

typedef struct {
    char *course;
    char *student_id, *student_name; /* each may be "" */
    int64_t made_at;                 /* by the student's clock */
    GPtrArray *answers;              /* Attempt, without their runs */
} HandIn;

/* Made now, with no answers. */
HandIn *hand_in_new(const char *course, const char *student_id, const char *student_name);
void hand_in_free(HandIn *hand_in);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HandIn, hand_in_free)

GBytes *hand_in_to_bytes(const HandIn *hand_in, GError **error);

/* Whether the bytes start as a hand-in does, like any SQLite file. */
bool hand_in_has_signature(GBytes *bytes);

/* The bytes are not trusted. `name` is for messages. */
HandIn *hand_in_from_bytes(GBytes *bytes, const char *name, GError **error);
