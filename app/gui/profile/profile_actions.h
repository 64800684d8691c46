/* The main window's actions for its profile, course and language. */
#pragma once

#include "app/gui/shell/window.h"

/* Adds win.switch-profile, win.export-work, win.merge-work, win.open-course and win.language, and
 * fills `languages` with the choices for the last. */
void profile_actions_add(ZpWindow *window, GMenu *languages);
