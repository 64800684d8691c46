/* The ways into a project: a new one, or a file or folder from the disk. */
#pragma once

#include "app/gui/common/session.h"

#include <gtk/gtk.h>

/* Gives a window the actions new-project, open-file and open-folder. */
void launch_add_actions(GtkApplicationWindow *window, ZpSession *session);

/* Opens `path` in a project window. A failure is told over `asker`, which may be NULL. */
void launch_open(GtkWidget *asker, ZpSession *session, const char *path);
