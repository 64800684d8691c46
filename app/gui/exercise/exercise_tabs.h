/* A button for each of a lesson's exercises, with how it stands. It is hidden for a lone one. */
#pragma once

#include "app/gui/common/session.h"

#include <gtk/gtk.h>

void exercise_tabs_fill(GtkBox *tabs, ZpSession *session, const Exercise *current);
