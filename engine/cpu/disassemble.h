/* One instruction as ca65 text. */
#pragma once

#include "engine/cpu/opcodes.h"

/* Holds any instruction whose operand is a number. */
enum { DISASSEMBLY_SIZE = 16 };

/* The number in the operand of the instruction `bytes` at `address`: for a branch, its target.
 * Reads only as many bytes as the instruction has. */
uint16_t disassemble_operand(const uint8_t *bytes, uint16_t address);

/* Writes text such as "lda ($10),y", cut to `size`, and returns the instruction's length. A `name`
 * other than NULL stands in place of the operand's number. */
int disassemble(const uint8_t *bytes, uint16_t address, const char *name, char *text, size_t size);
