/* An exercise's attempts and drafts, each compared with the present text.
 *
 * Signal: "restore" (const char *text). */
#pragma once

#include "app/gui/common/session.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpHistoryWindow, zp_history_window, ZP, HISTORY_WINDOW, AdwWindow)

ZpHistoryWindow *zp_history_window_present(GtkWindow *parent, ZpSession *session,
                                           const Exercise *exercise, const char *present);
