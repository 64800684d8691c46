/* A free project's window: its files, the code or the tiles of one, and the game beside them.
 * However it ends, what is not saved is kept for the next time, unless it was discarded.
 *
 * Signal: "show-tool" (GtkWidget *tool), by which the debugger asks for the window's room. */
#pragma once

#include "app/core/project.h"
#include "app/gui/common/session.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpProjectWindow, zp_project_window, ZP, PROJECT_WINDOW, AdwApplicationWindow)

/* Opens a window, or raises the one that has the project. It refs the session and the project. */
GtkWidget *zp_project_window_present(GtkApplication *application, ZpSession *session,
                                     Project *project);

/* Ends the project windows of every profile but that session's. Their drafts are kept. */
void zp_project_window_end_others(GtkApplication *application, ZpSession *session);
