#include "engine/cpu/disassemble.h"

#include <stdio.h>

static const struct {
    const char *before, *after;
} syntax[MODE_COUNT] = {
    [MODE_IMPLIED] = {"", ""},         [MODE_ACCUMULATOR] = {" a", ""},
    [MODE_IMMEDIATE] = {" #", ""},     [MODE_ZERO_PAGE] = {" ", ""},
    [MODE_ZERO_PAGE_X] = {" ", ",x"},  [MODE_ZERO_PAGE_Y] = {" ", ",y"},
    [MODE_RELATIVE] = {" ", ""},       [MODE_INDIRECT_X] = {" (", ",x)"},
    [MODE_INDIRECT_Y] = {" (", "),y"}, [MODE_ABSOLUTE] = {" ", ""},
    [MODE_ABSOLUTE_X] = {" ", ",x"},   [MODE_ABSOLUTE_Y] = {" ", ",y"},
    [MODE_INDIRECT] = {" (", ")"},
};

uint16_t disassemble_operand(const uint8_t *bytes, uint16_t address) {
    const Opcode *opcode = &opcodes[bytes[0]];
    if (opcode->mode == MODE_RELATIVE)
        return address + 2 + (int8_t)bytes[1];
    if (opcode->size == 3)
        return bytes[1] | bytes[2] << 8;
    return opcode->size == 2 ? bytes[1] : 0;
}

int disassemble(const uint8_t *bytes, uint16_t address, const char *name, char *text, size_t size) {
    const Opcode *opcode = &opcodes[bytes[0]];
    char number[8] = "";
    if (opcode->size > 1) {
        bool wide = opcode->size == 3 || opcode->mode == MODE_RELATIVE;
        snprintf(number, sizeof number, wide ? "$%04X" : "$%02X",
                 disassemble_operand(bytes, address));
    }
    snprintf(text, size, "%s%s%s%s", mnemonics[opcode->mnemonic].name, syntax[opcode->mode].before,
             name && opcode->size > 1 ? name : number, syntax[opcode->mode].after);
    return opcode->size;
}
