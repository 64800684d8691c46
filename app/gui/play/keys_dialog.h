/* The window in which the players' keys are changed. It changes the keymap at once,
 * and then activates the action "app.keys-changed". */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpKeysDialog, zp_keys_dialog, ZP, KEYS_DIALOG, AdwWindow)

void zp_keys_dialog_present(GtkWindow *parent);
