#include "db/profile_private.h"

#include <string.h>

/* A version gathers the saves of this long, unless one of them drops more than this much text. */
static const int64_t VERSION_SPAN = 2 * G_TIME_SPAN_MINUTE;
enum { LARGE_DELETION = 80 };

static void draft_free(void *data) {
    Draft *draft = data;
    g_free(draft->text);
    g_free(draft);
}

/* How many bytes of `before` lie between the start and the end that it shares with `after`. */
static size_t replaced_length(const char *before, const char *after) {
    while (*before && *before == *after)
        before++, after++;
    size_t left = strlen(before), right = strlen(after);
    while (left && right && before[left - 1] == after[right - 1])
        left--, right--;
    return left;
}

bool profile_save_draft(Profile *profile, const char *exercise, const char *text, bool milestone,
                        GError **error) {
    Database *database = profile->database;
    int64_t now = g_get_real_time(), id = 0;
    g_autofree char *before = NULL;
    database_begin_write(database);
    Rows *rows =
        database_query(database,
                       "SELECT id, text, saved_at FROM draft WHERE course = ? AND exercise = ?"
                       " ORDER BY saved_at DESC LIMIT 1",
                       "ss", profile->course, exercise);
    if (rows_next(rows)) {
        id = rows_integer(rows, 0);
        before = rows_text(rows, 1);
        now = MAX(now, rows_integer(rows, 2) + 1); /* a lab machine's clock may go back */
    }
    rows_free(rows);

    if (g_strcmp0(before, text) != 0) {
        if (before && id == profile->open_draft && !milestone &&
            now - profile->open_draft_since < VERSION_SPAN &&
            replaced_length(before, text) <= LARGE_DELETION) {
            database_run(database, "UPDATE draft SET saved_at = ?, text = ? WHERE id = ?", "lsl",
                         now, text, id);
        } else {
            profile->open_draft =
                database_run(database, "INSERT INTO draft VALUES (NULL, ?, ?, ?, ?)", "ssls",
                             profile->course, exercise, now, text);
            profile->open_draft_since = now;
        }
    }
    if (milestone)
        profile->open_draft = 0;
    return database_commit(database, error);
}

GPtrArray *profile_drafts(Profile *profile, const char *exercise, int most, GError **error) {
    GPtrArray *drafts = g_ptr_array_new_with_free_func(draft_free);
    database_begin_read(profile->database);
    Rows *rows = database_query(profile->database,
                                "SELECT saved_at, text FROM draft"
                                " WHERE course = ? AND exercise = ? ORDER BY saved_at DESC LIMIT ?",
                                "ssi", profile->course, exercise, most);
    while (rows_next(rows)) {
        Draft draft = {rows_integer(rows, 0), rows_text(rows, 1)};
        g_ptr_array_add(drafts, g_memdup2(&draft, sizeof draft));
    }
    rows_free(rows);
    return profile_commit_list(profile, drafts, error);
}
