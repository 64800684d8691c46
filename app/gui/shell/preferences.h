/* How a student likes their windows: the size, the text's size, the style and the players' keys. */
#pragma once

#include "app/gui/common/session.h"

#include <gtk/gtk.h>

/* Puts the profile's choices into effect, and gives the window the actions zoom, style and
 * fullscreen. The session must outlive the window. */
void preferences_attach(GtkApplicationWindow *window, ZpSession *session);

/* Makes this window's size that of the next. */
void preferences_keep_size(GtkWindow *window, ZpSession *session);
