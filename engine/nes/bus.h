/* The CPU's bus, one cycle at a time, and the DMA units that borrow it. */
#pragma once

#include "engine/cpu/opcodes.h"
#include "engine/nes/console.h"

/* Accesses to addresses that have no page, within a cycle that has begun. */
uint8_t bus_read_register(Nes *nes, uint16_t address);
void bus_write_register(Nes *nes, uint16_t address, uint8_t value);

/* Catches up whatever has an event due, and samples the interrupt lines. */
void bus_poll(Nes *nes);

/* Runs the waiting transfers, while the CPU is held on its read of `address`. */
void dma_run(Nes *nes, uint16_t address);

static inline void bus_end_cycle(Nes *nes) {
    if (nes->state.cpu.cycle >= nes->next_poll)
        bus_poll(nes);
}

static inline uint8_t bus_read(Nes *nes, uint16_t address) {
    const uint8_t *page = nes->read_pages[address >> CPU_PAGE_BITS];
    return page ? page[address % CPU_PAGE_SIZE] : bus_read_register(nes, address);
}

static inline uint8_t bus_read_cycle(Nes *nes, uint16_t address) {
    nes->state.cpu.cycle++;
    uint8_t value = bus_read(nes, address);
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
