/* The tiles in a project's file, and that file with changes drawn in. Only the characters or bytes
 * that stand for a changed pixel are touched. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { TILE_SIDE = 8, SHEET_ACROSS = 16, SHEET_WIDTH = SHEET_ACROSS * TILE_SIDE, NO_PIXEL = 4 };

/* A file's tiles as one picture. Tiles that are drawn side by side in a source lie so here. */
typedef struct {
    int rows;        /* of tiles */
    uint8_t *pixels; /* colours 0 to 3, to read and change; NO_PIXEL where there is no tile */
    GBytes *bytes;
    GArray *tiles;
} TileSheet;

/* Reads a .chr file, a ROM's CHR, or a source's `pixels` lines and the `.byte` lines of its tile
 * segments. NULL where there are no tiles. */
TileSheet *tile_sheet_read(const char *path, GBytes *bytes);
void tile_sheet_free(TileSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileSheet, tile_sheet_free)

/* The file as it is with the sheet's present pixels. */
GBytes *tile_sheet_write(const TileSheet *sheet);

/* The line on which a tile starts, or in a binary file its number; -1 where there is no tile. */
int tile_sheet_place(const TileSheet *sheet, int column, int row, bool *is_line);

/* Changes to a square of pixels, of which those outside any tile stay as they are. */
typedef struct {
    int x, y, side;
} Square;
typedef enum { TURN_FLIP_ACROSS, TURN_FLIP_DOWN, TURN_ROTATE } Turn;
uint8_t tile_sheet_get(const TileSheet *sheet, int x, int y);
void tile_sheet_set(TileSheet *sheet, int x, int y, uint8_t colour);
void tile_sheet_fill(TileSheet *sheet, Square square, int x, int y, uint8_t colour);
void tile_sheet_turn(TileSheet *sheet, Square square, Turn turn);
