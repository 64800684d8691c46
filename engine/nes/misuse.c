#include "engine/nes/misuse.h"

#include "engine/cpu/opcodes.h"
#include "engine/nes/ppu.h"

enum { LOWEST_HIDDEN_Y = 0xEF };

/* A game that lives in its NMI handler may stay there while it draws a level, but not this long. */
enum { LONGEST_HANDLER_FRAMES = 30 };

/* After the first finding of these kinds, more would only show the same fault going on. */
enum {
    SINGLE_KINDS = 1 << NES_MISUSE_BEFORE_WARM_UP | 1 << NES_MISUSE_NMI_OVERRUN |
                   1 << NES_MISUSE_NMI_NEVER_RETURNS | 1 << NES_MISUSE_STACK_OVERFLOW
};

static NesPlace place_of(const Nes *nes, uint16_t pc) {
    return (NesPlace){pc, nes_file_offset(nes, pc)};
}

static void report(Nes *nes, NesMisuseKind kind, NesPlace place, uint16_t detail) {
    NesWatchState *watch = &nes->state.watch;
    int of_kind = 0;
    for (size_t i = 0; i < watch->count; i++) {
        const NesMisuse *old = &watch->found[i];
        if (old->kind != kind)
            continue;
        bool same_place = old->place.pc == place.pc && old->place.file_offset == place.file_offset;
        bool same_cause =
            (kind == NES_MISUSE_UNSET_RAM && old->detail == detail) || SINGLE_KINDS >> kind & 1;
        if (same_place || same_cause || ++of_kind == NES_MISUSES_OF_A_KIND)
            return;
    }
    watch->found[watch->count++] =
        (NesMisuse){kind, place, detail, nes->state.ppu.line, nes->state.frame.count};
}

/* Blames the instruction under way. */
static void report_here(Nes *nes, NesMisuseKind kind, uint16_t detail) {
    ppu_catch_up(nes);
    report(nes, kind, place_of(nes, nes->instruction_pc), detail);
}

void misuse_power_on(Nes *nes) {
    memset(nes->state.watch.unset, 0xFF, sizeof nes->state.watch.unset);
}

void misuse_reset(Nes *nes) {
    NesWatchState *watch = &nes->state.watch;
    watch->nmi_depth = 0;
    watch->stack_top = 0xFF;
    watch->scroll_lost = watch->nametable_lost = watch->sprites_unset = false;
}

void misuse_start_late(Nes *nes) {
    memset(nes->state.watch.unset, 0, sizeof nes->state.watch.unset);
    misuse_reset(nes);
}

/* `lda count` and `cmp count` wait for a change, and work from any value. */
static bool waits_for_change(const Nes *nes, uint16_t address) {
    uint16_t pc = nes->state.cpu.pc;
    const Opcode *next = &opcodes[nes_peek(nes, pc)];
    uint16_t operand = nes_peek(nes, pc + 1) | (next->size == 3 ? nes_peek(nes, pc + 2) << 8 : 0);
    return next->mnemonic == OP_CMP &&
           (next->mode == MODE_ZERO_PAGE || next->mode == MODE_ABSOLUTE) && operand == address;
}

/* Shifting eight pad bits into an unset byte is sound, so bits are followed through shifts. */
static void follow_ram(Nes *nes, const NesAccess *access, Mnemonic mnemonic) {
    uint8_t *unset = &nes->state.watch.unset[access->address % NES_RAM_SIZE];
    bool left = mnemonic == OP_ASL || mnemonic == OP_ROL,
         right = mnemonic == OP_LSR || mnemonic == OP_ROR;
    if (access->kind == NES_ACCESS_WRITE)
        *unset = left * (*unset << 1) | right * (*unset >> 1);
    if (access->kind != NES_ACCESS_READ || !*unset || left || right || mnemonic == OP_NOP)
        return;
    if (mnemonic == OP_LDA && waits_for_change(nes, access->address))
        *unset = 0;
    else
        report_here(nes, NES_MISUSE_UNSET_RAM, access->address % NES_RAM_SIZE);
}

/* Returns whether the stack wrapped. A program that starts it at 0 means its first push to. */
static bool follow_stack(Nes *nes, Mnemonic mnemonic, uint8_t s_before) {
    NesWatchState *watch = &nes->state.watch;
    uint8_t s = nes->state.cpu.s;
    if (mnemonic == OP_TXS) {
        watch->stack_top = s == 0 ? 0 : 0xFF;
        return false;
    }
    int depth = (uint8_t)(watch->stack_top - s_before) + (int8_t)(s_before - s);
    bool overflow = depth > 0xFF && mnemonic != OP_TAS && mnemonic != OP_LAS;
    bool underflow = depth < 0 && (mnemonic == OP_RTS || mnemonic == OP_RTI);
    if (overflow || underflow)
        report_here(nes, overflow ? NES_MISUSE_STACK_OVERFLOW : NES_MISUSE_STACK_UNDERFLOW, 0);
    return overflow || underflow;
}

static void report_stuck_handler(Nes *nes, uint16_t pc) {
    report(nes, NES_MISUSE_NMI_NEVER_RETURNS, place_of(nes, pc), nes->state.watch.nmi_handler);
}

/* A handler is over once its return address has left the stack, by RTI or on purpose. */
static void follow_nmi(Nes *nes, const NesStep *step, Mnemonic mnemonic, uint8_t s_before) {
    NesWatchState *watch = &nes->state.watch;
    uint8_t s = nes->state.cpu.s;
    if (step->kind == NES_STEP_NMI) {
        if (watch->nmi_depth == 0)
            watch->nmi_frame = nes->state.frame.count;
        watch->nmi_handler = nes->state.cpu.pc;
        if (watch->nmi_depth == NES_NESTED_NMIS)
            report_stuck_handler(nes, watch->nmi_handler);
        else
            watch->nmi_s[watch->nmi_depth++] = s;
        return;
    }
    if (watch->nmi_depth > 0 && mnemonic == OP_RTS &&
        s_before == watch->nmi_s[watch->nmi_depth - 1])
        report_stuck_handler(nes, step->pc);
    while (watch->nmi_depth > 0 && s > watch->nmi_s[watch->nmi_depth - 1] && mnemonic != OP_BRK)
        watch->nmi_depth--;
}

void misuse_step(Nes *nes, const NesStep *step, uint8_t s_before) {
    if (step->kind == NES_STEP_JAMMED)
        return;
    Mnemonic mnemonic = opcodes[step->opcode].mnemonic;
    if (mnemonic == OP_JAM)
        report_here(nes, NES_MISUSE_JAM, step->opcode);
    follow_nmi(nes, step, mnemonic, s_before);
    if (follow_stack(nes, mnemonic, s_before))
        return;
    for (int i = 0; i < step->access_count; i++)
        if (step->accesses[i].address < PPUCTRL)
            follow_ram(nes, &step->accesses[i], mnemonic);
}

void misuse_frame_ends(Nes *nes) {
    NesWatchState *watch = &nes->state.watch;
    watch->pictured_before = watch->pictured;
    watch->pictured = watch->scrolled = watch->saw_sprite_flag = false;
    if (watch->nmi_depth > 0 && !nes->state.cpu.jammed && ppu_is_enabled(&nes->state.ppu) &&
        nes->state.frame.count - watch->nmi_frame >= LONGEST_HANDLER_FRAMES)
        report_stuck_handler(nes, watch->nmi_handler);
}

void misuse_rom_write(Nes *nes, uint16_t address) {
    report_here(nes, NES_MISUSE_ROM_WRITE, address);
}

/* A handler may go on into the picture with work that leaves the PPU alone, as music does. */
static void check_transfer(Nes *nes, NesMisuseKind kind, NesPlace place, uint16_t address) {
    if (ppu_is_rendering(&nes->state.ppu))
        report(nes, nes->state.watch.nmi_depth > 0 ? NES_MISUSE_NMI_OVERRUN : kind, place, address);
}

/* A late scroll is a split, and meant, if the frame has its own or the program waited for it. The
 * PPU takes the vertical scroll until dot 304 of the pre-render line. */
static void check_scroll(Nes *nes) {
    NesWatchState *watch = &nes->state.watch;
    const NesPpuState *ppu = &nes->state.ppu;
    if (ppu->line >= NES_HEIGHT && (ppu->line < PRE_RENDER_LINE || ppu->dot <= 304))
        watch->scrolled = true;
    else if (ppu_is_enabled(ppu) && watch->nmi_depth > 0 &&
             watch->nmi_frame == nes->state.frame.count && watch->pictured && !watch->scrolled &&
             !watch->saw_sprite_flag)
        report_here(nes, NES_MISUSE_NMI_OVERRUN, PPUSCROLL);
}

void misuse_ppu_access(Nes *nes, uint16_t address, bool write, uint8_t value) {
    NesWatchState *watch = &nes->state.watch;
    const NesPpuState *ppu = &nes->state.ppu;
    NesPlace here = place_of(nes, nes->instruction_pc);
    if (address == PPUDATA) {
        check_transfer(nes, NES_MISUSE_VRAM_WHILE_RENDERING, here, address);
        watch->scrolled &= !watch->address_written;
        watch->scroll_lost |= watch->address_written;
        watch->nametable_lost |= watch->address_written;
    } else if (!write) {
        watch->saw_sprite_flag |= address == PPUSTATUS &&
                                  ppu->status & (STATUS_HIT | STATUS_OVERFLOW) &&
                                  ppu->line < NES_HEIGHT;
    } else if (!ppu->warm && ppu_needs_warm_up(address)) {
        if (value != 0) /* the usual start-up code writes the 0 that is there already */
            report(nes, NES_MISUSE_BEFORE_WARM_UP, here, address);
    } else if (address == OAMDATA) {
        if (!nes->state.dma.oam)
            watch->oam_place = here, watch->sprites_unset = false;
        watch->oam_written = true;
        check_transfer(nes, NES_MISUSE_OAM_WHILE_RENDERING, watch->oam_place,
                       nes->state.dma.oam ? OAMDMA : OAMDATA);
    } else if (address == PPUCTRL) {
        watch->nametable_lost = false;
    } else if (address == PPUSCROLL) {
        check_scroll(nes);
        watch->scroll_lost &= !ppu->second_write;
        watch->address_written = false;
    } else if (address == PPUADDR) {
        /* An address that no $2007 follows is a way to set the scroll. */
        watch->scrolled = true;
        watch->address_place = here;
        watch->address_written = true;
        watch->scroll_lost = watch->nametable_lost = false;
    }
}

/* Only a sprite's Y has to be set, if that hides it. */
void misuse_oam_dma(Nes *nes, uint8_t page) {
    NesWatchState *watch = &nes->state.watch;
    ppu_catch_up(nes);
    watch->oam_place = place_of(nes, nes->instruction_pc);
    watch->sprites_unset = false;
    if (page << 8 >= PPUCTRL)
        return;
    int start = (page << 8) % NES_RAM_SIZE;
    for (int address = start; address < start + 256 && !watch->sprites_unset; address++) {
        watch->sprites_unset = watch->unset[address] &&
                               (address % 4 == 0 || nes->state.ram[address & ~3] < LOWEST_HIDDEN_Y);
        watch->sprites_unset_address = address;
    }
}

void misuse_picture_begins(Nes *nes) {
    NesWatchState *watch = &nes->state.watch;
    const NesPpuState *ppu = &nes->state.ppu;
    watch->pictured = true;
    if (watch->sprites_unset && ppu->mask & MASK_SPRITES)
        report(nes, NES_MISUSE_UNSET_SPRITES, watch->oam_place, watch->sprites_unset_address);
    /* Many programs turn rendering on and leave the scroll to their first NMI. */
    if (!(ppu->mask & MASK_BACKGROUND) || !watch->pictured_before)
        return;
    const uint8_t *shown = ppu_memory(nes, 0x2000 | (ppu->t & V_NAMETABLE));
    const uint8_t *meant = ppu_memory(nes, 0x2000 | (ppu->control & CONTROL_NAMETABLE) << 10);
    if (watch->scroll_lost || (watch->nametable_lost && shown != meant))
        report(nes, NES_MISUSE_SCROLL_NOT_RESTORED, watch->address_place,
               watch->scroll_lost ? PPUSCROLL : PPUCTRL);
}

/* Sprites left at Y = 0 with a blank tile crowd a line too, but nothing is lost by it. */
void misuse_crowded_line(Nes *nes) {
    const NesPpuState *ppu = &nes->state.ppu;
    if (!(ppu->mask & MASK_SPRITES) || ppu->line >= LOWEST_HIDDEN_Y ||
        !nes->state.watch.oam_written)
        return;
    int count = 0;
    bool lost = false;
    for (const uint8_t *sprite = ppu->oam; sprite < ppu->oam + sizeof ppu->oam; sprite += 4) {
        if (!sprite_in_range(ppu, sprite[0]) || ++count <= 8)
            continue;
        const uint8_t *pattern = ppu_memory(nes, sprite_pattern_address(ppu, sprite));
        lost |= pattern[0] | pattern[8];
    }
    if (lost)
        report(nes, NES_MISUSE_TOO_MANY_SPRITES, nes->state.watch.oam_place, count);
}
