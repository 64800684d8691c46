#include "engine/debug/cartridge_report.h"
#include "tests/engine/nes/rig.h"

enum { KB = 1024 };

/* Each byte of PRG ROM is the number of its 8 KB bank, and of CHR ROM of its 1 KB bank. */
static GByteArray *numbered_rom(int mapper, int prg_kb, int chr_kb) {
    const uint8_t header[16] = {'N',         'E',        'S',         0x1A,
                                prg_kb / 16, chr_kb / 8, mapper << 4, mapper & 0xF0};
    GByteArray *rom = g_byte_array_append(g_byte_array_new(), header, sizeof header);
    g_byte_array_set_size(rom, 16 + (prg_kb + chr_kb) * KB);
    for (int kb = 0; kb < prg_kb + chr_kb; kb++)
        memset(rom->data + 16 + kb * KB, kb < prg_kb ? kb / 8 : kb - prg_kb, KB);
    return rom;
}

static Nes *insert(GByteArray *rom) {
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(rom);
    Nes *nes = rig_load(bytes, (NesOptions){0});
    nes_power_on(nes, (NesPower){.filled = true, .warm = true});
    return nes;
}

/* The banks in the CPU's four windows, or the PPU's eight. */
static const char *banks(const Nes *nes, bool chr) {
    static char text[64];
    int length = 0;
    for (int i = 0; i < (chr ? 8 : 4); i++)
        length += g_snprintf(text + length, 8, "%d ",
                             chr ? nes_peek_ppu(nes, i * KB) : nes_peek(nes, 0x8000 + i * 8 * KB));
    return g_strchomp(text);
}
#define assert_prg(nes, wanted) g_assert_cmpstr(banks(nes, false), ==, wanted)
#define assert_chr(nes, wanted) g_assert_cmpstr(banks(nes, true), ==, wanted)

/* Which nametables are the same memory as the first. */
static int shared_screens(Nes *nes) {
    int shared = 0;
    uint8_t mark = nes_peek_ppu(nes, 0x2000) + 1;
    for (int screen = 3; screen >= 0; screen--)
        nes_poke_ppu(nes, 0x2000 + screen * KB, screen ? mark + 1 : mark);
    for (int screen = 0; screen < 4; screen++)
        shared = shared << 4 | (nes_peek_ppu(nes, 0x2000 + screen * KB) == mark);
    return shared;
}

static void write_ppu(Nes *nes, uint16_t address, uint8_t value) {
    rig_write(nes, 0x2006, address >> 8);
    rig_write(nes, 0x2006, address);
    rig_write(nes, 0x2007, value);
}

static void test_nrom(void) {
    g_autoptr(Nes) nes = insert(numbered_rom(0, 16, 8));
    rig_write(nes, 0x8000, 9);
    write_ppu(nes, 0x0400, 9);
    assert_prg(nes, "0 1 0 1");
    assert_chr(nes, "0 1 2 3 4 5 6 7");
    g_assert_cmphex(shared_screens(nes), ==, 0x1100);
    g_assert_cmpint(nes_file_offset(nes, 0xE001), ==, 16 + 0x2001);

    GByteArray *rom = numbered_rom(0, 32, 0);
    rom->data[6] |= 0x08;
    g_autoptr(Nes) roomy = insert(rom);
    write_ppu(roomy, 0x0400, 9);
    assert_chr(roomy, "0 9 0 0 0 0 0 0");
    g_assert_cmphex(shared_screens(roomy), ==, 0x1000);
}

static void write_mmc1(Nes *nes, uint16_t address, int value) {
    for (int bit = 0; bit < 5; bit++)
        rig_write(nes, address, value >> bit & 1);
}

static void test_mmc1(void) {
    g_autoptr(Nes) nes = insert(numbered_rom(1, 128, 32));
    write_mmc1(nes, 0xE000, 3);
    write_mmc1(nes, 0xA000, 3);
    write_mmc1(nes, 0xC000, 6);
    assert_prg(nes, "6 7 14 15");
    assert_chr(nes, "8 9 10 11 12 13 14 15");
    write_mmc1(nes, 0x8000, 0x1A);
    assert_prg(nes, "0 1 6 7");
    assert_chr(nes, "12 13 14 15 24 25 26 27");
    g_assert_cmphex(shared_screens(nes), ==, 0x1010);
    write_mmc1(nes, 0x8000, 0x00);
    assert_prg(nes, "4 5 6 7");
    g_assert_cmphex(shared_screens(nes), ==, 0x1111);

    rig_write(nes, 0xE000, 1);
    rig_write(nes, 0x8000, 0x80);
    assert_prg(nes, "6 7 14 15");
    /* INC writes 15, then 16, and only the first counts. */
    rig_execute(nes, 0xEE, 0xE000, 0);
    for (int bit = 1; bit < 5; bit++)
        rig_write(nes, 0xE000, bit == 2);
    assert_prg(nes, "10 11 14 15");

    rig_write(nes, 0x6000, 42);
    write_mmc1(nes, 0xE000, 0x10);
    rig_write(nes, 0x6000, 43);
    g_assert_cmphex(rig_read(nes, 0x6000), ==, 0x60);
    write_mmc1(nes, 0xE000, 0);
    g_assert_cmpint(rig_read(nes, 0x6000), ==, 42);

    g_autoptr(Nes) large = insert(numbered_rom(1, 512, 0));
    assert_prg(large, "0 1 30 31");
    write_mmc1(large, 0xA000, 0x10);
    assert_prg(large, "32 33 62 63");
}

static void test_latches(void) {
    g_autoptr(Nes) uxrom = insert(numbered_rom(2, 128, 0));
    rig_write(uxrom, 0x8000, 8 + 5);
    assert_prg(uxrom, "10 11 14 15");

    g_autoptr(Nes) cnrom = insert(numbered_rom(3, 32, 32));
    rig_write(cnrom, 0x8000, 3);
    assert_chr(cnrom, "24 25 26 27 28 29 30 31");

    GByteArray *rom = numbered_rom(3, 32, 32);
    rom->data[7] = 0x08, rom->data[8] = 0x20;
    g_autoptr(Nes) conflicting = insert(rom);
    rig_write(conflicting, 0xA000, 3);
    assert_chr(conflicting, "8 9 10 11 12 13 14 15");

    g_autoptr(Nes) axrom = insert(numbered_rom(7, 128, 0));
    write_ppu(axrom, 0x2000, 77);
    rig_write(axrom, 0x8000, 0x12);
    assert_prg(axrom, "8 9 10 11");
    g_assert_cmpint(nes_peek_ppu(axrom, 0x2000), ==, 0);
    rig_write(axrom, 0x8000, 0x02);
    g_assert_cmpint(nes_peek_ppu(axrom, 0x2C00), ==, 77);
}

static void test_mmc3_banks(void) {
    g_autoptr(Nes) nes = insert(numbered_rom(4, 128, 64));
    for (int bank = 0; bank < 8; bank++) {
        rig_write(nes, 0x8000, bank);
        rig_write(nes, 0x8001, 19 + 2 * bank);
    }
    assert_prg(nes, "15 1 14 15");
    assert_chr(nes, "18 19 20 21 23 25 27 29");
    rig_write(nes, 0x8000, 0xC0);
    assert_prg(nes, "14 1 15 15");
    assert_chr(nes, "23 25 27 29 18 19 20 21");
    rig_write(nes, 0xA000, 0);
    g_assert_cmphex(shared_screens(nes), ==, 0x1010);

    rig_write(nes, 0x6000, 42);
    rig_write(nes, 0xA001, 0xC0);
    rig_write(nes, 0x6000, 43);
    g_assert_cmpint(rig_read(nes, 0x6000), ==, 42);
}

/* The pre-render line loads the counter, and each line from 0 on takes one off. */
static void test_mmc3_irq(void) {
    g_autoptr(Nes) nes = insert(numbered_rom(4, 32, 8));
    rig_write(nes, 0x4017, 0x40);
    rig_run(nes, 1);
    rig_write(nes, 0x2000, 0x08);
    rig_write(nes, 0x2001, 0x18);
    rig_write(nes, 0xC000, 100);
    rig_write(nes, 0xC001, 0);
    rig_write(nes, 0xE001, 0);
    nes_set_registers(nes, (NesRegisters){.pc = 0x0703});
    while (nes_next_step(nes) != NES_STEP_IRQ && nes_time(nes).frame == 1)
        nes_step(nes, NULL);
    g_assert_cmpint(nes_time(nes).scanline, ==, 99);
    g_assert_cmpint(nes_time(nes).dot, >, 260);
    g_assert_cmpint(nes_time(nes).dot, <, 280);
}

static void test_battery_and_trainer(void) {
    GByteArray *rom = numbered_rom(1, 32, 8);
    rom->data[6] |= 0x02;
    g_autoptr(Nes) nes = insert(rom);
    rig_write(nes, 0x7FFF, 42);
    nes_power_on(nes, (NesPower){.seed = 1});
    size_t size = 0;
    const uint8_t *ram = nes_battery_ram(nes, &size);
    g_assert_cmpuint(size, ==, 8 * KB);
    g_assert_cmpint(ram[size - 1], ==, 42);

    rom = numbered_rom(0, 32, 8);
    rom->data[5] = 0, rom->data[6] |= 0x04, rom->data[16] = 99;
    g_autoptr(Nes) trained = insert(rom);
    g_assert_cmpint(nes_peek(trained, 0x7000), ==, 99);
    g_assert_cmpint(nes_peek(trained, 0x9E00), ==, 1);
    g_assert_null(nes_battery_ram(trained, &size));
}

static void test_headers(void) {
    static const struct {
        uint8_t header[16];
        size_t size;
        NesLoadResult result;
        const char *words;
    } cases[] = {
        {"", 0, NES_LOAD_NOT_A_ROM, "not an NES ROM"},
        {"NES\x1A", 9, NES_LOAD_CUT_OFF, "16 bytes, and it has 9"},
        {"NES\x1A\2\1", 40000, NES_LOAD_CUT_OFF, "40976 bytes, and it has 40000"},
        {"NES\x1A\0\1", 40976, NES_LOAD_NO_PROGRAM, "no PRG ROM"},
        {"NES\x1A\2\1\x50", 40976, NES_LOAD_UNKNOWN_MAPPER, "mapper 5 (MMC5)"},
        {"NES\x1A\2\1\0\x08\x01", 40976, NES_LOAD_UNKNOWN_MAPPER, "mapper 256,"},
        {"NES\x1A\3\0", 50000, NES_LOAD_BAD_SIZE, "mapper 0 (NROM): 49152"},
        {"NES\x1A\xFF\1\0\x08\0\x0F", 40976, NES_LOAD_CUT_OFF, "cut off"},
        {"NES\x1A\2\1\0\1", 40976, NES_LOAD_OTHER_CONSOLE, "Vs. System"},
        {"NES\x1A\2\1\0\0\0\1", 40976, NES_LOAD_OK, "PAL"},
        {"NES\x1A\2\1\0\x08\0\0\0\0\1", 40976, NES_LOAD_OK, "PAL"},
        {"NES\x1A\2\1\0\x08\0\0\0\0\2", 40976, NES_LOAD_OK, NULL},
        {"NES\x1A\2\1\0DiskDude!", 41000, NES_LOAD_OK, NULL},
        {"NES\x1A\x34\1\0\x08\0\x0F", 16400, NES_LOAD_OK, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree uint8_t *file = g_malloc0(cases[i].size + 1);
        memcpy(file, cases[i].header, MIN(cases[i].size, 16));
        NesCartridgeInfo info;
        g_assert_cmpint(nes_cartridge_inspect(file, cases[i].size, &info), ==, cases[i].result);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        cartridge_report("a.nes", cases[i].size, cases[i].result, &info, diagnostics);
        g_autofree char *text = diagnostics_format(diagnostics);
        if (cases[i].words)
            assert_contains(text, cases[i].words);
        else
            g_assert_cmpstr(text, ==, "");
    }
}

/* Whatever sizes a header gives, a ROM that loads stays within its memory, as the sanitizers see.
 */
static void test_random_cartridges(void) {
    static const uint8_t mappers[] = {0, 1, 2, 3, 4, 7};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Nes) nes = nes_new();
    g_autoptr(GByteArray) rom = numbered_rom(0, 64, 32);
    int loaded = 0;
    for (int turn = 0; turn < 600; turn++) {
        for (int i = 4; i < 16; i++)
            rom->data[i] = g_rand_int(random);
        bool exponents = turn % 2;
        rom->data[4] %= exponents ? 64 : 4, rom->data[5] %= exponents ? 56 : 4;
        rom->data[6] = (rom->data[6] & 15) | mappers[turn / 2 % 6] << 4;
        rom->data[7] = 0x08, rom->data[8] &= 0xF0, rom->data[9] = exponents ? 0xFF : 0;
        rom->data[10] &= 0x17, rom->data[11] &= 0x17;
        if (nes_load(nes, rom->data, rom->len, NULL) != NES_LOAD_OK)
            continue;
        loaded++;
        for (int i = 0; i < 40; i++) {
            uint16_t address = g_rand_int(random) | 0x8000;
            rig_write(nes, address, g_rand_int(random));
            g_assert_cmpint(nes_peek(nes, address | 0x7FF), ==,
                            rom->data[nes_file_offset(nes, address | 0x7FF)]);
            nes_poke_ppu(nes, (address & 0x1FFF) | 0x3FF, 0);
        }
    }
    g_assert_cmpint(loaded, >, 100);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cartridge/nrom", test_nrom);
    g_test_add_func("/cartridge/mmc1", test_mmc1);
    g_test_add_func("/cartridge/latches", test_latches);
    g_test_add_func("/cartridge/mmc3-banks", test_mmc3_banks);
    g_test_add_func("/cartridge/mmc3-irq", test_mmc3_irq);
    g_test_add_func("/cartridge/battery-and-trainer", test_battery_and_trainer);
    g_test_add_func("/cartridge/headers", test_headers);
    g_test_add_func("/cartridge/random", test_random_cartridges);
    return g_test_run();
}
