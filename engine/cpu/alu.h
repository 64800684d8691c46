/* The 6502's arithmetic, written once for the console's CPU and for the grader's vector lanes.
 *
 * Define the type `byte` before including this: `uint8_t`, or a GCC vector of them. Nothing here
 * compares, chooses or is wider than eight bits, so each lane works as a CPU of its own. */
#pragma once

#define ALU_FUNCTION static inline __attribute__((always_inline, unused))

/* N, V and C are bit 7 of their bytes, whose other bits mean nothing. Z is set when `z` is 0. */
typedef struct {
    byte n, v, z, c;
} AluFlags;

/* Sets N and Z from a value, as loads, transfers and logic do, and returns the value. */
ALU_FUNCTION byte alu_load(AluFlags *flags, byte value) {
    flags->n = flags->z = value;
    return value;
}

/* The NES has no decimal mode. */
ALU_FUNCTION byte alu_add(AluFlags *flags, byte a, byte m) {
    byte sum = a + m + (flags->c >> 7);
    flags->c = (a & m) | ((a | m) & ~sum);
    flags->v = (a ^ sum) & (m ^ sum);
    return alu_load(flags, sum);
}

ALU_FUNCTION byte alu_subtract(AluFlags *flags, byte a, byte m) {
    return alu_add(flags, a, ~m);
}

/* Returns the difference. */
ALU_FUNCTION byte alu_compare(AluFlags *flags, byte a, byte m) {
    byte difference = a - m;
    flags->c = (a & ~m) | ((a | ~m) & ~difference);
    return alu_load(flags, difference);
}

ALU_FUNCTION void alu_bit(AluFlags *flags, byte a, byte m) {
    flags->n = m;
    flags->v = m + m;
    flags->z = a & m;
}

ALU_FUNCTION byte alu_shift_left(AluFlags *flags, byte m) {
    flags->c = m;
    return alu_load(flags, m + m);
}

ALU_FUNCTION byte alu_shift_right(AluFlags *flags, byte m) {
    flags->c = m << 7;
    return alu_load(flags, m >> 1);
}

ALU_FUNCTION byte alu_rotate_left(AluFlags *flags, byte m) {
    byte result = m + m + (flags->c >> 7);
    flags->c = m;
    return alu_load(flags, result);
}

ALU_FUNCTION byte alu_rotate_right(AluFlags *flags, byte m) {
    byte result = (m >> 1) | (flags->c & 0x80);
    flags->c = m << 7;
    return alu_load(flags, result);
}

/* Z in bit 7, like the other flags. */
ALU_FUNCTION byte alu_zero(const AluFlags *flags) {
    return ~flags->z & (flags->z - 1);
}

/* N, V, Z and C at their places in the status register. The other bits are 0. */
ALU_FUNCTION byte alu_pack(const AluFlags *flags) {
    return (flags->n & 0x80) | ((flags->v & 0x80) >> 1) | ((alu_zero(flags) & 0x80) >> 6) |
           (flags->c >> 7);
}

ALU_FUNCTION void alu_unpack(AluFlags *flags, byte status) {
    flags->n = status;
    flags->v = status + status;
    flags->z = ~status & 0x02;
    flags->c = status << 7;
}
