#include "engine/nes/mapper.h"

enum { KB = 1024, LAST_BANK = -1 };

/* `bank` counts in units of `size`, from the end if negative, and wraps at the end of the chip. */
static void map_pages(uint8_t **pages, unsigned page_size, unsigned size, uint8_t *chip,
                      unsigned chip_size, int bank) {
    unsigned offset = (bank < 0 ? 4 * chip_size + bank * size : bank * size) % chip_size;
    for (unsigned page = 0; page < size / page_size; page++) {
        pages[page] = chip + offset;
        offset = offset + page_size < chip_size ? offset + page_size : 0;
    }
}

static void map_prg(Nes *nes, unsigned address, unsigned size, int bank) {
    map_pages(nes->read_pages + address / CPU_PAGE_SIZE, CPU_PAGE_SIZE, size, nes->prg,
              nes->cartridge.prg_size, bank);
}

static void map_chr(Nes *nes, unsigned address, unsigned size, int bank) {
    const NesCartridgeInfo *info = &nes->cartridge;
    map_pages(nes->ppu_pages + address / PPU_PAGE_SIZE, PPU_PAGE_SIZE, size, nes->chr,
              info->chr_size ? info->chr_size : info->chr_ram_size, bank);
}

static void map_prg_ram(Nes *nes, int bank, bool readable, bool writable) {
    enum { FIRST = PRG_RAM_START / CPU_PAGE_SIZE, PAGES = 8 * KB / CPU_PAGE_SIZE };
    uint8_t *pages[PAGES] = {NULL};
    if (readable && nes->cartridge.prg_ram_size > 0)
        map_pages(pages, CPU_PAGE_SIZE, 8 * KB, nes->state.prg_ram, nes->cartridge.prg_ram_size,
                  bank);
    for (int page = 0; page < PAGES; page++) {
        nes->read_pages[FIRST + page] = pages[page];
        nes->write_pages[FIRST + page] = writable ? pages[page] : NULL;
    }
}

static void map_nametables(Nes *nes, NesMirroring mirroring) {
    static const uint8_t screens[][4] = {
        [NES_MIRROR_HORIZONTAL] = {0, 0, 1, 1},   [NES_MIRROR_VERTICAL] = {0, 1, 0, 1},
        [NES_MIRROR_FIRST] = {0, 0, 0, 0},        [NES_MIRROR_SECOND] = {1, 1, 1, 1},
        [NES_MIRROR_FOUR_SCREENS] = {0, 1, 2, 3},
    };
    nes->mirroring =
        nes->cartridge.mirroring == NES_MIRROR_FOUR_SCREENS ? NES_MIRROR_FOUR_SCREENS : mirroring;
    for (int page = 8; page < PPU_PAGES; page++)
        nes->ppu_pages[page] =
            nes->state.ppu.vram + screens[nes->mirroring][page % 4] * PPU_PAGE_SIZE;
}

/* What a cartridge with no mapper has. The others change what they must. */
static void nrom_map(Nes *nes) {
    map_prg(nes, 0x8000, 32 * KB, 0);
    map_chr(nes, 0x0000, 8 * KB, 0);
    map_prg_ram(nes, 0, true, true);
    map_nametables(nes, nes->cartridge.mirroring);
}

/* UxROM, CNROM and AxROM are one latch each. On some boards, which NES 2.0 calls submapper 2, the
 * ROM answers the write too, and a 0 from either side wins. */
static void latch_write(Nes *nes, uint16_t address, uint8_t value) {
    nes->state.mapper.latch =
        nes->cartridge.submapper == 2 ? value & nes_peek(nes, address) : value;
    nes->mapper->map(nes);
}

static void uxrom_map(Nes *nes) {
    map_prg(nes, 0x8000, 16 * KB, nes->state.mapper.latch);
    map_prg(nes, 0xC000, 16 * KB, LAST_BANK);
}

static void cnrom_map(Nes *nes) {
    map_chr(nes, 0x0000, 8 * KB, nes->state.mapper.latch);
}

static void axrom_map(Nes *nes) {
    uint8_t latch = nes->state.mapper.latch;
    map_prg(nes, 0x8000, 32 * KB, latch & 0x0F);
    map_nametables(nes, latch & 0x10 ? NES_MIRROR_SECOND : NES_MIRROR_FIRST);
}

enum { MMC1_FIX_LAST_BANK = 0x0C };

static void mmc1_power_on(Nes *nes) {
    nes->state.mapper.mmc1.control = MMC1_FIX_LAST_BANK;
}

/* Boards with 512 KB of PRG ROM, or more than 8 KB of RAM, switch it with spare CHR bank bits. */
static void mmc1_map(Nes *nes) {
    static const NesMirroring mirrorings[4] = {NES_MIRROR_FIRST, NES_MIRROR_SECOND,
                                               NES_MIRROR_VERTICAL, NES_MIRROR_HORIZONTAL};
    const NesMmc1 *mmc1 = &nes->state.mapper.mmc1;
    int half = nes->cartridge.prg_size > 256 * KB ? mmc1->chr[0] & 0x10 : 0,
        bank = mmc1->prg & 0x0F;
    int mode = mmc1->control >> 2 & 3;
    int low[4] = {bank & ~1, bank & ~1, 0, bank}, high[4] = {bank | 1, bank | 1, bank, 0x0F};
    map_prg(nes, 0x8000, 16 * KB, half | low[mode]);
    map_prg(nes, 0xC000, 16 * KB, half | high[mode]);

    bool split = mmc1->control & 0x10;
    map_chr(nes, 0x0000, 4 * KB, split ? mmc1->chr[0] : mmc1->chr[0] & ~1);
    map_chr(nes, 0x1000, 4 * KB, split ? mmc1->chr[1] : mmc1->chr[0] | 1);
    map_prg_ram(nes, mmc1->chr[0] >> (nes->cartridge.prg_ram_size > 16 * KB ? 2 : 3) & 3,
                !(mmc1->prg & 0x10), true);
    map_nametables(nes, mirrorings[mmc1->control & 3]);
}

/* Five writes bring a register's bits, lowest first. Of writes on successive cycles, as INC makes,
 * only the first brings one. */
static void mmc1_write(Nes *nes, uint16_t address, uint8_t value) {
    NesMmc1 *mmc1 = &nes->state.mapper.mmc1;
    bool too_soon = nes->state.cpu.cycle == mmc1->write_cycle + 1;
    mmc1->write_cycle = nes->state.cpu.cycle;
    if (value & 0x80) {
        mmc1->control |= MMC1_FIX_LAST_BANK;
    } else {
        if (!too_soon)
            mmc1->shift |= (value & 1) << mmc1->bits++;
        if (mmc1->bits < 5)
            return;
        uint8_t *registers[4] = {&mmc1->control, &mmc1->chr[0], &mmc1->chr[1], &mmc1->prg};
        *registers[address >> 13 & 3] = mmc1->shift;
    }
    mmc1->shift = mmc1->bits = 0;
    mmc1_map(nes);
}

enum { MMC3_RAM_PROTECTED = 0x40, MMC3_RAM_ENABLED = 0x80, MMC3_REVISION_A = 4 };

static void mmc3_power_on(Nes *nes) {
    nes->state.mapper.mmc3 = (NesMmc3){
        .banks = {0, 2, 4, 5, 6, 7, 0, 1},
        .mirroring = nes->cartridge.mirroring == NES_MIRROR_HORIZONTAL,
        .ram_control = MMC3_RAM_ENABLED,
    };
}

static void mmc3_map(Nes *nes) {
    const NesMmc3 *mmc3 = &nes->state.mapper.mmc3;
    unsigned prg_swap = mmc3->select & 0x40 ? 0x4000 : 0,
             chr_swap = mmc3->select & 0x80 ? 0x1000 : 0;
    map_prg(nes, 0x8000 ^ prg_swap, 8 * KB, mmc3->banks[6]);
    map_prg(nes, 0xA000, 8 * KB, mmc3->banks[7]);
    map_prg(nes, 0xC000 ^ prg_swap, 8 * KB, LAST_BANK - 1);
    map_prg(nes, 0xE000, 8 * KB, LAST_BANK);
    for (unsigned i = 0; i < 2; i++)
        map_chr(nes, (i * 2 * KB) ^ chr_swap, 2 * KB, mmc3->banks[i] / 2);
    for (unsigned i = 0; i < 4; i++)
        map_chr(nes, (0x1000 + i * KB) ^ chr_swap, KB, mmc3->banks[2 + i]);
    map_prg_ram(nes, 0, mmc3->ram_control & MMC3_RAM_ENABLED,
                !(mmc3->ram_control & MMC3_RAM_PROTECTED));
    map_nametables(nes, mmc3->mirroring & 1 ? NES_MIRROR_HORIZONTAL : NES_MIRROR_VERTICAL);
}

static void mmc3_write(Nes *nes, uint16_t address, uint8_t value) {
    NesMmc3 *mmc3 = &nes->state.mapper.mmc3;
    switch (address & 0xE001) {
    case 0x8000: mmc3->select = value; break;
    case 0x8001: mmc3->banks[mmc3->select & 7] = value; break;
    case 0xA000: mmc3->mirroring = value; break;
    case 0xA001: mmc3->ram_control = value; break;
    case 0xC000: mmc3->irq_period = value; return;
    case 0xC001: mmc3->irq_counter = 0, mmc3->irq_reload = true; return;
    case 0xE000: mmc3->irq_enabled = false, nes->state.cpu.irq &= ~IRQ_MAPPER; return;
    default: mmc3->irq_enabled = true; return;
    }
    mmc3_map(nes);
}

/* The first revision raises no IRQ when a counter at 0 reloads with 0 by itself. */
static void mmc3_a12_rose(Nes *nes) {
    NesMmc3 *mmc3 = &nes->state.mapper.mmc3;
    bool muted =
        nes->cartridge.submapper == MMC3_REVISION_A && mmc3->irq_counter == 0 && !mmc3->irq_reload;
    mmc3->irq_counter = mmc3->irq_counter ? mmc3->irq_counter - 1 : mmc3->irq_period;
    mmc3->irq_reload = false;
    if (mmc3->irq_counter == 0 && mmc3->irq_enabled && !muted)
        nes->state.cpu.irq |= IRQ_MAPPER;
}

static int mmc3_rises_before_irq(const Nes *nes) {
    const NesMmc3 *mmc3 = &nes->state.mapper.mmc3;
    if (!mmc3->irq_enabled)
        return 0;
    return mmc3->irq_counter ? mmc3->irq_counter : mmc3->irq_period + 1;
}

static const Mapper mappers[] = {
    {0, 32 * KB, 8 * KB, .map = nrom_map},
    {1, 512 * KB, 128 * KB, mmc1_power_on, mmc1_map, mmc1_write},
    {2, 4096 * KB, 8 * KB, .map = uxrom_map, .write = latch_write},
    {3, 32 * KB, 2048 * KB, .map = cnrom_map, .write = latch_write},
    {4, 2048 * KB, 256 * KB, mmc3_power_on, mmc3_map, mmc3_write, mmc3_a12_rose,
     mmc3_rises_before_irq},
    {7, 512 * KB, 8 * KB, .map = axrom_map, .write = latch_write},
};

const Mapper *mapper_find(int number) {
    for (size_t i = 0; i < sizeof mappers / sizeof *mappers; i++)
        if (mappers[i].number == number)
            return &mappers[i];
    return NULL;
}

void mapper_map_all(Nes *nes) {
    for (int page = 0; page < PPUCTRL / CPU_PAGE_SIZE; page++)
        nes->read_pages[page] = nes->write_pages[page] = nes->state.ram;
    nrom_map(nes);
    nes->mapper->map(nes);
}
