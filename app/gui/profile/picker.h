/* Asks who is working: one of a data folder's profiles, a new one, or a folder on a stick.
 *
 * Signal: "chosen" (const Setup *). */
#pragma once

#include "app/core/setup.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpPicker, zp_picker, ZP, PICKER, AdwApplicationWindow)

/* Lists the profiles in the data folder of `setup`, which it copies. `parent` may be NULL. */
ZpPicker *zp_picker_present(GtkApplication *application, GtkWindow *parent, const Setup *setup);
