/* The header of an iNES or NES 2.0 file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NES_HEADER_SIZE = 16, NES_TRAINER_SIZE = 512, NES_MAX_CARTRIDGE_RAM = 0x8000 };

/* engine/debug/cartridge_report.h has the words for these. */
typedef enum {
    NES_LOAD_OK,
    NES_LOAD_NOT_A_ROM,      /* it does not start with "NES" and $1A */
    NES_LOAD_CUT_OFF,        /* it is shorter than `file_size` */
    NES_LOAD_NO_PROGRAM,     /* the header gives no PRG ROM */
    NES_LOAD_UNKNOWN_MAPPER, /* see `mapper` */
    NES_LOAD_BAD_SIZE,       /* ROM or RAM of a size that the mapper cannot have */
    NES_LOAD_OTHER_CONSOLE,  /* Vs. System, or another relative of the NES */
} NesLoadResult;

typedef enum {
    NES_MIRROR_HORIZONTAL,
    NES_MIRROR_VERTICAL,
    NES_MIRROR_FIRST, /* one screen */
    NES_MIRROR_SECOND,
    NES_MIRROR_FOUR_SCREENS,
} NesMirroring;

/* Sizes are bytes. */
typedef struct {
    int mapper, submapper;
    size_t file_size; /* what the header promises */
    size_t prg_offset, prg_size, chr_size, prg_ram_size, chr_ram_size;
    NesMirroring mirroring;
    bool nes2, battery, trainer;
    bool pal;        /* made for 50 Hz consoles only; it loads, and runs with NTSC timing */
    bool four_score; /* the header asks for one, and nes_load plugs it in */
} NesCartridgeInfo;

/* Whether nes_load would take the file. Fills `info` with as much as the header told. */
NesLoadResult nes_cartridge_inspect(const uint8_t *bytes, size_t size, NesCartridgeInfo *info);

bool nes_mapper_is_supported(int mapper);

/* The usual name of a mapper, supported or not, such as "MMC5"; NULL for a rare one. */
const char *nes_mapper_name(int mapper);
