#include "engine/debug/pictures.h"

enum { PALETTE_RAM = 0x3F00, CONTROL_SPRITE_TABLE = 8, CONTROL_TABLE = 16, CONTROL_TALL = 32 };

typedef struct {
    uint32_t of[4];
} Colours;

static uint32_t palette_colour(const Nes *nes, int entry) {
    return nes_colour(nes_peek_ppu(nes, PALETTE_RAM + entry) & 0x3F);
}

static Colours colours_of(const Nes *nes, int palette) {
    Colours colours = {{0xFF1E1E24, 0xFF6A6A72, 0xFFB0B0B8, 0xFFFFFFFF}};
    for (int i = 0; palette != GREYS && i < 4; i++)
        colours.of[i] = palette_colour(nes, i ? 4 * palette + i : 0);
    return colours;
}

/* `stride` is negative to draw upwards. */
static void draw_tile(const Nes *nes, uint16_t address, const Colours *colours, bool flip_x,
                      uint32_t *corner, int stride) {
    for (int y = 0; y < 8; y++) {
        int low = nes_peek_ppu(nes, address + y), high = nes_peek_ppu(nes, address + y + 8);
        for (int x = 0; x < 8; x++) {
            int bit = flip_x ? x : 7 - x;
            corner[y * stride + x] = colours->of[(low >> bit & 1) | (high >> bit & 1) << 1];
        }
    }
}

void picture_patterns(const Nes *nes, int palette, uint32_t *pixels) {
    Colours colours = colours_of(nes, palette);
    for (int tile = 0; tile < 512; tile++) {
        int x = tile / 256 * 128 + tile % 16 * 8, y = tile % 256 / 16 * 8;
        draw_tile(nes, tile * 16, &colours, false, pixels + y * PATTERNS_WIDTH + x, PATTERNS_WIDTH);
    }
}

BackgroundCell picture_background_cell(const Nes *nes, int column, int row) {
    int table = 0x2000 + column / 32 * 0x400 + row / 30 * 0x800, x = column % 32, y = row % 30;
    BackgroundCell cell = {table + 32 * y + x, table + 0x3C0 + y / 4 * 8 + x / 4};
    cell.tile = nes_peek_ppu(nes, cell.address);
    cell.palette = nes_peek_ppu(nes, cell.attribute_address) >> ((y & 2) * 2 + (x & 2)) & 3;
    return cell;
}

void picture_nametables(const Nes *nes, uint32_t *pixels) {
    int table = nes_video(nes).control & CONTROL_TABLE ? 0x1000 : 0;
    Colours colours[4];
    for (int palette = 0; palette < 4; palette++)
        colours[palette] = colours_of(nes, palette);
    for (int row = 0; row < NAMETABLES_HEIGHT / 8; row++) {
        for (int column = 0; column < NAMETABLES_WIDTH / 8; column++) {
            BackgroundCell cell = picture_background_cell(nes, column, row);
            draw_tile(nes, table + cell.tile * 16, &colours[cell.palette], false,
                      pixels + 8 * (row * NAMETABLES_WIDTH + column), NAMETABLES_WIDTH);
        }
    }
}

void picture_palettes(const Nes *nes, uint32_t *pixels) {
    for (int entry = 0; entry < PALETTES_WIDTH * PALETTES_HEIGHT; entry++)
        pixels[entry] = palette_colour(nes, entry);
}

Sprite picture_sprite(const Nes *nes, int index) {
    const uint8_t *bytes = nes_oam(nes) + 4 * index;
    return (Sprite){
        .y = bytes[0],
        .tile = bytes[1],
        .palette = bytes[2] & 3,
        .behind = bytes[2] & 0x20,
        .flip_x = bytes[2] & 0x40,
        .flip_y = bytes[2] & 0x80,
        .x = bytes[3],
        .height = nes_video(nes).control & CONTROL_TALL ? 16 : 8,
        .hidden = bytes[0] >= NES_HEIGHT - 1,
    };
}

static uint32_t dimmed(uint32_t colour) {
    return 0xFF181818 + (colour >> 2 & 0x3F3F3F);
}

static void draw_sprite(const Nes *nes, int index, uint32_t *cell) {
    Sprite sprite = picture_sprite(nes, index);
    Colours colours = colours_of(nes, 4 + sprite.palette);
    for (int i = 0; sprite.hidden && i < 4; i++)
        colours.of[i] = dimmed(colours.of[i]);
    for (int y = 0; y < SPRITE_CELL_HEIGHT; y++)
        for (int x = 0; x < SPRITE_CELL_WIDTH; x++)
            cell[y * SPRITES_WIDTH + x] = colours.of[0];

    /* A tall sprite takes its pattern table from its tile number's lowest bit. */
    bool second =
        sprite.height == 16 ? sprite.tile & 1 : nes_video(nes).control & CONTROL_SPRITE_TABLE;
    int address = second * 0x1000 + (sprite.height == 16 ? sprite.tile & 0xFE : sprite.tile) * 16;
    int stride = sprite.flip_y ? -SPRITES_WIDTH : SPRITES_WIDTH;
    int top = (SPRITE_CELL_HEIGHT - sprite.height) / 2 + (sprite.flip_y ? sprite.height - 1 : 0);
    uint32_t *corner = cell + top * SPRITES_WIDTH + (SPRITE_CELL_WIDTH - 8) / 2;
    for (int half = 0; half < sprite.height / 8; half++)
        draw_tile(nes, address + 16 * half, &colours, sprite.flip_x, corner + 8 * half * stride,
                  stride);
}

void picture_sprites(const Nes *nes, uint32_t *pixels) {
    for (int i = 0; i < SPRITE_COUNT; i++)
        draw_sprite(nes, i,
                    pixels + i / SPRITES_ACROSS * SPRITE_CELL_HEIGHT * SPRITES_WIDTH +
                        i % SPRITES_ACROSS * SPRITE_CELL_WIDTH);
}
