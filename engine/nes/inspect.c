/* Looking into a console, and changing it, from outside. */
#include "engine/cpu/opcodes.h"
#include "engine/nes/apu.h"
#include "engine/nes/ppu.h"

const NesCartridgeInfo *nes_cartridge(const Nes *nes) {
    return &nes->cartridge;
}

const NesState *nes_state(const Nes *nes) {
    return &nes->state;
}

uint8_t nes_pad(const Nes *nes, int pad) {
    return nes->state.pads.buttons[pad];
}

const uint8_t *nes_pixels(const Nes *nes) {
    return nes->picture.pixels;
}

const uint32_t *nes_rgb(const Nes *nes) {
    return nes->picture.rgb;
}

const int16_t *nes_samples(const Nes *nes, size_t *count) {
    *count = nes->synth.count;
    return nes->synth.samples;
}

NesRegisters nes_registers(const Nes *nes) {
    const NesCpuState *cpu = &nes->state.cpu;
    return (NesRegisters){cpu->pc, cpu->a, cpu->x, cpu->y, cpu->s, cpu->p};
}

void nes_set_registers(Nes *nes, NesRegisters registers) {
    NesCpuState *cpu = &nes->state.cpu;
    cpu->pc = registers.pc;
    cpu->a = registers.a, cpu->x = registers.x, cpu->y = registers.y, cpu->s = registers.s;
    cpu->p = (registers.p & FLAG_ALL) | FLAG_U;
    cpu->jammed = false;
    nes->next_poll = 0;
}

uint8_t nes_peek(const Nes *nes, uint16_t address) {
    const uint8_t *page = nes->read_pages[address >> CPU_PAGE_BITS];
    if (page)
        return page[address % CPU_PAGE_SIZE];
    if (address < APU_REGISTERS)
        return ppu_peek_register(nes, PPUCTRL + address % 8);
    /* A load from nowhere gets the last byte on the bus, which is its address's high one. */
    return address == APU_STATUS ? apu_status(nes) : address >> 8;
}

void nes_poke(Nes *nes, uint16_t address, uint8_t value) {
    uint8_t *page = nes->read_pages[address >> CPU_PAGE_BITS];
    if (page)
        page[address % CPU_PAGE_SIZE] = value;
    if (address < PPUCTRL)
        nes->state.watch.unset[address % NES_RAM_SIZE] = 0;
}

const uint8_t *nes_ram(const Nes *nes) {
    return nes->state.ram;
}

const uint8_t *nes_oam(const Nes *nes) {
    return nes->state.ppu.oam;
}

const uint8_t *nes_palette(const Nes *nes) {
    return nes->state.ppu.palette;
}

int32_t nes_file_offset(const Nes *nes, uint16_t address) {
    if (address < PRG_ROM_START)
        return -1;
    return (int32_t)(nes->read_pages[address >> CPU_PAGE_BITS] - nes->file) +
           address % CPU_PAGE_SIZE;
}

NesTime nes_time(const Nes *nes) {
    const NesState *state = &nes->state;
    return (NesTime){state->frame.count, state->cpu.cycle, state->ppu.line, state->ppu.dot};
}

static int scroll_x(uint16_t t, uint8_t fine_x) {
    return (t & V_NAMETABLE_X ? NES_WIDTH : 0) + (t & V_COARSE_X) * 8 + fine_x;
}

static int scroll_y(uint16_t t) {
    int y = (t & V_NAMETABLE_Y ? NES_HEIGHT : 0) + ((t & V_COARSE_Y) >> 5) * 8 + (t >> 12);
    return y % (2 * NES_HEIGHT);
}

NesVideo nes_video(const Nes *nes) {
    const NesPpuState *ppu = &nes->state.ppu;
    return (NesVideo){
        .control = ppu->control,
        .mask = ppu->mask,
        .status = ppu->status,
        .oam_address = ppu->oam_address,
        .address = ppu->v & 0x3FFF,
        .second_write = ppu->second_write,
        .scroll_x = scroll_x(ppu->t, ppu->fine_x),
        .scroll_y = scroll_y(ppu->t),
        .frame_scroll_x = scroll_x(ppu->frame_t, ppu->frame_fine_x),
        .frame_scroll_y = scroll_y(ppu->frame_t),
        .mirroring = nes->mirroring,
    };
}

NesSound nes_sound(const Nes *nes) {
    NesSound sound;
    memcpy(sound.registers, nes->state.apu.registers, sizeof sound.registers);
    for (int channel = 0; channel < NES_CHANNELS; channel++)
        sound.channels[channel] = waves_channel(&nes->state.apu, channel);
    return sound;
}

const NesFrameFacts *nes_frame_facts(const Nes *nes) {
    return &nes->state.frame.last_facts;
}

const NesMisuse *nes_misuses(const Nes *nes, size_t *count) {
    *count = nes->state.watch.count;
    return nes->state.watch.found;
}
