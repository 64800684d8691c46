/* $2000 to $2007, and the memory behind them. */
#include "engine/nes/misuse.h"
#include "engine/nes/ppu.h"

enum { VRAM_MASK = 0x3FFF, NAMETABLES_START = 0x2000 };

/* The new address reaches `v` this many dots after the write. */
enum { ADDRESS_DELAY = 3 };

/* The sprites' transparent entries are the background's. */
void nes_poke_ppu(Nes *nes, uint16_t address, uint8_t value) {
    address &= VRAM_MASK;
    if (address < PALETTE_START) {
        *ppu_memory(nes, address) = value;
        return;
    }
    uint8_t *palette = nes->state.ppu.palette;
    palette[address % 32] = palette[address % 32 ^ (address % 4 ? 0 : 16)] = value & 0x3F;
    nes->picture.mixed = 0;
}

uint8_t nes_peek_ppu(const Nes *nes, uint16_t address) {
    address &= VRAM_MASK;
    return address < PALETTE_START ? *ppu_memory(nes, address)
                                   : nes->state.ppu.palette[address % 32];
}

/* Three bits of each attribute byte do not exist. */
void nes_poke_oam(Nes *nes, uint8_t address, uint8_t value) {
    nes->state.ppu.oam[address] = address % 4 == 2 ? value & 0xE3 : value;
    nes->sprite_index.valid = false;
    nes->steady_until = 0;
}

static void note_access(Nes *nes, uint16_t address, bool write, uint8_t value) {
    const NesPpuState *ppu = &nes->state.ppu;
    NesFrameState *frame = &nes->state.frame;
    bool transfer = address == PPUDATA || (address == OAMDATA && write);
    bool in_vblank = ppu->line >= VBLANK_LINE && ppu->line < PRE_RENDER_LINE;
    if (transfer ? ppu_is_enabled(ppu) : write && in_vblank)
        frame->facts.vblank_cycles = (int)(nes->state.cpu.cycle - frame->vblank_began);
    if (nes->options.watch)
        misuse_ppu_access(nes, address, write, value);
}

static void drive_latch(NesPpuState *ppu, uint8_t value, uint8_t bits) {
    ppu->latch = (ppu->latch & ~bits) | (value & bits);
    ppu->latch_refreshed |= bits;
}

static void set_address(Nes *nes, uint16_t v) {
    NesPpuState *ppu = &nes->state.ppu;
    ppu->v = v & 0x7FFF;
    if (nes->watches_a12 && !ppu_is_rendering(ppu))
        ppu_drive_address(nes, v, ppu->dot);
}

/* While it renders, the PPU steps both of its scroll counters instead. */
static void step_address(Nes *nes) {
    const NesPpuState *ppu = &nes->state.ppu;
    if (ppu_is_rendering(ppu))
        set_address(nes, ppu_next_row(ppu_next_column(ppu->v)));
    else
        set_address(nes, ppu->v + (ppu->control & CONTROL_STEP_DOWN ? 32 : 1));
}

/* The bits of a register that the PPU drives. The rest come from its latch. */
static uint8_t driven_bits(const NesPpuState *ppu, uint16_t address) {
    switch (address) {
    case PPUSTATUS: return 0xE0;
    case OAMDATA: return 0xFF;
    case PPUDATA: return (ppu->v & VRAM_MASK) >= PALETTE_START ? 0x3F : 0xFF;
    default: return 0;
    }
}

uint8_t ppu_peek_register(const Nes *nes, uint16_t address) {
    const NesPpuState *ppu = &nes->state.ppu;
    uint8_t value = ppu->read_buffer, driven = driven_bits(ppu, address);
    /* The CPU takes the sprite flags later in its read than the vblank flag, and so sees them
     * cleared a dot sooner. */
    if (address == PPUSTATUS)
        value = ppu->line == PRE_RENDER_LINE && ppu->dot == 1 ? ppu->status & STATUS_VBLANK
                                                              : ppu->status;
    else if (address == OAMDATA)
        value = ppu_is_rendering(ppu) ? sprites_bus_value(ppu) : ppu->oam[ppu->oam_address];
    else if ((ppu->v & VRAM_MASK) >= PALETTE_START)
        value = ppu_colour(ppu, ppu->v % 32);
    return (value & driven) | (ppu->latch & ~driven);
}

static void read_status(Nes *nes) {
    NesPpuState *ppu = &nes->state.ppu;
    /* A read on the dot before the flag rises loses the flag, and the NMI with it. */
    if (ppu->line == VBLANK_LINE && ppu->dot == 1)
        ppu->vblank_suppressed = true;
    if (!(ppu->status & STATUS_VBLANK) && !nes->options.no_shortcuts) {
        nes->steady_status = ppu->latch;
        nes->steady_until = ppu_next_status_change(nes);
    }
    ppu->status &= ~STATUS_VBLANK;
    ppu->second_write = false;
}

uint8_t ppu_read_register(Nes *nes, uint16_t address) {
    NesPpuState *ppu = &nes->state.ppu;
    uint64_t cycle = nes->state.cpu.cycle;
    if (address == PPUSTATUS && cycle < nes->steady_until)
        return nes->steady_status;
    ppu_catch_up(nes);
    note_access(nes, address, false, 0);
    /* A read of $2007 keeps the PPU busy through the next cycle. */
    if (address == PPUDATA && cycle == ppu->data_read_cycle + 1)
        return ppu->latch;

    drive_latch(ppu, ppu_peek_register(nes, address), driven_bits(ppu, address));
    if (address == PPUSTATUS) {
        read_status(nes);
    } else if (address == PPUDATA) {
        ppu->data_read_cycle = cycle;
        ppu->read_buffer = *ppu_memory(nes, ppu->v & VRAM_MASK);
        step_address(nes);
    }
    return ppu->latch;
}

static void write_control(Nes *nes, uint8_t value) {
    NesPpuState *ppu = &nes->state.ppu;
    if ((ppu->control ^ value) & CONTROL_TALL_SPRITES)
        nes->sprite_index.valid = false;
    ppu->control = value;
    ppu->t = (ppu->t & ~V_NAMETABLE) | (value & CONTROL_NAMETABLE) << 10;
}

static void write_mask(Nes *nes, uint8_t value) {
    NesPpuState *ppu = &nes->state.ppu;
    ppu_run(nes, ppu->clock + 1); /* it takes a dot to act */
    uint8_t changed = ppu->mask ^ value;
    ppu->mask = value;
    if (changed & (MASK_GREY | MASK_EMPHASIS))
        picture_retint(nes);
    set_address(nes, ppu->v);
}

static void write_scroll(NesPpuState *ppu, uint8_t value) {
    if (ppu->second_write) {
        ppu->t = (ppu->t & ~(V_COARSE_Y | V_FINE_Y)) | (value >> 3) << 5 | (value & 7) << 12;
    } else {
        ppu->t = (ppu->t & ~V_COARSE_X) | value >> 3;
        ppu->fine_x = value & 7;
    }
    ppu->second_write = !ppu->second_write;
}

static void write_address(Nes *nes, uint8_t value) {
    NesPpuState *ppu = &nes->state.ppu;
    if (ppu->second_write) {
        ppu->t = (ppu->t & 0xFF00) | value;
        /* Outside the picture the delay cannot show, and would run the vblank flag early. */
        if (ppu->line < NES_HEIGHT || (ppu->line == PRE_RENDER_LINE && ppu->dot > 1))
            ppu_run(nes, ppu->clock + ADDRESS_DELAY);
        set_address(nes, ppu->t);
    } else {
        ppu->t = (ppu->t & 0x00FF) | (value & 0x3F) << 8;
    }
    ppu->second_write = !ppu->second_write;
}

/* While the PPU renders, the byte is lost and the address moves on by a whole sprite. */
static void write_oam(Nes *nes, uint8_t value) {
    NesPpuState *ppu = &nes->state.ppu;
    if (ppu_is_rendering(ppu))
        ppu->oam_address = (ppu->oam_address + 4) & ~3;
    else
        nes_poke_oam(nes, ppu->oam_address++, value);
}

static void write_data(Nes *nes, uint8_t value) {
    const NesPpuState *ppu = &nes->state.ppu;
    unsigned address = ppu->v & VRAM_MASK;
    /* While the PPU renders, the byte goes to whatever it is fetching. Here it is lost. */
    if (!ppu_is_rendering(ppu) && (address >= NAMETABLES_START || nes->cartridge.chr_size == 0))
        nes_poke_ppu(nes, address, value);
    step_address(nes);
}

void ppu_write_register(Nes *nes, uint16_t address, uint8_t value) {
    NesPpuState *ppu = &nes->state.ppu;
    ppu_catch_up(nes);
    note_access(nes, address, true, value);
    drive_latch(ppu, value, 0xFF);
    if (!ppu->warm && ppu_needs_warm_up(address))
        return;
    switch (address) {
    case PPUCTRL: write_control(nes, value); break;
    case PPUMASK: write_mask(nes, value); break;
    case OAMADDR: ppu->oam_address = value; break;
    case OAMDATA: write_oam(nes, value); break;
    case PPUSCROLL: write_scroll(ppu, value); break;
    case PPUADDR: write_address(nes, value); break;
    case PPUDATA: write_data(nes, value); break;
    default: break;
    }
    if (nes->watches_a12 && address <= PPUMASK)
        schedule_ppu_event(nes);
}

bool ppu_copy_to_oam(Nes *nes, const uint8_t *bytes, int count) {
    NesPpuState *ppu = &nes->state.ppu;
    ppu_catch_up(nes);
    int dots_left = (PRE_RENDER_LINE - ppu->line) * DOTS_PER_LINE - ppu->dot;
    if (ppu_is_enabled(ppu) &&
        (ppu->line < NES_HEIGHT || dots_left <= (2 * count + 1) * DOTS_PER_CYCLE))
        return false;
    for (int i = 0; i < count; i++)
        nes_poke_oam(nes, ppu->oam_address++, bytes[i]);
    return true;
}
