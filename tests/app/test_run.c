#include "tests/support/support.h"

/* Keeps pad 1 at $00 and pad 3 at $01, and counts its starts in battery RAM. */
static const char program[] = ".segment \"HEADER\"\n.byte \"NES\", $1A, 2, 1, 2, 0\n"
                              ".segment \"VECTORS\"\n.addr reset, reset, reset\n"
                              ".code\n"
                              "reset: inc $6000\n"
                              "again: lda #1\n sta $4016\n lsr a\n sta $4016\n ldx #16\n"
                              ": lda $4016\n lsr a\n rol $11\n rol $10\n dex\n bne :-\n"
                              " lda $10\n sta $00\n lda $11\n sta $01\n"
                              ".ifdef FAULT\n lda $0345\n.endif\n"
                              " jmp again\n";

static const char *folder, *source, *rom;

static void set_up(void) {
    folder = support_folder();
    source = support_write(folder, "pads.s", program);
    rom = support_path(folder, "pads.nes");
    g_assert_cmpint(CLI("asm", source, "-o", rom).status, ==, 0);
}

static void test_input_and_peek(void) {
    set_up();
    const char *script = support_write(
        folder, "pads.txt",
        "\xEF\xBB\xBF# a comment\r\n5 1 -\r\n\r\n2\t1  right + a\r\n2,3,Up\r\n6 Reset\r\n");
    const char *const wanted[][2] = {{"2", "0000: 00 00\n6000: 01\n"},
                                     {"3", "0000: 81 08\n6000: 01\n"},
                                     {"7", "0000: 00 08\n6000: 02\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        Outcome outcome = CLI("run", rom, "--frames", wanted[i][0], "--input", script,
                              "--four-score", "--peek", "0:2", "--peek", "$6000");
        g_assert_cmpstr(outcome.err, ==, "");
        g_assert_cmpstr(outcome.out, ==, wanted[i][1]);
    }
    assert_contains(CLI("run", rom, "--frames", "3", "--input", script).err, "--four-score");
}

static void test_bad_input(void) {
    set_up();
    const char *const scripts[][2] = {{"1 1 A\n2 1 Jump", ":2:5: error: unknown button"},
                                      {"1 5 A", ":1:3: error: after the frame"},
                                      {"-1 1 A", ":1:1: error: a line starts"},
                                      {"1 1", "buttons are missing"},
                                      {"1 reset now", "should end"}};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        Outcome outcome =
            CLI("run", rom, "--input", support_write(folder, "bad.txt", scripts[i][0]));
        g_assert_cmpint(outcome.status, ==, 1);
        assert_contains(outcome.err, scripts[i][1]);
    }
    const char *const usages[][2] = {{"--peek", "FFFF:2"},   {"--peek", "G"},
                                     {"--peek", ""},         {"--frames", "-1"},
                                     {"--input", "/absent"}, {"--wav", "/absent/a.wav"}};
    for (size_t i = 0; i < G_N_ELEMENTS(usages); i++)
        g_assert_cmpint(CLI("run", rom, "--frames", "1", usages[i][0], usages[i][1]).status, ==, 2);

    Outcome outcome = CLI("run", support_write(folder, "notes.nes", "hello"));
    g_assert_cmpint(outcome.status, ==, 1);
    assert_contains(outcome.err, "notes.nes: error: this is not an NES ROM");
    g_assert_cmpint(CLI("run", support_write(folder, "bad.s", "lda #")).status, ==, 1);
}

static void test_misuse(void) {
    set_up();
    g_assert_cmpstr(CLI("run", source, "--frames", "5").err, ==, "");
    Outcome outcome = CLI("run", source, "--frames", "5", "-D", "FAULT");
    g_assert_cmpint(outcome.status, ==, 0);
    assert_contains(outcome.err, "pads.s:23:2: warning: this reads uninitialized RAM");
    g_assert_true(strstr(outcome.err, "warning") == g_strrstr(outcome.err, "warning"));

    g_assert_cmpint(CLI("asm", source, "-D", "FAULT", "-o", rom).status, ==, 0);
    g_assert_cmpstr(CLI("run", rom, "--frames", "5").err, ==, "");
    assert_contains(CLI("run", rom, "--frames", "5", "--misuse").err, "instruction at $80");
}

static void test_files(void) {
    set_up();
    const char *png = support_path(folder, "a.png"), *wav = support_path(folder, "a.wav"),
               *save = support_path(folder, "a.sav");
    g_assert_cmpint(
        CLI("run", rom, "--frames", "60", "--screenshot", png, "--wav", wav, "--save", save).status,
        ==, 0);
    g_assert_cmpmem(support_read(png) + 12, 12, "IHDR\0\0\1\0\0\0\0\xF0", 12);
    const char *sound = support_read(wav);
    guint32 size = 0;
    memcpy(&size, sound + 40, sizeof size);
    g_assert_cmpmem(sound + 8, 8, "WAVEfmt ", 8);
    g_assert_cmpfloat_with_epsilon(size, 2 * 48000, 400);

    g_assert_cmpstr(CLI("run", rom, "--frames", "1", "--save", save, "--peek", "6000").out, ==,
                    "6000: 02\n");
    const char *other = support_write(folder, "other.sav", "not a save");
    g_assert_cmpint(CLI("run", rom, "--save", other).status, ==, 2);
    g_assert_cmpstr(support_read(other), ==, "not a save");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/run/input-and-peek", test_input_and_peek);
    g_test_add_func("/run/bad-input", test_bad_input);
    g_test_add_func("/run/misuse", test_misuse);
    g_test_add_func("/run/files", test_files);
    return g_test_run();
}
