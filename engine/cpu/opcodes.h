/* The one table of all 256 opcodes, for the CPU, the lanes, the assembler and the editor's help.
 *
 * `opcodes[]` and `mnemonics[]` serve at run time. For a `switch` with a case for each opcode,
 * expand OPCODE_TABLE and paste its names onto OP_ and MODE_; ACCESS_OF_ADC and the like are
 * constants. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/cpu/opcode_table.h"

/* The status register. B and U exist only in a pushed copy. */
enum {
    FLAG_C = 0x01,
    FLAG_Z = 0x02,
    FLAG_I = 0x04,
    FLAG_D = 0x08,
    FLAG_B = 0x10,
    FLAG_U = 0x20,
    FLAG_V = 0x40,
    FLAG_N = 0x80,
    FLAG_ALL = 0xCF,
};

typedef enum {
    MODE_IMPLIED,
    MODE_ACCUMULATOR,
    MODE_IMMEDIATE,
    MODE_ZERO_PAGE,
    MODE_ZERO_PAGE_X,
    MODE_ZERO_PAGE_Y,
    MODE_RELATIVE,
    MODE_INDIRECT_X, /* (zp,x) */
    MODE_INDIRECT_Y, /* (zp),y */
    MODE_ABSOLUTE,
    MODE_ABSOLUTE_X,
    MODE_ABSOLUTE_Y,
    MODE_INDIRECT, /* jmp (address) */
    MODE_COUNT,
} AddressMode;

/* What an instruction does to its operand: memory, or in two modes a constant or A. Jumps,
 * branches and stack instructions have ACCESS_NONE. */
typedef enum { ACCESS_NONE, ACCESS_READ, ACCESS_WRITE, ACCESS_MODIFY } Access;

#define MNEMONIC_ENUMERATOR(name, ...) OP_##name,
typedef enum { MNEMONIC_TABLE(MNEMONIC_ENUMERATOR) OP_COUNT } Mnemonic;
#undef MNEMONIC_ENUMERATOR

#define MNEMONIC_ACCESS(name, text, access, ...) ACCESS_OF_##name = ACCESS_##access,
enum { MNEMONIC_TABLE(MNEMONIC_ACCESS) };
#undef MNEMONIC_ACCESS

typedef struct {
    char name[4]; /* lower case */
    Access access;
    uint8_t flags_read, flags_written;
} MnemonicInfo;

typedef struct {
    Mnemonic mnemonic;
    AddressMode mode;
    Access access;   /* ACCESS_NONE in the implied mode */
    uint8_t size;    /* bytes, the opcode included */
    uint8_t cycles;  /* the fewest; a taken branch adds one */
    bool page_cycle; /* crossing a page adds one more */
    bool official;
} Opcode;

extern const MnemonicInfo mnemonics[OP_COUNT];
extern const Opcode opcodes[256];

#define MODE_SIZE(mode) ((mode) >= MODE_ABSOLUTE ? 3 : (mode) >= MODE_IMMEDIATE ? 2 : 1)

static inline bool mnemonic_is_official(Mnemonic mnemonic) {
    return mnemonic <= OP_TYA;
}

/* The mnemonic that `length` characters spell in any letter case, or -1. */
int mnemonic_find(const char *name, size_t length);

/* The opcode of a mnemonic in a mode, or -1. Where there are several, the official one, or else
 * the lowest. It searches, so index `opcodes[]` once for heavy use. */
int opcode_find(Mnemonic mnemonic, AddressMode mode);
