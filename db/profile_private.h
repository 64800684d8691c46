/* What the files that make up a Profile share. */
#pragma once

#include "db/profile.h"

struct Profile {
    Database *database;
    char *course;
    /* The draft version that this process may still replace. Another window never touches it. */
    int64_t open_draft, open_draft_since;
};

/* Commits, and returns the table or list that the transaction filled; on failure drops it. */
GHashTable *profile_commit_table(Profile *profile, GHashTable *table, GError **error);
GPtrArray *profile_commit_list(Profile *profile, GPtrArray *list, GError **error);
