/* The main window: the outline, the lesson or the game, and the exercise. */
#pragma once

#include "app/gui/common/session.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpWindow, zp_window, ZP, WINDOW, AdwApplicationWindow)

/* Keeps a reference to the session. It opens at `exercise`, or else at `lesson`; with both NULL,
 * where the student left off. */
ZpWindow *zp_window_new(GtkApplication *application, ZpSession *session, const Lesson *lesson,
                        const Exercise *exercise);

ZpSession *zp_window_get_session(ZpWindow *self);

/* Hands the session the draft, and the student's place. */
void zp_window_save(ZpWindow *self);

/* Plays a lesson's example in place of the lesson. */
void zp_window_play_program(ZpWindow *self, const char *title, Program *program);

/* Gives `tool` all the room under the header bar, until this is called with NULL or the student
 * goes to a lesson or an exercise. */
void zp_window_show_tool(ZpWindow *self, GtkWidget *tool);
