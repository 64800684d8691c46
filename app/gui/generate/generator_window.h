/* "New Lesson from Source": a source beside a live preview of the course that it makes. */
#pragma once

#include "app/core/setup.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpGeneratorWindow, zp_generator_window, ZP, GENERATOR_WINDOW,
                     AdwApplicationWindow)

/* `setup` is copied. A course that is made opens with its data folder and profile. */
void zp_generator_window_present(GtkApplication *application, const Setup *setup);
