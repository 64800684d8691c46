/* The main window's way to all this: handing in, and opening a class. */
#pragma once

#include "app/gui/shell/window.h"

void class_menu_items_add(ZpWindow *window);
