/* Draws the tiles of one file, and chooses the colours of the project's palettes.
 *
 * Signals: "drawn" (GBytes *file), after each stroke; "colour-chosen" (int index, int colour);
 * "table-chosen" (int index). */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>
#include <stdint.h>

G_DECLARE_FINAL_TYPE(ZpTileEditor, zp_tile_editor, ZP, TILE_EDITOR, GtkBox)

/* Returns whether the file has tiles. Bytes other than the last drawn end the undo history. */
bool zp_tile_editor_show(ZpTileEditor *self, const char *path, GBytes *bytes);

/* `home` names the file that holds them; with NULL they cannot be changed. Past `count`, the
 * palettes are grey. */
void zp_tile_editor_set_palettes(ZpTileEditor *self, const uint8_t *colours, int count,
                                 const char *home);

/* The names of the tables of colours that there are to choose from. It emits no signal. */
void zp_tile_editor_set_tables(ZpTileEditor *self, const char *const *names, guint chosen);
