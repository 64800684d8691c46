/* The PPU's timeline. Every rule is written for a range of dots within a line, so that the same
 * code draws an undisturbed line at once and steps through one that the CPU writes to. */
#include "engine/nes/ppu.h"

#include "engine/nes/mapper.h"
#include "engine/nes/misuse.h"

/* A12 must stay low this long for a mapper to count its next rise. */
enum { A12_FILTER_DOTS = 10 };

/* An undriven bit of the open bus fades after one to two such periods. */
enum { LATCH_DECAY_FRAMES = 20 };

#define SPREAD(bits) ((uint64_t)(bits)*0x8040201008040201u >> 7 & EACH_BYTE)
#define SPREAD_4(bits) SPREAD(bits), SPREAD((bits) + 1), SPREAD((bits) + 2), SPREAD((bits) + 3)
#define SPREAD_16(bits)                                                                            \
    SPREAD_4(bits), SPREAD_4((bits) + 4), SPREAD_4((bits) + 8), SPREAD_4((bits) + 12)
#define SPREAD_64(bits)                                                                            \
    SPREAD_16(bits), SPREAD_16((bits) + 16), SPREAD_16((bits) + 32), SPREAD_16((bits) + 48)
const uint64_t spread_bits[256] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

static bool includes(int from, int to, int dot) {
    return from <= dot && dot < to;
}

void ppu_reset(Nes *nes) {
    NesPpuState *ppu = &nes->state.ppu;
    ppu->line = ppu->dot = 0;
    ppu->control = ppu->mask = ppu->fine_x = ppu->read_buffer = 0;
    ppu->t = 0;
    ppu->second_write = ppu->odd_frame = false;
    ppu->warm = ppu->starts_warm;
}

uint16_t ppu_next_column(uint16_t v) {
    return (v & V_COARSE_X) == V_COARSE_X ? v ^ V_HORIZONTAL : v + 1;
}

uint16_t ppu_next_row(uint16_t v) {
    if ((v & V_FINE_Y) != V_FINE_Y)
        return v + 0x1000;
    int row = (v & V_COARSE_Y) >> 5;
    v &= ~(V_FINE_Y | V_COARSE_Y);
    return row == 29 ? v ^ V_NAMETABLE_Y : v | ((row + 1) << 5 & V_COARSE_Y);
}

void ppu_flip_a12(Nes *nes, int dot) {
    NesPpuState *ppu = &nes->state.ppu;
    uint64_t clock = ppu->clock - ppu->dot + dot;
    ppu->a12 = !ppu->a12;
    if (!ppu->a12)
        ppu->a12_fell = clock;
    else if (clock - ppu->a12_fell >= A12_FILTER_DOTS)
        nes->mapper->a12_rose(nes);
}

/* The 32 tile numbers of the nametable row that `v` is in. */
static inline const uint8_t *row_tiles(const Nes *nes, unsigned v) {
    return ppu_memory(nes, 0x2000 | (v & (V_NAMETABLE | V_COARSE_Y)));
}

/* Its eight attribute bytes. Each has four tiles of an upper pair of rows in its low half, and of a
 * lower pair in its high half. */
static inline const uint8_t *row_attributes(const Nes *nes, unsigned v) {
    return ppu_memory(nes, 0x23C0 | (v & V_NAMETABLE) | (v >> 4 & 0x38));
}

/* That row's palettes, two bits for each pair of tiles. */
static inline uint32_t row_palettes(const Nes *nes, unsigned v) {
    uint64_t bits;
    memcpy(&bits, row_attributes(nes, v), sizeof bits);
    bits = bits >> (v >> 4 & 4) & 0x0F0F0F0F0F0F0F0F;
    bits = (bits | bits >> 4) & 0x00FF00FF00FF00FF;
    bits = (bits | bits >> 8) & 0x0000FFFF0000FFFF;
    return (uint32_t)(bits | bits >> 16);
}

static inline unsigned column_palette(uint32_t palettes, unsigned column) {
    return palettes >> (column & ~1u) & 3;
}

static inline unsigned pattern_row(const NesPpuState *ppu) {
    return (ppu->control & CONTROL_BACKGROUND_TABLE) << 8 | ppu->v >> 12;
}

static inline void store_tile(uint8_t *pixels, unsigned palette, uint8_t low, uint8_t high) {
    static const uint64_t palette_bits[4] = {0, 4 * EACH_BYTE, 8 * EACH_BYTE, 12 * EACH_BYTE};
    uint64_t eight = spread_bits[low] + 2 * spread_bits[high] + palette_bits[palette];
    memcpy(pixels, &eight, sizeof eight);
}

/* Steps `from` up to `to`, of 0 to 8, of the tile whose fetch starts at `dot`. */
static void fetch_part_of_tile(Nes *nes, int dot, int from, int to, uint8_t *pixels) {
    NesPpuState *ppu = &nes->state.ppu;
    if (from == 0) {
        ppu_drive_address(nes, 0, dot);
        ppu->tile = row_tiles(nes, ppu->v)[ppu->v & V_COARSE_X];
    }
    if (includes(from, to, 2))
        ppu->tile_palette = row_attributes(nes, ppu->v)[(ppu->v & V_COARSE_X) / 4] >>
                                ((ppu->v >> 4 & 4) | (ppu->v & 2)) &
                            3;
    unsigned pattern = pattern_row(ppu) + ppu->tile * 16;
    if (includes(from, to, PATTERN_DELAY)) {
        ppu_drive_address(nes, pattern, dot + PATTERN_DELAY);
        ppu->tile_low = *ppu_memory(nes, pattern);
    }
    if (includes(from, to, 6))
        ppu->tile_high = *ppu_memory(nes, pattern + 8);
    if (to == 8) {
        store_tile(pixels, ppu->tile_palette, ppu->tile_low, ppu->tile_high);
        ppu->v = ppu_next_column(ppu->v);
    }
}

/* `count` tiles within one nametable. A12 dips too briefly between them for any but the first to
 * count. */
static inline void fetch_whole_tiles(Nes *nes, int dot, uint8_t *pixels, unsigned count) {
    NesPpuState *ppu = &nes->state.ppu;
    unsigned row = pattern_row(ppu), first = ppu->v & V_COARSE_X;
    ppu_drive_address(nes, 0, dot);
    ppu_drive_address(nes, row, dot + PATTERN_DELAY);
    const uint8_t *tiles = row_tiles(nes, ppu->v);
    uint32_t palettes = row_palettes(nes, ppu->v);
    uint8_t *const *pages = nes->ppu_pages + row / PPU_PAGE_SIZE;
    size_t line = row % PPU_PAGE_SIZE;
#pragma GCC unroll 2
    for (size_t column = first; column < first + count; column++, pixels += 8) {
        size_t offset = tiles[column] * (size_t)16;
        const uint8_t *pattern = pages[offset / PPU_PAGE_SIZE] + offset % PPU_PAGE_SIZE;
        store_tile(pixels, column_palette(palettes, column), pattern[line], pattern[line + 8]);
    }
    ppu->v += count - 1;
    ppu->tile = tiles[ppu->v & V_COARSE_X];
    ppu->tile_palette = column_palette(palettes, ppu->v & V_COARSE_X);
    const uint8_t *last = ppu_memory(nes, row + ppu->tile * 16);
    ppu->tile_low = last[0], ppu->tile_high = last[8];
    ppu->v = ppu_next_column(ppu->v);
}

/* The tile whose fetch starts at `first_dot` goes to `pixels`, and the others after it. */
static void fetch_background(Nes *nes, int from, int to, int first_dot, uint8_t *pixels) {
    for (int dot = GREATER(from, first_dot); dot < to;) {
        int offset = dot - first_dot, whole = offset % 8 ? 0 : (to - dot) / 8;
        if (whole > 0) {
            whole = LESSER(whole, 32 - (nes->state.ppu.v & V_COARSE_X));
            fetch_whole_tiles(nes, dot, pixels + offset, whole);
            dot += 8 * whole;
        } else {
            int step = offset % 8, end = LESSER(step + to - dot, 8);
            fetch_part_of_tile(nes, dot - step, step, end, pixels + offset - step);
            dot += end - step;
        }
    }
}

static void clear_sprites(NesPpuState *ppu) {
    if (ppu->has_sprites)
        memset(ppu->sprites, 0, sizeof ppu->sprites);
    ppu->has_sprites = ppu->has_zero = false;
}

static void reload_vertical_scroll(Nes *nes, int from, int to) {
    NesPpuState *ppu = &nes->state.ppu;
    if (from <= 304 && to > 280)
        ppu->v = (ppu->v & V_HORIZONTAL) | (ppu->t & ~V_HORIZONTAL);
    if (includes(from, to, 304)) {
        ppu->frame_t = ppu->t, ppu->frame_fine_x = ppu->fine_x;
        if (nes->options.watch)
            misuse_picture_begins(nes);
    }
}

/* The picture lines and the pre-render line. Dot 1 draws pixel 0. */
static void render_dots(Nes *nes, int from, int to) {
    NesPpuState *ppu = &nes->state.ppu;
    bool enabled = ppu_is_enabled(ppu), visible = ppu->line < NES_HEIGHT;
    int picture_end = LESSER(to, SPRITE_FETCH_DOT);

    if (enabled)
        fetch_background(nes, from, picture_end, 1, ppu->background + 16);
    if (visible && GREATER(from, 1) < picture_end)
        picture_draw(nes, GREATER(from, 1) - 1, picture_end - 1);
    if (includes(from, to, SPRITE_FETCH_DOT))
        clear_sprites(ppu);
    if (!enabled)
        return;

    if (visible)
        sprites_search(nes, from, to);
    if (to <= 256)
        return;
    if (includes(from, to, 256))
        ppu->v = ppu_next_row(ppu->v);
    if (includes(from, to, 257))
        ppu->v = (ppu->v & ~V_HORIZONTAL) | (ppu->t & V_HORIZONTAL);
    sprites_fetch(nes, from, to);
    if (!visible)
        reload_vertical_scroll(nes, from, to);
    fetch_background(nes, from, LESSER(to, 337), PREFETCH_DOT, ppu->background);
    if (includes(from, to, 337))
        ppu_drive_address(nes, 0, 337);
}

static void begin_vblank(Nes *nes) {
    NesPpuState *ppu = &nes->state.ppu;
    if (!ppu->vblank_suppressed)
        ppu->status |= STATUS_VBLANK;
    ppu->vblank_suppressed = false;
    ppu->frame_done = true;
    nes->state.frame.vblank_began = (ppu->clock - ppu->dot + 1) / DOTS_PER_CYCLE;
    if (nes->state.frame.count % LATCH_DECAY_FRAMES == 0) {
        ppu->latch &= ppu->latch_refreshed;
        ppu->latch_refreshed = 0;
    }
}

static void run_dots(Nes *nes, int from, int to) {
    NesPpuState *ppu = &nes->state.ppu;
    if (ppu->line == PRE_RENDER_LINE && includes(from, to, 1)) {
        ppu->status = 0;
        ppu->warm = true;
    }
    if (ppu->line < NES_HEIGHT || ppu->line == PRE_RENDER_LINE)
        render_dots(nes, from, to);
    else if (ppu->line == NES_HEIGHT && from == 0)
        ppu_drive_address(nes, ppu->v, 0);
    else if (ppu->line == VBLANK_LINE && includes(from, to, 1))
        begin_vblank(nes);
}

/* With rendering on at its dot 339, every other pre-render line loses its last dot. */
static int line_length(const NesPpuState *ppu) {
    return DOTS_PER_LINE - (ppu->line == PRE_RENDER_LINE && ppu->odd_frame && ppu->dot <= 339 &&
                            ppu_is_enabled(ppu));
}

static void next_line(NesPpuState *ppu) {
    ppu->dot = 0;
    ppu->search.done = false;
    if (++ppu->line == LINES_PER_FRAME) {
        ppu->line = 0;
        ppu->odd_frame = !ppu->odd_frame;
    }
}

void ppu_run(Nes *nes, uint64_t clock) {
    NesPpuState *ppu = &nes->state.ppu;
    while (ppu->clock < clock) {
        int length = line_length(ppu);
        int count = nes->options.no_shortcuts
                        ? 1
                        : (int)LESSER(clock - ppu->clock, (uint64_t)(length - ppu->dot));
        run_dots(nes, ppu->dot, ppu->dot + count);
        ppu->clock += count;
        ppu->dot += count;
        if (ppu->dot == length)
            next_line(ppu);
    }
}

/* How many dots at least will run before that one does. */
static int dots_before(const NesPpuState *ppu, int line, int dot) {
    int distance = (line - ppu->line) * DOTS_PER_LINE + dot - ppu->dot;
    return distance >= 0 ? distance : distance + LINES_PER_FRAME * DOTS_PER_LINE - 1;
}

static int dots_before_vblank_edge(const NesPpuState *ppu) {
    return LESSER(dots_before(ppu, VBLANK_LINE, 1), dots_before(ppu, PRE_RENDER_LINE, 1));
}

/* A bound on the dots before A12 has risen `rises` times. A line gives at most one, unless tall
 * sprites take turns between the tables. */
static int dots_before_a12_rises(const NesPpuState *ppu, int rises) {
    bool tall = ppu->control & CONTROL_TALL_SPRITES;
    int lines = (rises - 3) / (tall ? 5 : 1);
    if (lines > 0)
        return lines * (DOTS_PER_LINE - 1);

    bool fetching_sprites = includes(SPRITE_FETCH_DOT, PREFETCH_DOT, ppu->dot);
    bool armed = !ppu->a12 && ppu->clock - ppu->a12_fell > A12_FILTER_DOTS - 8;
    if ((fetching_sprites && (tall || armed)) || (armed && ppu->control & CONTROL_BACKGROUND_TABLE))
        return (1 + PATTERN_DELAY - ppu->dot) & 7;
    int first_dot = fetching_sprites ? PREFETCH_DOT : SPRITE_FETCH_DOT;
    int distance = first_dot + PATTERN_DELAY - ppu->dot;
    return distance >= 0 ? distance : distance + DOTS_PER_LINE - 1;
}

uint64_t ppu_next_event(const Nes *nes) {
    const NesPpuState *ppu = &nes->state.ppu;
    int dots = dots_before_vblank_edge(ppu);
    int rises = nes->watches_a12 && ppu_is_rendering(ppu) ? nes->mapper->rises_before_irq(nes) : 0;
    if (rises > 0)
        dots = LESSER(dots, dots_before_a12_rises(ppu, rises));
    /* The picture's end puts `v` back on the bus, which may be a rise too. */
    if (nes->watches_a12)
        dots = LESSER(dots, dots_before(ppu, NES_HEIGHT, 0));
    return (ppu->clock + dots) / DOTS_PER_CYCLE + 1;
}

static int dots_before_sprite_flag(Nes *nes) {
    const NesPpuState *ppu = &nes->state.ppu;
    bool no_hit = !(ppu->status & STATUS_HIT), no_overflow = !(ppu->status & STATUS_OVERFLOW);
    int dots = DOTS_PER_LINE * LINES_PER_FRAME;
    if (no_hit && ppu->has_zero && ppu->dot <= ppu->zero_x + 8)
        dots = GREATER(ppu->zero_x + 1 - ppu->dot, 0);
    if (ppu->search.done && no_overflow && ppu->search.overflow_dot >= ppu->dot)
        dots = LESSER(dots, ppu->search.overflow_dot - ppu->dot);
    if (ppu->search.done && no_hit && ppu->search.has_zero)
        dots = LESSER(dots, DOTS_PER_LINE - ppu->dot);

    int line = ppu->line == PRE_RENDER_LINE ? 0 : ppu->line + (ppu->search.done || ppu->dot > 256);
    line = sprites_next_flag_line(nes, line);
    if (line == ppu->line && ppu->dot > SPRITE_SEARCH_DOT)
        return 0;
    return LESSER(dots, dots_before(ppu, line, SPRITE_SEARCH_DOT));
}

uint64_t ppu_next_status_change(Nes *nes) {
    const NesPpuState *ppu = &nes->state.ppu;
    int dots = dots_before_vblank_edge(ppu);
    if (ppu_is_rendering(ppu)) {
        int flag_dots = dots_before_sprite_flag(nes);
        dots = LESSER(dots, flag_dots);
    }
    return (ppu->clock + dots) / DOTS_PER_CYCLE;
}
