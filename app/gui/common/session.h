/* One student's work as the UI thread sees it. Questions are answered from memory, and changes go
 * to the profile on the disk lane. A change that cannot be stored is kept, and tried again with
 * each later one.
 *
 * Signals: "progress-changed", when a standing does; "trouble-changed". */
#pragma once

#include "app/core/workspace.h"

#include <glib-object.h>

G_DECLARE_FINAL_TYPE(ZpSession, zp_session, ZP, SESSION, GObject)

/* Waits for the disk; any thread may call it. A profile that cannot be opened sets `error`, and
 * still gives a session, in trouble. `course` must outlive it. */
ZpSession *zp_session_open(const Setup *setup, const Course *course, GError **error);

const Course *zp_session_get_course(ZpSession *self);
const Setup *zp_session_get_setup(ZpSession *self);

/* Why work is not reaching the disk, or NULL when it is. */
const char *zp_session_get_trouble(ZpSession *self);

/* Whether that trouble has held back a draft or an attempt. */
bool zp_session_has_unsaved_work(ZpSession *self);

/* Tries again to store what is held back. `then`, which may be NULL, is called once every change
 * so far has been tried. */
void zp_session_sync(ZpSession *self, void *owner, void (*then)(void *owner));

/* Goes on in another data folder, starting with what is held back and this session's drafts. */
void zp_session_move(ZpSession *self, const char *data_dir);

/* Takes a backup after every change so far. One that fails is tried at the next start. */
void zp_session_back_up(ZpSession *self);

/* Writes each draft that was edited in this session into a new folder under `parent`, and returns
 * that folder's path, which the caller frees. Waits for the disk. */
char *zp_session_rescue(ZpSession *self, const char *parent, GError **error);

/* Calls `read` on the disk lane, with NULL if the profile is not open, and then `done` here if
 * `owner` is still there. `free` ends the result's life. */
typedef struct {
    void *(*read)(Profile *profile, const void *subject);
    void (*done)(void *owner, const void *subject, void *result);
    GDestroyNotify free;
} SessionQuery;
void zp_session_query(ZpSession *self, const SessionQuery *query, void *owner, const void *subject);

/* Settings. The getter gives `otherwise` for one that was never set. */
const char *zp_session_get(ZpSession *self, const char *key, const char *otherwise);
int zp_session_get_number(ZpSession *self, const char *key, int otherwise);
void zp_session_set(ZpSession *self, const char *key, const char *value);
void zp_session_set_number(ZpSession *self, const char *key, int value);

Standing zp_session_get_standing(ZpSession *self, const Exercise *exercise);

/* The text last given to zp_session_save_draft, which may be newer than the disk's; or NULL. */
const char *zp_session_get_draft(ZpSession *self, const Exercise *exercise);

/* These are the profile's calls of the same names. */
void zp_session_save_draft(ZpSession *self, const Exercise *exercise, const char *text,
                           bool milestone);
void zp_session_record(ZpSession *self, const Exercise *exercise, const char *text,
                       Verdict *verdict);
void zp_session_open_hint(ZpSession *self, const Exercise *exercise, const char *group, int rung);
void zp_session_open_solution(ZpSession *self, const Exercise *exercise);
