#include "engine/nes/bus.h"

#include "engine/nes/apu.h"
#include "engine/nes/mapper.h"
#include "engine/nes/misuse.h"
#include "engine/nes/ppu.h"

/* A port sends its pad, then ones. The Four Score sends a second pad and a signature between. */
static void latch_pads(NesPadState *pads) {
    for (int port = 0; port < 2; port++) {
        uint32_t rest = pads->buttons[port + 2] << 16 | 0x1000 << port | 0xFF;
        pads->shift[port] =
            (uint32_t)pads->buttons[port] << 24 | (pads->four_score ? rest : 0xFFFFFF);
    }
}

/* The pin follows the register only from put cycles, so a pulse of one get cycle is lost. */
static void write_strobe(NesPadState *pads, uint8_t value, uint64_t cycle) {
    if (pads->strobe && (cycle > pads->strobe_cycle + 1 || cycle % 2 == 0))
        latch_pads(pads);
    if (!pads->strobe)
        pads->strobe_cycle = cycle;
    pads->strobe = value & 1;
}

/* Reads on successive cycles are one long pulse to the pad, which shifts once. */
static uint8_t read_pad(Nes *nes, int port) {
    NesPadState *pads = &nes->state.pads;
    if (pads->strobe)
        latch_pads(pads);
    if (nes->state.cpu.cycle != pads->read_cycle[port] + 1) {
        pads->last_bit[port] = pads->shift[port] >> 31;
        pads->shift[port] = pads->shift[port] << 1 | 1;
    }
    pads->read_cycle[port] = nes->state.cpu.cycle;
    nes->state.frame.facts.lag = false;
    return (nes->state.cpu.bus & 0xE0) | pads->last_bit[port];
}

uint8_t bus_read_register(Nes *nes, uint16_t address) {
    nes->next_poll = 0;
    if (address < APU_REGISTERS)
        return ppu_read_register(nes, PPUCTRL + address % 8);
    if (address == JOY1 || address == JOY2)
        return read_pad(nes, address - JOY1);
    if (address == APU_STATUS)
        return apu_read_status(nes) | (nes->state.cpu.bus & 0x20);
    return nes->state.cpu.bus;
}

static void write_cartridge(Nes *nes, uint16_t address, uint8_t value) {
    if (nes->mapper->write) {
        ppu_catch_up(nes);
        nes->mapper->write(nes, address, value);
        if (nes->watches_a12)
            schedule_ppu_event(nes);
    } else if (nes->options.watch) {
        misuse_rom_write(nes, address);
    }
}

void bus_write_register(Nes *nes, uint16_t address, uint8_t value) {
    nes->next_poll = 0;
    if (address < APU_REGISTERS) {
        ppu_write_register(nes, PPUCTRL + address % 8, value);
    } else if (address >= PRG_ROM_START) {
        write_cartridge(nes, address, value);
    } else if (address <= JOY2) {
        if (address == OAMDMA) {
            nes->state.dma.oam = nes->state.dma.halt = true;
            nes->state.dma.oam_page = value;
            if (nes->options.watch)
                misuse_oam_dma(nes, value);
        } else if (address == JOY1) {
            write_strobe(&nes->state.pads, value, nes->state.cpu.cycle);
        } else {
            apu_write(nes, address - APU_REGISTERS, value);
        }
        nes->state.apu.registers[address - APU_REGISTERS] = value;
    }
}

__attribute__((noinline)) static void run_events(Nes *nes) {
    uint64_t cycle = nes->state.cpu.cycle;
    if (cycle >= nes->ppu_event) {
        ppu_run(nes, cycle * DOTS_PER_CYCLE);
        nes->ppu_event = ppu_next_event(nes);
    }
    if (cycle >= nes->apu_event) {
        apu_run(nes, cycle);
        nes->apu_event = apu_next_event(nes);
    }
    nes->next_event = nes->options.no_shortcuts ? nes->ppu_event = nes->apu_event = 0
                                                : LESSER(nes->ppu_event, nes->apu_event);
}

/* The CPU samples its interrupt lines at the end of each cycle, and acts on them a cycle later.
 * Once that has settled, only an event, a register or the CPU itself can change it. */
void bus_poll(Nes *nes) {
    NesCpuState *cpu = &nes->state.cpu;
    if (cpu->cycle >= nes->next_event)
        run_events(nes);
    bool nmi_line = nes->state.ppu.status & STATUS_VBLANK && nes->state.ppu.control & CONTROL_NMI;
    bool nmi = cpu->nmi_pending, was_pending = nmi | cpu->irq_pending;
    bool irq = cpu->irq && !(cpu->p & FLAG_I);
    nmi |= nmi_line && !cpu->nmi_line;
    cpu->nmi_line = nmi_line;
    cpu->nmi_pending = nmi;
    cpu->irq_pending = irq;
    cpu->interrupt_due = was_pending;
    nes->next_poll = was_pending == (nmi | irq) ? nes->next_event : 0;
}
