/* The profiles of a data folder: listing, backups, recovery, export and merging. */
#pragma once

#include "app/core/setup.h"
#include "db/profile.h"

/* Their names, sorted. The caller frees them. */
GStrv profiles_list(const Setup *setup);

/* Opens the profile that `setup` names, for one course. About once an hour this also checks the
 * whole file and takes a backup. A file that is damaged, or is empty where there are backups, is
 * refused with DATABASE_ERROR_DAMAGED and left as it is. */
Profile *profiles_open(const Setup *setup, const char *course, GError **error);

/* Takes a backup now, unless nothing changed since the last, and drops the oldest. */
bool profiles_back_up(const Setup *setup, GError **error);

/* The path of the newest sound backup, and when it was taken; NULL if there is none. The caller
 * frees both. `taken` may be NULL. */
char *profiles_last_good_copy(const Setup *setup, GDateTime **taken);

/* Renames the profile's file out of the way, and puts `copy` in its place; with a NULL `copy` the
 * profile starts afresh. Returns the name that the old file now has, which the caller frees. */
char *profiles_recover(const Setup *setup, const char *copy, GError **error);

/* Writes the whole profile as one file. If that is already a profile it keeps its own work too, and
 * any other file is refused. */
bool profiles_export(const Setup *setup, const char *path, GError **error);

/* Merges the profile's file at `path`, which is not changed, into `profile`. */
bool profiles_merge_file(Profile *profile, const char *path, MergeCounts *added, GError **error);
