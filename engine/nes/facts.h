/* What the console can tell about the way a program uses it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Kept whether or not the misuse watch is on. Times are CPU cycles. */
typedef struct {
    bool lag;          /* the program read no pad */
    int vblank_cycles; /* from the start of vblank to the end of the last VRAM or OAM access made
                          with rendering on, or of the last other write to the PPU within vblank */
} NesFrameFacts;

/* Each comment gives the meaning of NesMisuse.detail. */
typedef enum {
    NES_MISUSE_UNSET_RAM,            /* the address read */
    NES_MISUSE_UNSET_SPRITES,        /* the first unset address that OAM DMA put on screen */
    NES_MISUSE_VRAM_WHILE_RENDERING, /* the register */
    NES_MISUSE_OAM_WHILE_RENDERING,  /* the register */
    NES_MISUSE_BEFORE_WARM_UP,       /* the register */
    NES_MISUSE_SCROLL_NOT_RESTORED,  /* the register that was not written: $2005 or $2000 */
    NES_MISUSE_NMI_OVERRUN,          /* the register that was reached too late */
    NES_MISUSE_NMI_NEVER_RETURNS,    /* the handler's address */
    NES_MISUSE_STACK_OVERFLOW,       /* none */
    NES_MISUSE_STACK_UNDERFLOW,      /* none */
    NES_MISUSE_ROM_WRITE,            /* the address written */
    NES_MISUSE_JAM,                  /* the opcode */
    NES_MISUSE_TOO_MANY_SPRITES,     /* how many share the scanline */
    NES_MISUSE_KINDS,
} NesMisuseKind;

/* An instruction, by its address and by its place in the .nes file (-1 outside ROM). */
typedef struct {
    uint16_t pc;
    int32_t file_offset;
} NesPlace;

/* One instruction is blamed once for one kind, and a kind at most this often. */
enum { NES_MISUSES_OF_A_KIND = 8 };

typedef struct {
    NesMisuseKind kind;
    NesPlace place;
    uint16_t detail;
    uint16_t scanline;
    uint32_t frame;
} NesMisuse;
