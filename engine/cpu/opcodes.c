#include "engine/cpu/opcodes.h"

#include <string.h>

#define MNEMONIC_ROW(name, text, access, read, written) {text, ACCESS_##access, read, written},
const MnemonicInfo mnemonics[OP_COUNT] = {MNEMONIC_TABLE(MNEMONIC_ROW)};

/* A write or a modification always spends the cycle that fixes the high byte; a read only when it
 * must. */
#define PAGE_CYCLE(access, mode)                                                                   \
    (((1 << (mode)) & (1 << MODE_RELATIVE | ((int)(access) == ACCESS_READ) *                       \
                                                (1 << MODE_ABSOLUTE_X | 1 << MODE_ABSOLUTE_Y |     \
                                                 1 << MODE_INDIRECT_Y))) != 0)

#define OPCODE_ROW(code, name, mode, cycles, official)                                             \
    [code] = {OP_##name,                                                                           \
              MODE_##mode,                                                                         \
              (Access)(MODE_##mode ? ACCESS_OF_##name : 0),                                        \
              MODE_SIZE(MODE_##mode),                                                              \
              cycles,                                                                              \
              PAGE_CYCLE(ACCESS_OF_##name, MODE_##mode),                                           \
              official},
const Opcode opcodes[256] = {OPCODE_TABLE(OPCODE_ROW)};

int mnemonic_find(const char *name, size_t length) {
    if (length != 3)
        return -1;
    const char lower[4] = {name[0] | 0x20, name[1] | 0x20, name[2] | 0x20};
    for (int mnemonic = 0; mnemonic < OP_COUNT; mnemonic++)
        if (memcmp(mnemonics[mnemonic].name, lower, sizeof lower) == 0)
            return mnemonic;
    return -1;
}

int opcode_find(Mnemonic mnemonic, AddressMode mode) {
    int found = -1;
    for (int code = 0; code < 256; code++) {
        if (opcodes[code].mnemonic != mnemonic || opcodes[code].mode != mode)
            continue;
        if (found < 0 || opcodes[code].official)
            found = code;
    }
    return found;
}
