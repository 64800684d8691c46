/* The course in the sidebar: its lessons by part, its games, and how far the student has got. */
#pragma once

#include "app/gui/common/session.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ZpOutline, zp_outline, ZP, OUTLINE, GtkBox)

/* The session must outlive it. Its rows activate win.lesson and win.play-game. */
ZpOutline *zp_outline_new(ZpSession *session);

void zp_outline_select(ZpOutline *self, const Lesson *lesson);
