#include "engine/nes/picture.h"

#include <math.h>

#include "engine/nes/ppu.h"

#if defined(__x86_64__) || defined(__i386__)
#include <tmmintrin.h>
#define HAVE_BYTE_SHUFFLE 1
#endif

/* A pixel leaves the PPU, through greyscale and emphasis, this many dots after it is chosen. */
enum { OUTPUT_DELAY = 3 };

enum { LANES = 16 };
typedef uint8_t Pixels __attribute__((vector_size(LANES)));

/* The PPU makes a colour as a square wave between two voltages, twelve steps to a period. An
 * emphasis bit weakens the signal for half of each period. */
static double signal_level(int colour, int step) {
    static const double low[4] = {0.228, 0.312, 0.552, 0.880}, high[4] = {0.616, 0.840, 1.1, 1.1};
    int hue = colour & 15, row = colour >> 4 & 3;
    if (hue > 13)
        return 0;
    bool up = hue == 0 || (hue < 13 && (hue + step) % 12 < 6), weakened = false;
    for (int bit = 0; bit < 3; bit++)
        weakened |= colour >> (6 + bit) & 1 && (4 * bit + step) % 12 < 6;
    double volts = (up ? high : low)[row] * (weakened ? 0.816 : 1);
    return (volts - low[1]) / (high[3] - low[1]);
}

static uint32_t channel(double level) {
    return (uint32_t)lround(255 * fmin(fmax(level, 0), 1));
}

/* Decodes that signal as a television does. Brighter rows lag a little in phase. */
static uint32_t decode_colour(int colour) {
    const double saturation = 0.8;
    double y = 0, u = 0, v = 0;
    for (int step = 0; step < 12; step++) {
        double level = signal_level(colour, step) / 12;
        double angle = (10 - 30 * step - 4 * (colour >> 4 & 3)) * M_PI / 180;
        y += level;
        u += 2 * saturation * level * cos(angle);
        v += 2 * saturation * level * sin(angle);
    }
    return 0xFF000000 | channel(y + 1.140 * v) << 16 | channel(y - 0.395 * u - 0.581 * v) << 8 |
           channel(y + 2.032 * u);
}

uint32_t nes_colour(uint8_t colour) {
    return decode_colour(colour & 0x3F);
}

void picture_init(Picture *picture) {
    for (int colour = 0; colour < PICTURE_COLOURS; colour++)
        picture->colours[colour] = decode_colour(colour);
    memset(picture->pixels, 0x0F, sizeof picture->pixels);
    for (int i = 0; i < NES_WIDTH * NES_HEIGHT; i++)
        picture->rgb[i] = picture->colours[0x0F];
}

static inline const uint32_t *tinted_colours(const Picture *picture, const NesPpuState *ppu) {
    return picture->colours + ((ppu->mask & MASK_EMPHASIS) << 1);
}

#ifdef HAVE_BYTE_SHUFFLE
static const void *inks_for(Picture *picture, const NesPpuState *ppu) {
    int tint = (ppu->mask & MASK_EMPHASIS) >> 4 | (ppu->mask & MASK_GREY);
    const uint32_t *colours = tinted_colours(picture, ppu);
    for (int entry = 0; entry < 32 && !(picture->mixed >> tint & 1); entry++) {
        uint8_t colour = picture->inks[tint][0][entry] = ppu_colour(ppu, entry);
        for (int part = 0; part < 3; part++)
            picture->inks[tint][1 + part][entry] = colours[colour] >> 8 * part;
    }
    picture->mixed |= 1 << tint;
    return picture->inks[tint];
}

/* Paints at least one vector. The last may overlap the one before. */
__attribute__((target("ssse3"))) static void paint_vectors(Picture *picture, const NesPpuState *ppu,
                                                           int from, int to) {
    __m128i tables[4][2];
    memcpy(tables, inks_for(picture, ppu), sizeof tables);
    int offset = ppu->line * NES_WIDTH;
    for (int x = from; x < to; x += LANES) {
        x = LESSER(x, to - LANES);
        /* A shuffle looks among 16 bytes, and gives 0 for an index with its top bit set. */
        __m128i entry = _mm_loadu_si128((const void *)(picture->entries + x));
        __m128i lower = _mm_add_epi8(entry, _mm_set1_epi8(0x70));
        __m128i upper = _mm_sub_epi8(entry, _mm_set1_epi8(16));
#define LOOK_UP(plane)                                                                             \
    (_mm_shuffle_epi8(tables[plane][0], lower) | _mm_shuffle_epi8(tables[plane][1], upper))
        _mm_storeu_si128((void *)(picture->pixels + offset + x), LOOK_UP(0));
        __m128i blue = LOOK_UP(1), green = LOOK_UP(2), red = LOOK_UP(3), alpha = _mm_set1_epi8(-1);
#undef LOOK_UP
        __m128i *out = (void *)(picture->rgb + offset + x);
        __m128i cool = _mm_unpacklo_epi8(blue, green), warm = _mm_unpacklo_epi8(red, alpha);
        _mm_storeu_si128(out, _mm_unpacklo_epi16(cool, warm));
        _mm_storeu_si128(out + 1, _mm_unpackhi_epi16(cool, warm));
        cool = _mm_unpackhi_epi8(blue, green), warm = _mm_unpackhi_epi8(red, alpha);
        _mm_storeu_si128(out + 2, _mm_unpacklo_epi16(cool, warm));
        _mm_storeu_si128(out + 3, _mm_unpackhi_epi16(cool, warm));
    }
}
#endif

/* Turns palette addresses into colours, for pixels `from` up to `to` of the line. */
static void paint(Picture *picture, const NesPpuState *ppu, int from, int to) {
    int offset = ppu->line * NES_WIDTH;
#ifdef HAVE_BYTE_SHUFFLE
    if (to - from >= LANES && __builtin_cpu_supports("ssse3")) {
        paint_vectors(picture, ppu, from, to);
        return;
    }
#endif
    const uint32_t *colours = tinted_colours(picture, ppu);
    uint8_t shown = ppu_colour_bits(ppu);
    for (int x = from; x < to; x++) {
        uint8_t colour = ppu->palette[picture->entries[x]] & shown;
        picture->pixels[offset + x] = colour;
        picture->rgb[offset + x] = colours[colour];
    }
}

/* With rendering off the PPU shows the backdrop, unless its address points into the palette. */
static void paint_backdrop(Picture *picture, const NesPpuState *ppu, int from, int to) {
    typedef uint32_t Four __attribute__((vector_size(16)));
    int entry = (ppu->v & PALETTE_START) == PALETTE_START ? ppu->v % 32 : 0;
    uint8_t colour = ppu_colour(ppu, entry);
    uint32_t ink = tinted_colours(picture, ppu)[colour],
             *rgb = picture->rgb + ppu->line * NES_WIDTH;
    memset(picture->entries + from, entry, to - from);
    memset(picture->pixels + ppu->line * NES_WIDTH + from, colour, to - from);
    for (; from + 4 <= to; from += 4)
        memcpy(rgb + from, &(Four){ink, ink, ink, ink}, sizeof(Four));
    for (; from < to; from++)
        rgb[from] = ink;
}

/* The first x at which a layer shows. */
static int first_shown(const NesPpuState *ppu, uint8_t layer, uint8_t left_edge) {
    if (!(ppu->mask & layer))
        return NES_WIDTH;
    return ppu->mask & left_edge ? 0 : 8;
}

static inline Pixels load_layer(const uint8_t *pixels, int x, int first) {
    static const Pixels lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Pixels layer;
    memcpy(&layer, pixels + x, sizeof layer);
    return x >= first ? layer : layer & (Pixels)(lane >= (uint8_t)LESSER(first - x, LANES));
}

/* Writes the palette address of each pixel, and up to a vector more. */
static void compose(const NesPpuState *ppu, int from, int to, uint8_t *entries) {
    int first_background = first_shown(ppu, MASK_BACKGROUND, MASK_BACKGROUND_LEFT);
    int first_sprite = first_shown(ppu, MASK_SPRITES, MASK_SPRITES_LEFT);
    const uint8_t *background = ppu->background + ppu->fine_x;
    bool has_sprites = ppu->has_sprites;
    for (int x = from; x < to; x += LANES) {
        Pixels pixels = load_layer(background, x, first_background);
        Pixels clear = (Pixels)((pixels & 3) == 0);
        pixels &= ~clear;
        if (has_sprites) {
            Pixels sprites = load_layer(ppu->sprites, x, first_sprite);
            Pixels wins =
                (Pixels)(sprites != 0) & (clear | (Pixels)((sprites & SPRITE_BEHIND) == 0));
            pixels = (pixels & ~wins) | (sprites & wins & 0x1F);
        }
        memcpy(entries + x - from, &pixels, sizeof pixels);
    }
}

/* The last column never hits. */
static void look_for_hit(NesPpuState *ppu, int from, int to) {
    from = GREATER(from, first_shown(ppu, MASK_BACKGROUND, MASK_BACKGROUND_LEFT));
    from = GREATER(from, first_shown(ppu, MASK_SPRITES, MASK_SPRITES_LEFT));
    to = LESSER(LESSER(to, ppu->zero_x + 8), NES_WIDTH - 1);
    for (int x = GREATER(from, ppu->zero_x); x < to; x++)
        if (ppu->sprites[x] & SPRITE_ZERO && ppu->background[x + ppu->fine_x] & 3)
            ppu->status |= STATUS_HIT;
}

void picture_draw(Nes *nes, int from, int to) {
    NesPpuState *ppu = &nes->state.ppu;
    if (ppu->has_zero)
        look_for_hit(ppu, from, to);
    if (nes->options.no_picture)
        return;

    if (!ppu_is_enabled(ppu)) {
        paint_backdrop(&nes->picture, ppu, from, to);
        return;
    }
    compose(ppu, from, to, nes->picture.entries + from);
    paint(&nes->picture, ppu, from, to);
}

void picture_retint(Nes *nes) {
    const NesPpuState *ppu = &nes->state.ppu;
    int from = GREATER(ppu->dot - 1 - OUTPUT_DELAY, 0), to = LESSER(ppu->dot - 1, NES_WIDTH);
    if (ppu->line < NES_HEIGHT && !nes->options.no_picture)
        paint(&nes->picture, ppu, from, to);
}
