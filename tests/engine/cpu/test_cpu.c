#include "engine/cpu/disassemble.h"
#include "tests/engine/nes/rig.h"

typedef uint8_t byte;
#include "engine/cpu/alu.h"

static int flags_of(int result, bool overflow, bool carry) {
    return (result & FLAG_N) | overflow * FLAG_V | ((result & 0xFF) == 0) * FLAG_Z | carry * FLAG_C;
}

#define assert_alu(call, result, overflow, carry_out)                                              \
    do {                                                                                           \
        AluFlags flags;                                                                            \
        alu_unpack(&flags, carry);                                                                 \
        g_assert_cmphex(call, ==, (result)&0xFF);                                                  \
        g_assert_cmphex(alu_pack(&flags), ==, flags_of(result, overflow, carry_out));              \
    } while (0)

static void test_alu_against_arithmetic(void) {
    for (int all = 0; all < 0x20000; all++) {
        int a = all & 0xFF, m = all >> 8 & 0xFF, carry = all >> 16;
        int sum = a + m + carry, signed_sum = (int8_t)a + (int8_t)m + carry;
        int rest = a - m - !carry, signed_rest = (int8_t)a - (int8_t)m - !carry;
        assert_alu(alu_add(&flags, a, m), sum, signed_sum != (int8_t)sum, sum > 255);
        assert_alu(alu_subtract(&flags, a, m), rest, signed_rest != (int8_t)rest, rest >= 0);
        assert_alu(alu_compare(&flags, a, m), a - m, false, a >= m);
        assert_alu(alu_shift_left(&flags, m), m * 2, false, m >= 128);
        assert_alu(alu_shift_right(&flags, m), m / 2, false, m % 2);
        assert_alu(alu_rotate_left(&flags, m), m * 2 + carry, false, m >= 128);
        assert_alu(alu_rotate_right(&flags, m), m / 2 + carry * 128, false, m % 2);
        AluFlags tested = {0};
        alu_bit(&tested, a, m);
        g_assert_cmphex(alu_pack(&tested), ==, (m & 0xC0) | ((a & m) == 0) * FLAG_Z);
    }
}

/* The operand is $0340, or a pointer to it at $40. */
static NesStep step_opcode(Nes *nes, uint8_t code, uint8_t index, uint8_t status) {
    const uint16_t bytes[][2] = {
        {0x600, code}, {0x601, 0x40}, {0x602, 0x03}, {0x40, 0x40}, {0x41, 0x03}};
    for (size_t i = 0; i < G_N_ELEMENTS(bytes); i++)
        nes_poke(nes, bytes[i][0], bytes[i][1]);
    nes_set_registers(nes, (NesRegisters){0x600, g_test_rand_int(), index, index, 0x80, status});
    NesStep step;
    nes_step(nes, &step);
    return step;
}

static void test_table_against_cpu(void) {
    g_autoptr(Nes) nes = rig_idle();
    rig_write(nes, 0x4017, 0x40);
    rig_read(nes, 0x4015);
    for (int code = 0; code < 256; code++) {
        const Opcode *opcode = &opcodes[code];
        for (int turn = 0; turn < 16; turn++) {
            bool crosses = turn % 2;
            uint8_t status = (g_test_rand_int() & FLAG_ALL) | FLAG_U;
            NesStep step = step_opcode(nes, code, crosses ? 0xF0 : 0, status);
            NesRegisters after = nes_registers(nes);
            int extra =
                opcode->mode == MODE_RELATIVE ? after.pc != 0x602 : crosses && opcode->page_cycle;
            g_assert_cmpint(step.cycles, ==, opcode->cycles + extra);
            g_assert_cmpint(step.access_count, ==, step.cycles);
            g_assert_cmphex((after.p ^ status) & ~mnemonics[opcode->mnemonic].flags_written, ==, 0);
            if (opcode->access != ACCESS_NONE)
                g_assert_cmphex(after.pc, ==, 0x600 + opcode->size);
        }
    }
}

static void test_dummy_accesses(void) {
    g_autoptr(Nes) nes = rig_idle();
    nes_poke(nes, 0x430, 7);
    NesStep step = step_opcode(nes, opcode_find(OP_INC, MODE_ABSOLUTE_X), 0xF0, FLAG_I);
    const NesAccess wanted[] = {{NES_ACCESS_DUMMY_READ, 0x330, 0, 0},
                                {NES_ACCESS_READ, 0x430, 7, 7},
                                {NES_ACCESS_DUMMY_WRITE, 0x430, 7, 7},
                                {NES_ACCESS_WRITE, 0x430, 8, 7}};
    g_assert_cmpmem(step.accesses + 3, sizeof wanted, wanted, sizeof wanted);
}

static void test_disassembly_assembles(void) {
    g_autoptr(GString) source = g_string_new(".org $8000\n");
    g_autoptr(GByteArray) code = g_byte_array_new();
    for (int i = 0; i < 256; i++) {
        const uint8_t bytes[] = {i, 0xF0, 0x12};
        char text[DISASSEMBLY_SIZE];
        if (!opcodes[i].official)
            continue;
        g_byte_array_append(code, bytes,
                            disassemble(bytes, 0x8000 + code->len, NULL, text, sizeof text));
        g_string_append_printf(source, "%s\n", text);
        g_assert_cmpint(opcode_find(mnemonic_find(text, 3), opcodes[i].mode), ==, i);
    }
    g_autoptr(Program) program = rig_assemble(source->str, "");
    g_assert_cmpmem(program->rom, code->len, code->data, code->len);

    char named[32];
    disassemble((const uint8_t[]){0xB1, 0x10}, 0, "pointer", named, sizeof named);
    g_assert_cmpstr(named, ==, "lda (pointer),y");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cpu/alu-against-arithmetic", test_alu_against_arithmetic);
    g_test_add_func("/cpu/table-against-cpu", test_table_against_cpu);
    g_test_add_func("/cpu/dummy-accesses", test_dummy_accesses);
    g_test_add_func("/cpu/disassembly-assembles", test_disassembly_assembles);
    return g_test_run();
}
