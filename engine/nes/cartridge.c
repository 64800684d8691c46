#include "engine/nes/cartridge.h"

#include <string.h>

#include "engine/nes/mapper.h"

enum { PRG_UNIT = 0x4000, CHR_UNIT = 0x2000, USUAL_RAM_SIZE = 0x2000 };

/* NES 2.0 writes a size that is no multiple of the unit as an exponent and an odd factor. */
static size_t rom_size(uint8_t low, int high, size_t unit) {
    if (high < 15)
        return (size_t)(high << 8 | low) * unit;
    return ((size_t)1 << LESSER(low >> 2, 27)) * (2 * (low & 3) + 1);
}

/* The byte has two shift counts: for plain RAM, and for RAM with a battery. */
static size_t ram_size(uint8_t shifts) {
    return (shifts & 15 ? 64u << (shifts & 15) : 0) + (shifts >> 4 ? 64u << (shifts >> 4) : 0);
}

static void read_nes2_header(const uint8_t *header, NesCartridgeInfo *info) {
    info->mapper |= (header[7] & 0xF0) | (header[8] & 15) << 8;
    info->submapper = header[8] >> 4;
    info->prg_size = rom_size(header[4], header[9] & 15, PRG_UNIT);
    info->chr_size = rom_size(header[5], header[9] >> 4, CHR_UNIT);
    info->prg_ram_size = ram_size(header[10]);
    info->chr_ram_size = ram_size(header[11]);
    info->pal = header[12] & 1;
    info->four_score = (header[15] & 0x3F) == 2;
}

/* Old tools signed their name over the header from byte 7 on, so that half counts only when its
 * last four bytes are clear. Returns whether it does. */
static bool read_ines_header(const uint8_t *header, NesCartridgeInfo *info) {
    bool clean = !(header[7] & 0x0C) && memcmp(header + 12, "\0\0\0", 4) == 0;
    info->prg_size = (size_t)header[4] * PRG_UNIT;
    info->chr_size = (size_t)header[5] * CHR_UNIT;
    info->prg_ram_size = USUAL_RAM_SIZE;
    if (clean) {
        info->mapper |= header[7] & 0xF0;
        info->pal = header[9] & 1 || (header[10] & 3) == 2;
        if (header[8] == 2 || header[8] == 4)
            info->prg_ram_size *= header[8];
    }
    return clean;
}

static bool sizes_fit(const NesCartridgeInfo *info, const Mapper *mapper) {
    return info->prg_size <= mapper->max_prg_size && info->prg_size % CPU_PAGE_SIZE == 0 &&
           info->chr_size <= mapper->max_chr_size && info->chr_size % PPU_PAGE_SIZE == 0 &&
           info->prg_ram_size <= NES_MAX_CARTRIDGE_RAM &&
           info->chr_ram_size <= NES_MAX_CARTRIDGE_RAM;
}

NesLoadResult nes_cartridge_inspect(const uint8_t *bytes, size_t size, NesCartridgeInfo *info) {
    *info = (NesCartridgeInfo){.file_size = NES_HEADER_SIZE};
    if (size < 4 || memcmp(bytes, "NES\x1A", 4) != 0)
        return NES_LOAD_NOT_A_ROM;
    if (size < NES_HEADER_SIZE)
        return NES_LOAD_CUT_OFF;

    info->mapper = bytes[6] >> 4;
    info->mirroring = bytes[6] & 1 ? NES_MIRROR_VERTICAL : NES_MIRROR_HORIZONTAL;
    if (bytes[6] & 8)
        info->mirroring = NES_MIRROR_FOUR_SCREENS;
    info->battery = bytes[6] & 2;
    info->trainer = bytes[6] & 4;
    info->nes2 = (bytes[7] & 0x0C) == 8;
    if (info->nes2)
        read_nes2_header(bytes, info);
    bool tells_console = info->nes2 || read_ines_header(bytes, info);
    if (info->chr_size == 0 && info->chr_ram_size == 0)
        info->chr_ram_size = USUAL_RAM_SIZE;
    info->prg_offset = NES_HEADER_SIZE + (info->trainer ? NES_TRAINER_SIZE : 0);
    info->file_size = info->prg_offset + info->prg_size + info->chr_size;

    const Mapper *mapper = mapper_find(info->mapper);
    if (tells_console && bytes[7] & 1)
        return NES_LOAD_OTHER_CONSOLE;
    if (!mapper)
        return NES_LOAD_UNKNOWN_MAPPER;
    if (info->prg_size == 0)
        return NES_LOAD_NO_PROGRAM;
    if (size < info->file_size)
        return NES_LOAD_CUT_OFF;
    return sizes_fit(info, mapper) ? NES_LOAD_OK : NES_LOAD_BAD_SIZE;
}

bool nes_mapper_is_supported(int mapper) {
    return mapper_find(mapper);
}

const char *nes_mapper_name(int mapper) {
    static const char *const names[] = {
        [0] = "NROM",           [1] = "MMC1",
        [2] = "UxROM",          [3] = "CNROM",
        [4] = "MMC3",           [5] = "MMC5",
        [7] = "AxROM",          [9] = "MMC2",
        [10] = "MMC4",          [11] = "Color Dreams",
        [13] = "CPROM",         [16] = "Bandai FCG",
        [19] = "Namco 163",     [20] = "Famicom Disk System",
        [21] = "VRC4",          [22] = "VRC2",
        [23] = "VRC2/VRC4",     [24] = "VRC6",
        [25] = "VRC2/VRC4",     [26] = "VRC6",
        [28] = "Action 53",     [30] = "UNROM 512",
        [34] = "BNROM",         [66] = "GxROM",
        [69] = "Sunsoft FME-7", [71] = "Camerica",
        [85] = "VRC7",          [111] = "GTROM",
        [118] = "TxSROM",       [119] = "TQROM",
    };
    return (size_t)mapper < sizeof names / sizeof *names ? names[mapper] : NULL;
}
