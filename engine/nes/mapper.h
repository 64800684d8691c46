/* The circuits on a cartridge that switch its memory. docs/console.md tells how to add one. */
#pragma once

#include "engine/nes/console.h"

struct Mapper {
    int number;
    size_t max_prg_size, max_chr_size;

    /* Sets the registers, in NesState.mapper, that do not start at 0. May be NULL. */
    void (*power_on)(Nes *nes);

    /* Chooses banks and mirroring from the registers alone, so that a snapshot needs no more. */
    void (*map)(Nes *nes);

    /* A write from $8000 up. NULL when there is nothing to write to. */
    void (*write)(Nes *nes, uint16_t address, uint8_t value);

    /* For a mapper that counts scanlines, or NULL. The second gives 0 when no IRQ is coming. */
    void (*a12_rose)(Nes *nes);
    int (*rises_before_irq)(const Nes *nes);
};

/* NULL for one that is not supported. */
const Mapper *mapper_find(int number);

/* Builds all the page tables afresh. */
void mapper_map_all(Nes *nes);
