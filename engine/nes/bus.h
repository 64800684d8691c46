/* The CPU's bus, one cycle at a time, and the DMA units that borrow it. */
#pragma once

#include "engine/cpu/opcodes.h"
#include "engine/nes/console.h"

/* Accesses to addresses that have no page, within a cycle that has begun. */
uint8_t bus_read_register(Nes *nes, uint16_t address);
void bus_write_register(Nes *nes, uint16_t address, uint8_t value);

/* Catches up whatever has an event due, and finds the next. */
void bus_run_events(Nes *nes);

/* Runs the waiting transfers, while the CPU is held on its read of `address`. */
void dma_run(Nes *nes, uint16_t address);

/* The CPU samples its interrupt lines at the end of each cycle, and acts on them a cycle later. */
static inline void bus_end_cycle(Nes *nes) {
    NesCpuState *cpu = &nes->state.cpu;
    if (cpu->cycle >= nes->next_event)
        bus_run_events(nes);
    bool nmi_line = nes->state.ppu.status & nes->state.ppu.control & 0x80;
    cpu->interrupt_due = cpu->nmi_pending | cpu->irq_pending;
    cpu->nmi_pending |= nmi_line & !cpu->nmi_line;
    cpu->nmi_line = nmi_line;
    cpu->irq_pending = cpu->irq && !(cpu->p & FLAG_I);
}

static inline uint8_t bus_read_cycle(Nes *nes, uint16_t address) {
    const uint8_t *page = nes->read_pages[address >> CPU_PAGE_BITS];
    nes->state.cpu.cycle++;
    uint8_t value = page ? page[address % CPU_PAGE_SIZE] : bus_read_register(nes, address);
    if (address != APU_STATUS) /* which is inside the CPU, and never reaches the pins */
        nes->state.cpu.bus = value;
    bus_end_cycle(nes);
    return value;
}

static inline void bus_write_cycle(Nes *nes, uint16_t address, uint8_t value) {
    uint8_t *page = nes->write_pages[address >> CPU_PAGE_BITS];
    nes->state.cpu.cycle++;
    nes->state.cpu.bus = value;
    if (page)
        page[address % CPU_PAGE_SIZE] = value;
    else
        bus_write_register(nes, address, value);
    bus_end_cycle(nes);
}
