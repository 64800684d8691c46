/* From a line's background and sprite pixels to colours. */
#pragma once

#include "engine/nes/nes.h"

enum { PICTURE_COLOURS = 512 }; /* 64, under each mix of the three emphasis bits */
enum { PICTURE_TINTS = 16 };    /* each such mix, with and without greyscale */

typedef struct {
    /* The 32 palette entries under each tint: their colour numbers, then blue, green and red. */
    uint8_t inks[PICTURE_TINTS][4][32];
    uint16_t mixed; /* a bit for each tint whose inks are up to date; clear it when the palette
                       changes */

    uint8_t entries[NES_WIDTH + 16]; /* the line's palette addresses, and room for a vector */
    uint32_t colours[PICTURE_COLOURS];
    _Alignas(16) uint8_t pixels[NES_WIDTH * NES_HEIGHT];
    _Alignas(16) uint32_t rgb[NES_WIDTH * NES_HEIGHT];
} Picture;

void picture_init(Picture *picture);

/* Draws pixels `from` up to `to` of the PPU's line, and looks for a sprite 0 hit in them. */
void picture_draw(Nes *nes, int from, int to);

/* Follows a change to greyscale or emphasis. */
void picture_retint(Nes *nes);
