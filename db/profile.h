/* One student's work, in one SQLite file. Everything is keyed by course and exercise id.
 *
 * Any thread may call these, and each call is one transaction that is on the disk when it returns.
 * They wait for the disk, so the window keeps them off its UI thread. Times are microseconds since
 * 1970, UTC. */
#pragma once

#include "db/database.h"

typedef struct Profile Profile;

/* Opens the work on one course in the file at `path`, which is made if it is missing. */
Profile *profile_open(const char *path, const char *course, GError **error);
/* The same for a profile's file from elsewhere, as database_from_bytes opens it. */
Profile *profile_from_bytes(GBytes *bytes, const char *name, const char *course, GError **error);
void profile_close(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_close)

/* Drafts: what is in the editor, with a history. */

typedef struct {
    int64_t saved_at;
    char *text;
} Draft;

/* Saves made in quick succession replace each other. `milestone` keeps this text and the one before
 * it as versions of their own, as a reset or a restore needs. So does deleting much of the text. */
bool profile_save_draft(Profile *profile, const char *exercise, const char *text, bool milestone,
                        GError **error);

/* Draft, newest first, at most `most` of them; -1 for all. NULL on failure. */
GPtrArray *profile_drafts(Profile *profile, const char *exercise, int most, GError **error);

/* Attempts: an answer as submitted, and how it was graded. */

typedef struct {
    char *id, *title;
    int64_t cases, failed;
    int score, max_score;
} AttemptGroup;

typedef struct {
    char *exercise;
    int64_t made_at;
    GBytes *source;
    GHashTable *files; /* the student's own includes: path from the answer's folder -> GBytes */
    /* Its latest run: */
    char *verdict; /* "pass", "fail" or "error" */
    char *contract_hash, *engine;
    int score, max_score;
    GArray *groups; /* AttemptGroup */
} Attempt;

/* Made now, with no files and no groups. It owns whatever is put in it. */
Attempt *attempt_new(const char *exercise, GBytes *source);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

/* Its files, within a transaction: `insert` takes `key`, a path and its content, and `select` takes
 * `key` and gives the other two. */
void attempt_store_files(const Attempt *attempt, Database *database, const char *insert,
                         int64_t key);
void attempt_load_files(Attempt *attempt, Database *database, const char *select, int64_t key);

bool profile_add_attempt(Profile *profile, const Attempt *attempt, GError **error);

/* Attempt, newest first; those of every exercise when `exercise` is NULL. NULL on failure. */
GPtrArray *profile_attempts(Profile *profile, const char *exercise, GError **error);

/* Progress. */

typedef struct {
    int attempts;
    bool passed;
    int score; /* the best attempt's */
    int hints_opened;
    bool solution_opened;
} Standing;

/* Exercise id -> Standing, for each exercise that has one. NULL on failure. */
GHashTable *profile_standings(Profile *profile, GError **error);

/* An exercise's standing in such a table; all zeros if it has none. */
Standing standing_of(GHashTable *standings, const char *exercise);

/* Records that rung `rung` (from 1) of a group's hints was opened, or the model solution. */
bool profile_open_hint(Profile *profile, const char *exercise, const char *group, int rung,
                       GError **error);
bool profile_open_solution(Profile *profile, const char *exercise, GError **error);

/* Group id -> how many of its hints are open, as GINT_TO_POINTER. NULL on failure. */
GHashTable *profile_hints(Profile *profile, const char *exercise, GError **error);

/* Settings: where the student was, and how they like the window. */

bool profile_set(Profile *profile, const char *key, const char *value, GError **error);

/* Key -> value, all of them. NULL on failure. */
GHashTable *profile_settings(Profile *profile, GError **error);

/* Two machines. */

typedef struct {
    int drafts, attempts;
} MergeCounts;

/* Adds all of `other`'s work, on every course, that `profile` lacks, and counts it. Nothing is
 * removed or replaced, so merging twice changes nothing. The draft saved last becomes the current
 * one, and the rest are in its history. */
bool profile_merge(Profile *profile, Profile *other, MergeCounts *added, GError **error);
