/* OAM and DMC DMA. Both read on odd ("get") cycles, and OAM DMA writes on even ("put") ones. */
#include "engine/nes/apu.h"
#include "engine/nes/bus.h"
#include "engine/nes/ppu.h"

enum { OAM_SIZE = 256 };

static bool next_cycle_is_get(const Nes *nes) {
    return nes->state.cpu.cycle % 2 == 0;
}

/* With no event in its way, OAM DMA is a copy. Returns how many bytes it could move so, leaving
 * the last for real cycles that poll the interrupt lines. */
static int copy_undisturbed(Nes *nes, uint16_t source) {
    const uint8_t *page = nes->read_pages[source >> CPU_PAGE_BITS];
    uint64_t cycle = nes->state.cpu.cycle;
    if (!page || nes->state.dma.dmc || nes->next_event <= cycle)
        return 0;
    int count = (int)LESSER((uint64_t)(OAM_SIZE - 1 - source % OAM_SIZE),
                            (nes->next_event - cycle - 1) / 2);
    if (count == 0 || !ppu_copy_to_oam(nes, page + source % CPU_PAGE_SIZE, count))
        return 0;
    nes->state.cpu.cycle += 2 * count;
    return count;
}

/* The registers at $4000 answer only while the CPU's own address is among them. They then take
 * their low five bits from DMA's, and answer on top of the memory that it meant. */
static uint8_t transfer_read(Nes *nes, uint16_t cpu_address, uint16_t address) {
    bool selected = (cpu_address & ~0x1F) == APU_REGISTERS,
         among = (address & ~0x1F) == APU_REGISTERS;
    NesCpuState *cpu = &nes->state.cpu;
    cpu->cycle++;
    if (!among)
        cpu->bus = bus_read(nes, address);
    uint8_t value = cpu->bus;
    if (selected) {
        uint16_t mirrored = APU_REGISTERS + (address & 0x1F);
        value = bus_read_register(nes, mirrored);
        if (mirrored != APU_STATUS)
            cpu->bus = value;
    }
    bus_end_cycle(nes);
    return value;
}

void dma_run(Nes *nes, uint16_t address) {
    NesDmaState *dma = &nes->state.dma;
    uint8_t inner_bus = nes->state.cpu.bus;
    dma->halt = false;
    bus_read_cycle(nes, address);

    int moved = 0;
    bool holding = false;
    uint8_t value = 0;
    while (dma->oam || dma->dmc) {
        bool get = next_cycle_is_get(nes), dmc_ready = dma->dmc && !dma->halt && !dma->dmc_dummy;
        /* The DMC's halt and idle cycles pass unnoticed behind OAM DMA's. */
        if (dma->halt)
            dma->halt = false;
        else
            dma->dmc_dummy = false;

        if (get && dmc_ready) {
            dma->dmc = false;
            apu_deliver_sample(nes, transfer_read(nes, address, nes->state.apu.dmc.address));
        } else if (get && dma->oam) {
            if (address < APU_REGISTERS || address >= PRG_RAM_START)
                moved += copy_undisturbed(nes, dma->oam_page << 8 | moved);
            value = transfer_read(nes, address, dma->oam_page << 8 | moved);
            holding = true;
        } else if (holding) {
            bus_write_cycle(nes, OAMDATA, value);
            holding = false;
            dma->oam = ++moved < OAM_SIZE;
        } else {
            bus_read_cycle(nes, address);
        }
    }
    /* The open bit of $4015 comes from the CPU's inner bus, which DMA does not touch. */
    if (address == APU_STATUS)
        nes->state.cpu.bus = inner_bus;
}
