/* Random programs that disturb everything at random times must run alike in three ways: with every
 * shortcut, an instruction at a time, and stepping each cycle and dot. */
#include "engine/cpu/opcodes.h"
#include "tests/engine/nes/rig.h"

enum { SEEDS = 24, FRAMES = 5, ACTIONS = 250, PIXELS = NES_WIDTH * NES_HEIGHT };

/* Folds what was read, and the order of reading, into RAM. */
#define NOTE "eor $F0\n asl a\n adc #1\n sta $F0\n"

static unsigned pick(GRand *random, unsigned count) {
    return g_rand_int(random) % count;
}

static void add_instruction(GString *source, GRand *random) {
    const Opcode *opcode = &opcodes[pick(random, 256)];
    if (opcode->access == ACCESS_NONE || opcode->mnemonic == OP_TAS || opcode->mnemonic == OP_LAS ||
        (opcode->access != ACCESS_READ &&
         (opcode->mode == MODE_INDIRECT_X || opcode->mode == MODE_INDIRECT_Y)))
        return;
    static const uint8_t pages[] = {0x02, 0x03, 0x04, 0x0B, 0x60, 0x20, 0x3F};
    g_string_append_printf(source, ".byte %d", (int)(opcode - opcodes));
    if (opcode->size > 1)
        g_string_append_printf(source, ", %u", pick(random, 256));
    if (opcode->size > 2)
        g_string_append_printf(source, ", %d",
                               pages[pick(random, opcode->access == ACCESS_READ ? 7 : 5)]);
    g_string_append_c(source, '\n');
}

/* The last 8 KB, which hold the program, stay put under MMC3. */
static void add_action(GString *source, GRand *random) {
    static const uint16_t writes[] = {0x2000, 0x2001, 0x2003, 0x2004, 0x2005, 0x2006,
                                      0x2006, 0x2007, 0x4010, 0x4015, 0x4016, 0x4017,
                                      0x8000, 0x8001, 0xA000, 0xC001, 0xE001, 0xE001};
    static const uint16_t reads[] = {0x2002, 0x2002, 0x2002, 0x2004, 0x2007,
                                     0x2000, 0x4015, 0x4016, 0x5000};
    static const char *const waits[] = {
        ": bit $2002\n bmi :+\n bvc :-\n:", ": lda $2002\n inx\n and #$A0\n beq :-\n stx $F2\n:",
        ":\n: bit $2002\n bpl :-"};
    unsigned value = pick(random, 256), choice = pick(random, 100);
    if (choice < 25)
        g_string_append_printf(source, "put %d, %u\n", writes[pick(random, G_N_ELEMENTS(writes))],
                               value);
    else if (choice < 32)
        g_string_append_printf(source, "put $%X, %u\n", 0x4000 + pick(random, 0x14), value);
    else if (choice < 37)
        g_string_append_printf(source, "put $2001, %u\n put $C000, %u\n", value | 0x18, value % 30);
    else if (choice < 52)
        g_string_append_printf(source, "lda %d\n" NOTE, reads[pick(random, G_N_ELEMENTS(reads))]);
    else if (choice < 66)
        g_string_append_printf(source, "ldx #%u\n: dex\n bne :-\n", value);
    else if (choice < 68)
        g_string_append_printf(
            source, "ldy #%u\n: lda $2002\n and #$60\n adc $F1\n sta $F1\n dey\n bne :-\n", value);
    else if (choice < 70)
        g_string_append_printf(source, "put $4014, %u\n", value % 8);
    else if (choice < 74)
        g_string_append(source, value % 2 ? "cli\n" : "php\n sei\n plp\n");
    else if (choice == 74 && value < 100)
        g_string_append_printf(source, "%s\n", waits[value % 3]);
    else
        add_instruction(source, random);
}

static GBytes *random_rom(GRand *random, bool mmc3, bool clears_irqs) {
    g_autoptr(GString) source = g_string_new(".res $6000\nstart:\n");
    for (int i = 0; i < ACTIONS; i++)
        add_action(source, random);
    g_string_append(source, "jmp start");
    /* The handler notes where it struck, and lets go of each IRQ at once, or only now and then. */
    g_autofree char *handler =
        g_strdup_printf("pha\n txa\n pha\n tsx\n lda $104,x\n" NOTE "and #%d\n bne *+16\n"
                        "sta $E000\n sta $E001\n lda $4015\n put $4010, $4F\n pla\n tax\n pla",
                        clears_irqs ? 0 : 7);
    g_autoptr(Program) program = rig_assemble(source->str, handler);
    GByteArray *rom = g_bytes_unref_to_array(g_bytes_ref(program->output));
    rom->data[6] |= mmc3 ? 0x40 : 0;
    rom->data[NES_HEADER_SIZE + 0x7FFD] = 0xE0;
    for (guint i = rom->len - 0x2000; i < rom->len; i++)
        rom->data[i] = pick(random, 4) ? pick(random, 256) : 0;
    return g_byte_array_free_to_bytes(rom);
}

static Nes *start(GBytes *rom, uint32_t seed, bool no_shortcuts) {
    Nes *nes = rig_load(rom, (NesOptions){.watch = seed % 3 == 0, .no_shortcuts = no_shortcuts});
    nes_power_on(nes, (NesPower){.seed = seed, .warm = true});
    nes_set_pad(nes, 0, seed * 37);
    /* Crowds the sprites, so that some lines overflow. */
    for (int address = 0; address < 256; address += 4)
        nes_poke_oam(nes, address, 60 + nes_oam(nes)[address] % 70);
    return nes;
}

static void assert_alike(const Nes *nes, const Nes *reference) {
    g_assert_cmpuint(nes_time(nes).cycle, ==, nes_time(reference).cycle);
    g_assert_cmpint(nes_time(nes).dot, ==, nes_time(reference).dot);
    g_assert_cmphex(nes_registers(nes).pc, ==, nes_registers(reference).pc);
    g_assert_cmphex(nes_registers(nes).p, ==, nes_registers(reference).p);
    g_assert_cmphex(nes_video(nes).status, ==, nes_video(reference).status);
    g_assert_cmphex(nes_video(nes).address, ==, nes_video(reference).address);
    g_assert_cmpmem(nes_ram(nes), NES_RAM_SIZE, nes_ram(reference), NES_RAM_SIZE);
    g_assert_cmpmem(nes_oam(nes), 256, nes_oam(reference), 256);
    g_assert_cmpmem(nes_pixels(nes), PIXELS, nes_pixels(reference), PIXELS);
    g_assert_cmpmem(nes_rgb(nes), 4 * PIXELS, nes_rgb(reference), 4 * PIXELS);
    g_assert_cmpint(nes_frame_facts(nes)->vblank_cycles, ==,
                    nes_frame_facts(reference)->vblank_cycles);

    size_t count = 0, wanted_count = 0;
    const int16_t *samples = nes_samples(nes, &count),
                  *wanted = nes_samples(reference, &wanted_count);
    g_assert_cmpuint(count, ==, wanted_count);
    for (size_t i = 0; i < count; i++)
        g_assert_cmpint(ABS(samples[i] - wanted[i]), <=, 1); /* sums round in another order */

    const NesMisuse *found = nes_misuses(nes, &count),
                    *known = nes_misuses(reference, &wanted_count);
    g_assert_cmpuint(count, ==, wanted_count);
    for (size_t i = 0; i < count; i++)
        g_assert_true(found[i].kind == known[i].kind && found[i].place.pc == known[i].place.pc);
}

static void test_random_programs(void) {
    for (uint32_t seed = 0; seed < (g_test_thorough() ? 20 * SEEDS : SEEDS); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GBytes) rom = random_rom(random, seed % 2, seed % 8 < 6);
        g_autoptr(Nes) reference = start(rom, seed, true);
        g_autoptr(Nes) fast = start(rom, seed, false);
        g_autoptr(Nes) stepped = start(rom, seed, false);
        for (int frame = 0; frame < FRAMES; frame++) {
            nes_run_frame(reference);
            nes_run_frame(fast);
            for (NesStep step = {0}; !step.frame_ended;)
                nes_step(stepped, &step);
            assert_alike(fast, reference);
            assert_alike(stepped, reference);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shortcuts/random-programs", test_random_programs);
    return g_test_run();
}
