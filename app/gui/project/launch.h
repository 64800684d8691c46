/* The ways into a project: a new one, or a file or folder from the disk. */
#pragma once

#include "app/gui/common/session.h"
#include "app/gui/common/widgets.h"

/* Gives a window the actions new-project, open-file and open-folder. */
void launch_add_actions(GtkApplicationWindow *window, ZpSession *session);

/* Opens `path` in a project window. A failure is told over `asker`, which may be NULL. */
void launch_open(GtkWidget *asker, ZpSession *session, const char *path);

/* Asks where to make a new folder, and suggests `name`, with a number if that is taken. */
void launch_ask_for_folder(GtkWidget *widget, const char *title, const char *name,
                           FileChosen chosen);
