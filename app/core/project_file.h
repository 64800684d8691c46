/* A file that is being edited: what it holds now, what that was made from, and what the disk holds.
 *
 * To keep the disk off a UI thread, hand project_file_sync a copy, and then merge the copy back. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    GBytes *bytes;
    GBytes *base;    /* what was last loaded or saved; NULL for a file that is not made yet */
    GBytes *disk;    /* as last seen; NULL when it is gone */
    GBytes *drafted; /* what its draft holds; NULL when it has none */
    bool written;    /* by the last project_file_sync */
} ProjectFile;

/* `drafts` is the folder that keeps unsaved work. A file with a draft there comes back as it was
 * being edited. `otherwise`, which may be NULL, is the unsaved text of a file that is not there. */
ProjectFile *project_file_load(const char *path, const char *drafts, const char *otherwise,
                               GError **error);
ProjectFile *project_file_copy(const ProjectFile *file);
void project_file_free(ProjectFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectFile, project_file_free)

/* The paths under `folder` that have a draft. */
GPtrArray *project_file_list_drafts(const char *drafts, const char *folder);

/* Takes a reference. */
void project_file_set(ProjectFile *file, GBytes *bytes);

bool project_file_is_edited(const ProjectFile *file);

/* Whether the disk has changed under it in a way that only a person can settle. The next two settle
 * it; after the first, a save replaces the version that was seen, and no later one. */
bool project_file_in_conflict(const ProjectFile *file);
void project_file_keep_mine(ProjectFile *file);
void project_file_take_disk(ProjectFile *file);

/* Looks at the disk; with `save`, writes an edited file that is in no conflict; and keeps a draft
 * of whatever is then unsaved. */
bool project_file_sync(ProjectFile *file, const char *drafts, bool save, GError **error);

/* A last sync, with nobody to ask. When no draft can be kept, the bytes go to a new file beside it
 * or among the temporary files, whose path is returned for the caller to free. */
char *project_file_leave(ProjectFile *file, const char *drafts, GError **error);

/* Takes in what a sync of a copy found. Returns true if the file, having no edits, took new bytes
 * from the disk. */
bool project_file_merge(ProjectFile *file, const ProjectFile *synced);

/* For an editor: UTF-8 with LF line ends. Bytes that are not UTF-8 show as Latin-1. NULL for a file
 * that is not text. The caller frees it. */
char *project_file_text(const ProjectFile *file);

/* The way back. The byte-order mark, the encoding and each line's own end stay as they were. */
void project_file_set_text(ProjectFile *file, const char *text);
