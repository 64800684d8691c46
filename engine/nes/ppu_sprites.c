/* Finding each line's sprites, and fetching their pixels for the next. */
#include "engine/nes/misuse.h"
#include "engine/nes/ppu.h"

enum { SPRITE_COUNT = 64, SPRITES_ON_A_LINE = 8 };
enum { ATTRIBUTE_PALETTE = 0x03, ATTRIBUTE_FLIP_X = 0x40, ATTRIBUTE_FLIP_Y = 0x80 };

static const SpriteIndex *sprite_index(Nes *nes) {
    SpriteIndex *index = &nes->sprite_index;
    if (index->valid)
        return index;
    *index = (SpriteIndex){.valid = true};
    int height = ppu_sprite_height(&nes->state.ppu);
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        int y = nes->state.ppu.oam[4 * sprite];
        for (int line = y; y < NES_HEIGHT && line < y + height; line++) {
            index->members[line] |= (uint64_t)1 << sprite;
            index->counts[line]++;
        }
    }
    return index;
}

/* Walks OAM as the PPU does, reading on odd dots and writing on even ones, through `last_dot`.
 * Returns the byte that it was handling then. */
static uint8_t walk_oam(const NesPpuState *ppu, NesSpriteSearch *search, int last_dot) {
    unsigned address = search->first_address;
    int copied = 0, left_of_sprite = 0;
    bool finished = false;
    uint8_t value = 0xFF;
    for (int dot = SPRITE_SEARCH_DOT; dot <= last_dot; dot += 2) {
        bool full = copied == sizeof search->oam;
        value = ppu->oam[address % 256];
        if (left_of_sprite > 0) {
            if (!full)
                search->oam[copied++] = value;
            address++;
            if (--left_of_sprite == 0 && full)
                finished = true, address &= ~3u;
        } else if (finished) {
            address += 4;
        } else if (sprite_in_range(ppu, value)) {
            if (full)
                search->overflow_dot = dot + 1;
            else
                search->oam[copied++] = value;
            search->has_zero |= dot == SPRITE_SEARCH_DOT;
            left_of_sprite = 3;
            address++;
        } else if (full) {
            /* The hardware's fault: it steps to the next byte as well as to the next sprite. */
            address = ((address + 4) & ~3u) | ((address + 1) & 3);
        } else {
            search->oam[copied] = value;
            address = (address + 4) & ~3u;
        }
        if (address >= 256 && !finished)
            finished = true, address &= ~3u;
        /* With nothing to write, the even dot reads the list instead. */
        if (dot + 1 == last_dot && (full || finished))
            value = search->oam[copied % sizeof search->oam];
    }
    search->count = copied / 4;
    return value;
}

static void begin_search(NesSpriteSearch *search, uint8_t first_address) {
    *search = (NesSpriteSearch){.first_address = first_address, .done = true};
    memset(search->oam, 0xFF, sizeof search->oam);
}

/* What the walk finds when it starts at sprite 0 and its overflow cannot matter. */
static void take_members(const NesPpuState *ppu, NesSpriteSearch *search, uint64_t members) {
    bool ends_on_a_miss = !(members >> (SPRITE_COUNT - 1));
    int count = 0;
    search->has_zero = members & 1;
    for (; members && count < SPRITES_ON_A_LINE; members &= members - 1)
        memcpy(search->oam + 4 * count++, ppu->oam + 4 * __builtin_ctzll(members), 4);
    if (count < SPRITES_ON_A_LINE && ends_on_a_miss)
        search->oam[4 * count] = ppu->oam[4 * (SPRITE_COUNT - 1)];
    search->count = count;
}

void sprites_search(Nes *nes, int from, int to) {
    NesPpuState *ppu = &nes->state.ppu;
    NesSpriteSearch *search = &ppu->search;
    if (to <= SPRITE_SEARCH_DOT || from >= SPRITE_FETCH_DOT)
        return;
    if (!search->done) {
        begin_search(search, ppu->oam_address);
        const SpriteIndex *index = sprite_index(nes);
        int count = index->counts[ppu->line];
        bool cannot_overflow = count < SPRITES_ON_A_LINE || ppu->status & STATUS_OVERFLOW;
        if (cannot_overflow && ppu->oam_address == 0 && !nes->options.no_shortcuts) {
            take_members(ppu, search, index->members[ppu->line]);
        } else {
            walk_oam(ppu, search, 256);
        }
        if (count > SPRITES_ON_A_LINE && nes->options.watch)
            misuse_crowded_line(nes);
    }
    if (search->overflow_dot >= GREATER(from, 1) && search->overflow_dot < to)
        ppu->status |= STATUS_OVERFLOW;
}

uint8_t sprites_bus_value(const NesPpuState *ppu) {
    int dot = ppu->dot - 1;
    if (dot >= 1 && dot < SPRITE_SEARCH_DOT)
        return 0xFF;
    if (dot < 1 || !ppu->search.done)
        return ppu->search.oam[0];
    NesSpriteSearch search;
    begin_search(&search, ppu->search.first_address);
    uint8_t value = walk_oam(ppu, &search, LESSER(dot, 256));
    if (dot < SPRITE_FETCH_DOT)
        return value;
    int step = dot - SPRITE_FETCH_DOT;
    return search.oam[dot >= PREFETCH_DOT ? 0 : step / 8 * 4 + LESSER(step % 8, 3)];
}

unsigned sprite_pattern_address(const NesPpuState *ppu, const uint8_t *sprite) {
    unsigned row = ppu->line - sprite[0], tile = sprite[1];
    if (sprite[2] & ATTRIBUTE_FLIP_Y)
        row = ~row;
    if (ppu->control & CONTROL_TALL_SPRITES)
        return (tile & 1) << 12 | (tile & 0xFE) << 4 | (row & 8) << 1 | (row & 7);
    return (ppu->control & CONTROL_SPRITE_TABLE) << 9 | tile << 4 | (row & 7);
}

/* An earlier sprite keeps its pixels, even when it is behind the background. */
static void draw_sprite(Nes *nes, const uint8_t *sprite, bool is_zero) {
    NesPpuState *ppu = &nes->state.ppu;
    const uint8_t *pattern = ppu_memory(nes, sprite_pattern_address(ppu, sprite));
    uint64_t pixels = spread_bits[pattern[0]] | spread_bits[pattern[8]] << 1, line;
    if (!pixels)
        return;
    if (sprite[2] & ATTRIBUTE_FLIP_X)
        pixels = __builtin_bswap64(pixels);
    uint8_t tag = SPRITE_PRESENT | (sprite[2] & ATTRIBUTE_PALETTE) << 2 |
                  (sprite[2] & SPRITE_BEHIND) | is_zero * SPRITE_ZERO;
    memcpy(&line, ppu->sprites + sprite[3], sizeof line);
    uint64_t shown = (pixels | pixels >> 1) & ~(line / SPRITE_PRESENT) & EACH_BYTE;
    line |= (pixels | tag * EACH_BYTE) & shown * 0xFF;
    memcpy(ppu->sprites + sprite[3], &line, sizeof line);
    ppu->has_sprites = true;
    if (is_zero)
        ppu->has_zero = true, ppu->zero_x = sprite[3];
}

void sprites_fetch(Nes *nes, int from, int to) {
    static const uint8_t no_sprite[4] = {0xFF, 0xFF, 0xFF, 0xFF};
    NesPpuState *ppu = &nes->state.ppu;
    if (to <= SPRITE_FETCH_DOT || from >= PREFETCH_DOT)
        return;
    ppu->oam_address = 0;
    int count = ppu->search.done ? ppu->search.count : 0;
    /* Empty slots fetch a pattern too, which only a mapper can notice. */
    int slots = nes->watches_a12 ? SPRITES_ON_A_LINE : count;
    for (int slot = GREATER(from - SPRITE_FETCH_DOT, 0) / 8; slot < slots; slot++) {
        int dot = SPRITE_FETCH_DOT + 8 * slot, pattern_dot = dot + PATTERN_DELAY;
        const uint8_t *sprite = slot < count ? ppu->search.oam + 4 * slot : no_sprite;
        if (nes->watches_a12 && from <= dot && dot < to)
            ppu_drive_address(nes, 0, dot);
        if (pattern_dot >= to)
            break;
        if (pattern_dot < from)
            continue;
        if (nes->watches_a12)
            ppu_drive_address(nes, sprite_pattern_address(ppu, sprite), pattern_dot);
        if (slot < count)
            draw_sprite(nes, sprite, slot == 0 && ppu->search.has_zero);
    }
}

int sprites_next_flag_line(Nes *nes, int line) {
    const NesPpuState *ppu = &nes->state.ppu;
    if (ppu->oam_address != 0)
        return line;
    const SpriteIndex *index = sprite_index(nes);
    bool no_hit = !(ppu->status & STATUS_HIT), no_overflow = !(ppu->status & STATUS_OVERFLOW);
    while (line < NES_HEIGHT && !(no_hit && index->members[line] & 1) &&
           !(no_overflow && index->counts[line] >= SPRITES_ON_A_LINE))
        line++;
    return line;
}
