/* The instructor's window on one gradebook.
 *
 * Signal: "show-tool" (GtkWidget *), which gives the debugger the window, or with NULL takes it
 * back. */
#pragma once

#include "app/core/setup.h"

#include <adwaita.h>
#include <stdbool.h>

G_DECLARE_FINAL_TYPE(ZpClassWindow, zp_class_window, ZP, CLASS_WINDOW, AdwApplicationWindow)

/* Whether a file is named as a gradebook or a hand-in. */
bool zp_class_window_opens(const char *path);

/* Opens the gradebook at `path`, which is made if it is missing. A hand-in is graded and shown in a
 * gradebook that lasts as long as the window. */
void zp_class_window_present(const Setup *setup, const char *path);
