/* The main window's ways to give its course to students: a pack, a graded pack, or a web site. */
#pragma once

#include "app/gui/shell/window.h"

void sharing_actions_add(ZpWindow *window);
