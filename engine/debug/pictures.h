/* The PPU's memories as pictures: rows of 0xFFRRGGBB, as nes_rgb gives them. */
#pragma once

#include "engine/nes/nes.h"

enum {
    PATTERNS_WIDTH = 256, /* both tables, side by side */
    PATTERNS_HEIGHT = 128,
    NAMETABLES_WIDTH = 512,
    NAMETABLES_HEIGHT = 480,
    SPRITE_COUNT = 64,
    SPRITES_ACROSS = 16,
    SPRITE_CELL_WIDTH = 12, /* each sprite is in the middle of a cell */
    SPRITE_CELL_HEIGHT = 20,
    SPRITES_WIDTH = SPRITES_ACROSS * SPRITE_CELL_WIDTH,
    SPRITES_HEIGHT = SPRITE_COUNT / SPRITES_ACROSS * SPRITE_CELL_HEIGHT,
    PALETTES_WIDTH = 16, /* a pixel a colour: the background's, and under them the sprites' */
    PALETTES_HEIGHT = 2,
    GREYS = -1,
};

/* `palette` is 0 to 3 for the background's, 4 to 7 for the sprites', or GREYS. */
void picture_patterns(const Nes *nes, int palette, uint32_t *pixels);
void picture_nametables(const Nes *nes, uint32_t *pixels);
void picture_palettes(const Nes *nes, uint32_t *pixels);

/* Sprites that are off the screen are dimmed. */
void picture_sprites(const Nes *nes, uint32_t *pixels);

typedef struct {
    uint16_t address, attribute_address;
    uint8_t tile, palette;
} BackgroundCell;

/* Of the 64 columns and 60 rows of the four nametables. */
BackgroundCell picture_background_cell(const Nes *nes, int column, int row);

typedef struct {
    uint8_t x, y, tile, palette; /* the palette is 0 to 3 */
    int height;
    bool flip_x, flip_y, behind, hidden;
} Sprite;

Sprite picture_sprite(const Nes *nes, int index);
