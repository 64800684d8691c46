/* A window that shows one of a program's files, to be read only. */
#pragma once

#include "engine/asm/program.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpSourceWindow, zp_source_window, ZP, SOURCE_WINDOW, AdwWindow)

/* Opens over the window of `widget`, at that line. Does nothing unless `program` has the file. */
void zp_source_window_present(GtkWidget *widget, Program *program, const char *path, int line);
